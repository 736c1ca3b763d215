"""A document as blocks, so that what is said is written once for text, Markdown and HTML."""

from collections.abc import Sequence
from typing import NamedTuple

from gmscreen.maps.chart import Chart


class Heading(NamedTuple):
    """A title, at level 1 to 3."""

    level: int
    text: str


class Paragraph(NamedTuple):
    """Prose; `aloud` marks what is read to the players."""

    text: str
    aloud: bool = False


class Facts(NamedTuple):
    """A list of labelled lines."""

    lines: Sequence[tuple[str, str]]


class Figure(NamedTuple):
    """A map, with its legend."""

    chart: Chart


Block = Heading | Paragraph | Facts | Figure
