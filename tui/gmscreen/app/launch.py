"""Starting the console on the right session."""

import gc
import signal
import sys
from collections.abc import Callable
from pathlib import Path

from gmscreen.app.console import Console
from gmscreen.app.sessions.opening import open_for_console
from gmscreen.app.shell import Shell
from gmscreen.base.errors import Damaged, GmError
from gmscreen.session.files import locating
from gmscreen.session.game_data import GameData
from gmscreen.session.session import Session
from gmscreen.session.settings import Settings

_ENDINGS = ("SIGHUP", "SIGTERM", "SIGBREAK")
_THREAD_TURN_SECONDS = 0.0005
"""A key lets go of the interpreter many times, and would wait 5 ms for it after each."""


def tune_collector() -> None:
    """Set aside what start-up made, and collect garbage in small, quick steps from then on."""
    gc.freeze()
    gc.set_threshold(5_000, 5, 1_000)


def _need_terminal() -> None:
    if sys.stdin is None or not sys.stdin.isatty():
        raise GmError("This needs a terminal to read keys from. For scripts, see gmscreen --help.")


def _run(app: Shell, before_ending: Callable[[], None] = lambda: None) -> None:
    """Run an app. Closing its terminal or shutting down ends it as quitting does."""

    def end() -> None:
        before_ending()
        app.exit()

    for name in _ENDINGS:
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: app.call_later(end))
    app.run()


def _opened(path: Path, game_data: GameData, seed: int | None, theme: str) -> Session:
    """The session or, if it is damaged, what the GM chooses to make of it."""
    try:
        return open_for_console(path, game_data, seed)
    except Damaged as damage:
        from gmscreen.app.sessions.damaged_at_start import DamagedAtStart

        question = DamagedAtStart(damage, theme)
        _run(question)
        if question.chosen is None:
            raise
    return open_for_console(question.chosen(), game_data, seed)


def _path_to_open(name: str | None, seed: int | None, settings: Settings) -> Path:
    """The named session, else the last one. Only a seed, or nothing to go back to, starts anew."""
    if name is not None:
        return locating.locate(name)
    if seed is not None:
        return locating.unused()
    last = Path(settings.session)
    if last.is_file():
        return last
    saved = locating.saved()
    return saved[0] if saved else locating.unused()


def launch(name: str | None, seed: int | None, tables: tuple[Path, ...]) -> None:
    """Run the console."""
    settings = Settings.load()
    game_data = GameData(tables)
    if tables:
        game_data.load()
    _need_terminal()
    path = _path_to_open(name, seed, settings)
    session = _opened(path, game_data, seed, settings.theme)
    settings.remember(session.path)
    sys.setswitchinterval(_THREAD_TURN_SECONDS)
    console = Console(session, settings, when_ready=tune_collector)
    _run(console, console.runner.finish_work)
    console.runner.session.journal.close()
    if console.return_code:
        raise SystemExit(console.return_code)


def launch_players(name: str) -> None:
    """Follow a session on the players' own screen."""
    from gmscreen.app.players.window import PlayersWindow

    with locating.open_session(locating.locate(name)) as session:
        _need_terminal()
        _run(PlayersWindow(session, Settings.load().theme))
