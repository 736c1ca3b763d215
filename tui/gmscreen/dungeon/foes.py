"""The monsters that the warriors have met, as the GM needs them in a fight."""

from gmscreen.dungeon.pieces import Group
from gmscreen.dungeon.scores import living_on
from gmscreen.dungeon.state import Dungeon, Monster


def most_pressing_first(dungeon: Dungeon, tile: int) -> list[Monster]:
    """The living before the slain; of each, those on the warriors' tile, then the newest."""

    def remoteness(monster: Monster) -> tuple[bool, bool, int]:
        return not monster.left, monster.tile != tile, -monster.tile

    return sorted(dungeon.monsters.values(), key=remoteness)


def kinds_on(dungeon: Dungeon, tile: int) -> list[Group]:
    """One group for each kind of monster that still stands on a tile."""
    groups = {monster.group.name: monster.group for monster in living_on(dungeon, tile)}
    return list(groups.values())


def numbered_name(monster: Monster) -> str:
    """Such as "Orc 3"."""
    number = monster.id.rpartition("-")[2]
    return f"{monster.group.name} {number}"
