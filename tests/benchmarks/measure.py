"""Timing and reporting."""

import subprocess
import sys
import time
from pathlib import Path

GMSCREEN = str(Path(sys.executable).with_name("gmscreen"))


def report(what, value, unit="ms", at_most=None, at_least=None):
    target = f"<= {at_most}" if at_most else f">= {at_least}" if at_least else ""
    met = value <= at_most if at_most else value >= at_least if at_least else None
    verdict = {True: "met", False: "MISSED", None: ""}[met]
    print(
        f"  {what:<62}{value:>10,.{2 if value < 20 else 0}f} {unit:<4}{target:>9} {verdict}",
        flush=True,
    )


def timed(work, *arguments):
    """Milliseconds."""
    began = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - began) * 1000


def p95(times):
    return sorted(times)[int(0.95 * (len(times) - 1))]


# A child's peak memory starts at its parent's, so commands are started from a small process.
LAUNCHER = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
elapsed = (time.perf_counter() - began) * 1000
print(elapsed, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def command(*arguments):
    """Milliseconds and peak megabytes of one gmscreen command."""
    launched = [sys.executable, "-c", LAUNCHER, GMSCREEN, *map(str, arguments)]
    return tuple(map(float, subprocess.check_output(launched).split()))


def report_command(*arguments, label=""):
    report(
        "gmscreen " + (label or " ".join(map(str, arguments))),
        min(command(*arguments)[0] for _ in range(3)),
    )
