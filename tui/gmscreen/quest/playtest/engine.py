"""Running a playtest. Importing this compiles the kernel, or loads it from a cache."""

from collections import deque
from collections.abc import Iterator
from typing import Any

import numpy as np

from gmscreen.compiling.records import set_fields
from gmscreen.compiling.waves import DEFAULT_THREADS, Waves
from gmscreen.quest.playtest.kernel.layout import FAR, NONE, Ending
from gmscreen.quest.playtest.kernel.plays import play_quests
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.results import AreaTally, HeroTally, Results
from gmscreen.quest.playtest.setup import Tactics


class PackedCopy:
    """One thread's copy of a packed quest."""

    def __init__(self, packed: Packed, tactics: Tactics) -> None:
        self._packed = packed
        # As bytes, since NumPy copies a structured array field by field.
        with packed.lock:
            self._array = packed.array.view(np.uint8).copy().view(packed.array.dtype)
        self.record: Any = self._array[0]
        set_fields(
            self.record,
            careful=tactics.style == "careful",
            loots=tactics.loots,
            clears=tactics.clears,
            ruthless=tactics.ruthless,
        )

    def play(self, seed: int, plays: range) -> None:
        """Add some plays to the tallies."""
        play_quests(self._array, seed, plays.start, plays.stop)
        while self.record["wanted_kit"] != NONE:
            self._packed.supply_kit(self.record)
            play_quests(self._array, seed, int(self.record["wanting_play"]), plays.stop)


class Playtest(Waves):
    """Plays 0 up to `runs` of a seed."""

    def __init__(
        self, packed: Packed, tactics: Tactics, runs: int, seed: int, threads: int = DEFAULT_THREADS
    ) -> None:
        self._packed = packed
        self._tactics = tactics
        self._games = [PackedCopy(packed, tactics) for _ in range(min(threads, runs))]
        super().__init__(self._games, seed, runs)

    def waves(self, step: int = 0) -> Iterator[Results]:
        """The results so far, after each wave."""
        return map(self._results, self.counts(step))

    def _summed(self, tally: str) -> Any:
        return np.sum([game.record[tally] for game in self._games], axis=0)

    def _first(self, tally: str, *index: int) -> int | None:
        first = min(int(np.asarray(game.record[tally])[index]) for game in self._games)
        return None if first == FAR else first

    def _results(self, runs: int) -> Results:
        ground = self._packed.ground
        endings = self._summed("endings").tolist()
        lost = self._summed("body_lost")
        return Results(
            tactics=self._tactics,
            runs=runs,
            successes=endings[Ending.WON],
            defeats=endings[Ending.LOST],
            given_up=endings[Ending.GAVE_UP],
            unfinished=endings[Ending.UNFINISHED],
            any_death=int(self._summed("any_death")),
            rounds=int(self._summed("rounds")),
            heroes=self._heroes(),
            areas=self._areas(),
            heat={ground.square(cell): int(lost[cell]) for cell in lost.nonzero()[0].tolist()},
            first_death=self._first("first_death"),
            first_success=self._first("first_with", Ending.WON),
            first_defeat=self._first("first_with", Ending.LOST),
            first_unfinished=self._first("first_with", Ending.UNFINISHED),
            gaps=self._packed.setup.gaps,
        )

    def _heroes(self) -> tuple[HeroTally, ...]:
        deaths = self._summed("deaths").tolist()
        records = self._games[0].record["first_figures"]
        return tuple(
            HeroTally(hero.id, hero.name, deaths[number], bool(records[number]["is_ally"]))
            for number, hero in enumerate(self._packed.party)
        )

    def _areas(self) -> tuple[AreaTally, ...]:
        ground = self._packed.ground
        count = len(ground.cells)
        deaths = self._summed("deaths_at")[:count]
        lost = self._summed("body_lost")[:count]
        entered = self._summed("entered").tolist()
        areas = []
        for area in dict.fromkeys(zone.area for zone in ground.zones):
            cells = ground.cells["zones"] & ground.zones_in(area) != 0
            zones = (number for number, zone in enumerate(ground.zones) if zone.area == area)
            seen = max(entered[number] for number in zones)
            areas.append(AreaTally(area, int(deaths[cells].sum()), int(lost[cells].sum()), seen))
        return tuple(areas)


def playtest(
    packed: Packed, tactics: Tactics, runs: int, seed: int = 0, threads: int = DEFAULT_THREADS
) -> Results:
    """The results of a whole playtest."""
    waves = Playtest(packed, tactics, runs, seed, threads).waves(step=runs)
    return deque(waves, maxlen=1).pop()
