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
MAX_SHOWN = 3


class PlayersPane(Container):
    """The known map, with the party and the story beside it."""

    def __init__(self, way_out: str) -> None:
        super().__init__()
        self._way_out = way_out
        self._title = Bar()
        self._map = MapView()
        self._page = Page()

    def compose(self) -> ComposeResult:
        yield self._title
        yield Horizontal(self._map, self._page)

    def show(self, view: PlayersView) -> None:
        """Draw a view."""
        scene = view.scene
        title = scene.title if scene else "gmscreen"
        self._title.show([(f" {title}  ", "title"), (self._way_out, "floor")])
        shown = [par(text, "flag") for text in view.shown[-MAX_SHOWN:]]
        if scene is None:
            self._map.show(Chart((), {}, {}))
            self._page.show([par(WAITING, "aloud"), par(), *shown])
            return
        self._map.show(scene.chart)
        area = scene.chart.floor[scene.here]
        self._map.follow(area.squares if area.tint else [scene.here])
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
        lines = []
        for group in groups:
            if group:
                lines += [*group, par()]
        self._page.show(lines)
