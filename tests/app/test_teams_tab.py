from functools import partial

import pytest

from gmscreen.battle.engine import simulate
from gmscreen.session.actions import room_monsters
from tests.catalog.packs import pack
from tests.helpers import (
    AWKWARD_NAMES,
    SIZES,
    answer,
    console,
    fill,
    reopened,
    roll_quest,
    screen,
    settled,
)


def rosters(session):
    return [[fighter.name for fighter in team] for team in session.state.teams.battle.teams]


@pytest.mark.parametrize("size", SIZES)
async def test_four_heroes_against_six_monsters_by_keys_alone(session, size):
    async with console(session, size) as pilot:
        await pilot.press("3")
        assert "Broadsword" in await settled(pilot)
        await answer(pilot, "w", "battle axe")
        await pilot.press("escape")
        assert "Battle Axe in place of Broadsword" in await screen(pilot)
        for name in ("dwarf", "wizard", "elf"):
            await answer(pilot, "a", name)
        await pilot.press("[")
        await answer(pilot, "s", "fire spells")
        await pilot.press("escape")
        await answer(pilot, "i", "healing")
        await pilot.press("escape", "enter", *["down"] * 21)
        assert "Potion of Healing" in await screen(pilot)
        await pilot.press("+", "home", "right", "c")
        await answer(pilot, "m", "mummy")
        await answer(pilot, "A", "3 goblins, gargoyle, zombie")
        await pilot.press("end", "x")
        assert rosters(session) == [
            ["Barbarian", "Dwarf", "Elf", "Wizard"],
            ["Orc", "Mummy", "Goblin", "Goblin", "Goblin", "Gargoyle"],
        ]
        battle = session.state.teams.battle
        assert (len(battle.fighters[2].skills), battle.fighters[2].items[0][1]) == (6, 2)
        shown = await settled(pilot)
        assert pilot.app.tab.odds == simulate(battle, 0, 10_000)
        assert all(words in shown for words in ("A4*", "Goblin 3", "Gargoyle"))
    assert reopened(session) == session.state


async def test_odds_never_belong_to_an_earlier_edit(session):
    async with console(session) as pilot:
        await pilot.press("3", "right", *["down"] * 6)
        for key in "++++u+uU+":
            await pilot.press(key)
            odds = pilot.app.tab.odds
            assert odds is None or odds == simulate(session.state.teams.battle, 0, odds.fights)
        await settled(pilot)
        assert session.state.teams.battle.teams[1][0].body == 6
        assert pilot.app.tab.odds == simulate(session.state.teams.battle, 0, 10_000)


async def test_a_pack_and_a_saved_configuration(session, write, cli):
    write("packs/house.json", pack())
    async with console(session) as pilot:
        await pilot.press("3", "I")
        await fill(pilot, "packs")
        await pilot.press("enter")
        assert "Added house.json: 1 figure" in await screen(pilot)
        await answer(pilot, "a", "ranger")
        await pilot.press("S", "enter")
        await settled(pilot)
        battle, odds = session.state.teams.battle, pilot.app.tab.odds
        await pilot.press("R", "2")
        assert rosters(session) == [["Barbarian"], ["Orc"]]
        await answer(pilot, "o", "teams")
        await settled(pilot)
        assert (session.state.teams.battle, pilot.app.tab.odds) == (battle, odds)
    assert f'"wins": {odds.wins[0]}' in cli(
        "simulate", "teams.json", "--seed=0", "--iterations=10000", "--format=json"
    )


async def test_bad_values_and_files_are_explained_where_they_were_entered(session, write):
    write("broken.json", '{"schemaVersion": 1, "teams": [[{"template": "orrc"}], []]}')
    async with console(session) as pilot:
        await pilot.press("3", "e", "down", "down")
        await fill(pilot, "many")
        assert "Attack must be a whole number" in await screen(pilot)
        await pilot.press("escape", "C", "down")
        await fill(pilot, "far")
        assert "should be adjacent" in await screen(pilot)
        await pilot.press("escape")
        await answer(pilot, "o", "broken.json")
        assert "team 1, card 1, template" in await screen(pilot)
        await fill(pilot, "nowhere/else.json")
        assert "Cannot read" in await screen(pilot)
        await pilot.press("escape", "e", "enter")
    assert not session.timeline.entries


async def test_an_empty_team_says_what_to_press(session):
    async with console(session) as pilot:
        await pilot.press("3", "x")
        assert "add a figure" in await settled(pilot)
        await pilot.press("c", "e", "+", "space")
        assert "Team 1 has nobody" in await settled(pilot)


@pytest.mark.parametrize("name", AWKWARD_NAMES)
async def test_names_stay_text(session, name):
    async with console(session) as pilot:
        await pilot.press("3")
        await answer(pilot, "e", name)
        assert f"▾ {name}" in await settled(pilot)
        await pilot.press("w")
        assert f"Equipment of {name}" in await screen(pilot)
        await pilot.press("escape", "space")
        assert f"{name} attacks" in await settled(pilot)


def rating(pilot):
    return pilot.app.tab.forecast.rooms.rated["A"].death


@pytest.mark.parametrize("size", SIZES)
async def test_rating_a_quest(session, size):
    roll_quest(session, "22")
    session.do(partial(room_monsters.set_monsters, area="A", text="4 gargoyles"))
    async with console(session, size) as pilot:
        await pilot.press("home", "down", "down")
        assert "Deadly: a hero dies in" in await settled(pilot)
        before = rating(pilot)
        await pilot.press("F")
        await settled(pilot)
        assert rosters(session)[1] == ["Gargoyle"] * 4
        await pilot.press("left")
        await answer(pilot, "A", "7 barbarians")
        await pilot.press("P", "R", "1", "1")
        assert len(session.state.quest.play.heroes) == 8
        assert "a hero dies in" in await settled(pilot)
        assert rating(pilot) != before
        await pilot.press("left", "down", "B")
        assert "Careful bots take this room" in await screen(pilot)
        await pilot.press("1")
        assert "Rerolled room B: easy" in await settled(pilot)
        await pilot.press("v")
        assert "easy" not in (await screen(pilot)).lower()
