"""`import`, `export` and `check` with quests."""

import json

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


def shown(cli, session):
    return json.loads(cli("show", session, "--format", "json"))["quest"]


def test_notes_are_in_the_json(cli, write):
    cli("import", write("q.toml", CELLAR), "--session", "new")
    note = {"mark": "A", "text": "The chest is nailed to the floor.", "squares": [[8, 1]]}
    assert shown(cli, "new")["notes"] == [note]


def test_a_room_with_no_way_in_is_pointed_out(cli, write):
    path = write("q.toml", CELLAR.replace("[[4, 2], [5, 2]]", "[[0, 2], [1, 2]]"))
    assert "Room B cannot be reached." in cli("check", path)


def test_one_of_several_boards_is_chosen(cli, write):
    board = '<board><object id="{}" left="2" top="2"/></board>'
    path = write("q.xml", f"<quest>{board.format('Orc')}<board/>{board.format('Mummy')}</quest>")
    assert "--board 1 (up to 2)" in cli("import", path, "--session", "new", fails=True)
    assert "no board 3" in cli("import", path, "--session", "new", "--board", "3", fails=True)
    cli("import", path, "--session", "new", "--board", "2")
    assert [piece["name"] for piece in shown(cli, "new")["pieces"]] == ["Mummy"]


def test_with_no_start_play_begins_in_the_room_that_is_revealed(cli, session, write):
    path = write("q.toml", CELLAR.replace("[start]\nat = [1, 1]", ""))
    assert "no stairs" in cli("import", path, "--session", "evening")
    cli("reveal", "evening", "B")
    quest = reopened(session).quest
    assert quest.play.revealed == quest.board.squares["B"]
    assert len(quest.play.heroes) == 4


def test_a_start_in_an_unused_room_is_explained(cli, write):
    cli("import", write("q.toml", CELLAR.replace("[room.A]", "")), "--session", "new")
    assert "start in room A, which is not in use" in cli("reveal", "new", "B", fails=True)


def test_a_goal_in_an_unused_room_survives_an_export(cli, write):
    cli("import", write("q.toml", CELLAR.replace("[7, 3]", "[10, 2]")), "--session", "new")
    cli("export", "new", "-o", "again.toml")
    assert "The goal is in room C, which is not in use." in cli("check", "again.toml")


def test_players_get_no_quest_file(cli, session):
    roll_quest(session)
    assert "every secret" in cli("export", "evening", "--format", "quest", "--players", fails=True)
