"""A screen shows what this moment needs, and is drawn once for a key."""

import pytest

from tests.dungeon.fights import facing
from tests.helpers import SIZES, burst, console, roll_quest, screen, settled
from tests.quest.table import Table


async def test_a_roll_is_shown_without_its_address(session):
    roll_quest(session, seed=21)
    async with console(session, (140, 42)) as pilot:
        await burst(pilot, "home")
        assert pilot.app.tab.selection.address in session.state.quest.tree.rolls
        assert "quest/" not in await screen(pilot)


@pytest.mark.parametrize("size", SIZES)
async def test_a_blow_is_read_whole_above_the_next_question(session, size):
    Table(session, "Gargoyle", "Gargoyle")
    async with console(session, size) as pilot:
        await burst(pilot, "space", "a", "3")
        lines = [line.strip() for line in (await screen(pilot)).splitlines()]
    asked = lines.index("Dwarf attacks whom?  b choose  3-4 go first  0 no blow  esc cancel")
    assert lines[asked - 1] == session.state.quest.play.latest[-1].text
    assert lines[-1] == "* Roll all K Fight won u Undo ? Help"


async def test_u_takes_a_blow_back_however_many_monsters_there_are(session):
    Table(session, *["Gargoyle"] * 20)
    before = session.state.quest.play
    async with console(session) as pilot:
        await burst(pilot, "space", "a", "0", "u")
        assert "Skulls" not in await screen(pilot)
    assert session.state.quest.play == before


async def test_what_cannot_be_done_is_not_listed_but_its_key_asks_first(session):
    Table(session, "Gargoyle")
    async with console(session) as pilot:
        await burst(pilot, "s")
        shown = await screen(pilot)
        assert "Not with monsters in sight" in shown
        assert "For traps" not in shown
        await burst(pilot, "t")
        assert "Do it anyway" in await screen(pilot)


async def test_a_room_says_of_its_monsters_only_what_their_list_does_not(session):
    Table(session, "Gargoyle")
    async with console(session, (140, 42)) as pilot:
        await burst(pilot, "escape")
        shown = await screen(pilot)
    assert "Gargoyle: Move 6 · Mind 4" in shown
    assert "Defend" not in shown


async def test_so_does_a_tile(session):
    facing(session, "3 Orc")
    async with console(session, (140, 42)) as pilot:
        await burst(pilot, "escape")
        shown = await screen(pilot)
    assert "3 Orcs: Move 4" in shown
    assert "BS4+" not in shown


async def test_the_screen_behind_a_dialog_follows_the_session(session):
    roll_quest(session, seed=21)
    async with console(session) as pilot:
        await burst(pilot, "N")
        pilot.app.tab.status.flash("Seen through the dialog")
        await pilot.pause(0.05)
        assert "Seen through the dialog" in await screen(pilot)


async def test_a_blow_starts_no_playtest(session):
    Table(session, "Gargoyle", "Gargoyle")
    async with console(session) as pilot:
        await settled(pilot)
        await burst(pilot, "space", "a", "1")
        assert "playtest" not in [worker.group for worker in pilot.app.workers]
        assert "B" not in pilot.app.tab.forecast.rooms.rated
