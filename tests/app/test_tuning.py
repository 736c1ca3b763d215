"""Tuning to a difficulty in the console."""

import asyncio
from threading import Event

import pytest

from gmscreen.session.actions import tuning
from tests.helpers import console, fill, roll_quest, screen, settled, until

pytestmark = pytest.mark.whole_forecast


@pytest.fixture
def quest(session):
    return roll_quest(session, "5", seed=24)


class Held:
    """The real tuning, which finishes only when the test lets it."""

    def __init__(self, present):
        self.present = present
        self.done = Event()
        self.let_go = Event()

    def __call__(self, context, difficulty):
        tuned = self.present(context, difficulty)
        self.done.set()
        self.let_go.wait(60)
        return tuned


@pytest.fixture
def held(monkeypatch):
    held = Held(tuning.present)
    monkeypatch.setattr(tuning, "present", held)
    yield held
    held.let_go.set()


async def test_the_odds_screen_tunes_in_one_step_and_says_what_changed(session, quest):
    verdict, change, *_ = tuning.present(session.context(), "deadly").report
    async with console(session) as pilot:
        await pilot.press("W", "Z", "4")
        text = await settled(pilot)
        assert verdict in text
        assert change[:50] in text
        await pilot.press("escape")
        assert "Deadly: a death in" in await settled(pilot)
        entries = len(session.timeline.entries)
        await pilot.press("Z", "4")
        assert "Deadly: a hero dies in" in await settled(pilot)
        assert len(session.timeline.entries) == entries
        await pilot.press("u")
        assert session.state.quest == quest


async def test_the_odds_screen_tunes_over_the_editor_too(session, quest):
    async with console(session) as pilot:
        await pilot.press("M", "W", "Z", "4")
        assert "Deadly: a hero dies in" in await asyncio.wait_for(settled(pilot), 60)
        await pilot.press("escape", "escape", "u")
        assert session.state.quest == quest


async def test_a_new_quest_can_be_tuned_plain_and_of_any_size(session):
    async with console(session) as pilot:
        await pilot.press("N", "t", "3", "p")
        assert "New hard plain quest" in await screen(pilot)
        await pilot.press("9")
        await fill(pilot, "6")
        assert "Hard: a death in" in await settled(pilot)
        quest = session.state.quest
        assert (quest.begun.size, quest.begun.plot) == ("6", False)
        await pilot.press("u")
        assert session.state.quest is None


async def test_keys_work_meanwhile_and_a_changed_quest_is_not_tuned(session, quest, held):
    async with console(session) as pilot:
        await pilot.press("Z", "4")
        await until(pilot, held.done.is_set)
        assert "tuning to deadly…" in await screen(pilot)
        await pilot.press("P")
        started = session.state.quest
        assert started.play.started
        held.let_go.set()
        text = await settled(pilot)
        assert "Nothing was tuned" in text
        assert "tuning to" not in text
        assert session.state.quest == started


async def test_the_result_waits_while_the_players_look(session, quest, held):
    async with console(session) as pilot:
        await pilot.press("Z", "4", "v")
        plain = await screen(pilot)
        held.let_go.set()
        await until(pilot, held.done.is_set)
        await pilot.pause(0.3)
        assert await screen(pilot) == plain
        assert session.state.quest == quest
        await pilot.press("v")
        assert "Deadly: a hero dies in" in await settled(pilot)


async def test_it_waits_for_the_compiler(session, quest):
    async with console(session) as pilot:
        await settled(pilot)
        kernel, compiled = pilot.app.runner.playtests, asyncio.Event()
        kernel.compiling, kernel.ready = True, compiled.wait
        await pilot.press("Z", "4")
        assert "compiling, then tuning to deadly…" in await screen(pilot)
        compiled.set()
        assert "Deadly: a hero dies in" in await settled(pilot)


async def test_the_palette_offers_it_and_a_quest_must_be_finished(session):
    async with console(session) as pilot:
        await pilot.press("space", "colon")
        await fill(pilot, "difficulty")
        assert "not finished" in await settled(pilot)
