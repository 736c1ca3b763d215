"""Opening a session of 10,000 actions that is stored in format 1: one evening over and over."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from gmscreen.base.files import home
from tests.benchmarks.measure import command, report

EVENING = Path(__file__).parents[1] / "fixtures" / "format-1" / "evening.gmscreen"
ACTIONS = 10_000
# How many of the evening's first actions are repeated. Each repeat holds a 20-room quest.
LENGTHS = (37, 10)
COPIES = (
    """INSERT INTO entries SELECT number + :shift, at, verb, parent + :shift,
    iif(target, target + :shift, 0), topic, label, focus, overrides
    FROM entries WHERE number <= :length""",
    """INSERT INTO events SELECT entry + :shift, kind, body
    FROM events WHERE entry <= :length ORDER BY rowid""",
)


def repeated(length):
    path = shutil.copy(EVENING, home() / f"old {length}.gmscreen")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("DELETE FROM events WHERE entry > ?", [length])
        database.execute("DELETE FROM entries WHERE number > ?", [length])
        for shift in range(length, ACTIONS, length):
            for copy in COPIES:
                database.execute(copy, {"shift": shift, "length": length})
    return path


def run():
    for length in LENGTHS:
        what = f"{ACTIONS:,} actions in {ACTIONS // length:,} quests: migrating, then undo"
        report(what, command("undo", repeated(length))[0], at_most=5000)
