"""The players' view on screen. It is given nothing but that view."""

from textual.app import ComposeResult
from textual.containers import Container, Horizontal

from gmscreen.app.widgets.lines import Bar, Page
from gmscreen.app.widgets.map_view import MapView, legend_par
from gmscreen.app.widgets.spans import Par, aloud, fact, par
from gmscreen.app.widgets.standings import party_pars
from gmscreen.maps.chart import Chart
from gmscreen.session.players import WAITING, PlayersView

EARLIER = 8


class PlayersPane(Container):
    """The known map, with the party and the story beside it."""

    def __init__(self, way_out: str) -> None:
        super().__init__()
        self._way_out = way_out
        self._title, self._map, self._page = Bar(), MapView(), Page()

    def compose(self) -> ComposeResult:
        yield self._title
        yield Horizontal(self._map, self._page)

    def show(self, view: PlayersView) -> None:
        """Draw a view."""
        scene = view.scene
        self._title.show(
            [(f" {scene.title if scene else 'gmscreen'}  ", "title"), (self._way_out, "floor")]
        )
        shown = [par(text, "flag") for text in view.shown[-3:]]
        if scene is None:
            self._map.show(Chart((), {}, {}))
            self._page.show([par(WAITING, "aloud"), par(), *shown])
            return
        self._map.show(scene.chart)
        self._map.follow(
            scene.chart.floor[scene.here].squares
            if scene.chart.floor[scene.here].tint
            else [scene.here]
        )
        *earlier, latest = scene.story[-EARLIER:]
        groups: list[list[Par]] = [
            [par(latest.text, "strong"), *aloud(latest.say)],
            shown,
            party_pars(scene.party),
            aloud(scene.briefing),
            [fact(*line) for line in scene.facts],
            [legend_par(scene.chart)],
            [par(telling.text, "muted") for telling in reversed(earlier)],
        ]
        self._page.show([line for group in groups if group for line in (*group, par())])
