"""`B` on a boss, from its room and from the Battle tab."""

from functools import partial

import pytest

from gmscreen.session.actions import party_and_teams
from tests.helpers import console, fill, roll_quest, screen, settled

pytestmark = pytest.mark.whole_forecast


@pytest.fixture
def quest(session):
    quest = roll_quest(session, "5", seed=21)
    session.do(party_and_teams.party_to_team)
    session.do(partial(party_and_teams.room_to_team, area=quest.scenario.villain.area))
    return quest


async def test_the_battle_tab_hands_a_boss_to_its_room(session, quest):
    letter = quest.scenario.villain.area
    async with console(session) as pilot:
        await pilot.press("4")
        assert "in a line, all in reach" in await settled(pilot)
        await pilot.press("B", "up", "enter")
        assert f"in room {letter}" in await screen(pilot)
        await fill(pilot, "lots")
        assert "must be a percentage" in await screen(pilot)
        await fill(pilot, "60")
        await settled(pilot)
        danger = pilot.app.tab.forecast.rooms.rated[letter]
        assert danger.death == pytest.approx(0.6, abs=0.03)
        await pilot.press("B", "b")
        assert f"in room {letter}" in await screen(pilot)
        await fill(pilot, "60")
        assert "no change" in await settled(pilot)
        await pilot.press("u")
        assert session.state.quest == quest


async def test_enter_still_balances_in_a_line(session, quest):
    async with console(session) as pilot:
        await pilot.press("4", "B", "enter", "enter")
        text = await settled(pilot)
        assert "the nearest to 70%" in text
        assert "in a line, all in reach" in text
