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
    GAME,
    MAX_ROUNDS,
    MAX_ZONES,
    NONE,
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
def _set_up(game: Record) -> None:
    copy_record(game.play, game.first_play)
    play = game.play
    play.salt = draw_salt(game)
    for cell in range(game.cell_count):
        copy_record(game.cells[cell], game.first_cells[cell])
    for number in range(game.door_count):
        copy_record(game.doors[number], game.first_doors[number])
    for number in range(game.trap_count):
        copy_record(game.traps[number], game.first_traps[number])
    for number in range(play.figure_count):
        copy_record(game.figures[number], game.first_figures[number])
        figure = game.figures[number]
        if figure.boost_count:
            sift(game, figure, NONE)
        if figure.status == Status.UP and not figure.is_hero:
            game.awake[play.awake_count] = number
            play.awake_count += 1
    play.in_rounds = play.awake_count > 0
    play.eventful = True


@inlined
def _heros_turn(game: Record, hero: Record) -> None:
    play = game.play
    goes_on = begin_turn(game, hero)
    if goes_on and unseen_at(game, hero.cell):
        look_around(game, hero)
    while goes_on and not is_stopped(game, hero):
        if play.threat_stale:
            assess_threat(game)
        if play.bound_count and (not play.fighting or play.calm >= DESPERATE):
            free_allies(game)
        elif hero.commanded:
            obey(game, hero)
            goes_on = False
        elif play.fighting:
            goes_on = fight(game, hero)
        else:
            goes_on = explore(game, hero)
    if end_turn(game, hero):
        settle(game, NONE, False)


@inlined
def _heroes_turn(game: Record) -> None:
    """Between fights the party waits out a lost turn. In one, a trap may have taken a hero's."""
    play = game.play
    # The second time round is for one who was revived after his place had been passed.
    for place in range(2 * game.party_count):
        hero = game.figures[place % game.party_count]
        while hero.status == Status.UP and hero.miss_turns and not play.in_rounds:
            wait(game)
        is_due = not (hero.acted or hero.has_played) if play.in_rounds else place == hero.number
        if hero.status == Status.UP and is_due and not play.is_round_over:
            _heros_turn(game, hero)


@inlined
def _mind_the_walk(game: Record) -> None:
    """After a round of walking: note any progress, and give up on those who are walled in."""
    play = game.play
    play.waited += play.is_waiting
    play.is_waiting = False
    if play.job == Job.UNDECIDED or play.job == Job.WAIT:
        return
    left = 0
    for number in range(game.party_count):
        hero = game.figures[number]
        if hero.status == Status.UP and cost(game.toward, hero.cell) != FAR:
            left += cost(game.toward, hero.cell) + 1
    if 0 < left < play.nearest:
        play.nearest = left
        progress(game)
    if left or play.job != Job.GO_HOME:
        return
    # Nobody who is left has a way home, though there may be one still to find.
    play.job = Job.UNDECIDED.value
    if play.round - play.last_progress >= _GIVEN_UP_AFTER:
        for number in range(game.party_count):
            if game.figures[number].status == Status.UP:
                note(game, Event.WALLED_IN, number, 0)
                remove(game, game.figures[number], Status.DEAD)


@inlined
def _ending(game: Record) -> Ending:
    play = game.play
    is_anyone_home = False
    is_captive_lost = False
    for number in range(game.party_count):
        hero = game.figures[number]
        if hero.status == Status.UP:
            is_stuck = play.round - play.last_progress >= STUCK_AFTER or play.round >= MAX_ROUNDS
            return Ending.UNFINISHED if is_stuck else Ending.PLAYING
        is_anyone_home |= hero.status == Status.HOME and not hero.is_ally
        is_captive_lost |= hero.is_goal and hero.status == Status.DEAD
    if not is_anyone_home or is_captive_lost:
        return Ending.LOST
    return Ending.WON if play.goal_met else Ending.GAVE_UP


@called
def _play(game: Record) -> Ending:
    play = game.play
    ending = Ending.PLAYING
    while ending == Ending.PLAYING and not game.stop:
        play.round += 1
        play.is_round_over = False
        note(game, Event.ROUND, NONE, play.round)
        if play.round == 1:
            settle(game, NONE, False)
            play.has_started = True
        _heroes_turn(game)
        if play.threat_stale:
            assess_threat(game)
        if play.fighting:
            play.calm += 1
        else:
            _mind_the_walk(game)
        if play.in_rounds and not play.is_round_over:
            monsters_turn(game)
        if play.in_rounds and not play.is_round_over:
            wait(game)
        ending = _ending(game)
    note(game, Event.ENDED, NONE, ending.value)
    return ending


@called
def _play_number(game: Record, seed: int, number: int) -> Ending:
    start_stream(game, seed, number)
    _set_up(game)
    return _play(game)


@called
def _tally(game: Record, ending: Ending, number: int) -> None:
    game.endings[ending.value] += 1
    game.first_with[ending.value] = min(game.first_with[ending.value], number)
    if ending != Ending.UNFINISHED:
        game.rounds += game.play.round
    is_bereaved = False
    for place in range(game.party_count):
        hero = game.figures[place]
        if hero.status == Status.DEAD and game.first_figures[place].status != Status.DEAD:
            game.deaths[place] += 1
            if not hero.is_ally:
                game.deaths_at[hero.cell] += 1
                is_bereaved = True
    if is_bereaved:
        game.any_death += 1
        game.first_death = min(game.first_death, number)
    for zone in range(MAX_ZONES):
        game.entered[zone] += game.play.seen >> zone & 1


@entry_point(CACHE, GAME, "int64", "int64", "int64")
def play_quests(games: Any, seed: int, first: int, end: int) -> None:
    """Add the plays from `first` up to `end` to the tallies, or up to one that wants a kit.

    Another thread may set the game's `stop`; the tallies then mean nothing.
    """
    game = games[0]
    game.wanted_kit = NONE
    for number in range(first, end):
        if game.stop:
            break
        recorded = game.event_count
        ending = _play_number(game, seed, number)
        if game.wanted_kit != NONE:
            game.wanting_play = number
            game.is_taking_back = True
            _play_number(game, seed, number)
            game.is_taking_back = False
            game.event_count = recorded
            break
        _tally(game, ending, number)
