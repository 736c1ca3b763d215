"""`gmscreen simulate`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gmscreen.base.files import read_json, write_text
from gmscreen.base.words import counted, plain
from gmscreen.battle import configuration
from gmscreen.battle.kernel.cache import is_compiled
from gmscreen.battle.results import Results
from gmscreen.battle.setup import Battle, default_battle
from gmscreen.catalog.fighter import fighter_of
from gmscreen.catalog.wording import cautions
from gmscreen.cli import options, running
from gmscreen.formats.results import SUFFIXES, report
from gmscreen.session.files.locating import fresh_seed
from gmscreen.session.game_data import GameData

if TYPE_CHECKING:
    from gmscreen.battle.narration import Narrator


@click.command("simulate")
@click.argument("config", type=options.FILE, required=False)
@click.option("--team1", metavar="FIGURES", help='Such as "barbarian, elf".  [default: barbarian]')
@click.option("--team2", metavar="FIGURES", help='Such as "2 orc, goblin".  [default: orc]')
@click.option(
    "--pack",
    "packs",
    type=options.FILE,
    multiple=True,
    metavar="FILE",
    help="Add figures and cards.",
)
@click.option("--iterations", type=int, metavar="N", help="The number of fights.  [default: 1000]")
@click.option(
    "--distance", metavar="D", help="adjacent, short, medium, long or squares.  [default: adjacent]"
)
@click.option(
    "--round-limit", type=int, metavar="N", help="Call it a draw after this round.  [default: 100]"
)
@click.option("--first-team", type=int, metavar="1|2", help="Who acts first.  [default: 1]")
@click.option("--targeting", metavar="weakest|random", help="[default: weakest]")
@click.option("--frontage", type=int, metavar="N", help="Only this many a side fight hand to hand.")
@options.seed()
@running.threads
@click.option(
    "--format", type=click.Choice(list(SUFFIXES), case_sensitive=False), help="[default: text]"
)
@click.option(
    "--log", type=options.FILE, metavar="FILE", help="Tell every fight, blow by blow, in this file."
)
@options.force
def simulate_command(
    config: Path | None,
    team1: str | None,
    team2: str | None,
    packs: tuple[Path, ...],
    threads: int | None,
    log: Path | None,
    force: bool,
    **controls: Any,
) -> None:
    """Fight a HeroQuest battle many times. Options override the saved configuration CONFIG."""
    given = {name: value for name, value in controls.items() if value is not None}
    battle = _battle(config, (team1, team2), packs)
    battle = battle.but(controls=battle.controls.amended(given))
    battle.check()
    seed = fresh_seed() if battle.controls.seed is None else battle.controls.seed
    wanted = battle.controls.iterations
    running.announce_compiling("the fight engine", is_compiled)
    from gmscreen.battle.engine import Run
    from gmscreen.battle.narration import Narrator
    from gmscreen.compiling.waves import DEFAULT_THREADS

    run = Run(battle, seed, wanted, threads or DEFAULT_THREADS)
    waves = running.with_progress_bar(run.waves(), "Fighting", wanted, lambda done: done.fights)
    progress = _Progress(waves)
    with running.on_interrupt(run.cancel):
        if log:
            write_text(log, _told(Narrator(battle, seed), progress), force)
        else:
            progress.finish()
    if progress.results:
        click.echo(report(battle, seed, progress.results, battle.controls.format), nl=False)
    if run.cancelled:
        click.echo(f"Stopped after {progress.done:,} of {counted(wanted, 'fight')}.", err=True)
        raise SystemExit(running.INTERRUPTED)


class _Progress:
    """A run's latest results, kept as its waves are drawn."""

    def __init__(self, waves: Iterator[Results]) -> None:
        self._waves = waves
        self.results: Results | None = None

    @property
    def done(self) -> int:
        return self.results.fights if self.results else 0

    def fights(self) -> Iterator[int]:
        """The number of each fight, once it has been fought."""
        for results in self._waves:
            first = self.done
            self.results = results
            yield from range(first, self.done)

    def finish(self) -> None:
        for results in self._waves:
            self.results = results


def _told(narrator: "Narrator", progress: _Progress) -> Iterator[str]:
    for fight in progress.fights():
        lines = narrator.tell(fight).lines
        yield "\n".join([line.text for line in lines]) + "\n\n"


def _battle(
    config: Path | None, rosters: tuple[str | None, str | None], paths: tuple[Path, ...]
) -> Battle:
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
    for team, roster in enumerate(rosters):
        if roster is not None:
            fighters = tuple(fighter_of(figure, catalog) for figure in catalog.muster(roster))
            battle = battle.with_team(team, fighters)
    return battle
