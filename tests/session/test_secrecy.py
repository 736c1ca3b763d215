import json
import random
from dataclasses import replace
from functools import partial

import pytest

from gmscreen.base.errors import GmError
from gmscreen.quest.scenario.parts import Door
from gmscreen.quest.views.scene import scene_of
from gmscreen.rolling.overrides import Reroll
from gmscreen.rolling.tree import RollTree
from gmscreen.session.actions import dungeons, playing, room_monsters, tray
from tests.helpers import override, roll_quest
from tests.session.evening import play_some

SECRET = "ZZSECRET"


def for_players(cli, forms=("md", "html", "jsonl", "heroscribe")):
    shown = [cli("show", "evening", "--players", "--format", form) for form in ("text", "json")]
    return shown + [cli("export", "evening", "--players", "--format", form) for form in forms]


@pytest.mark.parametrize("seed", range(8))
def test_quests_that_differ_only_in_secrets_look_the_same(session, cli, seed):
    rng = random.Random(seed)
    roll_quest(session, "16", seed)
    play_some(session, rng, 15)
    quest, before = session.state.quest, for_players(cli)
    hidden = [
        room for room in quest.scenario.rooms if not quest.board.squares[room] & quest.play.revealed
    ]
    for room in set(hidden) - {quest.scenario.story.goal.room}:
        try:
            override(session, Reroll(f"quest/room/{room}/content"))
        except GmError as error:
            assert "players have seen" in str(error) or "take off the board" in str(error)
    session.do(partial(tray.note, text=SECRET))
    session.do(partial(tray.roll, what="1d1000"))
    assert session.state.quest.scenario != quest.scenario
    assert for_players(cli) == before


@pytest.mark.parametrize("seed", range(8))
def test_the_scene_does_not_depend_on_anything_unrevealed(session, seed):
    """Strip the quest of all that is unseen, and plant secrets under the players' noses."""
    roll_quest(session, "16", seed)
    play_some(session, random.Random(seed), 25)
    quest = session.state.quest
    seen, scenario = quest.play.revealed, quest.scenario
    rooms = {
        letter: room.but(finds=())
        for letter, room in scenario.rooms.items()
        if quest.board.squares[letter] <= seen
    }
    pieces = {
        id: p
        for id, p in scenario.pieces.items()
        if seen.intersection(p.squares) or (not p.squares and p.area in rooms)
    }
    pieces["trap"] = scenario.pieces["stairs"].but(
        id="trap", kind="trap", name=SECRET, squares=(quest.play.here,)
    )
    doors = {id: door for id, door in scenario.doors.items() if seen.intersection(door.edge)}
    walls = (
        edge
        for edges in quest.board.door_places[scenario.pieces["stairs"].area].values()
        for edge in edges
    )
    doors = {door.id: door for door in (Door(edge=edge, secret=True) for edge in walls)} | doors
    other = replace(
        quest,
        tree=RollTree(999),
        scenario=replace(scenario, rooms=rooms, pieces=pieces, doors=doors),
    )
    assert repr(scene_of(other)) == repr(scene_of(quest))


def test_a_hidden_monster_is_in_nothing_meant_for_players(session, cli, write):
    figure = {
        "id": "zz",
        "name": SECRET,
        "type": "minion",
        "stats": {"attack": 1, "defense": 1, "body": 1, "mind": 1},
    }
    write("home/packs/zz.json", json.dumps({"schemaVersion": 1, "combatants": [figure]}))
    roll_quest(session, "22")
    session.do(partial(room_monsters.set_monsters, area="K", text=f"30 {SECRET}"))
    session.do(playing.start)
    session.do(partial(dungeons.new, explored=True))
    cli("export", "evening", "-o", "all.jsonl")
    cli("import", "all.jsonl", "--session", "evening", "--force")
    assert all(
        SECRET in cli("export", "evening", "--format", form)
        for form in ("md", "html", "jsonl", "heroscribe")
    )
    earlier = [cli("show", "evening", "--players", "--at", number) for number in range(5)]
    assert not any(SECRET in text for text in for_players(cli) + earlier)


def test_tray_rolls_and_notes_are_private_until_shown(session, cli):
    address = session.do(partial(tray.roll, what="heroquest.traps")).focus
    assert "Trap" not in cli("show", "evening", "--players")
    session.do(partial(tray.show, address=address))
    session.do(partial(tray.note, text="Pizza is here", shown=True))
    assert all(
        "Trap" in text and "Pizza" in text for text in for_players(cli, ("md", "html", "jsonl"))
    )
    with pytest.raises(GmError, match="players have seen"):
        override(session, Reroll(address))


@pytest.mark.parametrize("seed", range(4))
def test_the_players_see_their_sheets_but_no_monsters_body_or_unused_spell(session, cli, seed):
    roll_quest(session, "22", seed)
    session.do(partial(room_monsters.set_monsters, area="K", text="gargoyle, 2 orcs"))
    session.do(partial(playing.reveal, letter="K"))
    quest = session.state.quest
    spell = session.context().catalog.card("Firestorm").but(name=SECRET, description=SECRET)
    mightier = {
        monster.id: monster.but(stats=monster.stats.but(body=77), spells=(spell,))
        for monster in quest.scenario.of_kind("monster")
    }
    scenario = replace(quest.scenario, pieces={**quest.scenario.pieces, **mightier})
    play = replace(quest.play, wounds=dict.fromkeys(mightier, 5))
    assert any(thing.name.startswith("Gargoyle") for thing in scene_of(quest).things)
    assert repr(scene_of(replace(quest, scenario=scenario, play=play))) == repr(scene_of(quest))

    record = json.loads(cli("show", "evening", "--players", "--format", "json"))
    sheets = record["quest"]["sheets"]
    assert [sheet["name"] for sheet in sheets] == ["Barbarian", "Dwarf", "Elf", "Wizard"]
    assert [len(sheet["spells"]) for sheet in sheets] == [0, 0, 3, 9]
