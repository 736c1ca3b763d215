"""Opening a session for the console."""

from pathlib import Path

from gmscreen.base.errors import Damaged
from gmscreen.session.files import locating
from gmscreen.session.game_data import GameData
from gmscreen.session.session import Session


def open_for_console(path: Path, game_data: GameData, seed: int | None = None) -> Session:
    """A session, new if need be. Raises Damaged if its notes cannot be read.

    Damage to a game shows when its tab does, but the notes are read at every move of a cursor.
    """
    session = locating.open_or_create(path, game_data, seed)
    try:
        session.state.of("tray")
    except Damaged:
        session.journal.close()
        raise
    return session
