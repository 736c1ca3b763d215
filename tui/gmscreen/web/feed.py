"""Sending each watcher the parts of the page that they do not have yet."""

import asyncio
import json
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress

BEAT_SECONDS = 5.0
BEAT = b"event: beat\ndata:\n\n"


class Feed:
    """It keeps only the latest of each part, so a slow watcher skips ahead and queues nothing."""

    def __init__(self) -> None:
        self._parts: dict[str, str] = {}
        self._changed = asyncio.Event()

    def update(self, parts: Mapping[str, str]) -> None:
        """Replace some parts. If they are the same as before, no watcher stirs."""
        if parts.items() <= self._parts.items():
            return
        self._parts = {**self._parts, **parts}
        self._changed.set()
        self._changed = asyncio.Event()

    async def events(self) -> AsyncIterator[bytes]:
        """Server-sent events: the whole page, then each change, and beats to show it is alive."""
        sent: dict[str, str] = {}
        while True:
            changed = self._changed
            news = {name: part for name, part in self._parts.items() if part != sent.get(name)}
            sent = self._parts
            yield f"data: {json.dumps(news)}\n\n".encode() if news else BEAT
            with suppress(TimeoutError):
                async with asyncio.timeout(BEAT_SECONDS):
                    await changed.wait()
