"""One figure's turn."""

from gmscreen.battle.kernel.abilities import has_any, use_abilities
from gmscreen.battle.kernel.blows import strike
from gmscreen.battle.kernel.dice import mind_roll, total
from gmscreen.battle.kernel.jit import inlined, whole
from gmscreen.battle.kernel.layout import (
    ACTION,
    BEFORE_ATTACK,
    NEXT_ATTACK,
    NEXT_MOVE,
    Event,
    Record,
)
from gmscreen.battle.kernel.modifiers import expire, multiplied
from gmscreen.battle.kernel.recording import note
from gmscreen.battle.kernel.targets import distance, in_range, target_of


@inlined
def _loses_turn(arena: Record, figure: Record) -> bool:
    if figure.miss_turns:
        figure.miss_turns -= 1
        note(arena, Event.MISSED_TURN, figure, 0, 0, 0)
        return True
    woke = mind_roll(arena, figure, figure.wake_on)
    note(arena, Event.WAKING_ROLL, figure, woke, 0, 0)
    if woke:
        figure.wake_on = 0
    return not woke


@inlined
def _move(arena: Record, figure: Record, target: Record) -> None:
    apart = distance(figure, target)
    squares = total(arena, figure.movement_dice, 6) if figure.movement_dice else whole(figure.move)
    gap = apart - figure.reach
    squares = (
        multiplied(arena, figure, squares, gap) if figure.modifier_count else min(squares, gap)
    )
    figure.position += squares if target.position > figure.position else -squares
    note(arena, Event.MOVED, figure, target.number, apart, squares)
    expire(arena, figure, NEXT_MOVE)


@inlined
def _attack(arena: Record, figure: Record, target: Record) -> bool:
    """Attack with the best weapon that reaches, if any does."""
    for slot in range(figure.weapon_count):
        weapon = figure.weapons[slot]
        if in_range(figure, target, weapon.range):
            strike(arena, figure, target, weapon.dice + figure.attack_bonus, slot)
            expire(arena, figure, NEXT_ATTACK)
            return True
    return False


@inlined
def take_turn(arena: Record, figure: Record, foes: Record) -> None:
    """Everything but the counting down of timed modifiers."""
    if (figure.miss_turns | figure.wake_on) and _loses_turn(arena, figure):
        return
    figure.extra_attacks, figure.mark = 0, -1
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
