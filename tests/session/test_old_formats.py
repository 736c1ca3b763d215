"""What a released version stored opens whole."""

import json
import re
import shutil
from functools import partial
from pathlib import Path

import pytest

from gmscreen.formats.evening_log import logged
from gmscreen.session.actions import playing, teams, tray
from gmscreen.session.files import locating
from gmscreen.session.history import runs
from gmscreen.session.storage.database import FORMAT_VERSION
from tests.session.observing import battle_values, observed, without_marks, without_sheets

FIXTURES = Path(__file__).parents[1] / "fixtures"
SESSIONS = sorted(FIXTURES.glob("format-*/*.gmscreen"))
ADDED_SINCE_FORMAT_1 = {"quest villain", "quest ending", "quest descriptions"}
REWORDED = {
    r"has -1 Attack": "attacks with 1 die fewer from then on",
    r"has -1 Defend": "defends with 1 die fewer from then on",
    r"has \+1 Defend": "defends with 1 extra die from then on",
    r"opens, unless": "opens and reveals it, unless",
    r", unless (.+) is slain first": r". Slaying \1 before then prevents this",
    r"^A horn A": "A horn. A",
}
"""A twist's effects are stored, but not the words for them, which have changed since format 2."""
each_session = pytest.mark.parametrize(
    "fixture", SESSIONS, ids=lambda path: f"{path.parent.name}-{path.stem}"
)


def copy_of(fixture):
    return Path(shutil.copy(fixture, "old.gmscreen"))


def recorded(fixture):
    """Each entry's line of the history, with the values after it."""
    values = {}
    for line in fixture.with_suffix(".states.jsonl").read_text(encoding="utf-8").splitlines():
        step = json.loads(line)
        values = {key: value for key, value in values.items() if key not in step["gone"]}
        values |= step["changed"]
        for note in step["changed"].get("quest lettered notes", ()):
            for old, new in REWORDED.items():
                note["text"] = re.sub(old, new, note["text"])
        yield step["entry"], values


def undrawn(pieces):
    """Where a tile's furniture and its objective are drawn is not stored, and may change."""
    drawn = [piece for piece in pieces if piece["kind"] in ("furniture", "goal")]
    return [piece for piece in pieces if piece not in drawn], sorted(one["name"] for one in drawn)


def comparable(values):
    return values | {"players dungeon pieces": undrawn(values.get("players dungeon pieces", []))}


def as_in_format_1(tiles):
    """A tile's monsters have gained fields since."""

    def counted(monsters):
        return [{"name": kind["name"], "count": kind["count"]} for kind in monsters]

    return [tile | {"monsters": counted(tile["monsters"])} for tile in tiles]


def assert_as_recorded(path, fixture):
    version = int(fixture.parent.name.removeprefix("format-"))
    with locating.open_session(path) as session:
        for line, (entry, values) in zip(logged(session), recorded(fixture), strict=True):
            assert line.record() | {"rolls": [roll.address for roll in line.rolls]} == entry
            now = observed(session, entry["number"], version)
            for field in ADDED_SINCE_FORMAT_1 - values.keys():
                now.pop(field, None)
            if version == 1 and "dungeon tiles" in now:
                now["dungeon tiles"] = as_in_format_1(now["dungeon tiles"])
            assert comparable(now) == comparable(values), entry["label"]


def test_each_format_has_fixtures():
    folders = {fixture.parent.name for fixture in SESSIONS}
    assert folders == {f"format-{version}" for version in range(1, FORMAT_VERSION + 1)}


@each_session
def test_the_history_and_the_state_after_every_action_are_as_recorded(fixture):
    assert_as_recorded(copy_of(fixture), fixture)


@each_session
def test_its_export_imports_as_the_same_session(fixture, cli):
    cli("import", fixture.with_suffix(".jsonl"), "--session", "new")
    assert_as_recorded(locating.named("new"), fixture)


@each_session
def test_every_action_can_be_undone_and_redone(fixture):
    with locating.open_session(copy_of(fixture)) as session:
        last = observed(session, len(session.timeline.entries))
        undone = 0
        while session.timeline.head:
            session.undo()
            undone += 1
        assert (session.state.quest, session.state.dungeon, session.state.teams) == (None,) * 3
        for _ in range(undone):
            entry = session.redo()
        assert observed(session, entry.number) == last


def test_play_goes_on(cli):
    with locating.open_session(copy_of(FIXTURES / "format-1" / "quest.gmscreen")) as session:
        session.do(partial(playing.change_purse, hero="Barbarian", gold=10))
        number = session.do(partial(tray.roll, what="2d6")).number
    with locating.open_session(session.path) as again:
        assert observed(again, number)["quest standings"][0][:4] == ["Barbarian", 6, 8, 25]
    assert "Rerolled Reward" in cli("reroll", session.path, "quest/theme/reward", "--force")


def test_the_commands_print_what_they_did(cli):
    path = copy_of(FIXTURES / "format-1" / "evening.gmscreen")
    shown = json.loads((FIXTURES / "format-1" / "evening.shown.json").read_text(encoding="utf-8"))
    printed = json.loads(cli("show", path, "--format", "json"))
    printed["dungeon"]["tiles"] = as_in_format_1(printed["dungeon"]["tiles"])
    for game, record in shown["gm"].items():
        assert {field: printed[game][field] for field in record} == record
    for_players = json.loads(cli("show", path, "--players", "--format", "json"))
    assert without_marks(without_sheets(for_players)) == shown["players"]


def test_saved_teams_load_as_they_were_saved(session):
    session.do(partial(teams.load, path=FIXTURES / "format-1" / "saved-teams.json"))
    with locating.open_session(copy_of(FIXTURES / "format-1" / "teams.gmscreen")) as old:
        saved_after = runs.recorded(old)[0].number + 1
        saved = old.timeline.state(saved_after).teams.battle
    assert battle_values(session.state.teams.battle) == battle_values(saved)
