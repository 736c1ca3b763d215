"""Dice, shown as dice."""

from collections.abc import Iterable

from gmscreen.app.widgets.spans import Par, Span, unbroken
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
_SKULL = ("     ", "  ☠  ", "skull")
_WHITE_SHIELD = ("     ", "  ◇  ", "white")
_BLACK_SHIELD = ("     ", "  ◆  ", "black")
_COMBAT = (_SKULL, _SKULL, _SKULL, _WHITE_SHIELD, _WHITE_SHIELD, _BLACK_SHIELD)


def small_faces(roll: Roll, ink: str = "die") -> list[Span]:
    """A roll's dice on one line, after any that were thrown again."""
    spans: list[Span] = [(f"({_spaced(faces)}) ", "muted") for faces in roll.discarded[-3:]]
    for die, face in zip(dice_of(roll), roll.dice, strict=True):
        glyph = COMBAT_GLYPHS[face - 1] if die.combat else face
        spans += [(unbroken(f" {glyph} "), ink), (" ", "")]
    return spans


def large_faces(roll: Roll) -> list[Par]:
    """A roll's dice with their pips, or on one line if they are many or not six-sided."""
    dice = dice_of(roll)
    if not dice:
        return []
    total: Span = (f" {roll.notation} = {roll.total}", "strong")
    if len(dice) > MAX_LARGE or any(len(die.worth) != 6 for die in dice):
        return [Par([*small_faces(roll), total])]
    rows: list[list[Span]] = [[], [], []]
    for die, face in zip(dice, roll.dice, strict=True):
        pictures = _COMBAT if die.combat else _PIPS
        for row, pips in zip(rows, pictures[face - 1], strict=True):
            row.extend([(f" {pips} ", "die"), (" ", "")])
    rows[1].append(total)
    if roll.discarded:
        earlier = ", ".join(map(_spaced, roll.discarded))
        rows[2].append((f" after {earlier}", "muted"))
    return [Par(row, wrap=False) for row in rows]


def _spaced(faces: Iterable[int]) -> str:
    return " ".join(map(str, faces))
