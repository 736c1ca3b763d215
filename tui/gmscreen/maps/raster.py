"""A chart in characters, with a row or column for each line of walls, or compactly with none."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, count
from typing import NamedTuple

from gmscreen.maps.chart import FIGURES, Area, Chart, Edge, Mark, Square, beside, walls
from gmscreen.maps.lettering import FILLER, written

# Indexed by the walls that meet at a corner: 1 north, 2 east, 4 south, 8 west.
_CORNERS = " │─└││┌├─┘─┴┐┤┬┼"
UPRIGHT = {"wall": "│", "closed": "║", "open": "┊", "secret": "§", "floor": " "}
LEVEL = {"wall": "──", "closed": "══", "open": "┈┈", "secret": "§§", "floor": "  "}
_FLOOR = {"rock": "  ", "hidden": "░░", "lit": "· "}


TINTS = 5
"""How many colours there are for rooms, and how many greys for corridors."""


class Cell(NamedTuple):
    """A square, an edge or a corner: its characters, what they show, and the area under them.

    `on_wall` says that a wall with no row of its own runs along its foot.
    """

    text: str
    role: str
    area: Area | None
    spot: Square | Edge | None
    on_wall: bool = False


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
        self.position = {
            at: start
            for (at, is_line), start in zip(self.slots, self.starts, strict=False)
            if not is_line
        }

    def window(self, start: int, size: int) -> range:
        """The slots that overlap a stretch of characters."""
        first = bisect_right(self.starts, start) - 1
        end = bisect_left(self.starts, start + size)
        return range(max(0, first), min(len(self.slots), end))


class Raster:
    """Draws any part of a chart on demand, so the cost follows the view and not the map.

    A figure takes one character and a space, unless the raster `is_roomy`.
    """

    is_roomy = False

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        lines = [_wall_lines(squares) for squares in chart.outlines]
        upright = {x for xs, _ in lines for x in xs}
        level = {y for _, ys in lines for y in ys}
        self.across, self.down = self._axes(upright, level)

    def _axes(self, upright: set[int], level: set[int]) -> tuple[Axis, Axis]:
        """The axes across and down, given the grid lines that have walls."""
        return Axis(between(upright), upright, 2), Axis(between(level), level, 1)

    def tint(self, area: Area) -> int:
        """The number of an area's colour."""
        return area.tint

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
        if mark.role in FIGURES and not self.is_roomy:
            return f"{mark.letter} "
        return mark.glyph

    def caption(self, mark: Mark) -> tuple[str, ...]:
        """The rows of characters that cover a mark's footprint."""
        first, last = _corners(mark.footprint)
        left, top = self._position(first)
        right, bottom = self._position(last)
        filler = FILLER if mark.role == "furniture" else " "
        return written(mark.captions, right + 2 - left, bottom + 1 - top, filler)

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

    def spot_at(self, column: int, row: int) -> Square | Edge | None:
        """The square or edge drawn at a character position."""
        if 0 <= row < self.down.size and 0 <= column < self.across.size:
            slot = self.across.window(column, 1)
            end = self.across.starts[slot.start]
            for cell in self.cells(row, slot):
                end += len(cell.text)
                if column < end:
                    return cell.spot
        return None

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
        if parted(one, other):
            role = self.chart.doors.get(edge, "wall")
            is_unused = role == "wall" and not _used(one) and not _used(other)
            return Cell(glyphs[role], "unused" if is_unused else role, None, edge)
        return self._gap(glyphs["floor"], one if one is other else None, *edge)

    def _corner(self, x: int, y: int) -> Cell:
        get = self.chart.floor.get
        nw = get((x - 1, y - 1))
        ne = get((x, y - 1))
        sw = get((x - 1, y))
        se = get((x, y))
        meeting = parted(nw, ne) + 2 * parted(ne, se) + 4 * parted(sw, se) + 8 * parted(nw, sw)
        if meeting:
            used = _used(nw) or _used(ne) or _used(sw) or _used(se)
            return Cell(_CORNERS[meeting], "wall" if used else "unused", None, None)
        area = nw if nw is ne is sw is se else None
        return self._gap(" ", area, (x - 1, y - 1), (x, y))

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
    """Every square has a column to its east, so a figure can take two characters."""

    is_roomy = True

    def _axes(self, upright: set[int], level: set[int]) -> tuple[Axis, Axis]:
        squares = between(upright)
        every_line = {*squares, *upright}
        return Axis(squares, every_line, 2), Axis(between(level), level, 1)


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


@lru_cache(maxsize=4096)
def _wall_lines(squares: frozenset[Square]) -> tuple[set[int], set[int]]:
    around = walls(squares)
    upright = {second[0] for first, second in around if first[1] == second[1]}
    level = {second[1] for first, second in around if first[0] == second[0]}
    return upright, level


class CompactRaster(Raster):
    """The smallest raster. One that `is_lined` hints at the walls, for a screen without tints."""

    def __init__(self, chart: Chart, is_lined: bool = False) -> None:
        self._is_lined = is_lined
        self._doorways = _doorways(chart)
        super().__init__(chart)

    def _axes(self, upright: set[int], level: set[int]) -> tuple[Axis, Axis]:
        xs = upright.union(*((x, x + 1) for x, _ in self._doorways))
        ys = level.union(*((y, y + 1) for _, y in self._doorways))
        return Axis(between(xs), (), 2), Axis(between(ys), (), 1)

    def tint(self, area: Area) -> int:
        """The number of an area's colour, which no neighbour of its sort shares."""
        return self._tints[area.name]

    @cached_property
    def _tints(self) -> dict[str, int]:
        tints: dict[str, int] = {}
        for name, squares, _, tint in self.chart.areas:
            if name in tints:
                continue
            around = filter(None, map(self.chart.floor.get, _surroundings(squares)))
            taken = {tints.get(area.name) for area in around if bool(area.tint) == bool(tint)}
            choices = [(tint + step) % TINTS for step in range(TINTS)]
            tints[name] = next((choice for choice in choices if choice not in taken), choices[0])
        return tints

    def cells(self, row: int, columns: range) -> Iterator[Cell]:
        """The cells of one row. A square with a door beside its mark is two of them."""
        y, _ = self.down.slots[row]
        for x, _ in self.across.slots[columns.start : columns.stop]:
            cell = self._square((x, y))
            if self._is_lined:
                cell = self._lined(cell, x, y)
            if (x, y) in self._doorways:
                yield from self._with_door(cell, (x, y))
            else:
                yield cell

    def _lined(self, cell: Cell, x: int, y: int) -> Cell:
        floor = self.chart.floor
        text = cell.text
        if text[1] in " ░" and parted(cell.area, floor.get((x + 1, y))):
            text = text[0] + "▕"
        return cell._replace(text=text, on_wall=parted(cell.area, floor.get((x, y + 1))))

    def _with_door(self, cell: Cell, square: Square) -> Iterator[Cell]:
        doors = [self._door(edge) for edge in self._doorways[square]]
        door = doors[0]
        mark = self.chart.marks.get(square)
        if len(doors) > 1:
            yield doors[1]
        elif mark and not mark.captions:
            yield cell._replace(text=mark.letter)
        elif mark or _is_upright(self._doorways[square][0]):
            yield cell._replace(text=cell.text[0])
        else:
            door = door._replace(text=door.text * 2)
        yield door

    def _door(self, edge: Edge) -> Cell:
        kind = self.chart.doors[edge]
        glyphs = UPRIGHT if _is_upright(edge) else LEVEL
        return Cell(glyphs[kind][0], kind, None, edge)


def _is_upright(edge: Edge) -> bool:
    return edge[0][1] == edge[1][1]


def _doorways(chart: Chart) -> dict[Square, list[Edge]]:
    """The doors by the square that each is drawn in.

    That is the square to its west, or else the one above or below that is in a room, since a
    corridor's square may have a wall on either side.
    """
    doorways = {edge[0]: [edge] for edge in chart.doors if _is_upright(edge)}

    def unfitness(square: Square) -> tuple[bool, bool, bool]:
        area = chart.floor.get(square)
        return square in doorways, area is None, area is None or not area.tint

    for edge in sorted(chart.doors):
        if not _is_upright(edge):
            doorways.setdefault(min(edge, key=unfitness), []).append(edge)
    return doorways


@lru_cache(maxsize=4096)
def _surroundings(squares: frozenset[Square]) -> frozenset[Square]:
    return frozenset(neighbour for square in squares for neighbour in beside(square)) - squares
