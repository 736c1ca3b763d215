"""Finding sessions by name or path."""

import re
import secrets
from datetime import date
from itertools import count
from pathlib import Path

from gmscreen.base.errors import GmError, suggest
from gmscreen.base.files import SESSION_SUFFIX, home, reporting, typed_path
from gmscreen.base.words import plain
from gmscreen.session.books import Books
from gmscreen.session.journal import Journal
from gmscreen.session.session import Session

MAX_NAME = 60
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\ufffd]|^\.|^(con|prn|aux|nul|com\d|lpt\d)$', re.IGNORECASE)


def fresh_seed() -> int:
    """A seed that is short enough to read out."""
    return secrets.randbelow(1_000_000)


def named(name: str) -> Path:
    """The file of the session with this name."""
    name = plain(name).strip()
    if not 0 < len(name) <= MAX_NAME or _FORBIDDEN.search(name):
        raise GmError(f"A session's name has 1 to {MAX_NAME} characters, and none of < > : \" / \\ | ? *")
    return home() / "sessions" / f"{name}{SESSION_SUFFIX}"


def locate(name_or_path: str) -> Path:
    """A path if it has a folder, ends like a session or a database, or names a file here; otherwise a name."""
    path = Path(name_or_path)
    if path.name != name_or_path or path.suffix in (SESSION_SUFFIX, ".db", ".sqlite", ".sqlite3"):
        return typed_path(name_or_path)
    with reporting("open", path):
        return path if path.suffix and path.is_file() else named(name_or_path)


def saved() -> list[Path]:
    """The named sessions, last used first."""
    with reporting("list", folder := home() / "sessions"):
        return sorted(folder.glob(f"*{SESSION_SUFFIX}"), key=lambda path: path.stat().st_mtime_ns, reverse=True)


def unused(stem: str = "") -> Path:
    """A path for a new session, named after today unless a name is given."""
    stem = stem[: MAX_NAME - 6] or date.today().isoformat()
    paths = (named(stem if number == 1 else f"{stem} ({number})") for number in count(1))
    return next(path for path in paths if not path.exists())


def open_session(path: Path, books: Books | None = None, *, read_only: bool = False) -> Session:
    """A session that exists."""
    with reporting("open", path):
        if not path.exists():
            raise GmError(f"There is no session {path.stem} ({path}).{suggest(path.stem, (p.stem for p in saved()))}")
    return Session(Journal(path, read_only=read_only), books)


def open_or_create(path: Path, books: Books | None = None, seed: int | None = None) -> Session:
    """A session, new if need be. A given seed is also the seed of the next quest and dungeon in an old one."""
    session = Session(Journal(path, seed=fresh_seed() if seed is None else seed), books)
    if seed is not None:
        session.seeds = {game: seed - session.state.tips.begun.get(game, 0) for game in ("quest", "dungeon")}
    return session


def vacant(name: str) -> Path:
    """The file for a name that no session has yet."""
    if (path := named(name)).exists():
        raise GmError(f"There is a session {path.stem} already.")
    return path


def rename(path: Path, name: str) -> Path:
    """Give a closed session another name, in the folder where it is."""
    target = path.with_name(named(name).name)
    with reporting("rename", path):
        if target.exists() and not target.samefile(path):
            raise GmError(f"There is a session {target.stem} already.")
        return path.rename(target)


def delete(path: Path) -> None:
    """Remove a closed session for good."""
    with reporting("delete", path):
        path.unlink()
