"""A session's backups, in a folder beside its file. Each is a session file itself."""

import os
import re
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from gmscreen.base.errors import Damaged
from gmscreen.base.files import SESSION_SUFFIX, reporting
from gmscreen.session.storage.database import Database, NotASession
from gmscreen.session.storage.whole_files import read_whole, rollback_journal, write_whole

Reason = Literal["asked", "daily", "migration", "held", "replaced", "damaged"]

KEPT_OF_A_KIND = 10
REASONS = {
    "asked": "you asked for it",
    "daily": "before the day's first change",
    "migration": "before an upgrade",
    "held": "what the console held when the file changed",
    "replaced": "what was replaced",
    "damaged": "a damaged file",
}

_NAME = re.compile(r"([0-9]+) ([0-9-]{10}) ([0-9]{2})\.([0-9]{2}) ([a-z]+)")


class Backup(NamedTuple):
    """`number` counts up whatever the clock does; `taken` is such as "2027-01-04 20:15"."""

    number: int
    taken: str
    reason: str
    path: Path


def folder_of(session: Path) -> Path:
    """Where a session's backups are."""
    return session.with_name(f"{session.name}-backups")


def backups_of(session: Path) -> list[Backup]:
    """A session's backups, newest first."""
    found = []
    for path in folder_of(session).glob(f"*{SESSION_SUFFIX}"):
        name = _NAME.fullmatch(path.stem)
        if name and name[5] in REASONS:
            number, day, hour, minute, reason = name.groups()
            found.append(Backup(int(number), f"{day} {hour}:{minute}", reason, path))
    return sorted(found, reverse=True)


def latest(session: Path) -> Backup | None:
    """The backup to go back to: the newest that is not merely something that was replaced."""
    taken = (
        backup for backup in backups_of(session) if backup.reason not in ("replaced", "damaged")
    )
    return next(taken, None)


def take(source: Database, session: Path, reason: Reason) -> Path:
    """Keep a database as one of a session's backups, and return its file."""
    path = _next_path(session, reason)
    write_whole(source, path)
    with suppress(OSError):
        shutil.copymode(session, path)
    _prune(session, reason)
    return path


def replace(session: Path, contents: Database) -> Path | None:
    """Make a session's file hold a database. What it held becomes a backup, which is returned."""
    kept = None
    with reporting("replace", session):
        session.parent.mkdir(parents=True, exist_ok=True)
        if session.exists():
            kept = _keep(session)
    write_whole(contents, session)
    return kept


def _keep(session: Path) -> Path:
    try:
        with read_whole(session) as present:
            return take(present, session, "replaced")
    except (Damaged, NotASession):
        if not session.is_file():
            raise
    kept = _next_path(session, "damaged")
    with suppress(FileNotFoundError):
        shutil.move(rollback_journal(session), rollback_journal(kept))
    shutil.move(os.path.realpath(session), kept)
    _prune(session, "damaged")
    return kept


def _next_path(session: Path, reason: Reason) -> Path:
    folder = folder_of(session)
    with reporting("create", folder):
        folder.mkdir(exist_ok=True)
    number = max((backup.number for backup in backups_of(session)), default=0) + 1
    return folder / f"{number:03} {datetime.now():%Y-%m-%d %H.%M} {reason}{SESSION_SUFFIX}"


def _prune(session: Path, reason: Reason) -> None:
    """Those that the GM asked for are kept for good."""
    if reason == "asked":
        return
    of_the_kind = [backup for backup in backups_of(session) if backup.reason == reason]
    for backup in of_the_kind[KEPT_OF_A_KIND:]:
        with suppress(OSError):
            backup.path.unlink()
