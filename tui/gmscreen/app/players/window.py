"""The players' screen in a terminal of its own."""

from textual.app import ComposeResult
from textual.widgets import Static

from gmscreen.app.keys import motion
from gmscreen.app.players.pane import PlayersPane
from gmscreen.app.shell import FOLLOW_SECONDS, Shell
from gmscreen.base.errors import GmError
from gmscreen.session.files.locating import Follower
from gmscreen.session.players import live_view
from gmscreen.session.session import Session

OUT_OF_TOUCH = " Out of touch: the session's file is gone or cannot be read. This is the last view."


class PlayersWindow(Shell):
    """Follows a session that it cannot change."""

    CSS = "Static { background: $warning-muted; color: $text-warning; }"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [motion("Q", "quit")]

    def __init__(self, session: Session, theme: str = "") -> None:
        super().__init__(theme)
        self._follower = Follower(session)
        self._pane = PlayersPane("ctrl+q closes")
        self._view = live_view(session.timeline)
        self._notice = Static(OUT_OF_TOUCH)
        self._notice.display = False

    def compose(self) -> ComposeResult:
        yield self._notice
        yield self._pane

    def on_mount(self) -> None:
        self._pane.show(self._view)
        self.set_interval(FOLLOW_SECONDS, self.follow)

    def follow(self) -> None:
        """Redraw if the GM has changed what the players see.

        While the file cannot be read, the last view stays, and says that it is out of touch.
        """
        try:
            has_news = self._follower.catch_up()
            view = live_view(self._follower.session.timeline) if has_news else self._view
        except GmError:
            self._set_in_touch(False)
            return
        self._set_in_touch(True)
        if view != self._view:
            self._view = view
            self._pane.show(view)

    def _set_in_touch(self, in_touch: bool) -> None:
        self._notice.display = not in_touch
