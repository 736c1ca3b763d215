"""Body or Wounds for everyone in the fight, changed a point at a time."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.app import ComposeResult

from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.keys import motion
from gmscreen.app.widgets.lines import CursorLines
from gmscreen.app.widgets.spans import Spans
from gmscreen.app.widgets.standings import body_bar

MAX_HEIGHT = 18


class Tracked(NamedTuple):
    """One figure's line. When a `foe` falls, the cursor goes on to the next."""

    id: str
    name: str
    left: int
    full: int
    aside: str = ""
    foe: bool = True


class _Rows(CursorLines):
    rows: Sequence[Tracked] = ()

    def spans(self, index: int) -> Spans:
        row, width = self.rows[index], min(24, max(len(row.name) for row in self.rows))
        bar = body_bar(row.left, row.full)
        pad = " " * (11 - min(row.full, 10))
        return [(f" {row.name[:width]:<{width}} ", "" if row.left else "floor"), *bar, (pad + row.aside, "muted")]


class Tracker(Dialog[None]):
    """Stays open while the GM deals damage. Each change is an action of its own."""

    BINDINGS = [
        motion("minus,left,h", "change(-1)"),
        motion("plus,equals_sign,right,l", "change(1)"),
        *(motion(str(points), f"change(-{points})") for points in range(1, 10)),
        motion("x", "change(-1000)"),
        motion("u", "undo"),
        motion("b", "close"),
    ]
    AUTO_FOCUS = "_Rows"

    def __init__(
        self, title: str, rows: Callable[[], Sequence[Tracked]], change: Callable[[str, int], None], start: str
    ) -> None:
        super().__init__()
        self._title, self._rows, self._change = title, rows, change
        self._list = _Rows()
        self._list.rows = rows()
        self._list.cursor = next((index for index, row in enumerate(self._list.rows) if row.id == start), 0)
        self._list.styles.height = min(MAX_HEIGHT, len(self._list.rows))

    def compose(self) -> ComposeResult:
        yield self.box(self._title, "- or 1-9 wound · x kill · + heal · u undo · esc close", self._list)

    def on_mount(self) -> None:
        self._list.set_count(len(self._list.rows))

    def _update(self) -> None:
        fresh = {row.id: row for row in self._rows()}
        self._list.rows = [fresh[row.id] for row in self._list.rows if row.id in fresh]
        self._list.set_count(len(self._list.rows))
        self._list.go_to(self._list.cursor)

    def action_change(self, points: int) -> None:
        if self._list.rows:
            self._change(self._list.rows[self._list.cursor].id, points)
            self._update()
            rows, at = self._list.rows, self._list.cursor
            if points < 0 and rows and not rows[at].left and rows[at].foe:
                self._list.go_to(next((n for n in range(at, len(rows)) if rows[n].left and rows[n].foe), at))

    def on_cursor_lines_chosen(self) -> None:
        self.action_change(-1)

    async def action_undo(self) -> None:
        await self.app.run_action("undo")
        self._update()
