"""Tuned quests, playtested with other dice, on seeds that the tuner was not made on.

`python -m tests.benchmarks.tuning FIRST COUNT [SIZE]` takes any seeds, and lists the misses.
Each seed is tuned to one difficulty, in turn.
"""

import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from gmscreen.quest.plan.steps import SIZES
from gmscreen.quest.playtest.engine import playtest
from gmscreen.quest.playtest.results import BANDS
from gmscreen.quest.playtest.setup import Tactics
from gmscreen.session.actions import tuning
from gmscreen.session.files import locating
from tests.benchmarks.measure import p95, report
from tests.benchmarks.playtests import packed

FIRST_SEED = 700_000
QUESTS = 40
SLACK = 0.05
OTHER_DICE = 4242
PLAYS = 1000


def run(first=FIRST_SEED, count=QUESTS, size=SIZES[0]):
    hits, waits, costs, gentle = [], [], [], []
    with (
        tempfile.TemporaryDirectory() as folder,
        locating.open_or_create(Path(folder) / "tuning.gmscreen") as session,
    ):
        for seed in range(first, first + count):
            band = list(BANDS)[seed % len(BANDS)]
            began, began_cpu = time.perf_counter(), time.process_time()
            session.do(partial(new_tuned, band=band, size=size, seed=seed))
            waits.append((time.perf_counter() - began) * 1000)
            costs.append((time.process_time() - began_cpu) * 1000)
            quest = session.state.quest
            death = playtest(packed(quest), Tactics(), PLAYS, OTHER_DICE).death.value
            gentle.append(share_come_or_gone(quest) <= 0.2)
            low, high = BANDS[band]
            hits.append(low - SLACK <= death <= high + SLACK)
            if not hits[-1]:
                rooms = len(quest.scenario.rooms)
                print(f"  Seed {seed}, {rooms} rooms, tuned to {band}: a death in {death:.0%}")
    in_band = 100 * sum(hits) / count
    report(f"tuned quests within 5 points of their band, of {count}", in_band, "%", at_least=95)
    report(
        "those with at most a fifth of the monsters come or gone",
        100 * sum(gentle) / count,
        "%",
        at_least=90,
    )
    report("rolling and tuning a quest, slowest", max(waits), at_most=3000)
    report("the same, 95th percentile", p95(waits))
    report("its processor time on all threads, slowest", max(costs))
    report("the same, mean", sum(costs) / count)


def share_come_or_gone(quest):
    rolled, tuned = (
        {one.id for one in scenario.of_kind("monster")}
        for scenario in (quest.rolled, quest.scenario)
    )
    return len(rolled ^ tuned) / len(rolled)


def new_tuned(context, band, size, seed):
    return tuning.new(context, band, size=size, seed=seed).decision


if __name__ == "__main__":
    run(*map(int, sys.argv[1:3]), *sys.argv[3:])
