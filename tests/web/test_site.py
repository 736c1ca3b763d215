"""The server, over real sockets on this computer."""

import asyncio
import socket
import stat
import sys
from contextlib import suppress
from urllib.parse import urlsplit

import aiohttp
import ifaddr
import pytest

from gmscreen.base.errors import GmError
from gmscreen.maps.players_page import PlayersPage, ShownRoll
from gmscreen.session.actions import tray
from gmscreen.web import address, site
from gmscreen.web.address import Address, host_to_open, local_host
from tests.web.stage import LOOPBACK, next_parts, staged


@pytest.fixture
async def stage(session):
    async with staged(session) as stage:
        yield stage


@pytest.fixture
async def client():
    async with aiohttp.ClientSession() as client:
        yield client


async def connect(stage, request=""):
    reader, writer = await asyncio.open_connection(LOOPBACK, urlsplit(stage.site.url).port)
    writer.write(request.encode())
    return reader, writer


def request_for(path, method="GET", more=""):
    return f"{method} {path} HTTP/1.1\r\nHost: table\r\n{more}\r\n"


async def answer_to(stage, request):
    """All that is sent until the server hangs up, but for the date."""
    reader, writer = await connect(stage, request)
    answer = b""
    with suppress(ConnectionError):
        answer = await asyncio.wait_for(reader.read(), 20)
    writer.close()
    return b"\r\n".join(line for line in answer.split(b"\r\n") if not line.startswith(b"Date:"))


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.01)


def path_of(stage):
    return urlsplit(stage.site.url).path


async def test_all_but_reading_the_page_gets_the_same_refusal(stage, session):
    home = path_of(stage)
    strangers = ["/", "/events", "/page.js", home[:-2] + "/", home.upper(), "/x" + home]
    no_files = [home + name for name in ("../", "%2e%2e/site.py", "../site.py", "static/page.js")]
    requests = [request_for(path) for path in (*strangers, *no_files)]
    requests.append(request_for("/%C3%A9/"))
    requests += [request_for(home, method) for method in ("POST", "PUT", "DELETE", "OPTIONS")]
    requests.append(request_for(home, more="Content-Length: 1000000000\r\n"))
    (refusal,) = {await answer_to(stage, request) for request in requests}
    assert refusal.startswith(b"HTTP/1.1 404") and refusal.endswith(site.REFUSAL.encode())
    assert not session.timeline.entries


async def test_the_page_comes_under_a_strict_policy_with_or_without_its_last_slash(stage, client):
    response = await client.get(stage.site.url.rstrip("/"))
    assert str(response.url) == stage.site.url
    assert "<title>gmscreen" in await response.text()
    policy = response.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy
    assert response.headers["Referrer-Policy"] == "no-referrer"


@pytest.mark.parametrize(
    "more", ["Note: " + "x" * 5000 + "\r\n", "Note: x\r\n" * 50, "nonsense\r\n"]
)
async def test_an_oversized_or_broken_request_is_refused_quietly(stage, more, capfd, caplog):
    assert b" 400 " in await answer_to(stage, request_for(path_of(stage), more=more))
    assert capfd.readouterr().err == caplog.text == ""


async def test_connections_are_capped_and_idle_ones_dropped(stage, client, monkeypatch):
    monkeypatch.setattr(site, "MAX_CONNECTIONS", 3)
    monkeypatch.setattr(site, "PATIENCE_SECONDS", 1.0)
    stream = await client.get(stage.site.url + "events")
    await next_parts(stream)
    idle = [await connect(stage), await connect(stage, "GET /half")]
    assert await answer_to(stage, request_for(path_of(stage))) == b""
    for reader, writer in idle:
        assert await reader.read() == b""
        writer.close()
    assert b" 200 " in await answer_to(stage, request_for(path_of(stage)))
    stage.do(tray.note, text="Still here", shown=True)
    assert "Still here" in (await next_parts(stream))["shown"]


async def test_watchers_are_counted_and_capped(stage, client, monkeypatch):
    monkeypatch.setattr(site, "MAX_WATCHERS", 2)
    streams = [await client.get(stage.site.url + "events") for _ in range(3)]
    assert [stream.status for stream in streams] == [200, 200, 503]
    assert stage.site.watchers == 2
    streams[0].close()
    await until(lambda: stage.site.watchers == 1)


async def test_a_stalled_phone_holds_up_nobody_and_is_dropped(stage, client, monkeypatch):
    _, stalled = await connect(stage, request_for(path_of(stage) + "events"))
    stream = await client.get(stage.site.url + "events")
    await next_parts(stream)
    await until(lambda: stage.site.watchers == 2)
    monkeypatch.setattr(site, "PATIENCE_SECONDS", 2.0)
    for number in range(20):
        stage.site.show(PlayersPage(shown=(ShownRoll(f"Note {number}." + "x" * 1_000_000),)))
        assert f"Note {number}." in (await next_parts(stream))["shown"]
    await until(lambda: stage.site.watchers == 1)
    stalled.close()


async def test_a_quiet_game_beats(stage, client, monkeypatch):
    monkeypatch.setattr(site, "BEAT_SECONDS", 0.01)
    stream = await client.get(stage.site.url + "events")
    await next_parts(stream)
    assert await stream.content.readuntil(b"\n\n") == site.BEAT


async def test_renewing_shuts_out_the_old_address_for_good(stage, client):
    old = stage.site.url
    stream = await client.get(old + "events")
    stage.site.renew()
    with pytest.raises(aiohttp.ClientError):
        await stream.read()
    assert (await client.get(old)).status == 404
    assert (await client.get(stage.site.url)).status == 200
    assert Address.load().url(LOOPBACK) == stage.site.url != old


async def test_the_address_is_remembered_privately(session, home):
    async with staged(session) as first:
        url = first.site.url
    async with staged(session, port=None) as second:
        assert second.site.url == url
    assert sys.platform == "win32" or stat.S_IMODE((home / address.FILE).stat().st_mode) == 0o600


@pytest.mark.parametrize("text", ["", "{", '{"token": ""}', '{"token": "abc"}', '{"port": 99999}'])
def test_a_damaged_or_weak_address_is_replaced(write, text):
    write(f"home/{address.FILE}", text)
    one, other = Address.load(), Address.load()
    assert one.token != other.token
    assert (len(one.token), one.port) == (20, address.USUAL_PORT)


async def test_a_port_in_use_is_named_and_not_remembered(home):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(site.PortInUse, match=f"Port {port} is in use"):
            await site.Site().start(LOOPBACK, port)
    assert not (home / address.FILE).exists()


def with_adapters(monkeypatch, **addresses):
    adapters = [
        ifaddr.Adapter(
            name, name, [ifaddr.IP(("fe80::1", 0, 1), 64, name), ifaddr.IP(ip, 24, name)]
        )
        for name, ip in {"lo": LOOPBACK, **addresses}.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.parametrize(
    ("adapters", "chosen"),
    [
        ({"docker0": "172.17.0.1", "wlan0": "192.168.1.20"}, "192.168.1.20"),
        ({"virbr0": "192.168.122.1", "en0": "10.0.0.7"}, "10.0.0.7"),
        ({"bridge100": "192.168.64.1", "en0": "10.0.0.23"}, "10.0.0.23"),
        ({"lxdbr0": "10.0.0.1", "wlp2s0": "10.0.0.23"}, "10.0.0.23"),
        ({"vEthernet (WSL)": "192.168.80.1", "Wi-Fi": "10.0.0.23"}, "10.0.0.23"),
        ({"utun3": "10.8.0.2", "en0": "172.20.10.2"}, "172.20.10.2"),
        ({"VirtualBox Host-Only": "192.168.56.1", "Wi-Fi": "192.168.178.3"}, "192.168.178.3"),
        ({"eth0": "203.0.113.9", "wlan0": "10.42.0.1"}, "10.42.0.1"),
    ],
)
def test_the_home_network_is_preferred(monkeypatch, adapters, chosen):
    with_adapters(monkeypatch, **adapters)
    assert local_host() == host_to_open("0.0.0.0") == chosen


@pytest.mark.parametrize("adapters", [{}, {"eth0": "203.0.113.9"}, {"en0": "169.254.7.7"}])
def test_with_no_local_network_none_is_chosen(monkeypatch, adapters):
    with_adapters(monkeypatch, **adapters)
    with pytest.raises(GmError, match="no local network"):
        local_host()
