"""What the app asks of every tab."""

from textual.containers import Container

from gmscreen.app.flow import Flow
from gmscreen.app.widgets.lines import Bar
from gmscreen.app.widgets.spans import Par


class Tab(Container):
    """One of the console's pages. It is built on first use, and draws itself from the session's state."""

    def __init__(self, flow: Flow, id: str) -> None:
        super().__init__(id=id)
        self.flow = flow
        self.status = Bar()

    def show(self, focus: str = "") -> None:
        """Bring the tab up to date, selecting the address or id that an action was about."""
        raise NotImplementedError

    def take_focus(self) -> None:
        """Put the keyboard where it is most useful."""
        raise NotImplementedError

    def note_address(self) -> str:
        """The address that a note written now would be about, if any."""
        return ""

    def legend(self) -> Par:
        """What the glyphs on its map mean, for the help."""
        return Par()
