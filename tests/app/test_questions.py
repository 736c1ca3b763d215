"""A question outlives the console, and can be answered from elsewhere."""

import pytest

from gmscreen.session.choices.offering import offers, take
from gmscreen.session.files import locating
from gmscreen.session.settings import Settings
from tests.dungeon.fights import facing
from tests.helpers import burst, console, fill, screen, until
from tests.quest.table import Table


async def quit_after(session, *keys, settings=None):
    async with console(session, settings=settings) as pilot:
        await burst(pilot, *keys)
        await pilot.press("ctrl+q")
    return locating.open_session(session.path)


async def test_a_half_thrown_attack_is_there_at_the_next_start(session):
    Table(session, "Gargoyle")
    entries = len(session.timeline.entries)
    real_dice = Settings(real_dice=True)
    with await quit_after(session, "a", "1", "a", "2", settings=real_dice) as later:
        async with console(later) as pilot:
            await until(pilot, lambda: pilot.app.tab.prompt)
            assert "Gargoyle 1 defends with 5 dice" in await screen(pilot)
            await pilot.press("1")
        assert len(later.timeline.entries) == entries + 1
        assert later.timeline.entries[-1].label.endswith("☠☠ against ◆. Gargoyle 1 loses 1 Body.")


async def test_a_rescue_is_there_at_the_next_start(session):
    Table(session, "Gargoyle")
    with await quit_after(session, "slash", "3", "x", "y") as later:
        async with console(later) as pilot:
            await until(pilot, lambda: pilot.app.tab.prompt)
            assert "What saves Elf?" in await screen(pilot)


async def test_a_dungeons_question_brings_up_its_tab(session):
    facing(session, "2 Orc")
    Table(session)
    with await quit_after(session, "2", "a", "1", "b") as later:
        async with console(later) as pilot:
            await until(pilot, lambda: pilot.app.tab.prompt)
            assert "Barbarian needs 4+ to hit Orc 2" in await screen(pilot)


async def test_a_tables_real_dice_are_asked_for_again(session):
    with await quit_after(session, "space", settings=Settings(real_dice=True)) as later:
        async with console(later) as pilot:
            await until(pilot, lambda: len(pilot.app.screen_stack) > 1)
            await fill(pilot, "1 1 1 2")
        assert later.state.quest.tree.rolls["quest/size"].text == "3 rooms"


async def test_escape_drops_a_question_for_good(session):
    Table(session, "Gargoyle")
    entries = len(session.timeline.entries)
    with await quit_after(session, "a", "1", "a", "escape") as later:
        assert (later.unfinished, len(later.timeline.entries)) == ("", entries)


@pytest.mark.parametrize("is_seen_first", [True, False])
async def test_one_that_is_answered_elsewhere_is_not_answered_twice(session, is_seen_first):
    Table(session, "Gargoyle")
    entries = len(session.timeline.entries)
    async with console(session) as pilot:
        await burst(pilot, "a", "1", "a")
        with locating.open_session(session.path) as other:
            take(other, "quest", offers(other, "quest").lines[0].id, dice="0")
        if is_seen_first:
            await until(pilot, lambda: not pilot.app.tab.prompt)
        else:
            prompt = pilot.app.tab.prompt
            prompt.close(prompt.answers[-1])
            await until(pilot, lambda: not pilot.app.runner.is_asking)
    assert len(session.timeline.entries) == entries + 1
    assert session.timeline.entries[-1].label.endswith("no skulls.")


async def test_one_that_is_begun_elsewhere_comes_up(session):
    Table(session, "Gargoyle")
    async with console(session) as pilot:
        with locating.open_session(session.path) as other:
            take(other, "quest", offers(other, "quest").lines[0].id)
        await until(pilot, lambda: pilot.app.tab.prompt)
        await pilot.press("0")
    assert session.timeline.entries[-1].label == "Barbarian attacks Gargoyle 1: no skulls."
