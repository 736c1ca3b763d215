"""HTML, and the links and inline rolls of Foundry and Obsidian, as plain words."""

import re
from html import escape
from html.parser import HTMLParser

INLINE_TAGS = {
    "a",
    "b",
    "code",
    "em",
    "font",
    "i",
    "s",
    "small",
    "span",
    "strong",
    "sub",
    "sup",
    "u",
}
BLOCK_TAGS = {"blockquote", "br", "div", "hr", "img", "li", "ol", "p", "section", "ul"}
BLOCK_TAGS |= {"h1", "h2", "h3", "h4", "h5", "h6", "table", "tbody", "td", "th", "thead", "tr"}
UNSEEN_TAGS = {"script", "style"}
# HTMLParser raises on unknown marked sections, and on character numbers that are very long.
_UNPARSABLE = re.compile(r"<!\[|&(?=#[0-9]{20})")
_LABELLED_LINK = re.compile(r"@\w{1,30}\[[^][]{0,300}\]\{([^{}]{0,300})\}")
_BRACKETED = re.compile(r"\[\[(?:/[a-z]{1,12} )?([^][]{1,300})\]\](?:\{[^{}]{0,300}\})?")


class _Words(HTMLParser):
    """Collects the text. What only looks like a tag, such as <name>, is text."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._unseen = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._unseen = tag in UNSEEN_TAGS
        if tag in BLOCK_TAGS:
            self.pieces.append(" ")
        elif tag not in INLINE_TAGS | UNSEEN_TAGS:
            self.pieces.append(self.get_starttag_text() or "")

    def handle_endtag(self, tag: str) -> None:
        self._unseen = False
        if tag in BLOCK_TAGS:
            self.pieces.append(" ")

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self.pieces.append(data)


def html_as_text(html: str) -> str:
    """The words in some HTML."""
    parser = _Words()
    parser.feed(_UNPARSABLE.sub(lambda found: escape(found[0]), html))
    parser.close()
    return "".join(parser.pieces)


def unlinked(text: str) -> str:
    """`[[/r 1d6]]` as its dice, and `[[Note|Orc]]` or `@UUID[...]{Orc}` as its label."""
    text = _LABELLED_LINK.sub(r"\1", text)
    return _BRACKETED.sub(lambda found: found[1].rpartition("|")[2], text)
