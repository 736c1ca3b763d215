"""Rolls in words."""

from collections import Counter

from gmscreen.base.errors import GmError
from gmscreen.base.words import counted, listed
from gmscreen.rolling.dice import COMBAT_FACES, Die, parse_dice
from gmscreen.rolling.tables import Table
from gmscreen.rolling.tree import Roll


def dice_of(roll: Roll) -> tuple[Die, ...]:
    """The die that showed each of a roll's faces."""
    return dice_showing(roll.notation, roll.dice)


def dice_showing(notation: str, faces: tuple[int, ...]) -> tuple[Die, ...]:
    """The die that showed each of these faces.

    A stored D666 can be one die of 666 sides. Dice that its notation does not name are of unknown
    shape.
    """
    try:
        dice = parse_dice(notation).dice if faces else ()
    except GmError:
        dice = ()
    if len(dice) == len(faces):
        return dice
    return tuple(Die(worth=()) for _ in faces)


def combat_result(roll: Roll) -> str:
    """Such as "2 skulls and 1 white shield", or "" unless these are combat dice."""
    if not roll.dice or not all(die.combat for die in dice_of(roll)):
        return ""
    symbols = Counter(COMBAT_FACES[face - 1] for face in sorted(roll.dice))
    return listed(counted(count, name) for name, count in symbols.items())


def dice_words(roll: Roll, with_notation: bool = True) -> str:
    """Such as "2D6: 3 4 = 7, typed"; "" for a card or a weighted roll that the console made."""
    parts = []
    if roll.dice:
        notation = f"{roll.notation}: " if with_notation else ""
        discarded = ""
        for faces in roll.discarded:
            discarded += f"({_spaced(faces)}) "
        parts.append(f"{notation}{discarded}{_spaced(roll.dice)} = {roll.total}")
    if roll.how != "rolled":
        parts.append(roll.how)
    return ", ".join(parts)


def _spaced(faces: tuple[int, ...]) -> str:
    return " ".join(map(str, faces))


def table_words(table: Table) -> str:
    """Such as "2D6, 5 rows"."""
    if table.deck:
        return f"a deck of {counted(sum(table.weights), 'card')}"
    return f"{table.dice or 'by weight'}, {counted(len(table.rows), 'row')}"


def roll_line(roll: Roll) -> str:
    """Such as "Doors: 1 normal door [2D6: 3 4 = 7]"."""
    line = f"{roll.label}: {roll.text}"
    dice = dice_words(roll, with_notation=roll.label != roll.notation)
    return f"{line} [{dice}]" if dice else line
