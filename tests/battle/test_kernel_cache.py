"""The compiled kernel's cache is a convenience: whatever is wrong with it, fights go on."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numba
import numpy
import pytest

from gmscreen.battle.kernel.cache import CACHE
from gmscreen.compiling import cache
from gmscreen.compiling.cache import KernelCache
from gmscreen.compiling.jit import entry_point
from gmscreen.rules import blows

RECORD = numpy.dtype([("value", "int64")])
DAY = 24 * 60 * 60
DAMAGE = {
    "emptied": lambda data: b"",
    "cut": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: bytes(len(data)),
}


@pytest.fixture
def caches(tmp_path, monkeypatch):
    """A scratch folder in place of the user's cache."""
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    return tmp_path / "cache"


def tiny_cache():
    return KernelCache([Path(__file__)])


def add(records, more):
    return records[0].value + more


def start():
    """Compile or load a tiny kernel, check its answer, and say which it was."""
    kernel = entry_point(tiny_cache(), RECORD, "int64")(add)
    assert kernel(numpy.array([(40,)], RECORD), 2) == 42
    return "loaded" if kernel.stats.cache_hits else "compiled"


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
def test_a_damaged_file_is_compiled_again_once(caches, pattern, damage):
    assert start() == "compiled"
    [file] = caches.rglob(pattern)
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert not tiny_cache().is_compiled()
    assert start() == "compiled"
    assert tiny_cache().is_compiled()
    assert start() == "loaded"


@pytest.mark.parametrize("room", [0, 2000])
def test_a_disk_that_fills_up_leaves_the_kernel_working(caches, room):
    resource = pytest.importorskip("resource")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, usual[1]))
    try:
        start()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert not tiny_cache().is_compiled()
    assert [start(), start()] == ["compiled", "loaded"]


def test_it_goes_on_without_a_cache_folder(caches):
    caches.write_text("A file is in the way.")
    assert [start(), start()] == ["compiled", "compiled"]
    assert not tiny_cache().is_compiled()


def test_kernels_unused_for_a_month_are_deleted(caches):
    start()
    ours = tiny_cache().folder
    ages = {ours.name: 90, "kernel-old": 31, "kernel-recent": 29, "other": 90}
    for name, days in ages.items():
        (caches / name / "inner").mkdir(parents=True)
        os.utime(caches / name, (time.time() - days * DAY,) * 2)
    assert start() == "loaded"
    assert {path.name for path in caches.iterdir()} == {ours.name, "kernel-recent", "other"}


def test_a_change_to_a_source_or_a_rule_means_another_folder(caches, write, monkeypatch):
    assert Path(blows.__file__) in CACHE.files()
    shared = write("rule.py", "DICE = 1")
    own = write("kernel.py", "SQUARES = 1")
    monkeypatch.setattr(cache, "_SHARED_SOURCES", (shared,))
    folders = [KernelCache([own]).folder, KernelCache([own]).folder]
    for source in (shared, own):
        source.write_text("CHANGED = 2")
        folders.append(KernelCache([own]).folder)
    assert folders[0] == folders[1]
    assert len(set(folders)) == 3


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_CACHE_HOME moves the cache on Linux")
def test_simulate_gives_the_same_results_after_its_kernel_was_cut(tmp_path, cli):
    copy = Path(shutil.copytree(CACHE.folder, tmp_path / "cache" / "gmscreen" / CACHE.folder.name))
    [code] = copy.rglob("*.nbc")
    code.write_bytes(code.read_bytes()[:1000])
    command = [sys.executable, "-m", "gmscreen", "simulate", "--seed=1"]
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    printed = subprocess.run(
        command, env=environment, check=True, capture_output=True, encoding="utf-8"
    )
    assert printed.stdout == cli("simulate", "--seed=1")
    assert code.stat().st_size > 1000
