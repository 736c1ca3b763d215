"""`gmscreen compare`, `sweep` and `solve`."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import partial
from pathlib import Path
from typing import Any

import click

from gmscreen.battle import studies
from gmscreen.battle.dials import Dial, dial_named
from gmscreen.battle.kernel.cache import CACHE
from gmscreen.battle.results import ODDS_FIGHTS
from gmscreen.battle.setup import Battle
from gmscreen.battle.studies import MEASURES, Fighting, Measure, Version
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.lineup import team_words
from gmscreen.catalog.mustering import muster
from gmscreen.cli import running
from gmscreen.cli.battles import battle_of, battle_options
from gmscreen.formats.studies import Study, report
from gmscreen.session.simulating import seed_for

_show = click.option(
    "--show",
    "measure",
    type=click.Choice(list(MEASURES), case_sensitive=False),
    default="win",
    show_default=True,
    help="Team 1's chance to win, or to lose someone.",
)
_vary = click.option(
    "--vary",
    default="body",
    metavar="WHAT",
    help='Such as "gargoyle body" or "orc count"; also attack, defend and mind.'
    "  [default: the Body of Team 2's toughest]",
)
_from = click.option("--from", "first", default="", metavar="N", help="The least value to try.")
_to = click.option("--to", "last", default="", metavar="N", help="The greatest value to try.")


@click.command("compare")
@battle_options(repeated=True)
@_show
def compare_command(
    config: Path | None,
    team1: tuple[str, ...],
    team2: tuple[str, ...],
    packs: tuple[Path, ...],
    threads: int,
    measure: Measure,
    **controls: Any,
) -> None:
    """Fight each version of Team 1 against each of Team 2, and mark what is only noise."""
    battle, catalog = battle_of(config, (), packs, controls)

    def versions(texts: tuple[str, ...], team: int) -> list[Version]:
        if texts:
            return [Version(text, muster(text, catalog, battle.fighters)) for text in texts]
        saved = battle.teams[team]
        return [Version(team_words(saved, catalog), saved)]

    rows = versions(team1, 0)
    columns = versions(team2, 1)
    studies.pairings(rows, columns, battle.controls)
    work = partial(studies.compare, rows, columns, battle.controls, battle.controls.iterations)
    _print(work, battle, catalog, measure, threads)


@click.command("sweep")
@battle_options(ODDS_FIGHTS)
@_vary
@_from
@_to
@_show
def sweep_command(first: str, last: str, measure: Measure, threads: int, **options: Any) -> None:
    """Chart a battle's odds over one stat, or over the number of one kind of figure."""
    dial, fights, catalog = _dial(**options)
    values = dial.between(first, last, dial.to_sweep)
    _print(partial(studies.sweep, dial, values, fights), dial.battle, catalog, measure, threads)


@click.command("solve")
@battle_options(ODDS_FIGHTS)
@_vary
@click.option("--win", metavar="PERCENT", help="The wanted chance that Team 1 wins.")
@click.option("--death", metavar="PERCENT", help="Or that it loses someone.")
@_from
@_to
def solve_command(
    win: str | None, death: str | None, first: str, last: str, threads: int, **options: Any
) -> None:
    """Find the Body, dice or number of figures that comes nearest to a chosen chance."""
    if (win is None) == (death is None):
        raise click.UsageError("Give either --win or --death, as in --win 70.")
    goal = studies.goal_of("death" if win is None else "win", win or death or "")
    dial, fights, catalog = _dial(**options)
    values = dial.between(first, last, dial.to_solve)
    work = partial(studies.solve, dial, goal, values, fights)
    _print(work, dial.battle, catalog, goal.measure, threads)


def _dial(
    config: Path | None,
    team1: str | None,
    team2: str | None,
    packs: tuple[Path, ...],
    vary: str,
    **controls: Any,
) -> tuple[Dial, int, Catalog]:
    """What the options say to vary, with how many fights at each value."""
    battle, catalog = battle_of(config, (team1, team2), packs, controls)
    battle.check()
    fights = controls["iterations"] or studies.fights_for(battle.controls)
    dial = dial_named(battle, vary)
    dial.check()
    return dial, fights, catalog


def _print(
    work: Callable[[Fighting], Study],
    battle: Battle,
    catalog: Catalog,
    measure: Measure,
    threads: int,
) -> None:
    running.announce_compiling("the fight engine", CACHE)
    from gmscreen.battle.engine import Batch

    batch = Batch(seed_for(battle), threads)
    try:
        with running.on_interrupt(batch.cancel):
            study = work(batch)
    except CancelledError:
        running.stopped("before there was an answer")
    click.echo(report(study, measure, battle.controls.format, catalog), nl=False)
