"""The monsters that the warriors have met, as the GM needs them in a fight."""

from gmscreen.dungeon.pieces import Group
from gmscreen.dungeon.play.monster_profiles import traits_of
from gmscreen.dungeon.play.warriors import standing
from gmscreen.dungeon.state import Dungeon, Monster
from gmscreen.maps.lettering import MONSTER_KEYS

_KEYS = MONSTER_KEYS + MONSTER_KEYS.upper()


def most_pressing_first(dungeon: Dungeon, tile: int) -> list[Monster]:
    """The living before the slain; of each, those on the warriors' tile, then the newest."""

    def remoteness(monster: Monster) -> tuple[bool, bool, int]:
        return not monster.left, monster.tile != tile, -monster.tile

    return sorted(dungeon.monsters.values(), key=remoteness)


def fight_tile(dungeon: Dungeon) -> int:
    """Where the GM has put the fight, else the newest tile with monsters, else the newest."""
    if dungeon.turn.tile and dungeon.turn.tile in dungeon.living:
        return dungeon.turn.tile
    return max(dungeon.living, default=len(dungeon.tiles))


def in_the_fight(dungeon: Dungeon) -> list[Monster]:
    """The living monsters that the warriors face, reinforcements included."""
    return dungeon.living.get(fight_tile(dungeon), [])


def on_the_tile(dungeon: Dungeon) -> list[Monster]:
    """Those of them who have a square to stand on."""
    return in_the_fight(dungeon)[: len(dungeon.squares_of(fight_tile(dungeon)))]


def kinds_in_the_fight(dungeon: Dungeon) -> list[Group]:
    """One group for each kind of monster that the warriors face."""
    return list({monster.group.name: monster.group for monster in in_the_fight(dungeon)}.values())


def ambushers(dungeon: Dungeon) -> list[Monster]:
    """The monsters whose ambush is still to be rolled."""
    if not standing(dungeon.warriors):
        return []
    monsters = on_the_tile(dungeon)
    groups = {monster.group.id: monster.group for monster in monsters}
    lurking = {id for id, group in groups.items() if _lies_in_ambush(dungeon, group)}
    return [monster for monster in monsters if monster.group.id in lurking]


def _lies_in_ambush(dungeon: Dungeon, group: Group) -> bool:
    traits = traits_of(group)
    needed = traits.ambush or traits.magic_ambush
    if not needed or group.id in dungeon.turn.ambushed:
        return False
    return dungeon.chance("ambush", group.id).below(6) + 1 >= needed


def keys(dungeon: Dungeon) -> dict[str, str]:
    """The key of each monster in the fight, by its id. A death changes no other's key."""
    tile = fight_tile(dungeon)
    met = (monster for monster in dungeon.monsters.values() if monster.tile == tile)
    owners: dict[str, str] = {}
    for place, monster in enumerate(met):
        if monster.left:
            owners.setdefault(_KEYS[place % len(_KEYS)], monster.id)
    return {id: key for key, id in owners.items()}


def numbered_name(monster: Monster) -> str:
    """Such as "Orc 3"."""
    number = monster.id.rpartition("-")[2]
    return f"{monster.group.name} {number}"
