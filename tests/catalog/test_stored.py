"""What sessions store is strict, whatever the pack that it was read from looked like."""

import json

import pytest
from pydantic import ValidationError

from gmscreen.base.files import read_json
from gmscreen.battle import configuration
from gmscreen.battle.controls import Controls
from gmscreen.battle.engine import simulate
from gmscreen.battle.results import Results
from gmscreen.battle.setup import default_battle
from gmscreen.catalog.entries import DISARMS, TRAP_EXPERT, Pack
from gmscreen.catalog.fighter import fighter_of
from gmscreen.session.game_data import shipped_catalog
from tests.catalog.packs import PIKE, RANGER, SHAPES, pack

CATALOG = shipped_catalog()
DWARF = {"id": "dwarf", "name": "Grim", "type": "hero", "stats": RANGER["stats"]}


def with_sorted_keys(model):
    return json.dumps(model.model_dump(mode="json"), sort_keys=True)


def test_every_entry_survives_being_stored_with_sorted_keys(write):
    items = {"potion.tonic": 2, "potion.healing": 1}
    lists = SHAPES | {"combatants": [RANGER | {"defaultItems": items}]}
    everything = CATALOG.plus(*CATALOG.read([write("p.json", pack(**lists))])).as_pack()
    again = Pack.model_validate_json(with_sorted_keys(everything))
    assert again == everything
    assert list(again.combatants[-1].default_items) == list(items)


def test_results_survive_being_stored_with_sorted_keys():
    results = simulate(default_battle(CATALOG), seed=1, iterations=500)
    again = Results.model_validate_json(with_sorted_keys(results))
    assert again == results
    assert list(again.rounds) == sorted(results.rounds)


@pytest.mark.parametrize(
    "data", [{"roundLimit": 5}, {"colour": "red"}, {"format": " CSV"}, {"iterations": None}]
)
def test_only_written_controls_are_read_leniently(data):
    assert type(Controls().amended(data)) is Controls
    with pytest.raises(ValidationError):
        Controls.model_validate(data)


def test_a_blocked_slot_is_stored_one_way(write):
    def piece(key):
        effects = [{"type": "blocks_equipment_slot", key: "shield"}]
        (read,) = CATALOG.read([write("p.json", pack(equipment=[PIKE | {"effects": effects}]))])
        return read.equipment[0]

    assert piece("value") == piece("slot")
    assert piece("value").slots == {"weapon", "shield"}


def test_who_can_disarm_is_said_by_traits():
    fighters = [fighter_of(figure, CATALOG) for figure in CATALOG.combatants.values()]
    assert {one.template for one in fighters if TRAP_EXPERT in one.traits} == {"dwarf", "scout"}
    assert DISARMS in CATALOG.equipment["tool.tool_kit"].traits


@pytest.mark.parametrize(
    ("given", "traits"),
    [
        ({}, (TRAP_EXPERT,)),
        ({"traits": {"beard": "long"}, "insights": 3}, (TRAP_EXPERT,)),
        ({"traits": []}, ()),
        ({"traits": ["stout"]}, ("stout",)),
    ],
)
def test_a_replacement_inherits_traits_unless_it_gives_its_own(write, given, traits):
    (custom,) = CATALOG.read([write("p.json", pack(combatants=[DWARF | given]))])
    assert custom.combatants[0].traits == traits
    saved = configuration.dump(default_battle(CATALOG), custom, CATALOG.plus(custom), CATALOG)
    path = write("saved.json", saved)
    assert configuration.load(path, read_json(path), CATALOG).custom == custom
