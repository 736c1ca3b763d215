"""Dials, solving, and telling differences from noise."""

import random
import threading
from concurrent.futures import CancelledError
from itertools import product
from math import comb

import pytest

from gmscreen.base.errors import GmError
from gmscreen.base.shares import alike, differ, share_of
from gmscreen.battle.dials import dial_named
from gmscreen.battle.engine import Batch, simulate
from gmscreen.battle.setup import Battle
from gmscreen.battle.studies import WantedOdds, solve, times
from gmscreen.catalog.lineup import team_words
from gmscreen.catalog.mustering import muster
from gmscreen.formats.results import with_interval
from gmscreen.session.game_data import shipped_catalog

CATALOG = shipped_catalog()
FIGHTS = 2000


def battle_of(one, two):
    return Battle(teams=(muster(one, CATALOG), muster(two, CATALOG)))


def solved_and_checked(dial, goals, values, measure="win"):
    """The count at each value, once each goal's answer is checked against all of them."""
    counts = {value: times(simulate(dial.at(value), 5, FIGHTS, 1), measure) for value in values}
    for goal in goals:
        found = solve(dial, WantedOdds(measure, goal / FIGHTS), values, FIGHTS, Batch(5))
        nearest = min(abs(count - goal) for count in counts.values())
        assert abs(counts[found.value] - goal) == nearest
        assert found.points[found.value] == simulate(dial.at(found.value), 5, FIGHTS, 1)
    return list(counts.values())


@pytest.mark.parametrize("measure", ["win", "death"])
@pytest.mark.parametrize("stat", ["body", "attack", "defend", "count"])
def test_a_solved_value_is_the_nearest(stat, measure):
    dial = dial_named(battle_of("barbarian, elf", "gargoyle, orc"), stat)
    goals = random.Random(stat).sample(range(FIGHTS), 3)
    solved_and_checked(dial, goals, range(1, 16), measure)


def test_also_where_the_chance_falls_and_rises_again():
    """A tougher decoy takes more blows, until it is no longer the weakest and takes none."""
    foes = "orc with attack 6 and body 5, goblin with attack 0 and defend 9"
    dial = dial_named(battle_of("barbarian with body 14", foes), "goblin body")
    counts = solved_and_checked(dial, range(0, FIGHTS, 250), range(1, 12))
    lowest = counts.index(min(counts))
    assert min(counts[0], counts[-1]) > counts[lowest] + 100


def test_a_goal_out_of_reach_gives_the_nearest_and_says_so():
    dial = dial_named(battle_of("barbarian", "gargoyle"), "body")
    found = solve(dial, WantedOdds("win", 0.01), range(1, 4), FIGHTS, Batch(5))
    assert (found.value, found.reached) == (3, False)
    assert solve(dial, WantedOdds("win", 0.5), range(1, 9), FIGHTS, Batch(5)).reached


def test_a_stat_that_makes_no_difference_is_left_as_it_is():
    dial = dial_named(battle_of("barbarian", "gargoyle"), "mind")
    assert solve(dial, WantedOdds("win", 0.2), dial.to_solve, FIGHTS, Batch(5)).value == dial.now


@pytest.mark.parametrize(
    ("vary", "value", "team"),
    [
        ("body", 9, "Orc, Gargoyle with Body 9, Orc"),
        ("Orcs body", 2, "Orc with Body 2, Gargoyle, Orc with Body 2"),
        ("orc 2 defence", 4, "Orc, Gargoyle, Orc with Defend 4"),
        ("orc count", 4, "Orc, Gargoyle, 3 Orcs"),
        ("orc count", 1, "Orc, Gargoyle"),
        ("team 1 attack", 5, "Dwarf with Attack 5 without Shortsword"),
    ],
)
def test_dials(vary, value, team):
    dial = dial_named(battle_of("dwarf", "orc, gargoyle, orc"), vary)
    assert team_words(dial.roster(value), CATALOG) == team
    assert dial.at(dial.now) == dial.battle


@pytest.mark.parametrize(
    ("vary", "why"),
    [("orc body", "Both teams"), ("ork body", "no .ork"), ("", "Vary"), ("elf attack", "Crossbow")],
)
def test_dials_that_are_refused(vary, why):
    with pytest.raises(GmError, match=why):
        dial_named(battle_of("orc, elf with crossbow", "orc"), vary).check()


def test_a_batch_can_be_stopped():
    batch = Batch(1)
    threading.Timer(0.05, batch.cancel).start()
    with pytest.raises(CancelledError):
        batch.results([battle_of("barbarian", "gargoyle")] * 5, 10**9)


def test_like_chances_are_told_apart_about_one_time_in_twenty():
    odds = {count: comb(200, count) * 0.3**count * 0.7 ** (200 - count) for count in range(201)}
    told_apart = sum(
        odds[one] * odds[other]
        for one, other in product(odds, repeat=2)
        if differ(share_of(one, 200), share_of(other, 200))
    )
    assert told_apart == pytest.approx(0.05, abs=0.003)


def test_two_shares_are_in_one_group_just_if_they_do_not_differ():
    rng = random.Random(3)
    for _ in range(200):
        shares = [share_of(rng.randrange(850, 1001), 1000) for _ in range(5)]
        groups = alike(shares)
        for one in range(5):
            for other in range(one):
                together = any({one, other} <= set(group) for group in groups)
                assert together != differ(shares[one], shares[other])


@pytest.mark.parametrize(
    ("count", "shown"),
    [
        (999_999, ">99.9% (99.9-100.0)"),
        (10**6, "100.0% (99.9-100.0)"),
        (1, " <0.1% (0.0-0.1)"),
        (0, "  0.0% (0.0-0.1)"),
    ],
)
def test_no_interval_claims_certainty(count, shown):
    assert with_interval(share_of(count, 10**6)) == shown
