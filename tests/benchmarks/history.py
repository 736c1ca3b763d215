"""Long sessions: opening, undo and replay jumps, through the console and the command line."""

import random

from gmscreen.app.launch import tune_collector
from gmscreen.session.files import copying, locating
from gmscreen.session.storage.database import Database
from tests.benchmarks.evenings import evening
from tests.benchmarks.keys import console, report_keys
from tests.benchmarks.measure import GMSCREEN, command, p95, report, timed
from tests.benchmarks.terminal import Terminal


def repeated(path, times):
    """A session that is another one over and over."""
    with locating.open_session(path) as source:
        rows = list(copying.stored_entries(source))
    with (
        locating.open_or_create(locating.named("longest")) as target,
        Database.file(target.path) as file,
        file.transaction(),
    ):
        for shift in range(0, times * len(rows), len(rows)):
            for entry, events in rows:
                numbers = {"number": entry.number + shift, "parent": entry.parent + shift}
                file.append(
                    entry._replace(**numbers, target=entry.target and entry.target + shift), events
                )
        return target.path


def measure(path, actions, scale):
    with Terminal(GMSCREEN, "--session", path) as terminal:
        report(
            f"{actions:,} actions: start to first frame",
            terminal.until("Number of rooms|Room [A-V]"),
            at_most=1000 * scale,
        )
    rng = random.Random(1)
    with locating.open_session(path) as session:
        # As in the console, where the open quest is on screen before any jump.
        assert session.state.quest
        tune_collector()
        jumps = [
            timed(lambda: session.timeline.state(rng.randint(1, actions)).quest) for _ in range(200)
        ]
        report(
            f"{actions:,} actions: slowest of 200 random replay jumps",
            max(jumps),
            at_most=50 * scale,
        )
    with console(path) as terminal:
        report(
            f"{actions:,} actions: undo key, 95th percentile",
            p95([terminal.press("u") for _ in range(30)]),
            at_most=50 * scale,
        )
        terminal.press("5")
        terminal.settle()
        report(
            f"{actions:,} actions: slowest jump key in History",
            max(terminal.press(key) for key in "gG" * 3),
            at_most=50 * scale,
        )
        terminal.press("g")
        report_keys(f"{actions:,} actions: replay step", [terminal.press(" ") for _ in range(60)])
    for arguments in (
        ("show", path),
        ("undo", path),
        ("history", path),
        ("export", path, "--format", "jsonl"),
    ):
        report(f"{actions:,} actions: gmscreen {arguments[0]}", command(*arguments)[0])
    report(
        f"{actions:,} actions: gmscreen history --search",
        command("history", path, "--search", "gargoyle")[0],
    )
    command("export", path, "-o", lines := path.with_suffix(".jsonl"))
    report(
        f"{actions:,} actions: gmscreen import",
        command("import", lines, "--session", f"copy {actions}")[0],
    )


def run():
    path = evening(10_000)
    longest = repeated(path, 10)
    report(
        "10,000 actions: gmscreen export --format html",
        command("export", path, "--format", "html")[0],
    )
    measure(path, 10_000, 1)
    measure(longest, 100_000, 10)
