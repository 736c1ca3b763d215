import json
import subprocess
import sys

import pytest

from gmscreen.session.files import locating


@pytest.fixture
def friday(cli):
    cli("quest", "--seed", 7, "--rooms", 22, "--session", "friday")
    cli("reveal", "friday", "E")
    return "friday"


def heroes(cli, name="friday"):
    record = json.loads(cli("party", name, "--format", "json"))
    assert record["warriors"] == []
    return {hero["name"]: hero for hero in record["heroes"]}


def test_a_night_between_quests(cli, friday):
    assert " is won." in cli("finish", friday, "--won")
    purse = heroes(cli)["Elf"]["gold"]
    assert cli("give", friday, "elf", "1,200 gold") == "Elf gains 1200 gold.\n"
    cli("give", friday, "Elf", "heroic brew")
    cli("buy", friday, "Elf", "battle axe")
    cli("sell", friday, "Elf", "Shortsword")
    cli("give", friday, "Dwarf", "25 gold", "--from", "Elf")
    cli("quest", "--session", friday)
    elf = heroes(cli)["Elf"]
    assert (elf["id"], elf["body"], elf["dead"]) == ("hero Elf", 6, False)
    assert (elf["equipment"], elf["items"][-1]) == (["Battle Axe"], "Heroic Brew")
    assert elf["gold"] == purse + 1200 - 450 + 75 - 25
    assert "Uses: Battle Axe" in cli("party", friday)


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (("buy", "Elf", "Plate Mail"), "Plate Mail costs 850 gold, and Elf has 0."),
        (("buy", "Wizard", "Helmet"), "Wizard cannot use the Helmet (wizard). Add --force"),
        (("buy", "Elf", "Helmit"), "The armoury has no Helmit. Did you mean Helmet?"),
        (("buy", "Elf", "spirit blade"), "The armoury does not sell Spirit Blade."),
        (("buy", "Elv", "Dagger"), "Nobody in the party is called Elv. Did you mean Elf?"),
        (("sell", "Elf", "Helmet"), "Elf has no Helmet."),
        (("give", "Elf", "Helmit"), "No pack has an item called Helmit. Did you mean Helmet?"),
        (("give", "Elf", "2,5 gold"), "Gold must be a whole number"),
        (("give", "Elf", "9999999 gold"), "Gold must be a whole number"),
        (("give", "Elf", "600 gold", "--from", "Wizard"), "Wizard has only 500 gold."),
        (("finish", "--won"), "This quest has ended."),
        (("finish", "--won", "--lost"), "Give only one"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(cli, session, command, why):
    name = session.name
    cli("quest", "--rooms", 4, "--session", name)
    cli("finish", name, "--force")
    cli("give", name, "Wizard", "500 gold")
    before = session.path.read_bytes()
    assert why in cli(command[0], name, *command[1:], fails=True)
    assert session.path.read_bytes() == before


def test_commands_need_no_textual_or_numba_and_a_new_quest_says_how_the_last_ended(friday):
    code = (
        "import sys; from gmscreen.cli.main import gmscreen\n"
        "for line in sys.argv[1:]: gmscreen(line.split(), standalone_mode=False)\n"
        "assert not {'textual', 'numba'} & set(sys.modules)"
    )
    lines = [
        "quest --session friday --format json",
        "give friday Elf 200",
        "buy friday Elf helmet",
        "sell friday Elf helmet",
        "finish friday --force",
        "party friday",
    ]
    done = subprocess.run([sys.executable, "-c", code, *lines], capture_output=True, check=True)
    with locating.open_session(locating.named(friday)) as session:
        first = session.state.campaign.chronicle[0]
    assert done.stderr.decode().startswith(f"{first.title} is abandoned. New quest: ")
    assert json.loads(done.stdout.splitlines()[0])["rooms"]
