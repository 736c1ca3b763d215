"""A run under way in the console, which can be paused and cancelled."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing

from gmscreen.app.fights import Fights
from gmscreen.battle.results import Simulated
from gmscreen.battle.setup import ENGINE_VERSION, Battle

STREAM_SECONDS = 0.1


class Runner:
    """Runs at full speed or, when `streaming`, one log buffer of fights at each screen update."""

    def __init__(self, battle: Battle, seed: int, streaming: bool) -> None:
        self.battle, self.seed, self.streaming = battle, seed, streaming
        self.so_far: Simulated | None = None
        self._going = asyncio.Event()
        self._going.set()

    @property
    def paused(self) -> bool:
        """Whether it is waiting to be resumed."""
        return not self._going.is_set()

    def toggle_pause(self) -> None:
        """Pause, or go on."""
        (self._going.set if self.paused else self._going.clear)()

    async def updates(self, fights: Fights) -> AsyncIterator[Simulated]:
        """The run so far, each time that there is more of it."""
        controls = self.battle.controls
        step = controls.log_buffer if self.streaming else 0
        async with aclosing(fights.waves(self.battle, self.seed, controls.iterations, step)) as waves:
            async for results in waves:
                await self._going.wait()
                self.so_far = Simulated(battle=self.battle, seed=self.seed, results=results, engine=ENGINE_VERSION)
                yield self.so_far
                if self.streaming and results.fights < controls.iterations:
                    await asyncio.sleep(STREAM_SECONDS)
