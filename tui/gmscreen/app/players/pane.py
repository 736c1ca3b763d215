"""The players' view on screen. It is given nothing but that view."""

from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.geometry import Size

from gmscreen.app.keys import motion
from gmscreen.app.players.camp import Camp
from gmscreen.app.players.sheets import fitted_sheets
from gmscreen.app.widgets.lines import Bar, Page
from gmscreen.app.widgets.map_view import MapView
from gmscreen.app.widgets.spans import Par, aloud, fact, par, wrapped
from gmscreen.maps.chart import Chart
from gmscreen.maps.scene import Scene
from gmscreen.session.players import WAITING, PlayersView

EARLIER = 8
MAX_SHOWN = 3
# The whole board takes 52x19 cells at least. Drawn with walls, it is given 80 across.
SMALL_MAP_WIDTH = 52
SMALL_MAP_HEIGHT = 19
LARGE_MAP_WIDTH = 80
TALL = 36
MIN_PAGE_WIDTH = 28
MAX_PAGE_WIDTH = 54
PAGE_MARGINS = 3


class PlayersPane(Container, can_focus=True, can_focus_children=False):
    """The known map, with the sheets and the story beside it.

    On a short screen the sheets need all of their column, so the news goes under the map.
    """

    DEFAULT_CSS = "PlayersPane .board { width: 1fr; }"

    BINDINGS = [motion("up,k", "scroll_page(-3)"), motion("down,j", "scroll_page(3)")]

    def __init__(self, way_out: str) -> None:
        super().__init__()
        self._way_out = way_out
        self._view: PlayersView | None = None
        self._title = Bar()
        self._map = MapView()
        self._page = Page()
        self._camp = Camp()
        self._news = Page()
        self._news.styles.width = "1fr"
        self._news.styles.border_left = ("none", "transparent")

    def compose(self) -> ComposeResult:
        yield self._title
        board = Vertical(self._map, self._news, classes="board")
        yield Horizontal(board, self._page, classes="adventure")
        yield self._camp

    def on_mount(self) -> None:
        self.focus()

    def on_resize(self) -> None:
        if self._view:
            self.show(self._view)

    def on_map_view_reframed(self) -> None:
        if self._view and self._view.scene:
            self._tell(self._view.scene, _shown(self._view))

    def action_scroll_page(self, lines: int) -> None:
        """Scroll the column beside the map."""
        for page in (self._page, *self._camp.query(Page)):
            page.scroll_relative(y=lines, animate=False, immediate=True)

    def show(self, view: PlayersView) -> None:
        """Draw a view."""
        self._view = view
        scene = view.scene
        title = scene.title if scene else "gmscreen"
        if view.camp:
            title = "Between quests"
        self._title.show([(f" {title}  ", "title"), (f"↑↓ scroll · {self._way_out}", "floor")])
        shown = _shown(view)
        self.query_one(".adventure").display = not view.camp
        self._camp.display = bool(view.camp)
        if view.camp:
            self._camp.show(view.camp, shown)
            return
        self._arrange(has_sheets=bool(scene and scene.sheets))
        if scene is None:
            self._map.show(Chart((), {}, {}))
            self._page.show([par(WAITING, "aloud"), par(), *shown])
            return
        self._map.show(scene.chart)
        area = scene.chart.floor[scene.here]
        self._map.follow(area.squares if area.tint else [scene.here])
        self._tell(scene, shown)

    @property
    def _room(self) -> Size:
        """The pane's size, which is taken for the screen's until it is laid out."""
        return self.size if self.size.area else self.app.size

    @property
    def _page_width(self) -> int:
        if self._view is None or self._view.scene is None:
            return MAX_PAGE_WIDTH
        width, height = self._room
        map_width = LARGE_MAP_WIDTH if height >= TALL else SMALL_MAP_WIDTH
        return max(MIN_PAGE_WIDTH, min(width - map_width, MAX_PAGE_WIDTH))

    def _arrange(self, has_sheets: bool) -> None:
        height = self._room.height
        spare = height - 1 - SMALL_MAP_HEIGHT
        self._page.styles.width = self._page_width
        self._news.styles.height = max(0, spare)
        self._news.display = has_sheets and spare > 0 and height < TALL

    def _tell(self, scene: Scene, shown: list[Par]) -> None:
        *earlier, latest = scene.story[-EARLIER:]
        news = [par(latest.text, "strong"), *aloud(latest.say)]
        if self._news.display:
            self._news.show(news)
            above = _spaced([shown])
        else:
            above = _spaced([news, shown])
        width = self._page_width - PAGE_MARGINS
        taken = sum(len(wrapped(paragraph, width)) for paragraph in above)
        below = [
            fitted_sheets(scene.sheets, width, self._room.height - 1 - taken),
            aloud(scene.briefing),
            [fact(*line) for line in scene.facts],
            [self._map.legend(with_keys=True)],
            [par(telling.text, "muted") for telling in reversed(earlier)],
        ]
        self._page.show([*above, *_spaced(below)])


def _shown(view: PlayersView) -> list[Par]:
    return [par(text, "flag") for text in view.shown[-MAX_SHOWN:]]


def _spaced(groups: list[list[Par]]) -> list[Par]:
    """The groups that are not empty, each followed by a blank line."""
    paragraphs = []
    for group in groups:
        if group:
            paragraphs += [*group, par()]
    return paragraphs
