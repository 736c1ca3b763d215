"""What many plays add up to: only counts, so that sums do not depend on the threads."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from gmscreen.base.shares import Share, share_of
from gmscreen.maps.chart import Square
from gmscreen.quest.playtest.gaps import Gaps
from gmscreen.quest.playtest.setup import Tactics

Difficulty = Literal["easy", "fair", "hard", "deadly"]
BANDS: dict[Difficulty, tuple[float, float]] = {
    "easy": (0.0, 0.1),
    "fair": (0.1, 0.35),
    "hard": (0.35, 0.6),
    "deadly": (0.6, 1.0),
}
"""By the chance that anyone in a careful party dies."""


def difficulty_of(death: float) -> Difficulty:
    """The band that a chance of a death is in."""
    return [name for name, (low, _) in BANDS.items() if death >= low][-1]


class HeroTally(NamedTuple):
    """In how many plays one of the party died. An ally's death is not counted as a hero's."""

    id: str
    name: str
    deaths: int
    is_ally: bool


class AreaTally(NamedTuple):
    """The heroes who died in a room or the corridors, the Body lost, and the plays that saw it."""

    area: str
    deaths: int
    body_lost: int
    entered: int


@dataclass(frozen=True)
class Results:
    """Each run is one of `successes`, `defeats`, `given_up` and `unfinished`.

    A party gives up when the goal is out of its reach. `rounds` is summed over the finished runs,
    and the `first_` fields are the numbers of plays to watch, if there are any.
    """

    tactics: Tactics
    runs: int
    successes: int
    defeats: int
    given_up: int
    unfinished: int
    any_death: int
    rounds: int
    heroes: tuple[HeroTally, ...]
    areas: tuple[AreaTally, ...]
    heat: Mapping[Square, int]
    first_death: int | None
    first_success: int | None
    first_defeat: int | None
    first_unfinished: int | None
    gaps: Gaps

    @property
    def verdict(self) -> Difficulty | None:
        """The band of the chance of a death, or None while the plays left out part of the quest."""
        return None if self.gaps.why else difficulty_of(self.death.value)

    @property
    def finished(self) -> int:
        """How many runs came to an end."""
        return self.runs - self.unfinished

    @property
    def death(self) -> Share:
        """The chance that any hero dies."""
        return share_of(self.any_death, self.runs)

    @property
    def success(self) -> Share:
        """The chance of the goal and a way home, among the runs that came to an end."""
        return share_of(self.successes, self.finished)

    @property
    def mean_rounds(self) -> float:
        """How long a finished run took."""
        return self.rounds / self.finished if self.finished else 0.0

    @property
    def mean_body_lost(self) -> float:
        """The Body that the party lost in a run."""
        return sum(self.heat.values()) / self.runs
