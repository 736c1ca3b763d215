"""The players' view on screen. It is given nothing but that view."""

from collections.abc import Callable, Sequence
from enum import IntEnum

from rich.cells import set_cell_size
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.geometry import Size
from textual.screen import ModalScreen

from gmscreen.app.keys import key, motion
from gmscreen.app.widgets.lines import Bar, Page
from gmscreen.app.widgets.map_view import MapView
from gmscreen.app.widgets.spans import Par, Span, aloud, fact, par, width_of, wrapped
from gmscreen.app.widgets.standings import body_bar
from gmscreen.base.words import counted
from gmscreen.maps.chart import Chart
from gmscreen.maps.scene import HeroSheet, Scene
from gmscreen.session.players import WAITING, PlayersView

PIPS = 8


SHEET_WIDTH = 37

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


class Detail(IntEnum):
    """Each level shows what those below it do."""

    FIGURES = 0
    ITEMS = 1
    SPELLS = 2
    GAPS = 3


def fitted_sheets(sheets: Sequence[HeroSheet], width: int, height: int) -> list[Par]:
    """The sheets in the most detail that fits."""
    for detail in reversed(Detail):
        paragraphs = sheet_pars(sheets, width, detail)
        if sum(len(wrapped(paragraph, width)) for paragraph in paragraphs) <= height:
            break
    return paragraphs


def sheet_pars(sheets: Sequence[HeroSheet], width: int, detail: Detail) -> list[Par]:
    """The sheets, one under the other."""
    heroes = [sheet for sheet in sheets if sheet.full]
    longest_name = max((len(hero.name) for hero in heroes), default=0)
    longest_bar = max(
        (width_of(body_bar(hero.body, hero.full, PIPS)) for hero in heroes), default=0
    )
    column = max(1, min(longest_name, width - longest_bar - 1))
    paragraphs: list[Par] = []
    for sheet in sheets:
        if paragraphs and detail >= Detail.GAPS:
            paragraphs.append(par())
        paragraphs += _heading(sheet, column)
        paragraphs += _listing(sheet.effects, "flag")
        if detail >= Detail.ITEMS:
            paragraphs += _items(sheet)
        if detail >= Detail.SPELLS:
            paragraphs += _listing(sheet.spells_left, "aloud")
        elif sheet.spells:
            paragraphs += _listing([f"{counted(len(sheet.spells_left), 'spell')} left"], "aloud")
    return paragraphs


def _heading(sheet: HeroSheet, column: int) -> list[Par]:
    gold: list[Span] = [(f" {sheet.gold} gold", "treasure")] if sheet.gold else []
    if not sheet.full:
        return [Par([(sheet.name, "strong"), *gold])]
    name = (set_cell_size(sheet.name, column) + " ", "strong")
    profile = sheet.profile or f"A{sheet.attack} D{sheet.defend} Mind {sheet.mind}"
    figures = (f" {profile}", "")
    bar = body_bar(sheet.body, sheet.full, PIPS)
    return [Par([name, *bar], wrap=False), Par([figures, *gold], 1)]


def _items(sheet: HeroSheet) -> list[Par]:
    """What is in use comes first, and the rest is fainter."""
    spans: list[Span] = []
    for item in sorted(sheet.items, key=lambda item: not item.readied):
        spans.append((", " if spans else " ", "muted"))
        spans.append((item.label, "" if item.readied else "muted"))
    return [Par(spans, hang=1)] if spans else []


def _listing(names: Sequence[str], ink: str) -> list[Par]:
    if not names:
        return []
    return [Par([(" " + ", ".join(names), ink)], hang=1)]


class Camp(Horizontal):
    """The heroes' sheets in full, in two columns."""

    DEFAULT_CSS = "Camp { padding-top: 1; Page { width: 1fr; } }"

    def __init__(self) -> None:
        super().__init__()
        self._left = Page()
        self._right = Page()

    def compose(self) -> ComposeResult:
        yield self._left
        yield self._right

    def show(self, sheets: Sequence[HeroSheet], shown: Sequence[Par]) -> None:
        """Draw the sheets, and below them the rolls that the GM has shown."""
        half = (len(sheets) + 1) // 2
        self._left.show([*sheet_pars(sheets[:half], SHEET_WIDTH, Detail.GAPS), par(), *shown])
        self._right.show(sheet_pars(sheets[half:], SHEET_WIDTH, Detail.GAPS))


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
        self._map.show(scene.chart, follows_party=True)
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
        marked = [
            Par([(monster.name, "monster"), (" " + ", ".join(monster.effects), "flag")], hang=1)
            for monster in scene.marked
        ]
        if self._news.display:
            self._news.show(news)
            above = _spaced([marked, shown])
        else:
            above = _spaced([news, marked, shown])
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


class PlayersScreen(ModalScreen[None]):
    """Covers the console completely. Being modal, it turns off all the GM's keys."""

    BINDINGS = [key("v", "flip_back", "GM's view", "Go back to the GM's view")]

    def __init__(self, look: Callable[[], PlayersView]) -> None:
        super().__init__()
        self._pane = PlayersPane("v returns to the GM")
        self._look = look

    def compose(self) -> ComposeResult:
        yield self._pane

    def on_mount(self) -> None:
        self.show()

    def show(self, focus: str = "") -> None:
        """Bring the view up to date."""
        self._pane.show(self._look())

    def action_flip_back(self) -> None:
        if self.is_active:
            self.dismiss()
