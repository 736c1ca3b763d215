"""An old session is upgraded safely, and today's format leaves nothing to defaults or key order."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from gmscreen.base.errors import GmError
from gmscreen.formats.json_lines import as_lines
from gmscreen.session.actions import tray
from gmscreen.session.files import locating
from gmscreen.session.storage import backups
from gmscreen.session.storage.database import FORMAT_VERSION, Database
from gmscreen.session.topics.registry import TOPICS, restored, topic_named
from tests.session.evening import whole_evening
from tests.session.test_old_formats import FIXTURES, assert_as_recorded, copy_of

OLD = FIXTURES / "format-1" / "evening.gmscreen"
DIES_MID_WRITE = """
import os, sys
from pathlib import Path
from gmscreen.session.files import locating
from gmscreen.session.storage.database import Database

append = Database.append
def dying(database, entry, events):
    append(database, entry, events)
    is_the_file = database.connection.execute("PRAGMA database_list").fetchone()[2]
    database.connection.execute("PRAGMA cache_size = 1")
    if is_the_file and entry.number == 30:
        os._exit(9)
Database.append = dying
locating.open_session(Path(sys.argv[1]))
"""


def version_of(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


def sorted_keys(lines):
    return "".join(json.dumps(json.loads(line), sort_keys=True) + "\n" for line in lines)


def test_opening_upgrades_the_file_once_after_a_backup(cli):
    path = copy_of(OLD)
    for _ in range(2):
        assert_as_recorded(path, OLD)
    (backup,) = backups.backups_of(path)
    assert (backup.reason, version_of(backup.path), version_of(path)) == (
        "migration",
        1,
        FORMAT_VERSION,
    )
    cli("restore", path)
    assert_as_recorded(path, OLD)


def test_listing_sessions_upgrades_none(cli):
    path = locating.named("old")
    path.parent.mkdir(parents=True)
    shutil.copy(OLD, path)
    assert "actions" in cli("sessions")
    assert path.read_bytes() == OLD.read_bytes()


def test_a_kill_during_the_upgrade_loses_nothing():
    path = copy_of(OLD)
    assert subprocess.run([sys.executable, "-c", DIES_MID_WRITE, path], check=False).returncode == 9
    assert Path(f"{path}-journal").exists()
    assert_as_recorded(path, OLD)


def test_an_old_file_that_cannot_be_written_is_shown(monkeypatch):
    def read_only(path, create=False):
        return Database(path, f"{path.absolute().as_uri()}?mode=ro")

    path = copy_of(OLD)
    monkeypatch.setattr(Database, "file", read_only)
    assert_as_recorded(path, OLD)
    with locating.open_session(path) as session, pytest.raises(GmError, match="only be looked at"):
        session.do(partial(tray.roll, what="2d6"))
    assert path.read_bytes() == OLD.read_bytes()
    assert backups.backups_of(path) == []


def test_an_export_with_sorted_keys_imports_as_an_equal_session(session, cli, write):
    whole_evening(session)
    cli("import", write("sorted.jsonl", sorted_keys(as_lines(session))), "--session", "copy")
    with locating.open_session(locating.named("copy")) as copy:
        for entry in session.timeline.entries:
            ours, theirs = (one.timeline.events([entry]) for one in (session, copy))
            assert repr(ours) == repr(theirs)


def test_a_format_1_export_with_sorted_keys_is_refused(cli, write):
    lines = OLD.with_suffix(".jsonl").read_text(encoding="utf-8").splitlines()
    source = write("sorted.jsonl", sorted_keys(lines))
    assert "keys sorted" in cli("import", source, "--session", "copy", fails=True)


def test_no_stored_model_has_keys_of_its_own_choosing():
    for topic in TOPICS:
        for event in topic_named(topic).events:
            schema = event.model_json_schema(mode="serialization")
            assert '"additionalProperties": {' not in json.dumps(schema), event
            assert '"additionalProperties": true' not in json.dumps(schema), event


def test_the_fixture_of_this_format_has_every_field_of_todays_models():
    """If this fails, the format has changed: raise FORMAT_VERSION and write a migration."""
    path = FIXTURES / f"format-{FORMAT_VERSION}" / "evening.gmscreen"
    with locating.open_session(copy_of(path)) as session:
        for _, events in session.journal.held.stored(session.timeline.entries):
            for event in events:
                assert restored(event).model_dump_json() == event.body
