"""What begins and ends any figure's turn."""

from gmscreen.compiling.jit import Record, called, inlined, rarely, whole
from gmscreen.quest.playtest.kernel.boosts import expire
from gmscreen.quest.playtest.kernel.effects import passes_mind_roll
from gmscreen.quest.playtest.kernel.layout import NONE, Event, State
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
        figure.miss_turns = after_missed_turn(whole(figure.miss_turns))
        note(table, Event.MISSED_TURN, figure.number, State.DELAYED.value)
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
    figure.acted = False
    figure.halted = False
    if rarely(figure.miss_turns or figure.sleep or figure.afraid or figure.commanded):
        return _recover(table, figure)
    return True


@inlined
def end_turn(table: Record, figure: Record) -> None:
    """Count down what lasts for a move or for some turns."""
    expire(table, figure, NEXT_MOVE)
    expire(table, figure, TURNS)
