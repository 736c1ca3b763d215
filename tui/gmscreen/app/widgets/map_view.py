"""A chart on screen. It draws only what is in view, and follows the selection."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import groupby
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
from gmscreen.maps.chart import FIGURES, Area, Chart, Mark, Spot, Square, squares_of
from gmscreen.maps.legend import legend
from gmscreen.maps.lettering import FILLER
from gmscreen.maps.raster import Cell, Raster, RoomyRaster, whole
from gmscreen.maps.window import Sign, Window, holding

ARROWS = [
    motion("up,k", "arrow(0, -1)"),
    motion("down,j", "arrow(0, 1)"),
    motion("left,h", "arrow(-1, 0)"),
    motion("right,l", "arrow(1, 0)"),
]
# Around what is followed: room for its walls and for the signs at the edge, and then to see ahead.
_MARGIN = Offset(4, 2)
_LEAD = Offset(9, 4)
_SCROLL = 3
_WOODS = tuple(FURNITURE_FADES)
_UNDERLINE = Style(underline=True)
# An ink, its ground, and whether it is underlined.
_Paint = tuple[str, str, bool]


def _listed(marks: Iterable[Mark]) -> Par:
    spans = []
    for mark in marks:
        name = f" {mark.name}".replace(" ", "\xa0")
        spans += [(mark.glyph.replace(" ", "\xa0"), mark.role), (f"{name}  ", "muted")]
    return Par(spans)


class MapView(Widget, can_focus=True):
    """`lit` spots are highlighted, the `outlined` area has bright walls, `tags` number spots.

    With a party to follow it is a window on the largest raster. Without, it shows all that it can.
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
        self._outlined: frozenset[Square] = frozenset()
        self._tags: Mapping[Spot, str] = {}
        self._origin = Offset()
        self._lines: dict[int, Strip] = {}
        self._stale = False
        self._frame: object = None
        self._picture: object = None
        self._party: Collection[Square] = ()
        self._selected: list[Square] = []
        self._followed: Collection[Square] = ()
        self._signs: list[Sign] = []

    def show(
        self, chart: Chart, tags: Mapping[Spot, str] | None = None, follows_party: bool = False
    ) -> None:
        """Draw another chart. One that follows the party brings it into view when it has moved."""
        party = chart.party if follows_party else frozenset()
        party_before, self._party = self._party, party
        self._tags = tags or {}
        if bool(party) != bool(party_before):
            self._followed = party or self._followed
            self._refit(chart)
        elif chart != self.raster.chart:
            before, self.raster = self.raster, self._fitting(chart)
            self._hold_still(before, party_before)
        if party and party != party_before:
            self.follow(party, lead=Offset(*self.size))
        self._pan(0, 0)

    def _refit(self, chart: Chart) -> None:
        """Start afresh, with the party in the middle."""
        self.raster = self._fitting(chart)
        self._origin = Offset(self._spare.x // 2, self._spare.y // 2)
        followed = self._followed
        self.follow(self._party, lead=Offset(*self.size))
        self.follow(followed)

    def _hold_still(self, before: Raster, squares: Collection[Square]) -> None:
        """Keep squares in their place on screen, though the chart has grown north or west."""
        for square in squares:
            if square in self.raster.chart.floor and square in before.chart.floor:
                self._origin += Offset(*self.raster.place_of(square)) - before.place_of(square)
                return

    def legend(self, with_keys: bool = False) -> Par:
        """What the glyphs in view mean. Monsters drawn by key are left to the figures' list."""
        xs, ys = self._window.squares()
        marks = legend(self.raster, {(x, y) for x in xs for y in ys})
        return _listed(mark for mark in marks if with_keys or mark.role != "met")

    def _fitting(self, chart: Chart) -> Raster:
        if self._party or not self.size.area:
            return RoomyRaster(chart)
        return whole(chart, *self.size)

    def _has_tints(self) -> bool:
        return inks(self.app).has_tints and not self.app.no_color

    def select(self, lit: Collection[Spot] = (), outlined: Collection[Square] = ()) -> None:
        """Highlight spots or outline an area, and bring them into view."""
        self._lit, self._outlined = set(lit), frozenset(outlined)
        squares = [square for spot in lit for square in squares_of(spot)] or sorted(outlined)
        if squares and self.cursor not in squares:
            self.cursor = min(squares, key=lambda square: square not in self.raster.chart.floor)
        if squares != self._selected:
            self._followed = squares or self._party or self._followed
        self._selected = squares
        self.follow(())

    def follow(self, squares: Collection[Square], lead: Offset = _LEAD) -> None:
        """Bring squares into view, or else those that were last, unless they are there."""
        across, down = self.raster.across.position, self.raster.down.position
        self._followed = squares or self._followed
        points = [(across[x], down[y]) for x, y in self._followed if x in across and y in down]
        if points and self.size.area:
            xs, ys = zip(*points, strict=True)
            x = holding(self._origin.x, self.size.width, min(xs), max(xs) + 2, _MARGIN.x, lead.x)
            y = holding(self._origin.y, self.size.height, min(ys), max(ys) + 1, _MARGIN.y, lead.y)
            self._origin = Offset(x, y)
        self._pan(0, 0)

    @property
    def _window(self) -> Window:
        return Window(self.raster, *self._origin, *self.size)

    @property
    def _spare(self) -> Offset:
        """By how much the chart is larger than the view."""
        return Offset(self.raster.across.size, self.raster.down.size) - self.size

    def _pan(self, dx: int, dy: int) -> None:
        """Move the view within the chart. A smaller chart is centred, unless it is in play."""
        x, y = self._origin + Offset(dx, dy)
        spare_x, spare_y = self._spare
        if spare_x < 0 and not self._party:
            x = spare_x // 2
        if spare_y < 0 and not self._party:
            y = (spare_y + 1) // 2
        self._origin = Offset(clamp(x, 0, spare_x), clamp(y, 0, spare_y))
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
        self._signs = self._window.signs(self._tags, with_monsters=bool(self._party))
        for y in range(self.size.height):
            line = self._drawn(y)
            if line != self._lines.get(y):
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
        line = self._row(y)
        for sign in self._signs:
            if sign.row == y:
                ground = "cursor" if sign.role and sign.spot in self._lit else ""
                style = inks(self.app).on("closed" if ground else sign.role, ground)
                text = Strip([Segment(sign.text, style)])
                after = line.crop(sign.column + len(sign.text))
                line = Strip.join([line.crop(0, sign.column), text, after]).crop(0, self.size.width)
        return line

    def _row(self, y: int) -> Strip:
        ink = inks(self.app)
        width = self.size.width
        row = y + self._origin.y
        across = self.raster.across
        columns = across.within(self._origin.x, width)
        if not 0 <= row < self.raster.down.size or not columns:
            return Strip.blank(width, ink.ground)
        lead = across.starts[columns.start] - self._origin.x
        pieces = _in_colours(self.raster.cropped(row, columns))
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
        line = Strip([Segment(" " * lead, ink.ground), *segments])
        return line.extend_cell_length(width, ink.ground)

    def _paint(self, cell: Cell) -> _Paint:
        _, role, area, spot, on_wall, touches = cell
        if spot is None and not touches:
            return role, "", False
        is_pointed_at = spot in self._lit or (spot == self.cursor and self.has_focus)
        if is_pointed_at and spot and role != "gap":
            return role, "cursor", False
        if role == "wall" and not self._outlined.isdisjoint(touches):
            role = "strong"
        if area is None:
            return role, "", on_wall
        if role in ("floor", "gap"):
            role = "floor" if area.light == "lit" else "gap"
        elif role == "label":
            role = "strong"
        elif role == "furniture" and spot:
            role = _WOODS[self.raster.shades.get(squares_of(spot)[0], 0) % len(_WOODS)]
        return role, _ground(area, spot in self._outlined), on_wall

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
        sign = next((sign for sign in self._signs if offset in sign.places), None)
        spot = sign.spot if sign else self.raster.spot_at(*(offset + self._origin))
        if spot:
            self.cursor = squares_of(spot)[0]
            # What is out of view is only brought into it, so that no door is opened unseen.
            self.post_message(self.Pointed(spot, clicked=not (sign and sign.points)))
            if sign and sign.points:
                self.follow(squares_of(spot))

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
        self._refit(self.raster.chart)

    def on_focus(self) -> None:
        self._pan(0, 0)

    def on_blur(self) -> None:
        self._pan(0, 0)


def _in_colours(cells: Iterable[Cell]) -> Iterator[Cell]:
    """Cells in the parts that differ in colour: a figure of one letter, and the space after it."""
    for cell in cells:
        if cell.role in FIGURES and cell.text[1:] == " ":
            yield cell._replace(text=cell.text[0])
            yield cell._replace(text=" ", role="gap")
        else:
            yield cell


def _ground(area: Area, is_outlined: bool) -> str:
    if area.light != "lit":
        return ""
    if not area.tint:
        return "corridor"
    return f"glow{area.tint}" if is_outlined else f"tint{area.tint}"
