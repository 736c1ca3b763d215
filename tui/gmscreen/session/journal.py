"""The session file: one SQLite database whose rows are only ever added."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.base.files import reporting

FORMAT_VERSION = 1
_APPLICATION_ID = 0x474D5343
_WAIT_SECONDS = 10
_SCHEMA = (
    "CREATE TABLE session (seed INTEGER NOT NULL)",
    """CREATE TABLE entries (
        number INTEGER PRIMARY KEY, at TEXT NOT NULL, verb TEXT NOT NULL, parent INTEGER NOT NULL,
        target INTEGER NOT NULL, topic TEXT NOT NULL, label TEXT NOT NULL, focus TEXT NOT NULL,
        overrides TEXT NOT NULL)""",
    "CREATE TABLE events (entry INTEGER NOT NULL REFERENCES entries, kind TEXT NOT NULL, body TEXT NOT NULL)",
    "CREATE INDEX events_by_entry ON events (entry)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
Verb = Literal["act", "undo", "redo", "return", "aside"]
Stored = tuple[str, str]
"""An event as its kind and its JSON."""


class Entry(NamedTuple):
    """One line of the journal. `parent` is the action that was the head before it.

    `target` is, for an act, the action on the same topic whose state it builds on (0 begins afresh); for undo and
    redo, the action concerned; for return, the action returned to. `focus` is the address or id that it is about,
    and `overrides` the address whose rolls it replaced, if any.
    """

    number: int
    at: str
    verb: Verb
    parent: int
    target: int
    topic: str
    label: str
    focus: str
    overrides: str


class Journal:
    """Reads and appends. With SQLite's rollback journal, the one file is whole after every commit."""

    def __init__(self, path: Path, *, seed: int | None = None, read_only: bool = False) -> None:
        """Open a session. Given a seed, create it if the file is missing or empty."""
        self.path = path
        if seed is not None:
            with reporting("create", path.parent):
                path.parent.mkdir(parents=True, exist_ok=True)
        with self._reporting("open"):
            if seed is None:
                path.stat()
            self._db = sqlite3.connect(path.absolute(), timeout=_WAIT_SECONDS, isolation_level=None)
            try:
                self._db.create_function("casefold", 1, lambda text: text and text.casefold(), deterministic=True)
                self._db.execute(f"PRAGMA query_only = {read_only}")
                self.seed = self._prepare(seed)
            except BaseException:
                self._db.close()
                raise

    def _prepare(self, seed: int | None) -> int:
        if seed is not None and self._blank():
            with self.writing():
                if self._blank():
                    for statement in _SCHEMA:
                        self._db.execute(statement)
                    self._db.execute("INSERT INTO session VALUES (?)", (seed,))
        if self._one("PRAGMA application_id") != _APPLICATION_ID:
            raise GmError(f"{self.path} is not a gmscreen session.")
        check_version(self._one("PRAGMA user_version"), self.path)
        return self._one("SELECT seed FROM session")

    def _blank(self) -> bool:
        return not self._one("SELECT count(*) FROM sqlite_master") and self.path.stat().st_size == 0

    def _one(self, query: str) -> int:
        return int(self._db.execute(query).fetchone()[0])

    def close(self) -> None:
        """Let go of the file."""
        self._db.close()

    def entries_after(self, number: int) -> list[Entry]:
        """The entries that follow one, in order."""
        with self._reporting("read"):
            return list(map(Entry._make, self._db.execute("SELECT * FROM entries WHERE number > ?", (number,))))

    def events(self, numbers: Sequence[int], kind: str = "%") -> dict[int, list[Stored]]:
        """The events of some entries, or only those of one kind."""
        found: dict[int, list[Stored]] = {number: [] for number in numbers}
        query = (
            "SELECT * FROM events WHERE entry IN (SELECT value FROM json_each(?)) AND kind LIKE ? ORDER BY entry, rowid"
        )
        with self._reporting("read"):
            for number, *event in self._db.execute(query, (json.dumps(list(numbers)), kind)):
                found[number].append(tuple(event))
        return found

    def rolls_mentioning(self, text: str) -> set[int]:
        """The entries with a roll whose result or table contains some case-folded text."""
        query = """SELECT DISTINCT entry FROM events, json_each(body, '$.rolls')
            WHERE kind = 'rolled' AND instr(casefold(body), :text) AND instr(
                casefold(json_extract(value, '$.row.text') || ' ' || ifnull(json_extract(value, '$.table'), '')),
                :text)"""
        with self._reporting("read"):
            return {number for (number,) in self._db.execute(query, {"text": text})}

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction. Other processes wait until it is committed or rolled back."""
        with self._reporting("save to"):
            self._db.execute("BEGIN IMMEDIATE")
            with self._db:
                yield

    def append(self, entry: Entry, events: Iterable[Stored]) -> None:
        """Add an entry, inside `writing`."""
        self._db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", entry)
        self._db.executemany("INSERT INTO events VALUES (?, ?, ?)", ((entry.number, *event) for event in events))

    @contextmanager
    def _reporting(self, doing: str) -> Iterator[None]:
        try:
            with reporting(doing, self.path):
                yield
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
                raise GmError(f"{self.path} is not a gmscreen session.") from error
            unsaved = " That action was not saved; all before it is safe." if doing == "save to" else ""
            raise GmError(f"Cannot {doing} {self.path}: {error}.{unsaved}") from error


def check_version(version: int, path: Path) -> None:
    """Refuse a session that this release cannot read whole."""
    if version > FORMAT_VERSION:
        raise GmError(f"{path} was saved by a newer gmscreen (format {version}). Update gmscreen to open it.")
