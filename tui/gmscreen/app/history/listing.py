"""The list of entries. Their rolls are read from the file only as they come into view."""

from collections.abc import Sequence

from textual.content import Content

from gmscreen.app.widgets.dice_faces import small_faces
from gmscreen.app.widgets.lines import CursorLines
from gmscreen.app.widgets.spans import Spans, flush_if_room
from gmscreen.base.errors import Damaged
from gmscreen.rolling.tree import Roll
from gmscreen.session.history.reading import History, clock_time, is_note, rolls_of
from gmscreen.session.session import Session
from gmscreen.session.storage.database import Entry

KEPT = 500


class Listing(CursorLines):
    """Number, time, mark, label and dice."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.history = History(session.timeline)
        self.entries: Sequence[Entry] = ()
        self._rolls: dict[int, list[Roll]] = {}

    @property
    def entry(self) -> Entry | None:
        """The entry under the cursor."""
        return self.entries[self.cursor] if self.entries else None

    def show(self, session: Session, entries: Sequence[Entry]) -> None:
        """List some of a session's entries."""
        if session is not self.session:
            self._rolls = {}
        self.session = session
        self.history = History(session.timeline)
        self.entries = entries
        self.set_count(len(entries))

    def rolls(self, entry: Entry) -> list[Roll]:
        """An entry's rolls."""
        if entry.number not in self._rolls:
            if len(self._rolls) > KEPT:
                self._rolls = {}
            self._rolls |= rolls_of(self.session, [entry])
        return self._rolls[entry.number]

    def _readable_rolls(self, entry: Entry) -> list[Roll]:
        """A line is drawn even if its entry is damaged. Selecting it reports that."""
        try:
            return self.rolls(entry)
        except Damaged:
            return []

    def line(self, index: int) -> Content:
        entry = self.entries[index]
        digits = len(str(self.entries[-1].number))
        words = [
            (f" {entry.number:>{digits}} {clock_time(entry)} ", "floor"),
            (f"{self._mark(entry)} ", "bad"),
            (entry.label, self._ink(entry)),
        ]
        width = self.scrollable_content_region.width
        return Content.assemble(*flush_if_room(words, self._dice(entry), width))

    def _mark(self, entry: Entry) -> str:
        if self.history.undone(entry):
            return "✗"
        rolls = self._readable_rolls(entry)
        if any(self.history.rerolled(entry, roll.address) for roll in rolls):
            return "↻"
        return " "

    def _ink(self, entry: Entry) -> str:
        if self.history.undone(entry) or entry.verb in ("undo", "redo"):
            return "muted"
        return "flag" if is_note(entry) else ""

    def _dice(self, entry: Entry) -> Spans:
        """The dice of the roll that an entry is about."""
        for roll in self._readable_rolls(entry):
            if roll.address == entry.focus:
                return small_faces(roll, "chip")
        return ()
