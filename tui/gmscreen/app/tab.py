"""What the app asks of every tab."""

from functools import partial
from pathlib import Path

from textual.containers import Container

from gmscreen.app.interviews import Work
from gmscreen.app.runner import ActionRunner
from gmscreen.app.widgets.lines import Bar
from gmscreen.app.widgets.spans import Par
from gmscreen.session.moves import Move


def stylesheet_beside(module: str) -> str:
    """A tab's own styles, which are then parsed when it is first shown and not at start-up.

    Textual scopes them to the widget, so a rule about the screen's size belongs in console.tcss.
    """
    return Path(module).with_suffix(".tcss").read_text(encoding="utf-8")


class Tab(Container):
    """One of the console's pages, built on first use and drawn from the session's state."""

    def __init__(self, runner: ActionRunner, id: str) -> None:
        super().__init__(id=id)
        self.runner = runner
        self.status = Bar()

    def show(self, focus: str = "") -> None:
        """Bring the tab up to date, selecting the address or id that an action was about."""
        raise NotImplementedError

    def take_focus(self) -> None:
        """Put the keyboard where it is most useful."""
        raise NotImplementedError

    def leave(self) -> None:
        """Hear that the GM is going to another tab, before any further key is taken."""

    def come_from(self, tab: str) -> None:
        """Hear which tab the GM has just left for this one."""

    async def carry_on(self, move: Move) -> None:
        """Put a move's questions until it is made."""
        await self.runner.carry_on(move)

    def note_address(self) -> str:
        """The address that a note written now would be about, if any."""
        return ""

    def start(self, group: str, work: Work) -> None:
        """Work in the background, asking nothing, in place of any earlier work of the group."""
        reported = partial(self.runner.reported, work)
        # Without a description Textual takes the repr of the work, and of any quest that it holds.
        self.run_worker(reported, group=group, description=group, exclusive=True)  # type: ignore[arg-type]

    def legend(self) -> Par:
        """What the glyphs on its map mean, for the help."""
        return Par()
