"""A fight at the table, with the dice that a test chooses."""

from dataclasses import replace
from functools import partial

from gmscreen.catalog.fighter import fighter_of
from gmscreen.quest.plan.contents import item_for
from gmscreen.quest.play.deed_in_progress import deed_address
from gmscreen.quest.play.events import Attempt, EndRound, ItemGained, ItemLost, Strike, Use
from gmscreen.quest.play.figures import roster
from gmscreen.quest.play.usables import usables
from gmscreen.quest.scenario.changing import with_pieces, without
from gmscreen.rolling.overrides import RealDice
from gmscreen.rolling.tree import within
from gmscreen.session.actions import fighting, overriding, party_and_teams, playing, quests, teams
from gmscreen.session.decisions import Decision
from gmscreen.session.game_data import shipped_catalog
from tests.helpers import answering
from tests.quest.drawn import DOOR, monster, two_rooms

SQUARES = [(x, y) for y in (1, 3) for x in (5, 6, 7, 8)]
CATALOG = shipped_catalog()
DREAD = tuple(CATALOG.skills[id] for id in CATALOG.schools["dread"])
SORCERER = monster(CATALOG, "Dread Warrior", (8, 2)).but(name="Morvane", spells=DREAD)
SORCERER = SORCERER.but(stats=SORCERER.stats.but(body=9))


def pool_of(question):
    """How many dice a count is of."""
    return question.counts[0] if question.sought == "total" else question.counts[-1]


class Table:
    """Figures are given by the names in the figures' list."""

    def __init__(self, session, *monsters, heroes=(), scenario=None):
        self.session = session
        catalog = session.catalog
        pieces = [
            monster(catalog, one, square, id=f"m{number}") if isinstance(one, str) else one
            for number, (one, square) in enumerate(zip(monsters, SQUARES, strict=False))
        ]
        if scenario is None:
            scenario = with_pieces(without(two_rooms(catalog), "Orc"), *pieces)
            scenario = replace(scenario, wandering=monster(catalog, "Orc", (1, 1)))
        session.do(partial(quests.from_scenario, scenario=scenario))
        if heroes:
            cards = [
                fighter_of(catalog.figure(h), catalog) if isinstance(h, str) else h for h in heroes
            ]
            session.do(partial(teams.replace_team, team=0, fighters=cards))
            session.do(party_and_teams.team_to_party)
        session.do(playing.start)
        session.do(partial(playing.go_through, id=DOOR.id))

    @property
    def quest(self):
        return self.session.state.quest

    def __getitem__(self, name):
        return next(one for one in roster(self.quest) if one.name == name)

    @property
    def round(self):
        return self.quest.play.round

    def lost(self, name):
        return self[name].full - self[name].body

    def happens(self, *outcomes):
        deed = self.quest.play.deed("", *outcomes)
        self.session.do(lambda context: Decision("quest", "Given", [deed]))

    def give(self, name, *cards, instead_of=""):
        """Cards by name, or items."""
        hero, catalog = self[name].figure, self.session.catalog
        items = (item_for(card, catalog) if isinstance(card, str) else card for card in cards)
        self.happens(
            *(
                ItemLost(holder=hero.id, item=old)
                for old in hero.inventory
                if old.name == instead_of
            ),
            *(ItemGained(holder=hero.id, item=item.but(readied=True)) for item in items),
        )

    def wound(self, **wounds):
        for name, lost in wounds.items():
            self.session.do(partial(playing.change_body, id=name, change=-lost), insist=True)

    def settle(self, tried, answer, insist=False):
        def typed(question):
            count = answer(question)
            return "" if count is None else str(count)

        return answering(self.session, partial(fighting.fight, tried=tried), typed, insist).label

    def with_counts(self, tried, counts, insist=False):
        left = list(counts)
        self.pools = []

        def answer(need):
            self.pools.append(pool_of(need))
            return left.pop(0)

        told = self.settle(tried, answer, insist)
        assert not left
        return told

    def attack(self, attacker, defender, *counts, weapon="", insist=False):
        tried = Strike(attacker=self[attacker].id, defender=self[defender].id, weapon=weapon)
        return self.with_counts(tried, counts, insist)

    def attack_rolled(self, attacker, defender, **throws):
        """An attack for which the console makes just these throws, and they show these faces."""
        branch = deed_address(self.quest.play.deed().number)
        self.settle(Strike(attacker=self[attacker].id, defender=self[defender].id), lambda _: None)
        for throw, faces in throws.items():
            self._show(f"{branch}/{throw}", faces)
        made = {address for address in self.quest.tree.rolls if within(address, branch)}
        assert made == {f"{branch}/{throw}" for throw in throws}

    def _show(self, address, faces):
        if self.quest.tree.rolls[address].dice != faces:
            self.session.do(
                partial(overriding.override, change=RealDice(address, faces)), insist=True
            )

    def _using(self, user, card, targets, option=""):
        usable = next(one for one in usables(self.quest, self[user].figure) if one.name == card)
        ids = tuple(self[name].id for name in targets)
        return Use(user=self[user].id, card=usable.ref, targets=ids, option=option)

    def use(self, user, card, *targets, counts=(), option="", insist=False):
        return self.with_counts(self._using(user, card, targets, option), counts, insist)

    def use_at_its_best(self, user, card, *targets):
        """Every attack die is a skull, nothing is blocked or resisted, and a red die shows 3."""

        def answer(need):
            return {"skull": pool_of(need), "total": 3 * pool_of(need)}.get(need.sought, 0)

        return self.settle(self._using(user, card, targets), answer)

    def attempt(self, what, hero, trap, *faces):
        """Spring, jump or disarm the trap with an id. Any faces are those of the first throw."""
        square = self.quest.scenario.pieces[trap].squares[0]
        tried = Attempt(what=what, hero=hero, square=square, trap=trap)
        address = self.session.do(partial(playing.attempt, tried=tried)).focus
        if faces:
            self._show(address, faces)

    def end_round(self, *counts):
        return self.with_counts(EndRound(), counts)
