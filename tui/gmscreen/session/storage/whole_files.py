"""Reading and replacing whole session files, with care for the journal that a crash leaves."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from gmscreen.base.errors import Damaged, GmError
from gmscreen.base.files import reporting
from gmscreen.session.storage.database import Database, JournalEntry, StoredEntry, address_of
from gmscreen.session.topics.registry import StoredEvent


def rollback_journal(path: Path) -> Path:
    """Where SQLite notes how to take back a write to a file. A crash leaves it behind."""
    return Path(f"{os.path.realpath(path)}-journal")


def create_if_blank(path: Path, seed: int) -> None:
    """Make a missing or empty file a session."""
    with reporting("create", path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size:
            return
    with Database.file(path, create=True) as file, file.transaction():
        if file.is_blank:
            file.begin_session(seed)


def read_whole(path: Path) -> Database:
    """A private copy of a session file, as of one moment."""
    with reporting("open", path):
        path.stat()
        _drop_foreign_journal(path)
    copy = Database.private(path)
    try:
        with Database.file(path) as file, file.transaction("open", lock=False):
            _ = file.version
            file.copy_to(copy)
        copy.check_pages()
    except GmError:
        copy.connection.close()
        raise
    return copy


def _drop_foreign_journal(path: Path) -> None:
    """If a copy was put over a crashed session, rolling the crash back would ruin that copy."""
    journal = rollback_journal(path)
    with suppress(FileNotFoundError):
        written = journal.stat().st_mtime_ns
        is_foreign = _is_whole(path) and not _is_whole(path, journal)
        if is_foreign and journal.stat().st_mtime_ns == written:
            journal.unlink()


def _is_whole(path: Path, journal: Path | None = None) -> bool:
    """Try a file out in a scratch folder, alone or rolled back with a journal."""
    with TemporaryDirectory() as folder:
        trial = Path(folder, "trial")
        shutil.copyfile(path, trial)
        if journal:
            shutil.copyfile(journal, rollback_journal(trial))
        with Database.file(trial) as file, suppress(GmError, sqlite3.DatabaseError):
            return bool(file.connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
        return False


def write_whole(source: Database, path: Path) -> None:
    """Make a file hold a database, all at once. A file that is there must be a sound session."""
    with reporting("write", path):
        if path.exists():
            with Database.file(path) as file, file.reporting("write"):
                source.copy_to(file)
            return
        path = Path(os.path.realpath(path))
        draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
        try:
            with Database(path, address_of(draft, create=True)) as file, file.reporting("write"):
                source.copy_to(file)
            rollback_journal(path).unlink(missing_ok=True)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def readable_entries(file: Database) -> Iterator[StoredEntry]:
    """A damaged file's entries, as far as each can be read with all its events."""
    events: dict[int, list[StoredEvent]] = {}
    first_unread: float = 0
    with suppress(sqlite3.DatabaseError):
        for number, *event in file.connection.execute("SELECT * FROM events NOT INDEXED"):
            events.setdefault(number, []).append(StoredEvent(*event))
            first_unread = number
        first_unread = float("inf")
    with suppress(Damaged), file.reporting("read"):
        for row in file.connection.execute("SELECT * FROM entries"):
            entry = JournalEntry(*row)
            if entry.number >= first_unread:
                return
            yield entry, events.get(entry.number, [])
