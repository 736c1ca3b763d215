"""Windows, macOS and terminals that vanish, each at the nearest seam."""

import asyncio
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path, PureWindowsPath

import pytest
from packaging.requirements import Requirement

from gmscreen.app.launch import run_in_terminal
from gmscreen.app.shell import Shell
from gmscreen.base.files import for_a_shell, typed_path
from gmscreen.session.storage.database import Database, address_of
from gmscreen.web import site
from gmscreen.web.address import Address
from tests.helpers import console, screen, settled

ROOT = Path(__file__).parents[1]
PLATFORMS = {
    "Linux": ["x86_64-manylinux_2_28", "aarch64-manylinux_2_28"],
    "Windows on x64": ["x86_64-pc-windows-msvc"],
    "macOS on Apple silicon": ["aarch64-apple-darwin"],
    "macOS on Intel": ["x86_64-apple-darwin"],
}
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX paths and terminals")


def promised():
    """Each platform and Python in the README's table."""
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (.+) \| 3\.(\d+) to 3\.(\d+) \|$", readme, re.MULTILINE)
    assert [name for name, *_ in rows] == list(PLATFORMS)
    for name, first, last in rows:
        for platform in PLATFORMS[name]:
            yield from ((platform, f"3.{minor}") for minor in range(int(first), int(last) + 1))


def resolve(requirements, *options):
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--system-certs", *options]
    environment = os.environ | {"UV_HTTP_RETRIES": "1", "UV_PYTHON_DOWNLOADS": "never"}
    return subprocess.run(
        command, input=requirements, capture_output=True, text=True, env=environment
    )


@pytest.fixture(scope="module")
def index():
    trial = resolve("ifaddr", "--refresh-package=ifaddr")
    if trial.returncode and os.environ.get("CI") != "true":
        pytest.skip(f"no package index can be reached: {trial.stderr}")


def dependencies():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return project["dependencies"]


@pytest.mark.parametrize(("platform", "python"), list(promised()))
def test_every_dependency_has_a_wheel_wherever_the_readme_says(index, platform, python):
    target = [f"--python-platform={platform}", f"--python-version={python}"]
    requirements = "\n".join(dependencies())
    wheels = resolve(requirements, *target, "--only-binary=:all:", "--prerelease=disallow")
    assert wheels.returncode == 0, wheels.stderr


def test_an_intel_mac_is_kept_to_the_last_numba_made_for_it():
    """pip takes the newest release, even one that it would have to compile."""
    mac = {"sys_platform": "darwin", "platform_machine": "x86_64"}
    numbas = [one for one in map(Requirement, dependencies()) if one.name == "numba"]
    limits = [one.specifier for one in numbas if not one.marker or one.marker.evaluate(mac)]
    assert all("0.62.1" in limit for limit in limits)
    assert not all("0.63.0" in limit for limit in limits)


@pytest.fixture
def unfit_default_loop(monkeypatch):
    """As Windows' is, which closes the listening socket when a phone aborts."""

    def unfit():
        raise AssertionError("the default event loop was asked for")

    for name in ("new_event_loop", "get_event_loop_policy"):
        monkeypatch.setattr(asyncio.events, name, unfit, raising=False)


def test_serve_does_not_listen_on_the_default_loop(session, cli, unfit_default_loop):
    assert "no local network" in cli("serve", "evening", fails=True)


def test_nor_does_the_console(monkeypatch):
    loops = []
    monkeypatch.setattr(Shell, "run", lambda _, loop: loops.append(type(loop)))
    run_in_terminal(Shell(""))
    assert loops == [asyncio.SelectorEventLoop]


@posix
def test_a_session_on_a_network_share_opens(session):
    """To POSIX, //tmp/x is /tmp/x, so its first folder can play the server."""
    share = PureWindowsPath(f"/{session.path}")
    assert share.drive.startswith("\\\\")
    with Database(session.path, address_of(share, create=False)) as database:
        assert database.seed == 7


def test_a_drive_keeps_its_usual_address():
    path = PureWindowsPath(r"C:\My games\x#1.gmscreen")
    assert address_of(path, create=False) == "file:///C:/My%20games/x%231.gmscreen?mode=rw"


@pytest.mark.parametrize(
    ("platform", "text", "meant"),
    [
        ("darwin", r"/a/My\ Quest.xml ", "/a/My Quest.xml"),
        ("darwin", r"Grak\'s\ den\ \(2\).xml", "Grak's den (2).xml"),
        ("linux", r"'/a/Grak'\''s den.xml'", "/a/Grak's den.xml"),
        ("linux", "Grak's den.xml", "Grak's den.xml"),
        ("win32", r'"C:\My games\den.xml"', r"C:\My games\den.xml"),
        ("win32", r"C:\games\den.xml", r"C:\games\den.xml"),
    ],
)
def test_a_dragged_path(monkeypatch, platform, text, meant):
    monkeypatch.setattr(sys, "platform", platform)
    assert typed_path(text) == Path(meant)


@pytest.mark.parametrize(("platform", "word"), [("win32", '"A & B"'), ("darwin", "'A & B'")])
def test_a_suggested_command_is_quoted_for_the_shell(monkeypatch, platform, word):
    monkeypatch.setattr(sys, "platform", platform)
    assert for_a_shell(Path("A & B")) == word


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
async def test_the_codes_screen_offers_the_other_networks(session, monkeypatch):
    Address(port=0).save()
    monkeypatch.setattr(site, "local_host", lambda: "127.0.0.1")
    monkeypatch.setattr(site, "local_hosts", lambda: ["127.0.0.1", "127.0.0.2"])
    async with console(session) as pilot:
        await pilot.press("@")
        text = await settled(pilot)
        assert "http://127.0.0.1:" in text and "127.0.0.2" in text and "esc close" in text
        await pilot.press("n")
        await settled(pilot)
        assert "http://127.0.0.2:" in await screen(pilot)


@posix
@pytest.mark.parametrize("signalled", [True, False])
@pytest.mark.parametrize("last_seen", ["", "Roll a HeroQuest", "is missing"])
def test_it_exits_whenever_its_terminal_goes(write, last_seen, signalled):
    from tests.benchmarks.terminal import Terminal

    if last_seen == "is missing":
        write("home/settings.json", '{"session": "gone.gmscreen"}')
    with Terminal(sys.executable, "-m", "gmscreen") as terminal:
        terminal.until(last_seen or ".")
        terminal.hang_up(signalled)
        assert terminal.process.wait(60) is not None


@posix
def test_the_console_names_a_misspelt_setting_and_keeps_it(write):
    from tests.benchmarks.terminal import Terminal

    path = write("home/settings.json", '{"page-host": "here", "theme": "nrod"}')
    with Terminal(sys.executable, "-m", "gmscreen") as terminal:
        terminal.until('"page-host" is not')
    assert '"page-host": "here"' in path.read_text() and "nrod" in path.read_text()
