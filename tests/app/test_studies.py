"""Solving, sweeping and comparing in the console."""

from functools import partial

import pytest

from gmscreen.base.shares import percent
from gmscreen.battle.engine import simulate
from gmscreen.catalog.lineup import team_words
from gmscreen.session.actions import teams
from gmscreen.session.history import runs
from tests.helpers import SIZES, burst, console, fill, screen, settled


def set_up(session, **controls):
    session.do(partial(teams.muster, team=0, text="dwarf, elf, wizard"))
    session.do(partial(teams.muster, team=1, text="gargoyle"))
    session.do(partial(teams.set_controls, changes={"seed": 3} | controls))


def team(session, number):
    return team_words(session.state.teams.battle.teams[number - 1], session.catalog)


@pytest.mark.parametrize("size", SIZES)
async def test_four_keys_balance_a_boss(session, size):
    set_up(session)
    async with console(session, size) as pilot:
        await pilot.press("3", "B", "enter", "enter")
        assert "the nearest to 70%" in await settled(pilot)
        await pilot.press("enter", "3")
        wins = simulate(session.state.teams.battle, 3, 10_000).wins[0] / 10_000
        assert wins == pytest.approx(0.7, abs=0.025)
        assert f"wins {percent(wins)}" in await settled(pilot)
        assert team(session, 2).startswith("Orc, Gargoyle with Body 3")
        await pilot.press("u")
        assert team(session, 2) == "Orc, Gargoyle"


async def test_a_sweep_is_saved_and_any_value_applied(session, tmp_path):
    set_up(session, format="markdown")
    async with console(session) as pilot:
        await pilot.press("4", "W", "7", "enter")
        assert "Number of Orcs" in await settled(pilot)
        await pilot.press("d", "y", "S", "enter", "enter")
        assert "Team 1 loses someone" in await settled(pilot)
        saved = (tmp_path / "results.md").read_text(encoding="utf-8")
        assert saved == pilot.app.clipboard
        assert "| Number of Orcs | Team 1 loses someone |" in saved
        await pilot.press("down", "down", "enter")
        assert team(session, 2) == "3 Orcs, Gargoyle"


async def test_a_comparison_keeps_bad_typing_and_applies_a_cell(session):
    set_up(session)
    async with console(session) as pilot:
        await pilot.press("4", "V", "down")
        await fill(pilot, "elf with helmit")
        assert "Team 1, version 2: There is no card" in await screen(pilot)
        await fill(pilot, "elf with helmet")
        shown = await settled(pilot)
        await pilot.press("down", "enter")
        assert team(session, 1) == "Elf with Helmet"
        assert percent(simulate(session.state.teams.battle, 3, 10_000).wins[0] / 10_000) in shown


async def test_escape_stops_an_endless_solve(session):
    set_up(session, iterations=10**9)
    async with console(session) as pilot:
        await pilot.press("4", "B", "enter")
        await burst(pilot, "enter")
        assert "Fighting…" in await screen(pilot)
        await burst(pilot, "enter", "escape")
        assert "Next run" in await settled(pilot)
        assert team(session, 2) == "Orc, Gargoyle"


async def test_a_custom_entry_joins_as_the_type_of_its_team(session):
    set_up(session)
    async with console(session) as pilot:
        await pilot.press("3", "h", "a", "enter", "l", "a", "enter")
        await settled(pilot)
    customs = [roster[-1] for roster in session.state.teams.battle.teams]
    assert [(card.name, card.side) for card in customs] == [
        ("Custom", "hero"),
        ("Custom", "minion"),
    ]


async def test_a_run_is_shown_and_kept_by_its_changes_even_beside_a_broken_pack(session, write):
    session.do(partial(teams.muster, team=1, text="gargoyle with body 37"))
    async with console(session) as pilot:
        write("home/packs/broken.json", "{")
        await pilot.press("4", "space")
        assert "Gargoyle with Body 37" in await settled(pilot)
    assert runs.recorded(session)[0].label.endswith("against Orc, Gargoyle with Body 37")
