"""Changing a finished quest loses no piece unannounced, and leaves the players with the truth."""

import random
from contextlib import suppress
from functools import partial

import pytest

from gmscreen.base.errors import GmError, Objection
from gmscreen.base.words import listed, tallied
from gmscreen.dungeon import floor_plan
from gmscreen.dungeon.tile_key import group_name
from gmscreen.quest.generation.floor import Floor
from gmscreen.quest.scenario import placing
from gmscreen.quest.scenario.board import footprints
from gmscreen.quest.scenario.findings import problems
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.scenario.scenario import Scenario, Seen
from gmscreen.quest.views.room_key import area_facts
from gmscreen.quest.views.scene import scene_of
from gmscreen.rolling.overrides import Pick, Reroll
from gmscreen.session.actions import dungeons, overriding, playing, quests, room_monsters
from tests.helpers import console, override, reopened, roll_quest, screen


def on_the_board(quest, *kinds):
    return {piece.id: piece for piece in quest.scenario.of_kind(*kinds) if piece.squares}


def some_change(quest, rng):
    """An action, and the kinds of piece that it has no business removing."""
    if rng.random() < 0.3:
        room = rng.choice(
            [letter for letter, room in quest.scenario.rooms.items() if not room.added]
        )
        return partial(overriding.override, change=Reroll(f"quest/room/{room}/content")), [
            "furniture"
        ]
    id = rng.choice(sorted([*quest.scenario.doors, *on_the_board(quest, "furniture", "stairs")]))
    place = rng.choice(placing.places(quest.board, quest.scenario, id))
    return partial(quests.move, id=id, place=place), ["furniture", "monster", "trap", "ally"]


@pytest.mark.parametrize("seed", range(8))
def test_no_piece_leaves_the_board_without_being_named(session, seed):
    rng = random.Random(seed)
    roll_quest(session, "12", seed)
    for _ in range(20):
        quest, warning = session.state.quest, ""
        action, kinds = some_change(quest, rng)
        try:
            session.do(action)
        except Objection as objection:
            warning = str(objection)
            session.do(action, True)
        except GmError:
            continue
        later = session.state.quest
        gone = on_the_board(quest, *kinds).keys() - on_the_board(later, *kinds).keys()
        assert all(quest.scenario.pieces[id].name in warning for id in gone)
        squares = [square for piece in later.scenario.pieces.values() for square in piece.squares]
        assert len(squares) == len(set(squares))
        assert warning or set(problems(later.board, later.scenario)) <= set(
            problems(quest.board, quest.scenario)
        )


def test_a_door_that_leaves_no_place_for_a_rack_objects_first(session):
    quest = roll_quest(session, "9", 748)
    squares = quest.board.squares["M"]
    (door,) = (door for door in quest.scenario.doors.values() if not squares.isdisjoint(door.edge))
    session.do(partial(quests.move, id=door.id, place=((5, 12), (5, 13))), True)
    override(session, Pick("quest/room/M/doors", 4), insist=True)
    move = partial(quests.move, id="door 5,12-5,13", place=((6, 12), (6, 13)))
    with pytest.raises(Objection, match="from room M: Weapons rack"):
        session.do(move)
    assert [piece.name for piece in session.state.quest.scenario.by_area["M"]] == ["Weapons rack"]
    session.do(move, True)
    assert "M" not in session.state.quest.scenario.by_area


@pytest.mark.parametrize("seen", [False, True])
def test_figures_make_way_for_furniture_unless_the_players_have_seen_them(session, seen):
    board = roll_quest(session, "3", 1).board
    orcs = {
        f"orc {x}": Piece(id=f"orc {x}", kind="monster", name="Orc", area="M", squares=((x, 11),))
        for x in (5, 6)
    }
    floor = Floor(
        board, "M", 0, Scenario(pieces=orcs), Seen(ids=frozenset(orcs if seen else ())), 1
    )
    floor.keep(orcs.values())
    rack = Piece(id="rack", kind="furniture", name="Weapons rack", area="M")
    assert floor.squeeze_in(rack, footprints(board, "M", 3, 1)) != seen
    squares = {square for piece in floor.placed.values() for square in piece.squares}
    assert len(squares) == (2 if seen else 5)


def test_a_horde_leaves_the_furniture_and_waits_for_room(session):
    quest = roll_quest(session, "12", 1)
    home = quest.scenario.pieces["stairs"].area
    piece = next(piece for piece in quest.scenario.of_kind("furniture") if piece.area != home)
    session.do(partial(room_monsters.set_monsters, area=piece.area, text="40 orcs"))
    later = session.state.quest
    assert later.scenario.of_kind("furniture") == quest.scenario.of_kind("furniture")
    orcs = room_monsters.monsters_of(later, piece.area)
    assert (len(orcs), all(orc.squares for orc in orcs)) == (40, False)


@pytest.fixture
def room(session):
    """A revealed room with monsters in it."""
    quest = roll_quest(session, "12", 1)
    monsters = quest.scenario.of_kind("monster")
    letter = min({piece.area for piece in monsters} - {".", quest.scenario.story.goal.room})
    session.do(playing.start)
    session.do(partial(playing.reveal, letter=letter), True)
    return letter


async def test_the_headline_follows_an_edit_of_a_revealed_room(session, cli, room):
    session.do(partial(room_monsters.set_monsters, area=room, text="2 gargoyles"), True)
    headline = scene_of(session.state.quest).story[-1].text
    assert headline.startswith(f"Room {room}, ")
    assert "Now on the board: 2 Gargoyles" in headline
    assert scene_of(reopened(session).quest).story[-1].text == headline
    assert "Now on the board: 2 Gargoyles" in cli("show", "evening", "--players")
    async with console(session, (140, 42)) as pilot:
        assert "Now on the board: 2 Gargoyles" in await screen(pilot)
        await pilot.press("v")
        assert "Now on the board: 2 Gargoyles" in await screen(pilot)


def test_a_reroll_is_told_exactly_when_the_players_can_see_it(session, room):
    def in_sight():
        return sorted(thing.name for thing in scene_of(session.state.quest).things)

    outcomes = set()
    for _ in range(40):
        before, story = in_sight(), scene_of(session.state.quest).story
        override(session, Reroll(f"quest/room/{room}/content"), insist=True)
        told = scene_of(session.state.quest).story[len(story) :]
        assert len(told) == (in_sight() != before)
        assert not any("trap" in text.lower() or "Pit" in text for text, _ in told)
        outcomes.add(len(told))
    assert outcomes == {0, 1}


def test_a_dungeons_headline_follows_a_reroll(session):
    session.do(partial(dungeons.new, seed=3, explored=True))
    address = f"dungeon/tile/{len(session.state.dungeon.tiles)}"
    met = set()
    for _ in range(6):
        override(session, Reroll(f"{address}/contents"), insist=True)
        dungeon = session.state.dungeon
        names = listed(map(group_name, dungeon.encounters[address].groups))
        assert names in floor_plan.scene_of(dungeon).story[-1].text
        assert names in floor_plan.told(dungeon, 1)[0].text
        met.add(names)
    assert len(met) > 1


def test_the_room_key_counts_the_doors_that_stand_after_a_move(session):
    quest = roll_quest(session, "22", 1)
    board = quest.board
    door = next(door for door in quest.scenario.doors.values() if door.secret)
    for place in placing.places(board, quest.scenario, door.id):
        with suppress(GmError):
            session.do(partial(quests.move, id=door.id, place=place), True)
            later = session.state.quest
            session.undo()
            for letter in later.scenario.rooms:
                inside = board.squares[letter]
                doors = [one for one in later.scenario.doors.values() if inside & set(one.edge)]
                names = ["secret door" if one.secret else "door" for one in doors]
                told = {listed(tallied(sorted(names, reverse=turn))) for turn in (False, True)}
                assert dict(area_facts(later, letter)).get("Doors", "") in told
