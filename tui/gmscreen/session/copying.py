"""New session files made from entries that exist already: a branch, or an import."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from gmscreen.base.errors import Objection
from gmscreen.base.files import reporting
from gmscreen.session.journal import Entry, Journal, Stored
from gmscreen.session.session import Session
from gmscreen.session.topics import restored

BATCH = 500
Row = tuple[Entry, Sequence[Stored]]


def rows(session: Session, up_to: int | None = None) -> Iterator[Row]:
    """A session's entries with their events."""
    entries = session.timeline.entries[:up_to]
    for start in range(0, len(entries), BATCH):
        events = session.journal.events([entry.number for entry in entries[start : start + BATCH]])
        yield from ((entry, events[entry.number]) for entry in entries[start : start + BATCH])


def create(path: Path, seed: int, contents: Iterable[Row], replace: bool = False) -> int:
    """Write a session that appears whole or not at all, and return its length. Each entry is folded as a check."""
    with reporting("create", path):
        if path.exists() and not replace:
            raise Objection(f"There is a session {path.stem} already, and it would be replaced.")
        if path.exists():
            Journal(path, read_only=True).close()
        draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
        try:
            with closing(Journal(draft, seed=seed)) as journal, journal.writing():
                timeline = Session(journal).timeline
                for entry, events in contents:
                    timeline.add(entry, [restored(entry.topic, *event) for event in events])
                    journal.append(entry, events)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    return len(timeline.entries)


def branch(session: Session, number: int, path: Path) -> None:
    """Start a new session that is this one up to an entry."""
    create(path, session.journal.seed, rows(session, number))
