import json

import pytest


@pytest.fixture
def delve(cli):
    cli("dungeon", "--seed", 7, "--session", "delve")
    return "delve"


def elf(cli, kind):
    record = json.loads(cli("party", "delve", "--format", "json"))
    return next(one for one in record[kind] if one["name"] == "Elf")


def test_warriors_give_buy_and_sell(cli, delve):
    assert cli("give", delve, "dwarf", "300 gold") == "Dwarf gains 300 gold.\n"
    cli("give", delve, "Elf", "120 gold", "--from", "Dwarf")
    bought = cli("buy", delve, "Elf", "Cloak", "--price", 50, "--force")
    assert bought == "Elf buys: Cloak, for 50 gold.\n"
    assert cli("give", delve, "Wizard", "cloak", "--from", "Elf") == "Elf gives Wizard: Cloak.\n"
    sold = cli("sell", delve, "Wizard", "cloak", "--price", 20, "--force")
    assert sold == "Wizard sells: Cloak, for 20 gold.\n"
    assert (elf(cli, "warriors")["gold"], elf(cli, "heroes")["gold"]) == (70, 0)


def test_a_name_that_both_games_have(cli, delve):
    cli("give", delve, "Elf", "1 gold", "--hero")
    cli("quest", "--seed", 7, "--session", delve)
    cli("give", delve, "Elf", "10 gold")
    cli("give", delve, "Elf", "100 gold", "--warrior")
    assert (elf(cli, "warriors")["gold"], elf(cli, "heroes")["gold"]) == (100, 11)


@pytest.mark.parametrize(
    ("words", "error"),
    [
        (("buy", "Elf", "Cloak"), "with --price"),
        (("buy", "Elf", "Cloak", "--price", 5), "Elf has only 0 gold"),
        (("buy", "Elf", "Helmet", "--price", 5, "--hero"), "The armoury sets"),
        (("sell", "Barbarian", "Lantren"), "Did you mean Lantern?"),
        (("give", "Elff", "5 gold", "--warrior"), "Did you mean Elf?"),
        (("give", "Elf", "0 gold", "--from", "Dwarf"), "at least 1 gold"),
    ],
)
def test_refusals(cli, delve, words, error):
    command, *rest = words
    assert error in cli(command, delve, *rest, fails=True)
