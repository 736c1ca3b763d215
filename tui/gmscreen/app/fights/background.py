"""The fight kernel, at arm's length: compiling, loading and running it never hold up a key."""

import asyncio
import subprocess
import sys
from collections.abc import AsyncGenerator, Callable
from importlib import import_module

from gmscreen.battle.kernel import cache
from gmscreen.battle.results import Results
from gmscreen.battle.setup import Battle

COMPILING = "Compiling the fight engine. This happens once, and takes about 10 seconds."
_POLL_SECONDS = 0.2


class Fights:
    """`changed` hears when compiling begins and ends."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.compiling = False
        self._changed = changed
        self._loading: asyncio.Task[None] | None = None

    def prepare(self) -> None:
        """Begin the one-time compile, if it is still to be done."""
        if not cache.is_compiled():
            self._load_once()

    async def ready(self) -> None:
        """Wait until the kernel can be imported at no cost."""
        await asyncio.shield(self._load_once())

    def _load_once(self) -> asyncio.Task[None]:
        self._loading = self._loading or asyncio.create_task(self._load())
        return self._loading

    async def _load(self) -> None:
        if not cache.is_compiled():
            self._set_compiling(True)
            if cache.folder():
                await _compile_elsewhere()
        await asyncio.to_thread(import_module, "gmscreen.battle.narration")
        self._set_compiling(False)

    def _set_compiling(self, compiling: bool) -> None:
        if compiling != self.compiling:
            self.compiling = compiling
            self._changed()

    async def waves(
        self, battle: Battle, seed: int, iterations: int, step: int = 0
    ) -> AsyncGenerator[Results, None]:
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


async def _compile_elsewhere() -> None:
    """Let another process fill the cache: in a thread, Numba would take turns with the keys."""
    command = [sys.executable, "-P", "-m", "gmscreen.battle.kernel.fights"]
    nowhere = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere) as process:
        try:
            while process.poll() is None:
                await asyncio.sleep(_POLL_SECONDS)
        finally:
            process.kill()
