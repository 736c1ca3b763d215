"""The compiled kernels, at arm's length: compiling, loading and running never hold up a key."""

import asyncio
import subprocess
import sys
from collections.abc import AsyncGenerator, Callable
from importlib import import_module
from typing import TYPE_CHECKING, TypeVar

from gmscreen.battle.kernel import cache
from gmscreen.compiling.cache import KernelCache
from gmscreen.quest.playtest.kernel.cache import CACHE

if TYPE_CHECKING:
    from gmscreen.battle.results import Results
    from gmscreen.battle.setup import Battle
    from gmscreen.battle.studies import Fighting
    from gmscreen.quest.playtest.packing import Packed
    from gmscreen.quest.playtest.results import Results as PlaytestResults
    from gmscreen.quest.playtest.setup import Tactics


_POLL_SECONDS = 0.2

T = TypeVar("T")
_PROGRESS_SECONDS = 0.2
COMPILING_FIGHTS = "Compiling the fight engine. This happens once, and takes about 10 seconds."

COMPILING_PLAYTEST = "Compiling the playtest. This happens once, and takes about half a minute."


class Kernel:
    """Importing `module` fills the cache, or loads it. `changed` hears compiling begin and end.

    It is not compiled while the kernel that it comes `after` is, which leaves a core for the keys.
    """

    def __init__(
        self,
        cache: KernelCache,
        module: str,
        changed: Callable[[], None],
        after: "Kernel | None" = None,
    ) -> None:
        self.compiling = False
        self._cache = cache
        self._module = module
        self._changed = changed
        self._after = after
        self._loading: asyncio.Task[None] | None = None

    def prepare(self) -> None:
        """Begin the one-time compile, if it is still to be done."""
        if not self._cache.is_compiled():
            self._load_once()

    async def ready(self) -> None:
        """Wait until the kernel can be imported at no cost."""
        await asyncio.shield(self._load_once())

    def _load_once(self) -> asyncio.Task[None]:
        self._loading = self._loading or asyncio.create_task(self._load())
        return self._loading

    async def _load(self) -> None:
        if not self._cache.is_compiled():
            self._set_compiling(True)
            if self._after and self._after.compiling:
                await self._after.ready()
            if self._cache.folder:
                await self._compile_elsewhere()
        await asyncio.to_thread(import_module, self._module)
        self._set_compiling(False)

    def _set_compiling(self, compiling: bool) -> None:
        if compiling != self.compiling:
            self.compiling = compiling
            self._changed()

    async def _compile_elsewhere(self) -> None:
        """Let another process fill the cache: in a thread, Numba would take turns with the keys."""
        command = [sys.executable, "-P", "-c", f"import {self._module}"]
        nowhere = subprocess.DEVNULL
        with subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere) as process:
            try:
                while process.poll() is None:
                    await asyncio.sleep(_POLL_SECONDS)
            finally:
                process.kill()


class Fights(Kernel):
    """`changed` hears when compiling begins and ends."""

    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__(cache.CACHE, "gmscreen.battle.commentary", changed)

    async def study(
        self, work: Callable[["Fighting"], T], seed: int, progress: Callable[[int], None]
    ) -> T:
        """What some work on many battles finds. `progress` hears of the fights so far."""
        await self.ready()
        from gmscreen.battle.engine import Batch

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


class Playtests(Kernel):
    """`changed` hears when compiling begins and ends."""

    def __init__(self, changed: Callable[[], None], after: Kernel) -> None:
        super().__init__(CACHE, "gmscreen.quest.playtest.replay", changed, after)

    async def play(
        self, packed: "Packed", tactics: "Tactics", runs: int, seed: int
    ) -> "PlaytestResults":
        """The results of a whole playtest. Cancelling this stops the plays."""
        await self.ready()
        from gmscreen.quest.playtest.engine import Playtest

        playtest = Playtest(packed, tactics, runs, seed)
        try:
            waves = await asyncio.to_thread(list, playtest.waves(step=runs))
        finally:
            playtest.cancel()
        return waves[-1]
