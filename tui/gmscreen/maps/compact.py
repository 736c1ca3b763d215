"""A chart at two characters a square and none for walls, for which tints stand in.

A figure takes a square's first character and a door its second, so neither hides the other.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from gmscreen.maps.chart import Area, Chart, Edge, Square, beside
from gmscreen.maps.raster import LEVEL, UPRIGHT, Axis, Cell, Raster, between, parted

TINTS = 5
"""How many colours there are for rooms, and how many greys for corridors."""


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
