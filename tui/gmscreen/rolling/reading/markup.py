"""HTML, and the links and inline rolls of Foundry and Obsidian, as plain words."""

import re
from html import escape
from html.parser import HTMLParser

from gmscreen.rolling.mentions import mentions_in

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
_INSIDE = r"(?:[^][]|\[[^][]{0,100}\]){0,300}"
_LABEL = r"(?:\{(?P<label>[^{}]{0,300})\})?"
_LINK = re.compile(rf"[@&](?P<kind>[A-Za-z]{{1,30}})\[(?P<inside>{_INSIDE})\]{_LABEL}")
_BRACKETED = re.compile(rf"\[\[(?:/(?P<kind>[a-zA-Z]{{1,12}}) )?(?P<inside>{_INSIDE})\]\]{_LABEL}")
_DOCUMENT_ID = re.compile("(?=.+[A-Z0-9])[A-Za-z0-9]{16}")
_ROLLS = re.compile("r|br|gmr|pr|sr|[a-z]*roll|damage|item|")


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
    if "[" not in text:
        return text
    return _BRACKETED.sub(_bracketed_words, _LINK.sub(_link_words, text))


def _link_words(link: re.Match[str]) -> str:
    """A link without a label gives the name in it. An id has none, so it gives its kind."""
    kind = link["kind"]
    if link["label"]:
        return link["label"]
    if kind.lower() in ("check", "template"):
        return f"{_settings(link['inside'])} {kind.lower()}"
    if kind.lower() in ("reference", "damage"):
        return _settings(link["inside"])
    *path, last = link["inside"].partition("#")[0].split(".")
    if not _DOCUMENT_ID.fullmatch(last.partition(" ")[0]):
        return last
    kind = re.sub("(?<=[a-z])(?=[A-Z])", " ", path[-1] if path else kind)
    return f"(linked {kind.lower() or 'page'})"


def _bracketed_words(found: re.Match[str]) -> str:
    kind = found["kind"] or ""
    label = found["label"] or ""
    if not _ROLLS.fullmatch(kind):
        return label or f"{_settings(found['inside'])} {kind}"
    if mentions_in(label):
        return label
    inside = found["inside"].rpartition("|")[2]
    if mentions_in(inside):
        return f"{_settings(inside.replace('#', ' '))} {label}".strip()
    return label or inside


def _settings(inside: str) -> str:
    """Such as "dex DC 15" for "type:dex|dc:15"."""
    words = re.sub(r"\bdc[:=]", "DC ", inside)
    return " ".join(re.sub(r"\w+[:=]|[][|]", " ", words).split())
