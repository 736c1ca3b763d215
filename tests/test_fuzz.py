"""Damaged table files, packs, quests, heroes and boxes give a result or one of our messages."""

import copy
import json
import random
import tomllib
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
from click.testing import CliRunner

from gmscreen.base.errors import GmError
from gmscreen.base.files import data_files, home, shipped
from gmscreen.cli.main import gmscreen
from gmscreen.session.game_data import BOX, box_path
from gmscreen.session.owning import shelves
from tests.battle.baseline import SCENARIOS
from tests.catalog.packs import pack
from tests.formats.quest_files import CELLAR

ODD = [
    0,
    -1,
    1,
    7,
    100,
    10**30,
    1.5,
    True,
    "",
    " ",
    "0",
    "1D6",
    "D0",
    "2-1",
    "x",
    "Orc",
    "kind of",
    "[/",
    "9 x on 4+",
]
ODD += [
    [],
    {},
    [[]],
    [{}],
    ["x"],
    {"x": "y"},
    {"monster": "0 x"},
    "heroquest.perils",
    "warhammer_quest.master",
]


def places(data):
    for key in (
        range(len(data)) if isinstance(data, list) else data if isinstance(data, dict) else ()
    ):
        yield data, key
        yield from places(data[key])


def mutated(rng, data, odd):
    data = copy.deepcopy(data)
    for _ in range(rng.randint(1, 2)):
        everywhere = list(places(data))
        (holder, key), (other, its_key) = rng.choice(everywhere), rng.choice(everywhere)
        alike = [h[k] for h, k in everywhere if k == key]
        if rng.random() < 0.25 and len(everywhere) > 30:
            del holder[key]
        else:
            holder[key] = copy.deepcopy(
                rng.choice([rng.choice(odd), rng.choice(alike), other[its_key]])
            )
    return data


def toml(value):
    if isinstance(value, dict):
        return (
            "{"
            + ", ".join(f"{json.dumps(key)} = {toml(item)}" for key, item in value.items())
            + "}"
        )
    return (
        f"[{', '.join(map(toml, value))}]"
        if isinstance(value, list)
        else json.dumps(value, ensure_ascii=False)
    )


def outcome(*arguments):
    result = CliRunner().invoke(gmscreen, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0 or "Error: " in result.stderr
    return result.exit_code


def fuzz_tables(game, command, rounds, write):
    rng, outcomes = random.Random(1), Counter()
    files = [
        tomllib.loads(path.read_text(encoding="utf-8"))
        for path in data_files(shipped() / game, ".toml")
    ]
    entries = [
        (kind, entry)
        for file in files
        for kind in ("table", "profile")
        for entry in file.get(kind, ())[:25]
    ]
    for number in range(rounds):
        kind, entry = rng.choice(entries)
        path = write(f"{number}.toml", f"{kind} = [{toml(mutated(rng, entry, ODD))}]")
        outcomes[outcome(command, "--seed", number, "--count", 2, "--tables", path)] += 1
    return outcomes


def fuzz_packs(rounds, write):
    rng, outcomes = random.Random(1), Counter()
    battle = json.loads(pack()) | {
        "teams": [[{"template": "ranger"}], [{"template": "orc", "stats": {"body": 3}}]]
    }
    samples = [battle, json.loads(SCENARIOS[2].read_text(encoding="utf-8"))]
    for number in range(rounds):
        path = write(
            "fuzzed.json", json.dumps(mutated(rng, samples[number % 2], [*ODD, None, float("inf")]))
        )
        outcomes[
            outcome("check", path)
            or outcome("simulate", path, "--iterations", 3, "--log", "log", "--force")
        ] += 1
    return outcomes


@pytest.mark.parametrize(
    ("game", "command"), [("heroquest", "quest"), ("warhammer_quest", "dungeon")]
)
def test_tables(game, command, write):
    assert fuzz_tables(game, command, 200, write).keys() == {0, 1}


def test_packs_and_configurations(write):
    assert fuzz_packs(300, write).keys() == {0, 1}


@pytest.mark.parametrize("suffix", ["json", "toml"])
def test_damaged_bytes(suffix, write):
    rng = random.Random(1)
    clean = (
        pack().encode()
        if suffix == "json"
        else (shipped() / "heroquest" / "contents.toml").read_bytes()
    )
    for number in range(100):
        at = rng.randrange(len(clean))
        damaged = clean[:at] + rng.randbytes(rng.randint(0, 3)) + clean[at + rng.randint(0, 40) :]
        assert outcome("check", write(f"{number}.{suffix}", damaged)) in (0, 1)


def fuzz_quest_files(rounds, write):
    rng = random.Random(1)
    outcomes = Counter()
    odd = [*ODD, False, [3, 4], [99, 0], [-1, 2], [[0, 0], [0, 1]], "A", "\x1b[2J", "Wizard"]
    for number in range(rounds):
        keys = mutated(rng, tomllib.loads(CELLAR), odd)
        text = as_toml(keys)
        if number % 10 == 0:
            text = CELLAR[: rng.randrange(len(CELLAR))]
        failed = outcome("import", write("fuzzed.toml", text), "--session", "fuzzed")
        outcomes[failed] += 1
        if not failed:
            outcome("reveal", "fuzzed", "B", "--force")
            assert outcome("export", "fuzzed", "-o", "again.toml", "--force") == 0
            assert outcome("check", "again.toml") == 0
            assert outcome("export", "fuzzed", "--format", "md") == 0
            assert outcome("undo", "fuzzed") == 0
    return outcomes


def test_damaged_quest_files(write):
    outcomes = fuzz_quest_files(80, write)
    assert outcomes[0] > 5
    assert outcomes[1] > 5


def as_toml(keys):
    return "".join(f"{key} = {toml(value)}\n" for key, value in keys.items())


def fuzz_heroes(rounds, write):
    rng, outcomes = random.Random(1), Counter()
    outcome("quest", "--session", "old", "--rooms", 3)
    for hero in ("elf", "dwarf"):
        assert outcome("export", "old", "--format", "hero", "--hero", hero, "-o", hero) == 0
    samples = [json.loads(Path(hero).read_text(encoding="utf-8")) for hero in ("elf", "dwarf")]
    for number in range(rounds):
        keys = mutated(rng, samples[number % 2], [*ODD, None])
        name = f"new {number}"
        failed = outcome("import", write("hero.json", json.dumps(keys)), "--session", name)
        outcomes[failed] += 1
        if not failed:
            assert outcome("party", name) == 0
            assert outcome("export", name, "--format", "sheets") == 0
            assert outcome("quest", "--session", name, "--rooms", 3) == 0
            outcome("playtest", name, "--runs", 2)
    return outcomes


def test_damaged_hero_files(write):
    assert fuzz_heroes(40, write).keys() == {0, 1}


def fuzz_twists_and_arcs(rounds, write):
    rng, outcomes = random.Random(1), Counter()
    for number in range(rounds):
        name = ("twists", "arcs")[number % 2]
        keys = tomllib.loads((shipped() / "heroquest" / f"{name}.toml").read_text(encoding="utf-8"))
        keys["table"][0]["rows"] = rng.sample(keys["table"][0]["rows"], 1)
        keys["table"] = [mutated(rng, keys["table"][0], [*ODD, "villain", "9999 heroes"])]
        tables = "--tables", write(f"{number}.toml", as_toml(keys))
        failed = outcome("arc", number, "--begin", 3, "--seed", number, *tables)
        failed = failed or outcome("quest", "--session", number, "--rooms", 8, *tables)
        outcomes[failed or outcome("playtest", number, "--runs", 5)] += 1
    return outcomes


def test_damaged_twists_and_arcs(write):
    assert fuzz_twists_and_arcs(20, write).keys() == {0, 1}


def fuzz_what_the_gm_owns(rounds, write):
    rng, outcomes = random.Random(1), Counter()
    stats = {"W": 9, "M": 4, "WS": 3, "BS": "4+", "S": 4, "T": 4, "A": 2, "Gold": 90, "Damage": 2}
    lookups = [
        {"table": "warhammer_quest.monsters_2", "on": on, "monsters": ["1D3 Grue"]}
        for on in (11, 22, 33)
    ]
    profile = {"name": "Grue", "stats": stats, "traits": "Fear 5; Ambush 4+"}
    samples = [
        ("tables/my-book.toml", {"profile": [profile], "lookup": lookups}),
        ("miniatures.toml", {"only_owned": True, "sets": [], "figures": {"Orc": 6, "Troll": 1}}),
        (BOX, tomllib.loads(box_path().read_text(encoding="utf-8"))),
    ]
    for number in range(rounds):
        name, keys = samples[number % 3]
        path = write(f"home/{name}", as_toml(mutated(rng, keys, ODD)))
        command = ("quest", "--rooms", 5) if name == BOX else ("dungeon", "--level", 2)
        outcomes[outcome(*command, "--seed", number)] += 1
        with suppress(GmError):
            for shelf in shelves():
                shelf.keep(shelf.toggled(shelf.presets[0]))
        for written in (path, home() / BOX, home() / "miniatures.toml"):
            written.unlink(missing_ok=True)
    return outcomes


def test_damaged_boxes_miniatures_and_books(write):
    assert fuzz_what_the_gm_owns(24, write).keys() == {0, 1}
