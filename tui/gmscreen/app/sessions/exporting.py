"""Saving the session in another format."""

import re
from pathlib import Path
from typing import NamedTuple

from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.dialogs.paths import save_as
from gmscreen.app.runner import ActionRunner
from gmscreen.base.files import reporting
from gmscreen.formats.exporting import SUFFIXES, export_to, quest_of

_MAX_STEM = 60


class _Export(NamedTuple):
    format: str
    name: str
    aside: str = ""
    for_players: bool = False


_EXPORTS = (
    _Export("page", "Quest page", "the open quest, to print and run"),
    _Export("html", "Printable log", "every map, key and action"),
    _Export("html", "Players' printable page", "no spoilers", for_players=True),
    _Export("md", "Markdown log"),
    _Export("md", "Players' Markdown recap", "no spoilers", for_players=True),
    _Export("jsonl", "JSON Lines", "the whole session, to import"),
    _Export("heroscribe", "HeroScribe XML", "the open quest"),
    _Export("quest", "Quest file", "the open quest, to keep, share or edit"),
)


async def export(runner: ActionRunner) -> None:
    """Ask for a format and a file, and write it."""
    choices = [Choice(offered, offered.name, offered.aside) for offered in _EXPORTS]
    chosen = await runner.choose("Export", choices)

    def write(path: Path, replace: bool) -> None:
        export_to(path, runner.session, chosen.format, chosen.for_players, replace)

    folder = Path()
    stem = runner.session.name
    if chosen.for_players:
        stem += " recap"
    if chosen.format == "quest":
        folder = _made_quests_folder()
    if chosen.format in ("quest", "page"):
        stem = _file_stem(quest_of(runner.session).title)
    await save_as(runner, chosen.name, stem, SUFFIXES[chosen.format], write, folder)


def _made_quests_folder() -> Path:
    from gmscreen.formats.importing import quests_folder

    folder = quests_folder()
    with reporting("make", folder):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def _file_stem(title: str) -> str:
    words = re.findall(r"\w[\w'-]*", title)
    return " ".join(words)[:_MAX_STEM].strip() or "Quest"
