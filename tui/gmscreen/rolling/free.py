"""A roll for its own sake: any dice or any table."""

import re

from gmscreen.rolling.dice import parse_dice
from gmscreen.rolling.library import Library
from gmscreen.rolling.tree import Roll
from gmscreen.rolling.walk import Walk
from gmscreen.rolling.wording import combat_result


def names_table(what: str, library: Library) -> bool:
    """Whether the text is meant as a table's id, even a mistyped one."""
    return bool(library.find(what.strip()) or re.match(r"\s*(?!cd\b)[^\W\d]{2}", what, re.IGNORECASE))


def roll_anything(walk: Walk, what: str, address: str) -> Roll:
    """Roll dice or a table at an address, with all follow-up rolls."""
    if names_table(what, walk.library):
        return walk.table(what.strip(), address).roll
    return roll_dice(walk, what, address, parse_dice(what).notation)


def roll_dice(walk: Walk, notation: str, address: str, label: str) -> Roll:
    """Roll bare dice, naming the faces of combat dice."""
    roll = walk.dice(notation, address, label, origin="added")
    if words := combat_result(notation, roll.dice):
        walk.rolls[address] = roll = roll.but(row=roll.row.but(text=words))
    return roll
