"""The console, turned round."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.screen import ModalScreen

from gmscreen.app.keys import key
from gmscreen.app.players.pane import PlayersPane
from gmscreen.session.players import PlayersView


class PlayersScreen(ModalScreen[None]):
    """Covers the console completely. Being modal, it turns off all the GM's keys."""

    BINDINGS = [key("v", "flip_back", "GM's view", "Go back to the GM's view")]

    def __init__(self, look: Callable[[], PlayersView]) -> None:
        super().__init__()
        self._pane = PlayersPane("v returns to the GM")
        self._look = look

    def compose(self) -> ComposeResult:
        yield self._pane

    def on_mount(self) -> None:
        self.show()

    def show(self, focus: str = "") -> None:
        """Bring the view up to date."""
        self._pane.show(self._look())

    def action_flip_back(self) -> None:
        if self.is_active:
            self.dismiss()
