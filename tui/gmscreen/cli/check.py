"""`gmscreen check`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from gmscreen.base.errors import GmError
from gmscreen.base.files import read_json
from gmscreen.base.problems import refuse
from gmscreen.base.words import counted, plain
from gmscreen.battle import configuration
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.entries import Pack
from gmscreen.catalog.wording import cautions, conflict_words, pack_words
from gmscreen.cli import options
from gmscreen.formats import importing
from gmscreen.formats.hero_file import read_hero
from gmscreen.session.game_data import BOX, GameData, read_box


@click.command("check")
@click.argument("files", nargs=-1, required=True, type=options.FILE)
def check_command(files: tuple[Path, ...]) -> None:
    """Validate table files (.toml), packs, configurations and heroes (.json), and quests.

    Files given together may refer to each other.
    """
    hero_files = [path for path in dict.fromkeys(files) if importing.holds_a_hero(path)]
    rest = [path for path in files if path not in hero_files]
    json_files = [path for path in dict.fromkeys(rest) if path.suffix.lower() == ".json"]
    others = [path for path in rest if path not in json_files]
    quest_files = [path for path in dict.fromkeys(others) if importing.holds_a_quest(path)]
    toml_files = [path for path in others if path not in quest_files]
    reports = [_toml_files(toml_files), _json_files(json_files), *map(_quest, quest_files)]
    reports += map(_hero, hero_files)
    problems = []
    for lines in reports:
        try:
            for line in lines:
                click.echo(plain(line))
        except GmError as error:
            problems.append(str(error))
    refuse(problems)


def _hero(path: Path) -> Iterator[str]:
    hero = read_hero(path)
    things = counted(len(hero.inventory), "thing")
    yield f"{path}: OK, {hero.name}, with {hero.gold:,} gold and {things}"


def _quest(path: Path) -> Iterator[str]:
    game_data = GameData()
    imported = importing.read_quest(path, game_data.catalog, game_data.box)
    yield f"{path}: OK, {importing.size_words(imported.scenario)}"
    for line in importing.caution_lines(imported, game_data.box):
        yield f"Warning: {path}: {line}"


def _toml_files(paths: list[Path]) -> Iterator[str]:
    game_data = GameData([path for path in paths if path.name != BOX])
    for path in paths:
        if path.name == BOX:
            found = counted(len(read_box(path).figures), "kind of figure")
        else:
            file_of_each_table = list(game_data.library.files.values())
            found = counted(file_of_each_table.count(path), "table")
        yield f"{path}: OK, {found}"


def _json_files(paths: list[Path]) -> Iterator[str]:
    if not paths:
        return
    catalog = GameData().catalog
    documents = {path: read_json(path) for path in paths}
    pack_documents = {
        path: data for path, data in documents.items() if not configuration.is_configuration(data)
    }
    packs = dict(zip(pack_documents, catalog.validate(pack_documents, Pack), strict=True))
    for path, data in documents.items():
        if path in packs:
            found = pack_words(packs[path])
            warnings = cautions(packs[path])
        else:
            found, warnings = _configuration_report(path, data, catalog.plus(*packs.values()))
        yield f"{path}: OK, {found}"
        for warning in warnings:
            yield f"Warning: {path}: {warning}"


def _configuration_report(path: Path, data: Any, catalog: Catalog) -> tuple[str, list[str]]:
    """What a configuration holds, and the warnings about it."""
    battle, pack = configuration.load(path, data, catalog)
    warnings = list(cautions(pack))
    for fighter in battle.fighters:
        warnings += [f"{fighter.name}: {words}" for words in conflict_words(fighter)]
    for number, team in enumerate(battle.teams, 1):
        if not team:
            warnings.append(f"team {number} has nobody in it")
    sizes = [counted(len(team), "figure") for team in battle.teams]
    return " against ".join(sizes), warnings
