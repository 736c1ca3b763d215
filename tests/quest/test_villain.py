import json
from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

from gmscreen.quest.generation.generate import edited
from gmscreen.quest.generation.goal_setting import COINS
from gmscreen.quest.generation.routes import Ways
from gmscreen.quest.generation.stakes import danger
from gmscreen.quest.play.quest import QuestBegun, begin
from gmscreen.quest.play.winning import goal_unmet, mark_goal
from gmscreen.quest.play.wounds import hurting
from gmscreen.quest.scenario.changing import with_pieces, without
from gmscreen.quest.scenario.roles import monsters_in
from gmscreen.quest.views.reports import quest_record
from gmscreen.rolling.editing import edited as retyped
from gmscreen.rolling.editing import fields_of
from gmscreen.rolling.overrides import Edit, Pick, Reroll
from gmscreen.session.actions import overriding, playing, quests
from gmscreen.session.game_data import GameData, shipped_catalog, shipped_library
from tests.quest.test_playable import rolled, worked


def typed_over(quest, address, text):
    row = quest.tree.rolls[address].row
    return worked(quest, Edit(address, retyped(row, fields_of(row) | {"Text": text})))


def name_address(quest):
    return next(at for at in quest.tree.rolls if at.startswith("quest/villain/name"))


@pytest.mark.parametrize("size", ["1", "4D6-2"])
def test_the_villain_of_the_briefing_and_the_ending_is_on_the_board(size):
    for seed in range(60):
        quest = rolled(seed, size)
        story, villain = quest.scenario.story, quest.scenario.villain
        assert villain.squares and villain.boss
        assert villain.name in story.briefing and story.persona.name in story.ending
        assert not set("{|}") & set(story.title + story.briefing + story.ending)
        usual = shipped_catalog().combatants[villain.template]
        assert villain.area == story.goal.room
        assert all(value >= getattr(usual.stats, stat) for stat, value in villain.stats)
        assert villain.stats.attack >= 3 and villain.stats.body >= 2
        if "archenemy" not in villain.template:
            assert villain.stats != usual.stats
            assert [one for one in quest.scenario.of_kind("monster") if one.boss] == [villain]


def test_the_villain_is_the_hardest_fight_on_the_way_and_has_a_room_to_match():
    humble = {"Kitchen", "Food Store", "Bedroom", "Living Room", "Dining Room", "Guard Post"}
    for seed in range(80):
        quest = rolled(seed, "4D6-2")
        scenario, lair = quest.scenario, quest.scenario.villain.area
        way = Ways.of(quest.board, scenario).fewest_rooms(scenario.start.area, lair).rooms
        fights = {room: danger(monsters_in(scenario, room)) for room in way}
        assert all(fights[room] < fights[lair] for room in way if room != lair)
        assert scenario.rooms[lair].theme not in humble
        assert max(Counter(room.theme for room in scenario.rooms.values()).values()) <= 2


def test_a_lair_is_not_broken_until_its_leader_is_slain():
    quest = worked(rolled(2, "12"), Pick("quest/theme", 1))
    scenario, villain = quest.scenario, quest.scenario.villain
    assert scenario.goal.piece == villain.id and villain.name in scenario.story.win
    others = [one for one in scenario.of_kind("monster") if one != villain]
    assert len(others) >= scenario.goal.kills
    everywhere = frozenset().union(*quest.board.squares.values())
    quest = replace(quest, play=replace(quest.play, revealed=everywhere))
    for dead, unmet in [
        (others, f"Nobody has slain {villain.name}."),
        ([villain], f"Only 1 of {scenario.goal.kills} monsters are slain."),
        ([*others, villain], ""),
    ]:
        deed = quest.play.deed("")
        for monster in dead:
            deed = hurting(deed, quest, monster, 99)
        assert goal_unmet(quest.during(deed)) == unmet
    renamed = edited(quest, with_pieces(scenario, villain.but(name="Bob"))).scenario
    assert renamed.story.win.startswith(f"Kill Bob and {scenario.goal.kills - 1} of the warband")
    leaderless = edited(quest, without(scenario, villain.id)).scenario.goal
    assert (leaderless.piece, leaderless.name) == ("", f"{scenario.goal.kills} monsters")


def test_a_plain_quest_has_the_same_rolls_and_no_word_of_a_villain():
    for seed in range(30):
        plain, plotted = rolled(seed, "8", plot=False), rolled(seed, "8")
        record = quest_record(plain)
        assert record["villain"] is None and not record["ending"]
        assert not set("{|}") & set(record["title"] + record["briefing"])
        assert plotted.scenario.story.persona.name not in json.dumps(record)
        contents = [at for at in plain.tree.rolls if "/content/" in at]
        assert all(plain.tree.rolls[at] == plotted.tree.rolls[at] for at in contents)


def test_a_quest_from_before_plots_gains_nothing_by_a_reroll():
    old = worked(begin(QuestBegun(number=1, seed=3, size="8", box=GameData().box)), stride="all")
    later = worked(old, Reroll("quest/theme"))
    assert later.scenario.villain is None
    lines = {row.say for row in shipped_library()["heroquest.room_themes"].rows}
    assert all(room.say in lines for room in later.scenario.rooms.values() if not room.added)


def test_a_name_can_be_picked_or_typed_and_then_outlives_a_change_of_figure():
    quest = rolled(2, "8")
    picked = worked(quest, Pick(name_address(quest), 1))
    assert picked.scenario.villain.name.startswith("Brugga ")
    quest = typed_over(quest, name_address(quest), "Old Tom")
    figures = set()
    for _ in range(12):
        quest = worked(quest, Reroll(f"quest/room/{quest.scenario.villain.area}"))
        figures.add(quest.scenario.villain.figure)
        assert quest.scenario.villain.name.startswith("Old Tom ")
        assert quest.scenario.villain.name in quest.scenario.story.briefing
    assert len(figures) > 2


def test_nothing_is_added_to_a_briefing_that_the_gm_typed():
    quest = typed_over(rolled(2, "8"), "quest/theme/briefing", "Go down | or else.")
    assert quest.scenario.story.briefing == "Go down | or else."


def test_the_story_follows_a_villain_who_is_renamed_or_removed():
    quest = next(
        quest
        for quest in (rolled(seed, "8") for seed in range(30))
        if quest.scenario.goal.kind == "hoard"
    )
    villain, name = quest.scenario.villain, quest.scenario.story.persona.name
    renamed = edited(quest, with_pieces(quest.scenario, villain.but(name="Bob"))).scenario.story
    assert "Bob" in renamed.briefing and "Bob" in renamed.ending
    gone = edited(quest, without(quest.scenario, villain.id))
    story = gone.scenario.story
    assert quest_record(gone)["villain"] is None
    assert story.title and name not in story.title + story.briefing + story.ending


def test_a_hoard_has_gold_in_it_even_after_a_reroll():
    for seed in range(10):
        quest = worked(rolled(seed, "8"), Pick("quest/theme", 6))
        for later in (quest, worked(quest, Reroll(COINS)), worked(quest, Pick(COINS, 1))):
            hoard = later.scenario.treasure_in(later.scenario.goal.room)
            assert sum(find.gold for find in hoard) >= 100


def test_twists_follow_a_villain_who_is_renamed():
    def told(scenario):
        return " ".join(note.text + note.say + note.twist.omen for note in scenario.twists)

    quests = (rolled(seed, "8") for seed in range(30))
    quest = next(one for one in quests if one.scenario.villain.name in told(one.scenario))
    villain = quest.scenario.villain
    renamed = edited(quest, with_pieces(quest.scenario, villain.but(name="Bob"))).scenario
    assert told(renamed) == told(quest.scenario).replace(villain.name, "Bob")


def test_the_ending_is_read_when_the_goal_is_met_and_not_when_that_is_taken_back():
    quest = rolled(2, "8")
    deed = mark_goal(quest)
    assert deed.say == quest.scenario.story.ending != ""
    assert not mark_goal(replace(quest, play=quest.play.after(deed))).say


@pytest.mark.parametrize("seed", range(8))
def test_the_villain_that_the_players_were_promised_outlives_a_reroll(session, seed):
    session.do(partial(quests.new, size="8", seed=seed, stride="all"))
    session.do(partial(overriding.override, change=Pick("quest/theme", 6)))
    session.do(playing.start)
    before = session.state.quest.scenario
    room = Reroll(f"quest/room/{before.villain.area}")
    session.do(partial(overriding.override, change=room), True)
    after = session.state.quest.scenario
    assert after.story.briefing == before.story.briefing
    assert (after.villain.name, after.villain.stats) == (before.villain.name, before.villain.stats)
