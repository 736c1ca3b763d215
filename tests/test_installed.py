"""Installed outside the checkout, from a wheel and from a git URL, on the tests' dependencies."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import grimp
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]


def run(*command, **options):
    return subprocess.run(
        list(map(str, command)), check=True, capture_output=True, encoding="utf-8", **options
    ).stdout


def wheel(folder):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    for name in ("tui", "tables"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    for command in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=test", "commit", "-m", "All"],
    ):
        run("git", *command, cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_rolls_a_quest_and_runs_a_battle_without_writing_where_it_is_installed(source, tmp_path):
    target = tmp_path / "installed"
    run(*PIP, "install", *OFFLINE, "--target", target, source(tmp_path / "source"))
    before = set(target.rglob("*"))
    plain_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    environment = (
        os.environ
        | plain_locale
        | {"PYTHONPATH": str(target), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    )

    def installed(*arguments):
        return run(sys.executable, *arguments, env=environment)

    assert Path(
        installed("-c", "from gmscreen.base.files import *; print(shipped())").strip()
    ).is_relative_to(target)
    assert json.loads(installed("-m", "gmscreen", "quest", "--session=s", "--format=json"))["doors"]
    assert "<svg" in installed("-m", "gmscreen", "export", "s", "--format=html")
    installed("-m", "gmscreen", "simulate", "--log=log")
    assert "☠" in (tmp_path / "log").read_text(encoding="utf-8")
    assert (target / "gmscreen" / "app" / "console.tcss") in before
    page = "from gmscreen.web.rendering import *; Renderer(); print(*assets())"
    assert {"page.js", "page.css", "map.css"} <= set(installed("-c", page).split())
    assert set(target.rglob("*")) == before


def test_it_declares_just_the_libraries_that_it_imports():
    graph = grimp.build_graph("gmscreen", include_external_packages=True, cache_dir=None)
    imported = {module.partition(".")[0] for module in graph.modules}
    libraries = imported - sys.stdlib_module_names - {"gmscreen", "pydantic_core"}
    owners = packages_distributions()
    needed = {canonicalize_name(owners[library][0]) for library in libraries}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert {Requirement(line).name for line in project["dependencies"]} == needed
