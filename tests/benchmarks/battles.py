"""The Teams and Battle tabs and the rooms' danger, through a real terminal."""

import os
import tempfile
from functools import partial
from unittest.mock import patch

from gmscreen.quest.playtest.setup import setup_of
from gmscreen.session.actions import quests, room_monsters, teams, tuning
from gmscreen.session.files import locating
from gmscreen.session.playtesting import at_the_door, rate
from tests.benchmarks.keys import DOWN, UP, console, report_keys
from tests.benchmarks.measure import GMSCREEN, p95, report, timed
from tests.benchmarks.terminal import Terminal

TEAMS = {
    "4 against 6": ("dwarf, elf, wizard", "2 goblins, 2 mummies, dread warrior"),
    "30 against 30": ("9 dwarves, 10 elves, 10 wizards", "9 orcs, 10 mummies, 10 dread warriors"),
}
FOES = ("goblins", "orcs", "skeletons", "zombies", "mummies", "gargoyles")


def set_up(name, rosters, iterations):
    with locating.open_or_create(locating.named(name)) as session:
        session.do(partial(teams.set_controls, changes={"iterations": iterations}))
        for team, text in enumerate(rosters):
            session.do(partial(teams.muster, team=team, text=text))
    return name


def editing_and_running(name, rosters):
    with console(set_up(name, rosters, 10**9)) as terminal:
        terminal.send("h")
        terminal.settle()
        terminal.send(DOWN * 5)
        terminal.settle()
        echoes, first_odds, all_odds = [], [], []
        for key in "+-" * 15:
            terminal.send(key)
            echoes.append(terminal.until("wins …"))
            first_odds.append(terminal.until(r"wins [<>\d]"))
            all_odds.append(max(first_odds[-1], terminal.since_key(terminal.settle(0.2))))
        report_keys(f"{name}: an edit", echoes)
        report(f"{name}: first odds after it, 95th percentile", p95(first_odds))
        report(f"{name}: all 10,000 fights, 95th percentile", p95(all_odds), at_most=100)
        terminal.send(" ")
        terminal.until("Running")
        scrolls = []
        for _ in range(20):
            scrolls += [
                terminal.answers("g", "Fight 1 of", 0.13),
                terminal.answers("]", "Fight 2 of", 0.07),
            ]
        report_keys(f"{name}: log keys during a run", scrolls)
        report(f"{name}: stopping the run", terminal.answers("\x1b", "Next run"))


def a_million():
    with console(set_up("million", TEAMS["4 against 6"], 10**6)) as terminal:
        report("4 against 6: a million fights", terminal.answers(" ", "Fight 1,000,000 of"))
        terminal.settle()
        for fight in range(1, 10**6, 50_000):
            terminal.answers("J", "Jump to")
            terminal.answers(f"{fight}\r", f"Fight {fight:,} of")
        report(
            "the same, and 20 jumps in its log: peak memory",
            terminal.peak_megabytes(),
            "MB",
            at_most=250,
        )


def danger():
    with locating.open_or_create(locating.named("danger"), seed=3) as session:
        session.do(partial(quests.new, size="22", stride="all"))
        for number, letter in enumerate(session.state.quest.scenario.rooms):
            text = f"{number // 6 + 2} {FOES[number % 6]}, dread warrior"
            session.do(partial(room_monsters.set_monsters, area=letter, text=text), insist=True)
        for band in ("easy", "deadly"):
            toward = partial(tuning.search, session.context(), "K", band)
            report(
                f"rerolling a room toward {band}",
                max(timed(toward) for _ in range(2)),
            )
        setup = setup_of(session.state.quest, session.catalog, session.game_data.library)
        rooms = session.state.quest.scenario.rooms
        ratings = [timed(rate, at_the_door(setup, letter)) for letter in rooms]
        report("danger of 22 rooms, with different monsters", sum(ratings))


def first_compile():
    with (
        tempfile.TemporaryDirectory() as cache,
        patch.dict(os.environ, XDG_CACHE_HOME=cache),
        Terminal(GMSCREEN, "--session", "cold") as terminal,
    ):
        report("first frame with no compiled engine", terminal.until("Roll a HeroQuest"))
        started = terminal.began
        terminal.settle()
        report_keys("a quest's steps while it compiles", [terminal.press(" ") for _ in range(30)])
        terminal.send("3" + UP)
        terminal.until(r"wins [<>\d]")
        report("start to the first odds", (terminal.settle(0.01) - started), "s", at_most=12)
        terminal.send("1f")
        terminal.until("a death in", timeout=120)
        waited = terminal.settle(0.01) - started
        report("start to the first playtest", waited, "s", at_most=40)
        report("peak memory of the console by then", terminal.peak_megabytes(), "MB", at_most=300)


def run():
    for name, rosters in TEAMS.items():
        editing_and_running(name, rosters)
    a_million()
    danger()
    first_compile()
