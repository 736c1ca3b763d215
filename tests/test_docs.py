"""The docs' examples run, their links lead somewhere, and their key tables are complete."""

import re
import shlex
from importlib import import_module
from pathlib import Path

import pytest

from gmscreen.app.console import TABS, Console
from gmscreen.app.party.heroes_page import HeroesPage
from gmscreen.session.topics.registry import TOPICS, topic_named
from screenshots.make import make
from tests.helpers import console, settled

ROOT = Path(__file__).parents[1]
PAGES = {page.name: page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
TEXTS = {name: page.read_text(encoding="utf-8") for name, page in PAGES.items()}


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [page for page, text in TEXTS.items() if blocks(text, "console")])
def test_commands_run_and_print_what_is_shown(page, cli, write):
    for name, text in re.findall(
        r"^`([\w.]+)`\n```\w+\n(.*?)^```", TEXTS[page], re.DOTALL | re.MULTILINE
    ):
        write(name, text)
    for line in "".join(blocks(TEXTS[page], "console")).splitlines():
        if line.startswith("$ gmscreen"):
            printed = cli(*shlex.split(line)[2:])
        else:
            assert line in printed


@pytest.mark.parametrize("page", PAGES)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", TEXTS[page]):
        text = (PAGES[page].parent / target).read_text(encoding="utf-8", errors="replace")
        assert not anchor or anchor in [
            title.lower().replace(" ", "-") for title in re.findall("^#+ (.*)", text, re.M)
        ]


def test_ci_runs_the_readmes_test_command():
    assert blocks(TEXTS["README.md"], "sh")[1].strip() in (ROOT / ".ci" / "run").read_text(
        encoding="utf-8"
    )


def test_windows_has_the_same_steps_on_lines_of_their_own():
    steps = blocks(TEXTS["README.md"], "sh")[0].replace(" && ", "\n")
    for_windows = steps.replace("python3", "py").replace(".venv/bin/", ".venv\\Scripts\\")
    assert blocks(TEXTS["README.md"], "powershell") == [for_windows]


async def test_the_readmes_tour(session):
    rows = re.findall(r"^\| (`.*?`) \|", TEXTS["README.md"], re.MULTILINE)
    async with console(session) as pilot:
        for key in re.findall("`(.+?)`", " ".join(rows)):
            await pilot.press({"esc": "escape"}.get(key, key))
            await settled(pilot)
    assert session.state.quest.play.opened
    assert any(entry.overrides for entry in session.timeline.entries)
    assert {entry.topic for entry in session.timeline.entries} == {"quest", "dungeon", "battle"}


async def test_every_screenshot_comes_from_its_script(tmp_path):
    await make(tmp_path)
    assert {path.name for path in tmp_path.glob("*.svg")} == {
        path.name for path in ROOT.glob("screenshots/*.svg")
    }


@pytest.mark.parametrize("tab", TABS)
def test_the_guide_has_every_key(tab, session):
    sections = dict(
        re.findall(r"^## (.+?)\n(.*?)(?=^## |\Z)", TEXTS["game-night.md"], re.DOTALL | re.MULTILINE)
    )
    text = (
        sections[tab.title()]
        + sections["Everywhere"]
        + (sections["Rolled entries"] + sections["Ways to play"]) * (tab in ("quest", "dungeon"))
        + TEXTS["dungeon.md"] * (tab == "dungeon")
    )
    kind, app = (
        getattr(import_module(f"gmscreen.app.{tab}.tab"), f"{tab.title()}Tab"),
        Console(session),
    )
    keys = [
        binding.with_key(binding.key.split(",")[0])
        for binding in (*kind.BINDINGS, *app.BINDINGS, *HeroesPage.BINDINGS * (tab == "party"))
        if binding.id
    ]
    shown = [{"⏎": "enter"}.get(key, key) for key in map(app.get_key_display, keys)]
    assert [key for key in shown if f"`{key}`" not in text] == []


def test_the_session_format_names_every_event():
    for topic in TOPICS:
        events = topic_named(topic).events
        kinds = ", ".join(f"`{event.model_fields['kind'].default}`" for event in events)
        assert f"| `{topic}` | {kinds} |" in TEXTS["session-format.md"]


def test_the_architecture_names_every_package_and_only_paths_that_exist():
    package = ROOT / "tui" / "gmscreen"
    paths = re.findall(r"`([\w/]+(?:/|\.py))`", TEXTS["architecture.md"])
    assert [
        path for path in paths if not ((package / path).exists() or (ROOT / path).exists())
    ] == []
    packages = {f"{file.parent.name}/" for file in package.glob("*/__init__.py")}
    assert packages <= set(paths)
