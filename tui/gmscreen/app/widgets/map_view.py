"""A chart on screen. It draws only what is in view, and follows the selection."""

from collections.abc import Collection, Iterable, Mapping
from itertools import groupby
from typing import Any

from rich.segment import Segment
from textual import events
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from gmscreen.app.keys import motion
from gmscreen.app.theme import inks
from gmscreen.app.widgets.spans import Par
from gmscreen.maps.chart import Chart, Edge, Square
from gmscreen.maps.legend import legend
from gmscreen.maps.raster import Cell, Raster

Spot = Square | Edge
ARROWS = [
    motion("up,k", "arrow(0, -1)"),
    motion("down,j", "arrow(0, 1)"),
    motion("left,h", "arrow(-1, 0)"),
    motion("right,l", "arrow(1, 0)"),
]
_MARGIN = Offset(6, 3)
_SCROLL = 3


def squares_of(spot: Any) -> tuple[Square, ...]:
    """The square itself, or the two on either side of an edge."""
    return (spot,) if isinstance(spot[0], int) else tuple(spot)


def legend_par(chart: Chart) -> Par:
    """What the chart's glyphs mean."""
    marks = [
        (mark.glyph.strip(), mark.role, "\xa0" + mark.name.replace(" ", "\xa0"))
        for mark in legend(chart)
    ]
    return Par(
        [span for glyph, role, name in marks for span in ((glyph, role), (name + "  ", "muted"))]
    )


class MapView(Widget, can_focus=True):
    """`lit` spots are highlighted, the `outlined` area has bright walls, `tags` cover spots."""

    BINDINGS = [*ARROWS]
    DEFAULT_CSS = "MapView { background: $background; }"
    ALLOW_SELECT = False

    class Pointed(Message):
        """The user moved the cursor to a spot, or clicked one."""

        def __init__(self, spot: Spot, clicked: bool) -> None:
            super().__init__()
            self.spot, self.clicked = spot, clicked

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.raster = Raster(Chart((), {}, {}))
        self.cursor: Square | None = None
        self._lit: Collection[Spot] = ()
        self._outlined: Collection[Square] = ()
        self._tags: Mapping[Spot, str] = {}
        self._origin = Offset()
        self._lines: dict[int, Strip] = {}
        self._stale = False
        self._followed: list[Square] = []

    def show(self, chart: Chart, tags: Mapping[Spot, str] | None = None) -> None:
        """Draw another chart."""
        if chart is not self.raster.chart:
            self.raster = Raster(chart)
        self._tags = tags or {}
        self._pan(0, 0)

    def select(self, lit: Collection[Spot] = (), outlined: Collection[Square] = ()) -> None:
        """Highlight spots or outline an area, and bring them into view."""
        self._lit, self._outlined = set(lit), outlined
        squares = [square for spot in lit for square in squares_of(spot)] or sorted(outlined)
        if squares and self.cursor not in squares:
            self.cursor = min(squares, key=lambda square: square not in self.raster.chart.floor)
        self.follow(squares)

    def follow(self, squares: Iterable[Square]) -> None:
        """Pan as little as will bring squares into view."""
        across, down = self.raster.across.position, self.raster.down.position
        self._followed = list(squares) or self._followed
        points = [(across[x], down[y]) for x, y in self._followed if x in across and y in down]
        if points and self.size.area:
            xs, ys = zip(*points, strict=True)
            x = _containing(self._origin.x, self.size.width, min(xs), max(xs) + 2, _MARGIN.x)
            y = _containing(self._origin.y, self.size.height, min(ys), max(ys) + 1, _MARGIN.y)
            self._origin = Offset(x, y)
        self._pan(0, 0)

    def _pan(self, dx: int, dy: int) -> None:
        spare_x, spare_y = (
            self.raster.across.size - self.size.width,
            self.raster.down.size - self.size.height,
        )
        self._origin = Offset(
            spare_x // 2 if spare_x < 0 else max(0, min(self._origin.x + dx, spare_x)),
            -(-spare_y // 2) if spare_y < 0 else max(0, min(self._origin.y + dy, spare_y)),
        )
        if not self._stale:
            self._stale = True
            self.call_next(self._redraw_changes)

    def _redraw_changes(self) -> None:
        """Most actions change a few rows, and drawing one costs far less than sending it."""
        self._stale = False
        for y in range(self.size.height):
            if (line := self._drawn(y)) != self._lines.get(y):
                self._lines[y] = line
                self.refresh(Region(0, y, self.size.width, 1))

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._lines = {}

    def render_line(self, y: int) -> Strip:
        if y not in self._lines or self._lines[y].cell_length != self.size.width:
            self._lines[y] = self._drawn(y)
        return self._lines[y]

    def _drawn(self, y: int) -> Strip:
        ink, width, row = inks(self.app), self.size.width, y + self._origin.y
        across = self.raster.across
        columns = across.window(self._origin.x, width)
        if not 0 <= row < self.raster.down.size or not columns:
            return Strip.blank(width, ink.ground)
        lead = across.starts[columns.start] - self._origin.x
        runs = groupby(
            map(self._painted, self.raster.cells(row, columns)), key=lambda cell: cell[1:]
        )
        segments = [
            Segment("".join(cell[0] for cell in run), ink.on(*style)) for style, run in runs
        ]
        line = Strip([Segment(" " * max(0, lead), ink.ground), *segments])
        return line.crop_extend(max(0, -lead), max(0, -lead) + width, ink.ground)

    def _painted(self, cell: Cell) -> tuple[str, str, str]:
        text, role, area, spot = cell
        if spot and role != "gap" and spot in self._tags:
            return self._tags[spot].ljust(len(text))[: len(text)], "lit", ""
        if role != "gap" and (spot in self._lit or (spot == self.cursor and self.has_focus)):
            return text.replace("█", "▓"), role, "cursor"
        if area is None:
            bright = (
                role == "wall" and spot and (spot[0] in self._outlined or spot[1] in self._outlined)
            )
            return text, "strong" if bright else role, ""
        if area.light != "lit":
            return text, "gap" if role == "floor" else role, ""
        shade = "glow" if spot in self._outlined else "tint"
        return (
            text,
            "floor" if role == "gap" else role,
            f"{shade}{area.tint}" if area.tint else "corridor",
        )

    def action_arrow(self, dx: int, dy: int) -> None:
        across, down = self.raster.across.position, self.raster.down.position
        if across and down:
            x, y = self.cursor or min(self.raster.chart.floor)
            self.cursor = (x + dx if x + dx in across else x, y + dy if y + dy in down else y)
            self.post_message(self.Pointed(self.cursor, clicked=False))
            self.follow([self.cursor])

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and (spot := self.raster.spot_at(*(offset + self._origin))):
            self.cursor = squares_of(spot)[0]
            self.post_message(self.Pointed(spot, clicked=True))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._pan(*((2 * _SCROLL, 0) if event.shift or event.ctrl else (0, _SCROLL)))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._pan(*((-2 * _SCROLL, 0) if event.shift or event.ctrl else (0, -_SCROLL)))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self._pan(-event.delta_x, -event.delta_y)

    def on_resize(self) -> None:
        self.follow(())

    def on_focus(self) -> None:
        self._pan(0, 0)

    def on_blur(self) -> None:
        self._pan(0, 0)


def _containing(start: int, size: int, low: int, high: int, margin: int) -> int:
    """The nearest start of a window that holds a stretch and its margin, or is centred on it."""
    if high - low + 2 * margin > size:
        return (low + high - size) // 2
    return min(max(start, high + margin - size), low - margin)
