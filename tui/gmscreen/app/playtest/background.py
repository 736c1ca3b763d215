"""The playtest's kernel, run in the background."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from gmscreen.app.fights.kernel import Kernel
from gmscreen.quest.playtest.kernel.cache import CACHE

if TYPE_CHECKING:
    from gmscreen.quest.playtest.packing import Packed
    from gmscreen.quest.playtest.results import Results
    from gmscreen.quest.playtest.setup import Tactics

COMPILING = "Compiling the playtest. This happens once, and takes about half a minute."


class Playtests(Kernel):
    """`changed` hears when compiling begins and ends."""

    def __init__(self, changed: Callable[[], None], after: Kernel) -> None:
        super().__init__(CACHE, "gmscreen.quest.playtest.replay", changed, after)

    async def play(self, packed: "Packed", tactics: "Tactics", runs: int, seed: int) -> "Results":
        """The results of a whole playtest. Cancelling this stops the plays."""
        await self.ready()
        from gmscreen.quest.playtest.engine import Playtest

        playtest = Playtest(packed, tactics, runs, seed)
        try:
            waves = await asyncio.to_thread(list, playtest.waves(step=runs))
        finally:
            playtest.cancel()
        return waves[-1]
