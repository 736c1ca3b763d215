"""Turns, whole fights and their tallies. Importing this compiles the kernel, or loads it."""

from typing import Any

from gmscreen.battle.kernel.abilities import has_any, use_abilities
from gmscreen.battle.kernel.cache import CACHE
from gmscreen.battle.kernel.layout import ACTION, ARENA, BEFORE_ATTACK, DRAW, Event
from gmscreen.battle.kernel.modifiers import clear_sums, expire, multiplied
from gmscreen.battle.kernel.ranks import distance, form_ranks, in_range, target_of, weakest
from gmscreen.battle.kernel.recording import note, roll_mind, roll_total
from gmscreen.battle.kernel.strikes import strike
from gmscreen.compiling.jit import Record, entry_point, inlined, rarely, whole
from gmscreen.compiling.streams import start_stream
from gmscreen.rules.blows import pool
from gmscreen.rules.dice import SIDES
from gmscreen.rules.durations import NEXT_ATTACK, NEXT_MOVE, TURNS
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
def _take_turn(arena: Record, figure: Record, foes: Record) -> None:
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


@inlined
def _line_up(arena: Record, team: Record, position: int) -> None:
    for number in range(team.start, team.end):
        figure = arena.figures[number]
        figure.body = figure.start_body
        figure.position = position
        figure.ready = figure.all_ready
        figure.miss_turns = 0
        figure.sleep = AWAKE
        figure.modifier_count = 0
        clear_sums(figure)
        for slot in range(figure.ability_count):
            figure.abilities[slot].left = figure.abilities[slot].uses
    team.first_living = team.start
    team.living = team.end - team.start
    team.weakest = weakest(arena, team, False)
    if arena.frontage:
        form_ranks(arena, team)


@inlined
def _fight(arena: Record) -> tuple[int, int]:
    """The winner, or `DRAW`, and the number of rounds."""
    for round in range(1, arena.round_limit + 1):
        note(arena, Event.ROUND, arena.figures[0], round, 0, 0)
        for side in (whole(arena.first_team), whole(1 ^ arena.first_team)):
            team = arena.teams[side]
            foes = arena.teams[1 ^ side]
            for number in range(team.first_living, team.end):
                figure = arena.figures[number]
                if not figure.body:
                    continue
                _take_turn(arena, figure, foes)
                if not foes.living or not team.living:
                    winner = side if team.living else 1 ^ side
                    return winner, round
                expire(arena, figure, TURNS)
        if arena.stop:
            break
    return DRAW, whole(arena.round_limit)


@inlined
def _tally(arena: Record, team: Record, won: bool) -> None:
    team.wins += won
    team.bereaved += team.living < team.end - team.start
    for number in range(team.start, team.end):
        figure = arena.figures[number]
        figure.deaths += figure.body == 0
        figure.body_lost += figure.start_body - figure.body


@entry_point(CACHE, ARENA, "int64", "int64", "int64")
def play(arenas: Any, seed: int, first: int, end: int) -> int:
    """Add the fights from `first` up to `end` to the tallies, and return the last one's winner.

    Another thread may set the arena's `stop`; the tallies then mean nothing.
    """
    arena = arenas[0]
    winner = DRAW
    for fight in range(first, end):
        start_stream(arena, seed, fight)
        for side in range(2):
            _line_up(arena, arena.teams[side], side * arena.distance)
        winner, rounds = _fight(arena)
        arena.rounds[rounds] += 1
        for side in range(2):
            _tally(arena, arena.teams[side], winner == side)
        if arena.stop:
            break
    return winner
