"""An HTTP server that spends only so much on strangers."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from aiohttp import web

MAX_CONNECTIONS = 128
MAX_LINE_BYTES = 4096
MAX_HEADERS = 40
PATIENCE_SECONDS = 10.0

# A bad request is the sender's problem, and a traceback would be written across the console.
_UNHEARD = logging.Logger(__name__)
_UNHEARD.addHandler(logging.NullHandler())


class Listener(web.Server):
    """Turns away connections past the limit, and drops any that linger without being `kept`."""

    def __init__(self, answer: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]) -> None:
        super().__init__(
            answer,
            handler_cancellation=True,
            logger=_UNHEARD,
            access_log=None,
            max_line_size=MAX_LINE_BYTES,
            max_field_size=MAX_LINE_BYTES,
            max_headers=MAX_HEADERS,
            lingering_time=0,
            auto_decompress=False,
        )
        self._deadlines: dict[web.RequestHandler, asyncio.TimerHandle] = {}
        self._transports: dict[web.RequestHandler, asyncio.Transport] = {}

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        if len(self._transports) >= MAX_CONNECTIONS:
            transport.abort()
            return
        self._transports[handler] = transport
        loop = asyncio.get_running_loop()
        self._deadlines[handler] = loop.call_later(PATIENCE_SECONDS, transport.abort)

    def connection_lost(
        self, handler: web.RequestHandler, exc: BaseException | None = None
    ) -> None:
        super().connection_lost(handler, exc)
        self.keep(handler)
        self._transports.pop(handler, None)

    def keep(self, connection: web.RequestHandler) -> None:
        """Let a connection stay open."""
        if connection in self._deadlines:
            self._deadlines.pop(connection).cancel()

    def drop(self, connection: web.RequestHandler) -> None:
        """Close a connection now, whatever it has yet to read."""
        if connection in self._transports:
            self._transports[connection].abort()

    def drop_all(self) -> None:
        """Close every connection now."""
        for connection in list(self._transports):
            self.drop(connection)
