"""`import`, `export` and `check` with quests."""

import pytest

from gmscreen.session.files import locating
from tests.formats.quest_files import CELLAR
from tests.helpers import reopened, roll_quest


def test_an_import_is_one_undo_step_of_an_existing_session(cli, session, write):
    before = roll_quest(session)
    assert "The Cellar" in cli("import", write("cellar.txt", CELLAR), "--session", "evening")
    assert reopened(session).quest.title == "The Cellar"
    cli("undo", "evening")
    assert reopened(session).quest == before


@pytest.mark.parametrize("name", ["quest.toml", "quest.xml"])
def test_an_export_checks_and_imports(name, cli, session):
    quest = roll_quest(session)
    cli("export", "evening", "-o", name)
    assert f"{name}: OK, {len(quest.scenario.rooms)} rooms" in cli("check", name)
    cli("import", name, "--session", "new")
    with locating.open_session(locating.named("new")) as new:
        assert new.state.quest.scenario.rooms.keys() == quest.scenario.rooms.keys()


@pytest.mark.parametrize("name", ["bad.toml", "bad.xml"])
def test_a_bad_file_makes_no_session(name, cli, write):
    assert name in cli("import", write(name, "Dear diary"), "--session", "new", fails=True)
    assert not locating.named("new").exists()


def test_remarks_are_printed(cli, write):
    path = write("q.toml", CELLAR.replace("[6, 2]", "[10, 2]"))
    remark = "At [10, 2]: Orc is in room C, which is not in use."
    assert remark in cli("import", path, "--session", "new")
    assert f"Warning: {path}: {remark}" in cli("check", path)


def test_players_get_no_quest_file(cli, session):
    roll_quest(session)
    assert "every secret" in cli("export", "evening", "--format", "quest", "--players", fails=True)
