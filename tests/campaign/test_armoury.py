import pytest

from gmscreen.base.errors import GmError, Objection
from gmscreen.campaign import armoury
from gmscreen.session.actions import campaign, teams
from tests.catalog.packs import PIKE, pack

# Each ware's price, and whether the Wizard may use it.
WARES = {
    "Dagger": (25, True),
    "Staff": (100, True),
    "Helmet": (125, False),
    "Shortsword": (150, False),
    "Shield": (150, False),
    "Handaxe": (200, False),
    "Tool Kit": (250, True),
    "Broadsword": (250, False),
    "Longsword": (350, False),
    "Crossbow": (350, False),
    "Battle Axe": (450, False),
    "Chain Mail": (500, False),
    "Bracers": (550, True),
    "Plate Mail": (850, False),
    "Potion of Speed": (200, True),
    "Warlock's Wand": (125, False),
    "Bandolier": (300, False),
    "Holy Water": (400, True),
}


def in_use(company, who):
    return sorted(gear.name for gear in company[who].gear)


def test_prices_and_the_wizards_limits(company):
    company.add("Wizard", gold=10_000)
    found = {}
    for ware in armoury.wares(company.session.catalog):
        try:
            company.buy("Wizard", ware.name)
        except Objection:
            found[ware.name] = (ware.price, False)
        else:
            found[ware.name] = (ware.price, True)
    assert found == WARES
    assert company["Wizard"].gold == 10_000 - sum(price for price, may in WARES.values() if may)


def test_slots(company):
    company.add("Barbarian", gold=10_000)
    for ware in ("Helmet", "Shield", "Chain Mail", "Plate Mail", "Crossbow"):
        company.buy("Barbarian", ware)
    assert in_use(company, "Barbarian") == [
        "Broadsword",
        "Crossbow",
        "Helmet",
        "Plate Mail",
        "Shield",
    ]
    assert company["Barbarian"].loadout.defense == 6
    company.buy("Barbarian", "Battle Axe")
    assert in_use(company, "Barbarian") == ["Battle Axe", "Crossbow", "Helmet", "Plate Mail"]


def test_what_is_bought_against_a_class_rule_is_only_carried(company):
    company.add("Wizard", gold=125)
    company.buy("Wizard", "Helmet", insist=True)
    assert (company.things("Wizard"), in_use(company, "Wizard")) == (
        ["Dagger", "Helmet"],
        ["Dagger"],
    )


def test_the_common_purse_makes_up_what_is_short(company):
    company.add("Elf", gold=100)
    company.add("party", gold=60)
    assert "The common purse pays 25." in company.buy("Elf", "helmet")
    assert (company["Elf"].gold, company["party"].gold) == (0, 35)


def test_the_spare_is_sold_first_and_an_artifact_not_at_all(company):
    company.add("Wizard", "Dagger")
    company.add("Wizard", "Spell Ring")
    assert company.sell("Wizard", "dagger") == "Wizard sells the Dagger for 12 gold."
    assert "Dagger" in in_use(company, "Wizard")
    with pytest.raises(GmError, match="it has no price"):
        company.sell("Wizard", "Spell Ring")


def test_a_dismissed_mercenary_leaves_what_he_was_lent_and_takes_his_own(company):
    company.add("Elf", "Helmet", gold=75)
    company.buy("Elf", "Crossbowman")
    company.give("Elf", "Helmet", to="Crossbowman")
    company.do(campaign.dismiss, who="Crossbowman")
    assert company.things("party") == ["Helmet"]


def test_a_pack_adds_a_ware(company, write):
    pike = PIKE | {"atTable": {"price": 300, "notFor": ["wizard"]}}
    company.do(teams.add_pack, path=write("pike.json", pack(equipment=[pike])))
    company.add("party", gold=300)
    with pytest.raises(Objection, match="Wizard cannot use the Pike"):
        company.buy("Wizard", "pike")
    company.buy("Elf", "pike")
    assert in_use(company, "Elf") == ["Pike"]
    assert company.sell("Elf", "Pike").endswith("for 150 gold. Elf takes up the Shortsword.")


def test_a_hero_with_bare_hands_loses_nothing_by_a_crossbow(company):
    company.sell("Elf", "Shortsword")
    company.add("Elf", "Crossbow")
    assert in_use(company, "Elf") == ["Crossbow"]
