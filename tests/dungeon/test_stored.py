"""A dungeon's events as a session stores them."""

import json

import pytest

from gmscreen.dungeon.explore import Explorer
from gmscreen.dungeon.state import DungeonBegun, begin
from gmscreen.rolling.roller import Roller
from gmscreen.session.game_data import shipped_library


@pytest.mark.parametrize("seed", range(5))
def test_events_come_back_the_same_with_their_keys_sorted(seed):
    blank = begin(DungeonBegun(number=1, seed=seed, level=2, length="long"))
    explorer = Explorer(blank, Roller(blank.tree, shipped_library()))
    explorer.to_the_objective()
    for event in blank.difference(explorer.finish()):
        written = event.model_dump_json()
        read = type(event).model_validate_json(json.dumps(json.loads(written), sort_keys=True))
        assert read == event
        assert read.model_dump_json() == written
