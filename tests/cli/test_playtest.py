"""The `playtest` command."""

import json
import signal

import pytest

from gmscreen.quest.playtest.engine import Playtest
from gmscreen.session.playtesting import DISCLAIMER


@pytest.fixture
def played(cli):
    cli("quest", "--seed", 7, "--session", "friday")

    def play(*arguments, source="friday"):
        output = cli("playtest", source, "--runs", 60, "--format", "json", *arguments)
        return [json.loads(line) for line in output.splitlines()]

    return play


def test_there_is_one_result_a_style_in_counts_on_any_number_of_threads(played):
    careful, reckless = played("--threads", 1)
    assert (careful["style"], reckless["style"]) == ("careful", "reckless")
    assert sum(careful[key] for key in ("successes", "defeats", "given_up", "unfinished")) == 60
    assert careful["any_death"] < reckless["any_death"] <= 60
    areas = [*careful["rooms"], careful["corridors"]]
    heroes = [hero for hero in careful["heroes"] if not hero["ally"]]
    assert sum(area["deaths"] for area in areas) == sum(hero["deaths"] for hero in heroes) > 0
    assert played("--threads", 3, "--style", "reckless,careful") == [reckless, careful]
    assert played("--seed", 1)[0]["mean_rounds"] != careful["mean_rounds"]


@pytest.mark.parametrize("switch", ["--loot", "--clear", "--ruthless"])
def test_a_switch_changes_the_plays(cli, played, switch):
    # This quest can be won with rooms left to clear.
    cli("quest", "--seed", 8, "--session", "saturday")
    switched, usual = played(switch, source="saturday"), played(source="saturday")
    assert switched[0]["rooms"] != usual[0]["rooms"]


@pytest.mark.parametrize("name", ["quest.toml", "quest.xml"])
def test_a_file_plays_as_it_does_once_imported(cli, played, name):
    cli("export", "friday", "-o", name)
    cli("import", name, "--session", "imported")
    assert played(source=name) == played(source="imported")


def test_another_party_plays(played):
    (result,) = played("--party", "2 barbarians, elf", "--style", "careful")
    heroes = [hero for hero in result["heroes"] if not hero["ally"]]
    assert [hero["name"] for hero in heroes] == ["Barbarian 1", "Barbarian 2", "Elf"]


def test_a_party_may_carry_gear_and_stats(played):
    (plain,) = played("--party", "dwarf", "--style", "careful")
    (strong,) = played("--party", "dwarf with battle axe and body 90", "--style", "careful")
    assert strong["any_death"] < plain["any_death"]


def test_a_quest_in_play_goes_on_from_there_unless_from_the_start(cli, played):
    before = played()
    cli("reveal", "friday", "D", "--force")
    assert played() != before
    assert played("--from-start") == before


def test_the_text_names_what_is_left_out_and_a_play_to_watch(cli, played):
    text = cli("playtest", "friday", "--runs", 60)
    assert DISCLAIMER in text and "Left out: throwing the Dagger" in text
    careful, _ = played()
    deaths = [f"{hero['name']} dies." for hero in careful["heroes"]]
    for number in range(careful["first_death"] + 1):
        log = cli("playtest", "friday", "--watch", number)
        assert any(death in log for death in deaths) == (number == careful["first_death"])


def test_ctrl_c_prints_the_plays_so_far(cli, played, monkeypatch):
    waves = Playtest.waves

    def interrupted(run):
        for results in waves(run, step=10):
            yield results
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Playtest, "waves", interrupted)
    assert "Stopped after 10 of 2,000 plays" in cli("playtest", "friday", fails=True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["friday", "--style", "bold"], "no style"),
        (["friday", "--party", ""], "nobody"),
        (["friday", "--party", "30 elves"], "24"),
        (["saturday"], "no session"),
        (["missing.toml"], "missing.toml"),
        (["cave"], "no quest"),
    ],
)
def test_bad_input_is_explained(cli, played, arguments, words):
    cli("dungeon", "--session", "cave")
    assert words in cli("playtest", *arguments, fails=True)
