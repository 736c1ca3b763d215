"""What each class may use, and what a hero takes up when a hand is left empty."""

import random

import pytest

from gmscreen.campaign.quotes import quotes
from gmscreen.catalog.entries import DISARMS
from gmscreen.catalog.loadout import conflicts
from gmscreen.heroes.items import item_of
from gmscreen.heroes.outfitting import against_readying, readying
from gmscreen.heroes.party import Party
from gmscreen.quest.play import belongings
from gmscreen.quest.play.belongings import carried
from gmscreen.quest.play.state import Play
from gmscreen.session.actions import party
from tests.playtest.cases import CATALOG, carrying, party_of
from tests.quest.drawn import monster
from tests.quest.table import Table

WEAPONS = {"Dagger", "Staff", "Shortsword", "Handaxe", "Crossbow"}
HEAVY_WEAPONS = {"Broadsword", "Longsword", "Battle Axe"}
METAL = {"Helmet", "Chain Mail", "Plate Mail"}
COMMON_GEAR = WEAPONS | HEAVY_WEAPONS | METAL | {"Shield", "Bracers"}


def thing(name):
    return item_of(CATALOG.gear_named(name))


def in_use(hero):
    return {gear.name for gear in hero.gear}


@pytest.fixture
def axeman(company):
    company.add("Barbarian", gold=2000)
    company.buy("Barbarian", "Shield")
    company.buy("Barbarian", "Battle Axe")
    assert in_use(company["Barbarian"]) == {"Battle Axe"}
    return company


@pytest.mark.parametrize(
    ("action", "name", "more"),
    [
        (party.equip, "Shield", {}),
        (party.equip, "Broadsword", {}),
        (party.drop, "Battle Axe", {}),
        (party.give, "Battle Axe", {"to": "Dwarf"}),
    ],
)
def test_a_hero_without_his_axe_takes_up_sword_and_shield(axeman, action, name, more):
    told = axeman.do(action, who="Barbarian", item=carried(axeman["Barbarian"], name), **more)
    assert "Barbarian takes up the" in told
    assert in_use(axeman["Barbarian"]) == {"Broadsword", "Shield"}
    assert axeman["Barbarian"].loadout.weapons[0].dice == 3


def test_a_hero_who_sells_his_armour_puts_the_old_one_on(axeman):
    axeman.buy("Barbarian", "Chain Mail")
    axeman.buy("Barbarian", "Plate Mail")
    assert "takes up the Chain Mail" in axeman.sell("Barbarian", "Plate Mail")
    assert in_use(axeman["Barbarian"]) == {"Battle Axe", "Chain Mail"}


def test_a_hero_who_puts_his_weapon_away_stays_unarmed(axeman):
    axeman.do(party.put_away, who="Barbarian", item=carried(axeman["Barbarian"], "Battle Axe"))
    axeman.sell("Barbarian", "Shield")
    assert in_use(axeman["Barbarian"]) == set()


def test_a_hero_whose_sword_is_ruined_takes_up_the_best_that_he_may(session):
    rust = CATALOG.skill_named("Rust", is_monster=True)
    table = Table(session, monster(CATALOG, "Orc", (5, 1), id="caster").but(spells=(rust,)))
    for name in ("Dagger", "Handaxe", "Wizard's Staff"):
        session.do(lambda context, name=name: party.add(context, "Barbarian", name))
    table.use("Orc 1", "Rust", "Barbarian", option="weapon.broadsword")
    assert in_use(table["Barbarian"].figure) == {"Handaxe"}


@pytest.mark.parametrize("seed", range(30))
def test_nobody_is_left_unarmed_beside_a_weapon_that_fits(seed):
    rng = random.Random(seed)
    (hero,) = party_of("barbarian")
    for name in rng.choices(sorted(COMMON_GEAR), k=8):
        hero = hero.gaining(thing(name))
    play = Play(party=Party((hero,)))
    while hero.inventory:
        item = rng.choice(hero.inventory)
        if item.readied:
            play = play.after(belongings.drop(play, hero.id, item))
        else:
            play = play.after(belongings.equip(play, hero.id, item))
            assert in_use(play.heroes[0]) == in_use(readying(hero, item))
        (hero,) = play.heroes
        assert not conflicts(hero.as_fighter())
        taken = {slot for gear in hero.gear for slot in gear.slots}
        fitting = [one for one in hero.inventory if taken.isdisjoint(one.gear.slots)]
        assert not [one for one in fitting if one.gear.slot == "weapon"]


@pytest.mark.parametrize(
    ("id", "barred"),
    [
        ("bard", set()),
        ("druid", METAL),
        ("knight", set()),
        ("warlock", COMMON_GEAR - {"Dagger", "Staff", "Bracers"}),
        ("rogue", METAL | {"Shield"}),
        ("monk", COMMON_GEAR - WEAPONS),
        ("berserker", {"Crossbow"}),
        ("explorer", set()),
    ],
)
def test_what_each_class_may_not_use(id, barred):
    (hero,) = party_of(id)
    assert {name for name in COMMON_GEAR if against_readying(hero, thing(name))} == barred
    assert not any(against_readying(hero, item) for item in hero.inventory)


@pytest.mark.parametrize(("id", "name"), [("warlock", "Warlock's Wand"), ("rogue", "Bandolier")])
def test_a_classs_own_gear_is_shown_and_allowed_only_to_it(id, name):
    wizard, owner = party_of("wizard", id)
    assert against_readying(wizard, thing(name))
    assert not against_readying(owner.but(traits=()), thing(name))
    for heroes in [(wizard,), (wizard, owner)]:
        shown = {quote.offer.name for quote in quotes(Party(heroes), wizard, CATALOG)}
        assert (name in shown) == (owner in heroes)


def test_what_the_classes_have_for_nothing():
    bard, knight, rogue = party_of("bard", "knight", "rogue")
    worn = [thing(name).gear for name in ("Bracers", "Helmet", "Shield")]
    assert bard.loadout.defense == 3
    assert [carrying(bard, gear).loadout.defense for gear in worn] == [4, 3, 3]
    assert carrying(knight, thing("Plate Mail").gear).loadout.movement_dice == 2
    assert rogue.has(DISARMS)
