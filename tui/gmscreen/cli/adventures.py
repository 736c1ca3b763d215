"""What `gmscreen quest` and `gmscreen dungeon` share."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from typing import Any

import click

from gmscreen.base.errors import GmError
from gmscreen.rolling.chance import MAX_SEED, fresh_seed
from gmscreen.session.decisions import ActionContext, Decision
from gmscreen.session.files import locating
from gmscreen.session.game_data import GameData
from gmscreen.session.state import blank_state
from gmscreen.session.topics.registry import topic_named

MAX_COUNT = 100_000
count = click.option(
    "--count",
    type=click.IntRange(1, MAX_COUNT),
    default=1,
    metavar="N",
    help="Make this many, with seeds counting up.",
)
session = click.option(
    "--session", metavar="SESSION", help="Keep the result in this session, new or old."
)


def seeds(seed: int | None, count: int) -> range:
    """So many seeds, counting up from this one or from a fresh one."""
    first = fresh_seed() if seed is None else seed
    if first + count - 1 > MAX_SEED:
        raise GmError(f"The seeds would count up past the greatest, which is {MAX_SEED}.")
    return range(first, first + count)


def made(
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
