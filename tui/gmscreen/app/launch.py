"""Starting the console on the right session."""

import asyncio
import gc
import io
import os
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from gmscreen.app.console import Console
from gmscreen.app.keys import action_ids
from gmscreen.app.sessions.opening import open_for_console
from gmscreen.app.shell import Shell
from gmscreen.base.errors import Damaged, GmError, Missing
from gmscreen.base.words import plain
from gmscreen.session.files import locating
from gmscreen.session.game_data import GameData
from gmscreen.session.session import Session
from gmscreen.session.settings import Settings

_ENDINGS = ("SIGHUP", "SIGTERM", "SIGBREAK")
_WATCH_SECONDS = 0.5

_THREAD_TURN_SECONDS = 0.0005
"""A key lets go of the interpreter many times, and would wait 5 ms for it after each."""


class _Output(io.FileIO):
    """An error would kill Textual's writing thread, and the app would wait for it for ever."""

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)


def need_terminal() -> None:
    """Refuse to go on without one."""
    if sys.stdin is None or not sys.stdin.isatty():
        raise GmError("This needs a terminal to read keys from. For scripts, see gmscreen --help.")


def run_in_terminal(app: Shell, before_ending: Callable[[], None] = lambda: None) -> None:
    """Run an app. Closing its terminal or shutting down ends it as quitting does."""

    def end() -> None:
        before_ending()
        app.exit()

    def end_soon(*_: object) -> None:
        loop.call_soon_threadsafe(app.call_later, end)

    def watch() -> None:
        """Not every shell passes the signal on."""
        if not os.isatty(0):
            end_soon()
        loop.call_later(_WATCH_SECONDS, watch)

    with ExitStack() as afterwards:
        # Windows' usual loop stops listening when a phone aborts as it connects (CPython 93821).
        loop = asyncio.SelectorEventLoop()
        afterwards.callback(loop.close)
        for ending in (getattr(signal, name) for name in _ENDINGS if hasattr(signal, name)):
            afterwards.callback(signal.signal, ending, signal.signal(ending, end_soon))
        if sys.platform != "win32":  # There, closing a console ends its programs.
            afterwards.callback(setattr, sys, "__stderr__", sys.__stderr__)
            output = io.BufferedWriter(_Output(2, "w", closefd=False))
            sys.__stderr__ = io.TextIOWrapper(output, "utf-8", "replace")  # type: ignore[misc]
        loop.call_later(_WATCH_SECONDS, watch)
        app.run(loop=loop)


def tune_collector() -> None:
    """Set aside what start-up made, and collect garbage in small, quick steps from then on."""
    gc.freeze()
    gc.set_threshold(5_000, 5, 1_000)


def _opened(path: Path, game_data: GameData, seed: int | None, settings: Settings) -> Session:
    """The session or, if it is damaged or missing, what the GM chooses to make of it."""
    try:
        was_the_last = path.absolute() == Path(settings.session).absolute()
        if was_the_last and not os.path.exists(path):  # noqa: PTH110 - pathlib's may raise
            raise Missing(path)
        return open_for_console(path, game_data, seed)
    except Damaged as damage:
        from gmscreen.app.sessions.recovery import DamagedAtStart

        question = DamagedAtStart(damage, settings.theme)
        run_in_terminal(question)
        if question.chosen is None:
            raise
    return open_for_console(question.chosen(), game_data, seed)


def _path_to_open(name: str | None, seed: int | None, settings: Settings) -> Path:
    """The named session, else the last one. Only a seed, or nothing to go back to, starts anew."""
    if name is not None:
        return locating.locate(name)
    if seed is not None:
        return locating.unused()
    if settings.session:
        return Path(settings.session)
    saved = locating.saved()
    return saved[0] if saved else locating.unused()


def launch(name: str | None, seed: int | None, tables: tuple[Path, ...]) -> None:
    """Run the console."""
    settings = Settings.load()
    game_data = GameData(tables)
    if tables:
        game_data.load()
    need_terminal()
    path = _path_to_open(name, seed, settings)
    session = _opened(path, game_data, seed, settings)
    settings.remember(session.path)
    sys.setswitchinterval(_THREAD_TURN_SECONDS)

    def name_unknown_settings() -> None:
        unknown = settings.unknown(console.available_themes, action_ids(settings.keys))
        if unknown:
            console.call_from_thread(console.runner.say, plain(unknown), bad=True)

    def when_ready() -> None:
        console.run_worker(name_unknown_settings, thread=True)  # It may import every tab.
        tune_collector()

    console = Console(session, settings, when_ready)
    run_in_terminal(console, console.runner.finish_work)
    console.runner.session.journal.close()
    if console.return_code:
        raise SystemExit(console.return_code)


def launch_players(name: str) -> None:
    """Follow a session on the players' own screen."""
    from gmscreen.app.players.window import PlayersWindow

    with locating.open_session(locating.locate(name)) as session:
        need_terminal()
        run_in_terminal(PlayersWindow(session, Settings.load().theme))
