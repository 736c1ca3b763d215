"""Writing a play down, if that was asked for."""

from gmscreen.compiling.jit import Record, called, copy_record, inlined, rarely
from gmscreen.quest.playtest.kernel.layout import MAX_EVENTS, Event


@called
def _write(game: Record, event: Event, figure: int, first: int, second: int, third: int) -> None:
    if game.event_count == MAX_EVENTS:
        return
    row = game.event_count
    if row == game.kept_at:
        copy_record(game.kept_play, game.play)
        for number in range(game.play.figure_count):
            copy_record(game.kept_figures[number], game.figures[number])
    game.events[row, 0] = event.value
    game.events[row, 1] = figure
    game.events[row, 2] = first
    game.events[row, 3] = second
    game.events[row, 4] = third
    game.event_count += 1


@inlined
def note_all(game: Record, event: Event, figure: int, first: int, second: int, third: int) -> None:
    """Record an event with three numbers."""
    if rarely(game.recording):
        _write(game, event, figure, first, second, third)


@inlined
def note(game: Record, event: Event, figure: int, number: int) -> None:
    """Record an event with one number."""
    note_all(game, event, figure, number, 0, 0)


@inlined
def progress(game: Record) -> None:
    """Say that the play is getting somewhere."""
    game.play.last_progress = game.play.round
