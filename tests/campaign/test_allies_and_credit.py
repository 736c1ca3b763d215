"""The finer points of mercenaries, credit and chipping in."""

import pytest

from gmscreen.base.errors import GmError
from gmscreen.campaign import armoury, ending, shopping
from gmscreen.heroes.items import item_of
from gmscreen.quest.scenario.story import Reward


def with_a_scout(company):
    company.add("Elf", gold=armoury.on_offer("Scout", company.session.catalog).price)
    company.buy("Elf", "Scout")
    company.set_out()


def test_a_scroll_of_a_card_with_a_price_fetches_nothing(company):
    potion = item_of(company.session.catalog.card("Potion of Speed"))
    assert armoury.selling_price(potion) == 100
    assert armoury.selling_price(potion.but(form="scroll")) == 0


def test_credit_is_kept_when_gold_buys_a_potion(company):
    company.set_out(reward=Reward(gear_worth=250))
    company.finish("won")
    company.add("Elf", gold=200)
    company.buy("Elf", "Potion of Speed")
    assert (company["Elf"].gold, company.things("party")) == (0, ["Armoury credit of 250 gold"])


def test_twelve_mercenaries_are_the_most(company):
    company.add("Elf", gold=10_000)
    for _ in range(12):
        company.buy("Elf", "Scout")
    with pytest.raises(GmError, match="at most 12"):
        company.buy("Elf", "Scout")


def test_a_mercenary_does_not_go_on_alone(company):
    with_a_scout(company)
    for name in ("Barbarian", "Dwarf", "Elf", "Wizard"):
        assert ending.as_it_stands(company.play) == "abandoned"
        company.hurt(name)
    assert ending.as_it_stands(company.play) == "lost"


def test_a_mercenary_does_not_shop_and_leaves_his_gold_with_the_party(company):
    with_a_scout(company)
    company.add("Scout", gold=30)
    assert company["Scout"] not in shopping.shoppers(company.play)
    company.finish("abandoned")
    assert company["party"].gold == 30


def test_the_richest_chips_in_first(company):
    catalog = company.session.catalog
    for name, gold in (("Barbarian", 50), ("Dwarf", 25), ("Wizard", 300)):
        company.add(name, gold=gold)
    helmet = shopping.Purchase(company["Dwarf"], catalog.card("Helmet"))
    after = company.play.during(shopping.buy_together(company.play, helmet, catalog))
    assert [hero.gold for hero in after.heroes] == [50, 0, 0, 200]
