"""Timing and reporting."""

import os
import subprocess
import sys
import time
from pathlib import Path

GMSCREEN = str(Path(sys.executable).with_name("gmscreen"))


def report(what, value, unit="ms", at_most=None, at_least=None):
    target = f"<= {at_most}" if at_most else f">= {at_least}" if at_least else ""
    met = value <= at_most if at_most else value >= at_least if at_least else None
    verdict = {True: "met", False: "MISSED", None: ""}[met]
    print(f"  {what:<62}{value:>10,.{2 if value < 20 else 0}f} {unit:<4}{target:>9} {verdict}", flush=True)


def timed(work, *arguments):
    """Milliseconds."""
    began = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - began) * 1000


def p95(times):
    return sorted(times)[int(0.95 * (len(times) - 1))]


def command(*arguments):
    """Milliseconds and peak megabytes of one gmscreen command."""
    began = time.perf_counter()
    process = subprocess.Popen([GMSCREEN, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return (time.perf_counter() - began) * 1000, usage.ru_maxrss / 1024


def report_command(*arguments, label=""):
    report("gmscreen " + (label or " ".join(map(str, arguments))), min(command(*arguments)[0] for _ in range(3)))
