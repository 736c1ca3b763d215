"""Importing a quest of 22 rooms, from start to exit."""

from gmscreen.base.files import home
from tests.benchmarks.measure import command, report


def run():
    command("quest", "--rooms", 22, "--seed", 1, "--session", "exported")
    for name, ending in (("HeroScribe XML", "xml"), ("a quest file", "toml")):
        path = home() / f"quest.{ending}"
        command("export", "exported", "-o", path)
        times = [command("import", path, "--session", f"{ending} {n}")[0] for n in range(5)]
        report(f"import {name} as a new session", min(times), at_most=500)
