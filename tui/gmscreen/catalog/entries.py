"""The four kinds of entry in a pack, as sessions store them."""

from typing import Annotated, Literal

from pydantic import Field

from gmscreen.base.frozen import Frozen, Ordered
from gmscreen.catalog.at_table import AtTable
from gmscreen.catalog.effects import (
    MAX_STAT,
    BlocksSlot,
    CardEffect,
    Described,
    GearEffect,
    Squares,
    Stat,
)
from gmscreen.rules.effect_steps import EffectStep

MAX_EFFECTS = 8
MAX_NAME = 100
TRAP_EXPERT = "trap_expert"
"""The trait of a figure that disarms traps with no tools, and five times in six."""
DISARMS = "disarms"
"""The trait of a card that lets its bearer try to disarm traps."""
CASTER = "caster"
"""The trait of a hero who can read scrolls."""
NO_RANGED = "no_ranged"
"""The trait of a hero who uses no weapon with range."""
NO_METAL = "no_metal"
"""The trait of a hero who wears no metal armour. Such armour is what is not for them."""
NIMBLE = "nimble"
"""The trait of a hero with one more die of Defend while in no metal armour and with no shield."""
UNHINDERED = "unhindered"
"""The trait of a hero whom armour never slows."""
DIAGONAL = "diagonal"
"""The trait of a weapon, or a figure, that reaches diagonal squares."""
THROWN = "thrown"
"""The trait of a weapon that can be thrown, and is then lost."""
NOT_ADJACENT = "not_adjacent"
"""The trait of a ranged weapon that cannot hit an adjacent figure."""
RUSTS = "rusts"
"""The trait of gear that a spell can ruin."""
TWO_SPELLS = "two_spells"
"""The trait of gear that allows two spells in a turn."""
MERCENARY = "mercenary"
"""The tag of a figure that can be hired, and whose death is not a hero's."""
SPOILS = "spoils"
"""The trait of an item that does not outlast the quest on which it was got."""
LAPSES = "lapses"
"""The trait of a spell that ends once no monster is about."""

Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
Side = Literal["hero", "minion"]
UseWhen = Literal[
    "always",
    "enemy_alive",
    "has_attack_target",
    "out_of_range",
    "ally_missing_body",
    "self_missing_body",
    "not_buffed",
]


class Stats(Frozen):
    """A figure's stat line. `move` counts when there are no movement dice."""

    move: Stat | None = None
    movement_dice: Stat = 0
    attack: Stat
    defense: Stat
    body: int = Field(ge=1, le=MAX_STAT)
    mind: Stat


class Entry(Frozen):
    """What all entries have. `in_fights` says where simulated fights depart from the table."""

    id: Name
    name: Name
    source: str = ""
    description: str = ""
    in_fights: str = ""
    traits: tuple[str, ...] = ()
    at_table: AtTable = Field(default_factory=AtTable)

    @property
    def price(self) -> int:
        """What it costs to buy or hire, or 0 if it is not for sale."""
        return self.at_table.price

    @property
    def powers(self) -> list[Described]:
        """The effects that come of using it."""
        return self.at_table.powers

    @property
    def steps(self) -> list[EffectStep]:
        """All that happens when it is used on a real board."""
        steps = [step for effect in self.powers for step in effect.steps]
        return [step._replace(lapses=True) for step in steps] if LAPSES in self.traits else steps

    @property
    def full_description(self) -> str:
        """What it does at the table, then what fights make of it."""
        return " ".join(filter(None, (self.description, self.in_fights)))


class CardTactics(Frozen):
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
    priority: float = Field(default=0.0, allow_inf_nan=False)
    once_per_battle: bool = False
    consumes_action: bool = True
    ai: CardTactics = Field(default_factory=CardTactics)
    effects: tuple[CardEffect, ...] = Field(max_length=MAX_EFFECTS)

    @property
    def powers(self) -> list[Described]:
        return [*self.effects, *self.at_table.powers]


class Equipment(Entry):
    """A weapon, armour or other gear."""

    slot: str = ""
    effects: tuple[GearEffect, ...] = Field(max_length=MAX_EFFECTS)

    @property
    def is_weapon(self) -> bool:
        """Whether it sets the dice or the range of an attack."""
        return any(
            effect.type in ("set_attack_dice", "set_attack_range") for effect in self.effects
        )

    @property
    def only_for(self) -> tuple[str, ...]:
        """The traits of which its bearer needs one, if any."""
        return self.at_table.only_for

    @property
    def not_for(self) -> tuple[str, ...]:
        """The traits of those who cannot use it."""
        return self.at_table.not_for

    @property
    def slots(self) -> set[str]:
        """Its own slot and those that it blocks."""
        blocked = {effect.slot for effect in self.effects if isinstance(effect, BlocksSlot)}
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
    default_items: Ordered[Name, Stat] = {}
    tags: tuple[str, ...] = ()

    @property
    def nature(self) -> tuple[str, ...]:
        """Its traits and its tags, such as "undead", to which cards refer."""
        return (*self.traits, *self.tags)


class Pack(Frozen):
    """Entries that were read or are kept together."""

    combatants: tuple[Combatant, ...] = ()
    skills: tuple[Ability, ...] = ()
    equipment: tuple[Equipment, ...] = ()
    items: tuple[Ability, ...] = ()
