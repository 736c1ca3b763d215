"""The four kinds of entry in a pack: combatants, skills, equipment and items."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from gmscreen.catalog.effects import (
    MAX_STAT,
    BlocksSlot,
    Effect,
    GearEffect,
    PackModel,
    Squares,
    Stat,
)

MAX_EFFECTS = 8
MAX_NAME = 100
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME)]
UseWhen = Literal[
    "always",
    "enemy_alive",
    "has_attack_target",
    "out_of_range",
    "ally_missing_body",
    "self_missing_body",
    "not_buffed",
]


def _read_side(side: Any) -> Any:
    return side.strip().lower().replace("monster", "minion") if isinstance(side, str) else side


Side = Annotated[Literal["hero", "minion"], BeforeValidator(_read_side)]


class Stats(PackModel):
    """A figure's stat line. `move` counts when there are no movement dice."""

    move: Stat | None = None
    movement_dice: Stat = 0
    attack: Stat
    defense: Stat
    body: int = Field(ge=1, le=MAX_STAT)
    mind: Stat


class Entry(PackModel):
    """What all entries have."""

    id: Name
    name: Name
    source: str = ""
    description: str = ""
    traits: tuple[str, ...] = ()


class Tactics(PackModel):
    """When a fighter reaches for a skill or an item."""

    use_when: UseWhen = "always"
    min_missing: Stat = 1


class Ability(Entry):
    """A skill, a spell or a consumable item."""

    school: str = ""
    type: str = ""
    timing: Literal["action", "before_attack"] = "action"
    target: Literal["self", "enemy", "ally_or_self"] = "self"
    range: Squares = 0
    priority: float = Field(default=0, allow_inf_nan=False)
    once_per_battle: bool = False
    consumes_action: bool = True
    ai: Tactics = Field(default_factory=Tactics)
    effects: tuple[Effect, ...] = Field(max_length=MAX_EFFECTS)


class Equipment(Entry):
    """A weapon, armour or other gear."""

    slot: str = ""
    effects: tuple[GearEffect, ...] = Field(max_length=MAX_EFFECTS)

    @property
    def slots(self) -> set[str]:
        """Its own slot and those that it blocks."""
        blocked = {
            effect.slot or effect.value for effect in self.effects if isinstance(effect, BlocksSlot)
        }
        return {self.slot, *blocked} - {""}


class Combatant(Entry):
    """A figure's template. `aliases` are other names that the GM may type for it."""

    label: str = ""
    aliases: tuple[Name, ...] = ()
    type: Side
    stats: Stats
    default_skills: tuple[Name, ...] = ()
    default_skill_groups: tuple[Name, ...] = ()
    default_equipment: tuple[Name, ...] = ()
    default_items: dict[Name, Stat] = {}
    tags: tuple[str, ...] = ()


class Pack(PackModel):
    """A file of entries. `spells` is another name for `skills`."""

    schema_version: Annotated[
        Literal[1], BeforeValidator(lambda version: 1 if version == "1" else version)
    ]
    combatants: tuple[Combatant, ...] = ()
    skills: tuple[Ability, ...] = ()
    equipment: tuple[Equipment, ...] = ()
    items: tuple[Ability, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _spells_are_skills(cls, data: Any) -> Any:
        return with_spells_as_skills(data)


def with_spells_as_skills(data: Any) -> Any:
    """A pack's data with any `spells` moved to the end of `skills`."""
    if not isinstance(data, dict) or "spells" not in data:
        return data
    skills, spells = data.get("skills") or [], data["spells"]
    both = skills + spells if isinstance(skills, list) and isinstance(spells, list) else spells
    return {key: value for key, value in data.items() if key != "spells"} | {"skills": both}
