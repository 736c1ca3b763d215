"""The list of entries. Their rolls are read from the file only as they come into view."""

from collections.abc import Sequence

from gmscreen.app.widgets.dice_faces import small_faces
from gmscreen.app.widgets.lines import CursorLines
from gmscreen.app.widgets.spans import Spans, width_of
from gmscreen.rolling.tree import Roll
from gmscreen.session.history.reading import History, clock_time, is_note, rolls_of
from gmscreen.session.session import Session
from gmscreen.session.storage.database import Entry

KEPT = 500
_MARKS = {"undone": "✗ ", "rerolled": "↻ ", "partly rerolled": "↻ ", "": "  "}


class Listing(CursorLines):
    """Number, time, mark, label and dice."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.history = session, History(session.timeline)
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
        self.session, self.history, self.entries = session, History(session.timeline), entries
        self.set_count(len(entries))

    def rolls(self, entry: Entry) -> list[Roll]:
        """An entry's rolls."""
        if entry.number not in self._rolls:
            if len(self._rolls) > KEPT:
                self._rolls = {}
            self._rolls |= rolls_of(self.session, [entry])
        return self._rolls[entry.number]

    def spans(self, index: int) -> Spans:
        entry = self.entries[index]
        rolls = self.rolls(entry)
        mark = self.history.mark(entry, rolls)
        ink = (
            "muted"
            if mark == "undone" or entry.verb in ("undo", "redo")
            else "flag"
            if is_note(entry)
            else ""
        )
        number = f"{entry.number:>{len(str(self.entries[-1].number))}}"
        words = [
            (f" {number} {clock_time(entry)} ", "floor"),
            (_MARKS[mark], "bad"),
            (entry.label, ink),
        ]
        dice = next(
            (small_faces(roll, "chip") for roll in rolls if roll.address == entry.focus), []
        )
        gap = self.scrollable_content_region.width - width_of(words) - width_of(dice)
        return [*words, (" " * gap, ""), *dice] if gap > 0 else words
