"""The app: it wires the tabs, the theme and the keys that work everywhere."""

from collections.abc import Iterable
from functools import partial
from importlib import import_module
from typing import Any, Protocol, runtime_checkable

from textual.app import ComposeResult, SystemCommand
from textual.screen import Screen
from textual.widgets import Footer

from gmscreen.app.dialogs.help import help_sheet, palette_commands
from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.keys import key
from gmscreen.app.runner import ActionRunner, Forwarded, Then
from gmscreen.app.shell import FOLLOW_SECONDS, Shell
from gmscreen.app.tab import Tab
from gmscreen.app.widgets.tab_bar import TabBar
from gmscreen.session.actions import tray
from gmscreen.session.players import PlayersView, players_view
from gmscreen.session.session import Session
from gmscreen.session.settings import Settings
from gmscreen.session.storage.database import Entry

TABS = ("quest", "dungeon", "teams", "battle", "history")


def _tab_of(entry: Entry | None) -> str:
    """The tab that shows what an entry was about, if one does."""
    return (
        "battle"
        if entry and entry.focus == "controls"
        else entry.topic
        if entry and entry.topic in TABS
        else ""
    )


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
        key("T", "roll_table", "Roll a table", "Find any table and roll it in the tray"),
        key("n", "note", "Note", "Write a note about the selected entry"),
        key("v", "flip", "Players", "Flip to the players' view, and back"),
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
            "Save the evening as a log, a printable page or a HeroScribe file",
        ),
        key(
            "D",
            "real_dice_mode",
            "Real-dice mode",
            "Roll real dice and type them in, or stop doing so",
        ),
        *(
            key(str(n), f"tab('{tab}')", tab.title(), f"Go to the {tab.title()} tab")
            for n, tab in enumerate(TABS, 1)
        ),
        key("question_mark,f1", "help", "Help", "Show the keys that work now", show=True),
        key("colon", "command_palette", "Commands", "Search the commands and themes (also ctrl+p)"),
        key("Q", "quit", "Quit", "Quit (also ctrl+q); everything is already saved"),
    ]

    def __init__(
        self, session: Session, settings: Settings | None = None, when_ready: Then = object
    ) -> None:
        settings = settings or Settings()
        super().__init__(settings.theme)
        self._when_ready = when_ready
        self.runner = ActionRunner(self, session, settings, self._changed)
        self._bar = TabBar(TABS)
        self._tabs: dict[str, Tab] = {}
        last = session.timeline.entries[-1] if session.timeline.entries else None
        self.tab = self._build(_tab_of(last) or TABS[0])

    def _build(self, name: str) -> Tab:
        """A tab's code is imported, and its widgets made, only when it is first shown."""
        kind = getattr(import_module(f"gmscreen.app.{name}.tab"), f"{name.title()}Tab")
        self._tabs[name] = kind(self.runner, name)
        return self._tabs[name]

    def compose(self) -> ComposeResult:
        yield self._bar
        yield self.tab
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self.set_keymap(self.runner.settings.keys)
        self.theme_changed_signal.subscribe(self, self._remember_theme)
        self._arrive(first=True)

    def _arrive(self, first: bool) -> None:
        """Show the tab and give it the keys. The first time, it selects what its latest action was about."""
        topic = self.tab.id or ""
        latest = self.runner.state.tips.latest.get(topic) if first else None
        self._show(topic, self.runner.session.timeline.entry(latest).focus if latest else "")
        self.tab.take_focus()

    def on_ready(self) -> None:
        self.call_after_refresh(self._warm_up)

    def _warm_up(self) -> None:
        """After the first frame, load what the first key would otherwise wait for."""
        with self.runner.reporting():
            self.runner.session.game_data.load()
        self._show()
        self.set_interval(FOLLOW_SECONDS, self.follow)
        self.runner.fights.prepare()
        self._when_ready()

    def follow(self) -> None:
        """Pick up what another process has done to the session."""
        if self.runner.follow():
            self._show()
            self.tab.status.flash(
                f"From elsewhere: {self.runner.session.timeline.entries[-1].label}"
            )

    def _remember_theme(self, _: object) -> None:
        if self.runner.settings.theme != self.theme:
            self.runner.settings.theme = self.theme
            self.runner.settings.save()

    def _flag(self) -> str:
        if self.runner.cut_off:
            return "not saving!"
        if self.runner.fights.compiling:
            return "compiling fights…"
        return "real dice" if self.runner.settings.real_dice else ""

    def _show(self, topic: str = "", focus: str = "") -> None:
        self._bar.show(self.tab.id or "", self.runner.session.name, self._flag())
        with self.runner.reporting():
            self.tab.show(focus if topic == self.tab.id else "")
            for screen in self.screen_stack:
                if isinstance(screen, Live) and screen.is_mounted:
                    screen.show(focus)

    def _changed(self, entry: Entry | None) -> None:
        if entry is None or entry.verb != "aside":
            self.runner.hush()
        if entry is None:
            self._show()
        elif _tab_of(entry) not in ("", self.tab.id) and entry.verb in ("undo", "redo"):
            self.call_next(self._show_elsewhere, entry)
        else:
            self._show(entry.topic, entry.focus)
            self.tab.status.flash(entry.label if self._is_news(entry) else "")

    def _is_news(self, entry: Entry) -> bool:
        """Whether the tab alone would not show what an entry did."""
        if entry.verb != "act":
            return entry.verb != "aside" or self.tab.id != "battle"
        return bool(entry.overrides) or "teams" in (entry.topic, self.tab.id)

    async def _show_elsewhere(self, entry: Entry) -> None:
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
            self.tab.display = False
            if first:
                await self.screen_stack[0].mount(self._build(name), after=self._bar)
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
        from gmscreen.app.tray.dialog import Tray

        self.runner.open(Tray(self.runner))

    def action_roll_table(self) -> None:
        roll = partial(self.runner.do, then=self.action_tray)
        tables = self.runner.session.game_data.library.tables.values()
        choices: list[Choice[Then]] = [
            Choice(partial(roll, partial(tray.roll, what=t.id)), t.name, t.id) for t in tables
        ]
        self.runner.offer("Roll a table", choices, search=True)

    def action_note(self) -> None:
        from gmscreen.app.tray.notes import write_note

        write_note(self.runner, self.tab.note_address())

    def action_sessions(self) -> None:
        from gmscreen.app.sessions import menu as sessions

        sessions.menu(self.runner)

    def action_export(self) -> None:
        from gmscreen.app.dialogs import paths

        paths.export(self.runner)

    def action_flip(self) -> None:
        from gmscreen.app.players.screen import PlayersScreen

        def look() -> PlayersView:
            return players_view(self.runner.state, self.tab.id or "")

        self.clear_notifications()
        self.runner.players_looking = True
        self.push_screen(
            PlayersScreen(look), lambda _: setattr(self.runner, "players_looking", False)
        )

    def action_real_dice_mode(self) -> None:
        settings = self.runner.settings
        settings.real_dice = not settings.real_dice
        settings.save()
        self.runner.say(
            "Real dice: you will be asked for each roll."
            if settings.real_dice
            else "The console rolls again."
        )
        self._show()

    def action_help(self) -> None:
        self.runner.open(help_sheet(self.screen, self.tab.legend()))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "command_palette" or len(self.screen_stack) == 1

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        yield from palette_commands(screen)
        yield SystemCommand("Theme: light or dark", "Change the colours", self.action_change_theme)
