"""One figure's turn."""

from gmscreen.battle.kernel.abilities import has_any, use_abilities
from gmscreen.battle.kernel.blows import strike
from gmscreen.battle.kernel.dice import roll_mind, roll_total
from gmscreen.battle.kernel.layout import ACTION, BEFORE_ATTACK, Event
from gmscreen.battle.kernel.modifiers import expire, multiplied
from gmscreen.battle.kernel.recording import note
from gmscreen.battle.kernel.targets import distance, in_range, target_of
from gmscreen.compiling.jit import Record, inlined, rarely, whole
from gmscreen.rules.blows import pool
from gmscreen.rules.dice import SIDES
from gmscreen.rules.durations import NEXT_ATTACK, NEXT_MOVE
from gmscreen.rules.mind import AWAKE, sleep_after_waking_roll
from gmscreen.rules.turns import after_missed_turn, misses_turn, rolls_to_wake


@inlined
def _loses_turn(arena: Record, figure: Record) -> bool:
    if rolls_to_wake(figure.miss_turns, figure.sleep):
        successes = roll_mind(arena, figure, whole(figure.sleep))
        figure.sleep = sleep_after_waking_roll(figure.sleep, successes)
        note(arena, Event.WAKING_ROLL, figure, figure.sleep == AWAKE, 0, 0)
        return bool(figure.sleep != AWAKE)
    if misses_turn(figure.miss_turns):
        figure.miss_turns = after_missed_turn(figure.miss_turns)
        note(arena, Event.MISSED_TURN, figure, 0, 0, 0)
        return True
    return False


@inlined
def _move(arena: Record, figure: Record, target: Record) -> None:
    apart = distance(figure, target)
    gap = apart - figure.reach
    squares = whole(figure.move)
    if figure.movement_dice:
        squares = roll_total(arena, figure.movement_dice, SIDES)
    if figure.modifier_count:
        squares = multiplied(arena, figure, squares, gap)
    else:
        squares = min(squares, gap)
    figure.position += squares if target.position > figure.position else -squares
    note(arena, Event.MOVED, figure, target.number, apart, squares)
    expire(arena, figure, NEXT_MOVE)


@inlined
def _attack(arena: Record, figure: Record, target: Record) -> bool:
    """Attack with the best weapon that reaches, if any does."""
    for slot in range(figure.weapon_count):
        weapon = figure.weapons[slot]
        if in_range(figure, target, weapon.range):
            strike(arena, figure, target, pool(weapon.dice, figure.attack_bonus), whole(slot))
            expire(arena, figure, NEXT_ATTACK)
            return True
    return False


@inlined
def take_turn(arena: Record, figure: Record, foes: Record) -> None:
    """Everything but the counting down of timed modifiers."""
    if rarely(figure.miss_turns | figure.sleep) and _loses_turn(arena, figure):
        return
    figure.extra_attacks = 0
    figure.mark = -1
    if figure.ready and has_any(figure, ACTION) and use_abilities(arena, figure, ACTION):
        return
    target = target_of(arena, figure, True)
    if distance(figure, target) > figure.reach:
        _move(arena, figure, target)
    if figure.ready and has_any(figure, BEFORE_ATTACK) and in_range(figure, target, figure.reach):
        if use_abilities(arena, figure, BEFORE_ATTACK):
            return
        target = target_of(arena, figure, True)
    while _attack(arena, figure, target):
        if not figure.extra_attacks or not foes.living:
            return
        figure.extra_attacks -= 1
        target = target_of(arena, figure, True)
    note(arena, Event.ATTACK_LOST, figure, target.number, distance(figure, target), 0)
