"""What a card does on a real board, beyond the effects that a simulated fight knows."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field
from pydantic.alias_generators import to_camel

from gmscreen.base.frozen import Frozen
from gmscreen.catalog.effects import Bonus, Stat

MAX_PRICE = 1_000_000
Aim = Literal["self", "friend", "foe", "foes", "room", "line", "fallen"]
"""`foes` is all enemies nearby; `room` and `line` take friend and foe alike."""


class _Keyed(Frozen):
    """Packs write its keys in camelCase."""

    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)


class Enthral(_Keyed):
    """A state that lasts until its victim passes a Mind roll, perhaps `at_once`."""

    type: Literal["until_mind_roll"]
    state: Literal["commanded", "afraid"]
    at_once: bool = False


class Hold(_Keyed):
    """The next turn is lost, unless a Mind roll is passed."""

    type: Literal["miss_turn_unless_mind_roll"]


class Summons(_Keyed):
    """The figures, by id, that come when a red die shows at most `up_to`."""

    up_to: int = Field(ge=1, le=6)
    figures: tuple[str, ...] = Field(max_length=20)


class Summon(_Keyed):
    """Monsters appear around the caster."""

    type: Literal["summon"]
    rows: tuple[Summons, ...] = Field(min_length=1, max_length=6)

    def figures_on(self, face: int) -> tuple[str, ...]:
        """The ids of the figures that a face of the die brings. The last row takes all above it."""
        return next((row for row in self.rows if face <= row.up_to), self.rows[-1]).figures


class Ruin(_Keyed):
    """One piece of gear with a trait is destroyed."""

    type: Literal["ruin_gear"]
    trait: str


class Destroy(_Keyed):
    """A figure with a trait is destroyed outright."""

    type: Literal["destroy"]
    trait: str


class Revive(_Keyed):
    """A dead hero comes back whole."""

    type: Literal["revive"]


class Recall(_Keyed):
    """A spell that was cast can be cast again."""

    type: Literal["recall_spell"]


class Edge(_Keyed):
    """The next attack allows no defence, or has one of its dice rolled again."""

    type: Literal["next_attack"]
    state: Literal["unblockable", "lucky"]


class Reminder(_Keyed):
    """What depends on squares, and is for the GM to do. It may last for the target's next move.

    `moves` is what a playtest makes of it.
    """

    type: Literal["on_the_board"]
    text: str = Field(max_length=2000)
    next_move: bool = False
    moves: Literal["", "through_walls", "through_figures", "away"] = ""


class AddStat(_Keyed):
    """Gear that adds Body or Mind."""

    type: Literal["add_stat"]
    stat: Literal["body", "mind"]
    value: Bonus


class Bane(_Keyed):
    """A weapon with more dice, or more attacks, against figures with a trait."""

    type: Literal["bane"]
    trait: str
    dice: Stat = 0
    attacks: Stat = 0


Power = Enthral | Hold | Summon | Ruin | Destroy | Revive | Recall | Edge | Reminder
TableEffect = Annotated[Power | AddStat | Bane, Field(discriminator="type")]


class AtTable(_Keyed):
    """`only_for` and `not_for` are traits of heroes. Gear's powers work once a quest."""

    aim: Aim | None = None
    effects: tuple[TableEffect, ...] = Field(default=(), max_length=8)
    only_for: tuple[str, ...] = ()
    not_for: tuple[str, ...] = ()
    price: int = Field(default=0, ge=0, le=MAX_PRICE)

    @property
    def powers(self) -> list[Power]:
        """The effects that come of using it."""
        return [effect for effect in self.effects if isinstance(effect, Power)]
