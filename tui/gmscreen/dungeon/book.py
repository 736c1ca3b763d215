"""Rolls on levels that have no tables here, which the GM looks up in the book."""

from collections.abc import Callable

from gmscreen.base.words import sentence
from gmscreen.dungeon.state import Dungeon
from gmscreen.rolling.editing import edited, fields_of
from gmscreen.rolling.overrides import Edit
from gmscreen.rolling.tree import Roll

MONSTER = "monster"
CONTENTS_TABLE = "warhammer_quest.contents"


def next_unread(dungeon: Dungeon, wanted: Callable[[str], bool]) -> Roll | None:
    """The first roll still to be looked up, of those whose address is wanted."""
    for address, roll in dungeon.tree.rolls.items():
        if roll.row.ask and wanted(address):
            return roll
    return None


def looked_up(roll: Roll, monsters: str) -> Edit:
    """The edit that gives a roll the monsters that the book lists for it, if any."""
    blank = roll.row.but(gives={MONSTER: ()})
    row = edited(blank, fields_of(blank) | {sentence(MONSTER): monsters})
    if not monsters:
        row = row.but(text="Nothing")
    return Edit(roll.address, row)


def open_to_monsters(roll: Roll) -> Roll:
    """A roll as it is offered for editing: any tile's contents may be given monsters."""
    if roll.table != CONTENTS_TABLE:
        return roll
    gives = {MONSTER: (), **roll.row.gives}
    return roll.but(row=roll.row.but(gives=gives))
