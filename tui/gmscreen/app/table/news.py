"""The lines below the map: what has just happened, or a question and its keys."""

import re

from rich.cells import chop_cells
from textual import events
from textual.content import Content
from textual.message import Message

from gmscreen.app.widgets.lines import Page

_FULL_NAMES = {"esc": "escape"}


class News(Page, can_focus=False):
    """A click on a key, or on the words that follow it, stands for that key."""

    class KeyClicked(Message):
        """The user clicked a key's hint."""

        def __init__(self, key: str) -> None:
            super().__init__()
            self.key = key

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y + self.scroll_offset.y >= self.count:
            return
        key = _key_at(self.lines[offset.y + self.scroll_offset.y], offset.x)
        if key:
            self.post_message(self.KeyClicked(_FULL_NAMES.get(key, key)))


def _key_at(line: Content, column: int) -> str:
    """The key that a column of a line is on. Words that explain several keys are none of them."""
    if column >= line.cell_length:
        return ""
    position = len(chop_cells(line.plain, column + 1)[0]) - 1
    begun = [span for span in line.spans if span.style == "key" and span.start <= position]
    if not begun:
        return ""
    start, end, _ = begun[-1]
    keys = list(re.finditer(r"\S+", line.plain[start:end]))
    if len(keys) > 1:
        keys = [key for key in keys if key.start() <= position - start < key.end()]
    return keys[0][0] if keys else ""
