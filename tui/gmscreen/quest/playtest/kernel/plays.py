"""Whole plays and their tallies. Importing this compiles the kernel, or loads it from a cache."""

from typing import Any

from gmscreen.compiling.jit import Record, called, copy_record, entry_point, inlined
from gmscreen.compiling.streams import draw_salt, start_stream
from gmscreen.quest.playtest.kernel.board import free_allies, look_around
from gmscreen.quest.playtest.kernel.boosts import sift
from gmscreen.quest.playtest.kernel.cache import CACHE
from gmscreen.quest.playtest.kernel.exploring import explore
from gmscreen.quest.playtest.kernel.fighting import assess_threat, fight, obey
from gmscreen.quest.playtest.kernel.fills import cost
from gmscreen.quest.playtest.kernel.layout import (
    FAR,
    MAX_ROUNDS,
    MAX_ZONES,
    NONE,
    TABLE,
    Ending,
    Event,
    Job,
    Status,
)
from gmscreen.quest.playtest.kernel.monsters import monsters_turn
from gmscreen.quest.playtest.kernel.moves import DESPERATE
from gmscreen.quest.playtest.kernel.recording import note, progress
from gmscreen.quest.playtest.kernel.turns import begin_turn, end_turn
from gmscreen.quest.playtest.kernel.twists import run_twists
from gmscreen.quest.playtest.kernel.wounds import remove

STUCK_AFTER = 40
"""A play that makes no progress for so many rounds is unfinished."""
_GIVEN_UP_AFTER = 4
"""After so many rounds, those with no way home are lost."""


@called
def _set_up(table: Record) -> None:
    copy_record(table.play, table.first_play)
    play = table.play
    play.salt = draw_salt(table)
    for cell in range(table.cell_count):
        copy_record(table.cells[cell], table.first_cells[cell])
    for number in range(table.door_count):
        copy_record(table.doors[number], table.first_doors[number])
    for number in range(table.trap_count):
        copy_record(table.traps[number], table.first_traps[number])
    for number in range(play.figure_count):
        copy_record(table.figures[number], table.first_figures[number])
        figure = table.figures[number]
        if figure.boost_count:
            sift(table, figure, NONE)
        if figure.status == Status.UP and not figure.is_hero:
            table.awake[play.awake_count] = number
            play.awake_count += 1


@inlined
def _heros_turn(table: Record, hero: Record) -> None:
    play = table.play
    goes_on = begin_turn(table, hero)
    look_around(table, hero)
    while goes_on and hero.status == Status.UP and not hero.halted:
        if play.threat_stale:
            assess_threat(table)
        if play.twists and play.eventful:
            run_twists(table, hero)
        elif play.bound_count and (not play.fighting or play.calm >= DESPERATE):
            free_allies(table)
        elif hero.commanded:
            obey(table, hero)
            goes_on = False
        elif play.fighting:
            goes_on = fight(table, hero)
        else:
            goes_on = explore(table, hero)
    end_turn(table, hero)
    while play.twists and play.eventful:
        if play.threat_stale:
            assess_threat(table)
        run_twists(table, hero)


@inlined
def _mind_the_walk(table: Record) -> None:
    """After a round of walking: note any progress, and give up on those who are walled in."""
    play = table.play
    play.waited += play.is_waiting
    play.is_waiting = False
    if play.job == Job.UNDECIDED:
        return
    left = 0
    for number in range(table.party_count):
        hero = table.figures[number]
        if hero.status == Status.UP and cost(table.toward, hero.cell) != FAR:
            left += cost(table.toward, hero.cell) + 1
    if 0 < left < play.nearest:
        play.nearest = left
        progress(table)
    if left or play.job != Job.GO_HOME:
        return
    # Nobody who is left has a way home, though there may be one still to find.
    play.job = Job.UNDECIDED.value
    if play.round - play.last_progress >= _GIVEN_UP_AFTER:
        for number in range(table.party_count):
            if table.figures[number].status == Status.UP:
                note(table, Event.WALLED_IN, number, 0)
                remove(table, table.figures[number], Status.DEAD)


@inlined
def _ending(table: Record) -> Ending:
    play = table.play
    is_anyone_home = False
    is_captive_lost = False
    for number in range(table.party_count):
        hero = table.figures[number]
        if hero.status == Status.UP:
            is_stuck = play.round - play.last_progress >= STUCK_AFTER or play.round >= MAX_ROUNDS
            return Ending.UNFINISHED if is_stuck else Ending.PLAYING
        is_anyone_home |= hero.status == Status.HOME and not hero.is_ally
        is_captive_lost |= hero.is_goal and hero.status == Status.DEAD
    if not is_anyone_home or is_captive_lost:
        return Ending.LOST
    return Ending.WON if play.goal_met else Ending.GAVE_UP


@called
def _play(table: Record) -> Ending:
    play = table.play
    ending = Ending.PLAYING
    while ending == Ending.PLAYING and not table.stop:
        play.round += 1
        play.eventful = True
        note(table, Event.ROUND, NONE, play.round)
        for number in range(table.party_count):
            if table.figures[number].status == Status.UP:
                _heros_turn(table, table.figures[number])
        if play.threat_stale:
            assess_threat(table)
        if play.fighting:
            play.calm += 1
            monsters_turn(table)
        else:
            _mind_the_walk(table)
        ending = _ending(table)
    note(table, Event.ENDED, NONE, ending.value)
    return ending


@called
def _tally(table: Record, ending: Ending, number: int) -> None:
    table.endings[ending.value] += 1
    table.first_with[ending.value] = min(table.first_with[ending.value], number)
    if ending != Ending.UNFINISHED:
        table.rounds += table.play.round
    is_bereaved = False
    for place in range(table.party_count):
        hero = table.figures[place]
        if hero.status == Status.DEAD and table.first_figures[place].status != Status.DEAD:
            table.deaths[place] += 1
            if not hero.is_ally:
                table.deaths_at[hero.cell] += 1
                is_bereaved = True
    if is_bereaved:
        table.any_death += 1
        table.first_death = min(table.first_death, number)
    for zone in range(MAX_ZONES):
        table.entered[zone] += table.play.seen >> zone & 1


@entry_point(CACHE, TABLE, "int64", "int64", "int64")
def play_quests(tables: Any, seed: int, first: int, end: int) -> None:
    """Add the plays from `first` up to `end` to the tallies.

    Another thread may set the table's `stop`; the tallies then mean nothing.
    """
    table = tables[0]
    for number in range(first, end):
        if table.stop:
            break
        start_stream(table, seed, number)
        _set_up(table)
        _tally(table, _play(table), number)
