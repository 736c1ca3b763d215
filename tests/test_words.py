import pytest

from gmscreen.base.errors import GmError
from gmscreen.base.words import counted, number, plural
from gmscreen.battle.setup import Controls


@pytest.mark.parametrize("typed", ["10000", " 10,000 ", "10_000", "+10000"])
def test_thousands_may_be_grouped(typed):
    assert (
        number(typed, "Gold", 0, 10**6)
        == Controls().amended({"iterations": typed}).iterations
        == 10_000
    )


@pytest.mark.parametrize("typed", ["2,5", "10.000", "1,00", "1_0", ",5", "5,", "0,500", "1,0000"])
def test_a_number_that_can_be_read_two_ways_is_refused(typed):
    with pytest.raises(GmError, match="Gold must be a whole number"):
        number(typed, "Gold", 0, 10**6)
    for control in ("iterations", "log_buffer", "round_limit", "seed", "first_team", "frontage"):
        with pytest.raises(GmError, match="should be a whole number"):
            Controls().amended({control: typed})


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("Swordsman", "Swordsmen"),
        ("Orc Shaman", "Orc Shamans"),
        ("Human", "Humans"),
        ("Talisman of Lore", "Talismans of Lore"),
        ("Dwarf", "Dwarves"),
        ("Thief", "Thieves"),
        ("Orc Chief", "Orc Chiefs"),
        ("Throwing Knife", "Throwing Knives"),
        ("Mummy", "Mummies"),
        ("Torch", "Torches"),
        ("Skaven", "Skaven"),
        ("die", "dice"),
    ],
)
def test_plurals(one, many):
    assert plural(one) == many


@pytest.mark.parametrize(
    ("one", "two"),
    [
        ("Gem (35 gold)", "2 Gems (35 gold each)"),
        ("Bag of rubies (1,200 gold)", "2 Bags of rubies (1,200 gold each)"),
        ("Elven Bow (4 dice at range 12)", "2 Elven Bows (4 dice at range 12)"),
        ("Ruby worth 50 gold", "2 Rubies worth 50 gold"),
        ("Scroll: Courage", "2 Scrolls: Courage"),
        ("Skeleton in chains", "2 Skeletons in chains"),
        ("25 gold", "2 × 25 gold"),
        ("a rusty key", "2 × a rusty key"),
        ("Sorceress", "2 Sorceresses"),
        ("hero", "2 heroes"),
        ("combat die", "2 combat dice"),
        ("Dragon's tooth", "2 Dragon's teeth"),
    ],
)
def test_the_noun_is_what_is_counted(one, two):
    assert counted(2, one) == two
