"""Turns and rounds, by the table's rule of time, which `quest/play/rounds.py` states."""

from gmscreen.compiling.jit import Record, called, inlined, rarely, whole
from gmscreen.quest.playtest.kernel.boosts import FIGHT_OVER, expire
from gmscreen.quest.playtest.kernel.effects import passes_mind_roll
from gmscreen.quest.playtest.kernel.layout import NONE, Event, State, Status
from gmscreen.quest.playtest.kernel.recording import note
from gmscreen.rules.dice import SIDES
from gmscreen.rules.durations import NEXT_MOVE, TURNS
from gmscreen.rules.mind import AWAKE
from gmscreen.rules.turns import after_missed_turn, misses_turn


@called
def _shakes_off(table: Record, figure: Record, target: int, state: State) -> bool:
    if not passes_mind_roll(table, figure, target):
        return False
    note(table, Event.RECOVERED, figure.number, state.value)
    return True


@called
def _recover(table: Record, figure: Record) -> bool:
    if misses_turn(whole(figure.miss_turns)):
        return False
    if figure.afraid:
        figure.afraid = not _shakes_off(table, figure, SIDES, State.AFRAID)
    if figure.commanded:
        figure.commanded = not _shakes_off(table, figure, SIDES, State.COMMANDED)
    if figure.sleep != AWAKE:
        if not _shakes_off(table, figure, figure.sleep, State.ASLEEP):
            note(table, Event.MISSED_TURN, figure.number, State.ASLEEP.value)
            return False
        figure.sleep = AWAKE
    return True


@inlined
def begin_turn(table: Record, figure: Record) -> bool:
    """Says whether the figure can do anything."""
    note(table, Event.TURN, figure.number, 0)
    figure.steps = NONE
    figure.moved = False
    if not table.play.in_rounds:
        figure.acted = False
    figure.halted = False
    if rarely(figure.miss_turns or figure.sleep or figure.afraid or figure.commanded):
        return _recover(table, figure)
    return True


@inlined
def _count_down(table: Record, figure: Record, can_be_lost: bool) -> None:
    if rarely(figure.miss_turns) and can_be_lost:
        figure.miss_turns = after_missed_turn(whole(figure.miss_turns))
        note(table, Event.MISSED_TURN, figure.number, State.DELAYED.value)
    expire(table, figure, TURNS)


@inlined
def _close_turn(table: Record, figure: Record) -> None:
    if figure.status == Status.UP and not figure.has_played:
        figure.has_played = True
        _count_down(table, figure, not figure.acted)


@inlined
def end_turn(table: Record, figure: Record) -> bool:
    """Says whether it was a turn in a fight. Any other is only a walk, and takes no time."""
    expire(table, figure, NEXT_MOVE)
    if not table.play.in_rounds or table.play.is_round_over:
        return False
    _close_turn(table, figure)
    figure.acted = True
    return True


@called
def _tick(table: Record) -> None:
    play = table.play
    play.clock += 1
    play.eventful = True
    play.in_rounds = play.awake_count > 0
    note(table, Event.TIME_PASSED, NONE, play.clock)
    if not play.in_rounds:
        return
    play.is_round_over = True
    for number in range(play.figure_count):
        table.figures[number].acted = False
        table.figures[number].has_played = False


@called
def end_round(table: Record) -> None:
    """Every turn of a fight's round that has not been played passes."""
    for number in range(table.play.figure_count):
        _close_turn(table, table.figures[number])
    _tick(table)


@called
def _end_the_fight(table: Record) -> None:
    for number in range(table.party_count):
        hero = table.figures[number]
        expire(table, hero, FIGHT_OVER)
        hero.sleep = AWAKE
        hero.afraid = hero.commanded = hero.in_pit = False
    end_round(table)


@inlined
def _is_yet_to_act(figure: Record) -> bool:
    return figure.status == Status.UP and not figure.acted and not figure.miss_turns


@inlined
def _is_round_spent(table: Record) -> bool:
    """Whether someone has acted in it, and nobody is left to."""
    has_begun = False
    for place in range(table.play.awake_count):
        monster = table.figures[table.awake[place]]
        if _is_yet_to_act(monster):
            return False
        has_begun |= monster.acted
    for number in range(table.party_count):
        if _is_yet_to_act(table.figures[number]) and not table.play.monsters_turn:
            return False
        has_begun |= table.figures[number].acted
    return has_begun


@called
def keep_time(table: Record, takes_a_round: bool) -> None:
    """End the round if a deed has begun or ended a fight, or left nobody to act in one.

    One that `takes_a_round` ends it between fights too.
    """
    play = table.play
    if play.in_rounds:
        if not play.awake_count:
            _end_the_fight(table)
        elif _is_round_spent(table):
            end_round(table)
    elif takes_a_round:
        for number in range(table.party_count):
            if table.figures[number].status == Status.UP:
                _count_down(table, table.figures[number], True)
        _tick(table)
    elif play.awake_count and play.has_started:
        _tick(table)
    else:
        play.in_rounds = play.awake_count > 0
