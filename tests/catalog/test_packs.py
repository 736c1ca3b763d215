"""Packs and configurations, good and bad."""

import json
import re

import pytest

from gmscreen.base.errors import GmError
from gmscreen.base.files import data_files, read_json, shipped
from gmscreen.battle import configuration
from gmscreen.battle.setup import Battle
from gmscreen.catalog.card_words import cautions
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.fighter import fighter_of
from gmscreen.catalog.loadout import conflicts
from gmscreen.session.game_data import shipped_catalog
from tests.catalog.packs import PIKE, RANGER, SHAPES, SHOT, pack

CATALOG = shipped_catalog()


def loaded(write, text):
    path = write(
        "setup.json", text if isinstance(text, str) else json.dumps({"schemaVersion": 1} | text)
    )
    return configuration.load(path, read_json(path), CATALOG)


def test_four_files_load_together_and_the_ranger_fights(write, cli, tmp_path):
    packs = [
        part
        for kind in SHAPES
        for part in ("--pack", write(f"{kind}.json", pack(**{kind: SHAPES[kind]})))
    ]
    cli(
        "simulate",
        *packs,
        "--team1",
        "ranger",
        "--team2",
        "gargoyle",
        "--iterations",
        20,
        "--log",
        "log",
    )
    log = (tmp_path / "log").read_text(encoding="utf-8")
    assert all(
        words in log for words in ("Ranger casts Frost Dart", "with Pike", "Ranger uses Tonic")
    )


def test_a_later_id_replaces_an_earlier_one(write):
    (later,) = CATALOG.read([write("p.json", pack(equipment=[PIKE | {"id": "weapon.broadsword"}]))])
    catalog = CATALOG.plus(later)
    assert [piece.name for piece in fighter_of(catalog.figure("BARBARIAN"), catalog).equipment] == [
        "Pike"
    ]


def test_a_byte_order_mark_and_crlf_change_nothing(write):
    text = pack(**SHAPES | {"combatants": [RANGER | {"name": "Þórr ☠"}]})
    windows = b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode()
    assert CATALOG.read([write("a.json", text)]) == CATALOG.read([write("b.json", windows)])


def test_every_fault_is_named_with_file_entry_and_field(write):
    wrong = SHOT | {"id": "odd", "effects": [{"type": "teleport"}]}
    path = write("bad.json", pack(schemaVersion=2, skills=[SHOT, SHOT, wrong], combatants=[RANGER]))
    with pytest.raises(GmError) as raised:
        CATALOG.read([path])
    lines = str(raised.value).splitlines()
    assert all("bad.json" in line for line in lines)
    for words in (
        ("schemaVersion",),
        ("odd", "effects", "teleport"),
        ("house.frost_dart", "id", "2 times"),
        ("house-ranger", "defaultEquipment", "weapon.pike"),
    ):
        assert any(all(word in line for word in words) for line in lines), words


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        ("[],\n}", "remove the comma before the closing bracket (line 2, column 13)"),
        ("[1, ]}", "remove the comma before the closing bracket (line 2, column 13)"),
        ('["a,]" 1]}', "Expecting ',' delimiter (line 2, column 18)"),
    ],
)
def test_a_trailing_comma_is_named(ending, cause, write, cli):
    path = write("comma.json", '{"schemaVersion": 1,\n"skills": ' + ending)
    assert f"comma.json is not valid JSON: {cause}" in cli("check", path, fails=True)


def test_check_points_out_what_can_never_work(write, cli):
    extra = SHOT | {"id": "slow", "effects": [{"type": "extra_attack", "attacks": 1}]}
    said = cli("check", write("p.json", pack(skills=[SHOT | {"range": 0}, extra])))
    assert "OK, 2 skills" in said
    assert said.count("can never work") == 2


def test_built_in_entries_work_or_say_that_fights_leave_them_out():
    assert not [
        line
        for p in Catalog().read(data_files(shipped() / "packs", ".json"))
        for line in cautions(p)
    ]
    cards = [*CATALOG.skills.values(), *CATALOG.items.values(), *CATALOG.equipment.values()]
    assert [card.id for card in cards if not card.effects and not card.in_fights] == []
    assert [
        id for id, figure in CATALOG.combatants.items() if conflicts(fighter_of(figure, CATALOG))
    ] == []


def test_a_card_replaces_its_templates_fields_but_merges_its_stats(write):
    card = {
        "template": "elf",
        "stats": {"body": 9},
        "skills": [],
        "items": {"potion.healing": 2},
        "currentBody": 4,
    }
    elf = loaded(write, {"teams": [[card], [{"template": "Orc"}]]}).battle.teams[0][0]
    assert (elf.stats.body, elf.body, elf.stats.mind, elf.skills, elf.items[0][1]) == (
        9,
        4,
        4,
        (),
        2,
    )
    assert elf.equipment[0].name == "Shortsword"


def test_a_saved_configuration_carries_its_custom_entries(write):
    (custom,) = CATALOG.read([write("p.json", pack())])
    catalog = CATALOG.plus(custom)
    team = tuple(fighter_of(figure, catalog) for figure in catalog.combatants.values())
    battle = Battle(teams=(team, (team[-1].but(name="Þórr ☠", wounds=2),)))
    assert loaded(write, configuration.dump(battle, custom, catalog, CATALOG)).battle == battle


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"teams": [[], [{"template": "orc", "name": ""}]]}, "team 2, card 1, name: is empty"),
        (
            {"teams": [[], [{"template": "orc", "stats": {"defend": 3}}]]},
            'card 1, stats.*mean "defense"',
        ),
        ({"teams": [[]]}, "two teams"),
        ({"teams": [[{"template": "barbarain"}], []]}, "team 1, card 1, template.*mean Barbarian"),
        ({"teams": [[], [{"name": "Grub"}]]}, "team 2, card 1, type: is missing"),
        ({"teams": [[{"template": "orc", "currentBody": 2}], []]}, "currentBody"),
        ({"teams": [[{"template": "orc"}] * 129, []]}, "limit is 128"),
        ({"teams": [[], []], "controls": {"distance": "far"}}, "distance"),
    ],
)
def test_bad_configurations(write, data, message):
    with pytest.raises(GmError, match=message):
        loaded(write, data)


@pytest.mark.parametrize("spelt", [r": \1.0", r': "\1"'])
def test_numbers_with_a_point_or_in_quotes_are_the_same_numbers(write, spelt):
    respelt = re.sub(r": (\d+)", spelt, pack())
    assert CATALOG.read([write("a.json", respelt)]) == CATALOG.read([write("b.json", pack())])
