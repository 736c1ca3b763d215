"""A dungeon with chosen monsters on its first tile, and deeds with chosen dice."""

from fractions import Fraction
from itertools import product

from gmscreen.dungeon.play.doing import Doing
from gmscreen.dungeon.state import fold
from gmscreen.rolling.overrides import Edit
from gmscreen.rolling.roller import DiceNeeded
from gmscreen.rolling.rows import Row
from tests.helpers import override
from tests.session.test_dungeons import TILE, first_tile


def facing(session, *monsters):
    """A plain room with just these monsters."""
    first_tile(session, ("/contents/1", 5))
    row = Row(text="Monsters", gives={"monster": monsters})
    override(session, Edit(f"{TILE}/contents/1", row), insist=True)
    return session.state.dungeon


def refuse(reason):
    raise AssertionError(reason)


def with_dice(dungeon, deed, *faces):
    """The dungeon after a deed whose dice, tests included, show just these faces in this order."""
    typed, left = {}, list(faces)
    while True:
        doing = Doing(dungeon, refuse, typed, typed)
        try:
            deed(doing)
        except DiceNeeded as need:
            typed[need.address] = tuple(left.pop(0) for _ in need.dice.dice)
        else:
            assert not left, "some dice were not asked for"
            return fold(dungeon, doing.scored())


def outcomes(dungeon, deed, typed=None, chance=1):
    """The dungeon after a deed for every way that its dice can fall, each with its chance."""
    typed = typed or {}
    doing = Doing(dungeon, refuse, typed, typed)
    try:
        deed(doing)
    except DiceNeeded as need:
        count = len(need.dice.dice)
        for faces in product(range(1, 7), repeat=count):
            thrown = {**typed, need.address: faces}
            yield from outcomes(dungeon, deed, thrown, chance * Fraction(1, 6**count))
    else:
        yield fold(dungeon, doing.scored()), chance
