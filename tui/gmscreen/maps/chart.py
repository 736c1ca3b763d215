"""A map as data. The console, the text commands and the printed page all draw from this."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

Square = tuple[int, int]
Edge = tuple[Square, Square]
Spot = Square | Edge
Light = Literal["rock", "hidden", "lit"]
DoorKind = Literal["closed", "open", "secret"]
MarkKind = Literal[
    "label",
    "stairs",
    "monster",
    "boss",
    "met",
    "ally",
    "trap",
    "furniture",
    "block",
    "goal",
    "treasure",
    "note",
    "marker",
    "hot",
]
Role = DoorKind | MarkKind
FIGURES = frozenset({"monster", "boss", "met", "ally"})
"""The roles that stand apart from their neighbours. A "met" monster is drawn by its key."""


class Area(NamedTuple):
    """Squares with walls around them. Areas that share a name have no wall between them."""

    name: str
    squares: frozenset[Square]
    light: Light = "lit"
    tint: int = 0


class Picture(NamedTuple):
    """What a drawn map needs of a piece: its miniature, furniture, trap or letter as `key`."""

    key: str = ""
    squares: tuple[Square, ...] = ()
    facing: str = ""


class Mark(NamedTuple):
    """What stands on a square, as a glyph two characters wide.

    A figure with a `short` letter is drawn by that where squares touch. A mark with `captions` is
    one piece: the first of them that fits is written across its `footprint`, or else its glyph.
    """

    glyph: str
    role: Role
    name: str = ""
    short: str = ""
    captions: tuple[str, ...] = ()
    footprint: tuple[Square, ...] = ()
    picture: Picture | None = None

    @property
    def letter(self) -> str:
        """The mark in one character."""
        return self.short or self.glyph[0]


@dataclass(frozen=True)
class Chart:
    """Areas, the marks on their squares, the doors on their walls, and where the party is."""

    areas: tuple[Area, ...]
    marks: Mapping[Square, Mark]
    doors: Mapping[Edge, DoorKind]
    locked: frozenset[Edge] = frozenset()
    party: frozenset[Square] = frozenset()
    has_wide_doors: bool = False
    """Whether two doors side by side are the halves of one."""

    @cached_property
    def floor(self) -> dict[Square, Area]:
        """The area that each square belongs to."""
        floor: dict[Square, Area] = {}
        for area in self.areas:
            floor.update(dict.fromkeys(area.squares, area))
        return floor

    @cached_property
    def outlines(self) -> list[frozenset[Square]]:
        """The squares inside each continuous wall."""
        joined: dict[str, frozenset[Square]] = {}
        for area in self.areas:
            if area.name in joined:
                joined[area.name] |= area.squares
            else:
                joined[area.name] = area.squares
        return [squares for squares in joined.values() if squares]

    @cached_property
    def wall_lines(self) -> tuple[set[int], set[int]]:
        """The upright and the level grid lines that have a wall somewhere."""
        lines = [_wall_lines(squares) for squares in self.outlines]
        return {x for xs, _ in lines for x in xs}, {y for _, ys in lines for y in ys}


def edge(a: Square, b: Square) -> Edge:
    """The edge between two neighbouring squares, upper or left square first."""
    return (a, b) if a < b else (b, a)


def squares_of(spot: Any) -> tuple[Square, ...]:
    """The square itself, or the two on either side of an edge."""
    return (spot,) if isinstance(spot[0], int) else tuple(spot)


def beside(square: Square) -> tuple[Square, ...]:
    """The four neighbours, clockwise from north."""
    x, y = square
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def block(x: int, y: int, width: int, height: int) -> tuple[Square, ...]:
    """The squares of a rectangle, in reading order."""
    return tuple((x + dx, y + dy) for dy in range(height) for dx in range(width))


def apart(a: Square, b: Square) -> int:
    """The distance in orthogonal steps, walls aside."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def bearing(start: Square, end: Square) -> str:
    """Such as "north-east", with north at the top of the map."""
    dx = end[0] - start[0]
    dy = end[1] - start[1]
    points = []
    if 2 * abs(dy) > abs(dx):
        points.append("south" if dy > 0 else "north")
    if 2 * abs(dx) > abs(dy):
        points.append("east" if dx > 0 else "west")
    return "-".join(points) or "here"


@lru_cache(maxsize=4096)
def walls(squares: frozenset[Square]) -> tuple[Edge, ...]:
    """The edges around a set of squares."""
    edges = []
    for square in sorted(squares):
        for neighbour in beside(square):
            if neighbour not in squares:
                edges.append(edge(square, neighbour))
    return tuple(edges)


@lru_cache(maxsize=4096)
def _wall_lines(squares: frozenset[Square]) -> tuple[set[int], set[int]]:
    around = walls(squares)
    upright = {second[0] for first, second in around if first[1] == second[1]}
    level = {second[1] for first, second in around if first[0] == second[0]}
    return upright, level


def initials(name: str) -> str:
    """A two-character glyph for a name: "Or" for Orc, "DW" for Dread Warrior."""
    head = name.partition(" of ")[0]
    words = re.sub(r"[^0-9A-Za-z\s]", "", head).split()
    if not words:
        return "??"
    if len(words) == 1:
        return words[0][:2].title().ljust(2)
    return (words[0][0] + words[-1][0]).upper()
