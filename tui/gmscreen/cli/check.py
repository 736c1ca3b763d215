"""`gmscreen check`."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from gmscreen.base.errors import GmError
from gmscreen.base.files import data_files, encoding_notes, read_json
from gmscreen.base.problems import refuse
from gmscreen.base.words import counted, plain
from gmscreen.catalog.card_words import cautions, conflict_words, pack_words
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.entries import Pack
from gmscreen.cli import options
from gmscreen.dungeon.bestiary import known_profile
from gmscreen.formats import importing
from gmscreen.formats.hero_file import read_hero
from gmscreen.quest.plan.contents import doubts_in
from gmscreen.rolling.library import Library, is_toml_file, read_table_file
from gmscreen.rolling.wording import table_words
from gmscreen.session.game_data import BOX, GameData, read_box
from gmscreen.session.miniatures_file import MINIATURES, read_miniatures
from gmscreen.session.table_folder import tables_folder


@click.command("check")
@click.argument("files", nargs=-1, type=options.FILE)
def check_command(files: tuple[Path, ...]) -> None:
    """Validate table files of any kind, packs, configurations and heroes (.json), and quests.

    Files given together may refer to each other. Without any, your folder of tables is checked.
    """
    reports = _reports(files) if files else [_folder()]
    problems = []
    for lines in reports:
        try:
            for line in lines:
                click.echo(plain(line))
        except GmError as error:
            problems.append(str(error))
    refuse(problems)


def _reports(files: tuple[Path, ...]) -> list[Iterator[str]]:
    """The lines about each group of files. A group's faults are raised as its lines are read."""
    heroes, documents, quests, tables = [], [], [], []
    for path in dict.fromkeys(files):
        if importing.holds_a_hero(path):
            heroes.append(path)
        elif _is_pack_or_configuration(path):
            documents.append(path)
        elif importing.holds_a_quest(path):
            quests.append(path)
        else:
            tables.append(path)
    reports = [_table_files(tables), _json_files(documents)]
    reports += [*map(_quest, quests), *map(_hero, heroes)]
    return [*reports, _encodings([*tables, *documents, *heroes])]


def _encodings(paths: list[Path]) -> Iterator[str]:
    for path in paths:
        yield from (f"{path}: {note}" for note in encoding_notes(path))


def _is_pack_or_configuration(path: Path) -> bool:
    from gmscreen.rolling.reading.foundry import holds_roll_tables

    if path.suffix.lower() != ".json":
        return False
    with suppress(GmError):
        return not holds_roll_tables(read_json(path))
    return True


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


def _table_files(paths: list[Path]) -> Iterator[str]:
    """Only TOML files can refer to others, so a fault in any other hides no report."""
    tables = [path for path in paths if path.name not in (BOX, MINIATURES)]
    faults = {path: _own_fault(path) for path in tables if not is_toml_file(path)}
    game_data = GameData([path for path in tables if not faults.get(path)])
    for path in paths:
        if path.name == BOX:
            yield f"{path}: OK, {counted(len(read_box(path).figures), 'kind of figure')}"
        elif path.name == MINIATURES:
            yield from _miniatures_report(path, game_data.library)
        elif not faults.get(path):
            yield from _table_report(path, game_data)
    left_out = [game_data.library.left_out.get(path) for path in faults]
    refuse(list(filter(None, [*faults.values(), *left_out])))


def _miniatures_report(path: Path, library: Library) -> Iterator[str]:
    owned = read_miniatures(path).collection(library)
    for name in owned.figures:
        if not known_profile(name, library):
            yield f"Warning: {path}: no monster is called {name}."
    yield f"{path}: OK, {counted(sum(owned.figures.values()), 'miniature')}"


def _own_fault(path: Path) -> str:
    try:
        read_table_file(path)
    except GmError as error:
        return str(error)
    return ""


def _table_report(path: Path, game_data: GameData) -> Iterator[str]:
    library = game_data.library
    if is_toml_file(path) and path in library.left_out:
        raise GmError(library.left_out[path])
    tables = library.tables_in(path)
    if not is_toml_file(path) and not tables:  # Another file of the same name has replaced them.
        tables = list(read_table_file(path)[0].table)
    yield f"{path}: OK, {counted(len(tables), 'table')}"
    if not is_toml_file(path):
        yield from (f"  {table.id}: {table.name} ({table_words(table)})" for table in tables)
    for table in tables:
        if table.id.startswith("warhammer_quest."):
            continue
        rows = (row.as_rolled(table.each) for row in table.rows)
        for doubt in dict.fromkeys(doubts_in(rows, game_data.catalog)):
            yield f"Warning: {path}: {table.id}: {doubt}"


def _folder() -> Iterator[str]:
    game_data = GameData()
    library = game_data.library
    paths = data_files(tables_folder())
    yield f"{tables_folder()}: {counted(len(paths), 'file')}"
    for path in paths:
        if path not in library.left_out or library.tables_in(path):
            yield from _table_report(path, game_data)
    yield from _encodings([path for path in paths if path not in library.left_out])
    refuse(list(library.left_out.values()))


def _json_files(paths: list[Path]) -> Iterator[str]:
    if not paths:
        return
    from gmscreen.battle import configuration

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
    from gmscreen.battle import configuration

    battle, pack = configuration.load(path, data, catalog)
    warnings = list(cautions(pack))
    for fighter in battle.fighters:
        warnings += [f"{fighter.name}: {words}" for words in conflict_words(fighter)]
    for number, team in enumerate(battle.teams, 1):
        if not team:
            warnings.append(f"team {number} has nobody in it")
    sizes = [counted(len(team), "figure") for team in battle.teams]
    return " against ".join(sizes), warnings
