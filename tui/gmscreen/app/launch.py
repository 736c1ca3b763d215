"""Starting the console on the right session."""

import gc
from pathlib import Path

from gmscreen.app.console import Console
from gmscreen.session import shelf
from gmscreen.session.books import Books
from gmscreen.session.settings import Settings


def _settle() -> None:
    """Once the first frame is up, set what start-up made aside, and collect in small, quick steps from then on."""
    gc.freeze()
    gc.set_threshold(5_000, 5, 1_000)


def launch(name: str | None, seed: int | None, tables: tuple[Path, ...]) -> None:
    """Open the named session, else the last one; with only a seed, or nothing to go back to, start a new one."""
    settings, books = Settings.load(), Books(tables)
    if tables:
        books.load()
    if name is not None:
        path = shelf.locate(name)
    elif seed is None and Path(settings.session).is_file():
        path = Path(settings.session)
    else:
        path = next(iter(shelf.saved() if seed is None else ()), None) or shelf.unused()
    session = shelf.open_or_create(path, books, seed)
    settings.remember(path)
    console = Console(session, settings, when_ready=_settle)
    console.run()
    console.flow.session.journal.close()
    if console.return_code:
        raise SystemExit(console.return_code)


def launch_players(name: str) -> None:
    """Follow a session on the players' own screen."""
    from gmscreen.app.players.window import PlayersWindow

    with shelf.open_session(shelf.locate(name), read_only=True) as session:
        PlayersWindow(session, Settings.load().theme).run()
