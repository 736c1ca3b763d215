"""`gmscreen arc`."""

from functools import partial
from pathlib import Path

import click

from gmscreen.base.errors import GmError
from gmscreen.base.words import typed
from gmscreen.campaign.arc import LENGTHS
from gmscreen.campaign.arc_progress import standing_blocks
from gmscreen.cli import options
from gmscreen.formats.text import as_text
from gmscreen.session.actions import arcs
from gmscreen.session.files import locating
from gmscreen.session.game_data import GameData


@click.command("arc")
@options.session
@click.option(
    "--begin",
    "length",
    type=click.IntRange(LENGTHS[0], LENGTHS[-1]),
    metavar="N",
    help="Begin an arc of N quests, in a session new or old.",
)
@click.option("--story", type=typed, metavar="TITLE", help="Which story to begin.")
@click.option("--drop", is_flag=True, help="Go on without the arc.")
@options.seed("Seed of a new session.")
@options.players
@options.force
@options.tables
@options.formats()
def arc_command(
    session: str,
    length: int | None,
    story: str | None,
    drop: bool,
    seed: int | None,
    players: bool,
    force: bool,
    tables: tuple[Path, ...],
    form: str,
) -> None:
    """Print where the story arc stands, or begin one. `quest --arc` rolls its next quest."""
    if length and drop:
        raise click.UsageError("Give only one of --begin and --drop.")
    if story and not length:
        raise click.UsageError("--story goes with --begin N.")
    path, game_data = locating.locate(session), GameData(tables)
    if length:
        opening = locating.open_or_create(path, game_data, seed)
    else:
        opening = locating.open_session(path, game_data)
    with opening as opened:
        if drop:
            click.echo(opened.do(arcs.drop).label)
            return
        if length:
            opened.do(partial(arcs.begin, length=length, title=story or ""), insist=force)
        standing = arcs.standing(opened.state, players)
    if standing is None:
        raise GmError("The campaign has no story arc. Begin one with --begin N.")
    if form == "json":
        stages = [stage._asdict() for stage in standing.stages]
        click.echo(options.as_json(standing._asdict() | {"stages": stages}))
    else:
        click.echo(as_text(standing_blocks(standing)))
