"""Dice as the players see them lie on the table."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from gmscreen.rolling.dice import COMBAT_FACES, Die
from gmscreen.rolling.thrown import Thrown
from gmscreen.rolling.wording import dice_showing

MAX_FACES = 24


class Face(NamedTuple):
    """One die. It is `blank` if all that is known is whether it `counts`."""

    kind: Literal["combat", "pips", "number", "blank"]
    shows: str = ""
    counts: bool = True


class Throw(NamedTuple):
    """Dice that were thrown together, by someone or for something."""

    label: str
    faces: tuple[Face, ...]


def throws_of(thrown: Iterable[Thrown]) -> tuple[Throw, ...]:
    """The throws that are small enough to draw."""
    return tuple(_throw(one) for one in thrown if 0 < len(one.faces) <= MAX_FACES)


def _throw(thrown: Thrown) -> Throw:
    dice = dice_showing(thrown.notation, thrown.faces)
    return Throw(thrown.label, tuple(map(_face, dice, thrown.faces)))


def _face(die: Die, face: int) -> Face:
    if die.combat:
        return Face("combat", COMBAT_FACES[face - 1])
    return Face("pips" if len(die.worth) == 6 else "number", str(face))
