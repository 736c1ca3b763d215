"""Starting the console on the right session."""

import gc
import signal
import sys
from collections.abc import Callable
from pathlib import Path

from gmscreen.app.console import Console
from gmscreen.app.shell import Shell
from gmscreen.base.errors import Damaged, GmError
from gmscreen.session.files import locating
from gmscreen.session.game_data import GameData
from gmscreen.session.session import Session
from gmscreen.session.settings import Settings

_ENDINGS = ("SIGHUP", "SIGTERM", "SIGBREAK")


def _settle() -> None:
    """Once the first frame is up, set what start-up made aside, and collect in small, quick steps from then on."""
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
        return locating.open_or_create(path, game_data, seed)
    except Damaged as damage:
        from gmscreen.app.sessions.recovery import DamagedAtStart

        question = DamagedAtStart(damage, theme)
        _run(question)
        if question.chosen is None:
            raise
    return locating.open_or_create(question.chosen(), game_data, seed)


def launch(name: str | None, seed: int | None, tables: tuple[Path, ...]) -> None:
    """Open the named session, else the last one; with only a seed, or nothing to go back to, start a new one."""
    settings, game_data = Settings.load(), GameData(tables)
    if tables:
        game_data.load()
    _need_terminal()
    if name is not None:
        path = locating.locate(name)
    elif seed is None and Path(settings.session).is_file():
        path = Path(settings.session)
    else:
        path = next(iter(locating.saved() if seed is None else ()), None) or locating.unused()
    session = _opened(path, game_data, seed, settings.theme)
    settings.remember(session.path)
    console = Console(session, settings, when_ready=_settle)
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
