"""Keys that arrive all at once."""

import random

import pytest
from textual.events import Key, Paste

from gmscreen.session.actions import playing
from gmscreen.session.files import locating
from gmscreen.session.settings import Settings
from tests.helpers import burst, console, roll_quest, screen

PHRASES = [
    ["2", "N", "1", "enter", "o", "1"],
    ["t", *"2d6", "enter", "tab", "L", "escape"],
    ["n", *"quiet", "enter"],
    ["3", "a", *"goblin", "enter", "c"],
    ["3", "w", *"helmet", "enter", "escape"],
    ["T", *"perils", "enter", "escape"],
    ["O", "escape", "u"],
    ["v", "u", "v"],
]


def labels(session):
    return [entry.label for entry in session.timeline.entries]


async def test_a_door_is_chosen_in_the_burst_that_opens_the_list(session):
    roll_quest(session)
    session.do(playing.start)
    async with console(session) as pilot:
        await burst(pilot, "o", "1")
        assert len(pilot.app.screen_stack) == 1
    assert len(session.state.quest.play.opened) == 1


async def test_keys_follow_a_change_of_tab_a_menu_a_form_and_an_objection(session):
    async with console(session) as pilot:
        await burst(pilot, "2", "N", "1", "3", "enter", "space", "r", "y")
        assert len(pilot.app.screen_stack) == 1
    assert labels(session)[0] == "New dungeon: level 3, short"
    assert labels(session)[2].startswith("Rerolled")


async def test_a_refused_form_keeps_the_keys_that_follow(session):
    async with console(session) as pilot:
        await burst(pilot, "2", "N", "1", "x", "enter", "backspace", "2", "enter")
    assert labels(session) == ["New dungeon: level 2, short"]


async def test_real_dice_are_typed_ahead(session):
    settings = Settings()
    settings.real_dice = True
    async with console(session, settings=settings) as pilot:
        await burst(pilot, "t", *"2d6", "enter", *"6 5", "enter", "escape")
    assert [roll.total for roll in session.state.tray.tree.rolls.values()] == [11]


async def test_a_paste_waits_its_turn(session):
    async with console(session) as pilot:
        pilot.app.post_message(Key("n", "n"))
        pilot.app.post_message(Paste("Mind the"))
        await burst(pilot, *" pit", "enter")
    assert [note.text for note in session.state.tray.notes] == ["Mind the pit"]


async def test_the_palette_runs_the_command_that_was_typed(session):
    async with console(session) as pilot:
        await burst(pilot, "colon", *"real-dice mode", "enter", "5")
        assert pilot.app.runner.settings.real_dice
        assert pilot.app.tab.id == "history"


async def test_cancelling_ends_the_whole_interview(session):
    async with console(session) as pilot:
        await burst(pilot, "2", "N", "1", "escape", "5")
        assert "History  nothing" in await screen(pilot)
    assert labels(session) == []


@pytest.mark.parametrize("seed", range(2))
async def test_a_burst_does_what_the_same_keys_do_slowly(session, seed):
    phrases = random.Random(seed).sample(PHRASES, 4)
    keys = [key for phrase in phrases for key in phrase]
    with (
        locating.open_or_create(locating.named("slow"), seed=seed) as slow,
        locating.open_or_create(locating.named("quick"), seed=seed) as quick,
    ):
        async with console(slow) as pilot:
            await pilot.press(*keys)
        async with console(quick) as pilot:
            await burst(pilot, *keys)
        assert len(labels(slow)) >= 2
        assert labels(quick) == labels(slow)
        assert quick.state == slow.state
