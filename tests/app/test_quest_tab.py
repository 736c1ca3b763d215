import pytest

from gmscreen.session.actions import room_monsters
from gmscreen.session.files import locating
from gmscreen.session.settings import Settings
from tests.helpers import AWKWARD_NAMES, SIZES, console, fill, roll_quest, screen, settled
from tests.quest.playable import check_playable


async def go_to(pilot, address):
    pilot.app.tab.show(address)
    await pilot.pause()


@pytest.mark.parametrize("size", SIZES)
async def test_space_through_a_quest_reroll_undo_quit_and_come_back(session, size):
    async with console(session, size) as pilot:
        assert "space rolls your first quest" in await screen(pilot)
        await pilot.press("N", "2", "space")
        assert "Next: Rooms" in await screen(pilot)
        while not session.state.quest.finished:
            await pilot.press("space")
        quest = session.state.quest
        check_playable(quest)
        assert quest.title in await screen(pilot)
        await pilot.press("home", "down", "down", "r")
        assert session.state.quest != quest
        await pilot.press("u")
        assert "Undid: Rerolled room" in await screen(pilot)
        await pilot.press("ctrl+q")
    with locating.open_session(session.path) as again:
        async with console(again, size) as pilot:
            assert again.state.quest == quest
            assert quest.title in await screen(pilot)
            await pilot.press("U")
            assert again.state.quest != quest


async def test_room_step_and_finish(session):
    async with console(session) as pilot:
        await pilot.press("s", "s", "s", "o")
        first, second = list(session.state.quest.scenario.rooms)[:2]
        assert f"Room contents, room {second}" in await screen(pilot)
        assert session.state.quest.tree.branch(f"quest/room/{first}/content")
        await pilot.press("f")
        assert session.state.quest.finished


async def test_pick_real_dice_and_lock(session):
    address = f"quest/room/{next(iter(roll_quest(session).scenario.rooms))}/content/1"
    async with console(session) as pilot:
        await go_to(pilot, address)
        await pilot.press("p", "3")
        assert session.state.quest.tree.rolls[address].text == "Favor"
        count = len(session.timeline.entries)
        await pilot.press("d")
        await fill(pilot, "7 1")
        assert "shows 1 to 6, not 7" in await screen(pilot)
        await pilot.press("escape")
        assert len(session.timeline.entries) == count
        await pilot.press("d")
        await fill(pilot, "3 4")
        text = await screen(pilot)
        assert "2D6 = 7" in text and "typed" in text and "▶  7-9" in text
        await pilot.press("L", "r")
        assert "is locked" in await screen(pilot)


async def test_real_dice_mode_asks_for_each_roll(session):
    async with console(session) as pilot:
        await pilot.press("D", "space", "escape")
        assert session.timeline.entries == []
        await pilot.press("space")
        await fill(pilot, "1112")
        assert "3 rooms" in await screen(pilot)
    assert Settings.load().real_dice


@pytest.mark.parametrize("name", AWKWARD_NAMES)
async def test_typed_text_stays_text_and_triggers_no_key(session, name):
    roll_quest(session)
    async with console(session, (140, 42)) as pilot:
        await go_to(pilot, "quest/theme/title")
        await pilot.press("e")
        await fill(pilot, f"ru {name}")
        assert len(session.timeline.entries) == 2
        assert (await screen(pilot)).count(f"ru {name}") == 3
        await pilot.press("u")
        assert f"Edited Title: ru {name}" in await screen(pilot)


async def test_edit_monsters_and_move_one(session):
    room = roll_quest(session).scenario.story.goal.room
    async with console(session) as pilot:
        await go_to(pilot, f"quest/room/{room}")
        await pilot.press("e")
        await fill(pilot, "gargoyel")
        assert "Did you mean Gargoyle?" in await screen(pilot)
        await fill(pilot, "gargoyle")
        assert [one.name for one in room_monsters.monsters_of(session.state.quest, room)] == [
            "Gargoyle"
        ]
        (before,) = (p for p in session.state.quest.scenario.by_area[room] if p.kind == "monster")
        await go_to(pilot, before.id)
        await pilot.press("m", "space", "enter")
        await pilot.pause()
        assert session.state.quest.scenario.pieces[before.id].squares != before.squares


async def test_the_map_and_the_tree_follow_each_other(session):
    monster = next(
        piece for piece in roll_quest(session).scenario.of_kind("monster") if piece.area != "."
    )
    async with console(session, (140, 42)) as pilot:
        await settled(pilot)
        tab = pilot.app.tab
        await screen(pilot)
        (x, y), raster = monster.squares[0], tab.map.raster
        await pilot.click(
            tab.map,
            (
                raster.across.position[x] - tab.map._origin.x,
                raster.down.position[y] - tab.map._origin.y,
            ),
        )
        assert f"in room {monster.area}" in await screen(pilot)
        assert tab.outline.address == monster.source
        await pilot.press("tab", "home", "down", "down")
        await pilot.pause()
        assert session.state.quest.board.area[tab.map.cursor] == min(
            session.state.quest.scenario.rooms
        )


async def test_the_detail_pane_says_when_a_table_has_changed(session, write):
    roll_quest(session)
    write(
        "home/tables/x.toml", '[[table]]\nid="heroquest.rewards"\nname="x"\nrows=[{text="A hug"}]'
    )
    async with console(session, (140, 42)) as pilot:
        await go_to(pilot, "quest/theme/reward")
        assert "The table has changed since" in await screen(pilot)


async def test_help_and_palette_come_from_the_live_bindings(session):
    async with console(session, (140, 42), Settings(keys={"reroll": "x"})) as pilot:
        await pilot.press("question_mark")
        assert "x  Reroll the selected entry" in await screen(pilot)
        await pilot.press("escape", "ctrl+p", *"finish")
        await settled(pilot)
        await pilot.press("enter")
        await pilot.pause()
        assert session.state.quest.finished


async def test_a_tiny_terminal_still_shows_how_to_quit(session):
    roll_quest(session)
    async with console(session) as pilot:
        await pilot.press("p")
        await pilot.resize_terminal(40, 15)
        assert "Pick" in await screen(pilot)
        await pilot.press("escape")
        assert "^q quit" in await screen(pilot)
        await pilot.resize_terminal(5, 3)
        await pilot.press("r", "question_mark")
