"""What all dialogs share: a framed box that Escape closes, recording nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from textual import events
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Static

from gmscreen.app.keys import motion
from gmscreen.base.errors import GmError
from gmscreen.base.words import plain

T = TypeVar("T")


class Problem(Static):
    """Where a dialog explains a bad value. It takes no room until there is one."""

    def __init__(self, text: str = "") -> None:
        super().__init__(Content(text))
        self.display = bool(text)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Show any of our errors here."""
        try:
            yield
        except GmError as error:
            lines = map(plain, str(error).splitlines())
            self.update(Content("\n".join(lines)))
            self.display = True


class Dialog(ModalScreen[T | None]):
    """A modal box that is dismissed with None when cancelled."""

    BINDINGS = [motion("escape", "close")]
    AUTO_FOCUS = "*"
    CLOSES_ON_CLICK_OUTSIDE = True
    """False where a stray click would lose what was typed."""

    def box(self, title: str, hint: str, *children: Widget) -> Vertical:
        """The frame, with a title above and the keys below."""
        frame = Vertical(*children, classes="box")
        frame.border_title = Content(title)
        frame.border_subtitle = Content(hint)
        return frame

    def close(self, result: T | None = None) -> None:
        """Dismiss once, however many keys arrive before the dialog has gone."""
        if self.is_active:
            self.dismiss(result)

    def settle(self) -> None:
        """Record whatever the dialog shows as under way, before the GM leaves it."""

    def action_close(self) -> None:
        self.close()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self and self.CLOSES_ON_CLICK_OUTSIDE:
            self.close()
