"""Dice, shown as dice."""

from gmscreen.app.widgets.spans import Par, Span
from gmscreen.rolling.dice import COMBAT_GLYPHS
from gmscreen.rolling.tree import Roll
from gmscreen.rolling.wording import dice_of

MAX_LARGE = 6
_PIPS = (
    ("     ", "  ●  ", "     "),
    ("●    ", "     ", "    ●"),
    ("●    ", "  ●  ", "    ●"),
    ("●   ●", "     ", "●   ●"),
    ("●   ●", "  ●  ", "●   ●"),
    ("●   ●", "●   ●", "●   ●"),
)
_COMBAT = (
    *[("     ", "  ☠  ", "skull")] * 3,
    *[("     ", "  ◇  ", "white")] * 2,
    ("     ", "  ◆  ", "black"),
)


def small_faces(roll: Roll, ink: str = "die") -> list[Span]:
    """A roll's dice on one line, after any that were thrown again."""
    spans: list[Span] = [
        (f"({' '.join(map(str, faces))}) ", "muted") for faces in roll.discarded[-3:]
    ]
    for die, face in zip(dice_of(roll), roll.dice, strict=True):
        spans += [(f"\xa0{COMBAT_GLYPHS[face - 1] if die.combat else face}\xa0", ink), (" ", "")]
    return spans


def large_faces(roll: Roll) -> list[Par]:
    """A roll's dice with their pips, or on one line if they are many or not six-sided."""
    dice = dice_of(roll)
    total: Span = (f" {roll.notation} = {roll.total}", "strong")
    if not dice or len(dice) > MAX_LARGE or any(len(die.worth) != 6 for die in dice):
        return [Par([*small_faces(roll), total])] if dice else []
    faces = [
        (_COMBAT if die.combat else _PIPS)[face - 1]
        for die, face in zip(dice, roll.dice, strict=True)
    ]
    rows = [
        [span for face in faces for span in ((f" {face[row]} ", "die"), (" ", ""))]
        for row in range(3)
    ]
    rows[1].append(total)
    if roll.discarded:
        rows[2].append(
            (f" after {', '.join(' '.join(map(str, faces)) for faces in roll.discarded)}", "muted")
        )
    return [Par(row, wrap=False) for row in rows]
