"""Opening a session of 10,000 actions that is stored in format 1: one short quest over and over."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from gmscreen.base.files import home
from tests.benchmarks.measure import command, report

EVENING = Path(__file__).parents[1] / "fixtures" / "format-1" / "evening.gmscreen"
ACTIONS = 10_000
FIRST_QUEST = 10
COPIES = (
    """INSERT INTO entries SELECT number + :shift, at, verb, parent + :shift, target + :shift,
    topic, label, focus, overrides FROM entries WHERE number <= :length""",
    """INSERT INTO events SELECT entry + :shift, kind, body
    FROM events WHERE entry <= :length ORDER BY rowid""",
)


def run():
    path = shutil.copy(EVENING, home() / "old.gmscreen")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("DELETE FROM events WHERE entry > ?", [FIRST_QUEST])
        database.execute("DELETE FROM entries WHERE number > ?", [FIRST_QUEST])
        for shift in range(FIRST_QUEST, ACTIONS, FIRST_QUEST):
            for copy in COPIES:
                database.execute(copy, {"shift": shift, "length": FIRST_QUEST})
    report(f"{ACTIONS:,} actions: migrating, then undo", command("undo", path)[0], at_most=5000)
