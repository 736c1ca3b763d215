"""A chart on screen. It draws only what is in view, and follows the selection."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import groupby
from math import ceil, floor
from typing import Any

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Offset, Region, clamp
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from gmscreen.app.keys import motion
from gmscreen.app.theme import FURNITURE_FADES, inks
from gmscreen.app.widgets.spans import Par
from gmscreen.maps.chart import FIGURES, Area, Chart, Edge, Mark, Square
from gmscreen.maps.legend import legend
from gmscreen.maps.lettering import FILLER
from gmscreen.maps.raster import Axis, Cell, CompactRaster, Raster, RoomyRaster

Spot = Square | Edge
ARROWS = [
    motion("up,k", "arrow(0, -1)"),
    motion("down,j", "arrow(0, 1)"),
    motion("left,h", "arrow(-1, 0)"),
    motion("right,l", "arrow(1, 0)"),
]
_MARGIN = Offset(6, 3)
_SCROLL = 3
_WOODS = tuple(FURNITURE_FADES)
_UNDERLINE = Style(underline=True)
# An ink, its ground, and whether it is underlined.
_Paint = tuple[str, str, bool]


def squares_of(spot: Any) -> tuple[Square, ...]:
    """The square itself, or the two on either side of an edge."""
    return (spot,) if isinstance(spot[0], int) else tuple(spot)


def _listed(marks: Iterable[Mark]) -> Par:
    spans = []
    for mark in marks:
        name = f" {mark.name}".replace(" ", "\xa0")
        spans += [(mark.glyph.replace(" ", "\xa0"), mark.role), (f"{name}  ", "muted")]
    return Par(spans)


class MapView(Widget, can_focus=True):
    """`lit` spots are highlighted, the `outlined` area has bright walls, `tags` cover spots.

    It takes the largest raster that shows the whole chart, or else the smallest.
    """

    BINDINGS = [*ARROWS]
    DEFAULT_CSS = "MapView { background: $background; }"
    ALLOW_SELECT = False

    class Pointed(Message):
        """The user moved the cursor to a spot, or clicked one."""

        def __init__(self, spot: Spot, clicked: bool) -> None:
            super().__init__()
            self.spot = spot
            self.clicked = clicked

    class Reframed(Message):
        """Another part of the chart is in view, or at another size, so the legend may differ."""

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
        self._frame: object = None
        self._picture: object = None
        self._followed: list[Square] = []

    def show(self, chart: Chart, tags: Mapping[Spot, str] | None = None) -> None:
        """Draw another chart."""
        if chart != self.raster.chart:
            self.raster = self._fitting(chart)
        self._tags = tags or {}
        self._pan(0, 0)

    def legend(self, with_keys: bool = False) -> Par:
        """What the glyphs in view mean. Monsters drawn by key are left to the figures' list."""
        xs = _squares_within(self.raster.across, self._origin.x, self.size.width)
        ys = _squares_within(self.raster.down, self._origin.y, self.size.height)
        marks = legend(self.raster, {(x, y) for x in xs for y in ys})
        return _listed(mark for mark in marks if with_keys or mark.role != "met")

    def _fitting(self, chart: Chart) -> Raster:
        width, height = self.size
        if not self.size.area:
            return Raster(chart)
        for walled in (RoomyRaster, Raster):
            raster = walled(chart)
            if raster.down.size > height:
                break
            if raster.across.size <= width:
                return raster
        return CompactRaster(chart, is_lined=not self._has_tints())

    def _has_tints(self) -> bool:
        return inks(self.app).has_tints and not self.app.no_color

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
        """Move the view within the chart. A chart smaller than the view is centred."""
        spare_x = self.raster.across.size - self.size.width
        spare_y = self.raster.down.size - self.size.height
        x = clamp(self._origin.x + dx, 0, spare_x)
        y = clamp(self._origin.y + dy, 0, spare_y)
        if spare_x < 0:
            x = floor(spare_x / 2)
        if spare_y < 0:
            y = ceil(spare_y / 2)
        self._origin = Offset(x, y)
        if not self._stale:
            self._stale = True
            self.call_next(self._redraw_changes)

    def _redraw_changes(self) -> None:
        """Most actions change a few rows, and drawing one costs far less than sending it."""
        self._stale = False
        frame = (type(self.raster), self._origin, self.size)
        if frame != self._frame:
            self._frame = frame
            self.post_message(self.Reframed())
        cursor = self.cursor if self.has_focus else None
        picture = (frame, self.raster, self._tags, self._lit, self._outlined, cursor)
        if picture == self._picture:
            return
        self._picture = picture
        for y in range(self.size.height):
            line = self._drawn(y)
            if line != self._lines.get(y):
                self._lines[y] = line
                self.refresh(Region(0, y, self.size.width, 1))

    def notify_style_update(self) -> None:
        super().notify_style_update()
        if isinstance(self.raster, CompactRaster):
            self.raster = self._fitting(self.raster.chart)
        self._lines = {}

    def render_line(self, y: int) -> Strip:
        if y not in self._lines or self._lines[y].cell_length != self.size.width:
            self._lines[y] = self._drawn(y)
        return self._lines[y]

    def _drawn(self, y: int) -> Strip:
        ink = inks(self.app)
        width = self.size.width
        row = y + self._origin.y
        across = self.raster.across
        columns = across.window(self._origin.x, width)
        if not 0 <= row < self.raster.down.size or not columns:
            return Strip.blank(width, ink.ground)
        lead = across.starts[columns.start] - self._origin.x
        pieces: list[Cell] = []
        for cell in self.raster.cells(row, columns):
            if cell.role in FIGURES or cell.spot in self._tags:
                pieces += self._tagged(cell)
            else:
                pieces.append(cell)
        has_tints = self._has_tints()
        segments = []
        for (role, ground, is_underlined), run in groupby(pieces, key=self._paint):
            text = "".join(cell.text for cell in run)
            style = ink.on(role, ground)
            if is_underlined:
                style += _UNDERLINE
            if ground == "cursor":
                text = text.replace("█", "▓")
            if has_tints:
                text = text.replace(FILLER, " ")
            segments.append(Segment(text, style))
        line = Strip([Segment(" " * max(0, lead), ink.ground), *segments])
        start = max(0, -lead)
        return line.crop_extend(start, start + width, ink.ground)

    def _tagged(self, cell: Cell) -> Iterator[Cell]:
        """A cell in the parts that differ in colour: a figure and its space, or under a tag."""
        text = cell.text
        tag = self._tags.get(cell.spot, "") if cell.spot and cell.role != "gap" else ""
        is_figure = cell.role in FIGURES
        if is_figure and len(tag) == 1 and len(text) == 2:
            yield cell._replace(text=text[0])
            yield cell._replace(text=tag, role="lit")
        elif 0 < len(tag) <= len(text):
            yield cell._replace(text=tag + text[len(tag) :].replace("░", " "), role="lit")
        elif is_figure and text[1:] in (" ", "▕"):
            yield cell._replace(text=text[0])
            yield cell._replace(text=text[1], role="gap")
        else:
            yield cell

    def _paint(self, cell: Cell) -> _Paint:
        _, role, area, spot, on_wall = cell
        is_pointed_at = spot in self._lit or (spot == self.cursor and self.has_focus)
        if is_pointed_at and spot and role != "gap":
            ink = "closed" if role == "lit" else role
            return ink, "cursor", False
        if area is None:
            outlined = self._outlined
            is_bright = role == "wall" and spot and (spot[0] in outlined or spot[1] in outlined)
            ink = "strong" if is_bright else role
            return ink, "", on_wall
        if role in ("floor", "gap"):
            role = "floor" if area.light == "lit" else "gap"
        elif role == "label":
            role = "strong"
        elif role == "furniture" and spot:
            role = _WOODS[self.raster.shades.get(squares_of(spot)[0], 0) % len(_WOODS)]
        return role, self._ground(area, spot in self._outlined), on_wall

    def _ground(self, area: Area, is_outlined: bool) -> str:
        tint = self.raster.tint(area)
        if isinstance(self.raster, CompactRaster):
            light = "glow" if is_outlined and area.light == "lit" else area.light
            return f"flat-{light} {tint}" if area.tint else f"flat-{light} grey {tint}"
        if area.light != "lit":
            return ""
        if not tint:
            return "corridor"
        return f"glow{tint}" if is_outlined else f"tint{tint}"

    def action_arrow(self, dx: int, dy: int) -> None:
        across, down = self.raster.across.position, self.raster.down.position
        if across and down:
            x, y = self.cursor or min(self.raster.chart.floor)
            if x + dx in across:
                x += dx
            if y + dy in down:
                y += dy
            self.cursor = (x, y)
            self.post_message(self.Pointed(self.cursor, clicked=False))
            self.follow([self.cursor])

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None:
            return
        spot = self.raster.spot_at(*(offset + self._origin))
        if spot:
            self.cursor = squares_of(spot)[0]
            self.post_message(self.Pointed(spot, clicked=True))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, _SCROLL)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -_SCROLL)

    def _wheel(self, event: events.MouseEvent, squares: int) -> None:
        if event.shift or event.ctrl:
            self._pan(2 * squares, 0)
        else:
            self._pan(0, squares)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self._pan(-event.delta_x, -event.delta_y)

    def on_resize(self) -> None:
        self.raster = self._fitting(self.raster.chart)
        self.follow(())

    def on_focus(self) -> None:
        self._pan(0, 0)

    def on_blur(self) -> None:
        self._pan(0, 0)


def _squares_within(axis: Axis, start: int, size: int) -> list[int]:
    """The squares along an axis that a stretch of characters shows; all, before it has a size."""
    return [at for at, place in axis.position.items() if not size or start <= place < start + size]


def _containing(start: int, size: int, low: int, high: int, margin: int) -> int:
    """The nearest start of a window that holds a stretch and its margin, or is centred on it."""
    if high - low + 2 * margin > size:
        return (low + high - size) // 2
    return min(max(start, high + margin - size), low - margin)
