from functools import partial

import pytest

from gmscreen.dungeon import scores
from gmscreen.session.actions import dungeons
from tests.helpers import SIZES, console, fill, screen
from tests.session.test_dungeons import ASKING, first_tile


@pytest.mark.parametrize("size", SIZES)
async def test_from_the_entrance_to_the_objective_by_keys_alone(session, size):
    async with console(session, size) as pilot:
        await pilot.press("2", "N", "1", "enter", "space")
        first = session.state.dungeon
        await pilot.press("r")
        assert "players have seen this" in await screen(pilot)
        await pilot.press("y")
        assert session.state.dungeon != first
        await pilot.press("u", "w")
        assert "Power" in await screen(pilot)
        while not session.state.dungeon.objective:
            await pilot.press("o", pilot.app.tab.openings[0].key)
        assert "Objective found" in await screen(pilot) and "★" in await screen(pilot)
        await pilot.press("b")
        for _ in scores.living_on(session.state.dungeon, session.state.dungeon.objective.number):
            await pilot.press("x", "down")
        await pilot.press("escape", "S")
        assert "Objective: The objective room is cleared" in await screen(pilot)


async def test_move_a_door_look_up_to_hit_and_flip(session):
    before = first_tile(
        session, ("/shape/door", 1), ("/contents/1", 2), ("/contents/1/monsters", 45)
    )
    async with console(session, (140, 42)) as pilot:
        await pilot.press("right_square_bracket", "m", "space", "enter", "a")
        assert session.state.dungeon.doors["door 1.1"] != before.doors["door 1.1"]
        assert "Wizard: hits on 4+, is hit on 3+" in await screen(pilot)
        await pilot.press("escape", "v")
        text = await screen(pilot)
        assert "Minotaur" in text and "by tile" not in text


async def test_undo_shows_the_tab_that_it_changed(session):
    async with console(session) as pilot:
        await pilot.press("2", "space", "1", "u")
        assert "Undid: New dungeon" in await screen(pilot)
        assert pilot.app.tab.id == "dungeon"


async def test_what_finishing_left_to_look_up_can_be_typed_later(session, write):
    write("home/tables/asking.toml", ASKING)
    session.do(partial(dungeons.new, level=4, seed=1, explored=True))
    objective = session.state.dungeon.objective.number
    async with console(session, (140, 42)) as pilot:
        assert "Look up in your book" in await screen(pilot)
        await pilot.press("e")
        while session.state.dungeon.encounters_on(objective)[0].unread:
            await fill(pilot, "2 Troll")
        assert "2 Trolls" in await screen(pilot)
