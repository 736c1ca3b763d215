"""Watching one play of a playtest."""

from contextlib import asynccontextmanager

import pytest

from gmscreen.app.playtest.watch import WatchScreen
from gmscreen.quest.playtest.engine import playtest
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.setup import Tactics, setup_of
from gmscreen.session.game_data import shipped_catalog, shipped_library
from tests.helpers import SIZES, console, screen
from tests.quest.test_playable import rolled

pytestmark = pytest.mark.whole_forecast

RUNS = 40


@asynccontextmanager
async def watching(session, size=(80, 24)):
    packed = Packed(setup_of(rolled(7, "4D6-2"), shipped_catalog(), shipped_library()))
    results = playtest(packed, Tactics(), RUNS, seed=0, threads=1)
    async with console(session, size) as pilot:
        watch = WatchScreen(packed, results, 0)
        await pilot.app.push_screen(watch)
        yield pilot, watch, results


@pytest.mark.parametrize("size", SIZES)
async def test_it_opens_on_the_first_death_and_steps_both_ways(session, size):
    async with watching(session, size) as (pilot, watch, results):
        opening = await screen(pilot)
        assert f"Play {results.first_death} " in opening and "The heroes set out." in opening
        await pilot.press("down", "down", "right")
        assert "round 2 of" in await screen(pilot)
        await pilot.press("up", "up", "left")
        assert await screen(pilot) == opening
        await pilot.press("x")
        assert " dead" in await screen(pilot)
        await pilot.press("left")
        assert " dead" not in await screen(pilot)
        await pilot.press("end")
        assert watch.film.lines[-1].text in await screen(pilot)
        await pilot.press("escape")
        assert pilot.app.screen is not watch


async def test_space_plays_and_pauses(session):
    async with watching(session) as (pilot, watch, _):
        await pilot.press("plus", "plus", "plus", "space")
        while watch.place < 3:
            await pilot.pause(0.02)
        assert "playing" in await screen(pilot)
        await pilot.press("space")
        assert "paused" in await screen(pilot)


async def test_other_plays_are_a_key_away(session):
    async with watching(session) as (pilot, watch, results):
        await pilot.press("s", "end")
        assert "The quest is won." in await screen(pilot)
        await pilot.press("p", "9", "9", "enter")
        assert "from 0 to 39" in await screen(pilot)
        await pilot.press("3", "9", "enter")
        assert (watch.number, watch.place) == (39, 0)
        await pilot.press("n")
        assert watch.number == 0
        await pilot.press("p", "escape", "d")
        assert pilot.app.screen is watch and watch.number == results.first_death
        await pilot.press("question_mark")
        assert "To the next round" in await screen(pilot)
