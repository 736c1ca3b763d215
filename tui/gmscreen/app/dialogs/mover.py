"""Choosing a new place on the map for a door or a piece."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult

from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.keys import motion
from gmscreen.app.widgets.lines import Bar
from gmscreen.app.widgets.map_view import ARROWS, MapView, Spot, squares_of
from gmscreen.app.widgets.spans import keyed
from gmscreen.maps.chart import Chart

Point = tuple[float, float]


class Mover(Dialog[int]):
    """The arrows step among the places allowed, each a list of spots. Dismissed with the index of one."""

    BINDINGS = [*ARROWS, motion("enter,m", "drop"), motion("r,space", "next")]

    def __init__(
        self, name: str, chart: Chart, places: Sequence[Sequence[Spot]], start: int
    ) -> None:
        super().__init__()
        self._places, self.index = places, start
        self._centres = list(map(_centre, places))
        self._map, self._bar = MapView(), Bar()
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
        costs = (
            (cost(x - point[0], y - point[1]), index) for index, (x, y) in enumerate(self._centres)
        )
        self._go(
            min(
                ((cost, index) for cost, index in costs if cost is not None),
                default=(0, self.index),
            )[1]
        )

    def action_arrow(self, dx: int, dy: int) -> None:
        def cost(x: float, y: float) -> float | None:
            ahead, aside = x * dx + y * dy, abs(x * dy + y * dx)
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
    return sum(x for x, _ in squares) / len(squares), sum(y for _, y in squares) / len(squares)
