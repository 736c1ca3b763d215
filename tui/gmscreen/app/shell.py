"""What the GM's console and the players' own window have in common."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from textual import events
from textual.app import App
from textual.command import CommandPalette
from textual.dom import DOMNode
from textual.events import Event, Key

from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.interviews import Interviews
from gmscreen.app.keys import on_main_keyboard
from gmscreen.app.theme import TORCHLIGHT, with_readable_footer
from gmscreen.app.widgets.steady import POLL_SECONDS, SteadyScreen, messages_waiting

MAX_ROUNDS = 20
"""A screen that is never still, such as one with a streaming log, must not keep keys waiting."""
FRAME_SECONDS = 0.035


FOLLOW_SECONDS = 0.1


class Typeahead:
    """Gives keys and pastes to `deliver` one at a time."""

    def __init__(
        self, app: App[Any], interviews: Interviews, deliver: Callable[[Event], Awaitable[None]]
    ) -> None:
        self._app = app
        self._interviews = interviews
        self._deliver = deliver
        self._waiting: deque[Event] = deque()
        self._added = asyncio.Event()
        self.idle = asyncio.Event()
        """Set while every key so far has had its effect."""
        self.idle.set()

    def add(self, event: Event) -> None:
        """Put a key or a paste at the end of the line."""
        self._waiting.append(event)
        self._added.set()
        if self.idle.is_set():
            self.idle.clear()
            self._app.run_worker(self._deliver_all, group="typeahead")  # type: ignore[arg-type]

    async def _deliver_all(self) -> None:
        try:
            if self._interviews.busy or not self._app.screen.is_mounted:
                await self._settle()
            while self._waiting and self._app.screen_stack:
                event = self._waiting.popleft()
                if isinstance(event, Key) and event.key == "enter":
                    await self._let_palette_search()
                if not self._interviews.takes(event):
                    await self._deliver(event)
                await self._leave_time_to_draw()
                await self._settle()
        finally:
            self.idle.set()

    async def _let_palette_search(self) -> None:
        """The command palette searches in a worker, and Enter would choose from its old list."""
        screen = self._app.screen
        if not isinstance(screen, CommandPalette):
            return
        while any(worker.node is screen and not worker.is_finished for worker in self._app.workers):
            await asyncio.sleep(POLL_SECONDS)
        await self._settle()

    async def _leave_time_to_draw(self) -> None:
        """Following a key costs a millisecond, so its frame comes first unless another waits."""
        if not self._waiting:
            self._added.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._added.wait(), FRAME_SECONDS)

    async def _settle(self) -> None:
        """Wait until the last key has done all that it will do."""
        for _ in range(MAX_ROUNDS):
            route = self._route()
            for node in route:
                await self._caught_up(node)
            while self._interviews.busy:
                await asyncio.sleep(POLL_SECONDS)
            if route == self._route() and not self._messages_waiting():
                return

    def _route(self) -> list[DOMNode]:
        """The way that a key takes, from the focused widget up to the app."""
        if not self._app.screen_stack:
            return []
        target = self._app.focused or self._app.screen
        return target.ancestors_with_self

    def _messages_waiting(self) -> bool:
        return bool(self._app.screen_stack) and messages_waiting(self._app.screen)

    async def _caught_up(self, node: DOMNode) -> None:
        """Wait until a node has handled the messages that it has now, or has been removed."""
        reached: asyncio.Future[Any] = asyncio.Future()
        if not node.call_later(reached.set_result, None):
            return
        endings = [reached] if node is self._app else [reached, node.task]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)


class Shell(App[None]):
    """Our stylesheet, breakpoints and theme, and keys that are taken in turn."""

    TITLE = "gmscreen"
    CSS_PATH = Path(__file__).with_name("console.tcss")
    AUTO_FOCUS = None
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]

    def __init__(self, theme: str) -> None:
        super().__init__()
        self.interviews = Interviews(self)
        self.typeahead = Typeahead(self, self.interviews, super().on_event)
        self._register_themes()
        self.theme = theme if theme in self.available_themes else TORCHLIGHT.name
        self.animation_level = "none"

    def get_default_screen(self) -> SteadyScreen[None]:
        """It does not wait until a key is pressed, so that nothing comes before the first frame."""
        self._main_screen = SteadyScreen[None](id="_default")
        self._main_screen.waits = False
        return self._main_screen

    def _register_themes(self) -> None:
        self.register_theme(TORCHLIGHT)
        for known in self.available_themes.values():
            if not known.dark:
                self.register_theme(with_readable_footer(known))
        if self.no_color:
            # Without colour, Textual turns the terminal's own colours into black on black.
            for name, known in self.available_themes.items():
                if known.ansi:
                    self.unregister_theme(name)

    def refresh_css(self, animate: bool = True) -> None:
        """Until there is a screen, a theme only sets the colours that the CSS is parsed with."""
        if self.screen_stack:
            super().refresh_css(animate)
        else:
            self.stylesheet.set_variables(self.get_css_variables())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            self._main_screen.waits = True
            self.typeahead.add(on_main_keyboard(event))
        elif isinstance(event, events.Paste) and not event.is_forwarded:
            self.typeahead.add(event)
        else:
            await super().on_event(event)

    async def action_quit(self) -> None:
        """Quit, unless what an open dialog had under way raises a question."""
        screen = self.screen
        if isinstance(screen, Dialog):
            screen.settle()
        if self.screen is screen and not self.interviews.busy:
            await super().action_quit()
