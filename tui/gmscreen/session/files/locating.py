"""Finding sessions by name or path, and following one that another process plays."""

import re
import shutil
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path

from gmscreen.base.errors import Damaged, FileChanged, GmError, Missing, suggest
from gmscreen.base.files import SESSION_SUFFIX, home, reporting, typed_path
from gmscreen.base.words import plain
from gmscreen.rolling.chance import fresh_seed
from gmscreen.session.game_data import GameData
from gmscreen.session.session import Session
from gmscreen.session.storage import backups
from gmscreen.session.storage.database import NotASession
from gmscreen.session.storage.journal import Journal
from gmscreen.session.storage.whole_files import create_if_blank, rollback_journal
from gmscreen.session.topics.games import GAMES

MAX_NAME = 60
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\ufffd]|^\.')
_RESERVED_ON_WINDOWS = re.compile(
    r"(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *(\.|$)", re.IGNORECASE
)


def named(name: str) -> Path:
    """The file of the session with this name."""
    name = plain(name).strip()
    if not 0 < len(name) <= MAX_NAME or _FORBIDDEN.search(name):
        raise GmError(
            f"A session's name has 1 to {MAX_NAME} characters, and none of < > : \" / \\ | ? *"
        )
    path = home() / "sessions" / f"{name}{SESSION_SUFFIX}"
    reserved = _RESERVED_ON_WINDOWS.match(name)
    if reserved and path not in saved():
        raise GmError(f"A session's name cannot be {name}, because Windows reserves {reserved[1]}.")
    return path


def locate(name_or_path: str) -> Path:
    """A path if it has a folder, ends like a database, or names a file here; else a name."""
    path = Path(name_or_path)
    if path.name != name_or_path or path.suffix in (SESSION_SUFFIX, ".db", ".sqlite", ".sqlite3"):
        return typed_path(name_or_path)
    with reporting("open", path):
        return path if path.suffix and path.is_file() else named(name_or_path)


def saved() -> list[Path]:
    """The named sessions, last used first."""
    folder = home() / "sessions"
    with reporting("list", folder):
        visible = (path for path in folder.glob(f"[!.]*{SESSION_SUFFIX}") if path.is_file())
        return sorted(visible, key=lambda path: path.stat().st_mtime_ns, reverse=True)


def unused(stem: str = "") -> Path:
    """A path for a new session, named after today unless a name is given."""
    stem = stem[: MAX_NAME - 6] or date.today().isoformat()
    paths = (named(stem if number == 1 else f"{stem} ({number})") for number in count(1))
    return next(path for path in paths if not path.exists() and not backups.latest(path))


def open_session(path: Path, game_data: GameData | None = None) -> Session:
    """A session that exists."""
    with reporting("open", path):
        if not path.exists():
            if backups.latest(path):
                raise Missing(path)
            hint = suggest(path.stem, (other.stem for other in saved()))
            raise GmError(f"There is no session {path.stem} ({path}).{hint}")
    try:
        return Session(Journal(path), game_data)
    except NotASession as error:
        if backups.latest(path):
            raise Damaged(path, "it is empty, or has been overwritten") from error
        raise


def open_or_create(
    path: Path, game_data: GameData | None = None, seed: int | None = None
) -> Session:
    """A session, new unless it has a file or a backup. A seed is that of its next adventures."""
    with reporting("open", path):
        has_been_used = backups.latest(path)
    if not has_been_used:
        create_if_blank(path, fresh_seed() if seed is None else seed)
    session = open_session(path, game_data)
    if seed is not None:
        session.seeds = {game: seed - session.state.tips.begun.get(game, 0) for game in GAMES}
    return session


def vacant(name: str) -> Path:
    """The file for a name that no session has yet."""
    path = named(name)
    if path.exists():
        raise GmError(f"There is a session {path.stem} already.")
    _check_not_missing(path)
    return path


def _check_not_missing(path: Path) -> None:
    """Another session of a missing one's name would take over its backups, and crowd them out."""
    if not path.exists() and backups.latest(path):
        folder = backups.folder_of(path)
        raise GmError(f"{path.stem} is the name of a missing session, with backups in {folder}.")


def rename(path: Path, name: str) -> Path:
    """Give a closed session another name, in the folder where it is."""
    target = path.with_name(named(name).name)
    with reporting("rename", path):
        if target.exists() and not target.samefile(path):
            raise GmError(f"There is a session {target.stem} already.")
        _check_not_missing(target)
        rollback_journal(target).unlink(missing_ok=True)
        path.rename(target)
    with suppress(OSError):
        backups.folder_of(path).rename(backups.folder_of(target))
    return target


def delete(path: Path) -> None:
    """Remove a closed session and its backups for good."""
    with reporting("delete", path):
        rollback_journal(path).unlink(missing_ok=True)
        path.unlink(missing_ok=True)
    shutil.rmtree(backups.folder_of(path), ignore_errors=True)


class Follower:
    """Holds the session, or whichever has been put in its place."""

    def __init__(self, session: Session) -> None:
        self.session = session

    def catch_up(self) -> bool:
        """Whether there was anything new. Raises `GmError` while the file cannot be read."""
        try:
            return self.session.catch_up()
        except FileChanged:
            fresh = open_session(self.session.path)
        self.session.journal.close()
        self.session = fresh
        return True
