"""What spells, items and equipment do, in the pack format's own terms."""

import re
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, ConfigDict, Field, field_validator, model_validator
from pydantic.alias_generators import to_camel

from gmscreen.base.frozen import Frozen

MAX_STAT = 100
MAX_SQUARES = 1000
Stat = Annotated[int, Field(ge=0, le=MAX_STAT)]
Bonus = Annotated[int, Field(ge=-MAX_STAT, le=MAX_STAT)]
Squares = Annotated[int, Field(ge=0, le=MAX_SQUARES)]
DURATIONS = ("battle", "next_attack", "next_move", "next_defense", "until_damaged")
_AMOUNT = re.compile(r"([1-9][0-9]?)?[dD]([1-9][0-9]{0,2})")


class PackModel(Frozen):
    """Part of a pack. Keys of other tools are ignored, but one that looks like a slip for ours is refused."""

    model_config = ConfigDict(
        alias_generator=to_camel, populate_by_name=True, extra="ignore", str_max_length=2000
    )

    @model_validator(mode="before")
    @classmethod
    def _refuse_slips(cls, data: Any) -> Any:
        return without_slips(cls, data) if isinstance(data, dict) else data


def without_slips(model: type[Frozen], data: dict[str, Any]) -> dict[str, Any]:
    """The data without its nulls. A key that is nearly one of the model's is refused."""
    for key in data.keys() - _keys_of(model):
        ours = {
            known.lower(): known for known in map(to_camel, model.model_fields) if known not in data
        }
        if close := get_close_matches(
            key.lower().replace("defend", "defense")[:40], ours, n=1, cutoff=0.8
        ):
            raise ValueError(f'"{key}" is not a known key. Did you mean "{ours[close[0]]}"?')
    return {key: value for key, value in data.items() if value is not None or key == "move"}


@cache
def _keys_of(model: type[Frozen]) -> frozenset[str]:
    return frozenset([*model.model_fields, *map(to_camel, model.model_fields)])


class DirectDamage(PackModel):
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


class Heal(PackModel):
    """Body regained, as a number or as dice."""

    type: Literal["heal_body"]
    amount: int | str

    @field_validator("amount", mode="plain", json_schema_input_type=int | str)
    @classmethod
    def _read_amount(cls, amount: Any) -> int | str:
        if re.fullmatch("[0-9]{1,3}", text := str(amount).strip()) and int(text) <= MAX_STAT:
            return int(text)
        if _AMOUNT.fullmatch(text):
            return text
        raise ValueError(f'should be a number from 0 to {MAX_STAT}, or dice such as "1d6"')

    @property
    def dice(self) -> tuple[int, int]:
        """How many dice of how many sides, if the amount is dice."""
        found = _AMOUNT.fullmatch(str(self.amount))
        return (int(found[1] or 1), int(found[2])) if found else (0, 0)


class MissTurns(PackModel):
    """Turns that the recipient loses."""

    type: Literal["miss_turns"]
    turns: Stat


class Sleep(PackModel):
    """Sleep, unless a Mind die reaches the target."""

    type: Literal["sleep_with_mind_save"]
    save_target: int = Field(default=6, ge=1, le=7)


class SpecialAttack(PackModel):
    """An attack made at once with a fixed number of dice."""

    type: Literal["next_attack_dice"]
    dice: Stat


class ExtraAttack(PackModel):
    """More normal attacks this turn."""

    type: Literal["extra_attack"]
    attacks: Stat


def _read_duration(duration: Any) -> Any:
    if re.fullmatch("[0-9]{1,4}", str(duration)) and int(duration) > 0:
        return int(duration)
    if duration not in DURATIONS:
        raise ValueError(
            f"should be a number of turns from 1 to 9999 or one of {', '.join(DURATIONS)}"
        )
    return duration


class Modifier(PackModel):
    """A change to attack, defence or movement that lasts a while."""

    type: Literal["status_modifier"]
    attack_bonus: Bonus = 0
    defense_bonus: Bonus = 0
    move_multiplier: float = Field(default=1, ge=0, le=MAX_STAT)
    ignore_blocking: bool = False
    ignore_terrain: bool = False
    duration: Annotated[int | str, BeforeValidator(_read_duration)] = "battle"
    stacking: Annotated[bool, BeforeValidator(lambda value: value is True or value == "stack")] = (
        False
    )


class DiceSetting(PackModel):
    """Equipment that sets the attack dice, the attack range or the movement dice."""

    type: Literal["set_attack_dice", "set_attack_range", "set_movement_dice"]
    value: Stat


class Armour(PackModel):
    """Equipment that adds defence dice."""

    type: Literal["add_defense_dice"]
    value: Bonus


class BlocksSlot(PackModel):
    """Equipment that leaves no hand or place for another piece."""

    type: Literal["blocks_equipment_slot"]
    slot: str = ""
    value: str = ""


Effect = Annotated[
    DirectDamage | Heal | MissTurns | Sleep | SpecialAttack | ExtraAttack | Modifier,
    Field(discriminator="type"),
]
GearEffect = Annotated[DiceSetting | Armour | BlocksSlot, Field(discriminator="type")]
