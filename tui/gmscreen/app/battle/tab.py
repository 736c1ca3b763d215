"""The Battle tab."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container, Vertical

from gmscreen.app.battle import results
from gmscreen.app.battle.controls import edit_controls
from gmscreen.app.battle.fight_log import FightLog
from gmscreen.app.battle.study_views import Studies
from gmscreen.app.dialogs.menu import MenuItem
from gmscreen.app.kernels import COMPILING_FIGHTS
from gmscreen.app.keys import key
from gmscreen.app.runner import ActionRunner, interview
from gmscreen.app.tab import Tab, stylesheet_beside
from gmscreen.app.widgets.lines import Bar, Page
from gmscreen.app.widgets.spans import Spans
from gmscreen.base.errors import GmError
from gmscreen.base.words import number
from gmscreen.battle.results import Simulated
from gmscreen.battle.setup import Battle
from gmscreen.catalog.catalog import Catalog
from gmscreen.formats.results import report
from gmscreen.rolling.chance import fresh_seed
from gmscreen.session.actions import teams
from gmscreen.session.history import runs
from gmscreen.session.history.browsing import clock_time
from gmscreen.session.session import Session
from gmscreen.session.simulating import can_be_retold, run_of, seed_for
from gmscreen.session.topics.teams import Teams

STREAM_SECONDS = 0.1

SIDE_BY_SIDE = 130
_WHILE_RUNNING = {"pause": True, "run": False, "stream": False, "again": False, "earlier": False}


class LiveRun:
    """`battle` is the one being fought, if any.

    `changed` hears when a run starts, pauses or ends. `grown` is given the run each time that
    there is more of it, and told whether that is its first part.
    """

    def __init__(
        self,
        tab: Tab,
        changed: Callable[[], None],
        grown: Callable[[Simulated, bool], Awaitable[None]],
    ) -> None:
        self._tab = tab
        self._changed = changed
        self._grown = grown
        self.battle: Battle | None = None
        self.so_far: Simulated | None = None
        self._going = asyncio.Event()
        tab.runner.before_closing.append(self.stop)

    @property
    def paused(self) -> bool:
        """Whether it is waiting to be resumed."""
        return not self._going.is_set()

    def start(self, battle: Battle, seed: int, streaming: bool = False) -> None:
        """Run at full speed or, when `streaming`, one log buffer of fights a screen update."""
        battle.check()
        self.stop()
        self.battle = battle
        self._going.set()
        step = battle.controls.log_buffer if streaming else 0
        self._tab.start("run", partial(self._run, battle, seed, step))
        self._changed()

    async def _run(self, battle: Battle, seed: int, step: int) -> None:
        wanted = battle.controls.iterations
        try:
            async with aclosing(self._tab.runner.fights.waves(battle, seed, wanted, step)) as waves:
                async for so_far in waves:
                    await self._going.wait()
                    first = self.so_far is None
                    self.so_far = run_of(battle, seed, so_far)
                    await self._grown(self.so_far, first)
                    more_to_stream = step and so_far.fights < wanted
                    await asyncio.sleep(STREAM_SECONDS if more_to_stream else 0)
        except GmError:
            self.stop()
            raise
        self.stop()

    def toggle_pause(self) -> None:
        """Pause, or go on."""
        if self.paused:
            self._going.set()
        else:
            self._going.clear()
        self._changed()

    def keep(self) -> None:
        """Record the fights so far without redrawing, as the console closes."""
        if self.so_far:
            with suppress(GmError):
                runs.record(self._tab.runner.session, self.so_far)
        self.battle = self.so_far = None

    def stop(self) -> None:
        """End the run, if there is one, and record the fights so far."""
        battle = self.battle
        run = self.so_far
        self.battle = self.so_far = None
        if run:
            self._tab.runner.commit(partial(runs.record, self._tab.runner.session, run))
        if battle:
            self._tab.workers.cancel_group(self._tab, "run")
            self._changed()


class BattleTab(Tab):
    """Runs the teams' battle. `shown` is the run in the results pane, `told` that in the log."""

    DEFAULT_CSS = stylesheet_beside(__file__)
    BINDINGS = [
        key("space", "run", "Run", "Fight the battle as many times as the controls say", show=True),
        key("space", "pause", "Pause", "Pause the run, or go on", show=True),
        key(
            "escape", "cancel", "Stop", "Stop the run, keeping the fights so far, or stop searching"
        ),
        key("s", "stream", "Stream", "Run slowly enough for the log to stream by"),
        key("w", "watch", "Watch", "Watch a fight of these teams blow by blow", show=True),
        key("enter", "watch_logged", "Watch this", "Watch the fight that the log shows"),
        key("C,e", "controls", "Controls", "Set the iterations, distance, seed and the rest"),
        key("B", "solve", "Balance", "Solve for the stat or number that gives a chance", show=True),
        key("V", "compare", "Compare", "Fight several versions of each team", show=True),
        key("W", "sweep", "Sweep", "Chart the odds over a stat or a number of figures"),
        key("slash", "search", "Search", "Search the log"),
        key("f", "find_next", "Find next", "Find the next match"),
        key("J", "jump", "Jump", "Jump to a fight by its number"),
        key("right_square_bracket", "step(1)", "Next fight", "Show the next fight"),
        key("left_square_bracket", "step(-1)", "Previous fight", "Show the previous fight"),
        key(
            "z",
            "zoom",
            "Zoom",
            "Give the whole screen to the results, then to the log, then to both",
        ),
        key("y", "copy", "Copy", "Copy the results in the controls' format"),
        key("S", "save", "Save results", "Save the results as text, data or a forum post"),
        key("o", "earlier", "Earlier runs", "Open an earlier run"),
        key("r", "again", "Run again", "Run the shown run's own teams again, with fresh dice"),
        key("c", "clear_log", "Clear log", "Clear the log"),
        key("x", "clear_results", "Clear results", "Clear the results; the history keeps them"),
    ]

    def __init__(self, runner: ActionRunner, id: str) -> None:
        super().__init__(runner, id)
        self.fight_log = FightLog()
        self.results = Page(classes="results")
        self._log_bar = Bar()
        self._log_bar.ground = "corridor"
        self.live_run = LiveRun(self, self._run_changed, self._run_grown)
        self.studies = Studies(runner)
        self.battle = Teams().battle
        self._catalog = Catalog()
        self._cast = results.Cast(self.battle, self._catalog)
        self.shown: Simulated | None = None
        self.told: Simulated | None = None
        self._session: Session | None = None
        self._sought = self._searching = ""

    def compose(self) -> ComposeResult:
        yield self.status
        yield Container(self.results, Vertical(self._log_bar, self.fight_log, classes="log"))

    def on_resize(self) -> None:
        self.set_class(self.size.width >= SIDE_BY_SIDE, "side-by-side")

    def take_focus(self) -> None:
        pane = self.results if self.has_class("results-only") else self.fight_log
        pane.focus()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        running = self.live_run.battle is not None
        return _WHILE_RUNNING.get(action, running) == running

    def show(self, focus: str = "") -> None:
        session = self.runner.session
        if session is not self._session:
            self._session = session
            self.shown = None
            self.action_clear_log()
            recorded = runs.recorded(session)
            if recorded:
                self.action_open(recorded[0].number)
        self.battle = teams.current(session.context()).battle
        self._catalog = runs.templates(session)
        self._draw()

    def _draw(self) -> None:
        self.status.show(self._status())
        if self.shown:
            if self._cast.battle is not self.shown.battle:
                self._cast = results.Cast(self.shown.battle, self._catalog)
            self.results.show(results.results_page(self.shown, self.battle, self._cast), stay=True)
        else:
            self.results.show(results.welcome_page(self.battle, self._catalog))

    def _status(self) -> Spans:
        if self.runner.fights.compiling:
            return [(f" {COMPILING_FIGHTS}", "flag")]
        live = self.live_run
        if live.battle is None:
            return results.next_run_line(self.battle)
        done = live.so_far.results.fights if live.so_far else 0
        return results.progress_line(done, live.battle.controls.iterations, live.paused)

    def on_fight_log_moved(self) -> None:
        self._log_bar.show(self._log_status())

    def _log_status(self) -> Spans:
        log = self.fight_log
        if self._searching:
            return results.notice_line(self._searching, "esc", "stop")
        if log.fights:
            return results.place_in_log_line(log.fight_in_view, log.fights, log.following)
        if self.told and not can_be_retold(self.told):
            return results.notice_line("Another version fought this run.", "r", "run it afresh")
        return [(" The log of each run appears here.", "muted")]

    async def _tell(self, run: Simulated) -> None:
        """Make the log that of a run."""
        self.action_clear_log()
        self.told = run
        if can_be_retold(run):
            await self.runner.fights.ready()
            from gmscreen.battle.commentary import Narrator

            if self.told is run:
                self.fight_log.begin(Narrator(run.battle, run.seed).tell)
        self.fight_log.grow(run.results.fights)

    def _run_changed(self) -> None:
        self.refresh_bindings()
        self._draw()

    async def _run_grown(self, run: Simulated, first: bool) -> None:
        self.shown = run
        if first:
            self.workers.cancel_group(self, "tell")
            await self._tell(run)
        if self.display:
            self._draw()
        self.fight_log.grow(run.results.fights)

    def on_unmount(self) -> None:
        self.live_run.keep()

    def action_start(self, streaming: bool = False) -> None:
        """Run the present teams' battle, in place of any run that is under way."""
        self.live_run.start(self.battle, seed_for(self.battle), streaming)

    def action_run(self) -> None:
        self.action_start()

    def action_stream(self) -> None:
        self.action_start(streaming=True)

    def action_again(self) -> None:
        self.live_run.start(self._shown_run().battle, fresh_seed())

    def action_pause(self) -> None:
        self.live_run.toggle_pause()

    def action_cancel(self) -> None:
        if self._searching:
            self.workers.cancel_group(self, "search")
        else:
            self.live_run.stop()

    def action_open(self, number: int) -> None:
        """Show the run of a journal entry."""
        self.live_run.stop()
        session = self.runner.session
        self.shown = runs.run_at(session, session.timeline.entry(number))
        self.start("tell", partial(self._tell, self.shown))
        self._draw()

    @interview
    async def action_earlier(self) -> None:
        choices = [
            MenuItem(entry.number, f"{clock_time(entry)}  {entry.label}")
            for entry in runs.recorded(self.runner.session)
        ]
        if not choices:
            raise GmError("This session has no runs yet. Press space.")
        self.action_open(await self.runner.choose("Earlier runs", choices))

    def action_watch(self) -> None:
        self.battle.check()
        if self.told and self.fight_log.fights and self.told.battle.fights_like(self.battle):
            self.action_watch_logged()
        else:
            self._watch(self.battle, seed_for(self.battle), 0)

    def action_watch_logged(self) -> None:
        if self.told and self.fight_log.fights:
            self._watch(self.told.battle, self.told.seed, self.fight_log.fight_in_view)

    def _watch(self, battle: Battle, seed: int, fight: int) -> None:
        """Later keys wait for the fight to come up, but not through the one-time compile."""

        async def open_when_ready() -> None:
            await self.runner.fights.ready()
            from gmscreen.app.battle.fight_log import Watch

            if self.display and self.screen.is_active:
                self.runner.open(Watch(battle, seed, fight))

        if self.runner.fights.compiling:
            self.start("watch", open_when_ready)
        else:
            self.runner.start(open_when_ready)

    @interview
    async def action_controls(self) -> None:
        await edit_controls(self.runner)

    @interview
    async def action_solve(self) -> None:
        await self.studies.solve()

    @interview
    async def action_sweep(self) -> None:
        await self.studies.sweep()

    @interview
    async def action_compare(self) -> None:
        await self.studies.compare()

    def _need_log(self) -> None:
        if not self.fight_log.fights:
            raise GmError("The log is empty. Press space to run the battle.")

    @interview
    async def action_search(self) -> None:
        self._need_log()
        self._sought = await self.runner.form("Search the log", {"Find": self._sought}, str)
        if self._sought:
            self.start("search", self._search)

    def action_find_next(self) -> None:
        self._need_log()
        if self._sought:
            self.start("search", self._search)
        else:
            self.action_search()

    async def _search(self) -> None:
        try:
            found = await self.fight_log.find(self._sought, self._show_search)
        finally:
            self._show_search(None)
        if not found:
            raise GmError(f"No fight has “{self._sought}” in it.")

    def _show_search(self, fight: int | None) -> None:
        if fight is None:
            self._searching = ""
        else:
            first_of_hundred = fight // 100 * 100 + 1
            self._searching = f"Searching fight {first_of_hundred:,}"
        self.on_fight_log_moved()

    @interview
    async def action_jump(self) -> None:
        def read(text: str) -> int:
            return number(text, "The fight", 1, self.fight_log.fights)

        self._need_log()
        fight = await self.runner.form("Jump to a fight", {"Fight": ""}, read)
        self.fight_log.go_to(fight - 1)

    def action_step(self, step: int) -> None:
        self.fight_log.go_to(self.fight_log.fight_in_view + step)

    def action_zoom(self) -> None:
        if self.has_class("results-only"):
            self.remove_class("results-only")
            self.add_class("log-only")
        elif self.has_class("log-only"):
            self.remove_class("log-only")
        else:
            self.add_class("results-only")
        self.take_focus()

    def _shown_run(self) -> Simulated:
        if self.shown is None:
            raise GmError("There are no results yet. Press space to run the battle.")
        return self.shown

    def _report(self) -> results.Report:
        run = self._shown_run()
        return partial(report, run.battle, run.seed, run.results, catalog=self._catalog)

    def action_copy(self) -> None:
        results.copy_report(self.app, self.runner, self._report(), self.battle.controls.format)

    @interview
    async def action_save(self) -> None:
        await results.save_report(self.runner, self._report(), self.battle.controls.format)

    def action_clear_log(self) -> None:
        self.workers.cancel_group(self, "search")
        self.told = None
        self.fight_log.begin(None)

    def action_clear_results(self) -> None:
        self.shown = None
        self._draw()
