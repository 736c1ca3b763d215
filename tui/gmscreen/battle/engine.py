"""Running many fights over several threads: of one battle, or of a batch of them."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial

import numpy as np

from gmscreen.battle.arena import Arena
from gmscreen.battle.results import Results
from gmscreen.battle.setup import Battle
from gmscreen.compiling.waves import DEFAULT_THREADS, Waves


class Run(Waves):
    """Fights 0 up to `iterations` of a seed."""

    def __init__(
        self, battle: Battle, seed: int, iterations: int, threads: int = DEFAULT_THREADS
    ) -> None:
        self._battle = battle
        self._arenas = [Arena(battle) for _ in range(min(threads, iterations))]
        super().__init__(self._arenas, seed, iterations)

    def waves(self, step: int = 0) -> Iterator[Results]:
        """The results so far, after each wave."""
        return map(self._results, self.counts(step))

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


class Batch:
    """Fights battles with one seed. `fought` counts the fights of those that are finished."""

    def __init__(self, seed: int, threads: int = DEFAULT_THREADS) -> None:
        self.seed = seed
        self.fought = 0
        self._threads = threads
        self._running: set[Run] = set()
        self._cancelled = False

    def cancel(self) -> None:
        """Make `results` raise CancelledError within a round. Any thread may call this."""
        self._cancelled = True
        for run in self._running.copy():
            run.cancel()

    def results(self, battles: Sequence[Battle], fights: int) -> list[Results]:
        """The results of so many fights of each battle."""
        threads_each = max(1, self._threads // max(1, len(battles)))
        fight = partial(self._fight, fights=fights, threads=threads_each)
        finished = []
        with ThreadPoolExecutor(self._threads) as pool:
            for results in pool.map(fight, battles):
                finished.append(results)
                self.fought += fights
        return finished

    def _fight(self, battle: Battle, fights: int, threads: int) -> Results:
        run = Run(battle, self.seed, fights, threads)
        self._running.add(run)
        try:
            if not self._cancelled:
                for results in run.waves(step=fights):
                    return results
            raise CancelledError
        finally:
            self._running.remove(run)
