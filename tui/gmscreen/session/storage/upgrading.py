"""Bringing what an earlier release stored up to today's format."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from gmscreen.base.errors import Damaged
from gmscreen.session.storage import backups
from gmscreen.session.storage.database import FORMAT_VERSION, Database, StoredEntry


def upgraded(version: int, contents: Iterable[StoredEntry], path: Path) -> Iterator[StoredEntry]:
    """A session's entries, from the first on, as this release stores them.

    Format 3 only adds to format 2's events, so those are read as they are.
    """
    if version > 1:
        yield from contents
        return
    from gmscreen.session.storage.format_1.old_entries import Migration

    migration = Migration()
    for entry, events in contents:
        try:
            migrated = migration.migrate(entry, events)
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise Damaged(path, f"an event of entry {entry.number} cannot be read") from error
        yield entry, migrated


def upgraded_copy(old: Database) -> Database:
    """A private copy of a database in today's format."""
    copy = Database.private(old.path)
    try:
        with copy.transaction():
            copy.begin_session(old.seed)
            for entry, events in upgraded(old.version, old.stored(old.entries_after(0)), old.path):
                copy.append(entry, events)
    except BaseException:
        copy.connection.close()
        raise
    return copy


def upgrade_file(path: Path) -> Database:
    """Back a file up, then rewrite it in one transaction. Returns a private copy of the result."""
    with Database.file(path) as file, file.transaction("upgrade"):
        # SQLite cannot copy from the connection that holds the write lock.
        with Database.file(path) as reader, Database.private(path) as old:
            with reader.reporting("read"):
                reader.copy_to(old)
            copy = upgraded_copy(old)
            if old.version == FORMAT_VERSION:
                return copy
            file.connection.execute(f"PRAGMA user_version = {old.version}")  # Can it be written?
            backups.take(old, path, "migration")
        file.refill(copy)
    return copy
