"""Serving the page, read-only, to those who have its address."""

import asyncio
import errno
import secrets
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from gmscreen.base.errors import GmError
from gmscreen.maps.tableau import Tableau
from gmscreen.web import listener
from gmscreen.web.address import Address, host_to_open, local_host, local_hosts, new_token
from gmscreen.web.feed import Feed
from gmscreen.web.rendering import Renderer, assets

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
        self._listener = listener.Listener(self._answer)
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

    def show(self, tableau: Tableau) -> None:
        """Send the watchers whatever this changes."""
        self._feed.update({**self._renderer.parts(tableau), "trouble": ""})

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
                    async with asyncio.timeout(listener.PATIENCE_SECONDS):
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
