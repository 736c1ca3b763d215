import json
from functools import partial
from pathlib import Path

import pytest

from gmscreen.base.shares import percent
from gmscreen.battle.engine import simulate
from gmscreen.session.actions.teams import muster
from gmscreen.session.game_data import GameData
from tests.catalog.packs import SHAPES, SHOT, pack
from tests.helpers import answer, burst, console, fill, reopened, screen, settled


def battle(session):
    return session.state.teams.battle


def chance(session):
    return percent(simulate(battle(session), 0, 10_000).wins[0] / 10_000)


async def test_a_hero_with_two_new_spells_and_a_balanced_boss_are_saved_and_simulated(session, cli):
    async with console(session) as pilot:
        await burst(pilot, "3", "x", "N", "6", *"Seer", "enter")
        await burst(pilot, "N", "1", *"Hex", "down", "down", "3", "enter")
        await burst(pilot, "N", "1", *"Mend", "down", "right", "enter")
        await burst(pilot, "right", "x", "N", "7", *"Tyrant", "enter", "B", "enter", "enter")
        assert "the nearest to 70%" in await settled(pilot)
        await burst(pilot, "enter", "3", "K")
        assert "Seer: gains Hex and Mend. Tyrant: Body" in await settled(pilot)
        await pilot.press("enter")
        await fill(pilot, str(Path("mine.json").absolute()))
        assert "Saved 2 figures and 2 skills" in await settled(pilot)
    teams = ("--team1", "seer", "--team2", "tyrant")
    run = ("--seed", 0, "--iterations", 10_000, "--format", "json")
    loaded = json.loads(cli("simulate", "--pack", "mine.json", *teams, *run))
    assert tuple(team["wins"] for team in loaded["teams"]) == tuple(
        simulate(battle(session), 0, 10_000).wins
    )
    (boss,) = battle(session).teams[1]

    def miss(body):
        other = boss.but(stats=boss.stats.but(body=body))
        return abs(simulate(battle(session).with_team(1, (other,)), 0, 10_000).wins[0] - 7000)

    body = boss.stats.body
    assert miss(body) < min(miss(body - 1), miss(body + 1))


async def test_a_damage_spell_takes_six_keys_and_its_words_and_odds_follow(session):
    session.do(partial(muster, team=1, text="gargoyle"))
    async with console(session) as pilot:
        await pilot.press("left")
        before = chance(session)
        await burst(pilot, "N", "1", *"Zap [b]", "down", "down", "3")
        shown = await settled(pilot)
        assert "Zap [b]  3 damage. On an enemy, range 12." in shown
        await pilot.press("enter")
        assert battle(session).teams[0][0].skills[0].effects[0].damage == 3
        assert before != chance(session)
        assert (
            f"Team 1 wins {before} → {chance(session)} in a line  with this for Barbarian" in shown
        )
        await pilot.press("u")
        assert "house.zap_b" not in session.catalog.skills
    assert reopened(session) == session.state


async def test_picking_an_effect_changes_the_questions_and_a_bad_answer_keeps_the_form(session):
    async with console(session) as pilot:
        await burst(pilot, "3", "N", "1", "down", "space", "3", "down", "x", "enter")
        assert "Name: is empty" in await settled(pilot)
        await burst(pilot, *"Mend", "enter")
        shown = await settled(pilot)
        assert "Heals: should be a number" in shown
        assert "an ally or its user" in shown
        assert "Save dice" not in shown
        await burst(pilot, *"1d6", "down", "left", "left", "right", "right", "enter")
        (mend,) = battle(session).teams[0][0].skills
        assert [effect.amount for effect in mend.effects] == ["1d6"]
        assert (mend.target, mend.at_table.effects) == ("ally_or_self", ())


async def test_a_card_becomes_a_template_and_cards_follow_a_changed_one(session, home):
    async with console(session) as pilot:
        await burst(pilot, "3", "right", "N", "t", *"Brute", "enter", "c")
        await burst(pilot, "M", "enter", "down", "down", "5", "enter", "K", "enter")
        await settled(pilot)
    assert [(card.name, card.stats.attack) for card in battle(session).teams[1]] == [
        ("Brute", 5)
    ] * 2
    brute = GameData().catalog.figure("brutes")
    assert (brute.stats.attack, brute.traits) == (5, ("orc",))


async def test_changing_what_a_card_does_points_out_its_old_description(session):
    async with console(session) as pilot:
        await burst(pilot, "3", "M", *"genie", "enter")
        assert "is of the old card" not in await settled(pilot)
        await burst(pilot, "down", "down", "7")
        assert "is of the old card" in await settled(pilot)


async def test_a_changed_pack_is_offered_and_a_broken_one_says_why(session, write):
    write("house.json", pack())
    async with console(session) as pilot:
        await pilot.press("3")
        await answer(pilot, "I", "house.json")
        await answer(pilot, "a", "ranger")
        await pilot.press("5")
        write("house.json", "{,}")
        pilot.app.look_at_packs()
        assert "not valid JSON" in await settled(pilot)
        await pilot.press("3")
        assert "A pack is broken" in await settled(pilot)
        write("house.json", pack(**SHAPES | {"spells": [SHOT | {"range": 4}]}))
        pilot.app.look_at_packs()
        assert "house.json has changed. Press ctrl+r to reload" in await settled(pilot)
        assert battle(session).teams[0][1].skills[0].range == 10
        await pilot.press("ctrl+r")
        assert battle(session).teams[0][1].skills[0].range == 4


async def test_saving_over_anothers_entry_asks_first(session, write):
    theirs = write("theirs.json", pack(skills=[SHOT | {"id": "house.zap"}]))
    async with console(session) as pilot:
        await burst(pilot, "3", "N", "1", *"Zap", "enter")
        await answer(pilot, "K", str(theirs.with_suffix("")))
        assert "has its own Frost Dart" in await screen(pilot)
        await pilot.press("y")
    assert [spell["name"] for spell in json.loads(theirs.read_text())["skills"]] == ["Zap"]


@pytest.mark.parametrize(("size", "detail", "results"), [((80, 24), 5, 10), ((80, 42), 7, 16)])
async def test_a_tall_screen_gives_the_details_and_the_results_more_room(
    session, size, detail, results
):
    async with console(session, size) as pilot:
        for key, pane, height in (("3", ".detail", detail), ("4", ".results", results)):
            await pilot.press(key)
            await settled(pilot)
            assert pilot.app.tab.query_one(pane).outer_size.height == height
