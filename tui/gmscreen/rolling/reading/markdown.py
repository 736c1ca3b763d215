"""Markdown: its tables and its lists, each named by the heading above it."""

import re
from collections.abc import Sequence
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from gmscreen.base.errors import GmError
from gmscreen.rolling.reading.drafts import Cells, Draft, Line, Source
from gmscreen.rolling.reading.grids import read_grid
from gmscreen.rolling.reading.lists import is_numbered, read_lists
from gmscreen.rolling.reading.markup import html_as_text
from gmscreen.rolling.reading.numbers import dice_and_title, leading_dice

_FRONT_MATTER = re.compile(r"---\n.*?\n---\n", re.DOTALL)
_TITLE = re.compile(r"^(?:title|name): *[\"']?(.+?)[\"']?$", re.MULTILINE)
_BAR = re.compile(r"(?<!\\)\|")
_STRAY_BRACKETS = re.compile(r"(?:!?\[(?!(?:[^][]++|\[[^][]*+\])*+\]))+")
MAX_CAPTION = 80


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("table")
    parser.inline.ruler.before("link", "stray_brackets", _stray_brackets)
    return parser


def _stray_brackets(state: StateInline, silent: bool) -> bool:
    """Take as text the brackets that can open no link, for each of which the parser looks far."""
    stray = _STRAY_BRACKETS.match(state.src, state.pos, state.posMax)
    if stray is None:
        return False
    if not silent:
        state.pending += stray[0]
    state.pos = stray.end()
    return True


def read_markdown(text: str, source: Source) -> list[Draft]:
    """Every table. Where some have columns or name their dice, the other lists are only prose."""
    title = ""
    front_matter = _FRONT_MATTER.match(text)
    if front_matter:
        named = _TITLE.search(front_matter[0])
        title = named[1] if named else ""
        text = "\n" * front_matter[0].count("\n") + text[front_matter.end() :]
    written = text.split("\n")
    found: list[tuple[Draft, bool]] = []
    caption = ""
    for block in _blocks(text):
        drafts = _drafts_in(block, written, source)
        for draft in drafts:
            _name(draft, caption or title, len(drafts) > 1)
            found.append((draft, block.type == "table" or bool(draft.dice)))
        if block.type == "heading":
            title = _text(block)
        caption = "" if drafts else _caption(block)
    certain = [draft for draft, is_certain in found if is_certain]
    return certain or [draft for draft, _ in found]


def _blocks(text: str) -> list[SyntaxTreeNode]:
    try:
        return _unquoted(SyntaxTreeNode(_parser().parse(text)))
    except RecursionError as error:
        raise GmError("its Markdown is nested too deeply") from error


def _unquoted(parent: SyntaxTreeNode) -> list[SyntaxTreeNode]:
    """The blocks in order, with those in quotations and callouts among them."""
    blocks = []
    for block in parent.children:
        blocks += _unquoted(block) if block.type == "blockquote" else [block]
    return blocks


def _caption(block: SyntaxTreeNode) -> str:
    """A line such as "d6 Weather", which names what follows it."""
    text = _text(block) if block.type == "paragraph" else ""
    dice, _ = leading_dice(text)
    is_sentence = text.lower().startswith("roll") and text.endswith(".")
    return text if dice and not is_sentence and len(text) <= MAX_CAPTION else ""


def _name(draft: Draft, heading: str, is_one_of_several: bool) -> None:
    dice, title = dice_and_title(heading)
    draft.dice = draft.dice or dice
    if title and draft.name and draft.name.casefold() not in title.casefold():
        draft.name = f"{title}: {draft.name}"
    elif not (draft.name and is_one_of_several):
        draft.name = title or draft.name


def _drafts_in(block: SyntaxTreeNode, written: Sequence[str], source: Source) -> list[Draft]:
    if block.type == "table":
        return _table(block, written, source)
    if block.type == "bullet_list":
        return read_lists([Line(_at(item), f"- {_text(item)}") for item in block.children], source)
    if block.type == "ordered_list":
        return read_lists(_numbered_items(block), source)
    if block.type == "paragraph":
        texts = _words(block.children[0].token).split("\n")
        rows = [text for text in texts if is_numbered(text) or "%" in text]
        if len(rows) >= max(2, len(texts) - 1):
            return read_lists([Line(at, text) for at, text in enumerate(texts, _at(block))], source)
    return []


def _numbered_items(block: SyntaxTreeNode) -> list[Line]:
    """Markdown counts for a writer who gives every item the same number."""
    counts_itself = len({item.info for item in block.children}) == 1
    lines = []
    for count, item in enumerate(block.children, 1):
        first, *others = _text(item, joint="\n").split("\n")
        lines.append(Line(_at(item), f"{count if counts_itself else item.info}. {first}"))
        for at, text in enumerate(others, _at(item) + 1):
            lines.append(Line(at, f" {text}" if not is_numbered(text) else text))
    return lines


def _table(block: SyntaxTreeNode, written: Sequence[str], source: Source) -> list[Draft]:
    """Lines without bars that follow a table are prose, unless they have a row's number."""
    rows = []
    faults = []
    nodes = [row for part in block.children for row in part.children]
    end = max((_at(row) for row in nodes if "|" in written[_at(row) - 1]), default=0)
    for row in nodes:
        at = _at(row)
        line = written[at - 1].lstrip("> \t")
        cells = _BAR.split(line.removeprefix("|"))
        if any(cell.strip() for cell in cells[len(row.children) :]):
            faults.append(f"line {at} has more cells than the header. Write a bar in a cell as \\|")
        if "|" in line:
            rows.append(Cells(at, [_text(cell) for cell in row.children]))
        elif at < end or is_numbered(line):
            faults.append(f"line {at} has no bars. Put them between its cells")
    drafts = read_grid(rows, source, headed=True)
    for draft in drafts[:1]:
        draft.faults += faults
    return drafts


def _at(node: SyntaxTreeNode) -> int:
    return node.map[0] + 1 if node.map else 0


def _text(node: SyntaxTreeNode, joint: str = " ") -> str:
    texts = [_words(inner.token) for inner in node.walk() if inner.type == "inline"]
    lines = "\n".join(texts).split("\n")
    return joint.join(" ".join(line.split()) for line in lines).strip()


def _words(inline: Token | None) -> str:
    """A run of text without its emphasis and links. The stars of 1d6*10 are no emphasis."""
    words = ""
    stars = []
    for token in (inline and inline.children) or ():
        if token.type == "em_open":
            stars.append(token.markup if words[-1:].isalnum() else "")
            words += stars[-1]
        elif token.type == "em_close":
            words += stars.pop()
        elif token.type in ("softbreak", "hardbreak"):
            words += "\n"
        elif token.type == "html_inline":
            words += html_as_text(token.content)
        else:
            words += token.content
    return words
