"""Twists: a trigger and its effects, which a lettered note can carry.

A twist names places and roles, and no piece, so that it outlives edits and can be written in a
file. Its keeper is the monster on its note's square, or else the toughest in its note's room.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple, Self

from pydantic import Field, model_validator

from gmscreen.base.frozen import Frozen
from gmscreen.heroes.items import Item
from gmscreen.rules.effect_steps import ON_PLACES, EffectStep, Verb

Trigger = Literal["revealed", "cleared", "searched", "wounded", "slain"]
"""`cleared` is revealed with no monster left; the last two are about the keeper."""
TwistKind = Literal[
    "unlock",
    "open",
    "summon",
    "heal",
    "harm",
    "attack",
    "defend",
    "delay",
    "escape",
    "give",
    "show_traps",
    "show_doors",
    "disarm",
]
Whom = Literal["", "heroes", "hero", "keeper", "villain", "monsters", "stairs"]
"""`hero` is the one who set it off or, for healing, the worst hurt. `monsters` are a room's."""


class TwistRecipe(NamedTuple):
    """A kind of effect: its steps for an amount, and its words, which `note_words.py` fills in."""

    steps: Callable[[int], list[EffectStep]]
    predicate: str
    subject: str = "{figures}"


def _just(verb: Verb) -> Callable[[int], list[EffectStep]]:
    return lambda amount: [EffectStep(verb, amount)]


RECIPES: dict[TwistKind, TwistRecipe] = {
    "unlock": TwistRecipe(_just(Verb.UNLOCK), "unlocks room {room}", "this"),
    "open": TwistRecipe(_just(Verb.OPEN), "opens and reveals it", "a door of room {room}"),
    "summon": TwistRecipe(_just(Verb.WANDER), "{appear} {where}", "{wanderers}"),
    "heal": TwistRecipe(_just(Verb.HEAL), "regains {amount} Body"),
    "harm": TwistRecipe(_just(Verb.HARM), "loses {amount} Body"),
    "attack": TwistRecipe(
        lambda amount: [EffectStep(Verb.MODIFY, attack=amount)], "attacks with {dice}"
    ),
    "defend": TwistRecipe(
        lambda amount: [EffectStep(Verb.MODIFY, defense=amount)], "defends with {dice}"
    ),
    "delay": TwistRecipe(_just(Verb.DELAY), "loses {turns}"),
    "escape": TwistRecipe(_just(Verb.ESCAPE), "leaves the board for good"),
    "give": TwistRecipe(_just(Verb.GIVE), "gets {gift}"),
    "show_traps": TwistRecipe(_just(Verb.SHOW_TRAPS), "discover {traps}", "the heroes"),
    "show_doors": TwistRecipe(_just(Verb.SHOW_DOORS), "discover {secret_doors}", "the heroes"),
    "disarm": TwistRecipe(_just(Verb.DISARM), "are disarmed", "{traps}"),
}
ON_FIGURES = tuple(
    kind
    for kind, recipe in RECIPES.items()
    if any(step.verb not in (*ON_PLACES, Verb.GIVE) for step in recipe.steps(1))
)
"""The kinds that must say whom they are on."""


class TwistEffect(Frozen):
    """One thing that a twist does. With no `room`, that is anywhere or, for monsters, its own.

    An `item` that is worth `gold` is paid out.
    """

    does: TwistKind
    amount: int = Field(default=1, ge=-20, le=20)
    on: Whom = ""
    room: str = ""
    item: Item | None = None
    gold: int = 0

    @model_validator(mode="after")
    def _can_be_done(self) -> Self:
        if self.does in ("unlock", "open") and not self.room:
            raise ValueError(f'"{self.does}" needs a room')
        if self.does == "give" and self.item is None:
            raise ValueError('"give" needs an item')
        if self.does in ON_FIGURES and self.on in ("", "stairs"):
            raise ValueError(f'"{self.does}" needs someone that it is on, such as "heroes"')
        if self.does == "escape" and self.on in ("hero", "heroes"):
            raise ValueError("only monsters can escape")
        if self.amount < 1 and self.does not in ("attack", "defend"):
            raise ValueError(f'"{self.does}" needs an amount of at least 1')
        return self

    @property
    def steps(self) -> list[EffectStep]:
        """What happens. A change to heroes adds to any other, and lapses when a fight ends."""
        lapses = self.on in ("hero", "heroes")
        steps = RECIPES[self.does].steps(self.amount)
        return [step._replace(stacks=True, lapses=lapses) for step in steps]


class Twist(Frozen):
    """It happens once, `after` so many rounds unless its keeper has been slain meanwhile.

    The `omen` is read aloud when that wait begins or, with no wait, when its place is revealed.
    """

    when: Trigger = "revealed"
    after: int = Field(default=0, ge=0, le=99)
    omen: str = ""
    effects: tuple[TwistEffect, ...] = Field(default=(), max_length=8)

    @property
    def can_be_stopped(self) -> bool:
        """Whether slaying its keeper in time prevents it."""
        return self.after > 0 and self.when in ("revealed", "wounded")
