import random
from contextlib import suppress

import pytest

from gmscreen.base.errors import GmError
from gmscreen.quest.generation.generate import rework
from gmscreen.quest.plan.steps import SIZES
from gmscreen.quest.play.quest import QuestBegun, begin
from gmscreen.rolling.overrides import Pick, Reroll
from gmscreen.rolling.roller import Roller
from gmscreen.rolling.tree import lineage, within
from gmscreen.session.game_data import GameData, shipped_catalog, shipped_library
from tests.quest.playable import check_playable

ALL_SIZES = [*SIZES, "1", "2", "21", "22"]
REFUSED_PICKS = ("roll again", "already in use", "no place for that twist")


def worked(quest, override=None, stride=None):
    return rework(
        quest, Roller(quest.tree, shipped_library(), override), shipped_catalog(), stride
    )[0]


def rolled(seed, size, stride="all", plot=True):
    begun = QuestBegun(number=1, seed=seed, size=size, box=GameData().box)
    return worked(begin(begun.but(plot=plot, described=True)), stride=stride)


def meddle(seed, size, times):
    """Reroll and pick at random, checking every promise after each."""
    rng, quest = random.Random(seed), rolled(seed, size)
    check_playable(quest)
    for _ in range(times):
        roll = rng.choice(list(quest.tree.rolls.values()))
        if roll.table and rng.random() < 0.4:
            change = Pick(
                roll.address, rng.choice(list(shipped_library()[roll.table].index_by_total))
            )
        else:
            change = Reroll(rng.choice(list(lineage(roll.address))))
        try:
            later = worked(quest, change)
        except GmError as error:
            assert isinstance(change, Pick)
            assert any(reason in str(error) for reason in REFUSED_PICKS)
            continue
        check_playable(later)
        for address in quest.tree.rolls.keys() & later.tree.rolls.keys():
            assert (
                within(address, change.address)
                or later.tree.rolls[address] == quest.tree.rolls[address]
            )
        quest = later


@pytest.mark.parametrize("size", ALL_SIZES)
def test_every_quest_is_playable_and_stays_so_after_rerolls_and_picks(size):
    for seed in range(15):
        meddle(seed, size, times=8)


def test_22_perilous_rooms_clear_the_quietest_for_the_stairs():
    quest = rolled(1, "22")
    for room in quest.scenario.rooms:
        quest = worked(quest, Pick(f"quest/room/{room}/content/1", 7))
    check_playable(quest)
    moved = [piece for piece in quest.scenario.by_area["."] if "added" in piece.note]
    assert {piece.source.split("/")[2] for piece in moved} == {quest.scenario.pieces["stairs"].area}


@pytest.mark.parametrize("stride", ["roll", "room", "step"])
def test_the_stride_does_not_change_the_quest(stride):
    quest = rolled(4, "4D6-2", stride)
    while not quest.finished:
        quest = worked(quest, stride=stride)
    assert quest == rolled(4, "4D6-2")


def test_rerolls_on_a_half_rolled_quest_leave_it_finishable():
    for seed in range(10):
        rng, quest = random.Random(seed), rolled(seed, "2D6", "roll")
        while not quest.finished:
            with suppress(GmError):
                quest = (
                    worked(quest, Reroll(rng.choice(list(quest.tree.rolls))))
                    if rng.random() < 0.3
                    else quest
                )
            quest = worked(quest, stride="roll")
        check_playable(quest)


def test_most_large_quests_have_a_door_between_rooms_and_some_need_stand_ins():
    quests = [rolled(seed, "10") for seed in range(80)]
    shared = [
        any("." not in {q.board.area[at] for at in d.edge} for d in q.scenario.doors.values())
        for q in quests
    ]
    assert sum(shared) > 40
    advice = {piece.stand_in for quest in quests for piece in quest.scenario.pieces.values()}
    assert "third Zombie: use a Skeleton figure" in advice


def test_rerolling_one_theme_moves_nothing_elsewhere():
    for seed in range(20):
        quest = rolled(seed, "12")
        room = next(iter(quest.scenario.rooms))
        later = worked(quest, Reroll(f"quest/room/{room}/theme"))
        assert later.scenario.doors == quest.scenario.doors
        for id, piece in quest.scenario.pieces.items():
            assert later.scenario.pieces.get(id) == piece or (piece.area, piece.kind) == (
                room,
                "furniture",
            )


def test_a_goal_behind_secret_doors_gets_a_hint():
    quest = rolled(2, "6")
    room = quest.scenario.story.goal.room
    assert worked(quest, Pick(f"quest/room/{room}/doors", 12)).scenario.story.hint
