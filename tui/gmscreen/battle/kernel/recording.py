"""Recording a fight as integers. It never touches the dice, so it never changes the fight."""

from gmscreen.battle.kernel.layout import MAX_EVENTS, Event
from gmscreen.compiling.jit import Record, called, inlined, rarely, whole


@called
def write(arena: Record, event: int, figure: int, first: int, second: int, third: int) -> None:
    """Add an event, unless the record is full."""
    if arena.event_count < MAX_EVENTS:
        for column, value in enumerate((event, figure, first, second, third)):
            arena.events[arena.event_count, column] = value
        arena.event_count += 1


@inlined
def note(arena: Record, event: Event, figure: Record, first: int, second: int, third: int) -> None:
    """Record an event, if this fight is being recorded."""
    if rarely(arena.recording):
        write(
            arena,
            whole(event.value),
            whole(figure.number),
            whole(first),
            whole(second),
            whole(third),
        )
