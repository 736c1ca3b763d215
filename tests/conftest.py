import gc
import time
from importlib import import_module
from inspect import iscoroutinefunction

import ifaddr
import pytest
from click.testing import CliRunner
from hypothesis import settings
from textual import _wait as pilots_wait

from gmscreen.app.playtest import forecast
from gmscreen.cli.main import gmscreen
from gmscreen.session.files import locating

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# Pilot sleeps until the whole process is idle, so each key would wait for the playtests that it
# sets off. Watch the screen's thread alone, and more often. `settled` waits for the rest.
pilots_wait.process_time = time.thread_time
pilots_wait.SLEEP_GRANULARITY = 0.005


def load_kernels():
    import_module("gmscreen.battle.engine")
    import_module("gmscreen.quest.playtest.engine")


def runs_the_console(test):
    return test.path.parent.name == "app" or iscoroutinefunction(test.obj)


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session):
    """Compile once, before the tests are shared out, so that each worker finds the cache."""
    if session.config.pluginmanager.has_plugin("dsession"):
        load_kernels()


def pytest_collection_finish(session):
    """Only the console needs the kernels beforehand: it would say that it is compiling them."""
    if any(map(runs_the_console, session.items)):
        load_kernels()
    # Spare the garbage collector the modules and kernels, as the console does once it is up.
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a gmscreen folder of its own."""
    monkeypatch.setenv("GMSCREEN_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    """So that no stray key puts the players' page on the real one."""
    monkeypatch.setattr(ifaddr, "get_adapters", list)


@pytest.fixture(autouse=True)
def short_forecast(request, monkeypatch):
    """The console playtests after each change. Only a test that reads the odds needs every play."""
    if not request.node.get_closest_marker("whole_forecast"):
        monkeypatch.setattr(forecast, "DEFAULT_RUNS", 20)


@pytest.fixture
def session():
    with locating.open_or_create(locating.named("evening"), seed=7) as session:
        yield session


@pytest.fixture
def cli():
    """Runs a command and returns its stdout, or with `fails` its stderr."""

    def run(*arguments, fails=False):
        result = CliRunner().invoke(gmscreen, list(map(str, arguments)), catch_exceptions=False)
        assert bool(result.exit_code) == fails, result.output
        return result.stderr if fails else result.stdout

    return run


@pytest.fixture
def write(tmp_path):
    """Writes a file below the test's folder and returns its path."""

    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write
