"""Choosing a new place on the map for a door or a piece."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult

from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.keys import motion
from gmscreen.app.widgets.lines import Bar
from gmscreen.app.widgets.map_view import ARROWS, MapView
from gmscreen.app.widgets.spans import keyed
from gmscreen.maps.chart import Chart, Spot, squares_of

Point = tuple[float, float]


class Mover(Dialog[int]):
    """The arrows step among places, each a list of spots. Dismissed with the index of one."""

    BINDINGS = [*ARROWS, motion("enter,m", "drop"), motion("r,space", "next")]

    def __init__(
        self, name: str, chart: Chart, places: Sequence[Sequence[Spot]], start: int
    ) -> None:
        super().__init__()
        self._places = places
        self.index = start
        self._centres = list(map(_centre, places))
        self._bar = Bar()
        self._map = MapView()
        self._map.can_focus = False
        self._map.show(chart)
        keys = keyed(
            ("arrows", "choose"), ("space", "next"), ("enter", "put it there"), ("esc", "cancel")
        )
        self._bar.show([(f" Move the {name}  ", "title"), *keys.spans])

    def compose(self) -> ComposeResult:
        yield self._bar
        yield self._map

    def on_mount(self) -> None:
        self._go(self.index)

    def _go(self, index: int) -> None:
        self.index = index
        self._map.select(self._places[index])

    def _nearest(self, point: Point, cost: Callable[[float, float], float | None]) -> None:
        """Go to the place whose offset from a point costs least. A cost of None rules it out."""
        costs = {}
        for index, (x, y) in enumerate(self._centres):
            price = cost(x - point[0], y - point[1])
            if price is not None:
                costs[index] = price
        self._go(min(costs, key=costs.__getitem__, default=self.index))

    def action_arrow(self, dx: int, dy: int) -> None:
        def cost(x: float, y: float) -> float | None:
            ahead = x * dx + y * dy
            aside = abs(x * dy + y * dx)
            return ahead + 3 * aside if ahead > 0 else None

        self._nearest(self._centres[self.index], cost)

    def on_map_view_pointed(self, event: MapView.Pointed) -> None:
        before = self.index
        self._nearest(_centre([event.spot]), lambda x, y: abs(x) + abs(y))
        if self.index == before:
            self.action_drop()

    def action_next(self) -> None:
        self._go((self.index + 1) % len(self._places))

    def action_drop(self) -> None:
        self.close(self.index)


def _centre(spots: Sequence[Spot]) -> Point:
    squares = [square for spot in spots for square in squares_of(spot)]
    xs, ys = zip(*squares, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)
