"""The tiles' real shapes, and how one is laid behind a doorway."""

from collections.abc import Iterator, Set
from functools import lru_cache
from typing import NamedTuple

from gmscreen.maps.chart import Edge, Square, block, edge

AHEAD, LEFT, RIGHT = (0, 1), (-1, 0), (1, 0)
FACINGS = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Doorway(NamedTuple):
    """Two squares against a wall, and the direction that leads out through it."""

    squares: tuple[Square, Square]
    facing: Square

    @property
    def beyond(self) -> tuple[Square, Square]:
        """The two squares on the far side."""
        (a, b), (dx, dy) = self
        return (a[0] + dx, a[1] + dy), (b[0] + dx, b[1] + dy)

    @property
    def edges(self) -> tuple[Edge, Edge]:
        """The two edges that a door here covers."""
        return edge(self.squares[0], self.beyond[0]), edge(self.squares[1], self.beyond[1])

    @property
    def reverse(self) -> "Doorway":
        """The same door, seen from the other side."""
        return Doorway(self.beyond, (-self.facing[0], -self.facing[1]))


class Shape(NamedTuple):
    """Squares as (rightward, forward) from the entry wall.

    `entries` are the columns at which the entry door may start, best first. `exits` are the doorways that rolled
    doors take, one on each wall. `use` is the table that says what the tile is for.
    """

    name: str
    squares: tuple[Square, ...]
    entries: tuple[int, ...] = (0,)
    exits: tuple[Doorway, ...] = ()
    use: str = ""
    contents: int = 1


def _exit(across: int, forward: int, facing: Square) -> Doorway:
    second = (across + 1, forward) if facing == AHEAD else (across, forward + 1)
    return Doorway(((across, forward), second), facing)


SMALL_ROOM = Shape("small room", block(0, 0, 2, 2), use="warhammer_quest.sub_table_one")
ROOM = Shape(
    "room",
    block(0, 0, 4, 4),
    (1, 0, 2),
    (_exit(1, 3, AHEAD), _exit(0, 1, LEFT), _exit(3, 1, RIGHT)),
    "warhammer_quest.sub_table_two",
)
CORRIDOR = Shape(
    "corridor", block(0, 0, 2, 6), exits=(_exit(0, 5, AHEAD), _exit(0, 4, LEFT), _exit(1, 4, RIGHT))
)
OBJECTIVE = Shape(
    "objective room", block(0, 0, 4, 8), (1, 0, 2), use="warhammer_quest.sub_table_four", contents=3
)
SHAPES = {
    shape.name: shape
    for shape in (
        SMALL_ROOM,
        ROOM,
        CORRIDOR,
        OBJECTIVE,
        Shape("passage", block(0, 0, 2, 6), exits=(_exit(0, 5, AHEAD),)),
        Shape("dead end", block(0, 0, 2, 3)),
        Shape("right turn", block(0, 0, 2, 2) + block(0, 2, 4, 2), exits=(_exit(3, 2, RIGHT),)),
        Shape("left turn", block(2, 0, 2, 2) + block(0, 2, 4, 2), (2,), (_exit(0, 2, LEFT),)),
        Shape(
            "T-junction",
            block(2, 0, 2, 2) + block(0, 2, 6, 2),
            (2,),
            (_exit(0, 2, LEFT), _exit(5, 2, RIGHT)),
        ),
    )
}


class Laid(NamedTuple):
    """A shape on the grid. Its squares run from the entry to the far end."""

    shape: Shape
    squares: tuple[Square, ...]
    exits: tuple[Doorway, ...]


def lay(shape: Shape, doorway: Doorway, occupied: Set[Square]) -> Laid | None:
    """The shape behind a doorway, slid along it if need be; None if it cannot fit."""
    fx, fy = doorway.facing
    rx, ry = -fy, fx
    x, y = min(doorway.beyond, key=lambda square: square[0] * rx + square[1] * ry)

    def placed(square: Square, entry: int) -> Square:
        across, forward = square[0] - entry, square[1]
        return x + across * rx + forward * fx, y + across * ry + forward * fy

    for entry in shape.entries:
        if occupied.isdisjoint(squares := tuple(placed(square, entry) for square in shape.squares)):
            exits = []
            for (a, b), (across, forward) in shape.exits:
                first, second = sorted((placed(a, entry), placed(b, entry)))
                exits.append(
                    Doorway(
                        (first, second), (across * rx + forward * fx, across * ry + forward * fy)
                    )
                )
            return Laid(shape, squares, tuple(exits))
    return None


@lru_cache(maxsize=1024)
def walls_of(squares: tuple[Square, ...]) -> list[list[Doorway]]:
    """For each straight wall of a tile, the doorways along it, the most central first."""
    return [
        sorted(wall, key=lambda doorway: abs(2 * wall.index(doorway) + 1 - len(wall)))
        for facing in FACINGS
        for wall in _walls_facing(set(squares), facing)
    ]


def _walls_facing(inside: set[Square], facing: Square) -> Iterator[list[Doorway]]:
    along = (abs(facing[1]), abs(facing[0]))
    rim = {(x, y) for x, y in inside if (x + facing[0], y + facing[1]) not in inside}
    for x, y in sorted(rim):
        if (x - along[0], y - along[1]) not in rim:
            wall = []
            while (following := (x + along[0], y + along[1])) in rim:
                wall.append(Doorway(((x, y), following), facing))
                x, y = following
            yield wall
