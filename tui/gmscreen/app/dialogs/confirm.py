"""A question with one consequence."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Button, Static

from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.keys import motion


class Confirm(Dialog[bool]):
    """Dismissed with True only on `y` or its button; Enter is the safe answer."""

    BINDINGS = [motion("y", "yes"), motion("n", "close"), motion("left,right", "app.focus_next")]
    AUTO_FOCUS = "#no"

    def __init__(self, title: str, message: str, yes: str) -> None:
        super().__init__()
        self._title = title
        self.message = message
        self._yes = yes

    def compose(self) -> ComposeResult:
        yes = Button(Content(f"y  {self._yes}"), "warning", id="yes", compact=True)
        no = Button("n  Cancel", id="no", compact=True)
        buttons = Horizontal(yes, no, classes="buttons")
        yield self.box(self._title, "", Static(Content(self.message)), buttons)

    def action_yes(self) -> None:
        self.close(True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "yes":
            self.action_yes()
        else:
            self.close()
