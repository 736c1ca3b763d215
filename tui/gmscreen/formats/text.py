"""A document as plain text."""

import textwrap
from collections.abc import Iterable, Iterator

from gmscreen.maps.chart import Chart
from gmscreen.maps.document import Block, Facts, Figure, Heading, Paragraph
from gmscreen.maps.legend import legend
from gmscreen.maps.raster import RoomyRaster

TEXT_WIDTH = 78
_NO_BREAK_SPACE = "\xa0"
_UNDERLINES = {1: "=", 2: "-"}


def map_lines(chart: Chart) -> list[str]:
    """A map and its legend in characters."""
    raster = RoomyRaster(chart)
    keys = [f"{mark.glyph} {mark.name}" for mark in legend(raster)]
    unbreakable = "   ".join(key.replace(" ", _NO_BREAK_SPACE) for key in keys)
    lines = raster.lines()
    for line in textwrap.wrap(unbreakable, TEXT_WIDTH):
        lines.append(line.replace(_NO_BREAK_SPACE, " "))
    return lines


def as_text(blocks: Iterable[Block]) -> str:
    """The document for a terminal."""
    lines: list[str] = []
    for block in blocks:
        lines += _text_lines(block)
    return "\n".join(lines).strip("\n")


def _wrapped(text: str, first_indent: str = "", indent: str = "") -> Iterator[str]:
    """The text's lines, each wrapped apart."""
    for line in text.splitlines():
        wrapped = textwrap.wrap(
            line, TEXT_WIDTH, initial_indent=first_indent, subsequent_indent=indent
        )
        yield from wrapped or [""]
        first_indent = indent


def _text_lines(block: Block) -> Iterator[str]:
    match block:
        case Heading(level, text):
            yield ""
            yield text
            if level in _UNDERLINES:
                yield _UNDERLINES[level] * len(text)
        case Paragraph(text, aloud):
            yield from _wrapped(f'"{text}"' if aloud else text)
        case Facts(lines):
            for label, text in lines:
                line = ": ".join(filter(None, (label, text)))
                yield from _wrapped(line, first_indent="  ", indent="    ")
        case Figure(chart):
            yield ""
            yield from map_lines(chart)
