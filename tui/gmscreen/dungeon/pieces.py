"""What a dungeon is made of: tiles, doors and what the warriors meet."""

from typing import Literal

from gmscreen.base.frozen import Frozen
from gmscreen.dungeon.play.dungeon_effects import DungeonEffect
from gmscreen.dungeon.shapes import Doorway
from gmscreen.maps.chart import Square
from gmscreen.rolling.profiles import Profile


class TileDoor(Frozen):
    """A door out of a tile; the entrance's is on tile 0. Once open, it leads `to` another."""

    tile: int
    doorway: Doorway
    state: Literal["closed", "open", "bricked"] = "closed"
    to: int = 0
    hidden: bool = False


class Tile(Frozen):
    """A tile on the map. `ruling` says why it is not what the dice gave, if it is not."""

    number: int
    shape: str
    name: str
    squares: tuple[Square, ...]
    objective: bool = False
    say: str = ""
    note: str = ""
    ruling: str = ""
    defers_objective: bool = False
    """The objective was due here but did not fit."""


class Group(Frozen):
    """Monsters of one kind. Without a profile, each counts as having one Wound and no gold."""

    id: str
    name: str
    count: int
    profile: Profile | None = None
    arms: str = ""
    added: bool = False
    """It was built, and comes from no table."""

    @property
    def wounds(self) -> int:
        """Each figure's Wounds when unhurt."""
        return max(1, self.stat("W", 1))

    @property
    def gold(self) -> int:
        """What each figure is worth when slain."""
        return self.stat("Gold", 0)

    def stat(self, name: str, default: int) -> int:
        """A number from the profile."""
        value = self.profile.stats.get(name) if self.profile else None
        return value if isinstance(value, int) else default


class TileTrap(Frozen):
    """A trap, and what we suggest that it does: in words, and as the `harm` that is applied."""

    id: str
    name: str
    effect: str = ""
    harm: DungeonEffect | None = None


class Treasure(Frozen):
    """Something to take: an item that is `worth` so much, or `gold` itself."""

    id: str
    name: str
    worth: int = 0
    gold: int = 0

    def __str__(self) -> str:
        if self.gold:
            return f"{self.name} ({self.gold} gold)"
        if self.worth:
            return f"{self.name} (worth {self.worth})"
        return self.name


class Encounter(Frozen):
    """What a tile holds, or what a Power Phase brings to one.

    `unread` are rolls to look up in the GM's book, and `built` those that need not be.
    """

    tile: int
    title: str
    say: str = ""
    note: str = ""
    furniture: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    groups: tuple[Group, ...] = ()
    traps: tuple[TileTrap, ...] = ()
    treasure: tuple[Treasure, ...] = ()
    locked: bool = False
    unread: tuple[str, ...] = ()
    built: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()
