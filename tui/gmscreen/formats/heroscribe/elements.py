"""A HeroScribe file as elements and plain text. Nothing is fetched, and no entity is expanded."""

import html
import re
from html.entities import entitydefs
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from gmscreen.base.errors import GmError
from gmscreen.base.files import decoded, read_bytes
from gmscreen.base.words import plain_lines
from gmscreen.formats.heroscribe.icons import name_in

MAX_DEPTH = 32
MAX_ELEMENTS = 10_000
MAX_TEXT = 20_000
_BREAKS = ("br", "p", "div", "li", "ul", "ol", "tr", "table", "hr", "h1", "h2", "h3", "h4")
_CELLS = ("td", "th")
_INLINE = ("b", "i", "u", "em", "strong", "span", "font", "center", "img", "tbody", "thead")
_ESCAPED_TAG = re.compile(
    rf"</?({'|'.join(_BREAKS + _CELLS + _INLINE)})(?:\s[^<>]{{0,300}})?/?>", re.IGNORECASE
)
_PARAGRAPH = "\n\n"


class Unreadable(Exception):
    """Why a file cannot be imported, as words that follow its name."""


class _BoundedBuilder(TreeBuilder):
    def __init__(self) -> None:
        super().__init__()
        self._depth = 0
        self._count = 0

    def start(self, tag: Any, attributes: Any, /) -> Element:
        self._depth += 1
        self._count += 1
        if self._count == 1 and tag != "quest":
            raise Unreadable(f"is not a HeroScribe quest: it starts with <{name_in(tag)}>")
        if self._depth > MAX_DEPTH:
            raise Unreadable(f"is nested too deeply: the limit is {MAX_DEPTH} levels")
        if self._count > MAX_ELEMENTS:
            raise Unreadable(f"is too large: the limit is {MAX_ELEMENTS:,} elements")
        return super().start(tag, attributes)

    def end(self, tag: str, /) -> Element:
        self._depth -= 1
        return super().end(tag)


def _refuse_declarations(*_: object) -> None:
    """A default attribute is copied into every element, so it can swell a file as an entity can."""
    raise DefusedXmlException


def quest_element(path: Path) -> Element:
    """The file's root."""
    data = read_bytes(path)
    text, encoding = decoded(data, path)
    text = text.lstrip("\ufeff \t\n")
    if not text.startswith("<"):
        raise Unreadable("is not a HeroScribe quest: it is not XML")
    if text[:20].lower().startswith("<!doctype html"):
        raise Unreadable("is a web page, not a HeroScribe quest. Download the XML file itself")
    parser: Any = DefusedXMLParser(target=_BoundedBuilder(), encoding=encoding)
    parser.parser.AttlistDeclHandler = _refuse_declarations
    parser.entity.update(entitydefs)  # HTML's names for single characters, such as &nbsp;.
    try:
        parser.feed(data.lstrip() if encoding else text)  # Unicode outranks any declaration.
        root: Element = parser.close()
    except DefusedXmlException as error:
        raise Unreadable("declares entities or attributes of its own. Remove them") from error
    except ValueError as error:
        raise Unreadable(f"is XML in {encoding}. Save it again as UTF-8") from error
    except ParseError as error:
        line, _ = error.position
        fault = ErrorString(error.code)
        raise GmError(f"{path} is cut short or damaged at line {line}: {fault}.") from error
    return root


def _gap(tag: str) -> str:
    if tag.lower() in _BREAKS:
        return _PARAGRAPH
    return " " if tag.lower() in _CELLS else ""


def _flattened(element: Element) -> str:
    parts = [element.text or ""]
    for child in element:
        if child.tag != "mark":
            parts += [_gap(child.tag), _flattened(child), _gap(child.tag)]
        parts.append(child.tail or "")
    return "".join(parts)


def raw_text(element: Element) -> str:
    """An element's text with its own spacing, without HTML and without the marks inside it."""
    text = _flattened(element)
    if len(text) > MAX_TEXT:
        raise Unreadable(f"has too long a text: the limit is {MAX_TEXT:,} characters")
    text, tags = _ESCAPED_TAG.subn(lambda tag: _gap(tag[1]), text)
    if tags:
        text = re.sub(r"&#?\w{1,8};", lambda reference: html.unescape(reference[0]), text)
    return text.strip()


def flowed(text: str) -> str:
    """Text with a line for each paragraph, since files wrap their lines by hand."""
    paragraphs = (" ".join(part.split()) for part in re.split(r"\n\s*\n", text))
    return plain_lines("\n".join(filter(None, paragraphs)))
