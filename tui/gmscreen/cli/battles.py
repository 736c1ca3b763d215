"""What the commands that fight battles share: their options, and the battle that these give."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from gmscreen.base.files import read_json
from gmscreen.base.words import plain
from gmscreen.battle import configuration
from gmscreen.battle.setup import Battle, default_battle
from gmscreen.catalog.card_words import cautions
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.mustering import muster
from gmscreen.cli import options, running
from gmscreen.cli.options import F
from gmscreen.formats.results import SUFFIXES
from gmscreen.session.game_data import GameData


def battle_options(fights: int = 1000, repeated: bool = False) -> Callable[[F], F]:
    """CONFIG, the teams, the packs, the controls and the threads."""
    again = " May repeat." if repeated else ""
    decorators = [
        click.argument("config", type=options.FILE, required=False),
        click.option(
            "--team1",
            metavar="TEAM",
            multiple=repeated,
            help=f'Such as "dwarf with helmet, elf".{again}  [default: barbarian]',
        ),
        click.option(
            "--team2",
            metavar="TEAM",
            multiple=repeated,
            help=f'Such as "2 orcs with body 3, goblin".{again}  [default: orc]',
        ),
        click.option(
            "--pack",
            "packs",
            type=options.FILE,
            multiple=True,
            metavar="FILE",
            help="Add figures and cards.",
        ),
        click.option(
            "--iterations", type=int, metavar="N", help=f"Fights in a run.  [default: {fights}]"
        ),
        click.option(
            "--distance",
            metavar="D",
            help="adjacent, short, medium, long or squares.  [default: adjacent]",
        ),
        click.option(
            "--round-limit",
            type=int,
            metavar="N",
            help="Call it a draw after this round.  [default: 100]",
        ),
        click.option("--first-team", type=int, metavar="1|2", help="Who acts first.  [default: 1]"),
        click.option("--targeting", metavar="weakest|random", help="[default: weakest]"),
        click.option(
            "--frontage", type=int, metavar="N", help="Only this many a side fight hand to hand."
        ),
        options.seed(),
        running.threads,
        click.option(
            "--format",
            type=click.Choice(list(SUFFIXES), case_sensitive=False),
            help="[default: text]",
        ),
    ]

    def decorate(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def battle_of(
    config: Path | None,
    rosters: Sequence[str | None],
    paths: Sequence[Path],
    controls: Mapping[str, Any],
) -> tuple[Battle, Catalog]:
    """The battle that the options give, and the catalog with their packs in it."""
    catalog = GameData().catalog
    packs = dict(zip(dict.fromkeys(paths), catalog.read(paths), strict=True))
    catalog = catalog.plus(*packs.values())
    if config:
        battle, packs[config] = configuration.load(config, read_json(config), catalog)
        catalog = catalog.plus(packs[config])
    else:
        battle = default_battle(catalog)
    for path, pack in packs.items():
        for caution in cautions(pack):
            click.echo(plain(f"Warning: {path}: {caution}"), err=True)
    saved = battle.fighters
    for team, roster in enumerate(rosters):
        if roster is not None:
            battle = battle.with_team(team, muster(roster, catalog, saved))
    given = {name: value for name, value in controls.items() if value is not None}
    return battle.but(controls=battle.controls.amended(given)), catalog
