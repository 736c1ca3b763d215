"""The whole of a quest's playtest: the heat map, the two styles side by side, and the switches."""

from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen

from gmscreen.app.dialogs.help import help_sheet
from gmscreen.app.kernels import COMPILING_PLAYTEST
from gmscreen.app.keys import key
from gmscreen.app.play.keys import TUNE
from gmscreen.app.playtest import wording
from gmscreen.app.playtest.forecast import Forecast, Prediction, Switch
from gmscreen.app.playtest.tuning import Tuner
from gmscreen.app.runner import ActionRunner, interview
from gmscreen.app.widgets.bars import KeyBar
from gmscreen.app.widgets.lines import Bar, Page
from gmscreen.app.widgets.map_view import MapView
from gmscreen.app.widgets.panel import Panel, PanelLine
from gmscreen.app.widgets.spans import Par, Span, fact, par
from gmscreen.base.errors import GmError
from gmscreen.maps.chart import Chart, Mark
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.playtest.results import Results
from gmscreen.quest.playtest.setup import Style
from gmscreen.quest.views.gm_map import gm_chart
from gmscreen.session.playtesting import DEFAULT_RUNS, DISCLAIMER, SEED, extent

LEVELS = {
    0.02: Mark("..", "hot"),
    0.1: Mark("▃▃", "hot"),
    0.3: Mark("▅▅", "hot"),
    1.0: Mark("▇▇", "hot"),
}
"""By the least Body lost on a square in an average play. One scale lets maps be compared."""

_SWITCHES: dict[Switch, tuple[str, str, str]] = {
    "loots": ("l", "Loot every room", "Have everyone search each room for treasure, or not"),
    "clears": ("c", "Clear every room", "Have the party clear every room, or just meet the goal"),
    "ruthless": ("r", "Ruthless monsters", "Have the monsters go for the weakest hero, or not"),
    "from_start": ("f", "From the start", "Play from the start of the quest, or from here"),
}
"""Each one's key, label and tooltip."""


def heat_chart(chart: Chart, results: Results) -> Chart:
    """A chart with bars in place of whatever was on the squares where Body is lost.

    A room's letter moves aside.
    """
    marks = dict(chart.marks)
    for square, lost in results.heat.items():
        reached = [mark for least, mark in LEVELS.items() if lost / results.runs >= least]
        if reached:
            marks[square] = reached[-1]
    for square, mark in chart.marks.items():
        if mark.role == "label" and marks[square] != mark:
            free = sorted(chart.floor[square].squares - marks.keys())
            marks.update(dict.fromkeys(free[:1], mark))
    return replace(chart, marks=marks)


def heat_legend(results: Results) -> Par:
    """What the bars mean."""
    spans: list[Span] = [(f"Body that {results.tactics.style} heroes lose there: ", "")]
    for least, mark in LEVELS.items():
        spans += [(mark.glyph, mark.role), (f" {least:g}+  ", "muted")]
    return Par([*spans, ("a play", "muted")], wrap=False)


class PlaytestScreen(ModalScreen[None]):
    """Follows the forecast, and closes when no quest is ready to play."""

    BINDINGS = [
        key("w", "watch", "Watch a play", "Watch the first play with a death", show=True),
        key("s", "style", "Other style", "Map and watch careful or reckless heroes", show=True),
        replace(TUNE, show=True),
        *(
            key(letter, f"switch('{switch}')", label, tooltip)
            for switch, (letter, label, tooltip) in _SWITCHES.items()
        ),
        key("u", "app.undo", "Undo", "Undo the last action"),
        key("U", "app.redo", "Redo", "Redo what was undone"),
        key("v", "app.flip", "Players", "Flip to the players' view, and back"),
        key("question_mark,f1", "help", "Help", "Show these keys", show=True),
        key("escape,W", "leave", "Done", "Leave the playtest", show=True),
        key("Q", "app.quit", "Quit", "Quit (also ctrl+q)"),
    ]
    AUTO_FOCUS = "#figures"
    DEFAULT_CSS = """
    PlaytestScreen {
        background: $background;
        Horizontal { height: 1fr; }
        MapView { width: 1fr; min-width: 52; }
        Vertical { width: 28; border-left: solid $panel; }
        #figures { height: 1fr; }
        Panel { border-top: solid $panel; }
        #below { height: 3; padding-left: 1; }
        &.-wide Vertical { width: 42; padding-left: 1; }
    }
    """

    def __init__(self, runner: ActionRunner, forecast: Forecast) -> None:
        super().__init__()
        self.runner = runner
        self.forecast = forecast
        self.style: Style = "careful"
        self.map = MapView()
        self.map.can_focus = False
        self._status = Bar()
        self._figures = Page(id="figures")
        self._switches = Panel()
        self._below = Page(id="below")
        self._below.can_focus = False

    def compose(self) -> ComposeResult:
        yield self._status
        yield Horizontal(self.map, Vertical(self._figures, self._switches))
        yield self._below
        yield KeyBar()

    def on_mount(self) -> None:
        self.forecast.listeners.append(self._redraw)
        self.forecast.studied_on = self
        self.forecast.follow()

    def on_unmount(self) -> None:
        self.forecast.listeners.remove(self._redraw)
        self.forecast.studied_on = None

    def on_resize(self) -> None:
        self.call_after_refresh(self._redraw)

    def on_screen_resume(self) -> None:
        self._redraw()

    def _redraw(self) -> None:
        quest = self.runner.state.quest
        if quest is None or not quest.finished:
            self.action_leave()
            return
        is_under_way = quest.play.started and not self.forecast.switches.from_start
        plays = f" {extent(is_under_way)}, {DEFAULT_RUNS:,} plays a style"
        self._status.show([(" Playtest ", "title"), (plays, "muted"), (f"  {quest.title}", "")])
        switches = [self._switch_row(one) for one in _SWITCHES if self._has(one)]
        self._switches.styles.height = len(switches) + 1
        self._switches.show(switches)
        if self.forecast.outcome:
            self._show_outcome(self.forecast.outcome)
        else:
            self._show_none(quest)

    def _show_outcome(self, outcome: Prediction) -> None:
        results = outcome.results[self.style]
        width = self._figures.scrollable_content_region.width or 26
        styles = list(outcome.results.values())
        table = wording.side_by_side(styles, width)
        rooms = wording.by_room(styles, width)
        omissions = "; ".join(outcome.left_out) or "nothing"
        verdict = wording.verdict(outcome.results["careful"], self.forecast.is_stale)
        self._status.show_aside(self.forecast.tuning_note() or verdict)
        self.map.show(heat_chart(gm_chart(outcome.packed.setup.quest), results))
        self._figures.show([*table, fact("Left out", omissions), *rooms], stay=True)
        self._below.show(
            [heat_legend(results), *wording.worst_areas(results), par(DISCLAIMER, "muted")],
            stay=True,
        )

    def _show_none(self, quest: Quest) -> None:
        waiting = COMPILING_PLAYTEST if self.runner.playtests.compiling else "Playing…"
        self._status.show_aside(self.forecast.tuning_note())
        self.map.show(gm_chart(quest))
        self._figures.show([par(self.forecast.problem or waiting)])
        self._below.show([Par(), par(DISCLAIMER, "muted")])

    def _has(self, switch: object) -> bool:
        quest = self.runner.state.quest
        return switch != "from_start" or bool(quest and quest.play.started)

    def _switch_row(self, switch: Switch) -> PanelLine:
        letter, label, _ = _SWITCHES[switch]
        is_on = getattr(self.forecast.switches, switch)
        box = ("[x]", "good") if is_on else ("[ ]", "muted")
        content = Content.assemble((f"{letter} ", "key"), box, f" {label}")
        return PanelLine(content, [partial(self.action_switch, switch)])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "switch" or self._has(parameters[0])

    def action_switch(self, switch: Switch) -> None:
        self.forecast.flip(switch)

    @interview
    async def action_tune(self) -> None:
        await Tuner(self.forecast).present()

    def action_style(self) -> None:
        self.style = "reckless" if self.style == "careful" else "careful"
        self._redraw()

    def action_watch(self) -> None:
        outcome = self.forecast.outcome
        if outcome is None or self.forecast.is_stale:
            raise GmError(self.forecast.problem or "The plays are not done yet.")
        from gmscreen.app.playtest.watch import WatchScreen

        self.runner.hush()
        self.app.push_screen(WatchScreen(outcome.packed, outcome.results[self.style], SEED))

    def action_help(self) -> None:
        self.runner.open(help_sheet(self, self.map.legend(with_keys=True)))

    def action_leave(self) -> None:
        if self.is_active:
            self.dismiss()
