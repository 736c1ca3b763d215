"""`gmscreen quest`."""

from pathlib import Path

import click

from gmscreen.cli import adventures, options
from gmscreen.formats.text import as_text
from gmscreen.quest.generation.generate import read_size
from gmscreen.quest.plan.steps import SIZES
from gmscreen.quest.playtest.results import BANDS, Difficulty
from gmscreen.quest.views.reports import quest_record, quest_sheet
from gmscreen.session.actions import quests
from gmscreen.session.decisions import ActionContext, Decision
from gmscreen.session.game_data import GameData


@click.command("quest")
@options.seed()
@click.option(
    "--rooms", default=SIZES[0], show_default=True, metavar="DICE_OR_N", help="The number of rooms."
)
@click.option("--plain", is_flag=True, help="Leave out the villain and the twists.")
@click.option(
    "--difficulty",
    type=click.Choice(list(BANDS), case_sensitive=False),
    help="Tune each quest to this, for the session's party or the base game's.",
)
@click.option("--arc", is_flag=True, help="The next quest of the session's story arc, tuned.")
@adventures.count
@adventures.session
@options.tables
@options.formats()
def quest_command(
    seed: int | None,
    rooms: str,
    plain: bool,
    difficulty: Difficulty | None,
    arc: bool,
    count: int,
    session: str | None,
    tables: tuple[Path, ...],
    form: str,
) -> None:
    """Roll whole HeroQuest quests."""
    size = read_size(rooms)
    if arc and (session is None or plain or rooms != SIZES[0]):
        raise click.UsageError("--arc needs --session, and goes without --plain and --rooms.")

    def new(context: ActionContext, seed: int) -> Decision:
        if arc:
            from gmscreen.session.actions import arcs

            decision, report = arcs.next_quest(context, difficulty, seed)
        elif difficulty:
            from gmscreen.session.actions import tuning

            decision, report = tuning.new(context, difficulty, size=size, seed=seed, plain=plain)
        else:
            return quests.new(context, size, seed, "all", plain)
        click.echo("\n".join(report), err=True)
        return decision

    seeds = adventures.seeds(seed, count)
    for quest in adventures.made("quest", new, seeds, session, GameData(tables)):
        if form == "json":
            click.echo(options.as_json(quest_record(quest)))
        else:
            click.echo(as_text(quest_sheet(quest)) + "\n")
