"""A document as one printable HTML page that loads nothing from elsewhere."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gmscreen.maps.chart import Chart, Edge, walls
from gmscreen.maps.document import Block, Heading
from gmscreen.maps.legend import legend


def as_html(blocks: Iterable[Block]) -> Iterator[str]:
    """The page. Each level 3 heading and what follows it are one card, which is kept together in print."""
    parts: list[tuple[bool, list[Block]]] = []
    for block in blocks:
        if isinstance(block, Heading) or not parts:
            parts.append((isinstance(block, Heading) and block.level == 3, []))
        parts[-1][1].append(block)
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"kind": lambda block: type(block).__name__, "drawn": _drawn}
    return environment.get_template("page.html.jinja").generate(
        title=next(block.text for block in parts[0][1] if isinstance(block, Heading)), parts=parts
    )


def _line(edge: Edge) -> str:
    (ax, ay), (x, y) = edge
    return f"M{x} {y}{'v1' if ax != x and ay == y else 'h1'}"


def _drawn(chart: Chart) -> dict[str, Any]:
    """A chart as SVG paths, one unit a square."""
    xs, ys = zip(*chart.floor, strict=True)
    return {
        "box": f"{min(xs) - 0.3} {min(ys) - 0.3} {max(xs) - min(xs) + 1.6} {max(ys) - min(ys) + 1.6}",
        "width": max(xs) - min(xs) + 2,
        "areas": [
            (area, "".join(f"M{x} {y}h1v1h-1z" for x, y in sorted(area.squares)))
            for area in chart.areas
            if area.squares
        ],
        "walls": "".join(_line(edge) for squares in chart.outlines for edge in walls(squares)),
        "doors": [(kind, _line(edge)) for edge, kind in sorted(chart.doors.items())],
        "marks": sorted(chart.marks.items()),
        "legend": legend(chart),
    }
