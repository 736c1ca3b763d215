"""The app: it wires the tabs, the theme and the keys that work everywhere."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from textual.app import ComposeResult, SystemCommand
from textual.screen import Screen

from gmscreen.app.keys import key
from gmscreen.app.runner import ActionRunner, Forwarded, interview
from gmscreen.app.shell import FOLLOW_SECONDS, Shell
from gmscreen.app.tab import Tab
from gmscreen.app.teams.pack_news import announcement
from gmscreen.app.widgets.bars import KeyBar, TabBar
from gmscreen.base.errors import Damaged, FileChanged, GmError
from gmscreen.base.words import listed, plain
from gmscreen.session.moves import game_of
from gmscreen.session.pack_files import PackNews
from gmscreen.session.session import Session
from gmscreen.session.settings import Settings
from gmscreen.session.storage.database import JournalEntry

if TYPE_CHECKING:
    from gmscreen.app.players.hosting import Host

TABS = ("quest", "dungeon", "teams", "battle", "history", "party")
FOR_THE_KEYS = (
    "gmscreen.app.adventure.overriding",
    "gmscreen.app.dialogs.menu",
    "gmscreen.app.dialogs.help",
    "gmscreen.app.quest_ending",
    "gmscreen.app.quest.action_list",
    "gmscreen.app.quest.play_presenter",
    "gmscreen.app.quest.menus",
    "gmscreen.session.choices.in_a_quest",
    "gmscreen.session.players",
)
"""With what they import, the code that keys need and the first frame does not."""
PACK_SECONDS = 1
MAX_NAMED = 3
PAGE_DELAY_SECONDS = 0.03
"""The GM's screen is drawn first, and then the players' page."""


def _tab_of(entry: JournalEntry) -> str:
    """The tab that shows what an entry was about, if one does."""
    if entry.focus == "controls":
        return "battle"
    if entry.topic == "campaign":
        return "party"
    return entry.topic if entry.topic in TABS else ""


@runtime_checkable
class Live(Protocol):
    """A screen over the tabs that also shows the session's state."""

    def show(self, focus: str = "") -> None: ...


class Console(Shell):
    """The GM's console, on one open session."""

    BINDINGS = [
        key("u", "undo", "Undo", "Undo the last action, on whichever tab it was", show=True),
        key("U", "redo", "Redo", "Redo what was undone"),
        key("t", "tray", "Tray", "Open the dice tray: any dice, combat dice or table", show=True),
        key("T", "roll_table", "Roll a table", "Find or paste any table, and roll it in the tray"),
        key("n", "note", "Note", "Write a note about the selected entry"),
        key("v", "flip", "Players", "Flip to the players' view, and back"),
        key("at", "page", "Players' page", "Show the map and the sheets on phones or a TV"),
        key(
            "O",
            "sessions",
            "Sessions",
            "Open, start, rename, back up or restore a session, or reopen a quest",
        ),
        key(
            "X",
            "export",
            "Export",
            "Save a log, the quest, the chronicle, the heroes' sheets or a hero",
        ),
        key(
            "D",
            "real_dice_mode",
            "Real-dice mode",
            "Roll real dice and type them in, or stop doing so",
        ),
        key("Y", "own", "What I own", "Tick your expansions, or count your miniatures"),
        *(
            key(str(n), f"tab('{tab}')", tab.title(), f"Go to the {tab.title()} tab")
            for n, tab in enumerate(TABS, 1)
        ),
        key("question_mark,f1", "help", "Help", "Show the keys that work now", show=True),
        key("colon", "command_palette", "Commands", "Search the commands and themes (also ctrl+p)"),
        key("Q", "quit", "Quit", "Quit (also ctrl+q); everything is already saved"),
    ]

    def __init__(
        self,
        session: Session,
        settings: Settings | None = None,
        when_ready: Callable[[], object] = object,
    ) -> None:
        settings = settings or Settings()
        super().__init__(settings.theme)
        self._when_ready = when_ready
        self.runner = ActionRunner(self, session, settings, self._changed, self._recover)
        self.host: Host | None = None
        self._pack_news = PackNews()
        self._looked_at: object = None
        self._bar = TabBar(TABS)
        self._tabs: dict[str, Tab] = {}
        entries = session.timeline.entries
        last_used = _tab_of(entries[-1]) if entries else ""
        self.tab = self._build(game_of(session.unfinished) or last_used or TABS[0])

    def _build(self, name: str) -> Tab:
        """A tab's code is imported, and its widgets made, only when it is first shown."""
        module = import_module(f"gmscreen.app.{name}.tab")
        kind = getattr(module, f"{name.title()}Tab")
        self._tabs[name] = kind(self.runner, name)
        return self._tabs[name]

    async def _recover(self, trouble: Damaged | FileChanged) -> None:
        from gmscreen.app.sessions.recovery import recover

        await recover(self.runner, trouble)

    def compose(self) -> ComposeResult:
        yield self._bar
        yield self.tab
        yield KeyBar()

    def on_mount(self) -> None:
        self.set_keymap(self.runner.settings.keys)
        self.theme_changed_signal.subscribe(self, self._remember_theme)
        self._arrive(first=True)

    def _arrive(self, first: bool) -> None:
        """Show the tab and focus it. At first it selects what its latest action was about."""
        topic = self.tab.id or ""
        latest = self.runner.state.tips.latest.get(topic) if first else None
        focus = self.runner.session.timeline.entry(latest).focus if latest else ""
        self._show(topic, focus)
        self.tab.take_focus()

    def on_ready(self) -> None:
        self.call_after_refresh(self._warm_up)

    def _warm_up(self) -> None:
        """After the first frame, load what the first key would otherwise wait for."""
        for module in FOR_THE_KEYS:
            import_module(module)
        with self.runner.reporting():
            self.runner.session.game_data.load()
        self.runner.has_drawn = True
        self._show()
        self._take_up_question()
        self.set_interval(FOLLOW_SECONDS, self.follow)
        self.set_interval(PACK_SECONDS, self.look_at_packs)
        self.runner.fights.prepare()
        self.runner.playtests.prepare()
        self._name_files_left_out()
        self._when_ready()

    def _name_files_left_out(self) -> None:
        library = self.runner.library()
        names = [path.name for path in library.left_out] if library else []
        if len(names) > MAX_NAMED:
            names[MAX_NAMED:] = [f"{len(names) - MAX_NAMED:,} more"]
        if names:
            self.runner.say(f"Could not read all of {plain(listed(names))}. T says why.", bad=True)

    def follow(self) -> None:
        """Pick up what another process has done to the session."""
        entries = self.runner.session.timeline.entries
        known = len(entries)
        if self.runner.follow():
            self.interviews.drop_prompt()
            self._show()
            if len(entries) > known:
                self.tab.status.flash(f"From elsewhere: {entries[-1].label}")
        self._take_up_question()

    def _take_up_question(self) -> None:
        """Put the question that an earlier evening, or another process, has left open."""
        session = self.runner.session
        looked_at = self.tab.id, session.unfinished
        if self.runner.is_asking or len(self.screen_stack) > 1 or looked_at == self._looked_at:
            return
        self._looked_at = looked_at
        move, _ = session.open_question() or (None, None)
        if move and move.belongs_in(self.tab.id or ""):
            self.runner.start(partial(self.tab.carry_on, move))

    def look_at_packs(self) -> None:
        """Say, once, that a pack has changed on disk or is broken."""
        if self.runner.players_looking or self.runner.is_asking:
            return
        with suppress(GmError):  # A folder that was never readable is named by whatever needs it.
            news = self.runner.packs.news(self.runner.session.context())
            if news != self._pack_news:
                self._pack_news = news
                self._show()
                if news != PackNews():
                    self.runner.say(announcement(news), bad=bool(news.faults))

    def _remember_theme(self, _: object) -> None:
        if self.runner.settings.theme != self.theme:
            self.runner.settings.theme = self.theme
            self.runner.settings.save()

    def _flag(self) -> str:
        if self.runner.cut_off:
            return "not saving!"
        if self.runner.fights.compiling:
            return "compiling…"
        return "real dice" if self.runner.settings.real_dice else ""

    def _show_bar(self) -> None:
        flags = (self._flag(), self.host.flag if self.host else "")
        self._bar.show(self.tab.id or "", self.runner.session.name, " · ".join(filter(None, flags)))

    def _show(self, topic: str = "", focus: str = "") -> None:
        self._show_bar()
        if self.host:
            self.set_timer(PAGE_DELAY_SECONDS, self.host.publish)
        with self.runner.reporting():
            self.tab.show(focus if topic == self.tab.id else "")
            for screen in self.screen_stack:
                if isinstance(screen, Live) and screen.is_mounted:
                    screen.show(focus)

    def _changed(self, entry: JournalEntry | None) -> None:
        if entry is None or entry.verb != "aside":
            self.runner.hush()
        if entry is None:
            self._show()
        elif entry.verb in ("undo", "redo") and not self._shows(entry):
            self.call_next(self._show_elsewhere, entry)
        else:
            self._show(entry.topic, entry.focus)
            self.tab.status.flash(entry.label if self._is_news(entry) else "")

    def _shows(self, entry: JournalEntry) -> bool:
        """Whether there is no better tab for an entry. An open adventure holds its party."""
        is_partys = self.tab.id == "party" and entry.topic in ("quest", "dungeon")
        return is_partys or _tab_of(entry) in ("", self.tab.id)

    def _is_news(self, entry: JournalEntry) -> bool:
        """Whether the tab alone would not show what an entry did."""
        if entry.verb != "act":
            return entry.verb != "aside" or self.tab.id != "battle"
        return bool(entry.overrides) or entry.topic == "teams" or self.tab.id in ("teams", "party")

    async def _show_elsewhere(self, entry: JournalEntry) -> None:
        await self.action_tab(_tab_of(entry))
        self._changed(entry)

    async def run_action(self, *arguments: Any, **options: Any) -> bool:
        """Every key's action comes through here, so none need report its own errors."""
        with self.runner.reporting():
            return await super().run_action(*arguments, **options)
        return True

    async def action_tab(self, name: str) -> None:
        first = name not in self._tabs
        if name != self.tab.id:
            self.runner.hush()
            self.tab.leave()
            self.tab.display = False
            if first:
                await self.screen_stack[0].mount(self._build(name), after=self._bar)
            self._tabs[name].come_from(self.tab.id or "")
            self.tab = self._tabs[name]
            self.tab.display = True
        self._arrive(first)

    async def on_tab_bar_picked(self, event: TabBar.Picked) -> None:
        await self.action_tab(event.tab)

    async def on_forwarded(self, event: Forwarded) -> None:
        await self.action_tab(event.tab)
        if event.action:
            await self.run_action(event.action, self.tab)

    def action_undo(self) -> None:
        self.runner.commit(self.runner.session.undo)

    def action_redo(self) -> None:
        self.runner.commit(self.runner.session.redo)

    def action_tray(self) -> None:
        from gmscreen.app.tray.dice_tray import Tray

        self.runner.open(Tray(self.runner))

    @interview
    async def action_roll_table(self) -> None:
        from gmscreen.app.tray.dice_tray import roll_a_table

        await roll_a_table(self.runner)
        self.action_tray()

    @interview
    async def action_note(self) -> None:
        from gmscreen.app.tray.dice_tray import write_note

        await write_note(self.runner, self.tab.note_address())

    @interview
    async def action_sessions(self) -> None:
        from gmscreen.app.sessions.session_menu import manage_sessions

        await manage_sessions(self.runner)

    @interview
    async def action_export(self) -> None:
        from gmscreen.app.sessions.exporting import export

        await export(self.runner)

    @interview
    async def action_own(self) -> None:
        from gmscreen.app.owning import edit_what_is_owned

        await edit_what_is_owned(self.runner)

    @interview
    async def action_flip(self) -> None:
        from gmscreen.app.players.pane import PlayersScreen
        from gmscreen.session.players import PlayersView, live_view

        def look() -> PlayersView:
            return live_view(self.runner.session.timeline, self.tab.id or "")

        for topic in ("quest", "dungeon", "campaign"):
            self.runner.state.of(topic)  # Any damage must come up while the GM can still be asked.
        self.clear_notifications()
        self.runner.players_looking = True
        try:
            await self.interviews.ask(PlayersScreen(look))
        finally:
            self.runner.players_looking = False

    @interview
    async def action_page(self) -> None:
        from gmscreen.app.players.hosting import Host

        self.host = self.host or Host(self.runner, self._show_bar)
        await self.host.invite()

    async def on_unmount(self) -> None:
        if self.host:
            await self.host.stop()

    def action_real_dice_mode(self) -> None:
        settings = self.runner.settings
        settings.real_dice = not settings.real_dice
        settings.save()
        if settings.real_dice:
            self.runner.say("Real dice: you will be asked for each roll.")
        else:
            self.runner.say("The console rolls again.")
        self._show()

    def action_help(self) -> None:
        from gmscreen.app.dialogs.help import help_sheet

        self.runner.open(help_sheet(self.screen, self.tab.legend()))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "command_palette" or len(self.screen_stack) == 1

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        from gmscreen.app.dialogs.help import palette_commands

        yield from palette_commands(screen)
        yield SystemCommand("Theme: light or dark", "Change the colours", self.action_change_theme)
