"""A chart in characters. A grid line gets its own row or column only if a wall lies on it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from gmscreen.maps.chart import Area, Chart, Edge, Square, walls

# Indexed by the walls that meet at a corner: 1 north, 2 east, 4 south, 8 west.
_CORNERS = " │─└││┌├─┘─┴┐┤┬┼"
_UPRIGHT = {"wall": "│", "closed": "║", "open": "┊", "secret": "S", "floor": " "}
_LEVEL = {"wall": "──", "closed": "══", "open": "┈┈", "secret": "SS", "floor": "  "}
_FLOOR = {"rock": "  ", "hidden": "░░", "lit": "· "}


class Cell(NamedTuple):
    """A square, an edge or a corner: its characters, what they show, and the area under them."""

    text: str
    role: str
    area: Area | None
    spot: Square | Edge | None


class Axis:
    """The slots along one direction: squares, and the grid lines that have a wall."""

    def __init__(self, lines: set[int], square_size: int) -> None:
        self.slots: list[tuple[int, bool]] = []
        first = min(lines, default=0)
        last = max(lines, default=-1)
        for at in range(first, last + 1):
            if at in lines:
                self.slots.append((at, True))
            if at < last:
                self.slots.append((at, False))
        self.starts = [0, *accumulate(1 if is_line else square_size for _, is_line in self.slots)]
        self.size = self.starts[-1]
        self.position = {
            at: start
            for (at, is_line), start in zip(self.slots, self.starts, strict=False)
            if not is_line
        }

    def window(self, start: int, size: int) -> range:
        """The slots that overlap a stretch of characters."""
        return range(
            max(0, bisect_right(self.starts, start) - 1),
            min(len(self.slots), bisect_left(self.starts, start + size)),
        )


class Raster:
    """Draws any part of a chart on demand, so the cost follows the view and not the map."""

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        lines = [_wall_lines(squares) for squares in chart.outlines]
        self.across = Axis({x for xs, _ in lines for x in xs}, 2)
        self.down = Axis({y for _, ys in lines for y in ys}, 1)

    def cells(self, row: int, columns: range) -> Iterator[Cell]:
        """The cells of one row of characters, for some of the slots across."""
        y, on_line = self.down.slots[row]
        for x, on_column in self.across.slots[columns.start : columns.stop]:
            if on_line and on_column:
                yield self._corner(x, y)
            elif on_line:
                yield self._edge(((x, y - 1), (x, y)), _LEVEL)
            elif on_column:
                yield self._edge(((x - 1, y), (x, y)), _UPRIGHT)
            else:
                yield self._square((x, y))

    def spot_at(self, column: int, row: int) -> Square | Edge | None:
        """The square or edge drawn at a character position."""
        if 0 <= row < self.down.size and 0 <= column < self.across.size:
            return next(self.cells(row, self.across.window(column, 1))).spot
        return None

    def lines(self) -> list[str]:
        """The whole chart as plain text."""
        columns = range(len(self.across.slots))
        return [
            "".join(cell.text for cell in self.cells(row, columns)).rstrip()
            for row in range(self.down.size)
        ]

    def _square(self, square: Square) -> Cell:
        area = self.chart.floor.get(square)
        mark = self.chart.marks.get(square)
        if mark:
            return Cell(mark.glyph, mark.role, area, square)
        return Cell(_FLOOR[area.light] if area else "  ", "floor", area, square)

    def _edge(self, edge: Edge, glyphs: dict[str, str]) -> Cell:
        one = self.chart.floor.get(edge[0])
        other = self.chart.floor.get(edge[1])
        if _parted(one, other):
            role = self.chart.doors.get(edge, "wall")
            is_unused = role == "wall" and not _used(one) and not _used(other)
            return Cell(glyphs[role], "unused" if is_unused else role, None, edge)
        return self._gap(glyphs["floor"], one if one is other else None, edge[1])

    def _corner(self, x: int, y: int) -> Cell:
        get = self.chart.floor.get
        nw = get((x - 1, y - 1))
        ne = get((x, y - 1))
        sw = get((x - 1, y))
        se = get((x, y))
        meeting = _parted(nw, ne) + 2 * _parted(ne, se) + 4 * _parted(sw, se) + 8 * _parted(nw, sw)
        if meeting:
            used = _used(nw) or _used(ne) or _used(sw) or _used(se)
            return Cell(_CORNERS[meeting], "wall" if used else "unused", None, None)
        return self._gap(" ", nw if nw is ne is sw is se else None, (x, y))

    @staticmethod
    def _gap(blank: str, area: Area | None, square: Square) -> Cell:
        is_hidden = area is not None and area.light == "hidden"
        return Cell("░" * len(blank) if is_hidden else blank, "gap", area, square)


def _parted(one: Area | None, other: Area | None) -> bool:
    return one is not other and (one is None or other is None or one.name != other.name)


def _used(area: Area | None) -> bool:
    return area is not None and area.light != "rock"


@lru_cache(maxsize=4096)
def _wall_lines(squares: frozenset[Square]) -> tuple[set[int], set[int]]:
    around = walls(squares)
    upright = {second[0] for first, second in around if first[1] == second[1]}
    level = {second[1] for first, second in around if first[0] == second[0]}
    return upright, level
