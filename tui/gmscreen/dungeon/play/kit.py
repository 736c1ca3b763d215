"""The warriors of the box, and the gear, spells and hazards that the console knows."""

from functools import cache
from typing import Any

from gmscreen.base.files import read_toml, shipped
from gmscreen.base.frozen import Frozen
from gmscreen.dungeon.play.dungeon_effects import DungeonEffect
from gmscreen.dungeon.play.warriors import Spell, Warrior, WarriorItem
from gmscreen.rolling.chance import Chance

KIT_FILE = "warriors.toml"


class Recruit(Frozen):
    """A warrior before the dice: 1D6 is added to `wounds`, and a `caster` draws spells."""

    name: str
    wounds: int
    caster: bool = False
    gear: tuple[str, ...] = ()
    profile: dict[str, Any]


class Kit(Frozen):
    """What the file holds, each by its id."""

    warrior: dict[str, Recruit]
    gear: dict[str, WarriorItem]
    spell: dict[str, Spell]
    hazard: dict[str, DungeonEffect]


@cache
def kit() -> Kit:
    """All that ships."""
    return Kit.model_validate(read_toml(shipped() / "warhammer_quest" / KIT_FILE))


def hazard(id: str) -> DungeonEffect | None:
    """What a trap does. A magical one has the id of its spell."""
    spell = kit().spell.get(id)
    return spell.effect if spell else kit().hazard.get(id)


def item_called(name: str, worth: int = 0) -> WarriorItem:
    """The gear of this name, or else a plain thing."""
    for item in kit().gear.values():
        if item.name.casefold() == name.casefold():
            return item.but(worth=worth or item.worth)
    return WarriorItem(name=name, worth=worth)


def recruited(kind: str, id: str, seed: int) -> Warrior:
    """One of the box's warriors, with Wounds and spells rolled."""
    recruit = kit().warrior[kind]
    chance = Chance(seed, "recruit", id)
    die = chance.below(6) + 1
    if die == 1:
        die = chance.below(6) + 1
    warrior = Warrior(
        id=id,
        name=recruit.name,
        wounds=recruit.wounds + die,
        left=recruit.wounds + die,
        items=tuple(kit().gear[gear] for gear in recruit.gear),
        **recruit.profile,
    )
    if not recruit.caster:
        return warrior
    schools: dict[str, list[Spell]] = {}
    for spell in kit().spell.values():
        schools.setdefault(spell.school, []).append(spell)
    return rested(warrior.but(spells=tuple(map(chance.choice, schools.values()))), seed)


def box_party(seed: int) -> dict[str, Warrior]:
    """The four of the box."""
    return {kind: recruited(kind, kind, seed) for kind in kit().warrior}


def rested(warrior: Warrior, seed: int) -> Warrior:
    """Ready for a dungeon: unhurt, and with 1D6 spare Power if a caster."""
    reserve = Chance(seed, "reserve", warrior.id).below(6) + 1 if warrior.spells else 0
    return warrior.but(left=warrior.wounds, reserve=reserve)
