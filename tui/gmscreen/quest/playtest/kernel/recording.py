"""Writing a play down, if that was asked for."""

from gmscreen.compiling.jit import Record, called, copy_record, inlined, rarely
from gmscreen.quest.playtest.kernel.layout import MAX_EVENTS, Event


@called
def _write(table: Record, event: Event, figure: int, first: int, second: int, third: int) -> None:
    if table.event_count == MAX_EVENTS:
        return
    row = table.event_count
    if row == table.kept_at:
        copy_record(table.kept_play, table.play)
        for number in range(table.play.figure_count):
            copy_record(table.kept_figures[number], table.figures[number])
    table.events[row, 0] = event.value
    table.events[row, 1] = figure
    table.events[row, 2] = first
    table.events[row, 3] = second
    table.events[row, 4] = third
    table.event_count += 1


@inlined
def note_all(table: Record, event: Event, figure: int, first: int, second: int, third: int) -> None:
    """Record an event with three numbers."""
    if rarely(table.recording):
        _write(table, event, figure, first, second, third)


@inlined
def note(table: Record, event: Event, figure: int, number: int) -> None:
    """Record an event with one number."""
    note_all(table, event, figure, number, 0, 0)


@inlined
def progress(table: Record) -> None:
    """Say that the play is getting somewhere."""
    table.play.last_progress = table.play.round
