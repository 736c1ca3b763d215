"""`play`, `choices` and `choose`."""

import json

import pytest

FIELDS = {"way", "round", "over", "told", "choices", "figures", "moves"}


@pytest.fixture
def run(cli):
    return lambda *arguments: json.loads(cli(*arguments, "--format", "json"))


def until_a_blow(run, record):
    while record["choices"][0]["kind"] != "attack":
        record = run("choose", "s", record["choices"][0]["id"])
    return record


def test_a_quest_is_played_to_its_end(cli, run):
    cli("quest", "--seed", 3, "--rooms", 3, "--session", "s")
    assert [choice["kind"] for choice in run("choices", "s")["choices"]] == ["start"]
    record = run("play", "s")
    assert record.keys() >= FIELDS and (record["way"], record["round"]) == ("score", 1)
    assert record["figures"][0] == {
        "id": "hero Barbarian",
        "name": "Barbarian",
        "side": "hero",
        "square": None,
    }
    while record["choices"]:
        assert record["over"] is None
        record = run("choose", "s", record["choices"][0]["id"])
    assert record["over"] in ("won", "lost")
    assert record["over"] in cli("choices", "s")


def test_a_player_attacks_with_their_own_dice_and_only_once(cli, run):
    cli("quest", "--seed", 7, "--rooms", 8, "--session", "s")
    until_a_blow(run, run("play", "s"))
    blow = run("choices", "s", "--seat", "elf")["choices"][0]
    assert "no skulls" in cli("choose", "s", blow["id"], "--seat", "Elf", "--dice", 0)
    assert "nothing was done" in cli("choose", "s", blow["id"], "--seat", "Elf", fails=True)
    assert "Did you mean Dwarf?" in cli("choices", "s", "--seat", "Dwraf", fails=True)


def test_undo_takes_back_an_open_question_and_nothing_else(cli, run):
    cli("quest", "--seed", 7, "--rooms", 8, "--session", "s")
    before = until_a_blow(run, run("play", "s"))
    assert "Skulls" in run("choose", "s", before["choices"][0]["id"])["question"]
    cli("undo", "s")
    assert run("choices", "s")["choices"] == before["choices"]


def test_the_adventure_is_the_one_played_last_unless_another_is_named(cli, run):
    cli("quest", "--seed", 7, "--rooms", 8, "--session", "s")
    assert "no dungeon" in cli("choices", "s", "--dungeon", fails=True)
    cli("dungeon", "--seed", 7, "--session", "s")
    assert run("choices", "s")["figures"][0]["id"] == "barbarian"
    assert run("play", "s", "--quest", "--way", "reveal")["way"] == "reveal"
    assert run("play", "s", "--way", "score")["way"] == "score"
    assert run("choices", "s")["figures"][0]["id"] == "hero Barbarian"
