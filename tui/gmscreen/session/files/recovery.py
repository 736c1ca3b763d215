"""Backing a session up, and getting it back: from a backup, or from what can still be read."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gmscreen.base.errors import GmError, Objection
from gmscreen.base.files import reporting
from gmscreen.base.words import counted
from gmscreen.session.files import copying
from gmscreen.session.session import Session
from gmscreen.session.storage import backups
from gmscreen.session.storage.database import Database
from gmscreen.session.storage.files import read_whole, readable_entries, write_whole


def back_up(session: Session, path: Path | None = None, replace: bool = False) -> Path:
    """Copy a session to a file, or else into its folder of backups. Returns the copy."""
    if path is None:
        return backups.take(session.journal.held, session.path, "asked")
    if os.path.realpath(path) == os.path.realpath(session.path):
        raise GmError(f"{path} is the session itself. Choose another name.")
    with reporting("write", path):
        if path.exists() and not replace:
            raise Objection(f"{path} exists already, and would be replaced.")
    write_whole(session.journal.held, path)
    return path


def restore(path: Path, backup: Path | None = None) -> str:
    """Put a backup, by default the latest, in a session's place. Says what was done."""
    if backup is None:
        newest = backups.latest(path)
        if newest is None:
            raise GmError(f"{path.stem} has no backup in {backups.folder_of(path)}.")
        backup = newest.path
    with read_whole(backup) as source, Database.private(backup) as copy:
        contents = source.stored(source.entries_after(0))
        fault = copying.gather(copy, source.seed, contents, source.version)
        if fault:
            raise fault
        return put_back(copy, path, f"from {backup}")


def salvage(path: Path) -> str:
    """Put the actions that can still be read in a damaged session's place. Says what was done."""
    with _readable_part(path) as copy:
        if not copy.length:
            raise GmError(f"No action of {path} can be read.")
        return put_back(copy, path, "that could be read")


def put_back(contents: Database, path: Path, whence: str) -> str:
    """Make a database a session's file, keeping what was there. Says what was done."""
    kept = backups.replace(path, contents)
    done = f"{path.stem} now has the {counted(contents.length, 'action')} {whence}."
    return f"{done} What it replaced is kept as {kept}." if kept else done


def readable_actions(path: Path) -> int:
    """How many of a damaged session's actions can still be read."""
    with _readable_part(path) as copy:
        return copy.length


@contextmanager
def _readable_part(path: Path) -> Iterator[Database]:
    with Database.private(path) as copy:
        with suppress(GmError, sqlite3.DatabaseError), Database.file(path) as file:
            # With this, SQLite reads a file that is shorter than its header says.
            file.connection.execute("PRAGMA writable_schema = ON")
            version = file.version
            copying.gather(copy, file.seed, readable_entries(file), version)
        if copy.is_blank:
            copy.begin_session(0)
        yield copy
