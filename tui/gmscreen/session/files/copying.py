"""Sessions made from entries that exist already: a branch, an import, a backup or a salvage."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gmscreen.base.errors import Damaged, GmError, Objection
from gmscreen.base.files import reporting
from gmscreen.base.words import counted
from gmscreen.session.session import Session
from gmscreen.session.storage import backups
from gmscreen.session.storage.database import FORMAT_VERSION, Database, StoredEntry
from gmscreen.session.storage.upgrading import upgraded
from gmscreen.session.storage.whole_files import read_whole, readable_entries, write_whole
from gmscreen.session.timeline import Timeline


def stored_entries(session: Session, up_to: int | None = None) -> Iterator[StoredEntry]:
    """A session's entries with their events."""
    return session.journal.held.stored(session.timeline.entries[:up_to])


def gather(
    copy: Database, seed: int, contents: Iterable[StoredEntry], version: int = FORMAT_VERSION
) -> GmError | None:
    """Fill a blank database with entries of some format version, folding each as a check.

    The first entry that cannot be read ends it, and that fault is returned.
    """
    with copy.transaction():
        copy.begin_session(seed)
        timeline = Timeline(copy)
        try:
            for entry, events in upgraded(version, contents, copy.path):
                timeline.add(entry, timeline.restored(entry, events))
                copy.append(entry, events)
        except GmError as fault:
            return fault
    return None


def save_as(contents: Database, path: Path, replace: bool = False) -> Path | None:
    """Write a session whole or not at all. One that it replaces is returned, as a backup."""
    with reporting("create", path):
        if path.exists():
            if not replace:
                raise Objection(f"There is a session {path.stem} already; it would be replaced.")
            check_is_session(path)
    return backups.replace(path, contents)


def check_is_session(path: Path) -> None:
    """Refuse a file that is no session, not even a damaged one."""
    try:
        read_whole(path).connection.close()
    except Damaged:
        return


def branch(session: Session, number: int, path: Path) -> None:
    """Start a new session that is this one up to an entry."""
    with Database.private(session.path) as copy:
        fault = gather(copy, session.journal.seed, stored_entries(session, number))
        if fault:
            raise fault
        save_as(copy, path)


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
        fault = gather(copy, source.seed, contents, source.version)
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
            gather(copy, file.seed, readable_entries(file), version)
        if copy.is_blank:
            copy.begin_session(0)
        yield copy
