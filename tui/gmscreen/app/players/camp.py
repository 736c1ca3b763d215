"""What the players see between quests."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal

from gmscreen.app.players.sheets import Detail, sheet_pars
from gmscreen.app.widgets.lines import Page
from gmscreen.app.widgets.spans import Par, par
from gmscreen.maps.scene import HeroSheet

SHEET_WIDTH = 37


class Camp(Horizontal):
    """The heroes' sheets in full, in two columns."""

    DEFAULT_CSS = "Camp { padding-top: 1; Page { width: 1fr; } }"

    def __init__(self) -> None:
        super().__init__()
        self._left = Page()
        self._right = Page()

    def compose(self) -> ComposeResult:
        yield self._left
        yield self._right

    def show(self, sheets: Sequence[HeroSheet], shown: Sequence[Par]) -> None:
        """Draw the sheets, and below them the rolls that the GM has shown."""
        half = (len(sheets) + 1) // 2
        self._left.show([*sheet_pars(sheets[:half], SHEET_WIDTH, Detail.GAPS), par(), *shown])
        self._right.show(sheet_pars(sheets[half:], SHEET_WIDTH, Detail.GAPS))
