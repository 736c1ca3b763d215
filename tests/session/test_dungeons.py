import json
from functools import partial

import pytest

from gmscreen.base.errors import GmError, Objection
from gmscreen.dungeon import scores
from gmscreen.rolling.overrides import Pick, RealDice, Reroll
from gmscreen.session.actions import dungeon_fights, dungeons
from tests.helpers import override, reopened

TILE = "dungeon/tile/1"
ASKING = """
[[table]]
id = "warhammer_quest.monsters_4"
name = "Level 4 monsters"
dice = "D66"
rows = [{ on = "11-66", text = "See the book", ask = true }]
"""
LEVEL_4 = """
[[table]]
id = "warhammer_quest.monsters_4"
name = "My level 4"
dice = "D66"
rows = [
  { on = "11-36", text = "Mummies", gives = { monster = "1D3 Tomb Mummy" } },
  { on = "41-66", text = "A troll", gives = { monster = "Troll" } },
]

[[profile]]
name = "Tomb Mummy"
stats = { W = 40, WS = 3, Gold = 450 }
"""


def first_tile(session, *changes, level=1):
    session.do(partial(dungeons.new, level=level))
    session.do(partial(dungeons.open_door, id="door 0.1"))
    for path, total in (("/shape", 5), ("/room", 11), *changes):
        override(session, Pick(TILE + path, total), insist=True)
    return session.state.dungeon


def test_kills_and_treasure_earn_gold(session):
    dungeon = first_tile(
        session,
        ("/contents/1", 2),
        ("/contents/1/monsters", 45),
        ("/contents/1/monsters/minotaur", 2),
    )
    first, second = dungeon.monsters
    session.do(partial(dungeons.wound, id=first, change=-99))
    session.do(partial(dungeons.wound, id=second, change=-3))
    assert (scores.gold(session.state.dungeon), session.state.dungeon.monsters[second].left) == (
        440,
        12,
    )
    for change in (Pick(f"{TILE}/contents/1", 6), Pick(f"{TILE}/contents/1/treasure", 30)):
        override(session, change, insist=True)
    override(session, RealDice(f"{TILE}/contents/1/treasure/gold", (4,)))
    gold = scores.unsettled(session.state.dungeon, 1)[0]
    session.do(partial(dungeon_fights.settle, tile=1, id=gold.id, warrior=""))
    assert scores.gold(reopened(session).dungeon) == 400


def test_gold_that_is_given_up_was_still_earned(session):
    first_tile(session)
    for gold in (100, -70, 5):
        session.do(partial(dungeons.change_gold, gold=gold))
    dungeon = reopened(session).dungeon
    assert (dict(scores.summary(dungeon))["Gold earned"], scores.common_gold(dungeon)) == (
        "105",
        35,
    )


def test_a_prison_is_locked_until_cleared_and_an_opened_door_fixes_the_shape(session):
    dungeon = first_tile(session, ("/room", 6), ("/contents/1", 2))
    onward = partial(dungeons.open_door, id="door 1.1")
    with pytest.raises(Objection, match="locked"):
        session.do(onward)
    for id in dungeon.monsters:
        session.do(partial(dungeons.wound, id=id, change=-99))
    session.do(onward)
    with pytest.raises(GmError, match=r"shape is fixed\. Undo"):
        override(session, Reroll(f"{TILE}/shape"), insist=True)


def test_traps_and_the_objectives_number_stay_secret(session, cli):
    first_tile(session, ("/contents/1", 1))
    before = cli("show", "evening", "--players", "--format", "json")
    for change in (
        Pick(f"{TILE}/contents/1/trap", 7),
        Pick("dungeon/length", 8),
        Pick("dungeon/length", 13),
    ):
        override(session, change)
    override(session, Pick(f"{TILE}/contents/1", 5), insist=True)
    assert cli("show", "evening", "--players", "--format", "json") == before


def test_a_users_table_fills_level_4(write, cli):
    write("home/tables/level4.toml", LEVEL_4)
    text = cli("dungeon", "--level", 4, "--seed", 1)
    assert "Tomb Mumm" in text and "W40 WS3 Gold 450" in text


def test_a_broken_one_is_named_with_its_row(write, cli):
    write("home/tables/level4.toml", LEVEL_4.replace("41-66", "41-forty"))
    message = cli("dungeon", "--level", 4, fails=True)
    assert "level4.toml" in message and "row 2" in message


def test_the_command_keeps_what_it_prints(cli):
    printed = json.loads(cli("dungeon", "--seed", 3, "--session", "s", "--format", "json"))
    assert printed == json.loads(cli("show", "s", "--format", "json"))["dungeon"]
    assert printed == json.loads(cli("dungeon", "--seed", 3, "--format", "json"))
    assert printed["tiles"][-1]["objective"]


def test_monsters_still_to_be_looked_up_are_shown_and_nothing_counts_as_cleared(cli, write):
    write("home/tables/asking.toml", ASKING)
    text = cli("dungeon", "--level", 4, "--seed", 1)
    assert "Look up in your book: Level 4 monsters" in text
    assert "cleared" not in text.partition("Objective")[2].splitlines()[0]


def test_an_objective_that_only_names_a_monster_gets_guardians(session, write):
    row = '{text = "Bones", gives.feature = "bones", roll = "kind of warhammer_quest.monsters"}'
    table = f'[[table]]\nid = "warhammer_quest.contents"\nname = "Contents"\nrows = [{row}]'
    write("home/tables/bones.toml", table)
    session.do(partial(dungeons.new, explored=True))
    dungeon = session.state.dungeon
    assert f"dungeon/tile/{dungeon.objective.number}/guardians" in dungeon.tree.rolls
