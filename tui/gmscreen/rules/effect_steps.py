"""The steps that every effect is made of, whether a card's or a twist's.

The table and each kernel have one interpreter of them, which raises on a verb that it does not
know. What a simulation leaves out on purpose, it names.
"""

from enum import IntEnum, auto
from typing import Literal, NamedTuple

from gmscreen.rules.dice import SYMBOLS

Face = Literal["whiteShield", "blackShield", "skull"]
ALL_BODY = 9999
"""More than any figure has."""
# What a move may pass through.
THROUGH_FIGURES = 1
THROUGH_WALLS = 2


class Verb(IntEnum):
    """What a step does. It is done to a figure, unless it is one of the `ON_PLACES`."""

    HARM = auto()  # `amount` Body is lost, less one for each `symbol` on `dice`
    HEAL = auto()  # `amount` Body is regained, and the total of `dice` with so many `sides`
    DELAY = auto()  # `amount` turns are lost
    SLEEP = auto()  # until a Mind die reaches `amount`
    STRIKE = auto()  # the user attacks with `amount` dice
    EXTRA_ATTACK = auto()  # the user gets `amount` more
    MODIFY = auto()  # `attack`, `defense`, `move` and `passes`, until the `ending`
    FRIGHTEN = auto()
    COMMAND = auto()
    SUMMON = auto()  # the `figures` for one face of a red die come to the user
    RUIN = auto()  # a piece of gear with the `gear_trait`
    REVIVE = auto()
    VANISH = auto()
    RECALL = auto()  # a spell that was cast
    PIERCE = auto()  # the next attack allows no defence
    REROLL = auto()  # one die of the next attack
    REMIND = auto()  # nothing but its `text`
    ESCAPE = auto()
    GIVE = auto()
    UNLOCK = auto()
    OPEN = auto()
    WANDER = auto()  # `amount` wandering monsters come
    SHOW_TRAPS = auto()
    SHOW_DOORS = auto()
    DISARM = auto()


ON_PLACES = (Verb.UNLOCK, Verb.OPEN, Verb.WANDER, Verb.SHOW_TRAPS, Verb.SHOW_DOORS, Verb.DISARM)
"""Only twists have places."""
PURPOSES = {
    "harm": (Verb.HARM, Verb.STRIKE),
    "hinder": (Verb.DELAY, Verb.SLEEP, Verb.FRIGHTEN, Verb.COMMAND, Verb.RUIN),
    "heal": (Verb.HEAL,),
    "revive": (Verb.REVIVE,),
    "boost": (Verb.EXTRA_ATTACK,),
    "summon": (Verb.SUMMON,),
    "vanish": (Verb.VANISH,),
}
"""What the bots use a card for, by its first step. That of `MODIFY` follows from its numbers."""


class EffectStep(NamedTuple):
    """A verb and its numbers.

    Whatever the verb, it does nothing to a figure that lacks the `trait`, or one of whose Mind dice
    reaches `resist`, and its `text` is told to the GM.
    """

    verb: Verb
    amount: int = 0
    dice: int = 0
    sides: int = 0
    symbol: Face | None = None
    resist: int = 0
    trait: str = ""
    text: str = ""
    attack: int = 0
    defense: int = 0
    move: float = 1.0
    passes: int = 0
    ending: int = 0
    turns: int = 0
    stacks: bool = False
    lapses: bool = False
    gear_trait: str = ""
    figures: tuple[tuple[str, ...], ...] = ()

    @property
    def numbers(self) -> dict[str, float]:
        """The fields of a kernel's record of it."""
        numbers = {name: getattr(self, name) for name in NUMBER_TYPES}
        return numbers | {"symbol": SYMBOLS[self.symbol] if self.symbol else 0}


NUMBER_TYPES = {
    "move": "f8",
    "verb": "i2",
    "amount": "i2",
    "dice": "i2",
    "sides": "i2",
    "symbol": "i2",
    "resist": "i2",
    "attack": "i2",
    "defense": "i2",
    "passes": "i2",
    "ending": "i2",
    "turns": "i2",
    "stacks": "?",
    "lapses": "?",
}
"""What both kernels keep of a step, in NumPy's terms."""
