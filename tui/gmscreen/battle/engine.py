"""Running many fights over several threads, in waves that can be watched and cancelled."""

import os
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, repeat

import numpy as np

from gmscreen.battle.arena import Arena
from gmscreen.battle.results import Results
from gmscreen.battle.setup import Battle

WAVE_SECONDS = 0.05
DEFAULT_THREADS = min(os.cpu_count() or 1, 8)
_MAX_GROWTH = 32


class Run:
    """Fights 0 up to `iterations` of a seed.

    Whenever it stops, its results are those of an unbroken first part.
    """

    def __init__(
        self, battle: Battle, seed: int, iterations: int, threads: int = DEFAULT_THREADS
    ) -> None:
        self._battle = battle
        self._seed = seed
        self._iterations = iterations
        self._arenas = [Arena(battle) for _ in range(min(threads, iterations))]
        self.cancelled = False

    def cancel(self) -> None:
        """Stop within a round. Any thread may call this."""
        self.cancelled = True
        for arena in self._arenas:
            arena.record["stop"] = True

    def waves(self, step: int = 0) -> Iterator[Results]:
        """The results so far, after each wave of `step` fights.

        Without a step, waves are sized by the clock, the caller's own work included.
        """
        threads = len(self._arenas)
        done = 0
        size = threads
        with ThreadPoolExecutor(threads) as pool:
            while done < self._iterations:
                began = time.perf_counter()
                size = min(step or size, self._iterations - done)
                self._fight(pool, first=done, count=size)
                if self.cancelled:
                    return
                done += size
                yield self._results(done)
                seconds = max(time.perf_counter() - began, 1e-9)
                growth = min(_MAX_GROWTH, WAVE_SECONDS / seconds)
                size = max(threads, int(size * growth))

    def _fight(self, pool: ThreadPoolExecutor, first: int, count: int) -> None:
        """Share some fights among the arenas, and wait for them all."""
        threads = len(self._arenas)
        if threads == 1:
            self._arenas[0].play(self._seed, range(first, first + count))
            return
        bounds = [first + count * thread // threads for thread in range(threads + 1)]
        shares = [range(start, end) for start, end in pairwise(bounds)]
        list(pool.map(Arena.play, self._arenas, repeat(self._seed), shares))

    def _results(self, fights: int) -> Results:
        rounds = np.sum([arena.record["rounds"] for arena in self._arenas], axis=0)
        lengths = rounds.nonzero()[0].tolist()
        return Results(
            fights=fights,
            wins=self._summed("teams", "wins"),
            bereaved=self._summed("teams", "bereaved"),
            rounds={length: int(rounds[length]) for length in lengths},
            deaths=self._summed("figures", "deaths"),
            body_lost=self._summed("figures", "body_lost"),
        )

    def _summed(self, part: str, tally: str) -> tuple[int, ...]:
        """One tally of each team or figure, over all the arenas."""
        figures = len(self._battle.fighters)
        by_arena = [arena.record[part][tally][:figures].tolist() for arena in self._arenas]
        return tuple(map(sum, zip(*by_arena, strict=True)))


def simulate(battle: Battle, seed: int, iterations: int, threads: int = DEFAULT_THREADS) -> Results:
    """The results of a whole run."""
    waves = Run(battle, seed, iterations, threads).waves()
    return deque(waves, maxlen=1).pop()
