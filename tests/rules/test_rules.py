"""The rules as the table calls them, and the same rules compiled."""

import inspect
import subprocess
import sys
from itertools import product

import numba
import pytest

from gmscreen.compiling.jit import register_rules
from gmscreen.quest.scenario.traps import known_traps
from gmscreen.rules import blows, body, dice, durations, mind, traps, turns
from gmscreen.rules.registry import RULES

FACES = range(1, 7)
SAMPLES = {int: (1, 2, 3, 6, 32), bool: (False, True), float: (0.0, 0.5, 2.0)}


def faces_where(test):
    return [face for face in FACES if test(face)]


def test_the_faces_of_the_dice():
    assert faces_where(lambda face: dice.shows(face, dice.SKULL)) == [1, 2, 3]
    assert faces_where(lambda face: dice.shows(face, blows.blocking_symbol(True))) == [4, 5]
    assert faces_where(lambda face: dice.shows(face, blows.blocking_symbol(False))) == [6]
    assert faces_where(lambda face: dice.shows(face, dice.at_least(5))) == [5, 6]
    assert faces_where(lambda face: dice.shows(face, dice.at_least(7))) == []


def test_a_blow():
    assert [blows.pool(2, bonus) for bonus in (-3, 0, 2)] == [0, 2, 4]
    assert [blows.attack_damage(2, blocks) for blocks in (0, 1, 3)] == [2, 1, 0]
    assert [blows.damage_after_save(2, saves) for saves in (0, 1, 3)] == [2, 1, 0]
    assert blows.defends(1, asleep=False)
    assert not blows.defends(1, asleep=True)
    assert not blows.defends(0, asleep=False)


def test_body_stays_between_none_and_full():
    for now, amount in product(range(9), range(12)):
        assert now - body.body_lost(now, amount) == max(now - amount, 0)
        assert now + body.body_regained(now, 8, amount) == min(now + amount, 8)


def test_a_sleeper_rolls_to_wake_once_it_has_no_turns_to_miss():
    assert not mind.can_be_put_to_sleep(0, mind.AWAKE)
    sleep = 6
    assert not mind.can_be_put_to_sleep(3, sleep)
    to_miss = turns.with_turns_lost(0, 1)
    assert turns.misses_turn(to_miss)
    assert not turns.rolls_to_wake(to_miss, sleep)
    assert turns.rolls_to_wake(turns.after_missed_turn(to_miss), sleep)
    assert mind.sleep_after_waking_roll(sleep, successes=0) == sleep
    assert mind.sleep_after_waking_roll(sleep, successes=2) == mind.AWAKE


def test_a_modifier_ends_only_at_its_own_moment():
    ending, left = durations.ending_and_turns(2)
    assert durations.turns_after(ending, left, durations.NEXT_ATTACK) == 2
    assert not durations.wears_off(ending, left, durations.TURNS)
    left = durations.turns_after(ending, left, durations.TURNS)
    assert durations.wears_off(ending, left, durations.TURNS)
    ending, left = durations.ending_and_turns("until_damaged")
    assert not durations.wears_off(ending, left, durations.TURNS)
    assert durations.wears_off(ending, left, durations.UNTIL_DAMAGED)


def test_disarming_and_jumping():
    assert faces_where(lambda face: traps.disarms(face, is_expert=True)) == [1, 2, 3, 4, 5]
    assert faces_where(lambda face: traps.disarms(face, is_expert=False)) == [4, 5, 6]
    assert faces_where(traps.clears_jump) == [4, 5, 6]
    assert traps.may_disarm(is_expert=True, has_tools=False)
    assert traps.may_disarm(is_expert=False, has_tools=True)
    assert not traps.may_disarm(is_expert=False, has_tools=False)
    assert [traps.dice_in_pit(pool) for pool in range(4)] == [0, 1, 1, 2]


@pytest.mark.parametrize(
    ("id", "damage_by_skulls", "stays"),
    [
        ("pit", [1], True),
        ("spear", [0, 1], False),
        ("falling_block", [0, 1, 2, 3], True),
        ("chest", [1], False),
    ],
)
def test_a_sprung_trap(id, damage_by_skulls, stays):
    trap = known_traps()[id]
    damages = [traps.trap_damage(trap.damage, skulls) for skulls in range(trap.dice + 1)]
    assert damages == damage_by_skulls
    assert (trap.leaves != "nothing") == stays
    assert traps.trap_ends_turn(damages[-1], stays)
    assert traps.trap_ends_turn(damages[0], stays) == (id != "spear")


def compiled(rule):
    def call(*arguments):
        return rule(*arguments)

    return numba.njit(call)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.__name__)
def test_a_rule_gives_the_same_answers_when_compiled(rule):
    register_rules()
    in_a_kernel = compiled(rule)
    parameters = inspect.signature(rule).parameters.values()
    for arguments in product(*(SAMPLES[parameter.annotation] for parameter in parameters)):
        assert in_a_kernel(*arguments) == rule(*arguments), arguments


def test_the_rules_need_no_compiler():
    names = ", ".join(module.__name__ for module in (blows, body, durations, traps, turns))
    script = f"import sys, {names}; assert not {{'numba', 'numpy'}} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", script], check=True)
