"""Whole plays and their tallies. Importing this compiles the kernel, or loads it from a cache."""

from typing import Any

from gmscreen.compiling.jit import Record, called, copy_record, entry_point, inlined
from gmscreen.compiling.streams import draw_salt, start_stream
from gmscreen.quest.playtest.kernel.board import free_allies, unseen_at
from gmscreen.quest.playtest.kernel.boosts import sift
from gmscreen.quest.playtest.kernel.cache import CACHE
from gmscreen.quest.playtest.kernel.deeds import is_stopped, settle, wait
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
from gmscreen.quest.playtest.kernel.movement import DESPERATE, look_around
from gmscreen.quest.playtest.kernel.recording import note, progress
from gmscreen.quest.playtest.kernel.turns import begin_turn, end_turn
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
    play.in_rounds = play.awake_count > 0
    play.eventful = True


@inlined
def _heros_turn(table: Record, hero: Record) -> None:
    play = table.play
    goes_on = begin_turn(table, hero)
    if goes_on and unseen_at(table, hero.cell):
        look_around(table, hero)
    while goes_on and not is_stopped(table, hero):
        if play.threat_stale:
            assess_threat(table)
        if play.bound_count and (not play.fighting or play.calm >= DESPERATE):
            free_allies(table)
        elif hero.commanded:
            obey(table, hero)
            goes_on = False
        elif play.fighting:
            goes_on = fight(table, hero)
        else:
            goes_on = explore(table, hero)
    if end_turn(table, hero):
        settle(table, NONE, False)


@inlined
def _heroes_turn(table: Record) -> None:
    """Between fights the party waits out a lost turn. In one, a trap may have taken a hero's."""
    play = table.play
    # The second time round is for one who was revived after his place had been passed.
    for place in range(2 * table.party_count):
        hero = table.figures[place % table.party_count]
        while hero.status == Status.UP and hero.miss_turns and not play.in_rounds:
            wait(table)
        is_due = not (hero.acted or hero.has_played) if play.in_rounds else place == hero.number
        if hero.status == Status.UP and is_due and not play.is_round_over:
            _heros_turn(table, hero)


@inlined
def _mind_the_walk(table: Record) -> None:
    """After a round of walking: note any progress, and give up on those who are walled in."""
    play = table.play
    play.waited += play.is_waiting
    play.is_waiting = False
    if play.job == Job.UNDECIDED or play.job == Job.WAIT:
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
        play.is_round_over = False
        note(table, Event.ROUND, NONE, play.round)
        if play.round == 1:
            settle(table, NONE, False)
            play.has_started = True
        _heroes_turn(table)
        if play.threat_stale:
            assess_threat(table)
        if play.fighting:
            play.calm += 1
        else:
            _mind_the_walk(table)
        if play.in_rounds and not play.is_round_over:
            monsters_turn(table)
        if play.in_rounds and not play.is_round_over:
            wait(table)
        ending = _ending(table)
    note(table, Event.ENDED, NONE, ending.value)
    return ending


@called
def _play_number(table: Record, seed: int, number: int) -> Ending:
    table.event_count = 0
    start_stream(table, seed, number)
    _set_up(table)
    return _play(table)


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
    """Add the plays from `first` up to `end` to the tallies, or up to one that wants a kit.

    Another thread may set the table's `stop`; the tallies then mean nothing.
    """
    table = tables[0]
    table.wanted_kit = NONE
    for number in range(first, end):
        if table.stop:
            break
        ending = _play_number(table, seed, number)
        if table.wanted_kit != NONE:
            table.wanting_play = number
            table.is_taking_back = True
            _play_number(table, seed, number)
            table.is_taking_back = False
            break
        _tally(table, ending, number)
