"""The map editor, by keys and by mouse."""

import re
from pathlib import Path

import pytest

from gmscreen.app.editor.drawing_board import CHANGING, PLACING
from gmscreen.app.editor.screen import MapEditor
from gmscreen.maps.chart import block, edge
from gmscreen.quest.play.winning import goal_unmet
from gmscreen.quest.scenario.board import board_of
from gmscreen.quest.scenario.findings import findings
from gmscreen.quest.scenario.placing import ahead, parts_at
from tests.app.copying import BOOK, keys_for
from tests.helpers import SIZES, burst, click_text, console, fill, reopened, roll_quest, screen

GUIDE = (Path(__file__).parents[2] / "docs" / "drawing.md").read_text(encoding="utf-8")
NOTED = """<?xml version="1.0"?>
<quest name="The Well" region="USA" version="1.5" width="1" height="1">
<board>
<dark left="10" top="1" width="17" height="19"/>
<dark left="1" top="5" width="9" height="15"/>
<object id="Stairway" left="2" top="2" rotation="downward" zorder="0"/>
<object id="Door" left="5" top="3" rotation="rightward" zorder="0"/>
<object id="Orc" left="7" top="3" rotation="downward" zorder="0"/>
<object id="LetterA" left="8" top="3" rotation="downward" zorder="0"/>
</board>
<speech>Go down.</speech>
<note>A This Orc has 3 Body Points and attacks with 4 dice.</note>
<note>Wandering Monster in this Quest: Goblin</note>
</quest>"""


def names_at(session, square):
    parts = parts_at(session.state.quest.scenario, square)
    return [getattr(part, "name", part.id) for part in parts]


async def click_square(pilot, square):
    await pilot.pause()
    view = pilot.app.screen.map
    x = view.raster.across.position[square[0]] - view._origin.x
    y = view.raster.down.position[square[1]] - view._origin.y
    await pilot.click(view, offset=(x, y))
    await pilot.pause()


async def test_five_rooms_are_drawn_by_keys_alone_and_played(session):
    async with console(session) as pilot:
        await burst(pilot, *"Ndws", "d", "right")
        await burst(pilot, *"gbmg", "d", "right", *"nr", *"It [snores].", "enter")
        await burst(pilot, *"gcfc", "dollar_sign", *"50 gold", "enter")
        await burst(pilot, *"ge", "d", "up", *"tp")
        await burst(pilot, *"gd", "d", "right", *"moe")
        await fill(pilot, "Grak")
        await burst(pilot, *"qg1qwsqt")
        await fill(pilot, "Grak's Den")
        await burst(pilot, *"qb", *"Find him.", "enter", *"qr", *"30", "enter")
        assert "Nothing to check" in await screen(pilot)
        assert sorted(session.state.quest.scenario.rooms) == [*"ABCDE"]

        await pilot.press("escape")
        shown = await screen(pilot)
        assert "Find him." in shown
        assert "Room D" in shown
        await pilot.press("P", "space")
        assert "It [snores]." in await screen(pilot)
        await pilot.press(*["o", "enter"] * 3)
        quest = session.state.quest
        assert all(map(quest.is_revealed, "ABCDE"))
        assert goal_unmet(quest)
        await pilot.press(*"/bx")
        assert not goal_unmet(session.state.quest)
    story = session.state.quest.scenario.story
    assert (story.title, story.win, story.reward.gold_each) == ("Grak's Den", "Slay Grak.", 30)
    assert reopened(session) == session.state


@pytest.mark.parametrize("size", SIZES)
async def test_the_mouse_alone_places_turns_moves_and_removes(size, session):
    async with console(session, size) as pilot:
        await pilot.press("M")
        await click_square(pilot, (11, 8))
        await click_text(pilot, "Furniture")
        await click_text(pilot, "Table")
        assert names_at(session, (13, 9)) == ["Table"]
        await click_text(pilot, "Turn")
        assert (names_at(session, (13, 9)), names_at(session, (12, 10))) == ([], ["Table"])
        await click_text(pilot, "Move")
        await click_square(pilot, (1, 4))
        assert (names_at(session, (12, 10)), names_at(session, (2, 6))) == ([], ["Table"])

        await click_square(pilot, (3, 7))
        await click_square(pilot, (3, 7))
        assert "What here?" in await screen(pilot)
        await click_text(pilot, "Secret door")
        await click_text(pilot, "South")
        assert session.state.quest.scenario.doors["door 3,8-3,9"].secret
        await click_square(pilot, (3, 8))
        await click_text(pilot, "Remove")
        assert not session.state.quest.scenario.doors
        await click_text(pilot, "Undo")
        assert session.state.quest.scenario.doors

        for text in ("There is no wandering", "There is no wandering", "Zombie", "Done"):
            await click_text(pilot, text)
        assert session.state.quest.scenario.wandering.name == "Zombie"
        assert not isinstance(pilot.app.screen, MapEditor)


async def test_a_books_quest_is_copied_in_few_keys(session):
    box = session.game_data.box
    keys = ["N", "d", *keys_for(board_of(box.board), box, BOOK)]
    async with console(session) as pilot:
        await burst(pilot, *keys)
    quest = session.state.quest
    scenario = quest.scenario
    for name, square, *detail in BOOK[1:]:
        if name in ("door", "secret"):
            wanted = (edge(square, ahead(square, detail[0])), name == "secret")
            assert wanted in [(door.edge, door.secret) for door in scenario.doors.values()]
        else:
            piece = parts_at(scenario, square)[0]
            width, height = detail[0] if detail else (1, 1)
            assert (piece.name, set(piece.squares)) == (name, set(block(*square, width, height)))
    monsters, furniture = scenario.of_kind("monster"), scenario.of_kind("furniture")
    counts = [len(parts) for parts in (scenario.rooms, scenario.doors, monsters, furniture)]
    assert counts == [10, 12, 24, 12]
    assert [finding.kind for finding in findings(quest)] == ["goal", "wandering"]
    assert f"take {len(keys)} keys" in GUIDE


async def test_the_guides_first_quest_and_its_keys(session):
    tour = GUIDE.split("\n## ")[1]
    async with console(session) as pilot:
        await pilot.press(*re.findall("`(.+?)`", tour))
        assert "Nothing to check" in await screen(pilot)
        for binding in (*PLACING, *CHANGING):
            first = binding.with_key(binding.key.split(",")[0])
            assert f"`{pilot.app.get_key_display(first)}`" in GUIDE
    assert session.state.quest.scenario.story.win == "Slay 2 monsters."


async def test_a_note_about_the_whole_quest_is_written_changed_and_removed(session):
    async with console(session) as pilot:
        await burst(pilot, *"Mqn/Dark", "enter", *"qn1er", "enter")
        (note,) = session.state.quest.scenario.notes.values()
        assert (note.text, note.squares) == ("Darker", ())
        await burst(pilot, *"qn1", *["backspace"] * 6, "enter")
    assert not session.state.quest.scenario.notes


@pytest.mark.parametrize("keys", ["", "PE"])
async def test_a_dropped_room_keeps_its_rolls_in_the_tree(keys, session, cli):
    quest = roll_quest(session, "3", seed=3)
    letter = min(quest.scenario.rooms.keys() - {quest.scenario.start.area})
    async with console(session, SIZES[1]) as pilot:
        await pilot.press("M", "g", letter, "o", "escape", *keys, "home")
        assert f"Room {letter} (dropped)" in await screen(pilot)
        while pilot.app.tab.outline.address != f"quest/room/{letter}":
            await pilot.press("down")
        for key in ("enter", "right", "down", "r", "e", "m"):
            await pilot.press(key, "escape")
    assert letter not in session.state.quest.scenario.rooms
    assert cli("show", session.path)


async def test_play_goes_on_when_the_heroes_own_room_is_dropped(session):
    letter = roll_quest(session, "3", seed=3).scenario.start.area
    async with console(session, SIZES[1]) as pilot:
        await pilot.press("P", "M", "o", "y", "escape")
        assert letter not in session.state.quest.scenario.rooms
        for key in ("enter", "s", "w", "space", "A", "v", "E", "S"):
            await pilot.press(key)
            assert await screen(pilot)
            await pilot.press("escape")
        await pilot.press("s", "enter", "enter")
    assert reopened(session) == session.state


async def test_in_play_a_seen_change_asks_and_the_players_view_hides_the_editor(session):
    roll_quest(session, "6", seed=3)
    async with console(session) as pilot:
        await pilot.press("P", "M")
        before = session.state.quest
        await pilot.press("b")
        assert "players have seen" in await screen(pilot)
        await pilot.press("escape")
        assert session.state.quest is before
        await pilot.press("b", "y")
        assert "Placed: Blocked square" in await screen(pilot)
        await pilot.press("v")
        assert "Drawing" not in await screen(pilot)
        await pilot.press("v", "u")
        assert "Drawing" in await screen(pilot)
        assert session.state.quest == before


async def test_undoing_the_quest_closes_the_editor_and_a_draft_cannot_be_edited(session):
    async with console(session) as pilot:
        await pilot.press("M", "u")
        assert "Roll a HeroQuest quest" in await screen(pilot)
        await pilot.press("space", "M")
        assert "Set the board first" in await screen(pilot)


async def test_an_opened_files_remarks_lead_to_their_places_and_leave_the_list(session, write):
    write("home/quests/well.xml", NOTED)
    async with console(session) as pilot:
        await pilot.press("N", "o", "enter")
        assert "To check: 2" in await screen(pilot)
        await pilot.press("enter", "1")
        assert session.state.quest.scenario.story.win == "Slay 1 monster."
        await pilot.press("tab")
        shown = await screen(pilot)
        assert "To check: 1" in shown
        assert "This Orc has 3 Body Points" in shown
        assert pilot.app.screen.cursor == (7, 2)
        await pilot.press("escape", "M")
        assert "To check: 1" in await screen(pilot)
        await pilot.press("tab", "c", "escape", "M")
        assert "Nothing to check" in await screen(pilot)
