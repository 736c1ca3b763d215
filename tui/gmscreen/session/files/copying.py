"""New sessions made from entries that exist already: a branch, an import, or a salvage."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from gmscreen.base.errors import Damaged, GmError, Objection
from gmscreen.base.files import reporting
from gmscreen.session.history.timeline import Timeline
from gmscreen.session.session import Session
from gmscreen.session.storage import backups
from gmscreen.session.storage.database import FORMAT_VERSION, Database, StoredEntry
from gmscreen.session.storage.files import read_whole
from gmscreen.session.storage.upgrading import upgraded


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
