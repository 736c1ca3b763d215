"""Packs as people write them: the other spellings that each stored model may be read from."""

import re
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field, StringConstraints, field_validator, model_validator
from pydantic.alias_generators import to_camel

from gmscreen.catalog import effects, entries
from gmscreen.catalog.effects import HEALING_DICE, MAX_STAT, MAX_TURNS, Ending, Stat
from gmscreen.catalog.entries import MAX_EFFECTS, MAX_NAME, Side
from gmscreen.catalog.lenient import LENIENT, Lenient

SCHEMA_VERSION = 1
INHERITED = ("traits", "in_fights", "at_table")
"""The fields that the first packs could not say. Any new field of an entry belongs here."""


def _read_side(side: Any) -> Any:
    if isinstance(side, str):
        return side.strip().lower().replace("monster", "minion")
    return side


WrittenSide = Annotated[Side, BeforeValidator(_read_side)]
WrittenName = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME)
]


class _Heal(effects.Heal, Lenient):
    @field_validator("amount", mode="plain")
    @classmethod
    def _read_amount(cls, amount: Any) -> int | str:
        text = str(amount).strip()
        if re.fullmatch("[0-9]{1,3}", text) and int(text) <= MAX_STAT:
            return int(text)
        if HEALING_DICE.fullmatch(text):
            return text
        raise ValueError(f'should be a number from 0 to {MAX_STAT}, or dice such as "1d6"')


class _Modifier(effects.Modifier, Lenient):
    @field_validator("duration", mode="before")
    @classmethod
    def _read_duration(cls, duration: Any) -> Any:
        if re.fullmatch("[0-9]{1,4}", str(duration)) and int(duration) > 0:
            return int(duration)
        if duration not in get_args(Ending):
            endings = ", ".join(get_args(Ending))
            raise ValueError(
                f"should be a number of turns from 1 to {MAX_TURNS} or one of {endings}"
            )
        return duration

    @field_validator("stacking", mode="before")
    @classmethod
    def _read_stacking(cls, stacking: Any) -> bool:
        return stacking is True or stacking == "stack"


class _BlocksSlot(effects.BlocksSlot, Lenient):
    """`value` is another name for `slot`."""

    value: str = ""

    @model_validator(mode="before")
    @classmethod
    def _value_is_slot(cls, data: Any) -> Any:
        if not isinstance(data, dict) or data.get("slot") not in (None, ""):
            return data
        if not isinstance(data.get("value"), str):
            return data
        return data | {"slot": data["value"]}


def _written(union: Any, *respelled: type[Lenient]) -> Any:
    """A union of effects as packs write them. Those that are not `respelled` are merely lenient."""
    own = {kind.__bases__[0]: kind for kind in respelled}
    kinds = [
        own.get(kind) or type(f"_{kind.__name__}", (kind, Lenient), {"__module__": __name__})
        for kind in effects.kinds_of(union).values()
    ]
    return Annotated[reduce(or_, kinds), Field(discriminator="type")]


if TYPE_CHECKING:
    _CardEffect = effects.CardEffect
    _GearEffect = effects.GearEffect
else:
    _CardEffect = _written(effects.CardEffect, _Heal, _Modifier)
    _GearEffect = _written(effects.GearEffect, _BlocksSlot)


class WrittenStats(entries.Stats, Lenient):
    """A stat line in a pack or on a configuration's card."""


class _Tactics(entries.CardTactics, Lenient):
    pass


class _Entry(entries.Entry, Lenient):
    id: WrittenName
    name: WrittenName

    @field_validator("traits", mode="before")
    @classmethod
    def _ignore_other_tools_traits(cls, traits: Any) -> Any:
        return traits if are_traits(traits) else ()


class _Ability(_Entry, entries.Ability):
    model_config = LENIENT

    ai: _Tactics = Field(default_factory=_Tactics)
    effects: tuple[_CardEffect, ...] = Field(max_length=MAX_EFFECTS)


class _Equipment(_Entry, entries.Equipment):
    model_config = LENIENT

    effects: tuple[_GearEffect, ...] = Field(max_length=MAX_EFFECTS)


class _Combatant(_Entry, entries.Combatant):
    model_config = LENIENT

    aliases: tuple[WrittenName, ...] = ()
    type: WrittenSide
    stats: WrittenStats
    default_skills: tuple[WrittenName, ...] = ()
    default_skill_groups: tuple[WrittenName, ...] = ()
    default_equipment: tuple[WrittenName, ...] = ()
    default_items: dict[WrittenName, Stat] = {}


class WrittenPack(entries.Pack, Lenient):
    """A file of entries. `spells` is another name for `skills`."""

    schema_version: Literal[1]
    combatants: tuple[_Combatant, ...] = ()
    skills: tuple[_Ability, ...] = ()
    equipment: tuple[_Equipment, ...] = ()
    items: tuple[_Ability, ...] = ()

    @field_validator("schema_version", mode="before")
    @classmethod
    def _read_version(cls, version: Any) -> Any:
        return SCHEMA_VERSION if version == str(SCHEMA_VERSION) else version


def are_traits(value: Any) -> bool:
    """Whether the value of a `traits` key is ours, a list of words, and not another tool's."""
    return isinstance(value, list | tuple) and all(isinstance(trait, str) for trait in value)


def inheriting(raw: dict[str, Any], replaced: entries.Entry) -> dict[str, Any]:
    """An entry's data with the `INHERITED` fields that it lacks, from the one that it replaces."""
    own = {key: value for key, value in raw.items() if value is not None}
    if not are_traits(own.get("traits")):
        own.pop("traits", None)
    if replaced.in_fights in str(own.get("description", "")):
        own.setdefault("in_fights", "")  # The first packs said it there.
    lacking = (name for name in INHERITED if own.keys().isdisjoint((name, to_camel(name))))
    return raw | {to_camel(name): getattr(replaced, name) for name in lacking}


def uninherited(entry: entries.Entry, replaced: entries.Entry | None) -> dict[str, Any]:
    """The JSON of the `INHERITED` fields that would be lost or changed if they were left out."""
    usual = replaced or entries.Entry(id=entry.id, name=entry.name)
    written = {
        "traits": list(entry.traits),
        "in_fights": entry.in_fights,
        "at_table": entry.at_table.model_dump(mode="json", by_alias=True, exclude_defaults=True),
    }
    differing = (name for name in INHERITED if getattr(entry, name) != getattr(usual, name))
    return {to_camel(name): written[name] for name in differing}


def with_spells_as_skills(data: Any) -> Any:
    """A pack's data with any `spells` moved to the end of `skills`."""
    if not isinstance(data, dict) or "spells" not in data:
        return data
    moved = dict(data)
    spells = moved.pop("spells")
    skills = moved.get("skills") or []
    if isinstance(skills, list) and isinstance(spells, list):
        return moved | {"skills": skills + spells}
    return moved | {"skills": spells}


def as_written(pack: entries.Pack) -> dict[str, Any]:
    """The JSON of a file that holds a pack, with the usual values left out."""
    written = WrittenPack.model_validate(pack.model_dump() | {"schema_version": SCHEMA_VERSION})
    return written.model_dump(by_alias=True, exclude_defaults=True)
