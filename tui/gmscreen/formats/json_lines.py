"""A session as JSON Lines: a header, then one entry a line. It imports as an equal session."""

import io
import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from gmscreen.base.errors import GmError, Objection
from gmscreen.base.files import reporting
from gmscreen.base.frozen import Frozen
from gmscreen.base.parsing import parse_json
from gmscreen.base.problems import validated
from gmscreen.base.words import counted, plain, plain_lines
from gmscreen.rolling.chance import MAX_SEED
from gmscreen.session.files import copying
from gmscreen.session.session import Session
from gmscreen.session.storage.database import (
    FORMAT_VERSION,
    Database,
    JournalEntry,
    StoredEntry,
    Verb,
    check_version,
)
from gmscreen.session.topics.registry import StoredEvent

MAX_LINE_BYTES = 20_000_000


class _Header(Frozen):
    format: Literal["gmscreen"]
    version: int
    seed: int = Field(ge=0, le=MAX_SEED)
    entries: int


class _Line(Frozen):
    number: int
    at: str
    verb: Verb
    parent: int
    target: int = Field(ge=0, le=MAX_SEED)
    topic: str
    label: str
    focus: str
    overrides: str
    also: str = ""
    events: list[dict[str, Any]]


def as_lines(session: Session) -> Iterator[str]:
    """The whole journal."""
    header = _Header(
        format="gmscreen",
        version=FORMAT_VERSION,
        seed=session.journal.seed,
        entries=len(session.timeline.entries),
    )
    yield header.model_dump_json() + "\n"
    for entry, events in copying.stored_entries(session):
        bodies = [{"topic": event.topic, **json.loads(event.body)} for event in events]
        # Only ASCII comes through every shell's redirection unchanged.
        yield json.dumps(entry._asdict() | {"events": bodies}, separators=(",", ":")) + "\n"


def import_lines(source: Path, path: Path, insist: bool = False) -> str:
    """Make a session from a file, and say what was done.

    It takes insisting to replace a session, or to import just the start of a file that is cut.
    """
    records = _records(source)
    header = _header(source, records)
    with Database.private(source) as copy:
        fault = copying.gather(copy, header.seed, _entries(records), header.version)
        count = copy.length
        if not count and fault:
            raise GmError(str(fault))
        shortfall = ""
        if fault or count != header.entries:
            shortfall = _shortfall(fault or f"{source} is incomplete.", count, header.entries)
        if shortfall and not insist:
            raise Objection(f"{shortfall} The {counted(count, 'whole action')} can be imported.")
        kept = copying.save_as(copy, path, insist)
    news = [shortfall, f"Imported {counted(count, 'action')} as {path.stem}."]
    if kept:
        news.append(f"What it replaced is kept as {kept}.")
    return " ".join(filter(None, news))


def _shortfall(cause: object, count: int, expected: int) -> str:
    if count >= expected:
        return f"{cause} It should have {counted(expected, 'action')}."
    if count + 1 == expected:
        return f"{cause} Action {expected:,}, the last, is missing."
    return f"{cause} Actions {count + 1:,} to {expected:,} are missing."


def _header(source: Path, records: Iterator[tuple[str, Any]]) -> _Header:
    where, first = next(records, ("", None))
    if not isinstance(first, dict) or first.get("format") != "gmscreen":
        raise GmError(
            f"{source} is not a gmscreen export. "
            "Make one with: gmscreen export SESSION --format jsonl"
        )
    if isinstance(first.get("version"), int):
        check_version(first["version"], source)
    if first.get("version") == 1 and list(first) == sorted(first):
        raise GmError(
            f"{source} has had its keys sorted, and in format 1 their order is part of the game. "
            "Import the file as it was exported."
        )
    return validated(_Header, first, where)


def _entries(records: Iterator[tuple[str, Any]]) -> Iterator[StoredEntry]:
    for where, record in records:
        line = validated(_Line, record, where)
        events = []
        for event in line.events:
            topic = str(event.pop("topic", ""))
            body = json.dumps(event, ensure_ascii=False, separators=(",", ":"))
            events.append(StoredEvent(str(event.get("kind", "")), body, topic))
        entry = JournalEntry(**line.model_dump(exclude={"events"}))
        yield entry._replace(label=plain(entry.label)), events


def _records(source: Path) -> Iterator[tuple[str, Any]]:
    """Each line's JSON, after where it stands. JSON itself says how to tell UTF-8 from UTF-16."""
    with reporting("read", source), source.open("rb") as raw:
        file = io.TextIOWrapper(raw, json.detect_encoding(raw.peek(4)[:4]))
        for number, line in enumerate(iter(partial(file.readline, MAX_LINE_BYTES), ""), 1):
            where = f"{source}, line {number}"
            if len(line) == MAX_LINE_BYTES:
                limit = MAX_LINE_BYTES // 1_000_000
                raise GmError(f"{where}, is too long: the limit is {limit} MB.")
            if line.strip():
                yield where, parse_json(line, where, clean=plain_lines)
