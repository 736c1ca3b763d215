"""Start to first frame, beside Harlequin and Posting if they are on PATH."""

import shutil
from statistics import median

from tests.benchmarks.evenings import evening
from tests.benchmarks.measure import GMSCREEN, report
from tests.benchmarks.terminal import Terminal

RUNS = 7
OTHERS = {"harlequin": ("Data Catalog", 0.5), "posting": ("Collection", 0.65)}


def first_frame(command, text):
    with Terminal(*command) as terminal:
        return terminal.until(text)


def run():
    path = evening(1000)
    ours = {
        "new session": lambda n: first_frame(
            [GMSCREEN, "--session", f"new {n}"], "Roll a HeroQuest"
        ),
        "1,000 actions": lambda n: first_frame(
            [GMSCREEN, "--session", path], "Number of rooms|Room [A-V]"
        ),
    }
    others = {
        name: lambda n, name=name: first_frame([name], OTHERS[name][0])
        for name in OTHERS
        if shutil.which(name)
    }
    rounds = [{name: start(n) for name, start in (ours | others).items()} for n in range(RUNS + 1)][
        1:
    ]
    times = {name: median(taken[name] for taken in rounds) for name in rounds[0]}
    for name, time in times.items():
        report(f"first frame, {name}", time)
    for other in OTHERS:
        if other not in times:
            print(f"  {other} is not on PATH, so there is no ratio against it")
        for name in ours if other in times else ():
            report(f"{name} / {other}", times[name] / times[other], "x", at_most=OTHERS[other][1])
