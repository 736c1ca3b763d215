from functools import partial

import pytest

from gmscreen.battle.commentary import Narrator
from gmscreen.battle.engine import simulate
from gmscreen.battle.results import Simulated
from gmscreen.formats.results import report
from gmscreen.session.actions import teams
from gmscreen.session.files import locating
from gmscreen.session.history import runs
from tests.helpers import SIZES, answer, console, fill, screen, settled, until


def set_up(session, **controls):
    session.do(partial(teams.muster, team=1, text="gargoyle"))
    session.do(partial(teams.set_controls, changes={"seed": 3} | controls))
    return session.state.teams.battle


def last_run(session):
    return runs.run_at(session, runs.recorded(session)[0])


@pytest.mark.parametrize("size", SIZES)
async def test_a_million_fights_and_any_one_of_them(session, size, tmp_path):
    battle = set_up(session, iterations=1_000_000, format="csv")
    async with console(session, size) as pilot:
        await pilot.press("space")
        assert "Fight 1,000,000 of 1,000,000" in await settled(pilot)
        assert (results := last_run(session).results) == simulate(battle, 3, 1_000_000)
        await answer(pilot, "J", "1,000,001")
        assert "from 1 to 1,000,000" in await screen(pilot)
        await fill(pilot, "654321")
        shown = await screen(pilot)
        assert all(line.text[:55] in shown for line in Narrator(battle, 3).tell(654_320).lines[:5])
        await pilot.press("y", "S", "enter", "enter")
        assert (
            pilot.app.clipboard
            == (tmp_path / "results.csv").read_text()
            == report(battle, 3, results, "csv", session.catalog)
        )
        await pilot.press("z", "end")
        assert "Deaths" in await screen(pilot)
        await pilot.press("z", "z", "c", "x")
        shown = await screen(pilot)
        assert "Body lost" not in shown
        assert "attacks" not in shown
        await pilot.press("5", "enter")
        assert "Body lost" in await settled(pilot)


async def test_a_decimal_comma_is_not_taken_for_thousands(session):
    async with console(session) as pilot:
        await pilot.press("4")
        await answer(pilot, "C", "2,5")
        assert "iterations: should be a whole number" in await screen(pilot)
        await fill(pilot, "2,500")
        assert session.state.teams.battle.controls.iterations == 2500


async def test_pause_and_cancel_keep_the_fights_so_far(session):
    battle = set_up(session, iterations=10**9)
    async with console(session) as pilot:
        await pilot.press("space")
        tab = pilot.app.tab
        await until(pilot, lambda: tab.fight_log.fights > 100)
        await pilot.press("space")
        fights = tab.fight_log.fights
        await pilot.pause(0.3)
        assert "Paused" in await screen(pilot)
        assert tab.fight_log.fights == fights
        await pilot.press("escape")
        assert tab.live_run.battle is None
        assert last_run(session).results == simulate(battle, 3, fights)


async def test_the_log_streams_in_a_hidden_tab_and_stays_put_once_scrolled_up(session):
    set_up(session, iterations=10**6, log_buffer=7)
    async with console(session) as pilot:
        await pilot.press("s")
        log = pilot.app.tab.fight_log
        await pilot.press("1")
        await until(pilot, lambda: log.fights > 20)
        await pilot.press("4", "space")
        assert log.fights % 7 == 0
        assert Narrator(session.state.teams.battle, 3).tell(log.fights - 1).lines[
            -1
        ].text in await screen(pilot)
        await pilot.press("space", "pageup")
        top, fights = log.top, log.fights
        await until(pilot, lambda: log.fights > fights + 7)
        assert log.top == top
        await pilot.press("G")
        assert log.top > top


async def test_search_finds_each_match_in_turn_and_can_be_stopped(session):
    battle = set_up(session, iterations=10**6)
    narrator = Narrator(battle, 3)
    wanted = [k for k in range(300) if narrator.tell(k).winner == 1][:2]
    async with console(session) as pilot:
        await pilot.press("space")
        await settled(pilot)
        await answer(pilot, "/", "TEAM 2 wins")
        for fight in wanted:
            assert "Team 2 wins" in await settled(pilot)
            assert pilot.app.tab.fight_log.found.fight == fight
            await pilot.press("f")
        await answer(pilot, "/", "dragon")
        assert "Searching fight" in await screen(pilot)
        await pilot.press("escape")
        assert "Searching fight" not in await settled(pilot)


async def test_watching_a_fight_blow_by_blow(session):
    fight = Narrator(set_up(session), 3).tell(0)
    async with console(session) as pilot:
        await pilot.press("w")
        assert "Gargoyle 3/3" in " ".join((await settled(pilot)).split())
        await pilot.press("space", "space")
        assert fight.lines[2].text in await screen(pilot)
        await pilot.press("f")
        assert fight.lines[-1].text in await screen(pilot)
        assert "the fight is over" in await screen(pilot)
        assert pilot.app.screen.bodies == fight.bodies


async def test_a_run_of_another_engine_shows_its_results_and_offers_a_fresh_log(session):
    battle = set_up(session)
    runs.record(
        session, Simulated(battle=battle, seed=3, results=simulate(battle, 3, 10), engine=0)
    )
    async with console(session) as pilot:
        shown = await settled(pilot)
        assert all(words in shown for words in ("10 fights, seed 3", "run it afresh"))
        await pilot.press("r")
        assert "Fight 1,000 of 1,000" in await settled(pilot)
        await pilot.press("3", "c", "4")
        assert "not the present teams" in await screen(pilot)


@pytest.mark.parametrize(
    "leave",
    [["ctrl+q"], ["1", "O", "r", "x", "enter"], ["/", "z", "z", "enter", "O", "n", "enter"]],
)
async def test_a_run_is_kept_in_its_own_session_however_the_gm_leaves(session, leave):
    set_up(session, iterations=10**9)
    async with console(session) as pilot:
        await pilot.press("space")
        await until(pilot, lambda: pilot.app.tab.fight_log.fights)
        await pilot.press(*leave)
    kept = {path.stem: len(runs.recorded(locating.open_session(path))) for path in locating.saved()}
    assert kept.pop("x" if "x" in leave else "evening") == 1
    assert not any(kept.values())


async def test_a_pack_that_breaks_mid_evening_is_named_and_the_loaded_cards_serve(session, write):
    set_up(session, iterations=10**9)
    async with console(session) as pilot:
        await pilot.press("3", "c", "c", "space")
        write("home/packs/broken.json", "{,}")
        for key in ("space", "space", "escape", "3", "]", "u", "w"):
            await pilot.press(key)
        assert "Battle Axe" in await settled(pilot)
        await pilot.press("escape", "ctrl+r")
        assert "broken.json" in await settled(pilot)
