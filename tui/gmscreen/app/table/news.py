"""The lines below the map: what has just happened, or a question and its keys."""

import re
from collections.abc import Sequence
from typing import Any

from rich.cells import chop_cells
from textual import events
from textual.content import Content
from textual.message import Message

from gmscreen.app.table.prompt import Prompt
from gmscreen.app.widgets.lines import Page
from gmscreen.app.widgets.spans import Par, keyed, par, width_of, wrapped

_FULL_NAMES = {"esc": "escape"}


class News(Page, can_focus=False):
    """A click on a key, or on the words that follow it, stands for that key."""

    class KeyClicked(Message):
        """The user clicked a key's hint."""

        def __init__(self, key: str) -> None:
            super().__init__()
            self.key = key

    def fitted(self, tale: Sequence[Par]) -> tuple[list[Par], list[Par]]:
        """What fits below the map, and the rest, which goes beside it.

        The first paragraph says what happened, so it begins below the map however long it is.
        """
        width, room = self.scrollable_content_region.size
        if tale and room and len(wrapped(tale[0], width)) > room:
            beginning, rest = _parted(tale[0], width, room)
            return beginning, [rest, *tale[1:]]
        fitting: list[Par] = []
        others: list[Par] = []
        for paragraph in tale:
            height = len(wrapped(paragraph, width))
            if height <= room:
                fitting.append(paragraph)
                room -= height
            else:
                others.append(paragraph)
        if not fitting:
            return list(tale[:1]), others
        return fitting, others

    def question(self, prompt: Prompt[Any]) -> list[Par]:
        """A prompt in two lines."""
        keys = keyed(*prompt.hints, ("esc", "cancel"))
        title = (f"{prompt.title}  ", "title")
        current = prompt.current
        if current and (current.against or current.about):
            aside = par(current.against, "flag") if current.against else par(current.about)
            return [Par([title, *keys.spans], wrap=False), aside]
        room = self.scrollable_content_region.width - width_of([title])
        remark = (_ending(prompt.remark, room), "")
        return [Par([remark, title], wrap=False), keys]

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


def _parted(paragraph: Par, width: int, room: int) -> tuple[list[Par], Par]:
    """The first lines of a paragraph, and the rest of it, all in its first ink."""
    _, ink = paragraph.spans[0]
    lines = [line.plain.strip() for line in wrapped(paragraph, width)]
    rest = " ".join(lines[room:])
    return [par(line, ink) for line in lines[:room]], par(f"… {rest}", ink)


def _ending(text: str, room: int) -> str:
    """As many of a text's last words as fit, with a space after them."""
    if not text or room < 3:
        return ""
    if len(text) < room:
        return f"{text} "
    tail = text[1 - room :]
    _, _, whole_words = tail.partition(" ")
    return f"…{whole_words or tail[1:]} "
