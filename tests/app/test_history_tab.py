from pathlib import Path

import pytest

from gmscreen.session.files import locating
from gmscreen.session.settings import Settings
from tests.helpers import SIZES, answer, console, fill, roll_quest, screen
from tests.session.evening import whole_evening

HISTORY = "5"


@pytest.mark.parametrize("size", SIZES)
async def test_replay_changes_nothing_and_returning_can_be_undone(session, size):
    whole_evening(session)
    now, count = session.state, len(session.timeline.entries)
    async with console(session, size) as pilot:
        await pilot.press(HISTORY, "space")
        text = await screen(pilot)
        assert f"1 of {count}" in text and "↻ New quest" in text and "≡≡" not in text
        await pilot.press("plus", "plus", "plus", "P")
        while pilot.app.tab.listing.cursor < 7:
            await pilot.pause(0.02)
        await pilot.press("P", "home", *["space"] * 6)
        assert len(session.timeline.entries) == count
        await pilot.press("R")
        assert session.state == session.timeline.state(7) != now
        await pilot.press("u")
        assert session.state == now


async def test_search_filter_and_notes(session):
    whole_evening(session)
    async with console(session, (140, 42)) as pilot:
        await pilot.press(HISTORY, "n")
        await fill(pilot, "Pizza [b]break")
        await pilot.press("f", "7")
        assert [entry.label[:10] for entry in pilot.app.tab.listing.entries] == [
            "Note: Þórr",
            "Note: Pizz",
        ]
        await pilot.press("slash")
        await fill(pilot, "pizza")
        text = await screen(pilot)
        assert "Pizza [b]break" in text and "Þórr" not in text
        await pilot.press("escape")
        assert "✗ Returned to 9" in await screen(pilot)


async def test_new_rename_branch_open_and_delete(session):
    quest = roll_quest(session)
    async with console(session) as pilot:
        await pilot.press("O", "r")
        await fill(pilot, "a/b")
        assert "session's name" in await screen(pilot)
        await fill(pilot, "Friday")
        await pilot.press(HISTORY, "B")
        await fill(pilot, "Friday")
        assert "already" in await screen(pilot)
        await fill(pilot, "What if")
        assert (pilot.app.runner.session.name, pilot.app.runner.state.quest) == ("What if", quest)
        await pilot.press("O", "n")
        await fill(pilot, "Saturday")
        assert "History  nothing" in await screen(pilot)
        await pilot.press("O", "d", "1", "n")
        assert len(locating.saved()) == 3
        await pilot.press("O", "d", "1", "y", "O", "1")
        await pilot.pause()
        assert sorted(path.stem for path in locating.saved()) == ["Friday", "Saturday"]
        assert Settings.load().session == str(locating.named("Friday"))


async def test_reopening_an_earlier_quest(session):
    first, _ = roll_quest(session), roll_quest(session)
    async with console(session) as pilot:
        await pilot.press(HISTORY, "O", "e", "2")
        await pilot.pause()
        assert (session.state.quest, pilot.app.tab.id) == (first, "quest")


async def test_export_asks_before_replacing(session, write):
    roll_quest(session)
    mine = write("log.md", "mine")
    async with console(session) as pilot:
        await pilot.press("X", "2", "enter")
        assert "<svg" in Path("evening.html").read_text(encoding="utf-8")
        for key, replaced in (("n", False), ("y", True)):
            await pilot.press("X", "4")
            await fill(pilot, "log.md")
            await pilot.press(key)
            assert mine.read_text(encoding="utf-8").startswith("# evening") == replaced


async def test_the_console_picks_up_what_the_command_line_did(session, cli):
    async with console(session) as pilot:
        cli("quest", "--session", "evening", "--seed", 3)
        while "From elsewhere: New quest" not in await screen(pilot):
            await pilot.pause(0.05)
        assert session.state.quest.tree.seed == 3


async def test_after_a_restart_each_tab_selects_what_it_was_left_on(session):
    left = {}
    async with console(session) as pilot:
        for keys in (["1", "f", "P", "space", "space"], ["2", "space", "space", "space"]):
            await pilot.press(*keys)
            left[keys[0]] = pilot.app.tab.selection
        await answer(pilot, "n", "Stopped for the night")
    async with console(session) as pilot:
        for key, selection in left.items():
            await pilot.press(key)
            assert pilot.app.tab.selection == selection
