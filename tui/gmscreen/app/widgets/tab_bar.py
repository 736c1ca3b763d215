"""The top line: the tabs, and the session's name."""

from collections.abc import Sequence

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from gmscreen.app.theme import inks
from gmscreen.app.widgets.spans import Span, inked, label_at, width_of

NARROW = 60


class TabBar(Widget):
    """One row, where Textual's own tabs take two."""

    DEFAULT_CSS = "TabBar { height: 1; dock: top; text-wrap: nowrap; }"
    ALLOW_SELECT = False

    class Picked(Message):
        """A tab was clicked."""

        def __init__(self, tab: str) -> None:
            super().__init__()
            self.tab = tab

    def __init__(self, tabs: Sequence[str]) -> None:
        super().__init__()
        self._tabs = tabs
        self._active = ""
        self._session = ""
        self._flag = ""

    def show(self, active: str, session: str, flag: str) -> None:
        """Mark the active tab, and name the session and any mode that is on."""
        self._active = active
        self._session = session
        self._flag = flag
        self.refresh()

    def _labels(self) -> list[Span]:
        labels = []
        for number, tab in enumerate(self._tabs, 1):
            text = f" {number} "
            if self.size.width >= NARROW:
                text += f"{tab.title()} "
            labels.append((text, "lit" if tab == self._active else "muted"))
        return labels

    def render(self) -> Content:
        left = self._labels()
        right: list[Span] = [(f"{self._flag} ", "flag"), (f"{self._session} ", "muted")]
        if self.size.width < NARROW:
            right = [("^q", "key"), (" quit ", "muted")]
        gap = max(1, self.size.width - width_of(left) - width_of(right))
        line = Content.assemble(*left, " " * gap, *right)
        return inked(line, self.size.width, inks(self.app), "corridor")

    def on_click(self, event: events.Click) -> None:
        widths = (len(label) for label, _ in self._labels())
        tab = label_at(event.x, zip(self._tabs, widths, strict=True))
        if tab is not None:
            self.post_message(self.Picked(tab))
