"""The playtest on the Quest tab and in the editor."""

from functools import partial

import pytest

from gmscreen.app.playtest.screen import LEVELS, heat_chart
from gmscreen.app.playtest.watch import WatchScreen
from gmscreen.app.widgets.spans import shortened
from gmscreen.base.shares import percent
from gmscreen.quest.playtest.engine import playtest
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.setup import Tactics, setup_of
from gmscreen.quest.views.gm_map import gm_chart
from gmscreen.session.actions import room_monsters
from gmscreen.session.playtesting import DEFAULT_RUNS, DISCLAIMER, SEED
from tests.helpers import burst, console, roll_quest, screen, settled

pytestmark = pytest.mark.whole_forecast


def played(session, from_start=False, **tactics):
    library = session.game_data.library
    setup = setup_of(session.state.quest, session.catalog, library, from_start=from_start)
    return playtest(Packed(setup), Tactics(**tactics), DEFAULT_RUNS, SEED)


def headline(results):
    return f"a death in {percent(results.death.value, 0)} "


@pytest.fixture
def quest(session):
    quest = roll_quest(session, "5", seed=21)
    letter = max(quest.scenario.rooms)
    session.do(partial(room_monsters.set_monsters, area=letter, text="4 gargoyles"), insist=True)
    return session.state.quest


async def test_an_ally_is_listed_apart_from_the_hero_of_the_same_class(session):
    roll_quest(session, "2", seed=2)
    async with console(session, (140, 42)) as pilot:
        await pilot.press("W")
        heroes, allies = (await settled(pilot)).split("Who dies")[1].split("Allies who die")
        assert heroes.count("Dwarf  ") == allies.count("Dwarf  ") == 1


async def test_the_headline_follows_edits_on_the_tab_and_in_the_editor(session, quest):
    crowded = headline(played(session))
    async with console(session) as pilot:
        assert crowded in await settled(pilot)
        await burst(pilot, "u", "U", "u")
        assert headline(played(session)) != crowded
        assert headline(played(session)) in await settled(pilot)
        await pilot.press("M", "U")
        assert crowded in await settled(pilot)
        await pilot.press("W")
        assert DISCLAIMER in await settled(pilot)


async def test_both_styles_follow_the_switches_and_a_play_can_be_watched(session, quest):
    async with console(session) as pilot:
        await pilot.press("W", "l", "c", "r")
        text = await settled(pilot)
        switches = {"loots": True, "clears": True, "ruthless": True}
        styles = [played(session, style=style, **switches) for style in ("careful", "reckless")]
        row = next(line for line in text.splitlines() if "A death" in line)
        assert row.split()[-2:] == [percent(one.death.value, 0) for one in styles]
        assert "[x] Ruthless" in text
        assert "Left out" in text
        assert "From the start" not in text
        await pilot.press("s")
        assert "Body that reckless heroes lose" in await screen(pilot)
        await pilot.press("w")
        assert isinstance(pilot.app.screen, WatchScreen)


async def test_in_play_it_is_from_here_or_from_the_start(session, quest):
    async with console(session) as pilot:
        await pilot.press("P", "space", "space")
        assert "a death in" not in await settled(pilot)
        await pilot.press("W")
        assert headline(played(session)) in await settled(pilot)
        await pilot.press("f")
        text = await settled(pilot)
        assert "the whole quest" in text
        assert headline(played(session, from_start=True)) in text


async def test_results_that_arrive_while_the_players_look_stay_hidden(session, quest):
    async with console(session) as pilot:
        await pilot.press("P", "v")
        plain = await settled(pilot)
        await burst(pilot, "v", "W", "r", "v")
        assert await settled(pilot) == plain
        await pilot.press("v")
        assert "A death" in await screen(pilot)


async def test_a_quest_that_cannot_be_played_says_why(session):
    async with console(session) as pilot:
        await pilot.press("M")
        assert "No playtest" in await settled(pilot)
        await pilot.press("W")
        assert "The quest has no stairs" in await settled(pilot)


def test_the_tallest_bar_is_where_most_body_is_lost(session, quest):
    results = played(session)
    marks = heat_chart(gm_chart(quest), results).marks
    bars = list(LEVELS.values())
    barred = sorted((at for at in marks if marks[at] in bars), key=results.heat.get)
    heights = [bars.index(marks[at]) for at in barred]
    assert heights == sorted(heights)
    assert len(set(heights)) > 1
    assert results.heat[barred[-1]] == max(results.heat.values())


async def test_a_large_screen_lists_the_body_lost_in_each_room(session, quest):
    worst = max(
        (one for one in played(session).areas if one.area != "."), key=lambda one: one.body_lost
    )
    async with console(session, (140, 42)) as pilot:
        await pilot.press("W")
        lines = (await settled(pilot)).splitlines()
        row = next(line for line in lines if f"Room {worst.area}" in line)
        assert f" {worst.body_lost / DEFAULT_RUNS:.1f} " in row


def test_a_name_that_is_cut_keeps_its_number():
    names = ("Skeleton 9", "Skeleton 10", "Draveth Kinslayer")
    assert [shortened(name, 10) for name in names] == ["Skeleton 9", "Skeleto…10", "Draveth K…"]
