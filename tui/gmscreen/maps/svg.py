"""A chart as SVG, for paper and for the players' page. Its colours are all in `stylesheet()`."""

from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from pathlib import Path

from gmscreen.maps import symbols
from gmscreen.maps.chart import Chart, Edge, Square, walls
from gmscreen.maps.legend import DOOR_NAMES, ROLE_ORDER
from gmscreen.maps.sprites import Look, Sprite, extent, sprites
from gmscreen.maps.symbols import UNIT, Symbol, box, disc

_MARGIN = 5
_PIXELS_A_UNIT = 1.5
_TINTS = 5
_TEXT_SIZES = {1: 11.5, 2: 8.5}
_TEXT_WIDTH = 21
_LABEL_SIZE = 15
_ANY_NOTE = Look(symbols.NOTE, "A", "bright")


@cache
def stylesheet() -> str:
    """The CSS that a page with maps must hold."""
    return Path(__file__).with_name("map.css").read_text(encoding="utf-8")


def map_svg(chart: Chart, heroes: Square | None = None) -> str:
    """The map as one element, with the party's token if it is given a square."""
    left, top, width, height = extent(tuple(chart.floor) or ((0, 0),))
    across = width * UNIT + 2 * _MARGIN
    down = height * UNIT + 2 * _MARGIN
    view = f"{left * UNIT - _MARGIN} {top * UNIT - _MARGIN} {across} {down}"
    pieces = map(_piece, sprites(chart))
    parts = [*_ground(chart), *_walls(chart), *pieces, *_doors(chart)]
    if heroes:
        x, y = heroes
        parts.append(_placed(x + 0.5, y + 0.5, _layers(symbols.HEROES), "The heroes"))
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="map" viewBox="{view}" '
        f'width="{across * _PIXELS_A_UNIT:g}" role="img" aria-label="Map">'
    )
    return "\n".join([opening, *parts, "</svg>"])


def legend_html(chart: Chart) -> str:
    """A list of each symbol that is on the map, beside its name."""
    entries = [
        (Look(symbols.DOORS[kind]), name)
        for kind, name in DOOR_NAMES.items()
        if kind in chart.doors.values()
    ]
    if chart.locked:
        entries.append((Look(symbols.LOCK), "Locked"))
    pieces = [sprite for sprite in sprites(chart) if sprite.mark.role in ROLE_ORDER]
    for sprite in sorted(pieces, key=_legend_place):
        look = _ANY_NOTE if sprite.mark.role == "note" else sprite.look
        entries.append((look, sprite.mark.name))
    items = (f"<li>{icon(look)}{escape(name)}</li>" for look, name in dict.fromkeys(entries))
    return f'<ul class="map-legend">{"".join(items)}</ul>'


def icon(look: Look) -> str:
    """One symbol, to stand in a line of text."""
    width = look.symbol.width * UNIT
    height = look.symbol.height * UNIT
    turns = 0
    if height > width:
        width, height, turns = height, width, 3
    view = f"{-width / 2:g} {-height / 2:g} {width} {height}"
    drawing = _drawing(look, turns)
    return f'<svg class="map map-icon" viewBox="{view}" aria-hidden="true">{drawing}</svg>'


def _legend_place(sprite: Sprite) -> tuple[int, str]:
    return ROLE_ORDER.index(sprite.mark.role), sprite.mark.name


def _path(style: str, outline: str) -> str:
    return f'<path class="{style}" d="{outline}"/>' if outline else ""


def _squares(squares: Iterable[Square]) -> str:
    return "".join(box(x * UNIT, y * UNIT, UNIT, UNIT) for x, y in sorted(squares))


def _hatching(square: Square) -> str:
    x, y = square
    return f"M{x * UNIT} {y * UNIT + 10}l10-10m10 0l-20 20m10 0l10-10"


def _ground(chart: Chart) -> Iterator[str]:
    rock = sorted(square for square, area in chart.floor.items() if area.light == "rock")
    yield _path("rock", _squares(rock))
    yield _path("hatch", "".join(map(_hatching, rock)))
    for area in chart.areas:
        if area.light == "rock":
            continue
        outline = _squares(area.squares)
        yield _path("floor", outline)
        if area.light == "hidden":
            yield _path("unseen", outline)
        elif area.tint:
            yield _path(f"tint tint{area.tint % _TINTS}", outline)


def _walls(chart: Chart) -> Iterator[str]:
    """Walls with rock on both sides are faint: they only help to find a place on the board."""
    used = {square for square, area in chart.floor.items() if area.light != "rock"}
    edges = sorted({edge for outline in chart.outlines for edge in walls(outline)})
    in_rock = [edge for edge in edges if used.isdisjoint(edge)]
    in_use = [edge for edge in edges if not used.isdisjoint(edge)]
    yield _path("old-wall", "".join(map(_line, in_rock)))
    yield _path("wall", "".join(map(_line, in_use)))


def _line(edge: Edge) -> str:
    (_, first_y), (x, y) = edge
    direction = "v" if first_y == y else "h"
    return f"M{x * UNIT} {y * UNIT}{direction}{UNIT}"


def _doors(chart: Chart) -> Iterator[str]:
    for edge, kind in sorted(chart.doors.items()):
        (x1, y1), (x2, y2) = edge
        symbol = symbols.DOORS[kind]
        is_upright = y1 == y2
        drawing = _layers(symbol, turns=int(symbol.turns and is_upright))
        name = DOOR_NAMES[kind]
        if edge in chart.locked:
            name += ", locked"
            aside = ' transform="translate(7 -5) scale(.8)"' if kind == "secret" else ""
            drawing += f"<g{aside}>{_layers(symbols.LOCK)}</g>"
        yield _placed((x1 + x2 + 1) / 2, (y1 + y2 + 1) / 2, drawing, name)


def _piece(sprite: Sprite) -> str:
    left, top, width, height = extent(sprite.squares)
    symbol = sprite.look.symbol
    along, deep = (height, width) if sprite.turns % 2 else (width, height)
    scale = min(along / symbol.width, deep / symbol.height)
    drawing = _drawing(sprite.look, sprite.turns)
    if scale != 1:
        drawing = f'<g transform="scale({scale:.3g})">{drawing}</g>'
    squares = width * height
    covered = scale * scale * symbol.width * symbol.height
    if squares > 1 and covered < squares:
        drawing = _footing(sprite, width, height) + drawing
    return _placed(left + width / 2, top + height / 2, drawing, sprite.mark.name)


def _footing(sprite: Sprite, width: int, height: int) -> str:
    """The outline of the squares of a piece that is larger than its symbol."""
    if sprite.mark.role == "label":
        return ""
    across = width * UNIT - 3
    down = height * UNIT - 3
    return _path("grain", box(-across / 2, -down / 2, across, down))


def _placed(x: float, y: float, drawing: str, name: str) -> str:
    title = f"<title>{escape(name)}</title>" if name else ""
    return f'<g transform="translate({x * UNIT:g} {y * UNIT:g})">{title}{drawing}</g>'


def _drawing(look: Look, turns: int) -> str:
    """A look around the origin. Its text stays upright."""
    drawing = _layers(look.symbol, turns)
    if look.text:
        drawing += _text(look.text, look.ink, _text_size(look))
    if look.badge:
        badge = _path("paper", disc(0, 0, 3.8)) + _text(look.badge, "", 6.5)
        drawing += f'<g transform="translate(6.2 6.2)">{badge}</g>'
    return drawing


def _text_size(look: Look) -> float:
    if look.ink == "label":
        return _LABEL_SIZE
    letters = len(look.text)
    return _TEXT_SIZES.get(letters, _TEXT_WIDTH / letters)


def _layers(symbol: Symbol, turns: int = 0) -> str:
    move = f"translate({-symbol.width * UNIT // 2} {-symbol.height * UNIT // 2})"
    if turns:
        move = f"rotate({90 * turns}) {move}"
    paths = "".join(_path(style, outline) for style, outline in symbol.layers)
    return f'<g transform="{move}">{paths}</g>'


def _text(text: str, ink: str, size: float) -> str:
    return f'<text class="{ink}" y="{size * 0.35:.1f}" font-size="{size:.1f}">{escape(text)}</text>'
