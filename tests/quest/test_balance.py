"""A rolled quest comes with the aid or the hardships that suit its party."""

import asyncio
from dataclasses import replace
from functools import partial
from statistics import fmean

import pytest

from gmscreen.heroes.recruiting import base_party
from gmscreen.quest.generation.estimate import Estimator
from gmscreen.quest.generation.levers import AID, HARDSHIPS, Levers, without_levers
from gmscreen.quest.plan.steps import BALANCE
from gmscreen.quest.scenario.findings import problems
from gmscreen.rolling.overrides import Reroll
from gmscreen.rolling.tree import within
from gmscreen.session.actions import playing, quests
from gmscreen.session.game_data import shipped_catalog, shipped_library
from tests.benchmarks.fairness import death, rolled_for, veterans
from tests.helpers import console, reopened, roll_quest, screen, until
from tests.quest.test_playable import rolled, worked

NEW_HEROES = base_party(shipped_catalog())


def levers(quest):
    return {at: roll for at, roll in quest.tree.rolls.items() if within(at, BALANCE)}


@pytest.mark.parametrize("heroes", [NEW_HEROES, veterans()], ids=["new", "veterans"])
def test_quests_are_brought_near_fair_for_the_party_that_sets_out(heroes):
    misses, bare_misses = [], []
    for seed in range(25):
        quest = rolled_for(heroes, seed)
        misses.append(abs(death(quest, heroes, 100) - 0.22))
        as_the_tables_left_it = replace(quest, scenario=without_levers(quest.scenario))
        bare_misses.append(abs(death(as_the_tables_left_it, heroes, 100) - 0.22))
    assert fmean(misses) < min(0.17, fmean(bare_misses))


def test_only_additions_differ_between_two_parties_quests():
    tables = set()
    for seed in range(12):
        new, armed = rolled_for(NEW_HEROES, seed), rolled_for(veterans(), seed)
        assert (
            without_levers(new.scenario).pieces.keys()
            == without_levers(armed.scenario).pieces.keys()
        )
        for quest in (new, armed):
            assert not list(problems(quest.board, quest.scenario))
            for address, roll in levers(quest).items():
                assert roll.origin == "added"
                assert any(
                    note.say or note.twist.omen
                    for note in quest.scenario.twists
                    if address in note.id
                )
                tables.add(roll.table)
    assert tables == {AID, HARDSHIPS}


def test_a_plain_quest_has_none():
    assert not any(levers(rolled(seed, "12", plot=False)) for seed in range(5))


def test_a_reroll_changes_one_lever_and_a_rooms_reroll_none():
    quest = next(one for seed in range(20) if len(levers(one := rolled(seed, "14"))) > 1)
    before = levers(quest)
    first = f"{BALANCE}/1"
    after = levers(worked(quest, Reroll(first)))
    assert after.keys() == before.keys()
    assert [at for at in before if before[at].row != after[at].row] == [first]
    for room in quest.scenario.rooms:
        assert levers(worked(quest, Reroll(f"quest/room/{room}/content"))) == before


@pytest.mark.parametrize(("table", "sign"), [(AID, -1), (HARDSHIPS, 1)])
def test_every_row_has_a_place_in_some_quest_and_pulls_its_tables_way(table, sign):
    rows = list(shipped_library()[table].outcomes)
    for seed in range(40):
        quest = rolled(seed, "14")
        scenario = without_levers(quest.scenario)
        pulling = Levers(
            quest.board, shipped_catalog(), Estimator(quest.board, scenario, NEW_HEROES)
        )
        for row in list(rows):
            pull = pulling.pulled(scenario, row, "own#lever-1", "Z")
            if pull and pull.shift * sign > 0:
                rows.remove(row)
        if not rows:
            break
    assert not rows


def test_the_patrons_flasks_are_handed_out_and_do_not_come_home(session):
    for seed in range(30):
        quest = roll_quest(session, "14", seed)
        rows = [roll.row.gives for roll in levers(quest).values()]
        if any(row["at"] == ("start",) and "give_each" in row for row in rows):
            break
    session.do(playing.start)
    for hero in session.state.quest.play.heroes:
        assert "Mending Draught" in [item.name for item in hero.inventory]
    assert reopened(session) == session.state
    session.do(partial(quests.new, stride="all"))
    heroes = session.state.quest.play.heroes
    assert heroes and not any(item.spoils for hero in heroes for item in hero.inventory)


async def test_an_estimate_is_shown_while_the_playtest_compiles(session, monkeypatch):
    roll_quest(session, seed=3)
    async with console(session) as pilot:
        monkeypatch.setattr(pilot.app.runner.playtests, "ready", asyncio.Event().wait)
        await pilot.press("N", "enter", "f")
        forecast = pilot.app.query_one("QuestTab").forecast
        await until(pilot, lambda: forecast.estimate is not None)
        assert "Estimate: " in await screen(pilot)
