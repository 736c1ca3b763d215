"""Running many fights over several threads, in waves, so that a run can be watched, paused and cancelled."""

import os
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, repeat

import numpy as np

from gmscreen.battle.arena import Arena
from gmscreen.battle.results import Results
from gmscreen.battle.setup import Battle

WAVE_SECONDS = 0.05
DEFAULT_THREADS = min(os.cpu_count() or 1, 8)


class Run:
    """Fights 0 up to `iterations` of a seed. Whenever it stops, its results are those of an unbroken first part."""

    def __init__(
        self, battle: Battle, seed: int, iterations: int, threads: int = DEFAULT_THREADS
    ) -> None:
        self._battle, self._seed, self._iterations = battle, seed, iterations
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
        done, size = 0, threads
        with ThreadPoolExecutor(threads) as pool:
            while done < self._iterations:
                began, size = time.perf_counter(), min(step or size, self._iterations - done)
                parts = [
                    range(*ends)
                    for ends in pairwise(done + size * n // threads for n in range(threads + 1))
                ]
                list(
                    (pool.map if threads > 1 else map)(
                        Arena.play, self._arenas, repeat(self._seed), parts
                    )
                )
                if self.cancelled:
                    return
                yield self._results(done := done + size)
                size = max(
                    threads,
                    int(size * min(32, WAVE_SECONDS / (time.perf_counter() - began + 1e-9))),
                )

    def _results(self, fights: int) -> Results:
        records, count = [arena.record for arena in self._arenas], len(self._battle.fighters)

        def summed(part: str, field: str) -> tuple[int, ...]:
            return tuple(
                map(
                    sum,
                    zip(*(record[part][field][:count].tolist() for record in records), strict=True),
                )
            )

        rounds = np.sum([record["rounds"] for record in records], axis=0)
        return Results(
            fights=fights,
            wins=summed("teams", "wins"),
            bereaved=summed("teams", "bereaved"),
            rounds={length: int(rounds[length]) for length in rounds.nonzero()[0].tolist()},
            deaths=summed("figures", "deaths"),
            body_lost=summed("figures", "body_lost"),
        )


def simulate(battle: Battle, seed: int, iterations: int, threads: int = DEFAULT_THREADS) -> Results:
    """The results of a whole run."""
    for results in Run(battle, seed, iterations, threads).waves():  # noqa: B007 - the last is the answer
        pass
    return results
