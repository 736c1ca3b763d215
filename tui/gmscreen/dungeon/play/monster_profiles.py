"""A group's profile as the numbers that a fight needs, and its traits explained."""

import re
from typing import NamedTuple

from gmscreen.base.words import Fact, listed
from gmscreen.dungeon.pieces import Group
from gmscreen.rolling.traits import Traits, read_traits

SPECIAL = "S"
MAX_ATTACKS = 20
_DAMAGE = re.compile(
    r"(?P<dice>[1-9]?)(?:D6)?(?:/(?P<heavy>[1-9])(?:D6)? ?\((?P<on>[2-6])\+?\))?", re.IGNORECASE
)
_EXPLAINED = {
    "bow": "can shoot in place of its attacks",
    "ambush": "strikes on arrival",
    "magic_ambush": "strikes on arrival",
    "breaks": "after losses, the rest run if 1D6 reaches their number",
    "daemonic": "harder to hit, except with a magic weapon",
    "deathleap": "does 2D6, then dies on 3+",
    "dodge": "that roll cancels a hit",
    "fear": "-1 to hit it, unless 1D6 + level beats that",
    "terror": "-2 to hit it, unless 1D6 + level beats that",
    "gang_up": "a mob attacks as one, each extra giving +1 to hit and Strength",
    "ignore_blows": "that roll cancels a hit",
    "ignore_pain": "each hit does that many fewer Wounds",
    "regenerate": "heals that many D6 as each turn ends",
    "tattoos": "that roll cancels a hit",
    "web": "a hit webs; the webbed are bitten for that, unreduced",
}


class Damage(NamedTuple):
    """So many D6, or `heavy` of them when the roll to hit was `heavy_on` or more."""

    dice: int
    heavy: int = 0
    heavy_on: int = 7

    def dice_after(self, roll_to_hit: int) -> int:
        """How many dice a hit does."""
        return self.heavy if roll_to_hit >= self.heavy_on else self.dice


def traits_of(group: Group) -> Traits:
    """Its traits, of which a group with no profile has none."""
    return group.profile.traits if group.profile else Traits()


def protection(group: Group) -> int:
    """What is taken off a blow."""
    return group.stat("T", 0) + group.stat("Armour", 0) + traits_of(group).ignore_pain


def saves(group: Group) -> dict[str, int]:
    """The rolls that cancel a hit, by name."""
    traits = traits_of(group)
    rolls = {"Dodge": traits.dodge, "Tattoos": traits.tattoos, "Ignore Blows": traits.ignore_blows}
    return {name: needed for name, needed in rolls.items() if needed}


def attacks(group: Group) -> int:
    """How many attacks the console can roll: none if they are special, or it has no WS."""
    if not group.stat("WS", 0) or _written(group, "A") == SPECIAL:
        return 0
    return min(group.stat("A", 1), MAX_ATTACKS)


def read_damage(text: str) -> Damage | None:
    """Damage as the book prints it, such as "1D6/2D6(5+)", or None if it is anything else."""
    found = _DAMAGE.fullmatch(text)
    if found is None:
        return None
    return Damage(int(found["dice"] or 1), int(found["heavy"] or 0), int(found["on"] or 7))


def damage(group: Group) -> Damage | None:
    """Its damage dice, or None if they are left to the GM."""
    traits = traits_of(group)
    written = read_damage(_written(group, "Damage"))
    if written:
        return written
    if traits.deathleap:
        return Damage(2)
    return Damage(1) if traits.gang_up else None


def bow(group: Group) -> int:
    """The Strength of its bows, or 0 if it cannot shoot."""
    if not shooting(group):
        return 0
    return traits_of(group).bow or read_traits(group.arms).bow


def shooting(group: Group) -> int:
    """The least roll that hits with a bow, or 0 if it has no Ballistic Skill."""
    found = re.fullmatch(r"([1-6])\+?", _written(group, "BS"))
    return int(found[1]) if found else 0


def _written(group: Group, stat: str) -> str:
    return str(group.profile.stats.get(stat, "")) if group.profile else ""


def explained_traits(group: Group) -> list[Fact]:
    """Each trait that the console applies, and what it does."""
    return [(printed, _EXPLAINED[field]) for field, printed in traits_of(group).applied().items()]


def trait_facts(group: Group) -> list[Fact]:
    """A line for each trait that the console applies, and one for all that it does not."""
    traits = traits_of(group)
    facts = explained_traits(group)
    left = list(traits.other)
    if not attacks(group):
        left.append("its attacks")
    elif not damage(group) and not traits.web:
        left.append("its damage")
    if left:
        facts.append(("Left to you", listed(left)))
    return facts
