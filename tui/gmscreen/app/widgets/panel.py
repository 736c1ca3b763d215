"""A pane beside a map, any line of which can be clicked."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Region

from gmscreen.app.widgets.lines import Lines

Click = Callable[[], object]


class PanelLine(NamedTuple):
    """A line. It is shared equally among its `clicks`."""

    content: Content
    clicks: Sequence[Click] = ()
    is_current: bool = False


class Panel(Lines, can_focus=False):
    """One widget for all of it, so that a question lays nothing out again."""

    rows: Sequence[PanelLine] = ()

    def show(self, rows: Sequence[PanelLine]) -> None:
        """Replace the lines, and keep the current one in view."""
        old = self.rows
        self.rows = rows
        if len(rows) != len(old):
            self.set_count(len(rows))
        for y, (was, now) in enumerate(zip(old, rows, strict=False)):
            if not was.content.is_same(now.content) or was.is_current != now.is_current:
                self.refresh_line(y)
        current = [y for y, row in enumerate(rows) if row.is_current] or [0]
        if self.scroll_y or current[-1] >= self.size.height > 0:
            wanted = Region(0, current[0], 1, len(current))
            self.scroll_to_region(wanted, animate=False, immediate=True, x_axis=False, force=True)

    def line(self, index: int) -> Content:
        return self.rows[index].content

    def ground(self, index: int) -> str:
        return "cursor" if self.rows[index].is_current else ""

    def clicked(self, index: int, x: int) -> None:
        clicks = self.rows[index].clicks
        if clicks:
            share = x * len(clicks) // max(1, self.scrollable_content_region.width)
            clicks[min(share, len(clicks) - 1)]()
