"""What each shipped card does at the table. The figures are from the cards' descriptions."""

import pytest

from gmscreen.base.errors import Objection
from gmscreen.quest.play.figures import roster
from gmscreen.quest.play.usables import usables
from tests.battle.cards import fighter
from tests.quest.table import CATALOG, SORCERER, Table

NUMBERS = ("body", "full", "attack", "defend", "mind")
ORCS = {f"Orc {number}": "comes" for number in (1, 2, 3, 4)}
UNDEAD = dict.fromkeys(("Skeleton 1", "Skeleton 2", "Skeleton 3", "Zombie 1", "Zombie 2"), "comes")

# Whom each is used on, and all that then changes. Every attack die is a skull, no save or Mind
# roll is passed, and a red die shows 3.
USED = {
    "air.genie": ("Morvane", {"Morvane": "body -5"}),
    "air.swift_wind": ("Dwarf", {"Dwarf": "Swift Wind"}),
    "air.tempest": ("Morvane", {"Morvane": "loses a turn"}),
    "earth.heal_body": ("Dwarf", {"Dwarf": "body +4"}),
    "earth.pass_through_rock": ("Dwarf", {"Dwarf": "Pass Through Rock"}),
    "earth.rock_skin": ("Dwarf", {"Dwarf": "defend +1, Rock Skin"}),
    "fire.ball_of_flame": ("Morvane", {"Morvane": "body -2"}),
    "fire.courage": ("Dwarf", {"Dwarf": "attack +2, Courage"}),
    "fire.fire_of_wrath": ("Morvane", {"Morvane": "body -1"}),
    "water.sleep": ("Morvane", {"Morvane": "asleep"}),
    "water.veil_of_mist": ("Dwarf", {"Dwarf": "Veil of Mist"}),
    "water.water_of_healing": ("Dwarf", {"Dwarf": "body +4"}),
    "dread.ball_of_flame": ("Hero", {"Hero": "body -2"}),
    "dread.firestorm": ("Hero, Mummy 1", {"Hero": "body -3", "Mummy 1": "goes"}),
    "dread.lightning_bolt": ("Hero, Mummy 1", {"Hero": "body -2", "Mummy 1": "goes"}),
    "dread.cloud_of_dread": ("Hero, Dwarf", {"Hero": "asleep", "Dwarf": "asleep"}),
    "dread.sleep": ("Hero", {"Hero": "asleep"}),
    "dread.command": ("Hero", {"Hero": "commanded"}),
    "dread.fear": ("Hero", {"Hero": "attack -4, afraid"}),
    "dread.tempest": ("Hero", {"Hero": "loses a turn"}),
    "dread.rust": ("Dwarf", {"Dwarf": "attack -1"}),
    "dread.summon_orcs": ("", ORCS),
    "dread.summon_undead": ("", UNDEAD),
    "potion.healing": ("", {"Hero": "body +3"}),
    "potion.mending_draught": ("", {"Hero": "body +4"}),
    "potion.heroic_brew": ("", {"Hero": "attacks again"}),
    "potion.strength": ("", {"Hero": "attack +2, Potion of Strength"}),
    "potion.defense": ("", {"Hero": "defend +2, Potion of Defense"}),
    "potion.speed": ("", {"Hero": "Potion of Speed"}),
    "item.holy_water": ("Mummy 1", {"Mummy 1": "goes"}),
    "artifact.elixir_of_life": ("Elf", {"Elf": "body +6"}),
    "artifact.fortunes_longsword": ("", {"Hero": "Fortune's Longsword"}),
    "artifact.phantom_blade": ("", {"Hero": "Phantom Blade"}),
    "artifact.rod_of_telekinesis": ("Morvane", {"Morvane": "loses a turn"}),
}
# These only move miniatures, so all that the console can do is to tell the GM where.
MOVING = {"dread.escape": "reappears", "artifact.ring_of_return": "back on the stairs"}
WEAPON_DICE = {
    "weapon.dagger": 1,
    "weapon.staff": 1,
    "weapon.shortsword": 2,
    "weapon.handaxe": 2,
    "weapon.broadsword": 3,
    "weapon.longsword": 3,
    "weapon.crossbow": 3,
    "weapon.battle_axe": 4,
    "weapon.warlocks_wand": 2,
    "weapon.monks_fists": 2,
    "weapon.elven_bow": 4,
    "artifact.orcs_bane": 2,
    "artifact.spirit_blade": 3,
    "artifact.wizards_staff": 2,
    "artifact.fortunes_longsword": 3,
    "artifact.phantom_blade": 1,
}
WORN = {
    "armor.helmet": "defend +1",
    "armor.shield": "defend +1",
    "armor.chain_mail": "defend +1",
    "armor.bracers": "defend +1",
    "armor.plate_mail": "defend +2",
    "artifact.borins_armor": "defend +2",
    "artifact.wizards_cloak": "defend +1",
    "artifact.talisman_of_lore": "mind +1",
    "artifact.ring_of_fortitude": "body +1, full +1",
}
TESTED_IN_PLAY = {
    "trait.two_attacks",
    "tool.tool_kit",
    "tool.bandolier",
    "artifact.spell_ring",
    "artifact.wand_of_magic",
}


def test_no_card_is_left_out():
    shipped = {*CATALOG.skills, *CATALOG.items, *CATALOG.equipment}
    assert shipped == {*USED, *MOVING, *WEAPON_DICE, *WORN, *TESTED_IN_PLAY}


def holding(session, id):
    """A table at which someone has a card, and that figure's name."""
    is_dread = id in CATALOG.schools["dread"]
    spells = (CATALOG.skills[id],) if id in CATALOG.skills and not is_dread else ()
    hero = fighter("Hero", 5, 2, 12, mind=2, skills=spells)
    table = Table(session, SORCERER, "Mummy", heroes=["dwarf", hero, "elf"])
    table.wound(Hero=6, Dwarf=5, Elf=6)
    if id not in CATALOG.skills:
        table.give("Hero", id)
    return table, "Morvane" if is_dread else "Hero"


def figures(table):
    return {one.name: one for one in roster(table.quest)}


def changes(before, after):
    found = dict.fromkeys(before.keys() - after.keys(), "goes")
    found |= dict.fromkeys(after.keys() - before.keys(), "comes")
    for name in before.keys() & after.keys():
        moves = {key: getattr(after[name], key) - getattr(before[name], key) for key in NUMBERS}
        words = [f"{key} {move:+}" for key, move in moves.items() if move]
        if words or after[name].conditions:
            found[name] = ", ".join((*words, *after[name].conditions))
    return found


def names_of_usables(table, name):
    return [one.name for one in usables(table.quest, table[name].figure)]


@pytest.mark.parametrize("id", USED)
def test_a_card_does_just_what_it_says_and_is_crossed_off(session, id):
    table, user = holding(session, id)
    targets, expected = USED[id]
    name, before = CATALOG.card(id).name, figures(table)
    table.use_at_its_best(user, name, *filter(None, targets.split(", ")))
    assert changes(before, figures(table)) == expected
    assert name not in names_of_usables(table, user)


@pytest.mark.parametrize("id", MOVING)
def test_a_card_that_moves_miniatures_says_where_and_changes_no_figure(session, id):
    table, user = holding(session, id)
    name, before = CATALOG.card(id).name, figures(table)
    assert MOVING[id] in table.use(user, name)
    assert changes(before, figures(table)) == {}
    assert name not in names_of_usables(table, user)


@pytest.mark.parametrize("id", WEAPON_DICE)
def test_a_weapon_throws_its_dice(session, id):
    table, user = holding(session, id)
    table.attack(user, "Morvane", 0, weapon=id)
    assert table.pools == [WEAPON_DICE[id]]


@pytest.mark.parametrize("id", WORN)
def test_what_is_worn_counts(session, id):
    table = Table(session)
    before = figures(table)
    table.give("Elf", id)
    assert changes(before, figures(table)) == {"Elf": WORN[id]}


def lucky_elf(session):
    table = Table(session, SORCERER)
    table.give("Elf", "Fortune's Longsword", instead_of="Shortsword")
    table.use("Elf", "Fortune's Longsword")
    return table


SKULL, SHIELD = 1, 4
NO_BLOCKS = (SKULL,) * SORCERER.stats.defense


@pytest.mark.parametrize(("again", "lost"), [(SKULL, 2), (SHIELD, 1)])
def test_fortunes_longsword_rerolls_one_miss_of_one_attack(session, again, lost):
    table = lucky_elf(session)
    misses = (SKULL, SHIELD, SHIELD)
    table.attack_rolled("Elf", "Morvane", attacks=misses, rerolls=(again,), defends=NO_BLOCKS)
    assert table.lost("Morvane") == lost
    table.end_round()
    table.attack_rolled("Elf", "Morvane", attacks=misses, defends=NO_BLOCKS)
    assert table.lost("Morvane") == lost + 1


def test_fortunes_longsword_adds_no_die_to_three_skulls(session):
    table = lucky_elf(session)
    table.attack_rolled("Elf", "Morvane", attacks=(SKULL,) * 3, defends=NO_BLOCKS)
    assert table.lost("Morvane") == 3


def test_a_count_from_the_table_has_the_reroll_in_it_already(session):
    table = lucky_elf(session)
    table.attack("Elf", "Morvane", 1, 0)
    assert (table.pools, table.lost("Morvane")) == ([3, 4], 1)


def test_the_phantom_blade_allows_no_defence_once(session):
    table = Table(session, SORCERER)
    table.give("Elf", "Phantom Blade", instead_of="Shortsword")
    table.use("Elf", "Phantom Blade")
    table.attack("Elf", "Morvane", 1)
    assert table.lost("Morvane") == 1
    table.end_round()
    table.attack("Elf", "Morvane", 1, 1)
    assert table.lost("Morvane") == 1


def elf_with_a_phantom_blade_and_more(session):
    elf = fighter("Elf", 1, 2, 6, skills=(CATALOG.skills["air.genie"],))
    table = Table(session, SORCERER, heroes=[elf])
    table.give("Elf", "Phantom Blade", "Crossbow")
    table.use("Elf", "Phantom Blade")
    return table


def test_a_weapons_power_puts_that_weapon_first_and_helps_no_genie(session):
    table = elf_with_a_phantom_blade_and_more(session)
    table.use("Elf", "Genie", "Morvane", counts=(2, 2))
    assert table.lost("Morvane") == 0
    table.end_round()
    table.attack("Elf", "Morvane", 1)
    assert (table.pools, table.lost("Morvane")) == ([1], 1)


def test_a_weapons_power_helps_no_other_weapon(session):
    table = elf_with_a_phantom_blade_and_more(session)
    table.attack("Elf", "Morvane", 2, 2, weapon="weapon.crossbow")
    assert table.lost("Morvane") == 0


def test_an_edge_from_a_spell_helps_any_weapon(session):
    edge = CATALOG.card("Phantom Blade").at_table
    spell = CATALOG.skills["earth.pass_through_rock"].but(
        id="keen", name="Keen Edge", at_table=edge
    )
    table = Table(session, SORCERER, heroes=[fighter("Elf", 1, 2, 6, skills=(spell,))])
    table.give("Elf", "Crossbow")
    table.use("Elf", "Keen Edge")
    table.end_round()
    table.attack("Elf", "Morvane", 2)
    assert (table.pools, table.lost("Morvane")) == ([3], 2)


def test_the_spell_ring_brings_back_the_chosen_spell_once(session):
    table = Table(session, SORCERER)
    table.give("Wizard", "Spell Ring")
    table.use("Wizard", "Courage", "Elf")
    table.end_round()
    table.use("Wizard", "Tempest", "Morvane")
    table.use("Wizard", "Spell Ring", option="fire.courage")
    left = set(names_of_usables(table, "Wizard"))
    assert left & {"Courage", "Spell Ring", "Tempest"} == {"Courage"}


def test_the_wand_of_magic_allows_two_spells_a_turn_and_no_more(session):
    table = Table(session, SORCERER)
    table.give("Wizard", "Wand of Magic")
    for spell in ("Courage", "Swift Wind"):
        table.use("Wizard", spell, "Elf")
    with pytest.raises(Objection, match="has acted in this round"):
        table.use("Wizard", "Veil of Mist", "Elf")


def test_a_mind_roll_withstands_the_rod_and_command_but_not_yet_fear(session):
    table = Table(session, SORCERER)
    table.give("Elf", "Rod of Telekinesis")
    table.use("Elf", "Rod of Telekinesis", "Morvane", counts=(1,))
    table.use("Morvane", "Command", "Elf", counts=(1,))
    table.use("Morvane", "Fear", "Dwarf")
    conditions = [table[name].conditions for name in ("Morvane", "Elf", "Dwarf")]
    assert conditions == [(), (), ("afraid",)]


def test_holy_water_spares_the_living(session):
    table = Table(session, SORCERER)
    table.give("Elf", "Holy Water")
    table.use("Elf", "Holy Water", "Morvane", insist=True)
    assert table.lost("Morvane") == 0


@pytest.mark.parametrize("spell", ["Swift Wind", "Pass Through Rock", "Veil of Mist"])
def test_a_spell_for_the_next_move_ends_with_that_turn(session, spell):
    caster = fighter("Hero", skills=(CATALOG.card(spell),))
    table = Table(session, heroes=[caster, "elf"])
    table.use("Hero", spell, "Elf")
    assert table["Elf"].conditions == (spell,)
    table.end_round()
    assert table["Elf"].conditions == ()


def test_courage_lapses_when_the_last_monster_falls(session):
    table = Table(session, "Orc", "Orc")
    table.use("Wizard", "Courage", "Elf")
    table.use("Elf", "Rock Skin", "Elf")
    table.attack("Dwarf", "Orc 1", 1, 0)
    assert table["Elf"].conditions == ("Courage", "Rock Skin")
    table.attack("Barbarian", "Orc 2", 1, 0)
    assert table["Elf"].conditions == ("Rock Skin",)
