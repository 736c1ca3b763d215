"""Published answers, and exact ones from icepool."""

from fractions import Fraction
from functools import cache

import icepool
import pytest

from gmscreen.battle.engine import simulate
from gmscreen.catalog.mustering import muster
from gmscreen.session.game_data import shipped_catalog
from tests.battle.cards import battle, card, damage, fighter, heal, near

FIGHTS = 400_000
SKULL, SHIELD = (
    icepool.Die({1: 3, 0: 3}),
    {"hero": icepool.Die({1: 2, 0: 4}), "minion": icepool.Die({1: 1, 0: 5})},
)


def blow(attacker, defender):
    dealt = attacker.stats.attack @ SKULL - defender.stats.defense @ SHIELD[defender.side]
    return dealt.map(lambda points: max(points, 0))


def exact_win(first, second):
    ours, theirs = blow(first, second), blow(second, first)

    @cache
    def chance(body, enemy):
        if body <= 0:
            return Fraction(0)
        moved = sum(
            ours.probability(dealt)
            * (
                1
                if dealt >= enemy
                else sum(
                    theirs.probability(hit) * chance(body - hit, enemy - dealt)
                    for hit in theirs
                    if hit or dealt
                )
            )
            for dealt in ours
        )
        return moved / (1 - ours.probability(0) * theirs.probability(0))

    return float(chance(first.body, second.body))


@pytest.mark.parametrize(
    ("hero", "minion", "first", "second"),
    [((1, 2, 4), (3, 2, 1), 0.815006, 0.716606), ((3, 2, 8), (4, 5, 3), 0.857043, 0.762604)],
)
def test_published_duels(hero, minion, first, second):
    hero, minion = fighter("Hero", *hero), fighter("Minion", *minion, side="minion")
    assert exact_win(hero, minion) == pytest.approx(first, abs=1e-6)
    for team, chance in ((1, first), (2, second)):
        assert near(
            simulate(battle(hero, minion, first_team=team), 1, FIGHTS).wins[0], FIGHTS, chance
        )


@pytest.mark.parametrize(
    ("one", "two"), [((2, 2, 6), (3, 4, 2)), ((5, 0, 2), (1, 6, 7)), ((4, 5, 3), (6, 1, 9))]
)
@pytest.mark.parametrize("side", ["hero", "minion"])
def test_exact_duels(one, two, side):
    one, two = fighter("One", *one), fighter("Two", *two, side=side)
    assert near(
        simulate(battle(one, two, round_limit=1000), 2, FIGHTS).wins[0], FIGHTS, exact_win(one, two)
    )


def test_a_barbarian_kills_a_goblin_unhurt_39_times_in_43():
    frail = battle(fighter("Hero", 3, 2, 1), fighter("Goblin", 2, 1, 1, "minion"))
    assert near(simulate(frail, 3, FIGHTS).wins[0], FIGHTS, 39 / 43)


@pytest.mark.parametrize(
    ("side", "odds"),
    [("minion", (53 / 144, 85 / 288, 25 / 288)), ("hero", (25 / 72, 2 / 9, 1 / 18))],
)
def test_three_dice_against_two(side, odds):
    for body in (1, 2, 3):
        one_blow = battle(fighter("A", 3), fighter("B", 0, 2, body, side), round_limit=1)
        assert near(simulate(one_blow, 4, FIGHTS).wins[0], FIGHTS, sum(odds[body - 1 :]))


@pytest.mark.parametrize(
    ("symbol", "faces"), [("skull", 3), ("whiteShield", 2), ("blackShield", 1)]
)
def test_saves(symbol, faces):
    bolt = card(damage(2, saveDice=3, saveSymbol=symbol), target="enemy")
    results = simulate(battle(fighter("A", skills=(bolt,)), fighter("B"), round_limit=1), 5, FIGHTS)
    saved = 3 @ icepool.Die({1: faces, 0: 6 - faces})
    assert near(results.wins[0], FIGHTS, float(saved.probability("<", 2)))


def test_sleep_is_resisted_by_any_mind_die_and_a_sleeper_does_not_defend():
    sleep = card(
        {"type": "sleep_with_mind_save", "saveTarget": 5}, target="enemy", consumesAction=False
    )
    duel = battle(fighter("A", 1, skills=(sleep,)), fighter("B", 0, 100, mind=3), round_limit=1)
    assert near(simulate(duel, 6, FIGHTS).wins[0], FIGHTS, (4 / 6) ** 3 / 2)


def test_healing_dice():
    patient = fighter("A", body=20, wounds=19, items=((card(heal("2d6")), 1),))
    results = simulate(battle(patient, fighter("B"), round_limit=1), 7, FIGHTS)
    assert results.mean_body_lost(range(1)) == pytest.approx(-7, abs=0.02)


@pytest.mark.parametrize(
    ("controls", "chance"), [({}, 0.39), ({"first_team": 2}, 0.88), ({"targeting": "random"}, 0.07)]
)
def test_what_the_added_controls_do_to_four_new_heroes(controls, chance):
    catalog = shipped_catalog()
    heroes, monsters = (
        [fighter.but(skills=()) for fighter in muster(names, catalog)]
        for names in ("barbarian, dwarf, elf, wizard", "dread warrior, orc, 2 goblins")
    )
    results = simulate(battle(heroes, monsters, **controls), 8, 100_000)
    assert results.bereaved[0] / 100_000 == pytest.approx(chance, abs=0.015)
