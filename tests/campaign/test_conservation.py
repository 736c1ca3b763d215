"""Whatever the GM does, the party has exactly what a ledger kept beside it says."""

import random
from collections import Counter
from contextlib import suppress
from functools import partial

import pytest

from gmscreen.base.errors import GmError
from gmscreen.heroes.items import item_of
from gmscreen.quest.play import deaths
from gmscreen.quest.play.events import Attempt
from gmscreen.quest.scenario.story import Reward
from gmscreen.rolling.overrides import Pick
from gmscreen.session.actions import campaign, party, party_and_teams, playing
from gmscreen.session.actions.deeds import done, in_play
from gmscreen.session.history.browsing import adventures
from tests.campaign.company import Company
from tests.helpers import override, reopened

GOLD = "gold"
PRICES = {"Dagger": 25, "Helmet": 125, "Shield": 150, "Battle Axe": 450, "Potion of Speed": 200}
RESALE = PRICES | {"Broadsword": 250, "Shortsword": 150, "Crossbow": 350}
FINDS = ("Helmet", "Dagger", "Potion of Healing", "Ring of Fortitude", "Sleep", "A brass key")
STEPS = 150


def wealth(company):
    """A mercenary's own gear is not the party's."""
    owned = Counter({GOLD: company.party.gold})
    for holder in company.party.holders:
        assert holder.gold >= 0
        is_hired = getattr(holder, "hired", False)
        owned.update(item.name for item in (holder.finds if is_hired else holder.inventory))
    return +owned


class Gm:
    """Each move does something at random, and returns by how much the party should be richer."""

    def __init__(self, company, rng):
        self.company = company
        self.rng = rng
        potion = item_of(company.session.catalog.items["potion.healing"])
        self.reward = Reward(text="Much", gold_each=7, gold_shared=101, items_each=(potion,))

    def pick(self, among):
        if not among:
            raise GmError("There is none.")
        return self.rng.choice(among)

    def holder(self):
        return self.pick(self.company.party.holders)

    def belonging(self):
        holder = self.holder()
        return {"who": holder.id, "item": self.pick(holder.inventory)}

    def do(self, action, **arguments):
        self.company.do(action, insist=True, **arguments)

    def pay(self):
        play = self.company.play
        survivors = sum(play.body(hero) > 0 and not hero.hired for hero in play.heroes)
        return {GOLD: 101 + 7 * survivors, "Potion of Healing": survivors}

    def pay_on_leaving(self):
        return self.pay() if self.company.play.won else {}

    def find(self):
        thing, gold = self.pick(FINDS), self.rng.randrange(400)
        self.do(party.add, who=self.holder().id, thing=thing, gold=gold)
        return {thing: 1, GOLD: gold}

    def give(self):
        self.do(party.give, **self.belonging(), to=self.holder().id)

    def give_gold(self):
        self.do(party.give_gold, who=self.holder().id, gold=30, to=self.holder().id)

    def equip(self):
        self.do(self.pick([party.equip, party.put_away]), **self.belonging())

    def pool(self):
        self.do(self.pick([campaign.pool, campaign.share_out]))

    def buy(self):
        ware = self.pick(list(PRICES))
        self.do(campaign.buy, who=self.holder().id, what=ware)
        return {ware: 1, GOLD: -PRICES[ware]}

    def hire(self):
        self.do(campaign.buy, who=self.holder().id, what="Crossbowman")
        return {GOLD: -75}

    def sell(self):
        sale = self.belonging()
        self.do(campaign.sell, **sale)
        return {sale["item"].name: -1, GOLD: RESALE[sale["item"].name] // 2}

    def kill(self):
        self.company.hurt(self.pick(self.company.party.heroes).id)

    def bequeath(self):
        play = self.company.play
        dead = self.pick([hero for hero in play.heroes if not play.body(hero)])
        heir = self.holder().id
        self.do(
            lambda context: done(context, in_play(context), deaths.bequeath(play, dead.id, heir))
        )

    def move(self):
        place = self.pick(["present", "present", "present", "absent", "fallen"])
        self.do(campaign.move, who=self.pick(self.company.party.everyone).id, place=place)

    def dismiss(self):
        self.do(campaign.dismiss, who=self.pick(self.company.party.everyone[3:]).id)

    def reseat(self):
        self.someone_is_seated()
        self.do(party.choose, seats=party.present_seats(self.company.session.context()))

    def someone_is_seated(self):
        """An empty table is filled with new heroes, who bring weapons of their own."""
        self.pick([hero for hero in self.company.party.heroes if not hero.hired])

    def start(self):
        self.someone_is_seated()
        self.do(playing.start)

    def mark_goal(self):
        self.do(playing.mark_goal)

    def finish(self):
        how, pay = self.pick(["won", "lost", "abandoned"]), self.pay()
        self.company.finish(how)
        return pay if how == "won" else {}

    def new_quest(self):
        pay = self.pay_on_leaving()
        self.company.prepare(reward=self.reward)
        return pay

    def reopen(self):
        session = self.company.session
        number = self.pick(range(1, len(adventures(session.timeline)) + 1))
        is_open = session.state.quest and session.state.quest.begun.number == number
        pay = {} if is_open else self.pay_on_leaving()
        self.company.reopen(number, insist=True)
        return pay


MOVES = [
    *[Gm.find, Gm.give, Gm.start, Gm.reopen] * 3,
    *[Gm.buy, Gm.sell, Gm.new_quest, Gm.move, Gm.bequeath] * 2,
    *[Gm.give_gold, Gm.equip, Gm.pool, Gm.hire, Gm.kill, Gm.dismiss, Gm.reseat],
    *[Gm.mark_goal, Gm.finish],
]


@pytest.mark.parametrize("seed", [*range(9), 47])
def test_gold_and_items_are_conserved(session, seed):
    rng = random.Random(seed)
    company = Company(session)
    gm = Gm(company, rng)
    ledger = {0: wealth(company)}
    made = Counter()
    for _ in range(STEPS):
        move = rng.choice(MOVES)
        with suppress(GmError):
            if rng.random() < 0.12:
                rng.choice([session.undo, session.undo, session.redo])()
            else:
                expected = ledger[session.timeline.head].copy()
                expected.update(move(gm) or {})
                ledger[session.timeline.head] = expected
                made[move] += 1
        assert wealth(company) == ledger[session.timeline.head], move.__name__
        ids = [holder.id for holder in company.party.holders]
        assert len(ids) == len(set(ids))
    assert len(made) > 10
    assert reopened(session) == session.state


@pytest.mark.parametrize("card", ["Jewels", "Heroic Brew"])
def test_a_find_that_was_passed_on_cannot_be_rerolled_away(company, session, card):
    company.set_out()
    search = Attempt(what="treasure", hero="hero Elf", square=(1, 1))
    address = session.do(partial(playing.attempt, tried=search)).focus
    table = session.game_data.library[session.state.quest.tree.rolls[address].table]

    def draw(text):
        place = next(n for n, row in enumerate(table.rows) if row.text.startswith(text))
        override(session, Pick(address, place + 1), insist=True)

    draw(card)
    if card == "Jewels":
        company.do(campaign.pool)
    else:
        company.give("Elf", card, to="Dwarf")
    with pytest.raises(GmError, match="spent or passed on"):
        draw("Potion of Strength")
    session.undo()
    draw("Potion of Strength")
    assert (company.party.gold, company.things("Elf")) == (0, ["Potion of Strength", "Shortsword"])


def test_a_trip_to_the_teams_tab_keeps_spare_gear_and_a_mercenarys_terms(company):
    company.add("Wizard", "Dagger", gold=50)
    company.add("Wizard", "Dagger")
    company.set_out()
    company.finish("won")
    company.buy("Wizard", "Scout")
    before = wealth(company)
    company.do(party_and_teams.party_to_team)
    company.do(party_and_teams.team_to_party)
    assert wealth(company) == before
    assert company["Scout"].hired
