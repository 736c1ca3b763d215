"""The board's geometry.

Sets of squares are bit masks, so that a search over the board is a few shifts a step.
"""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from gmscreen.maps.chart import Edge, Square, beside, block, walls

CORRIDOR = "."


class Adjacency(NamedTuple):
    """The squares from which one can step east and south, on a board of some width."""

    east: int
    south: int
    width: int

    def step(self, mask: int) -> int:
        """The squares one step from any of these."""
        east, south, width = self
        return (
            (mask & east) << 1
            | (mask >> 1) & east
            | (mask & south) << width
            | (mask >> width) & south
        )

    def rings(self, start: int, floor: int, until: int = 0) -> list[int]:
        """The squares of the floor at each distance from the start, up to the nearest `until`."""
        rings = []
        while start:
            rings.append(start)
            if start & until:
                break
            floor &= ~start
            start = self.step(start) & floor
        return rings

    def flood(self, start: int, floor: int) -> int:
        """All the floor that can be reached from the start."""
        reached = start
        while start:
            start = self.step(start) & floor & ~reached
            reached |= start
        return reached

    def path(self, start: int, goal: int, floor: int) -> int:
        """A shortest path over the floor from any start square to any goal square, or 0."""
        rings = self.rings(start, floor, until=goal)
        if not rings or not rings[-1] & goal:
            return 0
        path = 0
        wanted = goal
        for ring in reversed(rings):
            square = lowest(ring & wanted)
            path |= square
            wanted = self.step(square)
        return path


def lowest(mask: int) -> int:
    """The first square of a mask, as a mask."""
    return mask & -mask


def bits(mask: int) -> Iterator[int]:
    """Each square of a mask, as a mask, in reading order."""
    while mask:
        bit = mask & -mask
        yield bit
        mask ^= bit


class Board:
    """Rooms and corridors, from rows of letters. An area is a room's letter or `CORRIDOR`."""

    def __init__(self, rows: tuple[str, ...]) -> None:
        self.width = len(rows[0])
        self.height = len(rows)
        self.area = {(x, y): letter for y, row in enumerate(rows) for x, letter in enumerate(row)}
        self.bit = {(x, y): 1 << (y * self.width + x) for x, y in self.area}
        self.rooms = sorted(set(self.area.values()) - {CORRIDOR})
        grouped: dict[str, list[Square]] = {}
        for square, letter in self.area.items():
            grouped.setdefault(letter, []).append(square)
        self.squares = {letter: frozenset(squares) for letter, squares in grouped.items()}
        self.floor = {letter: self.mask(squares) for letter, squares in grouped.items()}

    def mask(self, squares: Iterable[Square]) -> int:
        """Squares as a mask."""
        mask = 0
        for square in squares:
            mask |= self.bit[square]
        return mask

    def square(self, bit: int) -> Square:
        """The square of a one-square mask."""
        y, x = divmod(bit.bit_length() - 1, self.width)
        return x, y

    def unmask(self, mask: int) -> tuple[Square, ...]:
        """A mask's squares, in reading order."""
        return tuple(map(self.square, bits(mask)))

    @cached_property
    def walled(self) -> Adjacency:
        """The steps that cross no wall."""
        area = self.area
        east = self.mask((x, y) for x, y in area if area.get((x + 1, y)) == area[x, y])
        south = self.mask((x, y) for x, y in area if area.get((x, y + 1)) == area[x, y])
        return Adjacency(east, south, self.width)

    def ways(self, doors: Iterable[Edge]) -> Adjacency:
        """The steps that cross no wall except by these doors."""
        east, south, width = self.walled
        for first, second in doors:
            if first[1] == second[1]:
                east |= self.bit[first]
            else:
                south |= self.bit[first]
        return Adjacency(east, south, width)

    @cached_property
    def door_places(self) -> dict[str, dict[str, list[Edge]]]:
        """For each room and each area beside it, the edges between them."""
        places: dict[str, dict[str, list[Edge]]] = {room: {} for room in self.rooms}
        for room in self.rooms:
            for edge in walls(self.squares[room]):
                for square in edge:
                    if self.area.get(square, room) != room:
                        places[room].setdefault(self.area[square], []).append(edge)
        return places

    def run(self, square: Square, dx: int, dy: int, floor: int) -> list[Square]:
        """The unbroken straight line of floor through a square."""
        line = [square]
        for sign in (1, -1):
            x = square[0] + sign * dx
            y = square[1] + sign * dy
            while self.bit.get((x, y), 0) & floor:
                line.append((x, y))
                x += sign * dx
                y += sign * dy
        return line

    @cached_property
    def lanes(self) -> list[int]:
        """The pairs of squares that lie side by side across a double-width corridor."""
        corridor = self.floor[CORRIDOR]
        pairs = set()
        for square in self.squares[CORRIDOR]:
            for dx, dy in ((1, 0), (0, 1)):
                run = self.run(square, dx, dy, corridor)
                if len(run) == 2:
                    pairs.add(self.mask(run))
        return sorted(pairs)

    def widened(self, mask: int) -> int:
        """Corridor squares together with those beside them in a double-width corridor."""
        for pair in self.lanes:
            if pair & mask:
                mask |= pair
        return mask


@cache
def board_of(rows: tuple[str, ...]) -> Board:
    """The board with these rows."""
    return Board(rows)


@lru_cache(maxsize=1024)
def footprints(board: Board, room: str, width: int, height: int) -> list[int]:
    """Every place in a room for a piece of some size, either way round.

    Long thin pieces stand against a wall.
    """
    inside = board.squares[room]
    allowed = inside
    if min(width, height) == 1 < max(width, height):
        allowed = frozenset(square for square in inside if not inside.issuperset(beside(square)))
    masks = []
    for size in sorted({(width, height), (height, width)}):
        for corner in sorted(inside):
            place = block(*corner, *size)
            if allowed.issuperset(place):
                masks.append(board.mask(place))
    return masks


def area_name(area: str) -> str:
    """Such as "room E" or "the corridor"."""
    return "the corridor" if area == CORRIDOR else f"room {area}"
