"""The faces of the dice.

A face is the number that a die shows, from 1 to 6. A symbol is a set of faces, as bits with face 1
lowest, so that one test serves combat dice and red dice.
"""

from gmscreen.rules.registry import rule

SIDES = 6
SKULL = 0b000111
WHITE_SHIELD = 0b011000
BLACK_SHIELD = 0b100000
ANY_FACE = 0b111111
SYMBOLS = {"skull": SKULL, "whiteShield": WHITE_SHIELD, "blackShield": BLACK_SHIELD}
"""By the ids that cards use."""


@rule
def shows(face: int, symbol: int) -> int:
    """1 if a face bears a symbol, else 0. The sum over some dice is the count that rules take."""
    return (symbol >> (face - 1)) & 1


@rule
def at_least(number: int) -> int:
    """The symbol made of the faces from a number up. No face reaches 7."""
    return ANY_FACE & (ANY_FACE << (number - 1))
