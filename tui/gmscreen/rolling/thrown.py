"""Dice that were thrown for all to see."""

from gmscreen.base.frozen import Frozen


class Thrown(Frozen):
    """What some dice were for, and the faces that they showed."""

    label: str
    notation: str
    faces: tuple[int, ...]
