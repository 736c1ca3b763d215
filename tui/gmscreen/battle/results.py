"""What a run of fights adds up to: only counts, so that sums do not depend on the threads."""

from math import sqrt
from typing import Literal, Self

from pydantic import Field, model_validator

from gmscreen.base.frozen import Frozen, Ordered
from gmscreen.base.shares import Share, share_of
from gmscreen.battle.setup import Battle
from gmscreen.rolling.chance import MAX_SEED

ODDS_FIGHTS = 10_000
"""How many fights a quick estimate rests on."""
FEWEST_TRUSTED = 1000
"""With fewer fights than this, an estimate is not worth showing."""


class Results(Frozen):
    """The tallies of a run.

    `rounds` counts fights by their length. `bereaved` counts, for each team, those in which it lost
    anyone. `deaths` and `body_lost` are totals for each figure.
    """

    fights: int
    wins: tuple[int, int]
    bereaved: tuple[int, int]
    rounds: Ordered[int, int]
    deaths: tuple[int, ...]
    body_lost: tuple[int, ...]

    @property
    def draws(self) -> int:
        """The fights that reached the round limit."""
        return self.fights - sum(self.wins)

    @property
    def mean_rounds(self) -> float:
        """Draws included."""
        return sum(rounds * count for rounds, count in self.rounds.items()) / self.fights

    @property
    def rounds_deviation(self) -> float:
        """The standard deviation of the fights' lengths."""
        mean = self.mean_rounds
        squares = sum((rounds - mean) ** 2 * count for rounds, count in self.rounds.items())
        return sqrt(squares / self.fights)

    def mean_body_lost(self, figures: range) -> float:
        """Starting minus final Body, summed over some figures."""
        return sum(self.body_lost[figure] for figure in figures) / self.fights

    def chance_to_win(self, team: int) -> float:
        """The share of the fights that a team won."""
        return self.wins[team] / self.fights

    def chances_to_die(self, figures: range) -> list[float]:
        """For each of some figures, the share of the fights in which it died."""
        return [self.deaths[figure] / self.fights for figure in figures]

    def share(self, count: int) -> Share:
        """A count as a share of the fights."""
        return share_of(count, self.fights)


class Simulated(Frozen):
    """Event: a run, with all that the same `engine` version needs to tell its fights again."""

    kind: Literal["simulated"] = "simulated"
    battle: Battle
    seed: int = Field(ge=0, le=MAX_SEED)
    results: Results
    engine: int

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        results = self.results
        figures = len(self.battle.fighters)
        one_each = len(results.deaths) == len(results.body_lost) == figures
        if not one_each or not all(self.battle.teams):
            raise ValueError("its results are not those of its figures")
        counts = (*results.wins, *results.bereaved, *results.deaths, results.draws)
        in_bounds = all(0 <= count <= results.fights for count in counts)
        if not in_bounds or not results.fights or results.fights != sum(results.rounds.values()):
            raise ValueError("its results do not add up")
        return self


def body_words(lost: float) -> str:
    """Such as "loses 2.1 Body". Healers who start wounded can end with more than they had."""
    verb = "regains" if round(lost, 1) < 0 else "loses"
    return f"{verb} {abs(lost):.1f} Body"
