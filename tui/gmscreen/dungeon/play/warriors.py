"""A warrior's sheet."""

from collections.abc import Mapping

from gmscreen.base.errors import GmError
from gmscreen.base.frozen import Frozen
from gmscreen.dungeon.play.dungeon_effects import DungeonEffect
from gmscreen.heroes.owners import must_afford

MAX_WARRIORS = 9


class WarriorItem(Frozen):
    """Gear or treasure, which counts while it is carried. A `use` takes one of its `doses`.

    `damage` is added to blows, `bow` is a bow's Strength, and a `magic` weapon hits daemons freely.
    """

    name: str
    worth: int = 0
    armour: int = 0
    damage: int = 0
    bow: int = 0
    magic: bool = False
    great_axe: bool = False
    use: DungeonEffect | None = None
    doses: int = 1


class Spell(Frozen):
    """A spell, and the Power that it costs."""

    name: str
    cost: int
    school: str = ""
    effect: DungeonEffect


class Warrior(Frozen):
    """`wounds` is the full score, and `left` what remains of it.

    `shooting` and `dodge` are the least that 1D6 must show. `reserve` is a caster's spare Power.
    """

    id: str
    name: str
    level: int = 1
    wounds: int
    left: int
    move: int = 4
    skill: int = 3
    shooting: int = 5
    strength: int = 3
    toughness: int = 3
    initiative: int = 3
    attacks: int = 1
    damage_dice: int = 1
    dodge: int = 0
    berserker: bool = False
    gold: int = 0
    items: tuple[WarriorItem, ...] = ()
    spells: tuple[Spell, ...] = ()
    reserve: int = 0
    dead: bool = False

    @property
    def armour(self) -> int:
        """What gear adds to Toughness."""
        return sum(item.armour for item in self.items)

    @property
    def bow(self) -> int:
        """The Strength of the best bow, or 0 for none."""
        return max((item.bow for item in self.items), default=0)

    @property
    def usables(self) -> list[Spell | WarriorItem]:
        """The spells, and the things that can be used up."""
        return [*self.spells, *(item for item in self.items if item.use)]

    def given(self, *items: WarriorItem, gold: int = 0) -> "Warrior":
        """With more things, and more or less gold."""
        must_afford(self, -gold)
        return self.but(items=(*self.items, *items), gold=self.gold + gold)

    def without(self, item: WarriorItem) -> "Warrior":
        """With one thing fewer."""
        if item not in self.items:
            raise GmError(f"{self.name} has no {item.name}.")
        place = self.items.index(item)
        return self.but(items=self.items[:place] + self.items[place + 1 :])


Warriors = Mapping[str, Warrior]
"""By id, in the party's order."""


def warrior_of(warriors: Warriors, id: str) -> Warrior:
    """The warrior with an id."""
    if id not in warriors:
        raise GmError("That warrior is not in the party.")
    return warriors[id]


def alive(warriors: Warriors) -> list[Warrior]:
    """Those who are not dead, though they may be down."""
    return [warrior for warrior in warriors.values() if not warrior.dead]


def standing(warriors: Warriors) -> list[Warrior]:
    """Those who have Wounds left."""
    return [warrior for warrior in warriors.values() if warrior.left]
