import pytest

from gmscreen.base.errors import GmError
from gmscreen.base.words import number, plural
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
