"""A roll for its own sake: any dice or any table."""

import re
from functools import lru_cache
from typing import NamedTuple

from gmscreen.base.words import typed
from gmscreen.rolling.dice import parse_dice, split_label, undashed
from gmscreen.rolling.library import Library
from gmscreen.rolling.roller import Roller
from gmscreen.rolling.tables import Table
from gmscreen.rolling.tree import Roll
from gmscreen.rolling.wording import combat_result

_LIKE_AN_ID = re.compile(r"(?!cd\b)[^\W\d]{2}", re.IGNORECASE)
_MODIFIED = re.compile(r"(?P<id>[\w.-]+?) ?(?P<modifier>[-+] ?[-+]?[0-9]+)")


class Request(NamedTuple):
    """What the GM asked to roll. `notation` is empty for a table without dice."""

    notation: str
    label: str
    table: Table | None = None
    modifier: int = 0


def read_request(what: str, library: Library) -> Request:
    """The meaning of `2d6`, `2d6 gold` or `house.ally+2`, perhaps followed by `# a label`."""
    subject, label = _subject_and_label(what)
    table = library.find(subject)
    if table:
        return Request(table.dice, label, table)
    modified = _MODIFIED.fullmatch(subject)
    if modified and (library.find(modified["id"]) or _LIKE_AN_ID.match(subject)):
        table = library[modified["id"]]
        modifier = parse_dice(modified["modifier"]).total(())
        return Request(table.dice, label, table, modifier)
    if _LIKE_AN_ID.match(subject):
        table = library[subject]
        return Request(table.dice, label, table)
    dice, words = split_label(subject)
    return Request(dice.notation, f"{words} {label}".strip())


@lru_cache(maxsize=1024)
def _subject_and_label(what: str) -> tuple[str, str]:
    subject, _, label = what.partition("#")
    return undashed(" ".join(subject.split())), typed(label)


def roll_anything(roller: Roller, what: str, address: str) -> Roll:
    """Roll dice or a table at an address, with all follow-up rolls."""
    return roll_request(roller, read_request(what, roller.library), address)


def roll_request(roller: Roller, request: Request, address: str) -> Roll:
    """As `roll_anything`. An address that is rolled again keeps its label and its modifier."""
    first = roller.earlier(address) or request
    label = first.label
    if request.table:
        return roller.table(request.table.id, address, label=label, modifier=first.modifier).roll
    return roll_dice(roller, request.notation, address, label or request.notation)


def roll_dice(roller: Roller, notation: str, address: str, label: str) -> Roll:
    """Roll bare dice, naming the faces of combat dice."""
    roll = roller.dice(notation, address, label, origin="added")
    words = combat_result(roll)
    if words:
        roll = roll.but(row=roll.row.but(text=words))
        roller.rolls[address] = roll
    return roll
