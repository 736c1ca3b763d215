"""`gmscreen simulate`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gmscreen.base.files import write_text
from gmscreen.base.words import counted
from gmscreen.battle.kernel.cache import CACHE
from gmscreen.battle.results import Results
from gmscreen.cli import options, running
from gmscreen.cli.battles import battle_of, battle_options
from gmscreen.formats.results import report
from gmscreen.session.simulating import seed_for

if TYPE_CHECKING:
    from gmscreen.battle.commentary import Narrator


@click.command("simulate")
@battle_options()
@click.option(
    "--log", type=options.FILE, metavar="FILE", help="Tell every fight, blow by blow, in this file."
)
@options.force
def simulate_command(
    config: Path | None,
    team1: str | None,
    team2: str | None,
    packs: tuple[Path, ...],
    threads: int,
    log: Path | None,
    force: bool,
    **controls: Any,
) -> None:
    """Fight a HeroQuest battle many times. Options override the saved configuration CONFIG."""
    battle, catalog = battle_of(config, (team1, team2), packs, controls)
    battle.check()
    seed = seed_for(battle)
    wanted = battle.controls.iterations
    running.announce_compiling("the fight engine", CACHE)
    from gmscreen.battle.commentary import Narrator
    from gmscreen.battle.engine import Run

    run = Run(battle, seed, wanted, threads)
    waves = running.with_progress_bar(run.waves(), "Fighting", wanted, lambda done: done.fights)
    progress = _Progress(waves)
    with running.on_interrupt(run.cancel):
        if log:
            write_text(log, _told(Narrator(battle, seed), progress), force)
        else:
            progress.finish()
    if progress.results:
        form = battle.controls.format
        click.echo(report(battle, seed, progress.results, form, catalog), nl=False)
    if run.cancelled:
        running.stopped(f"after {progress.done:,} of {counted(wanted, 'fight')}")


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
