"""`gmscreen roll`."""

from pathlib import Path

import click

from gmscreen.base.errors import GmError
from gmscreen.cli import options
from gmscreen.rolling.dice import parse_dice
from gmscreen.rolling.free import read_request, roll_request
from gmscreen.rolling.library import Library
from gmscreen.rolling.overrides import RealDice
from gmscreen.rolling.records import roll_record
from gmscreen.rolling.roller import Roller
from gmscreen.rolling.tree import Roll, RollTree, lineage
from gmscreen.rolling.wording import roll_line
from gmscreen.session.files.locating import fresh_seed
from gmscreen.session.game_data import GameData

MAX_TIMES = 1_000_000


@click.command("roll")
@click.argument("what", metavar="DICE_OR_TABLE")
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
    """Roll dice such as 2D6+1 or 3CD, or a table such as heroquest.perils.

    Add to a table's dice with house.ally+2. Label a roll with "2d6 gold".
    """
    library = GameData(tables).library if tables or not what.strip()[:1].isdigit() else Library()
    request = read_request(what, library)
    table, notation = request.table, request.notation
    if typed is not None and not notation:
        raise GmError(f"{what} is not rolled with dice, so it cannot take --dice.")
    faces = None if typed is None else parse_dice(notation).read(typed)
    blank = RollTree(fresh_seed() if seed is None else seed)
    hand: dict[str, Roll] = {}
    for number in range(1, times + 1):
        address = f"tray/{number}"
        roller = Roller(RollTree(blank.seed, hand), library)
        first = roll_request(roller, request, address)
        if faces is not None:
            roller = Roller(roller.finish(), library, RealDice(address, faces))
            first = roll_request(roller, request, address)
        if table and table.deck and not first.row.returns:
            hand = hand | {address: first} if len(hand) + 1 < sum(table.weights) else {}
        rolls = roller.finish().rolls
        if form == "json":
            click.echo(
                options.as_json(
                    roll_record(first) | {"rolls": list(map(roll_record, list(rolls.values())[1:]))}
                )
            )
        else:
            click.echo(
                "\n".join(
                    "  " * (sum(at in rolls for at in lineage(r.address)) - 1) + roll_line(r)
                    for r in rolls.values()
                )
            )
