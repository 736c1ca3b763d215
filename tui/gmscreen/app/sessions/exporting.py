"""Saving the session in another format."""

import re
from pathlib import Path
from typing import NamedTuple

from gmscreen.app.dialogs.menu import MenuItem
from gmscreen.app.file_questions import save_as
from gmscreen.app.runner import ActionRunner
from gmscreen.base.errors import GmError
from gmscreen.base.files import reporting
from gmscreen.campaign.chronicle import NOTHING_YET
from gmscreen.formats.exporting import SUFFIXES, export_to, quest_of
from gmscreen.formats.party_report import members
from gmscreen.heroes.sheet import Hero
from gmscreen.session.actions.camp import chronicle_of, party_now

_MAX_STEM = 60


class _Export(NamedTuple):
    format: str
    name: str
    aside: str = ""
    for_players: bool = False
    ending: str = ""
    """What is added to the session's name, to name the file."""


_EXPORTS = (
    _Export("page", "Quest page", "the open quest, to print and run"),
    _Export("html", "Printable log", "every map, key and action"),
    _Export("html", "Players' printable page", "no spoilers", for_players=True, ending="recap"),
    _Export("md", "Markdown log"),
    _Export("md", "Players' Markdown recap", "no spoilers", for_players=True, ending="recap"),
    _Export("jsonl", "JSON Lines", "the whole session, to import"),
    _Export("heroscribe", "HeroScribe XML", "the open quest"),
    _Export("quest", "Quest file", "the open quest, to keep, share or edit"),
    _Export("sheets", "Hero sheets", "a page each, to print and hand out", ending="heroes"),
    _Export("chronicle", "Chronicle", "quests, kills, deaths and gold", ending="chronicle"),
    _Export("chronicle", "Players' chronicle", "no spoilers", for_players=True, ending="tale"),
    _Export("hero", "Hero file", "one hero, to join another session"),
)


async def export(runner: ActionRunner) -> None:
    """Ask for a format and a file, and write it."""
    choices = [MenuItem(offered, offered.name, offered.aside) for offered in _EXPORTS]
    chosen = await runner.choose("Export", choices)
    if chosen.format == "hero":
        await save_hero(runner, await _choose_hero(runner))
        return
    if chosen.format == "chronicle" and not chronicle_of(runner.state):
        raise GmError(NOTHING_YET)

    def write(path: Path, replace: bool) -> None:
        export_to(path, runner.session, chosen.format, chosen.for_players, replace)

    folder = Path()
    stem = f"{runner.session.name} {chosen.ending}".strip()
    if chosen.format == "quest":
        folder = _made_quests_folder()
    if chosen.format in ("quest", "page"):
        stem = _file_stem(quest_of(runner.session).title, "Quest")
    await save_as(runner, chosen.name, stem, SUFFIXES[chosen.format], write, folder)


async def _choose_hero(runner: ActionRunner) -> Hero:
    play = party_now(runner.state, runner.session.catalog)
    choices = [MenuItem(member.hero, member.hero.name, member.status) for member in members(play)]
    return await runner.choose("Which hero?", choices)


async def save_hero(runner: ActionRunner, hero: Hero) -> None:
    """Ask for a file, and write a hero to it."""

    def write(path: Path, replace: bool) -> None:
        export_to(path, runner.session, "hero", replace=replace, hero=hero.id)

    await save_as(runner, "Hero file", _file_stem(hero.name, "Hero"), SUFFIXES["hero"], write)


def _made_quests_folder() -> Path:
    from gmscreen.formats.importing import quests_folder

    folder = quests_folder()
    with reporting("make", folder):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def _file_stem(title: str, otherwise: str) -> str:
    words = re.findall(r"\w[\w'-]*", title)
    return " ".join(words)[:_MAX_STEM].strip() or otherwise
