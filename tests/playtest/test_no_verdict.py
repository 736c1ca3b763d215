"""No verdict while the bots cannot reach a room or lack a foe's stats, and each place says why."""

import json
from dataclasses import replace
from functools import partial

import pytest

from gmscreen.base.errors import GmError
from gmscreen.formats import importing
from gmscreen.formats.heroscribe.writing import quest_xml
from gmscreen.quest.playtest.gaps import gaps_in
from gmscreen.quest.playtest.setup import setup_of
from gmscreen.quest.scenario.changing import with_pieces
from gmscreen.session.actions import playing, quests, tuning
from gmscreen.session.game_data import GameData
from gmscreen.session.playtesting import at_the_door
from tests.formats.heroscribe_files import DOOR, icon, two_rooms
from tests.helpers import console, roll_quest, settled
from tests.web.stage import go_on

DATA = GameData()
VORN = "VORN stands on the X. MOVEMENT 8, ATTACK 6, DEFEND 6, BODY 9, MIND 5"
ORC = DOOR + icon("Orc")
CROSS = ORC + icon("LetterX", 8, 2)
LETTER = ORC + icon("LetterA", 8, 2)


@pytest.fixture
def file(tmp_path):
    return partial(two_rooms, tmp_path / "den.xml")


def quest_in(path):
    return importing.as_quest(importing.read_quest(path, DATA.catalog, DATA.box, None), DATA.box)


def begin(session, path):
    session.do(partial(quests.from_scenario, scenario=quest_in(path).scenario))


@pytest.mark.parametrize(
    ("drawn", "unreached", "why"),
    [
        ([icon("Gargoyle")], ["B"], "cannot reach room B"),
        ([icon("StoneDoorway", 5) + icon("Orc")], ["B"], "cannot reach room B"),
        ([ORC + icon("SingleBlockedSquare", 6)], ["B"], "cannot reach room B"),
        ([ORC + icon("Mummy", 14, 1)], [], "cannot reach Mummy"),
        ([DOOR + icon("LetterX"), VORN], [], "the foe at X"),
    ],
)
def test_the_command_gives_the_reason_and_no_odds(cli, file, drawn, unreached, why):
    path = file(*drawn)
    lines = cli("playtest", path, "--runs", 5, "--format", "json").splitlines()
    records = [json.loads(line) for line in lines if line.startswith("{")]
    assert [(one["verdict"], one["unreached"]) for one in records] == [(None, unreached)] * 2
    assert why in records[0]["no_verdict"]
    text = cli("playtest", path, "--runs", 5)
    assert why in text and "easy" not in text and "%" not in text


def test_a_whole_quest_has_a_verdict(cli, file):
    output = cli("playtest", file(ORC), "--runs", 20, "--style", "careful", "--format", "json")
    record = json.loads(output.splitlines()[-1])
    assert (record["verdict"], record["unreached"], record["no_verdict"]) == ("easy", [], None)


@pytest.mark.parametrize(
    "drawn",
    [
        [CROSS],
        [CROSS, "X. Vorn waits here."],
        [ORC + icon("Minotaur", 8, 2)],
        [ORC, "VORN: Move: 7 Attack: 5 Dice Defend: 4 Dice"],
        [ORC, "Attack 5 dice", "Move 7 squares"],
        [ORC, "Movement Attack Defend Body Mind 8 5 5 4 3"],
        [ORC, "VORN: Angriff: 5, Verteidigung: 3"],
        [LETTER, "A. Vorn has 5 Attack dice, 5 Defend dice and 4 Body Points."],
        [LETTER, "A. This Orc has the same stats as a Chaos Warrior."],
        [LETTER, "A. Use the Chaos Warlock figure for Vorn."],
    ],
    ids=lambda drawn: drawn[-1][-30:],
)
def test_a_foe_that_is_not_on_the_map_is_missed(file, drawn):
    assert "lack the stats" in gaps_in(quest_in(file(*drawn)), DATA.catalog).why


@pytest.mark.parametrize(
    "drawn",
    [
        [CROSS, "The gold is buried at the X."],
        [ORC + icon("LetterX")],
        [ORC + icon("Coffin", 8, 2) + icon("IceVault2x3", 6, 2) + icon("Elf", 4, 4)],
        [ORC + icon("FallingRock", 6)],
        [icon("SecretDoor", 6).replace("downward", "rightward") + icon("Orc")],
        [ORC, "ORCS: MOVEMENT 8 ATTACK 3 DEFEND 2 BODY 1 MIND 2"],
        [LETTER, "A. The needle takes 2 Body Points, and the sword gives 1 Attack die."],
        [LETTER, "A. This statue has the same stats as an Orc."],
    ],
    ids=lambda drawn: drawn[-1][-30:],
)
def test_what_hides_no_foe_leaves_the_verdict(file, drawn):
    assert gaps_in(quest_in(file(*drawn)), DATA.catalog).why == ""


@pytest.mark.parametrize("attack", [6, 5], ids=["as written", "tuned"])
def test_putting_the_foe_on_the_map_closes_the_gap(file, attack):
    quest = quest_in(file(CROSS, VORN))
    (orc,) = quest.scenario.of_kind("monster")
    vorn = orc.but(name="Vorn", stats=orc.stats.but(attack=attack, defense=6, body=9))
    mended = replace(quest, scenario=with_pieces(quest.scenario, vorn))
    assert gaps_in(quest, DATA.catalog).foes
    assert gaps_in(mended, DATA.catalog).why == ""


@pytest.mark.parametrize("seed", range(8))
def test_a_rolled_quest_has_no_gap_before_play_in_it_or_as_xml(session, tmp_path, seed):
    quest = roll_quest(session, "22" if seed % 2 else "3D6", seed)
    (tmp_path / "rolled.xml").write_text(quest_xml(quest))
    session.do(playing.start)
    go_on(session, 3)
    for one in (quest, session.state.quest, quest_in(tmp_path / "rolled.xml")):
        assert gaps_in(one, session.catalog).why == ""


def test_neither_tuning_nor_a_rooms_danger_goes_without_the_foe(session, file):
    begin(session, file(CROSS, VORN))
    with pytest.raises(GmError, match=r"No verdict.*the foe at X"):
        tuning.present(session.context(), "fair")
    with pytest.raises(GmError, match=r"No verdict.*the foe at X"):
        at_the_door(setup_of(session.state.quest, session.catalog, DATA.library), "B")


async def test_the_console_says_why_wherever_it_would_give_odds(session, file):
    begin(session, file(icon("Gargoyle")))
    async with console(session) as pilot:
        assert "No verdict: a room out of reach" in await settled(pilot)
        for key in ("W", "space", "Z"):
            await pilot.press(key)
            shown = await settled(pilot)
            assert "The bots cannot reach" in shown and "easy" not in shown.lower(), key
            await pilot.press("escape")
