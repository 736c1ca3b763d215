"""Tables that are pasted into the console, or dropped in its folder."""

import pytest

from gmscreen.app.tray.dice_tray import Tray
from gmscreen.app.tray.new_table import NewTable
from tests.app.test_typing import paste as post_paste
from tests.helpers import console, screen, settled

CELLS = "2d6\tWeather\r\n2–6\tClear [b]\r\n7-11\tRain\r\n12\tHail\r\n"


async def paste(pilot, text):
    await post_paste(pilot, text)
    return await settled(pilot)


def last_roll(session):
    tray = session.state.tray
    return tray.tree.rolls[f"tray/{tray.last.number}"]


@pytest.mark.parametrize("keys", [["t"], ["T"], ["t", "tab"], ["T", "up", "enter"]])
async def test_a_paste_is_shown_then_saved_and_rolled(session, home, cli, keys):
    async with console(session) as pilot:
        await pilot.press(*keys)
        shown = await paste(pilot, CELLS)
        assert "2D6, 3 rows" in shown
        assert "2-6  Clear [b]" in shown
        assert not (home / "tables").exists()
        await pilot.press("enter")
        await settled(pilot)
        assert isinstance(pilot.app.screen, Tray)
        assert last_roll(session).table == "house.weather"
    assert "Hail" in cli("roll", "house.weather", "--dice", "6,6")


async def test_a_fault_is_named_and_can_be_mended_in_place(session, home):
    async with console(session) as pilot:
        await pilot.press("t")
        assert "Line 1 (1-3) and line 2 (3-6)" in await paste(pilot, "1-3 Mud\r3-6 Sand")
        await pilot.press("enter")
        assert "Nothing is saved" in await screen(pilot)
        assert not (home / "tables").exists()
        await pilot.press("down", "delete", "4", "tab", "tab", *"Soil", "enter")
        await settled(pilot)
        assert last_roll(session).label == "Soil"
        await pilot.press("enter")
        assert session.state.tray.last.number == 2
    assert (home / "tables" / "soil.txt").read_text() == "1-3 Mud\n4-6 Sand\n"


async def test_a_doubt_is_a_question_and_its_answer_is_kept(session, home, cli):
    async with console(session) as pilot:
        await pilot.press("t")
        shown = await paste(pilot, "Tavern names\nThe Lion\nThe [b] Bell")
        assert "1 The title" in shown
        assert "2 A result" in shown
        await pilot.press("shift+tab", "enter")
        assert not (home / "tables").exists()
        await pilot.press("2")
        assert "3 rows" in await settled(pilot)
        await pilot.press("x", "backspace", "enter", "enter")
        assert "2 rows" in await settled(pilot)
        await pilot.press("enter")
        await settled(pilot)
        assert last_roll(session).label == "Tavern names"
    assert "The [b] Bell" in cli("roll", "house.tavern_names", "--dice", "6")


async def test_a_paste_replaces_nothing(session, write, home):
    old = write("home/tables/weather.csv", "1,Sun\n2,Fog\n")
    async with console(session) as pilot:
        await pilot.press("t")
        assert "Weather 2" in await paste(pilot, CELLS)
        await pilot.press("tab", "tab", *"weather", "enter")
        assert "is taken" in await screen(pilot)
        await pilot.click(offset=(0, 0))
        assert isinstance(pilot.app.screen, NewTable)
        await pilot.press("escape")
    assert list((home / "tables").iterdir()) == [old]
    assert session.state.tray.last is None


@pytest.mark.parametrize("key", "tT")
async def test_one_pasted_line_stays_in_the_field(session, key):
    async with console(session) as pilot:
        await pilot.press(key)
        await paste(pilot, "heroquest.perils\n")
        assert pilot.app.focused.value == "heroquest.perils"


async def test_a_file_without_a_table_is_named_and_stops_nothing(session, write):
    write("home/tables/map.png", b"\x89PNG\0")
    write("home/tables/omens.txt", "A crow\nA cold wind\n")
    async with console(session, (140, 42)) as pilot:
        assert "Could not read all of map.png" in await settled(pilot)
        await pilot.press("T", *"map.png", "enter")
        await settled(pilot)
        toast = list(pilot.app._notifications)[-1].message
        assert "holds no table" in " ".join(toast.split())
        await pilot.press("T", *"house.omens", "enter")
        assert last_roll(session).text in ("A crow", "A cold wind")
