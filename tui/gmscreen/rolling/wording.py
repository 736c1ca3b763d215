"""Rolls in words."""

from collections import Counter

from gmscreen.base.errors import GmError
from gmscreen.base.words import counted, listed
from gmscreen.rolling.dice import COMBAT_FACES, Die, parse_dice
from gmscreen.rolling.tree import Roll


def dice_of(roll: Roll) -> tuple[Die, ...]:
    """The die that showed each of a roll's faces.

    A stored D666 can be one die of 666 sides. Dice that its notation does not name are of unknown shape.
    """
    try:
        dice = parse_dice(roll.notation).dice if roll.dice else ()
    except GmError:
        dice = ()
    if len(dice) == len(roll.dice):
        return dice
    return tuple(Die(worth=()) for _ in roll.dice)


def combat_result(roll: Roll) -> str:
    """Such as "2 skulls and 1 white shield", or "" unless these are combat dice."""
    faces = roll.dice
    if not faces or "CD" not in roll.notation or not all(die.combat for die in dice_of(roll)):
        return ""
    return listed(
        counted(count, name)
        for name, count in Counter(COMBAT_FACES[f - 1] for f in sorted(faces)).items()
    )


def dice_words(roll: Roll) -> str:
    """Such as "2D6: 3 4 = 7, typed"; "" for a card or a weighted roll that the console made."""
    parts = []
    if roll.dice:
        again = "".join(f"({' '.join(map(str, faces))}) " for faces in roll.discarded)
        parts.append(f"{roll.notation}: {again}{' '.join(map(str, roll.dice))} = {roll.total}")
    return ", ".join(parts + ([roll.how] if roll.how != "rolled" else []))


def roll_line(roll: Roll) -> str:
    """Such as "Doors: 1 normal door [2D6: 3 4 = 7]"."""
    dice = dice_words(roll).removeprefix(f"{roll.label}: ")
    return f"{roll.label}: {roll.text}" + (f" [{dice}]" if dice else "")
