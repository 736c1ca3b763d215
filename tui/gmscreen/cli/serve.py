"""`gmscreen serve`."""

import asyncio
import sys
from contextlib import suppress

import click

from gmscreen.base.errors import GmError
from gmscreen.base.words import plain
from gmscreen.cli import options
from gmscreen.session.files import locating
from gmscreen.session.files.locating import Follower
from gmscreen.session.projector import Projector
from gmscreen.session.settings import Settings

FOLLOW_SECONDS = 0.03
_BLACK = 16
_WHITE = 231


@click.command("serve")
@options.session
@click.option("--host", metavar="H", help="Listen here, not at this computer's local address.")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="Not last time's port; 0 is any."
)
@click.option("--renew", is_flag=True, help="Make a new address, which shuts out the old one.")
def serve_command(session: str, host: str | None, port: int | None, renew: bool) -> None:
    """Serve the players' page, read-only, to phones on the local network."""
    with locating.open_session(locating.locate(session)) as opened, suppress(KeyboardInterrupt):
        # Windows' usual loop stops listening when a phone aborts as it connects (CPython 93821).
        runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
        with runner:
            runner.run(_serve(Follower(opened), host or _host_in_settings(), port, renew))


def _host_in_settings() -> str:
    settings = Settings.load()
    if settings.unknown_keys:
        click.echo(plain(settings.unknown_keys), err=True)
    return settings.page_host


async def _serve(follower: Follower, host: str, port: int | None, renew: bool) -> None:
    from gmscreen.web.site import PortInUse, Site

    site = Site()
    projector = Projector()
    site.show(projector.page(follower.session))
    try:
        await site.start(host, port)
    except PortInUse as error:
        raise GmError(f"{error} Choose another with --port.") from error
    try:
        if renew:
            site.renew()
        _invite(site.url)
        for other in site.other_hosts:
            click.echo(f"If phones get no answer, try --host {other}", err=True)
        in_touch = True
        while True:
            await asyncio.sleep(FOLLOW_SECONDS)
            try:
                if follower.catch_up() or not in_touch:
                    site.show(projector.page(follower.session))
                in_touch = True
            except GmError:
                site.lose_touch()
                in_touch = False
    finally:
        await site.stop()


def _invite(url: str) -> None:
    from gmscreen.web.address import code_lines

    click.echo(url)
    if sys.stdout.isatty():
        for line in code_lines(url):
            click.secho(line, fg=_BLACK, bg=_WHITE)
        click.echo("Scan it on the same network. ctrl+c stops.")
