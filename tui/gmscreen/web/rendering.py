"""The players' page as pieces of HTML, each named after the element that it fills."""

from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from gmscreen.maps.chart import Chart
from gmscreen.maps.players_page import Interlude, PlayersPage
from gmscreen.maps.scene import Scene
from gmscreen.maps.sprites import extent
from gmscreen.maps.svg import legend_html, map_svg, stylesheet
from gmscreen.maps.symbols import UNIT

MAX_TOLD = 200
_STATIC = Path(__file__).with_name("static")
_KINDS = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_PARTS = ("heading", "map", "armoury", "news", "shown", "party", "sheets", "story", "about")


class Asset(NamedTuple):
    """A file of the page, and its media type."""

    text: str
    kind: str


class MapHtml(NamedTuple):
    """A chart as HTML, and the box around what is known of it, in the map's units."""

    svg: str
    legend: str
    known: tuple[int, ...]


def assets() -> dict[str, Asset]:
    """All that can be asked for, by name. It is read once, so no request touches the disk."""
    found = {
        path.name: Asset(path.read_text(encoding="utf-8"), _KINDS[path.suffix])
        for path in _STATIC.iterdir()
        if path.suffix in _KINDS
    }
    found[""] = found.pop("index.html")
    return found | {"map.css": Asset(stylesheet(), "text/css")}


class Renderer:
    """Draws a map again only when it has changed."""

    def __init__(self) -> None:
        templates = Environment(
            loader=PackageLoader(__package__),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        templates.globals.update(UNIT=UNIT, MAX_TOLD=MAX_TOLD)
        self._scene: Any = templates.get_template("scene.html.jinja").module
        self._interlude: Any = templates.get_template("interlude.html.jinja").module
        self._sheets: Any = templates.get_template("sheets.html.jinja").module
        self._table: Any = templates.get_template("table.html.jinja").module
        self._drawn: tuple[Chart, MapHtml] | None = None

    def parts(self, page: PlayersPage) -> dict[str, str]:
        """Every part of the page. Those with nothing to show are empty."""
        front = page.front
        parts = dict.fromkeys(_PARTS, "")
        if isinstance(front, Scene):
            parts |= self._scene_parts(front)
        elif isinstance(front, Interlude):
            parts |= self._interlude_parts(front)
        else:
            parts["heading"] = self._table.heading("gmscreen")
            parts["news"] = self._table.waiting()
        if front:
            parts["party"] = self._sheets.party(front.sheets)
            parts["sheets"] = self._sheets.sheets(front.sheets)
        parts["shown"] = self._table.shown(page.shown)
        return {name: part.strip() for name, part in parts.items()}

    def _scene_parts(self, scene: Scene) -> dict[str, str]:
        if self._drawn is None or self._drawn[0] != scene.chart:
            self._drawn = scene.chart, _drawing(scene.chart)
        drawing = self._drawn[1]
        return {
            "heading": self._table.heading(scene.title),
            "map": self._scene.map(drawing, scene.here),
            "news": self._scene.news(scene),
            "about": self._scene.about(scene, drawing),
            "story": self._scene.story(scene),
        }

    def _interlude_parts(self, interlude: Interlude) -> dict[str, str]:
        return {
            "heading": self._table.heading("Between quests"),
            "armoury": self._interlude.armoury(interlude.offers),
            "news": self._interlude.news(interlude),
            "story": self._interlude.chronicle(interlude),
        }


def _drawing(chart: Chart) -> MapHtml:
    lit = tuple(square for square, area in chart.floor.items() if area.light == "lit")
    known = tuple(side * UNIT for side in extent(lit or ((0, 0),)))
    return MapHtml(map_svg(chart), legend_html(chart), known)
