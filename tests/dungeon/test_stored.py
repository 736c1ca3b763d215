"""A dungeon's events as a session stores them, and the fields that they follow."""

import json

import pytest

from gmscreen.dungeon.explore import Explorer
from gmscreen.dungeon.state import ENTRANCE_DOOR, DungeonBegun, begin, tile_address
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


def test_a_title_and_a_feature_follow_fields_rather_than_wording(tmp_path):
    path = tmp_path / "rooms.toml"
    path.write_text(
        """
        [[table]]
        id = "warhammer_quest.master"
        name = "Forme"
        rows = [{ text = "Salle", gives = { shape = "room", doors = "door" } }]

        [[table]]
        id = "warhammer_quest.sub_table_two"
        name = "Salle"
        [[table.rows]]
        text = "Rien"
        unremarkable = true
        gives = { feature = ["cadavre", "paille"] }
        roll = "kind of maison.monstres"

        [[table]]
        id = "maison.monstres"
        name = "Monstres"
        each = "monster"
        rows = [{ text = "Orque" }]
        """
    )
    blank = begin(DungeonBegun(number=1, seed=1, level=1, length="standard"))
    explorer = Explorer(blank, Roller(blank.tree, shipped_library().plus([path])))
    explorer.open(ENTRANCE_DOOR)
    encounter = explorer.encounters[tile_address(1)]
    assert encounter.title == "Room"
    assert encounter.features == ("cadavre (Orque)", "paille")
