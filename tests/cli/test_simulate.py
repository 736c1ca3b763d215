"""`gmscreen simulate`."""

import csv
import io
import json
import signal
import subprocess
import sys
import time

import pytest

from tests.helpers import AWKWARD_NAMES


def test_with_no_arguments_a_barbarian_fights_an_orc(cli):
    said = cli("simulate")
    assert all(words in said for words in ("1,000 fights", "Barbarian", "Orc"))


def test_the_formats_agree(cli):
    arguments = ("simulate", "--team1", "ELF, Dwarf", "--team2", "3 mummies, 2 Orcs")
    record = json.loads(cli(*arguments, "--seed", 4, "--format", "json"))
    assert record["draws"] + sum(team["wins"] for team in record["teams"]) == record["iterations"]
    for form, delimiter in (("csv", ","), ("tsv", "\t")):
        rows = csv.DictReader(
            io.StringIO(cli(*arguments, "--seed", 4, "--format", form)), delimiter=delimiter
        )
        wins = [int(row["value"]) for row in rows if row["measure"] == "wins"]
        assert wins == [team["wins"] for team in record["teams"]]


@pytest.mark.parametrize(("form", "delimiter"), [("csv", ","), ("tsv", "\t")])
def test_names_stay_text_in_spreadsheets(cli, write, form, delimiter):
    team = [{"template": "orc", "name": name} for name in [*AWKWARD_NAMES, "a\x1b[2J\t,b"]]
    path = write("c.json", json.dumps({"schemaVersion": 1, "teams": [team, [{"template": "elf"}]]}))
    rows = csv.DictReader(io.StringIO(cli("simulate", path, "--format", form)), delimiter=delimiter)
    wanted = {name.replace("=", "'=") for name in AWKWARD_NAMES}
    assert {row["figure"] for row in rows} == {*wanted, "a\ufffd[2J ,b", "Elf", ""}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--team2", "gobiln"), "Did you mean Goblin"),
        (("--team1", "999999999 orcs"), "limit is 128"),
        (("--team1", ""), "nobody"),
        (("--iterations", 0), "iterations"),
        (("--iterations", 10**10), "iterations"),
        (("--distance", "far"), "adjacent, short"),
        (("missing.json",), "missing.json"),
    ],
)
def test_bad_arguments(cli, arguments, message):
    assert message in cli("simulate", *arguments, fails=True)


def test_a_log_replaces_no_file_unasked(cli, write):
    path = write("log.txt", "mine")
    assert "--force" in cli("simulate", "--log", path, fails=True)
    assert path.read_text() == "mine"
    cli("simulate", "--log", path, "--force", "--iterations", 12)
    assert path.read_text(encoding="utf-8").count("Fight ") == 12


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_reports_the_fights_so_far_and_keeps_their_log(tmp_path):
    command = [
        sys.executable,
        "-m",
        "gmscreen",
        "simulate",
        "--iterations",
        "1000000000",
        "--format",
        "json",
    ]
    process = subprocess.Popen(
        [*command, "--log", "log"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )
    while process.poll() is None and not any(
        path.stat().st_size for path in tmp_path.glob(".gmscreen-*")
    ):
        time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    out, errors = process.communicate()
    assert (process.returncode, errors.startswith("Stopped after")) == (130, True)
    assert (tmp_path / "log").read_text(encoding="utf-8").count("Fight ") == json.loads(out)[
        "iterations"
    ]
