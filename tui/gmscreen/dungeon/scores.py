"""Wounds, gold and treasure, and how the dungeon has gone."""

from gmscreen.base.errors import GmError
from gmscreen.base.words import Fact, listed, tallied
from gmscreen.dungeon.pieces import TileTrap, Treasure
from gmscreen.dungeon.state import Dungeon, DungeonDeed, Monster


def unsettled(dungeon: Dungeon, tile: int) -> list[TileTrap | Treasure]:
    """The traps still armed and the treasure still lying on a tile."""
    things: list[TileTrap | Treasure] = []
    for encounter in dungeon.encounters_on(tile):
        things += encounter.traps + encounter.treasure
    for address, cards in dungeon.spoils.items():
        if address in dungeon.encounters and dungeon.encounters[address].tile == tile:
            things += cards
    return [thing for thing in things if thing.id not in dungeon.settled]


def lying_on(dungeon: Dungeon, tile: int, id: str) -> TileTrap | Treasure:
    """One of them, by its id."""
    for thing in unsettled(dungeon, tile):
        if thing.id == id:
            return thing
    raise GmError("That has been dealt with already.")


def living_on(dungeon: Dungeon, tile: int) -> list[Monster]:
    """The monsters still standing on a tile."""
    return dungeon.living.get(tile, [])


def is_clear(dungeon: Dungeon, tile: int) -> bool:
    """Whether a tile has no monsters, nor any that are still to be looked up."""
    if living_on(dungeon, tile):
        return False
    return not any(encounter.unread for encounter in dungeon.encounters_on(tile))


def is_locked(dungeon: Dungeon, door: str) -> bool:
    """Whether a door waits for the key that turns up when its room is cleared."""
    tile = dungeon.doors[door].tile
    has_lock = any(encounter.locked for encounter in dungeon.encounters_on(tile))
    return has_lock and not is_clear(dungeon, tile)


def is_won(dungeon: Dungeon) -> bool:
    """Whether the objective room is cleared."""
    return dungeon.objective is not None and is_clear(dungeon, dungeon.objective.number)


def taken(dungeon: Dungeon) -> list[Treasure]:
    """The treasure that the warriors have taken."""
    hoards = [encounter.treasure for encounter in dungeon.encounters.values()]
    hoards += dungeon.spoils.values()
    return [item for hoard in hoards for item in hoard if item.id in dungeon.settled]


def slain(dungeon: Dungeon) -> list[Monster]:
    """The monsters with no Wounds left, but for those that left nobody their gold."""
    wounded = [dungeon.monsters[id] for id in dungeon.wounds if id in dungeon.monsters]
    return [monster for monster in wounded if not monster.left and monster.id not in dungeon.gone]


def gold(dungeon: Dungeon) -> int:
    """Gold from kills, from treasure and from the GM, less what was given up."""
    kills = sum(monster.group.gold for monster in slain(dungeon))
    treasure = sum(item.gold for item in taken(dungeon))
    return kills + treasure + dungeon.extra_gold


def _given_up(dungeon: Dungeon) -> int:
    """Gold that has left the common purse, and was earned all the same."""
    return -sum(min(0, deed.gold) for deed in dungeon.story if isinstance(deed, DungeonDeed))


def common_gold(dungeon: Dungeon) -> int:
    """The part of that gold which is no one warrior's."""
    kills = sum(one.group.gold for one in slain(dungeon) if one.id not in dungeon.paid)
    treasure = sum(item.gold for item in taken(dungeon) if item.id not in dungeon.paid)
    return max(0, kills + treasure + dungeon.extra_gold - dungeon.shared_gold)


def common_things(dungeon: Dungeon) -> list[Treasure]:
    """The things that were taken, and are no one warrior's."""
    return [item for item in taken(dungeon) if not item.gold and item.id not in dungeon.paid]


def outcome(dungeon: Dungeon) -> str:
    """How the dungeon has ended, or "" while it goes on."""
    if is_won(dungeon):
        return "The objective room is cleared."
    if dungeon.ending:
        return dungeon.ending
    if not dungeon.objective and not dungeon.closed_doors:
        return "No door is left: the dungeon ends here, without an objective."
    return ""


def summary(dungeon: Dungeon) -> list[Fact]:
    """How it has gone, from nothing but what the players know."""
    progress = "found" if dungeon.objective else "not found yet"
    kills = tallied(monster.group.name for monster in slain(dungeon))
    treasure = map(str, taken(dungeon))
    facts = [
        ("Objective", outcome(dungeon) or progress),
        ("Tiles explored", str(len(dungeon.tiles))),
        ("Slain", listed(kills) or "none"),
        ("Gold earned", str(gold(dungeon) + _given_up(dungeon))),
        ("Treasure", listed(treasure) or "none"),
    ]
    if dungeon.warriors and common_gold(dungeon):
        facts.append(("To share out", f"{common_gold(dungeon)} gold"))
    return facts
