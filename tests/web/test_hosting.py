"""Starting the page, from the console and from the command line."""

import asyncio
import socket
import subprocess
import sys
from functools import partial

import aiohttp
import pytest
import zxingcpp
from PIL import Image

from gmscreen.app.players.hosting import Invitation
from gmscreen.session.actions import tray
from gmscreen.session.settings import Settings
from gmscreen.web.address import Address
from tests.helpers import console, screen, settled, until
from tests.web.stage import LOOPBACK, next_parts, quest_with_a_fight

SCALE = 6


def on_loopback(port=0, **settings):
    Address(port=port).save()
    return Settings(page_host=LOOPBACK, **settings)


def scanned(app):
    """What a camera that reads only dark on light makes of the screen."""
    strips = app.screen._compositor.render_strips()
    picture = Image.new("RGB", (app.size.width, 2 * len(strips)))
    for y, strip in enumerate(strips):
        cells = [(glyph, segment.style) for segment in strip for glyph in segment.text]
        for x, (glyph, style) in enumerate(cells):
            for half, inked in enumerate(("▀█", "▄█")):
                colour = style.color if glyph in inked else style.bgcolor
                picture.putpixel((x, 2 * y + half), tuple(colour.get_truecolor()))
    picture = picture.resize([SCALE * side for side in picture.size], Image.Resampling.NEAREST)
    return [code.text for code in zxingcpp.read_barcodes(picture, try_invert=False)]


@pytest.mark.parametrize("theme", ["torchlight", "textual-light", "ansi-dark"])
async def test_the_longest_address_scans_and_fits_at_80x24(session, theme):
    url = Address(port=65535).url("192.168.100.100")
    async with console(session, settings=Settings(theme=theme)) as pilot:
        assert pilot.app.theme == theme
        await pilot.app.push_screen(Invitation(url, 0))
        text = await screen(pilot)
        assert url in text and "x turn off" in text
        assert scanned(pilot.app) == [url]


async def test_one_key_starts_a_page_that_follows_the_keys(session):
    quest_with_a_fight(session)
    async with console(session, settings=on_loopback()) as pilot, aiohttp.ClientSession() as client:
        assert "page:" not in await screen(pilot)
        await pilot.press("@")
        text = await settled(pilot)
        assert "Nobody is watching" in text
        outside = [line[0] + line[-1] for line in text.splitlines()] + text.splitlines()[:1]
        assert not "".join(outside).strip(), "the GM's screen shows around the code"
        (url,) = scanned(pilot.app)
        stream = await client.get(url + "events")
        first = await next_parts(stream)
        assert "1 watching" in await screen(pilot)
        await pilot.press("escape", "u")
        assert "page: 1" in await screen(pilot)
        assert (await next_parts(stream))["news"] != first["news"]
        await pilot.press("U")
        assert (await next_parts(stream))["news"] == first["news"]

        await pilot.press("@", "r", "y")
        await settled(pilot)
        (renewed,) = scanned(pilot.app)
        assert [(await client.get(one)).status for one in (url, renewed)] == [404, 200]
        await pilot.press("x")
        assert "page:" not in await settled(pilot)
        with pytest.raises(aiohttp.ClientConnectorError):
            await client.get(renewed)


async def test_quitting_hangs_up(session):
    async with aiohttp.ClientSession() as client:
        async with console(session, settings=on_loopback()) as pilot:
            await pilot.press("@")
            await until(pilot, lambda: pilot.app.host.site)
            stream = await client.get(pilot.app.host.site.url + "events")
        with pytest.raises(aiohttp.ClientError):
            await stream.read()


async def test_a_port_in_use_is_explained_and_another_offered(session, cli):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        command = ("serve", "evening", "--host", LOOPBACK, "--port", port)
        refusal = await asyncio.to_thread(cli, *command, fails=True)
        assert f"Port {port} is in use" in refusal and "--port" in refusal
        async with console(session, settings=on_loopback(port)) as pilot:
            await pilot.press("@")
            assert f"Port {port} is in use" in await settled(pilot)
            await pilot.press("n")
            assert "page:" not in await settled(pilot)
            await pilot.press("@", "y")
            assert Address.load().url(LOOPBACK) in await settled(pilot)
    assert Address.load().port != port


async def test_no_network_is_explained_and_the_game_goes_on(session, no_network):
    async with console(session) as pilot:
        await pilot.press("@")
        assert "no local network" in await settled(pilot)
        await pilot.press("space")
        await settled(pilot)
    assert session.state.quest


async def test_serve_prints_its_address_and_follows_the_file(session):
    command = ["-m", "gmscreen", "serve", "evening", "--host", LOOPBACK, "--port", "0"]
    server = await asyncio.create_subprocess_exec(sys.executable, *command, stdout=subprocess.PIPE)
    try:
        url = (await server.stdout.readline()).decode().strip()
        async with aiohttp.ClientSession() as client:
            stream = await client.get(url + "events")
            assert "has not begun" in (await next_parts(stream))["news"]
            session.do(partial(tray.note, text="Pizza", shown=True))
            assert "Pizza" in (await next_parts(stream))["shown"]
            aside = session.path.rename("aside")
            assert "Out of touch" in (await next_parts(stream))["trouble"]
            aside.rename(session.path)
            assert await next_parts(stream) == {"trouble": ""}
    finally:
        server.terminate()
        await server.wait()


def test_the_servers_libraries_are_not_loaded_until_asked_for():
    code = "import sys, gmscreen.app.launch, gmscreen.cli.serve; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"aiohttp", "segno", "ifaddr"} & set(loaded)
