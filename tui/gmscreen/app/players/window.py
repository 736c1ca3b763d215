"""The players' screen in a terminal of its own."""

from contextlib import suppress

from textual.app import ComposeResult

from gmscreen.app.keys import motion
from gmscreen.app.players.pane import PlayersPane
from gmscreen.app.shell import FOLLOW_SECONDS, Shell
from gmscreen.base.errors import GmError
from gmscreen.session.players import players_view
from gmscreen.session.session import Session


class PlayersWindow(Shell):
    """Follows a session that it cannot change."""

    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [motion("Q", "quit")]

    def __init__(self, session: Session, theme: str = "") -> None:
        super().__init__(theme)
        self._session, self._pane = session, PlayersPane("ctrl+q closes")
        self._view = players_view(session.state)

    def compose(self) -> ComposeResult:
        yield self._pane

    def on_mount(self) -> None:
        self._pane.show(self._view)
        self.set_interval(FOLLOW_SECONDS, self.follow)

    def follow(self) -> None:
        """Redraw if the GM has changed what the players see. While the file cannot be read, the last view stays."""
        with suppress(GmError):
            if self._session.catch_up() and (view := players_view(self._session.state)) != self._view:
                self._view = view
                self._pane.show(view)
