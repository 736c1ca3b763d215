"""`gmscreen dungeon`."""

from functools import partial
from pathlib import Path

import click

from gmscreen.cli import adventures, options
from gmscreen.dungeon.explore import LENGTHS
from gmscreen.dungeon.exports import dungeon_record, dungeon_sheet
from gmscreen.dungeon.miniatures import only_from
from gmscreen.dungeon.state import MAX_LEVEL, Length
from gmscreen.formats.text import as_text
from gmscreen.session.actions import dungeons
from gmscreen.session.game_data import GameData


@click.command("dungeon")
@options.seed()
@click.option(
    "--level", type=click.IntRange(1, MAX_LEVEL), default=1, show_default=True, metavar="N"
)
@click.option(
    "--length",
    type=click.Choice(list(LENGTHS), case_sensitive=False),
    default="standard",
    show_default=True,
)
@click.option(
    "--owned",
    type=click.Choice(["base"], case_sensitive=False),
    help="Use only the miniatures of this box, whatever you have ticked.",
)
@adventures.count
@adventures.session
@options.tables
@options.formats()
def dungeon_command(
    seed: int | None,
    level: int,
    length: Length,
    owned: str | None,
    count: int,
    session: str | None,
    tables: tuple[Path, ...],
    form: str,
) -> None:
    """Explore Warhammer Quest dungeons up to the objective, newest door first."""
    miniatures = only_from(owned) if owned else None
    new = partial(dungeons.new, level=level, length=length, explored=True, miniatures=miniatures)
    seeds = adventures.seeds(seed, count)
    for dungeon in adventures.made("dungeon", new, seeds, session, GameData(tables)):
        if form == "json":
            click.echo(options.as_json(dungeon_record(dungeon)))
        else:
            click.echo(as_text(dungeon_sheet(dungeon)) + "\n")
