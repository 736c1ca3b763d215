import json
from functools import partial
from pathlib import Path

import pytest

from gmscreen.formats.evening_log import logged
from gmscreen.rolling.overrides import Reroll
from gmscreen.session.actions import archive, playing, quests, tray
from gmscreen.session.files import copying, locating
from gmscreen.session.history.browsing import adventures
from gmscreen.session.topics.registry import TOPICS
from tests.helpers import override, reopened, roll_quest
from tests.session.evening import whole_evening


def test_replay_equals_what_was_live_even_after_the_tables_change(session, write, monkeypatch):
    live, append = [], session._append

    def watched(draft):
        entry = append(draft)
        live.append({topic: session.state.of(topic) for topic in TOPICS})
        return entry

    monkeypatch.setattr(session, "_append", watched)
    whole_evening(session)
    write("home/tables/broken.toml", "[[table")
    with locating.open_session(session.path) as again:
        for number in sorted(range(len(live)), key=lambda n: n * 7 % 11):
            assert {topic: again.timeline.state(number + 1).of(topic) for topic in TOPICS} == live[
                number
            ]


def test_returning_is_undoable_and_branching_leaves_the_original(session):
    whole_evening(session)
    now, then = session.state, session.timeline.state(7)
    session.return_to(7)
    assert reopened(session) == then
    session.undo()
    copying.branch(session, 7, locating.named("what if"))
    assert (locating.open_session(locating.named("what if")).state, reopened(session)) == (
        then,
        now,
    )


def test_entries_are_marked(session):
    for _ in range(3):
        session.do(quests.advance)
    session.undo()
    override(session, Reroll("quest/rooms"))
    assert [line.mark for line in logged(session)] == ["", "rerolled", "undone", "", ""]


def test_aid_stays_with_its_quest_and_is_never_doubled(session):
    def aid():
        holders = session.state.quest.play.party.holders
        return [(one.id, item) for one in holders for item in one.inventory if item.spoils]

    for seed in range(50):
        number = roll_quest(session, "5", seed).begun.number
        session.do(playing.start)
        if given := aid():
            break
    assert given
    for _ in range(2):
        roll_quest(session)
        assert aid() == []
        (old,) = (one for one in adventures(session.timeline) if one.state.begun.number == number)
        session.do(partial(archive.reopen, adventure=old))
        assert aid() == given


def test_an_old_quest_can_be_reopened_as_it_was_left(session):
    for room in list(roll_quest(session, "22").scenario.rooms)[:3]:
        session.do(partial(playing.reveal, letter=room))
    old, new = session.state.quest, roll_quest(session)
    session.do(partial(archive.reopen, adventure=adventures(session.timeline)[0]))
    assert reopened(session).quest == old
    assert [adventure.state for adventure in adventures(session.timeline)] == [old, new]
    assert roll_quest(session).begun.number == 3


def test_the_reading_commands(session, cli):
    whole_evening(session)
    count, before = len(session.timeline.entries), session.path.read_bytes()
    assert json.loads(cli("sessions", "--format", "json"))["actions"] == count
    assert len(cli("history", "evening").splitlines()) == count
    assert "Þórr" in cli("history", "evening", "--search", "ÞÓRR")
    assert "Set the board" in cli("history", "evening", "--search", "nothing special")
    steps = [
        json.loads(line)
        for line in cli("replay", "evening", "--to", 8, "--format", "json").splitlines()
    ]
    assert (
        steps[5]["quest"]
        == json.loads(cli("show", "evening", "--at", 6, "--format", "json"))["quest"]
        != steps[7]["quest"]
    )
    assert "≡≡" in cli("replay", "evening", "--maps")
    assert "no action 999" in cli("show", "evening", "--at", 999, fails=True)
    assert session.path.read_bytes() == before


def test_search_folds_case_beyond_ascii(session, write, cli):
    write(
        "home/tables/t.toml", '[[table]]\nid = "t"\nname = "T"\nrows = [{text = "x", roll = "u"}]\n'
    )
    write("home/tables/u.toml", '[[table]]\nid = "u"\nname = "U"\nrows = [{text = "Über"}]\n')
    session.do(partial(tray.roll, what="t"))
    assert "Rolled T" in cli("history", "evening", "--search", "üBER")


@pytest.mark.parametrize("name", ["other.gmscreen", "evening.db", "log.pdf"])
def test_an_export_is_never_a_session_file_or_a_false_format(cli, name):
    cli("quest", "--session", "evening.db")
    cli("quest", "--session", "other.gmscreen")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    cli(
        "export",
        "evening.db",
        "-o",
        name,
        "--force",
        *["--format=md"] * ("pdf" not in name),
        fails=True,
    )
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize("text", ['"Grim"', "a\\b", "(12) rats"])
def test_search_finds_a_roll_as_it_is_shown(session, write, cli, text):
    row = r"""{text = '"Grim" a\b, and 1d1+11 rats'}"""
    write("home/tables/u.toml", f'[[table]]\nid = "u"\nname = "U"\nrows = [{row}]\n')
    write("home/tables/t.toml", '[[table]]\nid = "t"\nname = "T"\nrows = [{text="x", roll="u"}]\n')
    session.do(partial(tray.roll, what="t"))
    assert "Rolled T" in cli("history", "evening", "--search", text)
