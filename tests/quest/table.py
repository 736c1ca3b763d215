"""A fight at the table, with the dice that a test chooses."""

from dataclasses import replace
from functools import partial

from gmscreen.catalog.fighter import fighter_of
from gmscreen.quest.generation.contents import item_for
from gmscreen.quest.play.doing import CountNeeded
from gmscreen.quest.play.events import EndRound, ItemGained, Strike, Use
from gmscreen.quest.play.figures import roster
from gmscreen.quest.play.usables import usables
from gmscreen.quest.scenario.editing import with_pieces, without
from gmscreen.session.actions import fighting, party_and_teams, playing, quests, teams
from gmscreen.session.actions.context import Decision
from tests.quest.drawn import DOOR, monster, two_rooms

SQUARES = [(x, y) for y in (1, 3) for x in (5, 6, 7, 8)]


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

    def give(self, name, *cards):
        holder = self[name].id
        items = (item_for(card, self.session.catalog).but(readied=True) for card in cards)
        deed = self.quest.play.deed("", *(ItemGained(holder=holder, item=item) for item in items))
        self.session.do(lambda context: Decision("quest", "Given", [deed]))

    def settle(self, tried, answer, insist=False):
        while True:
            try:
                return self.session.do(partial(fighting.fight, tried=tried), insist, {}).label
            except CountNeeded as need:
                tried = tried.answered(need.key, answer(need))

    def with_counts(self, tried, counts, insist=False):
        left = list(counts)
        self.pools = []

        def answer(need):
            self.pools.append(need.dice)
            return left.pop(0)

        told = self.settle(tried, answer, insist)
        assert not left
        return told

    def attack(self, attacker, defender, *counts, weapon="", insist=False):
        tried = Strike(attacker=self[attacker].id, defender=self[defender].id, weapon=weapon)
        return self.with_counts(tried, counts, insist)

    def use(self, user, card, *targets, counts=(), option="", insist=False):
        usable = next(one for one in usables(self.quest, self[user].figure) if one.name == card)
        ids = tuple(self[name].id for name in targets)
        tried = Use(user=self[user].id, card=usable.ref, targets=ids, option=option)
        return self.with_counts(tried, counts, insist)

    def end_round(self, *counts):
        return self.with_counts(EndRound(), counts)
