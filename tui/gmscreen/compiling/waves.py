"""Running many numbered plays over several threads, in waves that can be watched and cancelled."""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any, Protocol

WAVE_SECONDS = 0.05
DEFAULT_THREADS = min(os.cpu_count() or 1, 8)
_MAX_GROWTH = 32
_NICENESS = 7


def _give_way() -> None:
    """Let a key have a core while plays fill them all. Only Linux can say so of one thread."""
    if sys.platform == "linux":
        os.nice(_NICENESS)


class Worker(Protocol):
    """One thread's record, which has a `stop` field and keeps its own tallies."""

    record: Any

    def play(self, seed: int, plays: range, /) -> object:
        """Add some plays to the tallies."""


class Waves:
    """Plays 0 up to `count` of a seed. After each wave, those done are an unbroken first part."""

    def __init__(self, workers: Sequence[Worker], seed: int, count: int) -> None:
        self._workers = workers
        self._seed = seed
        self._count = count
        self.cancelled = False

    def cancel(self) -> None:
        """Stop within a round. Any thread may call this."""
        self.cancelled = True
        for worker in self._workers:
            worker.record["stop"] = True

    def counts(self, step: int = 0) -> Iterator[int]:
        """How many are done, after each wave of `step` plays.

        Without a step, waves are sized by the clock, the caller's own work included.
        """
        threads = len(self._workers)
        done = 0
        size = threads
        with ThreadPoolExecutor(threads, initializer=_give_way) as pool:
            while done < self._count:
                began = time.perf_counter()
                size = min(step or size, self._count - done)
                self._share_out(pool, first=done, count=size)
                if self.cancelled:
                    return
                done += size
                yield done
                seconds = max(time.perf_counter() - began, 1e-9)
                growth = min(_MAX_GROWTH, WAVE_SECONDS / seconds)
                size = max(threads, int(size * growth))

    def _share_out(self, pool: ThreadPoolExecutor, first: int, count: int) -> None:
        """Share some plays among the workers, and wait for them all."""
        threads = len(self._workers)
        if threads == 1:
            self._workers[0].play(self._seed, range(first, first + count))
            return
        bounds = [first + count * thread // threads for thread in range(threads + 1)]
        shares = [
            pool.submit(worker.play, self._seed, range(start, end))
            for worker, (start, end) in zip(self._workers, pairwise(bounds), strict=True)
        ]
        for share in shares:
            share.result()
