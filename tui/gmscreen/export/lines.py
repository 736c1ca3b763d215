"""A session as JSON Lines: a header, then one entry a line with its events. It imports as an equal session."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from gmscreen.base.errors import GmError
from gmscreen.base.files import parse_json, reporting
from gmscreen.base.frozen import Frozen
from gmscreen.base.problems import validated
from gmscreen.rolling.chance import MAX_SEED
from gmscreen.session import copying
from gmscreen.session.journal import FORMAT_VERSION, Entry, Verb, check_version
from gmscreen.session.session import Session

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
    events: list[dict[str, Any]]


def as_lines(session: Session) -> Iterator[str]:
    """The whole journal."""
    header = _Header(
        format="gmscreen", version=FORMAT_VERSION, seed=session.journal.seed, entries=len(session.timeline.entries)
    )
    yield header.model_dump_json() + "\n"
    for entry, events in copying.rows(session):
        line = entry._asdict() | {"events": [{"kind": kind, **json.loads(body)} for kind, body in events]}
        yield json.dumps(line, ensure_ascii=False, separators=(",", ":")) + "\n"


def import_lines(source: Path, path: Path, replace: bool = False) -> int:
    """Make a session from a file, and return its number of entries."""
    records = _records(source)
    where, first = next(records, ("", None))
    if not isinstance(first, dict) or first.get("format") != "gmscreen":
        raise GmError(f"{source} is not a gmscreen export. Make one with: gmscreen export SESSION --format jsonl")
    if isinstance(version := first.get("version"), int):
        check_version(version, source)
    header = validated(_Header, first, where)

    def contents() -> Iterator[copying.Row]:
        count = 0
        for where, record in records:
            line, count = validated(_Line, record, where), count + 1
            events = [
                (str(event.pop("kind", "")), json.dumps(event, ensure_ascii=False, separators=(",", ":")))
                for event in line.events
            ]
            yield Entry(**line.model_dump(exclude={"events"})), events
        if count != header.entries:
            raise GmError(f"{source} is incomplete: it has {count:,} of its {header.entries:,} entries.")

    return copying.create(path, header.seed, contents(), replace)


def _records(source: Path) -> Iterator[tuple[str, Any]]:
    with reporting("read", source), source.open(encoding="utf-8-sig") as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES), ""), 1):
            if len(line) == MAX_LINE_BYTES:
                raise GmError(f"{source}, line {number}, is too long: the limit is {MAX_LINE_BYTES // 1_000_000} MB.")
            if line.strip():
                yield (where := f"{source}, line {number}"), parse_json(line, where)
