"""A chart in characters, at several sizes. The smaller ones draw walls inside the squares."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, count
from typing import NamedTuple

from gmscreen.maps.chart import FIGURES, Area, Chart, Edge, Mark, Spot, Square, beside, squares_of
from gmscreen.maps.lettering import FILLER, written

# Indexed by the walls that meet at a corner: 1 north, 2 east, 4 south, 8 west.
_CORNERS = " │─└││┌├─┘─┴┐┤┬┼"
UPRIGHT = {"wall": "│", "closed": "║", "open": "┊", "secret": "§", "floor": " "}
LEVEL = {"wall": "──", "closed": "══", "open": "┈┈", "secret": "§§", "floor": "  "}
_FLOOR = {"rock": "  ", "hidden": "░░", "lit": "· "}
_FOOT = "▁"
_SIDE = "▕"
_SQUEEZED_MONSTER = "•"


class Cell(NamedTuple):
    """A square, an edge or a corner: its characters, what they show, and the area under them.

    `on_wall` says that a wall with no row of its own runs along its foot. A wall `touches`
    the squares around it.
    """

    text: str
    role: str
    area: Area | None
    spot: Spot | None
    on_wall: bool = False
    touches: tuple[Square, ...] = ()


# Most of a dungeon's map is rock between its tiles.
_VOID = {blank: Cell(blank, "floor", None, None) for blank in (" ", "  ")}


class Axis:
    """The slots along one direction: squares, and the grid lines that have a wall."""

    def __init__(self, squares: range, lines: Collection[int], square_size: int) -> None:
        self.slots: list[tuple[int, bool]] = []
        for at in range(squares.start, squares.stop + 1):
            if at in lines:
                self.slots.append((at, True))
            if at in squares:
                self.slots.append((at, False))
        sizes = (1 if is_line else square_size for _, is_line in self.slots)
        self.starts = [0, *accumulate(sizes)]
        self.size = self.starts[-1]
        self.position: dict[int, int] = {}
        self.line_position: dict[int, int] = {}
        for (at, is_line), start in zip(self.slots, self.starts, strict=False):
            (self.line_position if is_line else self.position)[at] = start

    def window(self, start: int, size: int) -> range:
        """The slots that overlap a stretch of characters."""
        first = bisect_right(self.starts, start) - 1
        end = bisect_left(self.starts, start + size)
        return range(max(0, first), min(len(self.slots), end))

    def within(self, start: int, size: int) -> range:
        """The slots that lie wholly in a stretch of characters."""
        end = bisect_right(self.starts, start + size) - 1
        return range(bisect_left(self.starts, start), end)


class Raster:
    """Draws any part of a chart on demand, so the cost follows the view and not the map.

    It has a row or a column for each grid line that has a wall.
    """

    is_roomy = False

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        upright, level = chart.wall_lines
        self.across = self._across(upright)
        self.down = self._down(level)

    def _across(self, walled: set[int]) -> Axis:
        squares = between(walled)
        return Axis(squares, {*squares, *walled} if self.is_roomy else walled, 2)

    def _down(self, walled: set[int]) -> Axis:
        return Axis(between(walled), walled, 1)

    @cached_property
    def shades(self) -> dict[Square, int]:
        """A small number for each square of furniture, which differs between pieces that touch."""
        shades: dict[Square, int] = {}
        for square, mark in self.chart.marks.items():
            if mark.role == "furniture" and square not in shades:
                footprint = mark.footprint or (square,)
                taken = {shades.get(other) for own in footprint for other in beside(own)}
                shade = next(shade for shade in count() if shade not in taken)
                shades.update(dict.fromkeys(footprint, shade))
        return shades

    def glyph(self, mark: Mark) -> str:
        """The two characters of a mark that has no caption."""
        if mark.role in FIGURES and mark.short and not self.is_roomy:
            return f"{mark.letter} "
        return mark.glyph

    def caption(self, mark: Mark) -> tuple[str, ...]:
        """The rows of characters that cover a mark's footprint."""
        first, last = _corners(mark.footprint)
        left, top = self._position(first)
        right, bottom = self._position(last)
        could_touch = mark.role == "furniture" and not self.is_roomy
        return written(mark, right + 2 - left, bottom + 1 - top, margin=int(could_touch))

    def cells(self, row: int, columns: range) -> Iterator[Cell]:
        """The cells of one row of characters, for some of the slots across."""
        y, on_line = self.down.slots[row]
        for x, on_column in self.across.slots[columns.start : columns.stop]:
            if on_line and on_column:
                yield self._corner(x, y)
            elif on_line:
                yield self._edge(((x, y - 1), (x, y)), LEVEL)
            elif on_column:
                yield self._edge(((x - 1, y), (x, y)), UPRIGHT)
            else:
                yield self._square((x, y))

    def cropped(self, row: int, columns: range) -> Iterator[Cell]:
        """The same cells, without the name of any furniture that runs past either end."""
        xs = {x for x, is_line in self.across.slots[columns.start : columns.stop] if not is_line}
        for cell in self.cells(row, columns):
            if cell.role == "furniture" and cell.spot:
                footprint = self.chart.marks[squares_of(cell.spot)[0]].footprint
                if any(x not in xs for x, _ in footprint):
                    yield cell._replace(text=FILLER * len(cell.text))
                    continue
            yield cell

    def spot_at(self, column: int, row: int) -> Spot | None:
        """The square or edge drawn at a character position."""
        if 0 <= row < self.down.size and 0 <= column < self.across.size:
            slot = self.across.window(column, 1)
            end = self.across.starts[slot.start]
            for cell in self.cells(row, slot):
                end += len(cell.text)
                if column < end:
                    return cell.spot
        return None

    def place_of(self, spot: Spot) -> tuple[int, int]:
        """The column and the row at which a square or a door begins."""
        first, *others = squares_of(spot)
        if not others:
            return self._position(first)
        x, y = others[0]
        if first[1] == y:
            return self.across.line_position[x], self.down.position[y]
        return self.across.position[x], self.down.line_position[y]

    def lines(self) -> list[str]:
        """The whole chart as plain text."""
        columns = range(len(self.across.slots))
        return [
            "".join(cell.text for cell in self.cells(row, columns)).rstrip()
            for row in range(self.down.size)
        ]

    def _position(self, square: Square) -> tuple[int, int]:
        return self.across.position[square[0]], self.down.position[square[1]]

    def _part(self, mark: Mark, column: int, row: int, width: int) -> str:
        """The characters of a mark's caption that lie at a position."""
        first, _ = _corners(mark.footprint)
        left, top = self._position(first)
        text = self.caption(mark)[row - top]
        start = column - left
        return text[max(0, start) :][:width].ljust(width, FILLER)

    def _square(self, square: Square) -> Cell:
        area = self.chart.floor.get(square)
        mark = self.chart.marks.get(square)
        if mark and mark.captions:
            column, row = self._position(square)
            return Cell(self._part(mark, column, row, 2), mark.role, area, square)
        if mark:
            return Cell(self.glyph(mark), mark.role, area, square)
        return Cell(_FLOOR[area.light] if area else "  ", "floor", area, square)

    def _edge(self, edge: Edge, glyphs: dict[str, str]) -> Cell:
        one = self.chart.floor.get(edge[0])
        other = self.chart.floor.get(edge[1])
        if one is None and other is None:
            return _VOID[glyphs["floor"]]
        if parted(one, other):
            role = self.chart.doors.get(edge, "wall")
            is_unused = role == "wall" and not _used(one) and not _used(other)
            return Cell(glyphs[role], "unused" if is_unused else role, None, edge, touches=edge)
        return self._gap(glyphs["floor"], one if one is other else None, *edge)

    def _corner(self, x: int, y: int) -> Cell:
        get = self.chart.floor.get
        nw = get((x - 1, y - 1))
        ne = get((x, y - 1))
        sw = get((x - 1, y))
        se = get((x, y))
        if nw is ne is sw is se:
            return self._gap(" ", nw, (x - 1, y - 1), (x, y)) if nw else _VOID[" "]
        meeting = parted(nw, ne) + 2 * parted(ne, se) + 4 * parted(sw, se) + 8 * parted(nw, sw)
        if meeting:
            around = (x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y)
            door = self._middle_of_door(*around) if self.chart.has_wide_doors else None
            if door:
                return door
            used = _used(nw) or _used(ne) or _used(sw) or _used(se)
            return Cell(_CORNERS[meeting], "wall" if used else "unused", None, None, touches=around)
        return self._gap(" ", None, (x - 1, y - 1), (x, y))

    def _middle_of_door(self, nw: Square, ne: Square, sw: Square, se: Square) -> Cell | None:
        """The corner between the halves of a wide door, if this is one."""
        doors, floor = self.chart.doors, self.chart.floor
        for half, other, glyphs in (((nw, sw), (ne, se), LEVEL), ((nw, ne), (sw, se), UPRIGHT)):
            kind = doors.get(half)
            if kind and kind == doors.get(other) and floor.get(half[0]) is floor.get(other[0]):
                return Cell(glyphs[kind][0], kind, None, half)
        return None

    def _gap(self, blank: str, area: Area | None, before: Square, after: Square) -> Cell:
        """A stretch of grid line with no wall, between two squares. A piece may lie across it."""
        mark = self.chart.marks.get(after)
        if mark and before in mark.footprint:
            column, row = self._position(after)
            column -= after[0] - before[0]
            row -= after[1] - before[1]
            return Cell(self._part(mark, column, row, len(blank)), mark.role, area, after)
        is_hidden = area is not None and area.light == "hidden"
        return Cell("░" * len(blank) if is_hidden else blank, "gap", area, after)


class RoomyRaster(Raster):
    """Every square has a column to its east, so that figures stand apart."""

    is_roomy = True


def between(lines: Collection[int]) -> range:
    """The squares from the first of some grid lines to the last."""
    return range(min(lines, default=0), max(lines, default=0))


def parted(one: Area | None, other: Area | None) -> bool:
    """Whether a wall stands between two neighbouring squares, given their areas."""
    if one is other:
        return False
    return one is None or other is None or one.name != other.name


def _used(area: Area | None) -> bool:
    return area is not None and area.light != "rock"


@lru_cache(maxsize=1024)
def _corners(footprint: tuple[Square, ...]) -> tuple[Square, Square]:
    """The top left and bottom right of the rectangle around a piece, which may be of any shape."""
    xs, ys = zip(*footprint, strict=True)
    return (min(xs), min(ys)), (max(xs), max(ys))


class LowRaster(Raster):
    """A row for each row of squares. A level wall runs along the foot of the squares above it."""

    def _down(self, walled: set[int]) -> Axis:
        return Axis(self._span(walled), (), 1)

    def _span(self, walled: set[int]) -> range:
        """The squares along an axis, after one more that holds the first wall."""
        squares = between(walled)
        return range(squares.start - 1, squares.stop)

    @cached_property
    def _doorways(self) -> dict[Square, list[Edge]]:
        """The doors that have no row or column of their own, by the square that each is drawn in.

        That is the square to its west, or else a free one above or below: best a room's, since a
        corridor's square may have a wall on either side.
        """
        chart = self.chart
        doorways: dict[Square, list[Edge]] = {}
        if not self.across.line_position:
            doorways = {edge[0]: [edge] for edge in chart.doors if _is_upright(edge)}

        def unfitness(square: Square) -> tuple[bool, bool, bool, bool]:
            area = chart.floor.get(square)
            is_room = area is not None and bool(area.tint)
            return square in doorways, area is None, square in chart.marks, not is_room

        for edge in sorted(chart.doors):
            if not _is_upright(edge):
                doorways.setdefault(min(edge, key=unfitness), []).append(edge)
        return doorways

    def place_of(self, spot: Spot) -> tuple[int, int]:
        for square in squares_of(spot):
            doors = self._doorways.get(square, [])
            if spot in doors:
                column, row = self._position(square)
                return column + (spot == doors[0]), row
        return super().place_of(spot)

    def cells(self, row: int, columns: range) -> Iterator[Cell]:
        """The cells of one row. A square that holds a wall or a door may be two of them."""
        y, _ = self.down.slots[row]
        for x, on_column in self.across.slots[columns.start : columns.stop]:
            if on_column:
                yield self._column(x, y)
            elif (x, y) in self._doorways:
                yield from self._with_door((x, y))
            else:
                yield from self._walled(x, y)

    def _column(self, x: int, y: int) -> Cell:
        cell = self._edge(((x - 1, y), (x, y)), UPRIGHT)
        if cell.role in UPRIGHT or cell.role == "unused":
            return cell
        return self._footed(cell, x, y) if self._wall((x - 1, y), (x - 1, y + 1)) else cell

    def _footed(self, cell: Cell, x: int, y: int) -> Cell:
        """A cell with any wall along its foot: in place of bare floor, or under a mark."""
        foot = (x, y), (x, y + 1)
        wall = self._wall(*foot)
        if not wall:
            return cell
        if cell.role in ("floor", "gap"):
            return Cell(_FOOT * len(cell.text), wall, cell.area, cell.spot, touches=foot)
        return cell._replace(on_wall=True)

    def _wall(self, one: Square, other: Square) -> str:
        """The role of the wall between two squares, if there is one."""
        floor = self.chart.floor
        area, beyond = floor.get(one), floor.get(other)
        if area is beyond or not parted(area, beyond):
            return ""
        return "wall" if _used(area) or _used(beyond) else "unused"

    def _walled(self, x: int, y: int) -> tuple[Cell, ...]:
        return (self._footed(self._square((x, y)), x, y),)

    def _with_door(self, square: Square) -> Iterator[Cell]:
        edges = self._doorways[square]
        door, *others = map(self._door, edges)
        cell = self._square(square)
        mark = self.chart.marks.get(square)
        if others:
            yield others[0]
        elif mark:
            yield cell._replace(text=_squeezed(mark, cell.text))
        elif _is_upright(edges[0]):
            yield cell._replace(text=cell.text[0])
        else:
            door = door._replace(text=door.text * 2)
        yield door

    def _door(self, edge: Edge) -> Cell:
        kind = self.chart.doors[edge]
        glyphs = UPRIGHT if _is_upright(edge) else LEVEL
        return Cell(glyphs[kind][0], kind, None, edge)


class LowRoomyRaster(LowRaster, RoomyRaster):
    """For a view that is wide and not tall."""


class CompactRaster(LowRaster):
    """The smallest raster. An upright wall runs down the side of the squares to its west."""

    def _across(self, walled: set[int]) -> Axis:
        return Axis(self._span(walled), (), 2)

    def _span(self, walled: set[int]) -> range:
        """A board has no squares to spare for its outer wall, and is plain without."""
        xs, ys = map(between, self.chart.wall_lines)
        is_board = len(self.chart.floor) == len(xs) * len(ys)
        return between(walled) if is_board else super()._span(walled)

    def _walled(self, x: int, y: int) -> tuple[Cell, ...]:
        cell = self._footed(self._square((x, y)), x, y)
        side = (x, y), (x + 1, y)
        wall = self._wall(*side)
        if not wall or cell.text[1] not in f" ░{_FOOT}":
            return (cell,)
        on_wall = cell.on_wall or _FOOT in cell.text
        west = Cell(cell.text[0], *cell[1:])
        return west, Cell(_SIDE, wall, cell.area, cell.spot, on_wall, side)


def whole(chart: Chart, width: int, height: int) -> Raster:
    """The largest raster that shows all of a chart in so many characters, or else the smallest."""
    for kind in (RoomyRaster, Raster, LowRoomyRaster, LowRaster):
        raster = kind(chart)
        if raster.across.size <= width and raster.down.size <= height:
            return raster
    return CompactRaster(chart)


def _squeezed(mark: Mark, text: str) -> str:
    """A mark in the one character that a door leaves it. Half a name would mean something else."""
    if mark.role == "furniture" and mark.captions:
        return FILLER
    if mark.role == "monster":
        return mark.short or _SQUEEZED_MONSTER
    return text[0]


def _is_upright(edge: Edge) -> bool:
    return edge[0][1] == edge[1][1]
