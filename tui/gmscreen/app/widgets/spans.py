"""Styled text: the parts that Textual's `Content` is assembled from, styled by the names of inks.

It never passes through markup, so users' text stays text.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.segment import Segment
from textual.content import Content
from textual.strip import Strip
from textual.style import Style

from gmscreen.app.theme import Inks

T = TypeVar("T")
Span = tuple[str, str]
"""Some text, and the name of its ink."""
Spans = Sequence[Span]

NO_BREAK = "\xa0"
# Content breaks lines at no-break spaces too, so a noncharacter stands in for them meanwhile.
_GLUE = "\ufdd0"


class Par(NamedTuple):
    """A paragraph. Wrapped lines are indented by `hang`; without `wrap` it is cut short instead."""

    spans: Spans = ()
    hang: int = 0
    wrap: bool = True


def par(text: str = "", ink: str = "") -> Par:
    """A paragraph in one ink."""
    return Par([(text, ink)])


def aloud(words: str) -> list[Par]:
    """A line to read to the players, if there is one."""
    return [par(f"“{words}”", "aloud")] if words else []


def fact(label: str, text: str) -> Par:
    """A labelled line."""
    if label and text:
        label += ": "
    return Par([(label, "strong"), (text, "")], hang=2)


def unbroken(text: str) -> str:
    """Text that stays on one line."""
    return text.replace(" ", NO_BREAK)


def keyed(*pairs: tuple[str, str]) -> Par:
    """Keys and what they do, run together."""
    spans: list[Span] = []
    for key, does in pairs:
        spans.append((unbroken(key), "key"))
        spans.append((unbroken(f" {does}") + "  ", "muted"))
    return Par(spans)


def width_of(spans: Spans) -> int:
    """How many cells the spans take."""
    return sum(cell_len(text) for text, _ in spans)


def label_at(column: int, labels: Iterable[tuple[T, int]]) -> T | None:
    """Which of some labels in a row, each given with its width, a column is on."""
    edge = 0
    for label, width in labels:
        edge += width
        if column < edge:
            return label
    return None


def flush(left: Spans, right: Spans, width: int) -> Spans:
    """Some spans with others at the right edge. The first are cut short if both do not fit."""
    if not right:
        return left
    room = max(1, width - width_of(right))
    fitted = Content.assemble(*left).truncate(room, ellipsis=True, pad=True)
    return [*_spans_of(fitted), *right]


def flush_if_room(left: Spans, right: Spans, width: int) -> Spans:
    """Some spans with others at the right edge. The others are left out if both do not fit."""
    gap = width - width_of(left) - width_of(right)
    if gap <= 0:
        return left
    return [*left, (" " * gap, ""), *right]


def wrapped(paragraph: Par, width: int) -> list[Content]:
    """The paragraph's lines."""
    content = Content.assemble(*paragraph.spans)
    if not paragraph.wrap:
        return [content]
    first, *others = content.split("\n", allow_blank=True)
    lines = _filled(first, width, paragraph.hang)
    for other in others:
        lines += _filled(other.pad_left(paragraph.hang), width, paragraph.hang)
    return lines


def _filled(line: Content, width: int, hang: int) -> list[Content]:
    """Content has no hanging indent, so it wraps only what is right of the first `hang` cells."""
    if line.cell_length <= width or width <= hang + 2:
        return [line]
    margin = chop_cells(line.plain, hang)[0] if hang else ""
    body = _replaced(line, NO_BREAK, _GLUE)[len(margin) :]
    first, *others = (_replaced(row, _GLUE, NO_BREAK) for row in body.wrap(width - hang))
    return [line[: len(margin)] + first, *(row.pad_left(hang) for row in others)]


def _replaced(content: Content, old: str, new: str) -> Content:
    """One character in place of another, in the same inks."""
    if old not in content.plain:
        return content
    return Content(content.plain.replace(old, new), list(content.spans))


def inked(line: Content, width: int, inks: Inks, ground: str = "") -> Content:
    """One line of exactly this width in the theme's colours, for a widget's `render`."""
    parts = _fitted(line, width)
    return Content.assemble(
        *((text, Style.from_rich_style(inks.on(ink, ground))) for text, ink in parts)
    )


def strip(line: Content, width: int, inks: Inks, ground: str = "") -> Strip:
    """The same, for a widget's `render_line`."""
    parts = _fitted(line, width)
    return Strip([Segment(text, inks.on(ink, ground)) for text, ink in parts], width)


def _fitted(line: Content, width: int) -> list[Span]:
    """A line padded, or cut with an ellipsis. Line breaks become spaces."""
    return _spans_of(_replaced(line, "\n", " ").truncate(width, ellipsis=True, pad=True))


def _spans_of(content: Content) -> list[Span]:
    """The parts that some content was assembled from."""
    text = content.plain
    spans: list[Span] = []
    position = 0
    for start, end, ink in content.spans:
        if start > position:
            spans.append((text[position:start], ""))
            position = start
        if end > position:
            spans.append((text[position:end], str(ink)))
            position = end
    if position < len(text):
        spans.append((text[position:], ""))
    return spans


def shortened(name: str, width: int) -> str:
    """A name of exactly this width, which keeps the number that tells it from its likes."""
    if cell_len(name) <= width:
        return set_cell_size(name, width)
    stem, _, number = name.rpartition(" ")
    if not number.isdigit() or len(number) + 2 > width:
        return set_cell_size(name, width - 1) + "…"
    return set_cell_size(stem, width - len(number) - 1) + "…" + number
