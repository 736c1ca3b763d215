"""The tiles' real shapes, and how one is laid behind a doorway."""

from collections.abc import Iterator, Set
from functools import lru_cache
from typing import NamedTuple

from gmscreen.maps.chart import Edge, Square, block, edge

AHEAD = (0, 1)
LEFT = (-1, 0)
RIGHT = (1, 0)
FACINGS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def _step(square: Square, direction: Square) -> Square:
    return square[0] + direction[0], square[1] + direction[1]


class Doorway(NamedTuple):
    """Two squares against a wall, and the direction that leads out through it."""

    squares: tuple[Square, Square]
    facing: Square

    @property
    def beyond(self) -> tuple[Square, Square]:
        """The two squares on the far side."""
        first, second = self.squares
        return _step(first, self.facing), _step(second, self.facing)

    @property
    def edges(self) -> tuple[Edge, Edge]:
        """The two edges that a door here covers."""
        beyond = self.beyond
        return edge(self.squares[0], beyond[0]), edge(self.squares[1], beyond[1])

    @property
    def reverse(self) -> "Doorway":
        """The same door, seen from the other side."""
        dx, dy = self.facing
        return Doorway(self.beyond, (-dx, -dy))


class Shape(NamedTuple):
    """Squares as (rightward, forward) from the entry wall.

    `name` is its id in table files. `entries` are the columns at which the entry door may start,
    best first. `exits` are the doorways that rolled doors take, one on each wall. `use` is the
    table that says what the tile is for.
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
    entries=(1, 0, 2),
    exits=(_exit(1, 3, AHEAD), _exit(0, 1, LEFT), _exit(3, 1, RIGHT)),
    use="warhammer_quest.sub_table_two",
)
CORRIDOR = Shape(
    "corridor",
    block(0, 0, 2, 6),
    exits=(_exit(0, 5, AHEAD), _exit(0, 4, LEFT), _exit(1, 4, RIGHT)),
)
OBJECTIVE = Shape(
    "objective room",
    block(0, 0, 4, 8),
    entries=(1, 0, 2),
    use="warhammer_quest.sub_table_four",
    contents=3,
)
_OTHER_SHAPES = (
    Shape("passage", block(0, 0, 2, 6), exits=(_exit(0, 5, AHEAD),)),
    Shape("dead end", block(0, 0, 2, 3)),
    Shape(
        "right turn",
        block(0, 0, 2, 2) + block(0, 2, 4, 2),
        exits=(_exit(3, 2, RIGHT),),
    ),
    Shape(
        "left turn",
        block(2, 0, 2, 2) + block(0, 2, 4, 2),
        entries=(2,),
        exits=(_exit(0, 2, LEFT),),
    ),
    Shape(
        "T-junction",
        block(2, 0, 2, 2) + block(0, 2, 6, 2),
        entries=(2,),
        exits=(_exit(0, 2, LEFT), _exit(5, 2, RIGHT)),
    ),
)
SHAPES = {shape.name: shape for shape in (SMALL_ROOM, ROOM, CORRIDOR, OBJECTIVE, *_OTHER_SHAPES)}


class Laid(NamedTuple):
    """A shape on the grid. Its squares run from the entry to the far end."""

    shape: Shape
    squares: tuple[Square, ...]
    exits: tuple[Doorway, ...]


def lay(shape: Shape, doorway: Doorway, occupied: Set[Square]) -> Laid | None:
    """The shape behind a doorway, slid along it if need be; None if it cannot fit."""
    right_x, right_y = _turned(RIGHT, doorway.facing)
    left_x, left_y = min(doorway.beyond, key=lambda at: at[0] * right_x + at[1] * right_y)
    for entry in shape.entries:
        origin = (left_x - entry * right_x, left_y - entry * right_y)
        squares = _placed(shape.squares, origin, doorway.facing)
        if not occupied.isdisjoint(squares):
            continue
        exits = []
        for exit in shape.exits:
            first, second = sorted(_placed(exit.squares, origin, doorway.facing))
            exits.append(Doorway((first, second), _turned(exit.facing, doorway.facing)))
        return Laid(shape, squares, tuple(exits))
    return None


def _turned(offset: Square, facing: Square) -> Square:
    """A (rightward, forward) offset on the grid, for someone who faces that way."""
    rightward, forward = offset
    dx, dy = facing
    return forward * dx - rightward * dy, forward * dy + rightward * dx


@lru_cache(maxsize=256)
def _all_turned(offsets: tuple[Square, ...], facing: Square) -> list[Square]:
    return [_turned(offset, facing) for offset in offsets]


def _placed(offsets: tuple[Square, ...], origin: Square, facing: Square) -> tuple[Square, ...]:
    x, y = origin
    return tuple([(x + dx, y + dy) for dx, dy in _all_turned(offsets, facing)])


@lru_cache(maxsize=1024)
def walls_of(squares: tuple[Square, ...]) -> list[list[Doorway]]:
    """For each straight wall of a tile, the doorways along it, the most central first."""
    inside = set(squares)
    walls: list[list[Doorway]] = []
    for facing in FACINGS:
        walls += map(_central_first, _walls_facing(inside, facing))
    return walls


def _central_first(wall: list[Doorway]) -> list[Doorway]:
    middle = (len(wall) - 1) / 2
    return sorted(wall, key=lambda doorway: abs(wall.index(doorway) - middle))


def _walls_facing(inside: set[Square], facing: Square) -> Iterator[list[Doorway]]:
    along = (abs(facing[1]), abs(facing[0]))
    back = (-along[0], -along[1])
    rim = {square for square in inside if _step(square, facing) not in inside}
    starts = [square for square in sorted(rim) if _step(square, back) not in rim]
    for square in starts:
        wall = []
        while _step(square, along) in rim:
            following = _step(square, along)
            wall.append(Doorway((square, following), facing))
            square = following
        yield wall
