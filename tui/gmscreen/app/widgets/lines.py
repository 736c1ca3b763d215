"""Widgets that draw only the lines in view, so that their cost follows the screen."""

from collections.abc import Sequence
from typing import Any

from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from gmscreen.app.keys import motion
from gmscreen.app.theme import inks
from gmscreen.app.widgets.spans import Par, Spans, flush, inked, strip, wrapped

NEWS_SECONDS = 4


class Bar(Widget):
    """One line of spans, and perhaps an aside at its end that nothing covers."""

    DEFAULT_CSS = "Bar { height: 1; text-wrap: nowrap; }"
    ALLOW_SELECT = False
    spans: Spans = ()
    aside: Spans = ()
    ground = ""
    _news = ""
    _timer: Timer | None = None

    def show(self, spans: Spans) -> None:
        """Replace the line."""
        if spans != self.spans:
            self.spans = spans
            self.refresh()

    def show_aside(self, aside: Spans) -> None:
        """Replace the end of the line."""
        if aside != self.aside:
            self.aside = aside
            self.refresh()

    def flash(self, news: str) -> None:
        """Show some news in the line's place for a few seconds; "" ends it."""
        if self._timer:
            self._timer.stop()
            self._timer = None
        if news:
            self._timer = self.set_timer(NEWS_SECONDS, lambda: self.flash(""))
        if news != self._news:
            self._news = news
            self.refresh()

    def render(self) -> Content:
        spans, ground = self.spans, self.ground
        if self._news:
            spans, ground = [(f" {self._news}", "strong")], "idle"
        line = Content.assemble(*flush(spans, self.aside, self.size.width))
        return inked(line, self.size.width, inks(self.app), ground)


class Lines(ScrollView):
    """So many lines, each asked for when it comes into view."""

    DEFAULT_CSS = """
    Lines {
        overflow-x: hidden;
        overflow-y: scroll;
        scrollbar-size-vertical: 1;
        background: $background;
    }
    """
    ALLOW_SELECT = False
    count = 0

    def line(self, index: int) -> Content:
        """The content of a line."""
        raise NotImplementedError

    def ground(self, index: int) -> str:
        """What a line is drawn on."""
        return ""

    def clicked(self, index: int, x: int) -> None:
        """Called when a line is clicked, so many cells from its start."""

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and offset.y + self.scroll_offset.y < self.count:
            self.clicked(offset.y + self.scroll_offset.y, offset.x)

    def set_count(self, count: int) -> None:
        """Say how many lines there are now, and redraw."""
        if count != self.count:
            self.count = count
            # Assigning virtual_size would lay out the whole screen; only the scrollbar needs it.
            self.set_reactive(Widget.virtual_size, Size(1, count))
            if self.is_mounted:
                self.vertical_scrollbar.window_virtual_size = count
                if self.scroll_y > self.max_scroll_y:
                    self.scroll_to(y=self.max_scroll_y, animate=False, immediate=True, force=True)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        index = y + self.scroll_offset.y
        width = self.scrollable_content_region.width
        if index >= self.count:
            return strip(Content(), width, inks(self.app))
        return strip(self.line(index), width, inks(self.app), self.ground(index))


class Page(Lines):
    """Paragraphs, wrapped to fit, with hanging indents.

    A Static lays out the screen and draws every line on each change: a key in a watched fight of
    200 lines took 50 ms with one, and takes 8 ms with this.
    """

    def __init__(self, paragraphs: Sequence[Par] = (), **options: Any) -> None:
        super().__init__(**options)
        self._paragraphs = paragraphs
        self.lines: list[Content] = []

    def show(self, paragraphs: Sequence[Par], stay: bool = False) -> None:
        """Replace the content. If it differs, return to the top, unless the view is to `stay`."""
        if paragraphs != self._paragraphs:
            self._paragraphs = paragraphs
            self._wrap()
            if not stay:
                self.scroll_to(y=0, animate=False, immediate=True)

    def on_resize(self) -> None:
        self._wrap()

    def _wrap(self) -> None:
        width = self.scrollable_content_region.width
        self.lines = [line for paragraph in self._paragraphs for line in wrapped(paragraph, width)]
        self.set_count(len(self.lines))

    def line(self, index: int) -> Content:
        return self.lines[index]


class CursorLines(Lines):
    """Lines of which one is under the cursor.

    An OptionList builds every line on each change: 107 ms for a history of 10,000 entries, where
    this takes 3 ms.
    """

    BINDINGS = [
        motion("up,k", "move(-1)"),
        motion("down,j", "move(1)"),
        motion("pageup", "page(-1)"),
        motion("pagedown", "page(1)"),
        motion("home,g", "jump(0)"),
        motion("end,G", "jump(-1)"),
        motion("enter", "choose"),
    ]
    cursor = 0

    class Moved(Message):
        """The user moved the cursor."""

    class Chosen(Message):
        """The user pressed Enter, or clicked the line under the cursor."""

    def ground(self, index: int) -> str:
        if index != self.cursor:
            return ""
        return "cursor" if self.has_focus else "idle"

    def go_to(self, index: int, lines_below: int = 0) -> None:
        """Put the cursor on a line and bring it into view, with some below it if they fit."""
        self.cursor = max(0, min(index, self.count - 1))
        height = self.scrollable_content_region.height
        if height:
            wanted = Region(0, self.cursor, 1, min(1 + lines_below, height))
            self.scroll_to_region(wanted, animate=False, immediate=True, x_axis=False, force=True)
        self.refresh()

    def moved(self) -> None:
        """Called when the user has moved the cursor."""
        self.post_message(self.Moved())

    def action_move(self, lines: int) -> None:
        if self.count:
            self.go_to(self.cursor + lines)
            self.moved()

    def action_page(self, pages: int) -> None:
        self.action_move(pages * max(1, self.scrollable_content_region.height - 1))

    def action_jump(self, end: int) -> None:
        self.action_move(self.count if end else -self.count)

    def action_choose(self) -> None:
        if self.count:
            self.post_message(self.Chosen())

    def clicked(self, index: int, x: int) -> None:
        """The first click selects a line and the second chooses it."""
        if index == self.cursor:
            self.action_choose()
        else:
            self.action_move(index - self.cursor)

    def on_resize(self) -> None:
        self.go_to(self.cursor)

    def on_focus(self) -> None:
        self.refresh()

    def on_blur(self) -> None:
        self.refresh()
