"""`gmscreen quest` and `gmscreen dungeon`."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from pathlib import Path
from typing import Any

import click

from gmscreen.cli import options
from gmscreen.dungeon.explore import LENGTHS
from gmscreen.dungeon.miniatures import only_from
from gmscreen.dungeon.record import dungeon_record
from gmscreen.dungeon.sheet import dungeon_sheet
from gmscreen.dungeon.state import MAX_LEVEL, Length
from gmscreen.formats.text import as_text
from gmscreen.quest.generation.generate import read_size
from gmscreen.quest.generation.steps import SIZES
from gmscreen.quest.playtest.results import BANDS, Difficulty
from gmscreen.quest.views.record import quest_record
from gmscreen.quest.views.sheet import quest_sheet
from gmscreen.rolling.chance import fresh_seed
from gmscreen.session.actions import arcs, dungeons, quests, tuning
from gmscreen.session.actions.context import ActionContext, Decision
from gmscreen.session.files import locating
from gmscreen.session.game_data import GameData
from gmscreen.session.state import blank_state
from gmscreen.session.topics.registry import topic_named

MAX_COUNT = 100_000
_count = click.option(
    "--count",
    type=click.IntRange(1, MAX_COUNT),
    default=1,
    metavar="N",
    help="Make this many, with seeds counting up.",
)
_session = click.option(
    "--session", metavar="SESSION", help="Keep the result in this session, new or old."
)


def _seeds(seed: int | None, count: int) -> range:
    first = fresh_seed() if seed is None else seed
    return range(first, first + count)


def _made(
    topic: str, new: Callable[..., Decision], seeds: range, name: str | None, game_data: GameData
) -> Iterator[Any]:
    """The quest or dungeon of each seed, kept in a session if one is named."""
    game_data.load()
    if name is None:
        context = ActionContext(blank_state(), game_data, lambda _: 0)
        for seed in seeds:
            events = new(context, seed=seed).events
            yield reduce(topic_named(topic).fold, events, None)
        return
    with locating.open_or_create(locating.locate(name), game_data, seeds[0]) as session:
        for seed in seeds:
            entry = session.do(partial(new, seed=seed))
            has_ended_a_quest = "campaign" in entry.bases
            if has_ended_a_quest:
                click.echo(entry.label, err=True)
            yield session.state.of(topic)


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
@_count
@_session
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
            decision, report = arcs.next_quest(context, difficulty, seed)
        elif difficulty:
            decision, report = tuning.new(context, difficulty, size=size, seed=seed, plain=plain)
        else:
            return quests.new(context, size, seed, "all", plain)
        click.echo("\n".join(report), err=True)
        return decision

    for quest in _made("quest", new, _seeds(seed, count), session, GameData(tables)):
        if form == "json":
            click.echo(options.as_json(quest_record(quest)))
        else:
            click.echo(as_text(quest_sheet(quest)) + "\n")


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
@_count
@_session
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
    for dungeon in _made("dungeon", new, _seeds(seed, count), session, GameData(tables)):
        if form == "json":
            click.echo(options.as_json(dungeon_record(dungeon)))
        else:
            click.echo(as_text(dungeon_sheet(dungeon)) + "\n")
