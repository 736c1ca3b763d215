import re
from functools import partial

import pytest

from gmscreen.app.players.window import PlayersWindow
from gmscreen.quest.generation.levers import without_levers
from gmscreen.quest.play.doors import door_numbers
from gmscreen.quest.play.wounds import slain
from gmscreen.rolling.overrides import Pick
from gmscreen.session.actions import playing, quests, tray
from gmscreen.session.files import locating
from tests.helpers import console, fill, meet, override, roll_quest, screen


async def test_a_second_search_says_why_and_waits_for_the_gm(session):
    roll_quest(session)
    async with console(session) as pilot:
        await pilot.press("P", "s", "t")
        count = len(session.timeline.entries)
        await pilot.press("s", "t")
        assert "searched here for traps already" in await screen(pilot)
        await pilot.press("enter")
        assert len(session.timeline.entries) == count
        await pilot.press("s", "t", "y")
        assert len(session.timeline.entries) == count + 1


async def test_wandering_monster_body_gold_and_traps(session):
    roll_quest(session, "22")
    for path, total in (("", 7), ("/peril", 2), ("/peril/trap", 1)):
        override(session, Pick(f"quest/room/M/content/1{path}", total))
    session.do(partial(playing.reveal, letter="M"))
    async with console(session) as pilot:
        await pilot.press("x", "2")
        assert re.search("Dwarf +6/7", await screen(pilot))
        await pilot.press("w", "escape", "minus")
        assert session.state.quest.play.wounds[session.state.quest.play.arrivals[0].id] == 1
        await pilot.press("dollar_sign", "3")
        await fill(pilot, "-5")
        assert "Elf has only 0 gold" in await screen(pilot)
        await fill(pilot, "40")
        assert "40 gold" in await screen(pilot)


async def test_a_second_click_on_a_door_opens_it(session):
    roll_quest(session)
    async with console(session, (140, 42)) as pilot:
        await pilot.press("P")
        tab = pilot.app.tab
        door = tab.view.openings[0]
        spots = (
            (x, y)
            for y in range(tab.map.raster.down.size)
            for x in range(tab.map.raster.across.size)
            if tab.map.raster.spot_at(x, y) == door.spot
        )
        offset = tuple(a - b for a, b in zip(next(spots), tab.map._origin, strict=True))
        await pilot.click(tab.map, offset)
        await pilot.click(tab.map, offset)
        await pilot.pause()
        assert session.state.quest.play.opened == {door.id}


async def test_the_tray_rolls_dice_tables_and_combat_dice(session):
    async with console(session) as pilot:
        await pilot.press("t")
        await fill(pilot, "2dH")
        assert "is not dice" in await screen(pilot)
        await fill(pilot, "6cd")
        assert "☠" in await screen(pilot)
        await pilot.press("enter", "tab", "r", "escape", "T", *"perils", "enter")
        assert "Archenemy" in await screen(pilot)
        assert [e.label.split()[0] for e in session.timeline.entries] == [
            "Rolled",
            "Rolled",
            "Rerolled",
            "Rolled",
        ]


async def test_flipping_hides_the_gms_screen_toasts_and_keys(session):
    roll_quest(session, "22")
    async with console(session, (140, 42)) as pilot:
        await pilot.press("P", "U", "v")
        text = await screen(pilot)
        assert session.state.quest.title in text
        assert not any(
            secret in text for secret in ("nothing to redo", "Room K", "Secret door", "Reroll")
        )
        count = len(session.timeline.entries)
        await pilot.press("u", "space", "t", "1", "ctrl+p", "colon", "question_mark", "escape")
        assert (await screen(pilot), len(session.timeline.entries)) == (text, count)
        await pilot.press("v", "E")
        assert "Room K" in await screen(pilot)


async def test_the_players_window_follows_the_gm_undo_included(session):
    roll_quest(session, "22")
    with locating.open_session(session.path) as watched:
        async with PlayersWindow(watched).run_test(size=(100, 40)) as pilot:
            assert "has not begun" in await screen(pilot)
            session.do(partial(playing.reveal, letter="K"))
            session.do(partial(tray.note, text="Hurry", shown=True))
            pilot.app.follow()
            assert "Room K" in (text := await screen(pilot)) and "Hurry" in text
            session.undo()
            session.undo()
            pilot.app.follow()
            assert "has not begun" in await screen(pilot)


async def test_slain_monsters_leave_the_rooms_detail(session):
    meet(session, "3 mummies")
    async with console(session, (140, 42)) as pilot:
        assert "3 Mummies: Move" in await screen(pilot)
        await pilot.press("b", "x", "down", "x", "down", "x", "escape")
        assert "Mummies: Move" not in await screen(pilot)
        assert [piece.name for piece in slain(session.state.quest)] == ["Mummy"] * 3


async def test_the_corridor_lists_only_the_stretches_that_were_seen(session):
    session.do(partial(quests.from_scenario, scenario=without_levers(roll_quest(session).scenario)))
    pieces = session.state.quest.scenario.pieces.values()
    lurkers = [piece for piece in pieces if piece.area == "." and piece.kind == "monster"]
    async with console(session, (140, 42)) as pilot:
        await pilot.press("P", "space")
        revealed = session.state.quest.play.revealed
        seen = {piece.name for piece in lurkers if revealed.issuperset(piece.squares)}
        text = await screen(pilot)
        assert "Corridors" in text
        assert len(seen) < len({piece.name for piece in lurkers})
        assert {piece.name for piece in lurkers if f"{piece.name}: Move" in text} == seen


@pytest.mark.parametrize("digits", [1, 2])
async def test_a_way_is_opened_by_its_number_or_past_nine_by_a_capital(session, digits):
    roll_quest(session, "22")
    for letter in session.state.quest.scenario.rooms:
        session.do(partial(playing.reveal, letter=letter), insist=True)
        if max(door_numbers(session.state.quest).values(), default=0) > 9:
            break
    async with console(session) as pilot:
        way = next(way for way in pilot.app.tab.openings if len(way.key) == digits)
        await pilot.press("o", way.key if digits == 1 else "A")
    assert way.id in session.state.quest.play.opened
