"""A way onward keeps its number for as long as it stays shut."""

from functools import partial
from random import Random

import pytest

from gmscreen.dungeon import doorways
from gmscreen.maps.lettering import renumbered
from gmscreen.quest.play.doors import door_numbers
from gmscreen.quest.play.sight import ways_on
from gmscreen.session.actions import dungeons, playing
from tests.helpers import reopened, roll_quest


def assert_kept(before, after):
    assert len(set(after.values())) == len(after)
    assert all(after[id] == before[id] for id in before.keys() & after.keys())


def test_a_new_way_takes_the_lowest_free_number():
    assert renumbered({"a": 1, "b": 2, "c": 3}, "dcea") == {"d": 2, "c": 3, "e": 4, "a": 1}


@pytest.mark.parametrize("seed", range(4))
def test_in_a_quest(session, seed):
    roll_quest(session, "14", seed)
    session.do(playing.start)
    random = Random(seed)
    numbers = door_numbers(session.state.quest)
    while numbers:
        session.do(partial(playing.go_through, id=random.choice(list(numbers))), True)
        quest = session.state.quest
        later = door_numbers(quest)
        assert set(later) == {way.id for way in ways_on(quest.board, quest.scenario, quest.play)}
        assert_kept(numbers, later)
        numbers = later
        if len(quest.play.deeds) == 3:
            assert door_numbers(reopened(session).quest) == numbers


@pytest.mark.parametrize("seed", range(8))
def test_in_a_dungeon(session, seed):
    session.do(partial(dungeons.new, seed=seed, length="long"))
    random = Random(seed)
    numbers = doorways.door_numbers(session.state.dungeon)
    assert list(numbers.values()) == [1]
    while numbers and len(session.state.dungeon.tiles) < 25:
        session.do(partial(dungeons.open_door, id=random.choice(list(numbers))), True)
        later = doorways.door_numbers(session.state.dungeon)
        assert list(later) == session.state.dungeon.closed_doors
        assert_kept(numbers, later)
        numbers = later
