"""What should we buy?"""

import json
from functools import partial
from random import Random

import pytest

from gmscreen.base.errors import GmError
from gmscreen.campaign import advising, shopping
from gmscreen.session.actions import advice, party
from gmscreen.session.actions.camp import party_now
from tests.helpers import roll_quest


@pytest.fixture(autouse=True)
def short_heats(monkeypatch):
    monkeypatch.setattr(advising, "_PLAYS_A_HEAT", 400)
    monkeypatch.setattr(advising, "_ROLLED", advising.QUESTS)


def fund(session, **gold):
    for who, amount in gold.items():
        session.do(partial(party.add, who=who, gold=amount))


def now(session):
    return party_now(session.state, session.catalog)


def offers(session):
    return {one.name: one for one in shopping.affordable(now(session), session.catalog)}


def figures(advised):
    return advised.death, [(line.purchase.name, *line[1:]) for line in advised.ranking]


def test_it_weighs_only_what_the_party_can_pay_for_and_would_use(session):
    fund(session, Elf=100, Dwarf=25)
    names = offers(session)
    assert {"Helmet for Barbarian", "Staff for Wizard", "Scout for one quest"} <= names.keys()
    assert not {"Helmet for Wizard", "Shield for Elf", "Staff for Barbarian"} & names.keys()


def test_the_others_chip_in_as_one_undo_step(session):
    fund(session, Barbarian=20, Elf=100, Dwarf=25)
    before = now(session).party
    session.do(partial(advice.take, purchase=offers(session)["Helmet for Barbarian"]))
    after = now(session).party
    assert [hero.gold for hero in after.heroes] == [0, 20, 0, 0]
    assert "Helmet" in [gear.name for gear in after.hero("Barbarian").gear]
    session.undo()
    assert now(session).party == before


def test_stale_advice_is_refused(session):
    fund(session, Elf=125)
    names = offers(session)
    session.do(partial(advice.take, purchase=names["Helmet for Elf"]))
    with pytest.raises(GmError, match="costs 125 gold"):
        session.do(partial(advice.take, purchase=names["Helmet for Dwarf"]))


def test_only_things_that_do_the_same_share_their_plays(session):
    fund(session, Elf=900)
    groups = shopping.by_effect(offers(session).values())
    alike = {one.name: [other.offer.name for other in others] for one, others in groups.items()}
    assert alike["Helmet for Dwarf"] == ["Shield", "Chain Mail", "Bracers"]
    assert alike["Broadsword for Dwarf"] == alike["Plate Mail for Dwarf"] == []


def test_the_next_quest_and_the_threads_make_no_difference(session):
    fund(session, Elf=60)
    with_none = figures(advice.advice(session.context(), threads=1))
    for size, seed in (("1", 1), ("22", 2)):
        roll_quest(session, size, seed)
        assert figures(advice.advice(session.context(), threads=2)) == with_none


def test_a_swordsman_clearly_beats_a_staff_and_all_is_listed(session):
    fund(session, Elf=100)
    advised = advice.advice(session.context(), effort=8)
    lines = {line.purchase.name: line for line in advised.ranking}
    assert lines.keys() == offers(session).keys()
    assert lines["Swordsman for one quest"].helps
    assert not lines["Staff for Wizard"].helps
    assert not lines["Staff for Wizard"].is_close
    assert "Swordsman" in advised.verdict


@pytest.mark.parametrize("batches", [15, 60])
def test_margins_cover_the_truth_19_times_in_20_and_shared_luck_cancels(batches):
    dice = Random(1)
    covered = 0
    for _ in range(200):
        luck = [[dice.random() for _ in range(60)] for _ in range(3)]
        without = [[float(roll < 0.5) for roll in quest] for quest in luck]
        partly = [[dice.choice((roll, dice.random())) for roll in quest] for quest in luck]
        bought = [[float(roll < 0.3) for roll in quest[:batches]] for quest in partly]
        gap = advising.paired_difference(without, bought)
        covered += abs(gap.value - 0.2) <= gap.margin
    assert 180 <= covered <= 198
    assert advising.paired_difference(without, [quest[:batches] for quest in without]) == (0, 0)


def test_two_that_cannot_be_told_apart_are_called_close(session):
    fund(session, Elf=125)
    names = offers(session)
    elf, dwarf, useless = (names[f"Helmet for {who}"] for who in ("Elf", "Dwarf", "Barbarian"))
    always = [[1.0] * 20]
    deaths = {elf: [[0, 0.5] * 10], dwarf: [[0.5, 0.125] * 10], useless: always}
    ranking = tuple(advising.ranked(deaths, always))
    verdict = shopping.BuyingAdvice(1.0, 1, ranking).verdict
    assert verdict == "Too close to call: Helmet for Elf and Helmet for Dwarf."


def test_the_command(session, cli):
    assert "cannot afford anything" in cli("advise", "evening", fails=True)
    fund(session, Elf=50)
    (line,) = json.loads(cli("advise", "evening", "--format", "json"))["ranking"]
    assert (line["item"], line["price"]) == ("Scout", 50)
    assert "Scout for one quest    50" in cli("advise", "evening")
