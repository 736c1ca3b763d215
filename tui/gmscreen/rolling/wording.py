"""Rolls in words."""

from collections import Counter

from gmscreen.base.words import counted, listed
from gmscreen.rolling.dice import COMBAT_FACES, parse_dice
from gmscreen.rolling.tree import Roll


def combat_result(notation: str, faces: tuple[int, ...]) -> str:
    """Such as "2 skulls and 1 white shield", or "" unless these are combat dice."""
    if not faces or not all(die.combat for die in parse_dice(notation).dice):
        return ""
    return listed(counted(count, name) for name, count in Counter(COMBAT_FACES[f - 1] for f in sorted(faces)).items())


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
