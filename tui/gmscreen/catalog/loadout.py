"""What a fighter's equipment makes of its stat line."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from gmscreen.catalog.effects import Armour, DiceSetting
from gmscreen.catalog.entries import NIMBLE, NO_METAL, UNHINDERED, Equipment, Stats
from gmscreen.catalog.fighter import Fighter


class Weapon(NamedTuple):
    """A way to attack. The Attack stat on its own has no name."""

    name: str
    dice: int
    range: int


class Loadout(NamedTuple):
    """The final figures. `weapons` has the most dice first."""

    weapons: tuple[Weapon, ...]
    defense: int
    movement_dice: int

    @property
    def reach(self) -> int:
        """The range of its longest weapon."""
        return max(weapon.range for weapon in self.weapons)


def _settings(piece: Equipment, kind: str) -> list[int]:
    return [
        effect.value
        for effect in piece.effects
        if isinstance(effect, DiceSetting) and effect.type == kind
    ]


def weapon_of(piece: Equipment, stats: Stats) -> Weapon:
    """A weapon in the hands of a figure with these stats."""
    dice = _settings(piece, "set_attack_dice")
    ranges = _settings(piece, "set_attack_range")
    return Weapon(piece.name, dice[0] if dice else stats.attack, ranges[0] if ranges else 1)


def loadout_of(fighter: Fighter) -> Loadout:
    """Apply a fighter's equipment."""
    loadout = loadout_with(fighter.stats, fighter.equipment)
    if NIMBLE in fighter.traits and not any(map(_is_metal_or_shield, fighter.equipment)):
        loadout = loadout._replace(defense=loadout.defense + 1)
    if UNHINDERED in fighter.traits:
        dice = max(loadout.movement_dice, fighter.stats.movement_dice)
        loadout = loadout._replace(movement_dice=dice)
    return loadout


def _is_metal_or_shield(piece: Equipment) -> bool:
    return NO_METAL in piece.not_for or (piece.slot == "off_hand" and not piece.is_weapon)


def loadout_with(stats: Stats, equipment: Sequence[Equipment]) -> Loadout:
    """Apply some equipment to a stat line."""
    weapons = []
    defense = stats.defense
    movement_dice = []
    for piece in equipment:
        if piece.is_weapon:
            weapons.append(weapon_of(piece, stats))
        defense += sum(effect.value for effect in piece.effects if isinstance(effect, Armour))
        movement_dice += _settings(piece, "set_movement_dice")
    if not weapons:
        weapons.append(Weapon("", stats.attack, 1))
    weapons.sort(key=lambda weapon: -weapon.dice)
    return Loadout(tuple(weapons), defense, min(movement_dice, default=stats.movement_dice))


def is_hand_weapon(piece: Equipment) -> bool:
    """Whether it puts its own dice in place of the Attack stat, and has no range."""
    ranges = _settings(piece, "set_attack_range")
    return bool(_settings(piece, "set_attack_dice")) and ranges[:1] in ([], [1])


def clash(one: Equipment, other: Equipment) -> bool:
    """Whether one piece takes or blocks the other's slot."""
    return one.slot in other.slots or other.slot in one.slots


def conflicts(fighter: Fighter) -> list[tuple[Equipment, Equipment]]:
    """The pairs of its pieces that could not be used together at the table."""
    return [pair for pair in combinations(fighter.equipment, 2) if clash(*pair)]
