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
from gmscreen.catalog.at_table import AtTable
from gmscreen.catalog.catalog import KINDS
from gmscreen.catalog.entries import DISARMS, TRAP_EXPERT, Pack
from gmscreen.catalog.fighter import fighter_of
from gmscreen.catalog.pack_format import as_written
from gmscreen.catalog.pack_writing import pack_text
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
    assert {one.template for one in fighters if TRAP_EXPERT in one.traits} == {
        "dwarf",
        "scout",
        "explorer",
    }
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


FIRST_KEYS = {
    *("id", "name", "source", "description", "effects", "slot"),
    *("school", "type", "timing", "target", "range", "priority", "ai"),
    *("oncePerBattle", "consumesAction", "label", "aliases", "stats", "tags"),
    *("defaultSkills", "defaultSkillGroups", "defaultEquipment", "defaultItems"),
}
"""All that an entry could say in 0.1.0."""
HELMET = {
    "id": "armor.helmet",
    "name": "Helmet",
    "slot": "head",
    "description": "My house helmet",
    "effects": [{"type": "add_defense_dice", "value": 1}],
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_pack_for_the_first_release_keeps_all_that_it_could_not_say(write, kind):
    written = as_written(CATALOG.as_pack())[kind]
    old = [{key: entry[key] for key in FIRST_KEYS & entry.keys()} for entry in written]
    (read,) = CATALOG.read([write("p.json", pack(**{kind: old}))])
    assert getattr(read, kind) == getattr(CATALOG.as_pack(), kind)


@pytest.mark.parametrize(
    ("given", "price"),
    [
        ({}, 125),
        ({"atTable": None}, 125),
        ({"atTable": {"price": 90}}, 90),
        ({"at_table": {"price": 90}}, 90),
        ({"atTable": {}}, 0),
    ],
)
def test_a_replacement_keeps_its_price_unless_it_gives_its_own(write, given, price):
    (custom,) = CATALOG.read([write("p.json", pack(equipment=[HELMET | given]))])
    assert custom.equipment[0].price == price
    saved = configuration.dump(default_battle(CATALOG), custom, CATALOG.plus(custom), CATALOG)
    path = write("saved.json", saved)
    assert configuration.load(path, read_json(path), CATALOG).custom == custom


@pytest.mark.parametrize("at_table", [AtTable(), AtTable(price=5, not_for=("wizard",))])
@pytest.mark.parametrize("given", [{}, {"at_table": {"price": 90}}])
def test_a_change_to_what_was_inherited_is_saved(write, given, at_table):
    path = write("p.json", pack(equipment=[HELMET | given]))
    (held,) = CATALOG.read([path])
    changed = Pack(equipment=(held.equipment[0].but(at_table=at_table),))
    write("p.json", pack_text(path, held, changed, CATALOG.as_pack()))
    assert CATALOG.read([path]) == [changed]


def test_a_note_on_fights_that_the_description_has_is_not_said_twice(write):
    about = "My dagger. Fights leave out the throw."
    dagger = HELMET | {"id": "weapon.dagger", "description": about}
    (custom,) = CATALOG.read([write("p.json", pack(equipment=[dagger]))])
    assert custom.equipment[0].full_description == about
