"""`gmscreen playtest`."""

from collections import deque
from pathlib import Path

import click

from gmscreen.base.errors import GmError
from gmscreen.base.words import counted, plain
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.mustering import muster
from gmscreen.cli import options, running
from gmscreen.formats import importing, playtests
from gmscreen.heroes.party import Party
from gmscreen.heroes.recruiting import recruited
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.playtest.kernel.cache import CACHE
from gmscreen.quest.playtest.results import Results
from gmscreen.quest.playtest.setup import STYLES, Setup, Style, Tactics, setup_of
from gmscreen.session.files import locating
from gmscreen.session.game_data import GameData
from gmscreen.session.playtesting import DEFAULT_RUNS, SEED

MAX_RUNS = 100_000_000


@click.command("playtest")
@click.argument("source", metavar="SESSION_OR_FILE")
@click.option(
    "--runs",
    type=click.IntRange(1, MAX_RUNS),
    default=DEFAULT_RUNS,
    metavar="N",
    help=f"Plays of each style.  [default: {DEFAULT_RUNS}]",
)
@options.seed(f"Fix the dice.  [default: {SEED}]")
@running.threads
@click.option(
    "--style",
    "style_lists",
    multiple=True,
    metavar="careful,reckless",
    help="How the heroes play.  [default: both]",
)
@click.option("--party", metavar="TEAM", help='Other heroes, such as "dwarf with helmet, elf".')
@click.option("--loot", is_flag=True, help="Every hero searches every room for treasure.")
@click.option("--clear", is_flag=True, help="The party clears every room before it leaves.")
@click.option("--ruthless", is_flag=True, help="Monsters pick on the weakest, and take turns.")
@click.option("--from-start", is_flag=True, help="Begin at the stairs, though play has begun.")
@options.board
@click.option(
    "--watch",
    type=click.IntRange(0, MAX_RUNS - 1),
    metavar="K",
    help="Print the log of play K, counted from 0, in the first style.",
)
@options.formats()
def playtest_command(
    source: str,
    runs: int,
    seed: int | None,
    threads: int,
    style_lists: tuple[str, ...],
    party: str | None,
    loot: bool,
    clear: bool,
    ruthless: bool,
    from_start: bool,
    board: int | None,
    watch: int | None,
    form: str,
) -> None:
    """Have bots play a session's quest, a quest file or a HeroScribe file many times."""
    tactics = [Tactics(style, loot, clear, ruthless) for style in _styles(style_lists)]
    seed = SEED if seed is None else seed
    game_data = GameData()
    quest, catalog = _quest_in(source, board, game_data)
    heroes = () if party is None else _heroes(party, catalog)
    setup = setup_of(quest, catalog, game_data.library, heroes, from_start)
    if watch is None:
        _playtest(setup, tactics, runs, seed, threads, form)
    else:
        _tell(setup, tactics[0], seed, watch, form)


def _styles(lists: tuple[str, ...]) -> list[Style]:
    known: dict[str, Style] = {style: style for style in STYLES}
    names = [name.strip().lower() for names in lists for name in names.split(",")]
    for name in names:
        if name not in known:
            raise GmError(f'There is no style "{name}". Use careful, reckless or careful,reckless.')
    return [known[name] for name in dict.fromkeys(names or known)]


def _heroes(team: str, catalog: Catalog) -> tuple[Hero, ...]:
    cards = muster(team, catalog)
    if not cards:
        raise GmError('The party has nobody in it. Give a team, such as "barbarian, elf".')
    return recruited(cards, Party())


def _quest_in(source: str, board: int | None, game_data: GameData) -> tuple[Quest, Catalog]:
    file = Path(source)
    if options.is_quest_file(file, board):
        imported = importing.read_quest(file, game_data.catalog, game_data.box, board)
        for caution in importing.caution_lines(imported, game_data.box):
            click.echo(plain(f"Warning: {caution}"), err=True)
        return importing.as_quest(imported, game_data.box), game_data.catalog
    with locating.open_session(locating.locate(source), game_data) as opened:
        quest = opened.state.quest
        if quest is None:
            raise GmError("This session has no quest to playtest.")
        if not quest.finished:
            raise GmError("The quest is only partly rolled. Finish rolling it first.")
        return quest, opened.context().catalog


def _playtest(
    setup: Setup, styles: list[Tactics], runs: int, seed: int, threads: int, form: str
) -> None:
    from gmscreen.quest.playtest.omissions import left_out
    from gmscreen.quest.playtest.packing import Packed

    packed = Packed(setup)
    running.announce_compiling("the playtest", CACHE)
    from gmscreen.quest.playtest.engine import Playtest

    done: list[Results] = []
    for tactics in styles:
        run = Playtest(packed, tactics, runs, seed, threads)
        label = tactics.style.title()
        waves = running.with_progress_bar(run.waves(), label, runs, lambda so_far: so_far.runs)
        with running.on_interrupt(run.cancel):
            done += deque(waves, maxlen=1)
        if run.cancelled:
            break
    if form == "json":
        for results in done:
            click.echo(options.as_json(playtests.record(results, seed, left_out(packed))))
    elif done:
        click.echo(playtests.report(setup.quest, done, seed, left_out(packed)))
    if run.cancelled:
        played = sum(results.runs for results in done)
        running.stopped(f"after {played:,} of {counted(runs * len(styles), 'play')}")


def _tell(setup: Setup, tactics: Tactics, seed: int, number: int, form: str) -> None:
    from gmscreen.quest.playtest.narration import log_text, narrate
    from gmscreen.quest.playtest.packing import Packed

    packed = Packed(setup)
    running.announce_compiling("the playtest", CACHE)
    from gmscreen.quest.playtest.replay import record_play

    lines = narrate(record_play(packed, tactics, seed, number), setup.quest)
    if form == "json":
        log = [line.text for line in lines]
        told = {"style": tactics.style, "seed": seed, "play": number, "log": log}
        click.echo(options.as_json(told))
    else:
        click.echo(f"{plain(setup.quest.title)}: seed {seed}, {tactics.style}, play {number}")
        click.echo(log_text(lines))
