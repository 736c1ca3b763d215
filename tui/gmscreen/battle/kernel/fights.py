"""Whole fights and their tallies. Importing this compiles the kernel, or loads it from a cache."""

from typing import Any

from gmscreen.battle.kernel.cache import CACHE
from gmscreen.battle.kernel.layout import ARENA, DRAW, Event
from gmscreen.battle.kernel.modifiers import clear_sums, expire
from gmscreen.battle.kernel.recording import note
from gmscreen.battle.kernel.targets import form_ranks, weakest
from gmscreen.battle.kernel.turns import take_turn
from gmscreen.compiling.jit import Record, entry_point, inlined, whole
from gmscreen.compiling.streams import start_stream
from gmscreen.rules.durations import TURNS
from gmscreen.rules.mind import AWAKE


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
                take_turn(arena, figure, foes)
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
