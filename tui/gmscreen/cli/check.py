"""`gmscreen check`."""

from collections.abc import Iterator
from pathlib import Path

import click

from gmscreen.base.errors import GmError
from gmscreen.base.files import read_json
from gmscreen.base.problems import refuse
from gmscreen.base.words import counted, plain
from gmscreen.battle import configuration
from gmscreen.catalog.entries import Pack
from gmscreen.catalog.wording import cautions, conflict_words, pack_words
from gmscreen.cli import options
from gmscreen.session.game_data import BOX, GameData, read_box


@click.command("check")
@click.argument("files", nargs=-1, required=True, type=options.FILE)
def check_command(files: tuple[Path, ...]) -> None:
    """Validate table files (.toml), packs and configurations (.json). Files given together may refer to each other."""
    json_files = [path for path in dict.fromkeys(files) if path.suffix.lower() == ".json"]
    problems = []
    for lines in (
        _toml_files([path for path in files if path not in json_files]),
        _json_files(json_files),
    ):
        try:
            for line in lines:
                click.echo(plain(line))
        except GmError as error:
            problems.append(str(error))
    refuse(problems)


def _toml_files(paths: list[Path]) -> Iterator[str]:
    game_data = GameData([path for path in paths if path.name != BOX])
    for path in paths:
        if path.name == BOX:
            yield f"{path}: OK, {counted(len(read_box(path).figures), 'kind of figure')}"
        else:
            yield f"{path}: OK, {counted(list(game_data.library.files.values()).count(path), 'table')}"


def _json_files(paths: list[Path]) -> Iterator[str]:
    if not paths:
        return
    catalog, documents = GameData().catalog, {path: read_json(path) for path in paths}
    of_packs = {
        path: data for path, data in documents.items() if not configuration.is_configuration(data)
    }
    packs = dict(zip(of_packs, catalog.validate(of_packs, Pack), strict=True))
    for path, data in documents.items():
        if pack := packs.get(path):
            found, warnings = pack_words(pack), cautions(pack)
        else:
            battle, pack = configuration.load(path, data, catalog.plus(*packs.values()))
            found = " against ".join(counted(len(team), "figure") for team in battle.teams)
            clashes = [
                f"{fighter.name}: {words}"
                for fighter in battle.fighters
                for words in conflict_words(fighter)
            ]
            empty = [
                f"team {team} has nobody in it"
                for team, fighters in enumerate(battle.teams, 1)
                if not fighters
            ]
            warnings = [*cautions(pack), *clashes, *empty]
        yield f"{path}: OK, {found}"
        yield from (f"Warning: {path}: {warning}" for warning in warnings)
