"""A document as Markdown."""

import re
from collections.abc import Iterable, Iterator

from gmscreen.formats.text import map_lines
from gmscreen.maps.document import Block, Facts, Figure, Heading, Paragraph

_ENTITIES = str.maketrans({"<": "&lt;", ">": "&gt;", "&": "&amp;"})


def _escaped(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]|#~$]", r"\\\g<0>", text).translate(_ENTITIES)
    return re.sub(
        r"^([0-9]+(?=[.)]))?(?(1)([.)])|([-+=]))",
        lambda found: f"{found[1] or ''}\\{found[2] or found[3]}",
        text,
    )


def _with_breaks(text: str, margin: str) -> str:
    """Escaped text with hard line breaks. The margin keeps later lines in their quotation or list."""
    lines = [_escaped(line.strip()) for line in text.split("\n")]
    return f"\\\n{margin}".join(lines)


def as_markdown(blocks: Iterable[Block]) -> Iterator[str]:
    """Each block's text, with a blank line after it."""
    for block in blocks:
        match block:
            case Heading(level, text):
                yield f"{'#' * level} {_escaped(text)}\n\n"
            case Paragraph(text, aloud):
                margin = "> " if aloud else ""
                yield f"{margin}{_with_breaks(text, margin)}\n\n"
            case Facts(lines) if lines:
                for label, text in lines:
                    lead = f"**{_escaped(label)}{':' * bool(text)}** " if label else ""
                    yield f"- {lead}{_with_breaks(text, '  ')}".rstrip() + "\n"
                yield "\n"
            case Figure(chart):
                lines_ = map_lines(chart)
                fence = "`" * max(
                    [3, *(len(run) + 1 for line in lines_ for run in re.findall("`+", line))]
                )
                yield "\n".join([f"{fence}text", *lines_, fence, "\n"])
