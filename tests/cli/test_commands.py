import json
import os
import subprocess
import sys
from pathlib import Path

import pytest


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def test_roll_with_real_dice(cli):
    (roll,) = lines(cli("roll", "heroquest.room_content", "--dice", "3,4", "--format", "json"))
    assert (roll["table"], roll["dice"], roll["total"], roll["text"]) == (
        "heroquest.room_content",
        [3, 4],
        7,
        "Peril",
    )
    assert lines(cli("roll", "2d6 + 1", "--format", "json"))[0]["table"] is None


def test_repeated_draws_go_through_the_deck(cli):
    cards = [
        roll["text"]
        for roll in lines(cli("roll", "heroquest.artifacts", "--times", 28, "--format", "json"))
    ]
    assert len(set(cards[:14])) == len(set(cards[14:])) == 14


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["roll", "2dH"], "not dice"),
        (["roll", ""], "Give dice"),
        (["roll", "heroquest.peril"], "Did you mean heroquest.perils"),
        (["roll", "2d6", "--dice", "7,1"], "not 7"),
        (["quest", "--rooms", "0"], "at least one room"),
        (["dungeon", "--seed", 2**53 - 1, "--count", 2], "past the greatest"),
        (["replay", "nowhere", "--speed", "nan"], "must be a number"),
        (["show", "nowhere"], "no session nowhere"),
        (["undo", "a:b"], "session's name"),
        (["check", "missing.toml"], "Cannot read missing.toml"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, message):
    (line,) = cli(*arguments, fails=True).splitlines()
    assert message in line


def test_quests_count_up_from_the_seed_and_cap_at_22_rooms(cli):
    quests = lines(cli("quest", "--seed", 5, "--count", 3, "--rooms", 30, "--format", "json"))
    assert [(quest["seed"], len(quest["rooms"])) for quest in quests] == [(5, 22), (6, 22), (7, 22)]
    assert quests[1:2] == lines(cli("quest", "--seed", 6, "--rooms", 30, "--format", "json"))


def test_a_session_from_the_command_line(cli):
    def shown():
        return json.loads(cli("show", "friday", "--format", "json"))["quest"]

    (quest,) = lines(cli("quest", "--seed", 5, "--session", "friday", "--format", "json"))
    assert shown() == quest
    assert quest["title"] in cli("show", "friday")
    assert "Rerolled" in cli("reroll", "friday", "quest/rooms")
    rerolled = shown()
    assert rerolled != quest
    assert "Undid: Rerolled" in cli("undo", "friday")
    assert shown() == quest
    cli("redo", "friday")
    assert shown() == rerolled


def test_commands_start_without_textual_or_numba_and_ignore_the_locale():
    code = (
        "import sys, gmscreen.__main__ as m\n"
        "try: m.main()\n"
        "finally: assert not {'textual', 'numba'} & set(sys.modules)"
    )
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run(
        [sys.executable, "-c", code, "quest"], capture_output=True, env=environment, check=True
    )
    assert "≡≡" in done.stdout.decode()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("command", ["quest", "export s"])
def test_output_to_a_full_disk(cli, command):
    cli("quest", "--session", "s")
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [sys.executable, "-m", "gmscreen", *command.split()],
            stdout=full,
            stderr=subprocess.PIPE,
        )
    assert (done.returncode, done.stderr) == (1, b"Error: Cannot go on: No space left on device.\n")
