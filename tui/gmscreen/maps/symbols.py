"""Our drawings of pieces and figures, as SVG paths. A square is 20 units, and they face south."""

from math import cos, pi, sin
from typing import NamedTuple

UNIT = 20
Layer = tuple[str, str]
"""A class of `map.css`, and a path."""


class Symbol(NamedTuple):
    """Layers from the bottom up, and the squares that they cover."""

    layers: tuple[Layer, ...]
    width: int = 1
    height: int = 1
    turns: bool = False


def box(x: float, y: float, width: float, height: float) -> str:
    """The path of a rectangle."""
    return f"M{x:g} {y:g}h{width:g}v{height:g}h{-width:g}z"


def disc(x: float, y: float, radius: float) -> str:
    """The path of a circle."""
    arc = f"a{radius:g} {radius:g} 0 1 0"
    return f"M{x - radius:g} {y:g}{arc} {2 * radius:g} 0{arc} {-2 * radius:g} 0z"


def _upright(*layers: Layer) -> Symbol:
    return Symbol(layers)


def _turning(width: int, height: int, *layers: Layer) -> Symbol:
    return Symbol(layers, width, height, turns=True)


def _books(*starts: float) -> str:
    return "".join(box(x, 5, 3, 7.5 + x % 3) for x in starts)


def _sword(x: float) -> str:
    return f"M{x} 2.5l1.6 2.5v8h2.2v1.4h-3v3.4h-1.6v-3.4h-3v-1.4h2.2v-8z"


_TOP = box(3, 3, 54, 34)
_SHELF = box(2, 2, 56, 15)
_BOOKCASE = _turning(
    3,
    1,
    ("wood", _SHELF),
    ("ink", box(4, 4, 52, 11)),
    ("paper", _books(5, 8.5, 12, 22, 25.5, 29, 41, 44.5, 48, 51.5)),
    ("gold", "M15.5 5.8l2.8-.8 2.6 8-2.8.9zM33 5h7v3h-7zM33.5 8.4h6v3h-6z"),
)
_TOMB = _turning(
    2,
    3,
    ("stone", box(3, 3, 34, 54)),
    ("paper", "M14 7h12l7 12-5 34H12L7 19z"),
    ("line", disc(20, 15, 3.6) + "M13 22q7-4 14 0l-3 26h-8zM13 22l7 6 7-6"),
    ("ink", "M19.2 24h1.6v4h3.2v1.5h-3V44l-1 2.5-1-2.5V29.5h-3V28h3.2z"),
)
_CHEST: tuple[Layer, ...] = (
    ("wood", "M2.5 16.5V8q0-4 4-4h7q4 0 4 4v8.5z"),
    ("line", "M2.5 9.5h15M6 4v12.5M14 4v12.5"),
    ("gold", box(8.4, 8, 3.2, 4.2)),
)
_PIT = "M3 7l3-4 5 1 4-1 3 5-1 4 1 4-5 2-4-1-5 1-2-5z"

FURNITURE = {
    "table": _turning(
        3,
        2,
        ("wood", _TOP),
        ("grain", "M3 11.5h54M3 20h54M3 28.5h54M8 3v34M52 3v34"),
        ("paper", disc(21, 18, 6) + disc(41, 25, 3)),
        ("line", disc(21, 18, 3.6) + "M44 23.5h2.2v3H44M30.5 12.5v11"),
    ),
    "treasure chest": _upright(*_CHEST),
    "bookcase": _BOOKCASE,
    "bookshelf": _BOOKCASE,
    "throne": _upright(
        ("wood", "M5.5 12V2.5l2.3 2L10 1.5l2.2 3 2.3-2V12z"),
        ("cloth", box(7.5, 6.5, 5, 5.5)),
        ("wood", "M2.5 9.5h3v3h9v-3h3V18h-3v-2.5h-9V18h-3z"),
    ),
    "alchemist's bench": _turning(
        3,
        2,
        ("wood", _TOP),
        ("grain", "M3 10h54M16 3v7M30 3v7M44 3v7"),
        ("paper", "M12 13h5v7l6 12H6l6-12zM29 14h4v6a6.5 6.5 0 1 1-4 0zM42 16h4v14h-4z"),
        ("paper", box(49, 20, 4, 10)),
        ("ink", "M9 26h11l3 6H6zM24.5 26.2h13a6.5 6.5 0 0 1-13 0zM42 23h4v7h-4z"),
    ),
    "sorcerer's table": _turning(
        3,
        2,
        ("stone", "M8 3h44l5 5v24l-5 5H8l-5-5V8z"),
        ("cloth", box(16, 10, 28, 21)),
        ("paper", "M30 11q-6-4-12-2v19q6-2 12 1 6-3 12-1V9q-6-2-12 2z"),
        ("line", "M30 11v18M21 14h6M21 18h6M21 22h6M36 14l2.4 7.5-6.3-4.6h7.8l-6.3 4.6z"),
        ("paper", box(8, 19, 3.6, 10) + box(48.4, 19, 3.6, 10)),
        ("gold", "M9.8 11q4 6 0 7-4-1 0-7zM50.2 11q4 6 0 7-4-1 0-7z"),
    ),
    "tomb": _TOMB,
    "stone tomb": _TOMB,
    "torture rack": _turning(
        2,
        3,
        ("wood", box(6, 3, 28, 54)),
        ("grain", "M10 3v54M30 3v54M10 24h20M10 30h20M10 36h20"),
        ("stone", box(3, 7, 34, 5) + box(3, 48, 34, 5)),
        ("line", "M15 12v5M25 12v5M15 43v5M25 43v5M3 4v11M37 45v11"),
        ("paper", "".join(disc(x, y, 2.4) for x in (15, 25) for y in (19, 41))),
    ),
    "cupboard": _turning(
        3,
        1,
        ("wood", _SHELF),
        ("line", box(6, 5, 19, 9) + box(35, 5, 19, 9) + "M30 2v15"),
        ("ink", disc(27.5, 9.5, 1.2) + disc(32.5, 9.5, 1.2)),
    ),
    "weapons rack": _turning(
        3,
        1,
        ("wood", box(2, 7, 56, 4.5) + box(2, 2, 3.5, 16) + box(54.5, 2, 3.5, 16)),
        ("paper", _sword(12) + _sword(48) + "M21 1.5l2.2 5.5h-1.4v11h-1.6V7h-1.4z"),
        ("paper", "M38 2.5h1.6V18H38zM39.6 4l3.4-1.5q1.6 3 0 6L39.6 7z"),
        ("cloth", "M25.5 4h9v6q0 4.5-4.5 6.5-4.5-2-4.5-6.5z"),
    ),
    "fireplace": _turning(
        3,
        1,
        ("stone", _SHELF),
        ("grain", "M2 7h14M2 12h12M44 7h14M46 12h12M9 2v5M7 12v5M51 2v5M53 12v5M11 7v5M49 7v5"),
        ("ink", "M15 17v-5q0-8 15-8t15 8v5z"),
        ("gold", "M24 16.5q-3-4 1-8 0 3 2 3 0-4 3.5-6.5 0 4 2.5 6 2-1 2-3 4 4.5 1 8.5z"),
    ),
    "chair": _upright(("wood", "M6 3h8v8h1.5v7h-2v-4h-7v4h-2v-7H6z"), ("line", "M6 11h8M6 6h8")),
    "barrel of ale": _upright(
        ("wood", "M6 3h8q4 7 0 14H6q-4-7 0-14z"), ("line", "M4.6 6.5h10.8M4.6 13.5h10.8M10 3v14")
    ),
    "statue": _upright(
        ("stone", box(4, 14.5, 12, 3.5)),
        ("paper", "M7.5 14.5l.5-4-2 .5 1-4h6l1 4-2-.5.5 4z" + disc(10, 4.5, 2.2)),
    ),
    "font": _upright(
        ("stone", "M3 7h14q-1 5-5.5 5.5V15l3 2.5h-9l3-2.5v-2.5Q4 12 3 7z"),
        ("line", "M10 7V3M10 4.5q-2-3.5-4 0M10 4.5q2-3.5 4 0"),
    ),
    "altar": _turning(
        2,
        1,
        ("stone", box(3, 3, 34, 14)),
        ("cloth", "M14 3h12v13l-6 3-6-3z"),
        ("gold", disc(8.5, 10, 2) + disc(31.5, 10, 2) + "M20 6l3 4-3 4-3-4z"),
    ),
    "large pit": _upright(("ink", _PIT)),
    "lava pit": _upright(("cloth", _PIT), ("glint", "M5 8q2.5-2 5 0t5 0M5 13q2.5-2 5 0t5 0")),
}
"""By the furniture's key in the box or in the tables, in small letters."""

_WARNING: Layer = ("hazard", box(1.8, 1.8, 16.4, 16.4))
TRAPS = {
    "pit": _upright(
        _WARNING,
        ("ink", box(4, 4, 12, 12)),
        ("bright", "M5 15l1.7-7 1.6 7L10 6l1.7 9 1.6-7 1.7 7z"),
    ),
    "spear": _upright(
        _WARNING,
        ("ink", "M16.5 3.5l-2 7-2-2-7.8 7.8-1-1 7.8-7.8-2-2z"),
    ),
    "falling_block": _upright(
        _WARNING,
        ("ink", "M5 11l3-2.5h5l2.5 3-1.5 4.5H6z"),
        ("line", "M6.5 4v3.5M10 3.5v3.5M13.5 4v3.5"),
    ),
    "chest": _upright(
        _WARNING,
        ("ink", "M4 15.5V8q0-3.5 3.5-3.5h5Q16 4.5 16 8v7.5z"),
        ("bright", "M4.8 8.5h10.4l-1.3 4-1.3-2.8-1.3 2.8L10 9.7l-1.3 2.8-1.3-2.8-1.3 2.8z"),
    ),
}
"""By the trap's id."""
TRAP = _upright(_WARNING, ("ink", "M8.5 4.5h3l-.7 7.5H9.2z" + disc(10, 14.6, 1.4)))

STAIRS = _turning(
    2,
    2,
    ("paper", disc(20, 20, 18)),
    ("stone", "M20 20V2A18 18 0 0 0 2 20z"),
    ("ink", "M20 20V2a18 18 0 0 0-9 2.4z" + disc(20, 20, 3.2)),
    ("line", "M2 20h36M20 2v36M4.4 11l31.2 18M4.4 29l31.2-18M11 4.4l18 31.2M11 35.6L29 4.4"),
)
STEPS = _upright(("paper", box(2, 2, 16, 16)), ("line", "M2 6h16M2 10h16M2 14h16"))
_DOORWAY: Layer = ("paper", box(3, 17, 14, 6))
WAY_IN = _turning(1, 1, _DOORWAY, ("solid", "M10 3l6 7h-3.5v5h-5v-5H4z"))
WAY_OUT = _turning(1, 1, _DOORWAY, ("gold", "M10 15l6-7h-3.5V3h-5v5H4z"))
EXIT = _upright(("gold", "M18 10l-8 7v-4H3V7h7V3z"))
BLOCK = _upright(
    ("rubble", box(0.6, 0.6, 18.8, 18.8)),
    ("glint", "M1 7h18M1 13h18M7 1v6M14 1v6M10.5 7v6M5 13v6M14 13v6"),
)
GOAL = _upright(
    ("gold", "M10 1.8l2.3 5.6 6 .4-4.6 3.9 1.5 5.9-5.2-3.2-5.2 3.2 1.5-5.9L1.7 7.8l6-.4z")
)
TREASURE = _upright(
    ("gold", "M6.5 5.5h7l3 4-6.5 7-6.5-7z"),
    ("grain", "M3.5 9.5h13M8.5 5.5l-1 4 2.5 7 2.5-7-1-4"),
)
NOTE = _upright(("note", "M3 2.5h10.5L17 6v11.5H3z"))
MARKER = _upright(("paper", "M10 1.5l8.5 8.5-8.5 8.5L1.5 10z"))

DOORS = {
    "closed": _turning(1, 1, ("door", box(3, 7, 14, 6))),
    "open": _turning(
        1, 1, ("gap", box(3, 8, 14, 4)), ("solid", box(2, 7, 2.4, 6) + box(15.6, 7, 2.4, 6))
    ),
    "secret": _upright(
        ("secret", disc(10, 10, 4.8)),
        ("line", "M12 8q-.5-1.1-2-1.1c-2.6 0-2.6 2.6 0 3.1s2.6 3.1 0 3.1Q8.5 13.1 8 12"),
    ),
}
"""Each lies on a wall that runs across the middle of its square."""
LOCK = _upright(
    ("door", disc(10, 10, 6.6)),
    ("shackle", "M7.6 9V7.8a2.4 2.4 0 0 1 4.8 0v2"),
    ("ink", box(6.4, 8.6, 7.2, 5.6)),
    ("bright", disc(10, 10.7, 1.2) + box(9.5, 11, 1, 2.6)),
)


def _spikes() -> str:
    points = []
    for step in range(24):
        radius = 8.6 if step % 2 else 11.2
        angle = step * pi / 12
        points.append(f"{10 + radius * sin(angle):.1f} {10 - radius * cos(angle):.1f}")
    return f"M{'L'.join(points)}z"


MONSTER: Layer = ("foe", disc(10, 10, 8.7))
BOSS: Layer = ("boss", _spikes())
FRIEND: Layer = ("friend", "M10 1.5q4 2 7.5 2v6q0 6.5-7.5 9-7.5-2.5-7.5-9v-6q3.5 0 7.5-2z")
HEROES = Symbol((FRIEND, ("ink", "M10 3.8l1.2 2v5.4h2.3v1.3h-2.8V16H9.3v-3.5H6.5v-1.3h2.3V5.8z")))

_GLARE = "M6.8 8l2.6 1.2-2.2.9zM13.2 8l-2.6 1.2 2.2.9z"
FACES = {
    "goblin": (
        "M2.3 6.2l4.5 1.3Q10 3.5 13.2 7.5l4.5-1.3-3.7 5-4 5-4-5z",
        _GLARE + "M7.6 11.6q2.4 1.2 4.8 0L10 14z",
    ),
    "orc": (
        "M6.5 4.8h7l1 3.2 2-1-1.2 3.8.2 3L13 16H7l-2.5-2.2.2-3L3.5 7l2 1z",
        _GLARE + "M6.2 14.3v-2.8l1.2 2 .9-1.5h3.4l.9 1.5 1.2-2v2.8z",
    ),
    "abomination": (
        "M10 2.8l1.5 3 2.5-1.3-.2 3L17.3 9l-2.3 2q0 5-5 5t-5-5L2.7 9l3.5-1.5-.2-3 2.5 1.3z",
        disc(7.4, 9, 1.2) + disc(12.6, 9, 1.2) + "M6.8 14q3.2-5 6.4 0l-1.6-1-1.6 1-1.6-1z",
    ),
    "skeleton": (
        "M7.2 16v-3Q4.8 12 4.8 9q0-5.2 5.2-5.2T15.2 9q0 3-2.4 4v3z",
        disc(7.7, 9.2, 1.6)
        + disc(12.3, 9.2, 1.6)
        + "M10 10.8l.9 1.8H9.1zM8.6 14h.6v2h-.6zM10.8 14h.6v2h-.6z",
    ),
    "zombie": (
        "M5.5 6l2-2h3l.5 2 1.5-1.3 2 1.3v6L12 16.5H8L5.5 12z",
        disc(7.9, 8.8, 1.5) + box(10.8, 8.6, 2.6, 0.8) + "M7.8 12.4l4.6-.7-1 3.2H8.8z",
    ),
    "mummy": (
        "M5.5 8q0-4.5 4.5-4.5T14.5 8v4q0 4.5-4.5 4.5T5.5 12z",
        "M5.5 6.4l9-1v.6l-9 1zM5.5 10.6l9 1.2v.6l-9-1.2zM5.5 14.2l9-1.2v.6l-9 1.2z"
        "M6.8 8.2h2.4v1.5H6.8zM10.8 8.2h2.4v1.5h-2.4z",
    ),
    "dread warrior": (
        "M6.2 9Q2.3 8 4.5 3.8 5 6.5 7.3 6.5 10 4 12.7 6.5 15 6.5 15.5 3.8 17.7 8 13.8 9"
        "v5.5L10 17l-3.8-2.5z",
        "M7.2 9h5.6v1.5h-2.1V15H9.3v-4.5H7.2z",
    ),
    "gargoyle": (
        "M10 6.5l2-2.5.3 4L15 4.8q3.5 3.5 2.3 8.2l-2-2-1 2.3L13 12"
        "l-3 5-3-5-1.3 1.3-1-2.3-2 2Q1.5 8.3 5 4.8L7.7 8 8 4z",
        "M7.6 9.2l2 1-1.6.8zM12.4 9.2l-2 1 1.6.8zM8.8 12.5h2.4L10 14.5z",
    ),
    "dread sorcerer": (
        "M10 2.3q4.5 5 5.2 12L10 17l-5.2-2.7q.7-7 5.2-12z",
        "M10 7.3q3 2.5 3 5.7l-3 2-3-2q0-3.2 3-5.7zM8.1 10.8l1.5.6-1.3.8zM11.9 10.8l-1.5.6 1.3.8z",
    ),
}
"""A head and its features, by the miniature's key in the box, in small letters."""
