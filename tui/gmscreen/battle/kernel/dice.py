"""Rolling a fight's dice, and noting their faces if the fight is being recorded."""

from gmscreen.battle.kernel.layout import Event
from gmscreen.battle.kernel.recording import write
from gmscreen.compiling.jit import Record, called, inlined, rarely, whole
from gmscreen.compiling.streams import draw_symbols, draw_total, throw
from gmscreen.rules.dice import SIDES, at_least


@called
def _note_coming_dice(arena: Record, dice: int, sides: int) -> None:
    state = arena.state
    for _ in range(dice):
        state, face = throw(state, sides)
        write(arena, whole(Event.DIE.value), whole(0), face, whole(0), whole(0))


@inlined
def roll_symbols(arena: Record, dice: int, symbol: int) -> int:
    """How many of some six-sided dice show a symbol."""
    if rarely(arena.recording):
        _note_coming_dice(arena, whole(dice), whole(SIDES))
    return draw_symbols(arena, whole(dice), whole(symbol))


@inlined
def roll_total(arena: Record, dice: int, sides: int) -> int:
    """The sum of some dice."""
    if rarely(arena.recording):
        _note_coming_dice(arena, whole(dice), whole(sides))
    return draw_total(arena, whole(dice), whole(sides))


@inlined
def roll_mind(arena: Record, figure: Record, target: int) -> int:
    """How many of a figure's Mind dice reach a target."""
    return roll_symbols(arena, whole(figure.mind), at_least(whole(target)))
