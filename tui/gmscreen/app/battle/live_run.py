"""The run under way: it can be paused and stopped, and it always ends up in the history."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from functools import partial

from gmscreen.app.tab import Tab
from gmscreen.base.errors import GmError
from gmscreen.battle.results import Simulated
from gmscreen.battle.setup import Battle
from gmscreen.session.history import runs
from gmscreen.session.simulating import run_of

STREAM_SECONDS = 0.1


class LiveRun:
    """`battle` is the one being fought, if any.

    `changed` hears when a run starts, pauses or ends. `grown` is given the run each time that
    there is more of it, and told whether that is its first part.
    """

    def __init__(
        self,
        tab: Tab,
        changed: Callable[[], None],
        grown: Callable[[Simulated, bool], Awaitable[None]],
    ) -> None:
        self._tab = tab
        self._changed = changed
        self._grown = grown
        self.battle: Battle | None = None
        self.so_far: Simulated | None = None
        self._going = asyncio.Event()
        tab.runner.before_closing.append(self.stop)

    @property
    def paused(self) -> bool:
        """Whether it is waiting to be resumed."""
        return not self._going.is_set()

    def start(self, battle: Battle, seed: int, streaming: bool = False) -> None:
        """Run at full speed or, when `streaming`, one log buffer of fights a screen update."""
        battle.check()
        self.stop()
        self.battle = battle
        self._going.set()
        step = battle.controls.log_buffer if streaming else 0
        self._tab.start("run", partial(self._run, battle, seed, step))
        self._changed()

    async def _run(self, battle: Battle, seed: int, step: int) -> None:
        wanted = battle.controls.iterations
        try:
            async with aclosing(self._tab.runner.fights.waves(battle, seed, wanted, step)) as waves:
                async for results in waves:
                    await self._going.wait()
                    first = self.so_far is None
                    self.so_far = run_of(battle, seed, results)
                    await self._grown(self.so_far, first)
                    more_to_stream = step and results.fights < wanted
                    await asyncio.sleep(STREAM_SECONDS if more_to_stream else 0)
        except GmError:
            self.stop()
            raise
        self.stop()

    def toggle_pause(self) -> None:
        """Pause, or go on."""
        if self.paused:
            self._going.set()
        else:
            self._going.clear()
        self._changed()

    def keep(self) -> None:
        """Record the fights so far without redrawing, as the console closes."""
        if self.so_far:
            with suppress(GmError):
                runs.record(self._tab.runner.session, self.so_far)
        self.battle = self.so_far = None

    def stop(self) -> None:
        """End the run, if there is one, and record the fights so far."""
        battle = self.battle
        run = self.so_far
        self.battle = self.so_far = None
        if run:
            self._tab.runner.commit(partial(runs.record, self._tab.runner.session, run))
        if battle:
            self._tab.workers.cancel_group(self._tab, "run")
            self._changed()
