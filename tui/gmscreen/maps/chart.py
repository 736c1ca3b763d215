"""A map as data. The console, the text commands and the printed page all draw from this."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

Square = tuple[int, int]
Edge = tuple[Square, Square]
Light = Literal["rock", "hidden", "lit"]
DoorKind = Literal["closed", "open", "secret"]
Role = (
    DoorKind
    | Literal[
        "label",
        "stairs",
        "monster",
        "boss",
        "ally",
        "trap",
        "furniture",
        "block",
        "goal",
        "treasure",
        "fallen",
    ]
)


class Area(NamedTuple):
    """Squares with walls around them. Areas that share a name have no wall between them."""

    name: str
    squares: frozenset[Square]
    light: Light = "lit"
    tint: int = 0


class Mark(NamedTuple):
    """What stands on a square, as a glyph two characters wide."""

    glyph: str
    role: Role
    name: str = ""


@dataclass(frozen=True)
class Chart:
    """Areas, the marks on their squares, and the doors on their walls."""

    areas: tuple[Area, ...]
    marks: Mapping[Square, Mark]
    doors: Mapping[Edge, DoorKind]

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
            joined[area.name] = (
                joined[area.name] | area.squares if area.name in joined else area.squares
            )
        return [squares for squares in joined.values() if squares]


def edge(a: Square, b: Square) -> Edge:
    """The edge between two neighbouring squares, upper or left square first."""
    return (a, b) if a < b else (b, a)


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
    dx, dy = end[0] - start[0], end[1] - start[1]
    upright = ("south" if dy > 0 else "north") if 2 * abs(dy) > abs(dx) else ""
    level = ("east" if dx > 0 else "west") if 2 * abs(dx) > abs(dy) else ""
    return "-".join(filter(None, (upright, level))) or "here"


@lru_cache(maxsize=4096)
def walls(squares: frozenset[Square]) -> tuple[Edge, ...]:
    """The edges around a set of squares."""
    return tuple(
        edge(at, other) for at in sorted(squares) for other in beside(at) if other not in squares
    )


def initials(name: str) -> str:
    """A two-character glyph for a name: "Or" for Orc, "DW" for Dread Warrior."""
    words = [
        "".join(c for c in word if c.isascii() and c.isalnum())
        for word in name.split(" of ")[0].split()
    ]
    words = [word for word in words if word] or ["??"]
    return (words[0][0] + words[-1][0]).upper() if len(words) > 1 else words[0][:2].title().ljust(2)
