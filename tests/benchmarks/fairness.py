"""How fair rolled quests are, on seeds that the estimate was not fitted to.

`python -m tests.benchmarks.fairness [QUESTS]` takes a count, and `... fit [QUESTS]` prints new
weights for the estimate instead.
"""

import random
import sys
from collections import Counter
from dataclasses import replace
from statistics import fmean

import numpy as np

from gmscreen.heroes.items import item_of
from gmscreen.heroes.outfitting import readying
from gmscreen.heroes.party import Party
from gmscreen.heroes.recruiting import base_party
from gmscreen.quest.generation.estimate import WEIGHTS, Estimator
from gmscreen.quest.generation.levers import AID, HARDSHIPS, Levers
from gmscreen.quest.plan.steps import BALANCE, SIZES
from gmscreen.quest.play.quest import QuestBegun, begin
from gmscreen.quest.play.state import Play
from gmscreen.quest.playtest.engine import playtest
from gmscreen.quest.playtest.results import BANDS, difficulty_of
from gmscreen.quest.playtest.setup import Tactics
from gmscreen.session.game_data import GameData, shipped_catalog, shipped_library
from tests.benchmarks.measure import report
from tests.benchmarks.playtests import packed
from tests.quest.test_playable import worked

FIRST_SEED = 820_000
FITTED_FROM = 100_000
QUESTS = 100
PLAYS = 200
VETERANS = {
    "barbarian": ("weapon.battle_axe", "armor.chain_mail"),
    "dwarf": ("weapon.longsword", "armor.chain_mail"),
    "elf": ("weapon.longsword", "armor.chain_mail"),
    "wizard": ("weapon.staff", "armor.bracers"),
}


def wearing(hero, ids):
    for id in ids:
        item = item_of(shipped_catalog().equipment[id])
        hero = readying(hero.gaining(item), item)
    return hero


def veterans():
    """The base game's heroes in chain mail, with good weapons. The Wizard has what he may use."""
    return tuple(wearing(hero, VETERANS[hero.template]) for hero in base_party(shipped_catalog()))


def rolled_for(heroes, seed, size=SIZES[0]):
    begun = QuestBegun(number=1, seed=seed, size=size, box=GameData().box, plot=True)
    return worked(replace(begin(begun), play=Play(party=Party(tuple(heroes)))), stride="all")


def death(quest, heroes, plays):
    return playtest(packed(quest, heroes), Tactics(), plays, quest.begun.seed).death.value


def bands(heroes, count, plays=PLAYS):
    """The share of quests in each band, the estimate's mean miss, and the levers a quest."""
    deaths, misses, levers = [], [], []
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        quest = rolled_for(heroes, seed)
        deaths.append(death(quest, heroes, plays))
        estimate = Estimator(quest.board, quest.scenario, heroes).chance(quest.scenario)
        misses.append(abs(estimate - deaths[-1]))
        levers.append(sum(id.startswith(BALANCE) for id in quest.scenario.notes))
    counts = Counter(map(difficulty_of, deaths))
    return {band: 100 * counts[band] / count for band in BANDS}, fmean(misses), fmean(levers)


def run(count=QUESTS):
    parties = {"new heroes": base_party(shipped_catalog()), "veterans": veterans()}
    targets = {
        ("new heroes", "fair"): {"at_least": 45},
        ("new heroes", "deadly"): {"at_most": 10},
        ("veterans", "easy"): {"at_most": 25},
    }
    for name, heroes in parties.items():
        shares, miss, levers = bands(heroes, count)
        for band, share in shares.items():
            report(f"{band} for {name}, of {count}", share, "%", **targets.get((name, band), {}))
        report("the estimate's mean miss", 100 * miss, "points")
        report("aid and hardships a quest", levers, "")


def some_party(rng):
    """Two to four heroes, anywhere from new to well armed, with some potions."""
    catalog = shipped_catalog()
    heroes = rng.sample(base_party(catalog), rng.choice([2, 3, 4, 4, 4, 4, 4]))
    wealth = rng.choice([0, 0, 0.4, 0.8, 1])
    party = []
    for hero in heroes:
        extras = ("armor.helmet",) if hero.template != "wizard" and rng.random() < 0.3 else ()
        hero = wearing(
            hero, [id for id in (*VETERANS[hero.template], *extras) if rng.random() < wealth]
        )
        if rng.random() < wealth / 3:
            hero = hero.gaining(item_of(catalog.items["potion.healing"]))
        party.append(hero)
    return party


def with_levers_at_random(quest, heroes, rng):
    """Rolled levers go with their quest's danger, so only random ones show what each does."""
    scenario, library = quest.scenario, shipped_library()
    levers = Levers(quest.board, shipped_catalog(), Estimator(quest.board, scenario, heroes))
    rows = rng.sample([*library[AID].outcomes, *library[HARDSHIPS].outcomes], 3)
    for number, row in enumerate(rows):
        pull = levers.pulled(scenario, row, f"own#lever-{number}", "Z")
        scenario = pull.scenario if pull else scenario
    return replace(quest, scenario=scenario)


def fit(count=2000, plays=50):
    """A third of the quests are rolled for another party, so that every band is seen."""
    rng = random.Random(FITTED_FROM)
    rows, deaths = [], []
    for seed in range(FITTED_FROM, FITTED_FROM + count):
        heroes = some_party(rng)
        size = rng.choice([SIZES[0], SIZES[0], *SIZES])
        quest = rolled_for(rng.choice([heroes, heroes, some_party(rng)]), seed, size)
        if seed % 2:
            quest = with_levers_at_random(quest, heroes, rng)
        features = Estimator(quest.board, quest.scenario, heroes).features(quest.scenario)
        rows.append([features[name] for name in WEIGHTS])
        deaths.append(death(quest, heroes, plays))
    features, observed = np.array(rows), np.array(deaths)
    weights = np.zeros(len(WEIGHTS))
    ridge = 0.01 * np.eye(len(WEIGHTS))
    for _ in range(25):
        chance = 1 / (1 + np.exp(-features @ weights))
        curvature = features.T @ (features * (chance * (1 - chance))[:, None]) + ridge
        weights += np.linalg.solve(curvature, features.T @ (observed - chance) - ridge @ weights)
    for name, weight in zip(WEIGHTS, weights, strict=True):
        print(f'    "{name}": {weight:.2f},')
    print(f"Mean miss: {np.abs(chance - observed).mean():.1%}")


if __name__ == "__main__":
    if sys.argv[1:2] == ["fit"]:
        fit(*map(int, sys.argv[2:]))
    else:
        run(*map(int, sys.argv[1:]))
