"""Rolling a fight's dice, and recording the fight as integers, which never changes it."""

from gmscreen.battle.kernel.layout import MAX_EVENTS, Event
from gmscreen.compiling.jit import Record, called, inlined, rarely, whole
from gmscreen.compiling.streams import draw_symbols, draw_total, throw
from gmscreen.rules.dice import SIDES, at_least


@called
def _write(arena: Record, event: int, figure: int, first: int, second: int, third: int) -> None:
    """Add an event, unless the record is full."""
    if arena.event_count < MAX_EVENTS:
        for column, value in enumerate((event, figure, first, second, third)):
            arena.events[arena.event_count, column] = value
        arena.event_count += 1


@inlined
def note(arena: Record, event: Event, figure: Record, first: int, second: int, third: int) -> None:
    """Record an event, if this fight is being recorded."""
    if rarely(arena.recording):
        _write(
            arena,
            whole(event.value),
            whole(figure.number),
            whole(first),
            whole(second),
            whole(third),
        )


@called
def _note_coming_dice(arena: Record, dice: int, sides: int) -> None:
    state = arena.state
    for _ in range(dice):
        state, face = throw(state, sides)
        _write(arena, whole(Event.DIE.value), whole(0), face, whole(0), whole(0))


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
