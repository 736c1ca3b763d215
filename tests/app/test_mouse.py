"""What a key can answer at the table and in the party's dialogs, a click can too."""

import pytest

from gmscreen.session.actions.camp import party_now
from tests.dungeon.fights import facing
from tests.helpers import SIZES, click_text, console, fill, meet, screen


@pytest.fixture
def gargoyle(session):
    meet(session, "gargoyle")


def last_words(session):
    return list(session.state.quest.play.deeds)[-1].text


async def begin_a_blow(pilot):
    for text in ("a Attack", "Barbarian", "Gargoyle 1"):
        await click_text(pilot, text)
    assert "Skulls" in await screen(pilot)


@pytest.mark.parametrize("size", SIZES)
async def test_a_blow_is_counted_rolled_or_cancelled_by_clicks(session, gargoyle, size):
    async with console(session, size) as pilot:
        await begin_a_blow(pilot)
        await click_text(pilot, "0 1 2 3 as rolled", shift=2)
        assert last_words(session).startswith("Barbarian attacks Gargoyle 1: ☠ ")

        await pilot.press("full_stop")
        count = len(session.timeline.entries)
        await begin_a_blow(pilot)
        await click_text(pilot, "as rolled")
        assert pilot.app.tab.prompt
        await click_text(pilot, "cancel")
        assert pilot.app.tab.prompt is None
        assert len(session.timeline.entries) == count

        await begin_a_blow(pilot)
        await click_text(pilot, "console rolls")
        assert len(session.timeline.entries) == count + 1


async def test_enter_has_the_console_roll(session, gargoyle):
    async with console(session) as pilot:
        await pilot.press("a", "enter", "enter", "enter")
    assert last_words(session).startswith("Barbarian attacks Gargoyle 1")


async def test_a_figure_is_wounded_and_healed_by_clicks(session, gargoyle):
    async with console(session) as pilot:
        for text in ("Dwarf", "Dwarf", "5 6 7 8 9", "Actions", "Heal by", "2 3 4 5"):
            await click_text(pilot, text)
        assert "Dwarf     4/7" in await screen(pilot)


async def test_a_dungeons_dice_are_clicked(session):
    facing(session, "Minotaur")
    async with console(session) as pilot:
        await pilot.press("2", "a", "1", "a")
        count = len(session.timeline.entries)
        await click_text(pilot, "1 2 3 4 5 6 as rolled")
        await screen(pilot)
        assert len(session.timeline.entries) == count + 1


async def test_a_click_on_a_name_turns_to_that_buyer(session):
    async with console(session) as pilot:
        await pilot.press("6", "b")
        await click_text(pilot, "Elf  Wizard")
        assert "Elf has 0 gold" in await screen(pilot)


async def test_a_click_on_a_name_turns_to_that_sheet(session, gargoyle):
    async with console(session) as pilot:
        await pilot.press("i", "1")
        assert "Genie" not in await screen(pilot)
        await click_text(pilot, "Elf  Wizard", shift=5)
        assert "Genie" in await screen(pilot)


async def test_a_click_on_a_label_goes_to_its_field(session):
    async with console(session) as pilot:
        await pilot.press("6", "a")
        await click_text(pilot, "│ Gold", shift=2)
        await fill(pilot, "240")
    assert party_now(session.state, session.catalog).party.gold == 240
