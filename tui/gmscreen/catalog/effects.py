"""What spells, items and equipment do, as sessions store it."""

import re
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from gmscreen.base.frozen import Frozen

MAX_STAT = 100
MAX_SQUARES = 1000
MAX_TURNS = 9999
HEALING_DICE = re.compile(r"^([1-9][0-9]?)?[dD]([1-9][0-9]{0,2})$")
Stat = Annotated[int, Field(ge=0, le=MAX_STAT)]
Bonus = Annotated[int, Field(ge=-MAX_STAT, le=MAX_STAT)]
Squares = Annotated[int, Field(ge=0, le=MAX_SQUARES)]
Turns = Annotated[int, Field(ge=1, le=MAX_TURNS)]
Ending = Literal["battle", "next_attack", "next_move", "next_defense", "until_damaged"]


class DirectDamage(Frozen):
    """Damage, less one for each saving symbol rolled."""

    type: Literal["direct_damage_with_combat_save"]
    damage: Stat
    save_dice: Stat = 0
    save_symbol: Literal["whiteShield", "blackShield", "skull"] | None = None

    @model_validator(mode="after")
    def _needs_symbol(self) -> Self:
        if self.save_dice and not self.save_symbol:
            raise ValueError("saveSymbol is needed when saveDice is above 0")
        return self


class Heal(Frozen):
    """Body regained, as a number or as dice."""

    type: Literal["heal_body"]
    amount: Stat | Annotated[str, Field(pattern=HEALING_DICE.pattern)]

    @property
    def dice(self) -> tuple[int, int]:
        """How many dice of how many sides, if the amount is dice."""
        found = HEALING_DICE.fullmatch(str(self.amount))
        if not found:
            return 0, 0
        return int(found[1] or 1), int(found[2])


class MissTurns(Frozen):
    """Turns that the recipient loses."""

    type: Literal["miss_turns"]
    turns: Stat


class Sleep(Frozen):
    """Sleep, unless a Mind die reaches the target."""

    type: Literal["sleep_with_mind_save"]
    save_target: int = Field(default=6, ge=1, le=7)


class SpecialAttack(Frozen):
    """An attack made at once with a fixed number of dice."""

    type: Literal["next_attack_dice"]
    dice: Stat


class ExtraAttack(Frozen):
    """More normal attacks this turn."""

    type: Literal["extra_attack"]
    attacks: Stat


class Modifier(Frozen):
    """A change to attack, defence or movement that lasts a while."""

    type: Literal["status_modifier"]
    attack_bonus: Bonus = 0
    defense_bonus: Bonus = 0
    move_multiplier: float = Field(default=1.0, ge=0, le=MAX_STAT)
    ignore_blocking: bool = False
    ignore_terrain: bool = False
    duration: Turns | Ending = "battle"
    stacking: bool = False


class DiceSetting(Frozen):
    """Equipment that sets the attack dice, the attack range or the movement dice."""

    type: Literal["set_attack_dice", "set_attack_range", "set_movement_dice"]
    value: Stat


class Armour(Frozen):
    """Equipment that adds defence dice."""

    type: Literal["add_defense_dice"]
    value: Bonus


class BlocksSlot(Frozen):
    """Equipment that leaves no hand or place for another piece."""

    type: Literal["blocks_equipment_slot"]
    slot: str = ""


Effect = Annotated[
    DirectDamage | Heal | MissTurns | Sleep | SpecialAttack | ExtraAttack | Modifier,
    Field(discriminator="type"),
]
GearEffect = Annotated[DiceSetting | Armour | BlocksSlot, Field(discriminator="type")]
