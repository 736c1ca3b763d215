"""What the Quest and Dungeon tabs ask of a game in order to show it."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from gmscreen.app.widgets.spans import Par, Spans
from gmscreen.maps.chart import Chart, Spot, Square
from gmscreen.rolling.tree import Roll, RollTree


class Selection(NamedTuple):
    """An address in the roll tree, and the id of any door or piece pointed at on the map."""

    address: str = ""
    thing: str = ""


class Opening(NamedTuple):
    """A closed door or a corner that the party could go through next.

    `key` is its number on the map, and opens it in the list of ways.
    """

    id: str
    spot: Spot
    text: str
    key: str = ""


class Presenter:
    """One state of a quest or a dungeon, in the terms of the panes."""

    tree: RollTree
    chart: Chart
    mode: str
    number: int
    openings: Sequence[Opening] = ()

    def status(self) -> Spans:
        """The line above the panes."""
        raise NotImplementedError

    def tale(self) -> list[Par]:
        """What goes under the map: what has just happened, or what to press."""
        raise NotImplementedError

    def listed_rolls(self) -> Mapping[str, Roll]:
        """The rolls that the tree lists."""
        return self.tree.rolls

    def sections(self) -> list[str]:
        """Sections of the tree to list even while they have no rolls."""
        return []

    def heading(self, section: str) -> Spans:
        """The tree's line for a section."""
        raise NotImplementedError

    def worded(self, text: str) -> str:
        """A roll's text as it is shown."""
        return text

    def badge(self, section: str) -> Spans:
        """What goes at the end of that line, however little room there is."""
        return ()

    def selection_for(self, focus: str) -> Selection:
        """What to select after an action about an address or an id."""
        raise NotImplementedError

    def selection_at(self, spot: Spot) -> Selection | None:
        """What to select for a spot on the map."""
        raise NotImplementedError

    def highlight(self, selection: Selection) -> tuple[Collection[Spot], Collection[Square]]:
        """The spots to light and the area to outline."""
        raise NotImplementedError

    def detail(self, selection: Selection) -> list[Par]:
        """The detail pane, unless the selection is just a roll."""
        raise NotImplementedError
