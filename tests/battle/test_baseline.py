"""The kernel against an independent implementation in JavaScript."""

import json
import random
import shutil
from math import sqrt
from statistics import mean, stdev

import pytest

from gmscreen.battle.engine import simulate
from tests.battle.baseline import SCENARIOS, baseline, battle_in
from tests.battle.cards import damage, heal, modifier

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="the baseline needs Node.js")
FIGHTS, BATCHES = 5000, 30
WHENS = ["always", "enemy_alive", "has_attack_target", "out_of_range"]
WHENS += ["self_missing_body", "ally_missing_body", "not_buffed"]


def assert_agreement(path):
    theirs, battle = baseline(path, FIGHTS, "--random-seed=1"), battle_in(path)
    batches = [simulate(battle, seed, FIGHTS, 1) for seed in range(BATCHES)]
    pairs = {"rounds": (theirs["mean_rounds"], [ours.mean_rounds for ours in batches])}
    for team, row in enumerate(theirs["teams"]):
        pairs[f"wins {team}"] = row["wins"] / FIGHTS, [ours.wins[team] / FIGHTS for ours in batches]
        pairs[f"body {team}"] = (
            row["mean_body_lost"],
            [ours.mean_body_lost(battle.members(team)) for ours in batches],
        )
    for what, (value, ours) in pairs.items():
        assert value == pytest.approx(
            mean(ours), abs=5 * stdev(ours) * sqrt(1 + 1 / BATCHES) + 5 / FIGHTS
        ), what


def random_effect(rng):
    duration = rng.choice(
        ["battle", "next_attack", "next_move", "next_defense", "until_damaged", 1, 3]
    )
    bonuses = {"attackBonus": rng.randint(-1, 2), "defenseBonus": rng.randint(-1, 2)}
    return rng.choice(
        [
            damage(
                rng.randint(1, 3),
                saveDice=rng.randint(0, 3),
                saveSymbol=rng.choice(["skull", "whiteShield"]),
            ),
            heal(rng.choice([1, 4, "1d6"])),
            {"type": "miss_turns", "turns": 1},
            {"type": "sleep_with_mind_save", "saveTarget": rng.randint(4, 6)},
            {"type": "next_attack_dice", "dice": rng.randint(1, 5)},
            {"type": "extra_attack", "attacks": rng.randint(1, 2)},
            modifier(
                **bonuses,
                moveMultiplier=rng.choice([0.5, 1, 2]),
                duration=duration,
                stacking=rng.random() < 0.3,
            ),
        ]
    )


def random_ability(rng, id):
    return {
        "id": id,
        "name": id,
        "timing": rng.choice(["action", "before_attack"]),
        "target": rng.choice(["self", "enemy", "enemy", "ally_or_self"]),
        "range": rng.choice([1, 3, 12]),
        "priority": rng.randint(0, 3),
        "oncePerBattle": rng.random() < 0.7,
        "consumesAction": rng.random() < 0.5,
        "ai": {"useWhen": rng.choice(WHENS), "minMissing": rng.randint(1, 2)},
        "effects": [random_effect(rng) for _ in range(rng.randint(1, 2))],
    }


def random_card(rng):
    stats = {stat: rng.randint(0, 4) for stat in ("defense", "mind")} | {"move": rng.randint(2, 8)}
    stats |= {
        "attack": rng.randint(1, 4),
        "body": rng.randint(1, 8),
        "movementDice": rng.randint(0, 2),
    }
    return {
        "name": "Figure",
        "type": rng.choice(["hero", "minion"]),
        "stats": stats,
        "skills": rng.sample([f"s{n}" for n in range(6)], rng.randint(0, 3)),
        "equipment": rng.sample([f"e{n}" for n in range(4)], rng.randint(0, 2)),
        "items": {f"i{rng.randrange(3)}": rng.randint(1, 2)},
    }


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_its_own_scenarios(path):
    assert_agreement(path)


@pytest.mark.parametrize("seed", range(25))
def test_random_scenarios(seed, write):
    rng = random.Random(seed)
    kinds = ("set_attack_dice", "set_attack_range", "add_defense_dice", "set_movement_dice")
    scenario = {
        "schemaVersion": 1,
        "controls": {
            "distance": rng.choice(["adjacent", "short", "medium", "long"]),
            "roundLimit": 30,
        },
        "teams": [[random_card(rng) for _ in range(rng.randint(1, 4))] for _ in range(2)],
        "skills": [random_ability(rng, f"s{n}") for n in range(6)],
        "items": [random_ability(rng, f"i{n}") | {"oncePerBattle": False} for n in range(3)],
        "equipment": [
            {"id": f"e{n}", "name": kind, "effects": [{"type": kind, "value": rng.randint(1, 4)}]}
            for n, kind in enumerate(kinds)
        ],
    }
    assert_agreement(write("scenario.json", json.dumps(scenario)))
