"""What all dialogs share: a framed box that Escape closes, recording nothing."""

from typing import TypeVar

from textual import events
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget

from gmscreen.app.keys import motion

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    """A modal box that is dismissed with None when cancelled."""

    BINDINGS = [motion("escape", "close")]
    AUTO_FOCUS = "*"

    def box(self, title: str, hint: str, *children: Widget) -> Vertical:
        """The frame, with a title above and the keys below."""
        frame = Vertical(*children, classes="box")
        frame.border_title, frame.border_subtitle = Content(title), Content(hint)
        return frame

    def close(self, result: T | None = None) -> None:
        """Dismiss once, however many keys arrive before the dialog has gone."""
        if self.is_active:
            self.dismiss(result)

    def action_close(self) -> None:
        self.close()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.close()
