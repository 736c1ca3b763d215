"""Questions that take many runs: comparing teams, sweeping a dial, and solving for one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from gmscreen.base.errors import GmError
from gmscreen.base.shares import Share, share_of
from gmscreen.battle.controls import Controls
from gmscreen.battle.dials import Dial
from gmscreen.battle.results import ODDS_FIGHTS, Results
from gmscreen.battle.setup import Battle, Team

Measure = Literal["win", "death"]
MEASURES: dict[Measure, str] = {"win": "Team 1 wins", "death": "Team 1 loses someone"}
MAX_VERSIONS = 20
NEIGHBOURS = 2
_FIRST_HEAT = 50
_HEAT_GROWTH = 4
_SURE = 5.0
"""Standard deviations: a solve drops a value only when it is this surely not the nearest."""
_PERCENT = re.compile(r"([0-9]{1,3}(?:\.[0-9]{1,6})?) ?%?")


class Fighting(Protocol):
    """What runs the battles. It is passed in, because importing the engine loads the kernel."""

    seed: int

    def results(self, battles: Sequence[Battle], fights: int) -> list[Results]:
        """The results of so many fights of each battle."""


def fights_for(controls: Controls) -> int:
    """Enough fights to tell one value from the next, or more if the controls ask."""
    return max(ODDS_FIGHTS, controls.iterations)


def times(results: Results, measure: Measure) -> int:
    """In how many fights Team 1 won, or lost someone."""
    return results.wins[0] if measure == "win" else results.bereaved[0]


def chance(results: Results, measure: Measure) -> Share:
    """The same, as a share."""
    return results.share(times(results, measure))


class Version(NamedTuple):
    """A team, and what the GM calls it."""

    label: str
    team: Team


class Comparison(NamedTuple):
    """`cells` has a row for each version of Team 1, and a column for each of Team 2."""

    rows: Sequence[Version]
    columns: Sequence[Version]
    controls: Controls
    seed: int
    cells: Sequence[Sequence[Results]]

    def battle(self, row: int, column: int) -> Battle:
        """The battle of one cell."""
        teams = (self.rows[row].team, self.columns[column].team)
        return Battle(teams=teams, controls=self.controls)


def pairings(
    rows: Sequence[Version], columns: Sequence[Version], controls: Controls
) -> list[Battle]:
    """The battles of a comparison, row by row. One that cannot be fought refuses them all."""
    for team, versions in enumerate((rows, columns), 1):
        if not 0 < len(versions) <= MAX_VERSIONS:
            raise GmError(f"Compare 1 to {MAX_VERSIONS} versions of Team {team}.")
    battles = [
        Battle(teams=(row.team, column.team), controls=controls)
        for row in rows
        for column in columns
    ]
    for battle in battles:
        battle.check()
    return battles


def compare(
    rows: Sequence[Version],
    columns: Sequence[Version],
    controls: Controls,
    fights: int,
    fighting: Fighting,
) -> Comparison:
    """Fight each version of Team 1 against each of Team 2."""
    results = fighting.results(pairings(rows, columns, controls), fights)
    width = len(columns)
    cells = [results[start : start + width] for start in range(0, len(results), width)]
    return Comparison(rows, columns, controls, fighting.seed, cells)


class WantedOdds(NamedTuple):
    """A wanted chance, from 0 to 1."""

    measure: Measure
    share: float


def goal_of(measure: str, percent: str) -> WantedOdds:
    """A goal as it is typed, such as "win" and "70%"."""
    found = _PERCENT.fullmatch(percent.strip())
    if not found or float(found[1]) > 100:
        raise GmError("The chance must be a percentage from 0 to 100, such as 70.")
    for known in MEASURES:
        if measure and known.startswith(measure.lower()):
            return WantedOdds(known, float(found[1]) / 100)
    raise GmError('The chance must be of a "win" or of a "death".')


@dataclass(frozen=True)
class Sweep:
    """The results at some values of a dial, in order."""

    dial: Dial
    seed: int
    points: Mapping[int, Results]


@dataclass(frozen=True)
class Solution(Sweep):
    """The nearest `value` of all those `tried`. The points are it and its neighbours."""

    goal: WantedOdds
    tried: range
    value: int

    @property
    def reached(self) -> bool:
        """Whether the goal lies among the points' chances, rather than beyond them."""
        chances = [chance(results, self.goal.measure) for results in self.points.values()]
        lowest = min(share.low for share in chances)
        return lowest <= self.goal.share <= max(share.high for share in chances)


def sweep(dial: Dial, values: Sequence[int], fights: int, fighting: Fighting) -> Sweep:
    """Fight the battle at each value."""
    results = fighting.results([dial.at(value) for value in values], fights)
    return Sweep(dial, fighting.seed, dict(zip(values, results, strict=True)))


def solve(dial: Dial, goal: WantedOdds, values: range, fights: int, fighting: Fighting) -> Solution:
    """The value whose chance is nearest to the goal; of equals, the one nearest the present value.

    The chance need not rise or fall with the value, so every value is fought. They race in ever
    longer heats, and after each those that cannot be the nearest drop out.
    """
    racing: Sequence[int] = values
    heat = _FIRST_HEAT
    while heat * 2 <= fights and len(racing) > 1:
        racing = _contenders(sweep(dial, racing, heat, fighting), goal)
        heat *= _HEAT_GROWTH
    points = dict(sweep(dial, racing, fights, fighting).points)

    def rank(value: int) -> tuple[float, int]:
        miss = abs(chance(points[value], goal.measure).value - goal.share)
        return round(miss, 12), abs(value - dial.now)

    best = min(points, key=rank)
    near = [value for value in values if abs(value - best) <= NEIGHBOURS]
    unfought = [value for value in near if value not in points]
    points |= sweep(dial, unfought, fights, fighting).points
    shown = {value: points[value] for value in near}
    return Solution(dial, fighting.seed, shown, goal, values, best)


def _contenders(heat: Sweep, goal: WantedOdds) -> list[int]:
    """The values that could yet miss the goal by less than the surest one will."""
    least_miss = {}
    most_miss = {}
    for value, results in heat.points.items():
        _, low, high = share_of(times(results, goal.measure), results.fights, _SURE)
        least_miss[value] = max(0, low - goal.share, goal.share - high)
        most_miss[value] = max(goal.share - low, high - goal.share)
    to_beat = min(most_miss.values())
    return [value for value, miss in least_miss.items() if miss <= to_beat]
