"""Serving the page, read-only, to those who have its address."""

import asyncio
import errno
import json
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import suppress

from aiohttp import web

from gmscreen.base.errors import GmError
from gmscreen.maps.players_page import PlayersPage
from gmscreen.web.address import Address, host_to_open, local_host, local_hosts, new_token
from gmscreen.web.rendering import Renderer, assets

MAX_CONNECTIONS = 128
MAX_LINE_BYTES = 4096
MAX_HEADERS = 40
PATIENCE_SECONDS = 10.0

# A bad request is the sender's problem, and a traceback would be written across the console.
_UNHEARD = logging.Logger(__name__)
_UNHEARD.addHandler(logging.NullHandler())


BEAT_SECONDS = 5.0
BEAT = b"event: beat\ndata:\n\n"

MAX_WATCHERS = 32
REFUSAL = "There is nothing here. Ask the GM for the address.\n"
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Server": "gmscreen",
    "X-Content-Type-Options": "nosniff",
}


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


class PortInUse(GmError):
    """Something else listens on the page's port."""


class Site:
    """It runs on the caller's event loop. `watched` hears whenever a watcher comes or goes."""

    def __init__(self, watched: Callable[[], object] = object) -> None:
        self.watchers = 0
        self._watched = watched
        self._address = Address.load()
        self._host = ""
        self._assets = assets()
        self._renderer = Renderer()
        self._feed = Feed()
        self._listener = Listener(self._answer)
        self._server: asyncio.Server | None = None

    @property
    def url(self) -> str:
        """The address to open, once it has started."""
        return self._address.url(self._host)

    @property
    def other_hosts(self) -> list[str]:
        """This computer's other local addresses, in turn from the one in use, if that is one."""
        hosts = local_hosts()
        if self._host not in hosts:
            return []
        place = hosts.index(self._host)
        return hosts[place + 1 :] + hosts[:place]

    async def start(self, host: str = "", port: int | None = None) -> None:
        """Listen, by default on the local network and the remembered port. Port 0 is any."""
        host = host or local_host()
        self._host = host_to_open(host)
        self._server = await self._listen(host, self._address.port if port is None else port)
        try:
            self._move_to(self._address.but(port=self._server.sockets[0].getsockname()[1]))
        except GmError:
            await self.stop()
            raise

    async def _listen(self, host: str, port: int) -> asyncio.Server:
        try:
            return await asyncio.get_running_loop().create_server(self._listener, host, port)
        except UnicodeError as error:
            raise GmError(f"{host} is not the name or the address of a computer.") from error
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise PortInUse(f"Port {port} is in use, perhaps by another gmscreen.") from error
            raise GmError(f"Cannot listen on {host}: {error.strerror or error}.") from error

    async def stop(self) -> None:
        """Stop listening, and hang up on everyone."""
        if self._server:
            self._server.close()
            self._server = None
        self._listener.drop_all()
        await self._listener.shutdown()

    def renew(self) -> None:
        """Change the token. Those who had the old one are shut out at once."""
        self._move_to(self._address.but(token=new_token()))
        self._listener.drop_all()

    def _move_to(self, address: Address) -> None:
        address.save()
        self._address = address

    def show(self, page: PlayersPage) -> None:
        """Send the watchers whatever this changes."""
        self._feed.update({**self._renderer.parts(page), "trouble": ""})

    def lose_touch(self) -> None:
        """Tell the watchers that what they see may be old, until the next `show`."""
        self._feed.update({"trouble": "Out of touch: the GM's session cannot be read."})

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        token, slash, name = request.rel_url.raw_path.removeprefix("/").partition("/")
        is_invited = token.isascii() and secrets.compare_digest(token, self._address.token)
        if not is_invited or request.method != "GET" or request.body_exists:
            return _reply(404, REFUSAL)
        if not slash:
            return _reply(307, "", Location=f"/{token}/")
        if name == "events":
            return await self._stream(request)
        if name not in self._assets:
            return _reply(404, REFUSAL)
        return _reply(200, *self._assets[name])

    async def _stream(self, request: web.BaseRequest) -> web.StreamResponse:
        if self.watchers >= MAX_WATCHERS:
            return _reply(503, "Too many are watching.\n")
        response = web.StreamResponse(headers={**HEADERS, "Content-Type": "text/event-stream"})
        self._listener.keep(request.protocol)
        self._count(+1)
        try:
            with suppress(TimeoutError, ConnectionError):
                await response.prepare(request)
                async for event in self._feed.events():
                    async with asyncio.timeout(PATIENCE_SECONDS):
                        await response.write(event)
        finally:
            self._listener.drop(request.protocol)
            self._count(-1)
        return response

    def _count(self, change: int) -> None:
        self.watchers += change
        self._watched()


def _reply(status: int, text: str, kind: str = "text/plain", **headers: str) -> web.Response:
    response = web.Response(status=status, text=text, content_type=kind, headers=HEADERS | headers)
    response.force_close()
    return response
