"""The Battle tab."""

from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Container, Vertical

from gmscreen.app.battle.charts import results_pars
from gmscreen.app.battle.live_run import LiveRun
from gmscreen.app.battle.log import FightLog
from gmscreen.app.dialogs import paths
from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.fights.background import COMPILING
from gmscreen.app.fights.controls import edit_controls
from gmscreen.app.keys import key
from gmscreen.app.runner import ActionRunner, Then
from gmscreen.app.tab import Tab, stylesheet_beside
from gmscreen.app.widgets.lines import Bar, Page
from gmscreen.app.widgets.spans import Par, Span, keyed, par
from gmscreen.base.errors import GmError
from gmscreen.base.files import write_text
from gmscreen.base.words import number
from gmscreen.battle.results import Simulated
from gmscreen.battle.setup import ENGINE_VERSION, Battle, Format
from gmscreen.formats.results import SUFFIXES, report, run_words
from gmscreen.session.actions import teams
from gmscreen.session.files.locating import fresh_seed
from gmscreen.session.history import runs
from gmscreen.session.history.reading import clock_time
from gmscreen.session.session import Session
from gmscreen.session.storage.database import Entry
from gmscreen.session.topics.teams import Teams

PROGRESS_CELLS = 16
SIDE_BY_SIDE = 130
_WHILE_RUNNING = {"pause": True, "run": False, "stream": False, "again": False, "earlier": False}


class BattleTab(Tab):
    """Runs the teams' battle. `shown` is the run in the results pane and `told` the one in the log."""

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
        key(
            "C,e",
            "controls",
            "Controls",
            "Set the iterations, distance, seed and the rest",
            show=True,
        ),
        key("slash", "search", "Search", "Search the log", show=True),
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
        key("S", "save", "Save results", "Save the results as text, CSV, TSV or JSON"),
        key("o", "earlier", "Earlier runs", "Open an earlier run"),
        key("r", "again", "Run again", "Run the shown run's own teams again, with fresh dice"),
        key("c", "clear_log", "Clear console", "Clear the log"),
        key("x", "clear_results", "Clear results", "Clear the results; the history keeps them"),
    ]

    def __init__(self, runner: ActionRunner, id: str) -> None:
        super().__init__(runner, id)
        self.fight_log, self.results, self._log_bar = FightLog(), Page(classes="results"), Bar()
        self._log_bar.ground = "corridor"
        self.live_run = LiveRun(self, self._run_changed, self._run_grown)
        self.battle = Teams().battle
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
        (self.results if self.has_class("results-only") else self.fight_log).focus()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        running = self.live_run.battle is not None
        return _WHILE_RUNNING.get(action, running) == running

    def show(self, focus: str = "") -> None:
        if (session := self.runner.session) is not self._session:
            self._session, self.shown = session, None
            self.action_clear_log()
            if latest := runs.recorded(session)[:1]:
                self.action_open(latest[0].number)
        self.battle = teams.current(session.context()).battle
        self._draw()

    def _draw(self) -> None:
        battle, run = self.battle, self.shown
        self.status.show(self._status(battle))
        if run:
            stale = "" if run.battle.fights_like(battle) else "  not the present teams"
            heading = Par(
                [
                    (run_words(run.results.fights, run.seed, run.battle.controls), "title"),
                    (stale, "flag"),
                ]
            )
            self.results.show([heading, *results_pars(run.battle, run.results)], stay=True)
        else:
            keys = keyed(
                ("space", "run"),
                ("s", "stream"),
                ("w", "watch one fight"),
                ("3", "change the teams"),
            )
            sides = [
                par(teams.names(team) or "Nobody", f"team{n}")
                for n, team in enumerate(battle.teams, 1)
            ]
            self.results.show([sides[0], par("against", "muted"), sides[1], par(), keys])

    def _status(self, battle: Battle) -> list[Span]:
        if self.runner.fights.compiling:
            return [(f" {COMPILING}", "flag")]
        if fought := (live_run := self.live_run).battle:
            done, wanted = (
                live_run.so_far.results.fights if live_run.so_far else 0,
                fought.controls.iterations,
            )
            filled = PROGRESS_CELLS * done // wanted
            bar = [("■" * filled, "title"), ("□" * (PROGRESS_CELLS - filled), "floor")]
            doing = (" Paused   " if live_run.paused else " Running  ", "title")
            return [doing, *bar, (f"  {done:,} of {wanted:,}  ", ""), *keyed(("esc", "stop")).spans]
        controls = battle.controls
        return [
            (" Next run  ", "title"),
            (run_words(controls.iterations, controls.seed, controls), "muted"),
        ]

    def on_fight_log_moved(self) -> None:
        log = self.fight_log
        if self._searching:
            spans = [(f" {self._searching}  ", "flag"), *keyed(("esc", "stop")).spans]
        elif log.fights:
            keys = [
                ("J", "jump"),
                ("z", "zoom"),
                *([] if log.following else [("G", "follow the end")]),
            ]
            spans = [
                (f" Fight {log.fight_in_view + 1:,} of {log.fights:,}  ", "strong"),
                *keyed(*keys).spans,
            ]
        elif self.told and self.told.engine != ENGINE_VERSION:
            spans = [
                (" Another version fought this run.  ", "flag"),
                *keyed(("r", "run it afresh")).spans,
            ]
        else:
            spans = [(" The log of each run appears here.", "muted")]
        self._log_bar.show(spans)

    async def _tell(self, run: Simulated) -> None:
        """Make the log that of a run."""
        self.action_clear_log()
        self.told = run
        if run.engine == ENGINE_VERSION:
            await self.runner.fights.ready()
            from gmscreen.battle.narration import Narrator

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
        self.live_run.start(self.battle, self.battle.controls.seed, streaming)

    def action_run(self) -> None:
        self.action_start()

    def action_stream(self) -> None:
        self.action_start(streaming=True)

    def action_again(self) -> None:
        self.live_run.start(self._shown_run().battle, None)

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
        self.shown = runs.run_at(self.runner.session, self.runner.session.timeline.entry(number))
        self.start("tell", partial(self._tell, self.shown))
        self._draw()

    def action_earlier(self) -> None:
        def choice(entry: Entry) -> Choice[Then]:
            return Choice(
                partial(self.action_open, entry.number), f"{clock_time(entry)}  {entry.label}"
            )

        if entries := runs.recorded(self.runner.session):
            self.runner.offer("Earlier runs", list(map(choice, entries)))
        else:
            self.runner.say("This session has no runs yet. Press space.", bad=True)

    def action_watch(self) -> None:
        (battle := self.battle).check()
        if self.told and self.fight_log.fights and self.told.battle.fights_like(battle):
            self.action_watch_logged()
        else:
            seed = fresh_seed() if battle.controls.seed is None else battle.controls.seed
            self.start("watch", partial(self._watch, battle, seed, 0))

    def action_watch_logged(self) -> None:
        if self.told and self.fight_log.fights:
            self.start(
                "watch",
                partial(
                    self._watch, self.told.battle, self.told.seed, self.fight_log.fight_in_view
                ),
            )

    async def _watch(self, battle: Battle, seed: int, fight: int) -> None:
        await self.runner.fights.ready()
        from gmscreen.app.battle.watch import Watch

        if self.display and self.screen.is_active:
            self.runner.open(Watch(battle, seed, fight))

    def action_controls(self) -> None:
        edit_controls(self.runner)

    def _has_log(self) -> bool:
        if not self.fight_log.fights:
            self.runner.say("The log is empty. Press space to run the battle.", bad=True)
        return bool(self.fight_log.fights)

    def action_search(self) -> None:
        if self._has_log():
            self.runner.form("Search the log", {"Find": self._sought}, str, self._search_for)

    def action_find_next(self) -> None:
        if self._sought and self._has_log():
            self._search_for(self._sought)
        else:
            self.action_search()

    def _search_for(self, text: str) -> None:
        self._sought = text
        if text:
            self.start("search", self._search)

    async def _search(self) -> None:
        def progress(fight: int | None) -> None:
            self._searching = "" if fight is None else f"Searching fight {fight // 100 * 100 + 1:,}"
            self.on_fight_log_moved()

        try:
            if not await self.fight_log.find(self._sought, progress):
                self.runner.say(f"No fight has “{self._sought}” in it.", bad=True)
        finally:
            progress(None)

    def action_jump(self) -> None:
        if self._has_log():
            self.runner.form(
                "Jump to a fight",
                {"Fight": ""},
                lambda text: number(text, "The fight", 1, self.fight_log.fights) - 1,
                self.fight_log.go_to,
            )

    def action_step(self, step: int) -> None:
        self.fight_log.go_to(self.fight_log.fight_in_view + step)

    def action_zoom(self) -> None:
        results_only, log_only = self.has_class("results-only"), self.has_class("log-only")
        self.set_class(not results_only and not log_only, "results-only").set_class(
            results_only, "log-only"
        )
        self.take_focus()

    def _shown_run(self) -> Simulated:
        if self.shown is None:
            raise GmError("There are no results yet. Press space to run the battle.")
        return self.shown

    def action_copy(self) -> None:
        run, form = self._shown_run(), self.battle.controls.format
        self.app.copy_to_clipboard(report(run.battle, run.seed, run.results, form))
        self.runner.say(f"Copied the results as {form}, if your terminal allows it.")

    def action_save(self) -> None:
        run = self._shown_run()

        def ask(form: Format) -> None:
            def write(path: Path, replace: bool) -> None:
                write_text(path, [report(run.battle, run.seed, run.results, form)], replace)

            paths.save_as(self.runner, "Save results", "results", SUFFIXES[form], write)

        forms = sorted(SUFFIXES, key=lambda form: form != self.battle.controls.format)
        self.runner.offer("Save results as", [Choice(partial(ask, form), form) for form in forms])

    def action_clear_log(self) -> None:
        self.workers.cancel_group(self, "search")
        self.told = None
        self.fight_log.begin(None)

    def action_clear_results(self) -> None:
        self.shown = None
        self._draw()
