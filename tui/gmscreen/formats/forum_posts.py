"""A table with its notes, as plain text or for a forum."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from gmscreen.base.words import plain
from gmscreen.formats.markdown import escaped

# BBCode has no escape that every forum knows, so brackets become their full-width twins.
_NO_TAGS = str.maketrans("[]", "\uff3b\uff3d")
_GAP = 2

Section = tuple[str, Sequence[str]]
"""A heading, and the lines of its list."""


class Post(NamedTuple):
    """The first row of `grid` is its heading."""

    title: str
    grid: Sequence[Sequence[str]]
    notes: Sequence[str]
    sections: Sequence[Section]


def padded(grid: Sequence[Sequence[str]], gap: int = _GAP) -> list[list[str]]:
    """Each cell, with the spaces that bring the next into its column."""
    widths = [max(map(cell_len, column)) + gap for column in zip(*grid, strict=True)]
    return [
        [cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        for row in grid
    ]


def written(post: Post, form: str) -> str:
    """The post as "text", "markdown" or "bbcode", ending in a newline."""
    writer = {"text": _text, "markdown": _markdown, "bbcode": _bbcode}[form]
    return "".join(f"{plain(line)}\n" for line in writer(post))


def aligned(grid: Sequence[Sequence[str]], gap: int = _GAP) -> list[str]:
    """Each row as a line, with its cells in columns."""
    return ["".join(cells).rstrip() for cells in padded(grid, gap)]


def _text(post: Post) -> Iterator[str]:
    yield from (post.title, "", *aligned(post.grid), "", *post.notes)
    for heading, lines in post.sections:
        yield from ("", heading)
        yield from (f"  {line}" for line in lines)


def _markdown(post: Post) -> Iterator[str]:
    heading, *rows = ([escaped(cell.strip()) for cell in row] for row in post.grid)
    yield from (f"### {escaped(post.title)}", "")
    for cells in (heading, ["---"] * len(heading), *rows):
        yield f"| {' | '.join(cells)} |"
    for note in post.notes:
        yield from ("", escaped(note))
    for title, lines in post.sections:
        yield from ("", f"#### {escaped(title)}", "")
        yield from (f"- {escaped(line.strip())}" for line in lines)


def _bbcode(post: Post) -> Iterator[str]:
    """The table is a block of code, since many forums have no tag for tables."""
    grid = [[cell.translate(_NO_TAGS) for cell in row] for row in post.grid]
    yield f"[b]{post.title.translate(_NO_TAGS)}[/b]"
    yield from ("[code]", *aligned(grid), "[/code]")
    yield from (note.translate(_NO_TAGS) for note in post.notes)
    for heading, lines in post.sections:
        yield from ("", f"[b]{heading.translate(_NO_TAGS)}[/b]", "[list]")
        yield from (f"[*]{line.translate(_NO_TAGS)}" for line in lines)
        yield "[/list]"
