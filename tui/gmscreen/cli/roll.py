"""`gmscreen roll`."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count, islice
from pathlib import Path

import click

from gmscreen.base.errors import GmError
from gmscreen.base.words import plain
from gmscreen.cli import options
from gmscreen.rolling.chance import fresh_seed
from gmscreen.rolling.dice import parse_dice
from gmscreen.rolling.free import Request, read_request, roll_request
from gmscreen.rolling.library import Library
from gmscreen.rolling.overrides import RealDice
from gmscreen.rolling.records import roll_record
from gmscreen.rolling.roller import Roller
from gmscreen.rolling.tree import Roll, RollTree, within
from gmscreen.rolling.wording import roll_line
from gmscreen.session.table_folder import left_out_lines

MAX_TIMES = 1_000_000


@click.command("roll")
@click.argument("what", metavar="DICE_TABLE_OR_FILE")
@options.seed()
@click.option(
    "--times", type=click.IntRange(1, MAX_TIMES), default=1, metavar="N", help="Roll this often."
)
@click.option("--dice", "typed", metavar="3,4", help="Use the faces of real dice.")
@options.tables
@options.formats()
def roll_command(
    what: str, seed: int | None, times: int, typed: str | None, tables: tuple[Path, ...], form: str
) -> None:
    """Roll dice such as 2D6+1 or 3CD, a table such as heroquest.perils, or a file's first table.

    Add to a table's dice with house.ally+2. Label a roll with "2d6 gold".
    """
    request, library = _request(what, tables)
    faces = None
    if typed is not None:
        if not request.notation:
            raise GmError(f"{what} is not rolled with dice, so it cannot take --dice.")
        faces = parse_dice(request.notation).read(typed)
    if seed is None:
        seed = fresh_seed()
    for rolls in islice(_throws(request, library, seed, faces), times):
        click.echo(_as_json(rolls) if form == "json" else _as_text(rolls))


def _request(what: str, tables: tuple[Path, ...]) -> tuple[Request, Library]:
    """What to roll, and the tables for it. The files that they lack are named on the way."""
    file = _file_named(what)
    if file:
        tables = (*tables, file)
    is_bare_dice = what.strip()[:1].isdigit() and not tables
    library = Library() if is_bare_dice else _library(tables)
    named = [line for path in tables for line in library.left_out.get(path, "").splitlines()]
    for line in dict.fromkeys([*left_out_lines(library), *named]):
        click.echo(f"Left out: {plain(line)}", err=True)
    if not file:
        return read_request(what, library), library
    found = library.tables_in(file)
    if not found:
        raise GmError(f"{file} holds no table.")
    return Request(found[0].dice, "", found[0]), library


def _library(tables: tuple[Path, ...]) -> Library:
    """The tables of both games, which bare dice need not wait for."""
    from gmscreen.session.game_data import GameData

    return GameData(tables).library


def _file_named(what: str) -> Path | None:
    """A file, unless it is dice or a table's id that a file happens to be called."""
    if not os.path.isfile(what):  # noqa: PTH113 - pathlib's raises on a name that is too long
        return None
    with suppress(GmError):
        parse_dice(what)
        return None
    return None if _library(()).find(what) else Path(what)


def _throws(
    request: Request, library: Library, seed: int, faces: tuple[int, ...] | None
) -> Iterator[Mapping[str, Roll]]:
    """Throw after throw, each with its follow-up rolls. Cards stay out until the deck is empty."""
    table = request.table
    drawn: dict[str, Roll] = {}
    for number in count(1):
        address = f"tray/{number}"
        roller = Roller(RollTree(seed, drawn), library)
        first = roll_request(roller, request, address)
        if faces is not None:
            roller = Roller(roller.finish(), library, RealDice(address, faces))
            first = roll_request(roller, request, address)
        yield roller.finish().rolls
        if table and table.deck and not first.row.returns:
            drawn[address] = first
            if len(drawn) >= sum(table.weights):
                drawn.clear()


def _as_json(rolls: Mapping[str, Roll]) -> str:
    first, *follow_ups = map(roll_record, rolls.values())
    return options.as_json(first | {"rolls": follow_ups})


def _as_text(rolls: Mapping[str, Roll]) -> str:
    lines = []
    above: list[str] = []
    for address, roll in rolls.items():
        while above and not within(address, above[-1]):
            above.pop()
        lines.append("  " * len(above) + roll_line(roll))
        above.append(address)
    return "\n".join(lines)
