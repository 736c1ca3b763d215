"""Running many battles over several threads, each just as it would be run alone."""

from collections.abc import Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial

from gmscreen.battle.engine import Run
from gmscreen.battle.results import Results
from gmscreen.battle.setup import Battle
from gmscreen.compiling.waves import DEFAULT_THREADS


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
