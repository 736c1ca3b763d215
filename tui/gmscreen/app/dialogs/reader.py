"""Something to read."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.widget import Widget

from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.keys import motion
from gmscreen.app.widgets.lines import Page
from gmscreen.app.widgets.spans import Par, wrapped

TEXT_WIDTH = 73
FRAME_HEIGHT = 2


class Reader(Dialog[None]):
    """Paragraphs in a box that is as tall as they need."""

    BINDINGS = [motion("enter,q,question_mark,f1", "close")]
    AUTO_FOCUS = "Page"

    def __init__(self, title: str, paragraphs: Sequence[Par]) -> None:
        super().__init__()
        self._title = title
        self._paragraphs = paragraphs

    def compose(self) -> ComposeResult:
        box = self.box(self._title, "↑↓ scroll · enter or esc close", Page(self._paragraphs))
        yield fitted(box, self._paragraphs)


def fitted(box: Widget, paragraphs: Sequence[Par]) -> Widget:
    """A dialog's box, made wide and as tall as its paragraphs."""
    lines = sum(len(wrapped(paragraph, TEXT_WIDTH)) for paragraph in paragraphs)
    box.styles.height = FRAME_HEIGHT + lines
    return box.add_class("wide")
