"""`gmscreen quest`."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click

from gmscreen.cli import options
from gmscreen.export.document import as_text
from gmscreen.export.quest_sheet import quest_sheet
from gmscreen.export.records import quest_record
from gmscreen.quest.generate import read_size, rework
from gmscreen.quest.script import SIZES
from gmscreen.quest.state import Quest, QuestBegun, begin
from gmscreen.rolling.walk import Walk
from gmscreen.session import shelf
from gmscreen.session.actions import quests
from gmscreen.session.books import Books

MAX_COUNT = 100_000
_count = click.option(
    "--count", type=click.IntRange(1, MAX_COUNT), default=1, metavar="N", help="Make this many, with seeds counting up."
)
_session = click.option("--session", metavar="SESSION", help="Keep the result in this session, new or old.")


def _seeds(seed: int | None, count: int) -> range:
    first = shelf.fresh_seed() if seed is None else seed
    return range(first, first + count)


@click.command("quest")
@options.seed()
@click.option("--rooms", default=SIZES[0], show_default=True, metavar="DICE_OR_N", help="The number of rooms.")
@_count
@_session
@options.tables
@options.formats()
def quest_command(
    seed: int | None, rooms: str, count: int, session: str | None, tables: tuple[Path, ...], form: str
) -> None:
    """Roll whole HeroQuest quests."""
    for quest in _quests(_seeds(seed, count), read_size(rooms), session, Books(tables)):
        if form == "json":
            options.echo_json(quest_record(quest))
        else:
            click.echo(as_text(quest_sheet(quest)) + "\n")


def _quests(seeds: range, size: str, name: str | None, books: Books) -> Iterator[Quest]:
    library, catalog, box = books.library, books.catalog, books.box
    if name is None:
        for seed in seeds:
            blank = begin(QuestBegun(number=1, seed=seed, size=size, box=box))
            yield rework(blank, Walk(blank.tree, library), catalog, "all")[0]
        return
    with shelf.open_or_create(shelf.locate(name), books, seeds[0]) as session:
        for seed in seeds:
            session.do(partial(quests.new, size=size, seed=seed, stride="all"))
            yield session.state.of("quest")
