"""When the GM's notes come up. They are no part of a deed, which the players can read."""

from collections.abc import Iterable

from gmscreen.maps.chart import Square
from gmscreen.quest.play.events import (
    Deed,
    Revealed,
    Searched,
    TreasureSought,
    TwistBegun,
    TwistEnded,
)
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.scenario.parts import Note


def notes_in(quest: Quest, area: str) -> list[Note]:
    """The notes on an area's squares, by their marks."""
    squares = quest.board.squares[area]
    return _in_order(n for n in quest.scenario.notes.values() if not squares.isdisjoint(n.squares))


def general_notes(quest: Quest) -> list[Note]:
    """The notes about the whole quest."""
    return _in_order(note for note in quest.scenario.notes.values() if not note.squares)


def notes_raised(quest: Quest, deed: Deed) -> list[Note]:
    """The notes whose place a deed revealed or searched. General ones come up as play starts."""
    if not quest.scenario.notes:
        return []
    earlier = [other for other in quest.play.deeds if other.number < deed.number]
    seen_before = set().union(*map(revealed_by, earlier))
    reached = {"revealed": revealed_by(deed) - seen_before, "searched": _searched(quest, deed)}
    twists = {one.note for one in deed.outcomes if isinstance(one, TwistBegun | TwistEnded)}
    twists -= {
        one.note for one in deed.outcomes if isinstance(one, TwistEnded) and not one.happened
    }

    def comes_up(note: Note) -> bool:
        """A twist is shown as soon as its place is, so that the GM is ready for it."""
        moment = "revealed" if note.twist else note.when
        return note.id in twists or not reached[moment].isdisjoint(note.squares)

    raised = _in_order(filter(comes_up, quest.scenario.notes.values()))
    if deed.viewpoint and not seen_before:
        raised += general_notes(quest)
    return raised


def revealed_by(deed: Deed) -> set[Square]:
    """The squares that a deed showed."""
    views = (outcome.squares for outcome in deed.outcomes if isinstance(outcome, Revealed))
    return set().union(*views)


def _searched(quest: Quest, deed: Deed) -> set[Square]:
    squares: set[Square] = set()
    for outcome in deed.outcomes:
        if isinstance(outcome, Searched):
            squares.update(outcome.squares)
        elif isinstance(outcome, TreasureSought):
            squares.update(quest.board.squares[outcome.area])
    return squares


def _in_order(notes: Iterable[Note]) -> list[Note]:
    return sorted(notes, key=lambda note: note.mark)
