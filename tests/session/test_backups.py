"""Whatever happens to a session's file, nothing is written blind and nothing is lost."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from gmscreen.base.errors import Damaged, FileChanged, GmError
from gmscreen.session.actions import tray
from gmscreen.session.files import copying, locating
from gmscreen.session.settings import Settings
from gmscreen.session.storage import backups
from gmscreen.session.storage.whole_files import rollback_journal
from tests.helpers import roll_quest

CRASH = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.execute("PRAGMA cache_size = 1")
db.execute("BEGIN")
db.execute("UPDATE events SET body = body || printf('%.3000c', ' ')")
os._exit(1)
"""


def note(session, *texts):
    for text in texts:
        session.do(partial(tray.note, text=text))


def notes_in(path):
    with locating.open_session(Path(path)) as session:
        return [note.text for note in session.state.tray.notes]


def crash_while_writing(path):
    subprocess.run([sys.executable, "-c", CRASH, path], check=False)
    assert rollback_journal(path).stat().st_size


def diverged(path):
    """The same number of entries, but another last one."""
    with locating.open_session(Path("earlier.gmscreen")) as other:
        note(other, "something else")
    shutil.copyfile(other.path, path)


CHANGES = {
    "copied back": lambda path: shutil.copyfile("earlier.gmscreen", path),
    "replaced": lambda path: Path("earlier.gmscreen").replace(path),
    "diverged": diverged,
    "deleted": Path.unlink,
    "renamed": lambda path: path.rename("elsewhere.gmscreen"),
    "emptied": lambda path: path.write_bytes(b""),
    "overwritten": lambda path: path.write_text("a shopping list " * 20),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_file_is_not_written_to_and_the_session_still_holds_everything(session, change):
    note(session, "one")
    shutil.copyfile(session.path, "earlier.gmscreen")
    note(session, "two")
    CHANGES[change](session.path)
    before = session.path.exists() and session.path.read_bytes()
    for attempt in (partial(note, session, "three"), session.undo, session.catch_up):
        with pytest.raises(FileChanged, match=r"evening\.gmscreen"):
            attempt()
    assert before == (session.path.exists() and session.path.read_bytes())
    copying.put_back(session.journal.held, session.path, "")
    note(session, "three")
    assert notes_in(session.path) == ["one", "two", "three"]
    assert len(backups.backups_of(session.path)) == (before is not False)


def test_a_longer_copy_of_the_same_session_is_simply_followed(session):
    note(session, "one")
    with locating.open_session(Path(shutil.copy(session.path, "synced.gmscreen"))) as elsewhere:
        note(elsewhere, "two")
    elsewhere.path.replace(session.path)
    note(session, "three")
    assert notes_in(session.path) == ["one", "two", "three"]


def test_restoring_keeps_what_it_replaces(session, cli):
    note(session, "one")
    cli("backup", "evening", "-o", "mine.gmscreen")
    note(session, "two")
    assert "--force" in cli("backup", "evening", "-o", "mine.gmscreen", fails=True)
    assert "itself" in cli("backup", "evening", "-o", session.path, "--force", fails=True)
    assert "no backup" in cli("restore", "evening", fails=True)
    kept = cli("restore", "evening", "mine.gmscreen").partition("kept as ")[2].strip(".\n")
    assert (notes_in(session.path), notes_in(kept)) == (["one"], ["one", "two"])


def test_a_bad_backup_is_refused_and_changes_nothing(session, cli, write):
    roll_quest(session)
    before = session.path.read_bytes()
    for content, cause in ((b"", "not a gmscreen session"), (before[:-5000], "damaged")):
        assert cause in cli("restore", "evening", write("bad.gmscreen", content), fails=True)
    assert session.path.read_bytes() == before


def test_each_day_begins_with_a_backup_and_only_so_many_are_kept(session, cli):
    for day in range(1, 15):
        session.clock = f"2027-01-{day:02}T20:00:00+00:00".format
        note(session, f"{day} early", f"{day} late")
    kept = backups.backups_of(session.path)
    assert [notes_in(backup.path)[-1] for backup in kept] == [f"{d} late" for d in range(13, 3, -1)]
    for _ in range(2):
        cli("restore", "evening")
        assert notes_in(session.path)[-1] == "13 late"


def test_play_goes_on_when_the_days_backup_fails(session):
    warnings = []
    session.warn = warnings.append
    note(session, "one")
    backups.folder_of(session.path).write_text("in the way")
    session.clock = "2099-01-01T20:00:00+00:00".format
    note(session, "two")
    assert notes_in(session.path) == ["one", "two"]
    assert "backup could not be taken" in warnings[0]


@pytest.mark.parametrize("way", ["restore", "copy", "import after deleting", "backup"])
def test_what_a_crash_left_behind_ruins_nothing(session, cli, way):
    note(session, "one")
    cli("backup", "evening", "-o", "safe.gmscreen")
    cli("export", "evening", "-o", "safe.jsonl")
    for _ in range(3):
        roll_quest(session, "22")
    crash_while_writing(session.path)
    if way == "backup":
        cli("backup", "evening", "-o", "after.gmscreen")
        assert locating.open_session(Path("after.gmscreen")).state == session.state
        return
    if way == "restore":
        cli("restore", "evening", "safe.gmscreen")
    elif way == "copy":
        shutil.copyfile("safe.gmscreen", session.path)
    else:
        session.path.unlink()
        cli("import", "safe.jsonl", "--session", "evening")
    assert len(cli("history", "evening").splitlines()) == 1
    assert notes_in(session.path) == ["one"]


def spoil(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


DAMAGES = {
    "cut": lambda path: os.truncate(path, path.stat().st_size * 2 // 3),
    "gap": lambda path: spoil(path, "DELETE FROM entries WHERE number = 5"),
    "event": lambda path: spoil(path, "UPDATE events SET body = '{' WHERE entry = 6"),
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_session_offers_its_backup_and_what_can_be_read(session, cli, damage):
    quests = [roll_quest(session)]
    cli("backup", "evening")
    quests += [roll_quest(session) for _ in range(5)]
    DAMAGES[damage](session.path)
    damaged = session.path.read_bytes()
    message = cli("show", "evening", fails=True)
    assert f"{session.path} is damaged" in message
    assert "its backup of" in message
    readable = copying.readable_actions(session.path)
    assert 1 < readable < 6
    assert f"the {readable} actions that can still be read" in message
    cli("restore", "evening", "--readable")
    assert locating.open_session(session.path).state.quest == quests[readable - 1]
    if damage == "cut":
        assert backups.backups_of(session.path)[0].path.read_bytes() == damaged
    cli("restore", "evening")
    assert locating.open_session(session.path).state.quest == quests[0]


def test_an_emptied_session_is_not_begun_afresh(session, cli):
    note(session, "one")
    cli("backup", "evening")
    session.path.write_bytes(b"")
    with pytest.raises(Damaged, match="empty"):
        locating.open_or_create(session.path)


def test_backups_follow_a_rename_and_go_with_a_delete(session, cli):
    cli("backup", "evening")
    renamed = locating.rename(session.path, "Friday")
    assert len(backups.backups_of(renamed)) == 1
    locating.delete(renamed)
    assert list(renamed.parent.iterdir()) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("cut", [4, 9, 10, 11, 60])
def test_a_cut_export_offers_the_whole_actions(session, cli, write, encoding, cut):
    note(session, "one", "Þórr", "☠☠☠")
    records = map(json.loads, cli("export", "evening", "--format", "jsonl").splitlines())
    text = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    path = write("cut.jsonl", text.encode(encoding)[:-cut])
    message = cli("import", path, "--session", "copy", fails=True)
    assert "Action 3, the last, is missing. The 2 whole actions can be imported" in message
    assert not locating.named("copy").exists()
    assert "is missing" in cli("import", path, "--session", "copy", "--force")
    assert notes_in(locating.named("copy")) == ["one", "Þórr"]


@pytest.mark.parametrize("content", [b"", b"\r\n", b"\0" * 80])
def test_empty_settings_are_the_defaults(write, content):
    write("home/settings.json", content)
    assert Settings.load() == Settings()


def test_hidden_files_are_no_sessions(session, write):
    write("home/sessions/._evening.gmscreen", b"\0\5\x16\7")
    assert locating.saved() == [session.path]


@pytest.mark.parametrize("name", ["aux", "aux.1", "COM1.old", "nul .x"])
def test_names_that_windows_reserves_are_refused_unless_they_are_in_use(name, home):
    with pytest.raises(GmError, match="Windows reserves"):
        locating.named(name)
    path = locating.open_or_create(home / "sessions" / f"{name}.gmscreen").path
    assert (locating.named(name), locating.named("auxiliary").stem) == (path, "auxiliary")
