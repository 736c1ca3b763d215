"""A document as one printable HTML page that loads nothing from elsewhere."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gmscreen.maps.chart import Area, Chart, Edge, Mark, walls
from gmscreen.maps.document import Block, Heading
from gmscreen.maps.legend import legend
from gmscreen.maps.raster import RoomyRaster


class Part(NamedTuple):
    """A heading and what follows it. A card is kept together in print."""

    is_card: bool
    blocks: list[Block]


def as_html(blocks: Iterable[Block]) -> Iterator[str]:
    """The page of a document that begins with its title."""
    parts = _parts(blocks)
    title = next(block.text for block in parts[0].blocks if isinstance(block, Heading))
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["kind"] = lambda block: type(block).__name__
    environment.filters["drawn"] = _drawn
    template = environment.get_template("page.html.jinja")
    return template.generate(title=title, parts=parts)


def _parts(blocks: Iterable[Block]) -> list[Part]:
    parts = []
    for block in blocks:
        if isinstance(block, Heading):
            parts.append(Part(is_card=block.level == 3, blocks=[]))
        parts[-1].blocks.append(block)
    return parts


def _line(edge: Edge) -> str:
    (_, first_y), (x, y) = edge
    stroke = "v1" if first_y == y else "h1"
    return f"M{x} {y}{stroke}"


def _floor(area: Area) -> str:
    return "".join(f"M{x} {y}h1v1h-1z" for x, y in sorted(area.squares))


def _piece(mark: Mark) -> dict[str, Any]:
    """A captioned piece as one rectangle, with its words along the longer side."""
    left, top = min(mark.footprint)
    right, bottom = max(mark.footprint)
    width = right - left + 1
    height = bottom - top + 1
    room = 3.6 * max(width, height)
    fitting = (caption for caption in mark.captions if len(caption) <= room)
    caption = next(fitting, mark.captions[-1])
    return {
        "mark": mark,
        "centre": f"{left + width / 2} {top + height / 2}",
        "length": max(width, height) - 0.14,
        "breadth": min(width, height) - 0.14,
        "turn": -90 if height > width else 0,
        "caption": caption,
        "size": round(0.42 * min(1, room / len(caption)), 2),
    }


def _drawn(chart: Chart) -> dict[str, Any]:
    """A chart as SVG paths, one unit a square."""
    xs, ys = zip(*chart.floor, strict=True)
    across = max(xs) - min(xs)
    down = max(ys) - min(ys)
    wall_edges = chain.from_iterable(map(walls, chart.outlines))
    marks = sorted(chart.marks.items())
    pieces = dict.fromkeys(mark for _, mark in marks if mark.captions)
    key = legend(RoomyRaster(chart))
    return {
        "box": f"{min(xs) - 0.3} {min(ys) - 0.3} {across + 1.6} {down + 1.6}",
        "width": across + 2,
        "areas": [(area, _floor(area)) for area in chart.areas if area.squares],
        "walls": "".join(map(_line, wall_edges)),
        "doors": [(kind, _line(edge)) for edge, kind in sorted(chart.doors.items())],
        "marks": [(square, mark) for square, mark in marks if not mark.captions],
        "pieces": [_piece(mark) for mark in pieces],
        "legend": [mark for mark in key if mark.role != "furniture" or not mark.glyph.isalpha()],
    }
