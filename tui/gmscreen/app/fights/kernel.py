"""A compiled kernel, at arm's length: compiling, loading and running it never hold up a key."""

import asyncio
import subprocess
import sys
from collections.abc import Callable
from importlib import import_module

from gmscreen.compiling.cache import KernelCache

_POLL_SECONDS = 0.2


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
