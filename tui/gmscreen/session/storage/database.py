"""A session as one SQLite database, whose entries are only ever added."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import Literal, NamedTuple, Self

from gmscreen.base.errors import Damaged, GmError
from gmscreen.base.files import reporting
from gmscreen.session.topics.registry import StoredEvent

FORMAT_VERSION = 3
APPLICATION_ID = 0x474D5343
WAIT_SECONDS = 10
PRIVATE_CACHE_KILOBYTES = 32_000
BATCH = 500

_SCHEMA = (
    "CREATE TABLE session (seed INTEGER NOT NULL)",
    """CREATE TABLE entries (
        number INTEGER PRIMARY KEY, at TEXT NOT NULL, verb TEXT NOT NULL, parent INTEGER NOT NULL,
        target INTEGER NOT NULL, topic TEXT NOT NULL, label TEXT NOT NULL, focus TEXT NOT NULL,
        overrides TEXT NOT NULL, also TEXT NOT NULL)""",
    """CREATE TABLE events (
        entry INTEGER NOT NULL REFERENCES entries, kind TEXT NOT NULL, body TEXT NOT NULL,
        topic TEXT NOT NULL)""",
    "CREATE TABLE unfinished (move TEXT NOT NULL)",
    "CREATE INDEX events_by_entry ON events (entry)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)

Verb = Literal["act", "undo", "redo", "return", "aside"]


class JournalEntry(NamedTuple):
    """One line of the journal. `parent` is the action that was the head before it.

    `target` is, for an act, the action on the same topic whose state it builds on (0 begins
    afresh); for undo and redo, the action concerned; for return, the action returned to. `focus`
    is the address or id that it is about, and `overrides` the address whose rolls it replaced.
    `also` names the other topics that an act changes, each with its target: "teams:4 tray:0".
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
    also: str = ""

    @property
    def bases(self) -> dict[str, int]:
        """For each topic that an act changes, the action whose state it builds on."""
        bases = {self.topic: self.target}
        for other in self.also.split():
            topic, _, target = other.partition(":")
            bases[topic] = int(target) if target.isdecimal() else -1
        return bases

    @property
    def day(self) -> str:
        """Such as "2027-01-04", by the GM's clock."""
        return self.at[:10]


StoredEntry = tuple[JournalEntry, Sequence[StoredEvent]]


class NotASession(GmError):
    """A file holds something else, or nothing."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is not a gmscreen session.")


def address_of(path: PurePath, create: bool) -> str:
    """SQLite's URI for a whole path. It allows no host, so a share's server is part of the path."""
    place = path.as_uri().removeprefix("file:")
    place = place[2:] if place.startswith("///") else place
    return f"file://{place}?mode={'rwc' if create else 'rw'}"


class Database:
    """One connection. `path` is the file that it is, or that its rows came from, for messages."""

    def __init__(self, path: Path, address: str) -> None:
        self.path = path
        with self.reporting("open"):
            self.connection = sqlite3.connect(address, WAIT_SECONDS, isolation_level=None, uri=True)

    @classmethod
    def file(cls, path: Path, *, create: bool = False) -> Self:
        """The database in a file."""
        return cls(path, address_of(path.absolute(), create))

    @classmethod
    def private(cls, path: Path) -> Self:
        """A database that nobody else can see. It is in memory until it grows large."""
        database = cls(path, "")
        database.connection.execute(f"PRAGMA cache_size = -{PRIVATE_CACHE_KILOBYTES}")
        return database

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.connection.close()

    @contextmanager
    def reporting(self, doing: str) -> Iterator[None]:
        """Turn SQLite's refusals into messages that name the file."""
        try:
            with reporting(doing, self.path):
                yield
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_NOTADB:
                raise NotASession(self.path) from error
            if code == sqlite3.SQLITE_CORRUPT:
                raise Damaged(self.path, "parts of it are missing or overwritten") from error
            unsaved = " That action was not saved." if doing == "save to" else ""
            raise GmError(f"Cannot {doing} {self.path}: {error}.{unsaved}") from error

    @contextmanager
    def transaction(self, doing: str = "save to", *, lock: bool = True) -> Iterator[None]:
        """All or nothing. With the lock, other writers wait until it is over."""
        with self.reporting(doing):
            self.connection.execute("BEGIN IMMEDIATE" if lock else "BEGIN")
            with self.connection:
                yield

    def _number(self, query: str) -> int:
        with self.reporting("read"):
            row = self.connection.execute(query).fetchone()
        if row is None or not isinstance(row[0], int):
            raise Damaged(self.path, "its seed is missing")
        return row[0]

    @property
    def is_blank(self) -> bool:
        """Whether it has no tables."""
        return not self._number("SELECT count(*) FROM sqlite_master")

    @property
    def version(self) -> int:
        """Its format version. What is no session, or one that is too new, is refused."""
        if self._number("PRAGMA application_id") != APPLICATION_ID:
            raise NotASession(self.path)
        version = self._number("PRAGMA user_version")
        check_version(version, self.path)
        return version

    @property
    def seed(self) -> int:
        """The seed of the session's first quest and dungeon."""
        return self._number("SELECT seed FROM session")

    @property
    def length(self) -> int:
        """The number of the last entry."""
        return self._number("SELECT ifnull(max(number), 0) FROM entries")

    @property
    def unfinished(self) -> str:
        """The move whose question is waiting for an answer, or ""."""
        with self.reporting("read"):
            row = self.connection.execute("SELECT move FROM unfinished").fetchone()
        return str(row[0]) if row else ""

    def keep_unfinished(self, move: str) -> None:
        """Put this move, or none, in the place of the unfinished one, inside a transaction."""
        if move == self.unfinished:
            return
        self.connection.execute("DELETE FROM unfinished")
        if move:
            self.connection.execute("INSERT INTO unfinished VALUES (?)", (move,))

    def begin_session(self, seed: int) -> None:
        """Give a blank database its tables."""
        for statement in _SCHEMA:
            self.connection.execute(statement)
        self.connection.execute("INSERT INTO session VALUES (?)", (seed,))

    def refill(self, source: "Database") -> None:
        """Hold what another database holds in place of all else, inside a transaction."""
        for table in ("unfinished", "events", "entries", "session"):
            self.connection.execute(f"DROP TABLE IF EXISTS {table}")
        self.begin_session(source.seed)
        for entry, events in source.stored(source.entries_after(0)):
            self.append(entry, events)

    def check_pages(self) -> None:
        """Refuse a database whose pages do not fit together."""
        with self.reporting("read"):
            (verdict,) = self.connection.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise Damaged(self.path, "parts of it are missing or overwritten")

    def copy_to(self, other: "Database") -> None:
        """Replace all that another database holds with this one, in one transaction."""

        def give_up_when_locked(status: int, _remaining: int, _total: int) -> None:
            if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                raise sqlite3.OperationalError("another program has it locked")

        self.connection.backup(other.connection, progress=give_up_when_locked)

    def append(self, entry: JournalEntry, events: Iterable[StoredEvent]) -> None:
        """Add an entry, inside a transaction."""
        self.connection.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", entry)
        rows = ((entry.number, *event) for event in events)
        self.connection.executemany("INSERT INTO events VALUES (?, ?, ?, ?)", rows)

    def entries_after(self, number: int) -> list[JournalEntry]:
        """The entries that follow one, in order."""
        with self.reporting("read"):
            rows = self.connection.execute("SELECT * FROM entries WHERE number > ?", (number,))
            return [JournalEntry(*row) for row in rows]

    def events(
        self, entries: Sequence[JournalEntry], kind: str = "%"
    ) -> dict[int, list[StoredEvent]]:
        """The events of some entries by their numbers, or only the events of one kind."""
        found: dict[int, list[StoredEvent]] = {entry.number: [] for entry in entries}
        query = """SELECT * FROM events
            WHERE entry IN (SELECT value FROM json_each(?)) AND kind LIKE ? ORDER BY entry, rowid"""
        with self.reporting("read"):
            for number, *event in self.connection.execute(query, (json.dumps(list(found)), kind)):
                found[number].append(StoredEvent(*event))
        return found

    def stored(self, entries: Sequence[JournalEntry]) -> Iterator[StoredEntry]:
        """Some entries with their events."""
        for start in range(0, len(entries), BATCH):
            batch = entries[start : start + BATCH]
            events = self.events(batch)
            for entry in batch:
                yield entry, events[entry.number]

    def rolls_mentioning(self, text: str) -> set[int]:
        """The entries with a roll whose result or table contains some case-folded text."""
        # Looking through the whole body first spares most events from being parsed.
        query = """SELECT DISTINCT entry FROM events, json_each(body, '$.rolls')
            WHERE kind = 'rolled' AND instr(casefold(body), :escaped) AND instr(casefold(
                json_extract(value, '$.row.text') || ' '
                || ifnull(json_extract(value, '$.table'), '') || ' '
                || ifnull(json_extract(value, '$.filled'), '')
            ), :text)"""
        wanted = {"text": text, "escaped": json.dumps(text, ensure_ascii=False)[1:-1]}
        with self.reporting("read"):
            self.connection.create_function("casefold", 1, str.casefold, deterministic=True)
            return {number for (number,) in self.connection.execute(query, wanted)}


def check_version(version: int, path: Path) -> None:
    """Refuse a session that this release cannot read whole."""
    if version < 1:
        raise NotASession(path)
    if version > FORMAT_VERSION:
        raise GmError(
            f"{path} was saved by a newer gmscreen (format {version}). Update gmscreen to open it."
        )
