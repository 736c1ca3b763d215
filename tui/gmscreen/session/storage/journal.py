"""An open session's rows: a private copy to read, and the file that they are saved to."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gmscreen.base.errors import Damaged, FileChanged
from gmscreen.base.files import reporting
from gmscreen.session.storage.database import Database, NotASession, StoredEntry
from gmscreen.session.storage.files import read_whole

COMPARED_ENTRIES = 50


class Journal:
    """`held` is all that has been read or written, so it outlives whatever happens to the file.

    The file is opened afresh for each look and each write. A connection that stayed open would
    follow a deleted file, and would trust its cached pages after a copy was put over it.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.held = read_whole(path)
        self.seed = self.held.seed
        self._version = self.held.version

    def close(self) -> None:
        """Let go of the private copy."""
        self.held.connection.close()

    def catch_up(self) -> None:
        """Take in what other processes have added to the file."""
        with self._transaction("read", lock=False):
            pass

    def append(self, decide: Callable[[], StoredEntry]) -> None:
        """Add what `decide` returns. It is called under the file's lock, once caught up."""
        with self._transaction("save to", lock=True) as file:
            entry, events = decide()
            file.append(entry, events)
        with self.held.transaction():
            self.held.append(entry, events)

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
        if file.version != self._version or file.seed != self.seed:
            return False
        start = max(0, self.held.length - COMPARED_ENTRIES)
        ours, theirs = self.held.entries_after(start), file.entries_after(start)
        if theirs[: len(ours)] != ours:
            return False
        with self.held.transaction():
            for entry, events in file.stored(theirs[len(ours) :]):
                self.held.append(entry, events)
        return True
