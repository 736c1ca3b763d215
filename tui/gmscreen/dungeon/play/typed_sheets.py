"""A warrior or an item as fields that the GM can type in, and back."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from gmscreen.base.errors import GmError, suggest
from gmscreen.base.words import MAX_GOLD, number
from gmscreen.dungeon.play.dungeon_effects import DungeonEffect
from gmscreen.dungeon.play.kit import kit
from gmscreen.dungeon.play.rules import MAX_SKILL
from gmscreen.dungeon.play.warriors import Spell, Warrior, WarriorItem
from gmscreen.dungeon.state import MAX_LEVEL

MAX_NAME = 100
MAX_STAT = 100
MAX_WOUNDS = 999
NAME = "Name"
SPELLS = "Spells"
MAGIC = "Magic weapon"
_SPELL = re.compile(r"(?P<name>.+?)(?: +(?P<cost>[0-9]{1,2}))?")


class NumberField(NamedTuple):
    """A field that holds a number."""

    field: str
    least: int
    most: int


_WARRIOR = {
    "Level": NumberField("level", 1, MAX_LEVEL),
    "Wounds": NumberField("wounds", 1, MAX_WOUNDS),
    "Move": NumberField("move", 0, MAX_STAT),
    "Weapon Skill": NumberField("skill", 1, MAX_SKILL),
    "Ballistic Skill": NumberField("shooting", 1, 6),
    "Strength": NumberField("strength", 0, MAX_STAT),
    "Toughness": NumberField("toughness", 0, MAX_STAT),
    "Initiative": NumberField("initiative", 0, MAX_STAT),
    "Attacks": NumberField("attacks", 1, MAX_STAT),
    "Damage dice": NumberField("damage_dice", 1, 8),
    "Dodges on": NumberField("dodge", 0, 6),
    "Spare Power": NumberField("reserve", 0, MAX_STAT),
}
_ITEM = {
    "Worth": NumberField("worth", 0, MAX_GOLD),
    "Armour": NumberField("armour", 0, MAX_STAT),
    "Extra damage": NumberField("damage", 0, MAX_STAT),
    "Bow Strength": NumberField("bow", 0, MAX_STAT),
}


def warrior_fields(warrior: Warrior) -> dict[str, str]:
    """A warrior's profile, by the fields' labels."""
    spells = ", ".join(f"{spell.name} {spell.cost}" for spell in warrior.spells)
    return {NAME: warrior.name, **_written(warrior, _WARRIOR), SPELLS: spells}


def typed_warrior(warrior: Warrior, fields: Mapping[str, str]) -> Warrior:
    """The warrior with a typed profile. Wounds that were lost stay lost."""
    spells = filter(None, map(str.strip, fields[SPELLS].split(",")))
    typed = warrior.but(
        name=checked_name(fields[NAME]),
        spells=tuple(map(_spell, spells)),
        **_read(fields, _WARRIOR),
    )
    if not warrior.left:
        return typed
    return typed.but(left=max(1, typed.wounds - (warrior.wounds - warrior.left)))


def item_fields(item: WarriorItem) -> dict[str, str]:
    """What an item does, by the fields' labels."""
    return {NAME: item.name, **_written(item, _ITEM), MAGIC: "yes" if item.magic else "no"}


def typed_item(item: WarriorItem, fields: Mapping[str, str]) -> WarriorItem:
    """The item as typed."""
    magic = fields[MAGIC].casefold()
    if magic not in ("yes", "y", "no", "n", ""):
        raise GmError(f"{MAGIC} must be yes or no.")
    name = checked_name(fields[NAME])
    return item.but(name=name, magic=magic.startswith("y"), **_read(fields, _ITEM))


def checked_name(text: str) -> str:
    """A typed name."""
    if not 0 < len(text) <= MAX_NAME:
        raise GmError(f"A name must have from 1 to {MAX_NAME} characters.")
    return text


def _written(value: Warrior | WarriorItem, stats: Mapping[str, NumberField]) -> dict[str, str]:
    return {label: str(getattr(value, stat.field)) for label, stat in stats.items()}


def _read(fields: Mapping[str, str], stats: Mapping[str, NumberField]) -> dict[str, Any]:
    return {
        stat.field: number(fields[label].removesuffix("+") or "0", label, stat.least, stat.most)
        for label, stat in stats.items()
    }


def _spell(text: str) -> Spell:
    """A spell of the box by its name, or any other with its cost, such as "Acid Blast 4"."""
    found = _SPELL.fullmatch(text)
    assert found, "any text is a name"
    known = {spell.name.casefold(): spell for spell in kit().spell.values()}
    spell = known.get(found["name"].casefold())
    if spell:
        return spell.but(cost=int(found["cost"] or spell.cost))
    if not found["cost"]:
        nearest = suggest(text, [spell.name for spell in known.values()])
        raise GmError(f'Give {text} its cost, as in "{text} 4".{nearest}')
    effect = DungeonEffect(left="what it does")
    return Spell(name=checked_name(found["name"]), cost=int(found["cost"]), effect=effect)
