"""Fights a second beside our own JavaScript baseline, and the cost of `simulate`."""

import shutil
import tempfile
from pathlib import Path

from gmscreen.battle.engine import simulate
from tests.battle.baseline import SCENARIOS, baseline, battle_in
from tests.benchmarks.measure import command, report, report_command, timed

FIGHTS = {"duel": 2_000_000, "party": 200_000, "horde": 60_000}
TIMES_THE_BASELINE = {"duel": (6.5, 13), "party": (8.8, 17), "horde": (14, 27)}
ROUNDS = 3


def ratios(path):
    battle = battle_in(path)
    fights = FIGHTS[path.stem]
    node = fights / min(baseline(path, fights)["seconds"] for _ in range(ROUNDS))
    report(f"{path.stem}: baseline, fights a second", node, "")
    for threads, target in enumerate(TIMES_THE_BASELINE[path.stem], start=1):
        times = [timed(simulate, battle, seed, 5 * fights, threads) for seed in range(ROUNDS)]
        seconds = min(times) / 1000
        ours = 5 * fights / seconds
        report(
            f"{path.stem}: {threads} thread(s), {ours:,.0f} a second",
            ours / node,
            "x",
            at_least=target,
        )


def run():
    if shutil.which("node"):
        for path in SCENARIOS:
            ratios(path)
    else:
        print("  node is not on PATH, so there is no baseline")
    report_command("simulate")
    report_command(
        "simulate", "--team1", "100 barbarians", "--team2", "100 ogres", "--iterations", 10_000
    )
    party = SCENARIOS[2]
    for fights in (1000, 1_000_000):
        time, megabytes = command("simulate", party, "--iterations", fights)
        report(
            f"simulate party, {fights:,} fights ({time:,.0f} ms): peak memory",
            megabytes,
            "MB",
            at_most=250,
        )
    with tempfile.TemporaryDirectory() as folder:
        for fights in (1000, 20_000):
            time, megabytes = command(
                "simulate", party, "--iterations", fights, "--log", Path(folder, f"{fights}")
            )
            report(
                f"the same with --log, {fights:,} fights ({time:,.0f} ms)",
                megabytes,
                "MB",
                at_most=250,
            )
