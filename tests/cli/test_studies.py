"""`gmscreen compare`, `sweep` and `solve`, and the formats of results."""

import csv
import io
import json
import re

import pytest
from markdown_it import MarkdownIt

ONES = ("barbarian", "barbarian with longsword", "barbarian with battle axe and helmet")
TWOS = ("3 orcs", "gargoyle with body 5")
PAIRS = [f"--team1={team}" for team in ONES] + [f"--team2={team}" for team in TWOS]
NAME = "=[b]*x*|<i>[/code]"


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def test_each_cell_agrees_with_simulate(cli):
    options = ("--seed", 4, "--distance", "short", "--format", "json")
    cells = records(cli("compare", *PAIRS, *options))
    assert [(cell["team1"], cell["team2"]) for cell in cells] == [
        (one, two) for one in ONES for two in TWOS
    ]
    assert [cell.pop("noise") for cell in cells] == ["a", "a", "a", "a", "", ""]
    for cell in cells:
        teams = ("--team1", cell.pop("team1"), "--team2", cell.pop("team2"))
        assert cell == json.loads(cli("simulate", *teams, *options))


def test_solve_picks_the_nearest_of_the_sweep(cli):
    options = ("--team2", "gargoyle", "--seed", 2, "--to", 9, "--format", "json")
    swept = records(cli("sweep", *options))
    assert [point["setting"] for point in swept] == list(range(1, 10))
    nearest = min(swept, key=lambda point: abs(point["teams"][0]["wins"] - 3000))
    found = json.loads(cli("solve", "--win", "30%", *options))
    assert found == nearest | {"chance_of": "win", "target": 0.3, "reached": True}
    assert "Nothing from 1 to 2 gives 99%" in cli("solve", "--death", 99, "--to", 2)


def test_results_say_who_fought(cli):
    battle = ("simulate", "--team1", "elf with helmet", "--team2", "gargoyle with body 37, yeti")
    for form in ("text", "markdown", "bbcode", "json"):
        said = cli(*battle, "--format", form)
        for words in ("Gargoyle with Body 37", "Helmet", "Rock Skin", "Never used: Pass", "hug"):
            assert words in said
    rows = csv.DictReader(io.StringIO(cli(*battle, "--format", "csv")))
    assert rows.fieldnames == ["team", "figure", "measure", "value", "low_95", "high_95"]
    values = {(row["figure"], row["measure"]): float(row["value"]) for row in rows}
    assert values["Gargoyle", "body"] == 37
    assert values["Elf", "equipment: Helmet"] == values["Elf", "left_out: Pass Through Rock"] == 1


@pytest.mark.parametrize("command", [["simulate"], ["compare"], ["sweep"], ["solve", "--win=50"]])
def test_names_stay_text(cli, write, command):
    teams = [[{"template": "elf", "name": NAME}], [{"template": "orc", "name": NAME}]]
    path = write("c.json", json.dumps({"schemaVersion": 1, "teams": teams}))

    def said(form):
        return cli(*command, path, "--iterations", 50, "--format", form)

    tokens = MarkdownIt().enable("table").parse(said("markdown"))
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} == {"text"}
    assert any(NAME in child.content for child in inline)
    assert sum(token.type == "table_open" for token in tokens) == 1
    assert NAME.replace("[", "\uff3b").replace("]", "\uff3d") in said("bbcode")
    assert re.findall(r"\[/code\]|=\[", said("bbcode")) == ["[/code]"]
    cells = [cell for row in csv.reader(io.StringIO(said("csv"))) for cell in row]
    assert not any(cell.startswith("=") for cell in cells)
