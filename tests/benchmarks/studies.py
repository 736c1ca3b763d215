"""Comparing and solving, as the console does: 10,000 fights a cell or a value."""

from functools import partial

from gmscreen.battle import studies
from gmscreen.battle.dials import dial_named
from gmscreen.battle.engine import Batch
from gmscreen.battle.results import ODDS_FIGHTS
from gmscreen.battle.setup import Battle, Controls
from gmscreen.catalog.mustering import muster
from gmscreen.session.game_data import shipped_catalog
from tests.benchmarks.measure import report, timed

PARTY = "barbarian{}, dwarf, elf, wizard"
GEAR = ("", " with battle axe", " with shield", " with crossbow", " with plate mail")
FOES = ("6 orcs", "4 mummies", "3 dread warriors", "gargoyle, 4 skeletons", "8 goblins")
SOLVES = {
    "a boss's Body": ("gargoyle, 2 orcs", "gargoyle body"),
    "a boss's Attack": ("gargoyle with body 20, 2 orcs", "gargoyle attack"),
    "a number of Orcs": ("gargoyle, 2 orcs", "orc count"),
}


def team(text):
    return muster(text, shipped_catalog())


def best_of_three(work):
    return min(timed(work, ODDS_FIGHTS, Batch(seed)) for seed in range(3))


def solving(foes, vary):
    dial = dial_named(Battle(teams=(team(PARTY.format("")), team(foes))), vary)
    return best_of_three(
        partial(studies.solve, dial, studies.WantedOdds("win", 0.7), dial.to_solve)
    )


def run():
    rows = [studies.Version(gear, team(PARTY.format(gear))) for gear in GEAR]
    columns = [studies.Version(foes, team(foes)) for foes in FOES]
    comparing = best_of_three(partial(studies.compare, rows, columns, Controls()))
    report("comparing 5 parties against 5 groups", comparing, at_most=1000)
    for name, question in SOLVES.items():
        report(f"solving for {name}", solving(*question), at_most=1000)
    report("solving where no Body comes near", solving("20 gargoyles, orc", "orc body"))
