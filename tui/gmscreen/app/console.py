"""The app: it wires the tabs, the theme and the keys that work everywhere."""

from collections.abc import Iterable
from importlib import import_module
from typing import Any

from textual.app import App, ComposeResult, SystemCommand
from textual.screen import Screen
from textual.widgets import Footer

from gmscreen.app.dialogs.help import Help, palette_commands
from gmscreen.app.flow import Flow, Then
from gmscreen.app.keys import key
from gmscreen.app.tab import Tab
from gmscreen.app.theme import TORCHLIGHT
from gmscreen.app.widgets.tab_bar import TabBar
from gmscreen.session.journal import Entry
from gmscreen.session.session import Session
from gmscreen.session.settings import Settings

TABS = ("quest",)


class Console(App[None]):
    """The GM's console, on one open session."""

    TITLE = "gmscreen"
    CSS_PATH = "console.tcss"
    AUTO_FOCUS = None
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]
    BINDINGS = [
        key("u", "undo", "Undo", "Undo the last action, on whichever tab it was", show=True),
        key("U", "redo", "Redo", "Redo what was undone"),
        key("D", "real_dice_mode", "Real-dice mode", "Roll real dice and type them in, or stop doing so"),
        *(key(str(n), f"tab('{tab}')", tab.title(), f"Go to the {tab.title()} tab") for n, tab in enumerate(TABS, 1)),
        key("question_mark,f1", "help", "Help", "Show the keys that work now", show=True),
        key("colon", "command_palette", "Commands", "Search the commands and themes (also ctrl+p)"),
        key("Q", "quit", "Quit", "Quit (also ctrl+q); everything is already saved"),
    ]

    def __init__(self, session: Session, settings: Settings | None = None, when_ready: Then = object) -> None:
        super().__init__()
        self._when_ready = when_ready
        self.flow = Flow(self, session, settings or Settings(), self._changed)
        self.register_theme(TORCHLIGHT)
        self.theme = self.flow.settings.theme if self.flow.settings.theme in self.available_themes else TORCHLIGHT.name
        self.animation_level = "none"
        self._bar = TabBar(TABS)
        self._tabs: dict[str, Tab] = {}
        last = session.timeline.entries[-1] if session.timeline.entries else None
        self._first_focus = last.focus if last else ""
        self.tab = self._build(last.topic if last and last.topic in TABS else TABS[0])

    def _build(self, name: str) -> Tab:
        """A tab's code is imported, and its widgets made, only when it is first shown."""
        kind = getattr(import_module(f"gmscreen.app.{name}.tab"), f"{name.title()}Tab")
        self._tabs[name] = kind(self.flow, name)
        return self._tabs[name]

    def compose(self) -> ComposeResult:
        yield self._bar
        yield self.tab
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self.set_keymap(self.flow.settings.keys)
        self.theme_changed_signal.subscribe(self, self._remember_theme)
        self._show(self._first_focus)
        self.tab.take_focus()

    def on_ready(self) -> None:
        self.call_after_refresh(self._warm_up)

    def _warm_up(self) -> None:
        """After the first frame, load what the first key would otherwise wait for."""
        with self.flow.reporting():
            self.flow.session.books.load()
        self._show()
        self._when_ready()

    def _remember_theme(self, _: object) -> None:
        if self.flow.settings.theme != self.theme:
            self.flow.settings.theme = self.theme
            self.flow.settings.save()

    def _show(self, focus: str = "") -> None:
        self._bar.show(self.tab.id or "", self.flow.session.name, "real dice" if self.flow.settings.real_dice else "")
        with self.flow.reporting():
            self.tab.show(focus)

    def _changed(self, entry: Entry) -> None:
        self.flow.hush()
        if entry.verb in ("undo", "redo") and entry.topic in TABS and entry.topic != self.tab.id:
            self.call_next(self._show_elsewhere, entry)
        else:
            self._show(entry.focus if entry.topic == self.tab.id else "")
            self.tab.status.flash(entry.label if entry.verb != "act" or entry.label.startswith("Rerolled") else "")

    async def _show_elsewhere(self, entry: Entry) -> None:
        await self.action_tab(entry.topic)
        self._changed(entry)

    async def action_tab(self, name: str) -> None:
        if name != self.tab.id:
            self.tab.display = False
            if name not in self._tabs:
                await self.screen_stack[0].mount(self._build(name), after=self._bar)
            self.tab = self._tabs[name]
            self.tab.display = True
        self._show()
        self.tab.take_focus()

    async def on_tab_bar_picked(self, event: TabBar.Picked) -> None:
        await self.action_tab(event.tab)

    def action_undo(self) -> None:
        self.flow.commit(self.flow.session.undo)

    def action_redo(self) -> None:
        self.flow.commit(self.flow.session.redo)

    def action_real_dice_mode(self) -> None:
        settings = self.flow.settings
        settings.real_dice = not settings.real_dice
        settings.save()
        self.flow.say(
            "Real dice: you will be asked for each roll." if settings.real_dice else "The console rolls again."
        )
        self._show()

    def action_help(self) -> None:
        self.push_screen(Help(self.screen, self.tab.legend()))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "command_palette" or len(self.screen_stack) == 1

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        yield from palette_commands(screen)
        yield SystemCommand("Theme", "Change the colours", self.action_change_theme)
