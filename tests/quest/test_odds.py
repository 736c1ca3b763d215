"""Each table against the source's dice and ranges, as exact fractions."""

import pytest
from icepool import d

from gmscreen.rolling.roller import Roller
from gmscreen.rolling.tree import RollTree
from gmscreen.session.game_data import GameData, shipped_catalog, shipped_library
from tests.helpers import odds_from, odds_of, span

D6, TWO, D66 = d(6), 2 @ d(6), 10 * d(6) + d(6)


def in_order(*texts):
    return {text: [face] for face, text in enumerate(texts, 1)}


def pairs(firsts, seconds):
    return [10 * first + second for first in firsts for second in seconds]


CONDITION = D6, {"Heavily beaten": [1, 2, 3], "Semi-functional": [4, 5], "Fully functional": [6]}
WIZARD = (
    D6,
    in_order("Earth, Fire, Water", "Air, Fire, Water", "Air, Earth, Water", "Air, Fire, Earth"),
)
ELF = D6, in_order("Air", "Fire", "Earth", "Water")
PACKS = [
    "ABCD EFGH IJKL MNOP QRST UV",
    "BCDE FAST RUVL MNOP QGHI JK",
    "HIFE JGON KAML BPQC RDSV UT",
]
PACKS += [
    "HUN BCDO PAM LQKG REJF ISTV",
    "LKJI MBEN GCFO HDQP RVU AST",
    "CSIA HRTG MUEL FJK QNOP BVD",
]
SOURCE = {
    "guests": (D6, {"No": span(1, 4), "Yes": [5, 6]}),
    "rooms_to_use": (D6, in_order(*(f"Table {n}" for n in range(1, 7)))),
    **{
        f"rooms_table_{n}": (D6, in_order(*map(" ".join, packs.split())))
        for n, packs in enumerate(PACKS, 1)
    },
    "room_doors": (
        TWO,
        {
            "1 secret door": [2, 3],
            "1 secret door + 1 normal door": [4, 5],
            "1 normal door": [6, 7, 8],
            "2 normal doors": [9, 10, 11],
            "2 secret doors": [12],
        },
    ),
    "room_content": (
        TWO,
        {"Nothing special": span(2, 6), "Peril": span(7, 9), "Favor": span(10, 12)},
    ),
    "perils": (TWO, {"Trap": span(2, 5), "Monsters": span(6, 11), "Archenemy": [12]}),
    "favors": (
        TWO,
        {
            "Spell": [2, 3],
            "Treasure": [4, 5, 7, 9],
            "Equipment": [6, 8],
            "Artifact": [10, 11],
            "Ally": [12],
        },
    ),
    "spell_types": (D6, {"Scroll": [1, 2, 3], "Potion, oil or powder": [4, 5, 6]}),
    "monsters": (
        D66,
        {
            "1D3 Goblins": pairs([1, 2, 3], [1, 2]),
            "1D3 Skeletons": pairs([1, 2, 3], [3, 4]),
            "1D3 Zombies": pairs([1, 2, 3], [5, 6]),
            "Orc + 1D3 Goblins": pairs([4, 5], [1, 2]),
            "Abomination + 1D3 Skeletons": pairs([4, 5], [3, 4]),
            "Mummy + 1D3 Zombies": pairs([4, 5], [5, 6]),
            "Dread Warrior + Orc + 1D3 Goblins": [61, 62, 63],
            "Gargoyle + Mummy or Abomination + 1D3 undead": [64, 65, 66],
        },
    ),
    "mummy_or_abomination": (d(2), in_order("Mummy", "Abomination")),
    "zombie_or_skeleton": (d(2), in_order("Zombie", "Skeleton")),
    "traps": (
        D6,
        {"Pit": [1, 2], "Spear trap": [3, 4], "Falling block": [5], "Trapped chest": [6]},
    ),
    "allies": (D6, in_order("Barbarian", "Wizard", "Dwarf", "Elf")),
    "barbarian_dwarf_ally": CONDITION,
    "wizard_ally": CONDITION,
    "elf_ally": CONDITION,
    "wizard_spell_categories": WIZARD,
    "wizard_spells_left": WIZARD,
    "elf_spell_category": ELF,
    "elf_spells_left": ELF,
    "archenemy": (
        D6,
        in_order("Dread Sorcerer", "Dread Warrior", "Orc", "Gargoyle", "Abomination", "Mummy"),
    ),
    "quest_theme": (
        D6,
        in_order(
            "Lair thin-out",
            "Artifact recovery",
            "Rescue mission",
            "Execution or capture",
            "Escape mission",
            "Dungeon crawl",
        ),
    ),
}


@pytest.mark.parametrize("name", SOURCE)
def test_odds_and_rows_equal_the_sources(name):
    die, rows = SOURCE[name]
    table = shipped_library()[f"heroquest.{name}"]
    assert odds_of(table.id) == odds_from(die, rows)
    assert all(
        table.rows[table.index_by_total[total]].text == text
        for text in rows
        for total in rows[text]
    )


def test_every_dice_table_is_checked_above():
    tables = shipped_library().tables.values()
    assert {t.id for t in tables if t.dice and t.id.startswith("heroquest.")} == {
        f"heroquest.{n}" for n in SOURCE
    }


def test_deck_sizes():
    sizes = {
        "treasure": 14,
        "treasure_deck": 24,
        "equipment": 16,
        "artifacts": 14,
        "spells": 12,
        "dread_spells": 12,
    }
    assert {name: sum(shipped_library()[f"heroquest.{name}"].weights) for name in sizes} == sizes


def test_everything_the_tables_give_is_in_the_packs_or_the_box():
    catalog, box = shipped_catalog(), GameData().box
    finders = dict.fromkeys(("monster", "ally", "archenemy"), catalog.find_figure)
    finders |= dict.fromkeys(("spell", "equipment", "artifact", "treasure"), catalog.card)
    finders |= {"furniture": box.furniture.get, "figure": box.figures.get}
    for id in (id for id in shipped_library().tables if id.startswith("heroquest.")):
        for seed in range(100):
            for gift in Roller(RollTree(seed), shipped_library()).table(id, "tray/1").things:
                assert finders.get(gift.kind, bool)(gift.name), gift


def test_a_wounded_wizard_has_one_to_three_different_spells_in_each_of_three_categories():
    counts = set()
    for seed in range(40):
        spells = (
            Roller(RollTree(seed), shipped_library())
            .table("heroquest.wizard_spells_left", "tray/1")
            .named("spell")
        )
        schools = [spell.split(".")[0] for spell in spells]
        assert len(set(spells)) == len(spells) and len(set(schools)) == 3
        counts |= set(map(schools.count, schools))
    assert counts == {1, 2, 3}
