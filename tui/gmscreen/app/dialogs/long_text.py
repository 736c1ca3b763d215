"""Several lines to type. A refusal is explained in place, and the typing is kept."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.message import Message
from textual.widgets import Static, TextArea

from gmscreen.app.dialogs.dialog import Dialog, Problem, T
from gmscreen.base.words import plain_lines, typed_lines

HINT = "enter save · tab or ctrl+j new line · esc cancel"


class Prose(TextArea):
    """A TextArea in which Enter saves, as it does in every other dialog."""

    NEW_LINE_KEYS: tuple[str, ...] = ("tab", "ctrl+j", "shift+enter")

    class Submitted(Message):
        """The user pressed Enter."""

    def on_key(self, event: events.Key) -> None:
        if event.key == "enter":
            self.post_message(self.Submitted())
        elif event.key in self.NEW_LINE_KEYS:
            self.replace("\n", *self.selection, maintain_selection_offset=False)
        else:
            return
        event.stop()
        event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        """Runs before TextArea's own handler, which inserts the text."""
        event.text = self.cleaned(event.text)

    @staticmethod
    def cleaned(text: str) -> str:
        """What is kept of a paste."""
        return plain_lines(text)


class Editor(Dialog[T]):
    """Dismissed with what `read` makes of the text."""

    AUTO_FOCUS = "Prose"
    CLOSES_ON_CLICK_OUTSIDE = False

    def __init__(self, title: str, text: str, read: Callable[[str], T], about: str) -> None:
        super().__init__()
        self._title = title
        self._read = read
        self._about = about
        self._prose = Prose(text, compact=True, highlight_cursor_line=False)
        self._problem = Problem()

    def compose(self) -> ComposeResult:
        about = Static(Content(self._about), classes="about")
        yield self.box(self._title, HINT, about, self._prose, self._problem)

    def on_mount(self) -> None:
        self._prose.move_cursor(self._prose.document.end)

    def on_prose_submitted(self) -> None:
        with self._problem.explaining():
            self.close(self._read(typed_lines(self._prose.text)))
