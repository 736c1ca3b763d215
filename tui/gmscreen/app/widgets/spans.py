"""Styled text as plain data. It never passes through markup, so users' text stays text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.segment import Segment
from textual.strip import Strip

from gmscreen.app.theme import Inks

Span = tuple[str, str]
"""Some text, and the name of its ink."""
Spans = Sequence[Span]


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
    return Par([(f"{label}: " if text and label else label, "strong"), (text, "")], hang=2)


def keyed(*pairs: tuple[str, str]) -> Par:
    """Keys and what they do, run together."""
    return Par(
        [
            span
            for key, does in pairs
            for span in ((key, "key"), (f"\xa0{does.replace(' ', chr(160))}  ", "muted"))
        ]
    )


def width_of(spans: Spans) -> int:
    """How many cells the spans take."""
    return sum(cell_len(text) for text, _ in spans)


def flush(left: Spans, right: Spans, width: int) -> Spans:
    """Some spans with others at the right edge. The first are cut short if both do not fit."""
    room = width - width_of(right)
    kept: list[Span] = []
    if not right or width_of(left) <= room:
        return [*left, (" " * (room - width_of(left)), ""), *right] if right else left
    for text, ink in left:
        kept.append(
            (set_cell_size(text, max(0, min(cell_len(text), room - 1 - width_of(kept)))), ink)
        )
    return [*kept, ("…", "muted"), *right]


def strip(spans: Spans, width: int, inks: Inks, ground: str = "") -> Strip:
    """One line of exactly this width, ending in an ellipsis if it had to be cut. Line breaks become spaces."""
    line = Strip([Segment(text.replace("\n", " "), inks.on(ink, ground)) for text, ink in spans])
    if line.cell_length > width > 0:
        return Strip([*line.crop(0, width - 1), Segment("…", inks.on("muted", ground))], width)
    return line.adjust_cell_length(width, inks.on("", ground))


def wrapped(paragraph: Par, width: int) -> Iterator[Spans]:
    """The paragraph's lines."""
    if not paragraph.wrap:
        yield paragraph.spans
        return
    for spans in _parted(paragraph):
        yield from _filled(paragraph._replace(spans=spans), width)


def _parted(paragraph: Par) -> list[list[Span]]:
    """The paragraph's spans, parted at its line breaks."""
    lines: list[list[Span]] = [[]]
    for text, ink in paragraph.spans:
        first, *others = text.split("\n")
        lines[-1].append((first, ink))
        lines += [[(" " * paragraph.hang, ""), (other, ink)] for other in others]
    return lines


def _filled(paragraph: Par, width: int) -> Iterator[Spans]:
    if width <= paragraph.hang + 2 or width_of(paragraph.spans) <= width:
        yield paragraph.spans
        return
    line: list[Span] = []
    used = 0
    for word, ink, joined in _words(paragraph.spans, width - paragraph.hang - 1):
        if used > paragraph.hang and used + joined > width:
            yield _trimmed(line, used - width)
            line, used = [(" " * paragraph.hang, "")], paragraph.hang
        line.append((word, ink))
        used += cell_len(word)
    yield _trimmed(line, used - width)


def _trimmed(line: list[Span], excess: int) -> Spans:
    while excess > 0 and line and not line[-1][0].strip(" "):
        excess -= len(line.pop()[0])
    return [*line[:-1], (line[-1][0].rstrip(" "), line[-1][1])] if excess > 0 and line else line


def _words(spans: Spans, longest: int) -> list[tuple[str, str, int]]:
    """Each word with its space, its ink, and the cells that must fit for it to stay on a line."""
    words: list[tuple[str, str, int]] = []
    for text, ink in spans:
        *spaced, last = text.split(" ")
        for word, space in [*((word, " ") for word in spaced), (last, "")]:
            size = cell_len(word)
            if word.startswith("\xa0") and words:
                words[-1] = (*words[-1][:2], words[-1][2] + size)
                words.append((word + space, ink, 0))
            elif size > longest:
                words += [
                    (piece, ink, cell_len(piece)) for piece in chop_cells(word + space, longest)
                ]
            elif word or space:
                words.append((word + space, ink, size if word else -longest))
    return words
