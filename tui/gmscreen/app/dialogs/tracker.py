"""Body or Wounds for everyone in the fight."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.content import Content

from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.keys import motion
from gmscreen.app.widgets.lines import CursorLines, Page
from gmscreen.app.widgets.spans import Par, keyed, shortened
from gmscreen.app.widgets.standings import body_bar

MAX_HEIGHT = 16
MIN_BAR = 18
MAX_POINTS = 9999
WOUND, HEAL = -1, 1
HINT = "x kill · u undo · esc close"


class Tracked(NamedTuple):
    """One figure's line."""

    id: str
    name: str
    left: int
    full: int
    aside: str = ""


class _Rows(CursorLines):
    """The figures. It calls back at once, since a message could arrive after the next key."""

    rows: Sequence[Tracked] = ()

    def __init__(self, before_moving: Callable[[], None], chosen: Callable[[], None]) -> None:
        super().__init__()
        self._before_moving, self._chosen = before_moving, chosen

    def line(self, index: int) -> Content:
        row = self.rows[index]
        room = self.scrollable_content_region.width - MIN_BAR
        width = min(24, room, max(len(row.name) for row in self.rows))
        bar = body_bar(row.left, row.full)
        pad = " " * (11 - min(row.full, 10))
        line = Content.assemble(
            (f" {shortened(row.name, width)} ", "" if row.left else "floor"),
            *bar,
        )
        aside = Content.styled(pad + row.aside, "muted")
        fits = line.cell_length + aside.cell_length <= self.scrollable_content_region.width
        return line + aside if fits else line

    def action_move(self, lines: int) -> None:
        self._before_moving()
        super().action_move(lines)

    def action_choose(self) -> None:
        self._chosen()


class Tracker(Dialog[None]):
    """Stays open beside the map while the GM deals damage. Each change is an action of its own.

    Digits add up to a number, which is shown until a key deals it. Even one digit waits: 12 damage
    to a figure with 8 left is not 1 and then 2. Leaving the line or the dialog deals it too.
    """

    BINDINGS = [
        motion("minus,left,h", f"change({WOUND})"),
        motion("plus,equals_sign,right,l", f"change({HEAL})"),
        *(motion(str(digit), f"digit({digit})") for digit in range(10)),
        motion("backspace", "erase"),
        motion("x", "kill"),
        motion("u", "undo"),
        motion("b", "close"),
    ]
    AUTO_FOCUS = "_Rows"

    def __init__(
        self,
        title: str,
        rows: Callable[[], Sequence[Tracked]],
        change: Callable[[str, int], None],
        start: str,
    ) -> None:
        super().__init__()
        self._title, self._rows, self._change = title, rows, change
        self._points = 0
        self._prompt = Page()
        self._prompt.can_focus = False
        self._list = _Rows(self.settle, lambda: self.action_change(WOUND))
        self._list.rows = rows()
        self._list.cursor = self._index_of(start, otherwise=0)
        self._list.styles.height = min(MAX_HEIGHT, len(self._list.rows))

    def compose(self) -> ComposeResult:
        yield self.box(self._title, HINT, self._list, self._prompt)

    def on_mount(self) -> None:
        self._list.set_count(len(self._list.rows))
        self._set_points(0)

    @property
    def _selected(self) -> Tracked:
        return self._list.rows[self._list.cursor]

    def _index_of(self, id: str, otherwise: int) -> int:
        return next((index for index, row in enumerate(self._list.rows) if row.id == id), otherwise)

    def show(self, focus: str = "") -> None:
        """Bring the lines up to date. They keep their order, and the cursor keeps its figure."""
        if not self._list.rows:
            return
        selected = self._selected.id
        fresh = {row.id: row for row in self._rows()}
        self._list.rows = [fresh[row.id] for row in self._list.rows if row.id in fresh]
        self._list.set_count(len(self._list.rows))
        self._list.go_to(self._index_of(selected, otherwise=self._list.cursor))
        self._set_points(self._points if selected in fresh else 0)

    def _set_points(self, points: int) -> None:
        self._points = points
        if not points:
            keys = keyed(("0-9", "type the damage"), ("-", "wound by 1"), ("+", "heal by 1"))
            self._prompt.show([keys])
            return
        left = max(0, self._selected.left - points)
        keys = keyed(("enter", f"wound, leaving {left}"), ("+", "heal"), ("backspace", "erase"))
        self._prompt.show([Par([(f" {points} ", "lit"), ("  ", ""), *keys.spans])])

    def _deal(self, change: int) -> None:
        self._set_points(0)
        self._change(self._selected.id, change)

    def settle(self) -> None:
        if self._points:
            self._deal(WOUND * self._points)

    def close(self, result: None = None) -> None:
        # The dialog goes first, so that a question about the damage does not keep it open.
        super().close()
        self.settle()

    def action_digit(self, digit: int) -> None:
        points = self._points * 10 + digit
        if self._list.rows and points <= MAX_POINTS:
            self._set_points(points)
        else:
            self.app.bell()

    def action_erase(self) -> None:
        self._set_points(self._points // 10)

    def action_change(self, sign: int) -> None:
        if self._list.rows:
            self._deal(sign * (self._points or 1))

    def action_kill(self) -> None:
        if self._list.rows:
            self._deal(WOUND * self._selected.full)

    async def action_undo(self) -> None:
        """Take back the number being typed, or else the last action."""
        if self._points:
            self._set_points(0)
        else:
            await self.app.run_action("undo")
