"""A document as plain text."""

import textwrap
from collections.abc import Iterable, Iterator

from gmscreen.maps.chart import Chart
from gmscreen.maps.document import Block, Facts, Figure, Heading, Paragraph
from gmscreen.maps.legend import legend
from gmscreen.maps.raster import Raster

TEXT_WIDTH = 78


def map_lines(chart: Chart) -> list[str]:
    """A map and its legend in characters."""
    keys = "   ".join(
        f"{mark.glyph.strip()} {mark.name}".replace(" ", "\xa0") for mark in legend(chart)
    )
    return Raster(chart).lines() + [
        line.replace("\xa0", " ") for line in textwrap.wrap(keys, TEXT_WIDTH)
    ]


def as_text(blocks: Iterable[Block]) -> str:
    """The document for a terminal."""
    return "\n".join(line for block in blocks for line in _text_lines(block)).strip("\n")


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
            yield from ("", text, *(["=-"[level - 1] * len(text)] if level < 3 else []))
        case Paragraph(text, aloud):
            yield from _wrapped(f'"{text}"' if aloud else text)
        case Facts(lines):
            for label, text in lines:
                line = ": ".join(filter(None, (label, text)))
                yield from _wrapped(line, first_indent="  ", indent="    ")
        case Figure(chart):
            yield from ("", *map_lines(chart))
