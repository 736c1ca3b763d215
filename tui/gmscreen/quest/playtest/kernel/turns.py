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
def _shakes_off(game: Record, figure: Record, target: int, state: State) -> bool:
    if not passes_mind_roll(game, figure, target):
        return False
    note(game, Event.RECOVERED, figure.number, state.value)
    return True


@called
def _recover(game: Record, figure: Record) -> bool:
    if misses_turn(whole(figure.miss_turns)):
        return False
    if figure.afraid:
        figure.afraid = not _shakes_off(game, figure, SIDES, State.AFRAID)
    if figure.commanded:
        figure.commanded = not _shakes_off(game, figure, SIDES, State.COMMANDED)
    if figure.sleep != AWAKE:
        if not _shakes_off(game, figure, figure.sleep, State.ASLEEP):
            note(game, Event.MISSED_TURN, figure.number, State.ASLEEP.value)
            return False
        figure.sleep = AWAKE
    return True


@inlined
def begin_turn(game: Record, figure: Record) -> bool:
    """Says whether the figure can do anything."""
    note(game, Event.TURN, figure.number, 0)
    figure.steps = NONE
    figure.moved = False
    if not game.play.in_rounds:
        figure.acted = False
    figure.halted = False
    if rarely(figure.miss_turns or figure.sleep or figure.afraid or figure.commanded):
        return _recover(game, figure)
    return True


@inlined
def _count_down(game: Record, figure: Record, can_be_lost: bool) -> None:
    if rarely(figure.miss_turns) and can_be_lost:
        figure.miss_turns = after_missed_turn(whole(figure.miss_turns))
        note(game, Event.MISSED_TURN, figure.number, State.DELAYED.value)
    expire(game, figure, TURNS)


@inlined
def _close_turn(game: Record, figure: Record) -> None:
    if figure.status == Status.UP and not figure.has_played:
        figure.has_played = True
        _count_down(game, figure, not figure.acted)


@inlined
def end_turn(game: Record, figure: Record) -> bool:
    """Says whether it was a turn in a fight. Any other is only a walk, and takes no time."""
    expire(game, figure, NEXT_MOVE)
    if not game.play.in_rounds or game.play.is_round_over:
        return False
    _close_turn(game, figure)
    # One who died before he acted can still act, if he is revived.
    figure.acted |= figure.status == Status.UP
    return True


@called
def _tick(game: Record) -> None:
    play = game.play
    play.clock += 1
    play.eventful = True
    play.in_rounds = play.awake_count > 0
    note(game, Event.TIME_PASSED, NONE, play.clock)
    if not play.in_rounds:
        return
    play.is_round_over = True
    for number in range(play.figure_count):
        game.figures[number].acted = False
        game.figures[number].has_played = False


@called
def end_round(game: Record) -> None:
    """Every turn of a fight's round that has not been played passes."""
    for number in range(game.play.figure_count):
        _close_turn(game, game.figures[number])
    _tick(game)


@called
def _end_the_fight(game: Record) -> None:
    for number in range(game.party_count):
        hero = game.figures[number]
        expire(game, hero, FIGHT_OVER)
        hero.sleep = AWAKE
        hero.afraid = hero.commanded = hero.in_pit = False
    end_round(game)


@inlined
def _is_yet_to_act(figure: Record) -> bool:
    return figure.status == Status.UP and not figure.acted and not figure.miss_turns


@inlined
def _is_round_spent(game: Record) -> bool:
    """Whether someone has acted in it, and nobody is left to."""
    has_begun = False
    for place in range(game.play.awake_count):
        monster = game.figures[game.awake[place]]
        if _is_yet_to_act(monster):
            return False
        has_begun |= monster.acted
    for number in range(game.party_count):
        if _is_yet_to_act(game.figures[number]) and not game.play.monsters_turn:
            return False
        has_begun |= game.figures[number].acted
    return has_begun


@called
def keep_time(game: Record, takes_a_round: bool) -> None:
    """End the round if a deed has begun or ended a fight, or left nobody to act in one.

    One that `takes_a_round` ends it between fights too.
    """
    play = game.play
    if play.in_rounds:
        if not play.awake_count:
            _end_the_fight(game)
        elif _is_round_spent(game):
            end_round(game)
    elif takes_a_round:
        for number in range(game.party_count):
            if game.figures[number].status == Status.UP:
                _count_down(game, game.figures[number], True)
        _tick(game)
    elif play.awake_count and play.has_started:
        _tick(game)
    else:
        play.in_rounds = play.awake_count > 0
