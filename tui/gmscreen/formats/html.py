"""A document as one printable HTML page that loads nothing from elsewhere."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from gmscreen.maps import svg
from gmscreen.maps.document import Block, Heading


class Section(NamedTuple):
    """A heading and what follows it. A card is kept together in print."""

    is_card: bool
    blocks: list[Block]


def as_html(blocks: Iterable[Block]) -> Iterator[str]:
    """The page of a document that begins with its title."""
    parts = _parts(blocks)
    title = next(block.text for block in parts[0].blocks if isinstance(block, Heading))
    return templates().get_template("page.html.jinja").generate(title=title, parts=parts)


def templates() -> Environment:
    """The pages' templates. They escape all text, and draw maps with `maps.svg`."""
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["map_css"] = Markup(svg.stylesheet())
    environment.filters["kind"] = lambda block: type(block).__name__
    environment.filters["map_svg"] = lambda chart: Markup(svg.map_svg(chart))
    environment.filters["legend"] = lambda chart: Markup(svg.legend_html(chart))
    environment.filters["icon"] = lambda look: Markup(svg.icon(look))
    return environment


def _parts(blocks: Iterable[Block]) -> list[Section]:
    parts = []
    for block in blocks:
        if isinstance(block, Heading):
            parts.append(Section(is_card=block.level == 3, blocks=[]))
        parts[-1].blocks.append(block)
    return parts
