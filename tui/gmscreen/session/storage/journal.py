"""An open session's rows: a private copy to read, and the file that they are saved to."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from gmscreen.base.errors import Damaged, FileChanged, GmError
from gmscreen.base.files import reporting
from gmscreen.session.storage.database import FORMAT_VERSION, Database, NotASession, StoredEntry
from gmscreen.session.storage.whole_files import read_whole

COMPARED_ENTRIES = 50


class Writing(NamedTuple):
    """What one transaction saves: the move that is then unfinished, and perhaps an entry."""

    unfinished: str = ""
    added: StoredEntry | None = None

    def save_to(self, database: Database) -> None:
        """Save it, inside a transaction."""
        database.keep_unfinished(self.unfinished)
        if self.added:
            database.append(*self.added)


class Journal:
    """`held` is all that has been read or written, so it outlives whatever happens to the file.

    The file is opened afresh for each look and each write. A connection that stayed open would
    follow a deleted file, and would trust its cached pages after a copy was put over it.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.held = read_whole(path)
        self._not_upgraded = ""
        if self.held.version < FORMAT_VERSION:
            self._upgrade()
        self.seed = self.held.seed

    def _upgrade(self) -> None:
        """An old file that cannot be written is shown all the same."""
        from gmscreen.session.storage.upgrading import upgrade_file, upgraded_copy

        with self.held as old:
            try:
                self.held = upgrade_file(self.path)
            except Damaged:
                raise
            except GmError as error:
                self.held = upgraded_copy(old)
                self._not_upgraded = str(error)

    def close(self) -> None:
        """Let go of the private copy."""
        self.held.connection.close()

    def catch_up(self) -> None:
        """Take in what other processes have added to the file."""
        if self._not_upgraded:
            return
        with self._transaction("read", lock=False):
            pass

    def write(self, decide: Callable[[], Writing]) -> None:
        """Save what `decide` returns. It is called under the file's lock, once caught up."""
        if self._not_upgraded:
            raise GmError(
                f"{self.path} is in an older format, and can only be looked at. "
                + self._not_upgraded
            )
        with self._transaction("save to", lock=True) as file:
            writing = decide()
            writing.save_to(file)
        with self.held.transaction():
            writing.save_to(self.held)

    @contextmanager
    def _transaction(self, doing: str, lock: bool) -> Iterator[Database]:
        with reporting(doing, self.path):
            if not self.path.exists():
                raise FileChanged(f"{self.path} has been deleted, moved or renamed.")
        replaced = FileChanged(f"{self.path} has been replaced by a different file.")
        recognised = False
        try:
            with Database.file(self.path) as file, file.transaction(doing, lock=lock):
                recognised = self._take_in(file)
                if not recognised:
                    raise replaced
                yield file
        except (Damaged, NotASession) as error:
            if recognised:
                raise
            raise replaced from error

    def _take_in(self, file: Database) -> bool:
        """Add the file's new entries to the held ones, if it goes on from them."""
        if file.version != FORMAT_VERSION or file.seed != self.seed:
            return False
        start = max(0, self.held.length - COMPARED_ENTRIES)
        ours = self.held.entries_after(start)
        theirs = file.entries_after(start)
        if theirs[: len(ours)] != ours:
            return False
        with self.held.transaction():
            for entry, events in file.stored(theirs[len(ours) :]):
                self.held.append(entry, events)
            self.held.keep_unfinished(file.unfinished)
        return True
