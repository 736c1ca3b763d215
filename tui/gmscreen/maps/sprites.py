"""Which symbol stands for each piece of a chart, and where it lies."""

from typing import NamedTuple

from gmscreen.maps import symbols
from gmscreen.maps.chart import FIGURES, Chart, Mark, Picture, Square, beside, initials
from gmscreen.maps.raster import parted
from gmscreen.maps.symbols import UNIT, Symbol

_TURNS = {"south": 0, "west": 1, "north": 2, "east": 3}
_PLAIN = {"block": symbols.BLOCK, "treasure": symbols.TREASURE}


class Look(NamedTuple):
    """A symbol, the text on it and that text's class, and the badge at its corner."""

    symbol: Symbol
    text: str = ""
    ink: str = ""
    badge: str = ""


class Sprite(NamedTuple):
    """One piece as it is drawn, after so many quarter `turns` clockwise."""

    mark: Mark
    look: Look
    squares: tuple[Square, ...]
    turns: int = 0


def extent(squares: tuple[Square, ...]) -> tuple[int, int, int, int]:
    """The left, top, width and height of some squares."""
    xs, ys = zip(*squares, strict=True)
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def sprites(chart: Chart) -> list[Sprite]:
    """Each piece once, however many squares it covers, with figures on top."""
    found: dict[tuple[Mark, tuple[Square, ...]], Sprite] = {}
    for square, mark in sorted(chart.marks.items()):
        picture = mark.picture or Picture()
        squares = picture.squares or mark.footprint or (square,)
        if mark.role == "block":
            squares = (square,)
        if (mark, squares) not in found:
            look = look_of(mark, squares)
            turns = _turns(chart, look.symbol, squares, picture.facing)
            found[mark, squares] = Sprite(mark, look, squares, turns)
    ordered = sorted(found.values(), key=lambda sprite: sprite.mark.role in FIGURES)
    return _told_apart(ordered)


def look_of(mark: Mark, squares: tuple[Square, ...] = ((0, 0),)) -> Look:
    """How a mark is drawn on some squares. A kind with no symbol of its own gets a plain one."""
    picture = mark.picture or Picture()
    key = picture.key.casefold()
    match mark.role:
        case "label":
            return Look(Symbol(()), mark.captions[-1] if mark.captions else mark.letter, "label")
        case "note":
            return Look(symbols.NOTE, picture.key or mark.letter, "bright")
        case "marker":
            return Look(symbols.MARKER, initials(mark.name).strip())
        case "trap":
            return Look(symbols.TRAPS.get(key, symbols.TRAP))
        case "furniture" if key in symbols.FURNITURE:
            return Look(symbols.FURNITURE[key])
        case "furniture":
            return _plain_furniture(mark.name, squares)
        case "stairs" if picture.facing:
            return Look(symbols.WAY_IN)
        case "stairs":
            return Look(symbols.STAIRS if len(squares) > 1 else symbols.STEPS)
        case "goal" if mark.picture:
            return Look(symbols.WAY_OUT if picture.facing else symbols.EXIT)
        case "goal":
            return Look(symbols.GOAL)
        case "ally":
            return Look(Symbol((symbols.FRIEND,)), initials(mark.name).strip())
        case "monster" | "boss" | "met":
            return _token(mark, key)
    return Look(_PLAIN[mark.role])


def _plain_furniture(name: str, squares: tuple[Square, ...]) -> Look:
    _, _, width, height = extent(squares)
    top = symbols.box(2, 2, width * UNIT - 4, height * UNIT - 4)
    return Look(Symbol((("wood", top),), width, height), initials(name).strip())


def _token(mark: Mark, key: str) -> Look:
    layers = [symbols.BOSS, symbols.MONSTER] if mark.role == "boss" else [symbols.MONSTER]
    badge = mark.letter if mark.role == "met" else ""
    if key not in symbols.FACES:
        return Look(Symbol(tuple(layers)), initials(key or mark.name).strip(), "bright", badge)
    head, features = symbols.FACES[key]
    return Look(Symbol((*layers, ("bright", head), ("foe", features))), badge=badge)


def _told_apart(drawn: list[Sprite]) -> list[Sprite]:
    """Of different things that look alike, all but the one with the shortest name get a number."""
    names: dict[Look, list[str]] = {}
    for sprite in sorted(drawn, key=lambda sprite: (len(sprite.mark.name), sprite.mark.name)):
        alike = names.setdefault(sprite.look, [])
        if sprite.mark.name not in alike:
            alike.append(sprite.mark.name)
    numbered = []
    for sprite in drawn:
        place = names[sprite.look].index(sprite.mark.name)
        badge = str(place + 1) if place and sprite.mark.role != "block" else sprite.look.badge
        numbered.append(sprite._replace(look=sprite.look._replace(badge=badge)))
    return numbered


def _turns(chart: Chart, symbol: Symbol, squares: tuple[Square, ...], facing: str) -> int:
    """A piece lies along its squares. It faces as it was set, or else has its back to a wall."""
    if not symbol.turns:
        return 0
    _, _, width, height = extent(squares)
    lengthwise = (width - height) * (symbol.width - symbol.height)
    fitting = [0, 1, 2, 3]
    if lengthwise:
        fitting = [0, 2] if lengthwise > 0 else [1, 3]
    if facing and _TURNS[facing] in fitting:
        return _TURNS[facing]

    def walls_behind(turns: int) -> int:
        floor = chart.floor
        return sum(parted(floor.get(own), floor.get(beside(own)[turns])) for own in squares)

    return max(fitting, key=walls_behind)
