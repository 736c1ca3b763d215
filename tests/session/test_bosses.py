"""Balancing a boss in its room."""

from functools import partial

import pytest

from gmscreen.base.errors import GmError
from gmscreen.quest.plan.steps import room_address
from gmscreen.quest.playtest.engine import playtest
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.setup import Tactics, setup_of
from gmscreen.rolling.overrides import Reroll
from gmscreen.session.actions import bosses, playing, room_monsters
from gmscreen.session.line_ups import as_team, boss_in, boss_of_team, monsters_now
from gmscreen.session.playtesting import at_the_door, rate
from tests.helpers import override, roll_quest


def room(session, letter):
    setup = setup_of(session.state.quest, session.catalog, session.game_data.library)
    return at_the_door(setup, letter)


def balance(session, letter, wanted):
    balanced = bosses.balance(session.context(), letter, wanted)
    return session.do(partial(bosses.keep, balanced=balanced))


def lair(session, monsters, seed=21):
    """A room that is neither the villain's nor the first, with just these monsters."""
    scenario = roll_quest(session, "8", seed).scenario
    letter = min(scenario.rooms.keys() - {scenario.villain.area, scenario.start.area})
    session.do(partial(room_monsters.set_monsters, area=letter, text=monsters), insist=True)
    return letter


@pytest.mark.parametrize(("seed", "wanted"), [(1, 0.2), (2, 0.4), (4, 0.87)])
def test_the_room_gives_the_chance_that_was_asked_for(session, seed, wanted):
    letter = lair(session, "gargoyle, 2 orcs", seed)
    before = session.state.quest
    entry = balance(session, letter, wanted)
    shown = rate(room(session, letter)).death
    assert shown == pytest.approx(wanted, abs=0.021)
    assert f"A hero dies in {shown:.0%} in this room alone, with fresh heroes." in entry.label
    other_dice = playtest(Packed(room(session, letter)), Tactics(), 2000, seed=99)
    assert other_dice.death.value == pytest.approx(wanted, abs=0.08)
    pieces = session.state.quest.scenario.pieces
    changed = [piece for id, piece in pieces.items() if piece != before.scenario.pieces[id]]
    assert [(piece.figure, piece.boss) for piece in changed] == [("Gargoyle", True)]
    session.undo()
    assert session.state.quest == before


def test_a_figure_that_is_under_the_floor_is_raised_to_a_chance(session):
    letter = lair(session, "2 zombies")
    balance(session, letter, 0.1)
    assert rate(room(session, letter)).death == pytest.approx(0.1, abs=0.021)


@pytest.mark.parametrize(("crowd", "least"), [("9 orcs", (3, 2, 2)), ("5 gargoyles", (4, 5, 3))])
def test_a_boss_is_never_less_than_its_figure_or_than_a_villain(session, crowd, least):
    letter = lair(session, crowd)
    quest = session.state.quest
    boss = boss_in(quest, letter)
    giant = boss.but(stats=boss.stats.but(attack=9, defense=7, body=9), boss=True)
    session.do(
        partial(bosses.keep, balanced=bosses.Balanced(boss, giant, rate(room(session, letter)), 0))
    )
    balance(session, letter, 0)
    stats = session.state.quest.scenario.pieces[boss.id].stats
    assert (stats.attack, stats.defense, stats.body) == least


def test_a_chance_out_of_reach_gives_the_nearest_and_says_so(session):
    letter = lair(session, "5 gargoyles")
    balanced = bosses.balance(session.context(), letter, 0)
    assert balanced.boss == balanced.was
    assert balanced.words.endswith("That is the nearest to 0%: for less, take out monsters.")


def test_a_boss_in_play_outlives_its_wounds(session):
    letter = lair(session, "gargoyle")
    balance(session, letter, 0.4)
    boss = boss_in(session.state.quest, letter)
    session.do(partial(playing.reveal, letter=letter))
    session.do(partial(playing.change_body, id=boss.id, change=-3))
    session.do(partial(playing.change_body, id=session.state.quest.play.heroes[0].id, change=-1))
    assert "with the heroes as they stand" in balance(session, letter, 0).label
    assert boss_in(session.state.quest, letter).stats.body > 3


def test_an_empty_room_has_no_boss(session):
    letter = lair(session, "gargoyle")
    session.do(partial(room_monsters.set_monsters, area=letter, text=""), insist=True)
    with pytest.raises(GmError, match="no monster to balance"):
        bosses.balance(session.context(), letter, 0.2)


def test_a_team_leads_back_to_its_room(session):
    letter = lair(session, "3 zombies, 2 skeletons, goblin")
    quest = session.state.quest
    for area in (letter, quest.scenario.villain.area):
        team = as_team(monsters_now(quest, area), session.catalog)
        assert boss_of_team(quest, team).area == area
    assert boss_of_team(quest, as_team([quest.scenario.villain], session.catalog)).boss
    assert boss_of_team(quest, ()) is None


def test_a_balanced_villain_outlives_a_reroll_of_another_room(session):
    scenario = roll_quest(session, "8", seed=21).scenario
    letter = scenario.villain.area
    balance(session, letter, 0.6)
    stats = session.state.quest.scenario.villain.stats
    assert stats != scenario.villain.stats
    for other in sorted(scenario.rooms.keys() - {letter, scenario.goal.room})[:3]:
        override(session, Reroll(f"{room_address(other)}/content"), insist=True)
        assert session.state.quest.scenario.villain.stats == stats
