"""The fight kernel, run in the background."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from typing import TYPE_CHECKING, TypeVar

from gmscreen.app.fights.kernel import Kernel
from gmscreen.battle.kernel import cache

if TYPE_CHECKING:
    from gmscreen.battle.results import Results
    from gmscreen.battle.setup import Battle
    from gmscreen.battle.studies import Fighting

T = TypeVar("T")
_PROGRESS_SECONDS = 0.2
COMPILING = "Compiling the fight engine. This happens once, and takes about 10 seconds."


class Fights(Kernel):
    """`changed` hears when compiling begins and ends."""

    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__(cache.CACHE, "gmscreen.battle.narration", changed)

    async def study(
        self, work: Callable[["Fighting"], T], seed: int, progress: Callable[[int], None]
    ) -> T:
        """What some work on many battles finds. `progress` hears of the fights so far."""
        await self.ready()
        from gmscreen.battle.batch import Batch

        batch = Batch(seed)
        found = asyncio.create_task(asyncio.to_thread(work, batch))
        try:
            while not found.done():
                progress(batch.fought)
                await asyncio.wait([found], timeout=_PROGRESS_SECONDS)
            return found.result()
        finally:
            found.cancel()
            batch.cancel()

    async def waves(
        self, battle: "Battle", seed: int, iterations: int, step: int = 0
    ) -> "AsyncGenerator[Results, None]":
        """A run's results so far, again and again. Closing this stops the run."""
        await self.ready()
        from gmscreen.battle.engine import Run

        run = await asyncio.to_thread(Run, battle, seed, iterations)
        waves = run.waves(step)
        try:
            while results := await asyncio.to_thread(next, waves, None):
                yield results
        finally:
            run.cancel()
