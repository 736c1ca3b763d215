"""A document as Markdown."""

import re
from collections.abc import Iterable, Iterator

from gmscreen.formats.text import map_lines
from gmscreen.maps.document import Block, Facts, Figure, Heading, Paragraph

_ENTITIES = str.maketrans({"<": "&lt;", ">": "&gt;", "&": "&amp;"})
_INLINE_MARKUP = re.compile(r"[\\`*_\[\]|#~$]")
_NUMBERED_LIST = re.compile(r"^([0-9]+)([.)])(?![0-9])")


def escaped(text: str) -> str:
    """One line of text that Markdown will show as it is."""
    text = _INLINE_MARKUP.sub(r"\\\g<0>", text).translate(_ENTITIES)
    if text.startswith(("-", "+", "=")):
        return "\\" + text
    return _NUMBERED_LIST.sub(r"\1\\\2", text)


def _with_breaks(text: str, margin: str) -> str:
    """Escaped text with hard line breaks. The margin keeps lines in their quotation or list."""
    lines = [escaped(line.strip()) for line in text.split("\n")]
    return f"\\\n{margin}".join(lines)


def as_markdown(blocks: Iterable[Block]) -> Iterator[str]:
    """Each block's text, with a blank line after it."""
    for block in blocks:
        match block:
            case Heading(level, text):
                yield f"{'#' * level} {escaped(text)}\n\n"
            case Paragraph(text, aloud):
                margin = "> " if aloud else ""
                yield f"{margin}{_with_breaks(text, margin)}\n\n"
            case Facts(lines) if lines:
                for label, text in lines:
                    yield _list_item(label, text)
                yield "\n"
            case Figure(chart):
                yield _fenced("\n".join(map_lines(chart)))


def _list_item(label: str, text: str) -> str:
    item = "- "
    if label:
        colon = ":" if text else ""
        item += f"**{escaped(label)}{colon}** "
    item += _with_breaks(text, "  ")
    return item.rstrip() + "\n"


def _fenced(text: str) -> str:
    """A code block, whose fence is longer than any run of backticks in it."""
    longest_run = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * max(3, longest_run + 1)
    return f"{fence}text\n{text}\n{fence}\n\n"
