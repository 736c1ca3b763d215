"""Whole quests and dungeons, in process and through the command line."""

from statistics import median

from gmscreen.base.files import shipped
from tests.benchmarks import plots
from tests.benchmarks.measure import command, report, report_command, timed
from tests.dungeon.test_exploring import explored
from tests.quest.test_playable import rolled


def run():
    plots.run()
    rolled(0, "22")
    report(
        "a 22-room quest with its plot, median of 200",
        median(timed(rolled, seed, "22") for seed in range(200)),
        at_most=30,
    )
    report(
        "a standard dungeon, median of 200",
        median(timed(explored, seed) for seed in range(200)),
        at_most=10,
    )
    report_command("dungeon")
    report_command("dungeon", "--length", "as-written", "--count", 200)
    report_command("check", shipped() / "packs" / "named.json", label="check, a pack")
    report_command("roll", "2d6")
    report_command("roll", "heroquest.room_content", "--times", 10_000)
    report_command("quest", "--rooms", 2)
    report_command("quest", "--rooms", 22, "--count", 200)
    command("quest", "--rooms", 22, "--session", "small")
    report_command("reroll", "small", "quest/room/E", "--force")
    report("gmscreen reveal small K", command("reveal", "small", "K")[0])
    report_command("export", "small", "--format", "html")
