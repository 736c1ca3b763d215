"""Wounds, gold and treasure, and how the dungeon has gone."""

from gmscreen.base.errors import GmError
from gmscreen.base.words import Fact, listed, tallied
from gmscreen.dungeon.pieces import Trap, Treasure
from gmscreen.dungeon.state import Dungeon, Monster, Scored

WARRIORS = {"Barbarian": 3, "Dwarf": 4, "Elf": 4, "Wizard": 2}
"""The four warriors' Weapon Skill at level 1."""
MAX_SKILL = 10


def to_hit(attacker: int, defender: int) -> int:
    """The least roll on 1D6 that hits, from the two Weapon Skills."""
    if attacker > defender:
        return 2 if attacker > 2 * defender else 3
    if defender <= 2 * attacker:
        return 4
    return 5 if defender <= 3 * attacker else 6


def wound(dungeon: Dungeon, id: str, change: int) -> Scored:
    """Change the Wounds that a monster has left."""
    monster = dungeon.monsters.get(id)
    if monster is None:
        raise GmError("That monster is no longer in the dungeon.")
    group = monster.group
    left = max(0, min(monster.left + change, group.wounds))
    if left == monster.left:
        condition = "unhurt" if change > 0 else "dead"
        raise GmError(f"That {group.name} is {condition} already.")
    if left:
        verb = "takes" if change < 0 else "heals"
        text = f"{group.name} {verb} {abs(left - monster.left)}."
    elif group.gold:
        text = f"{group.name} is slain, for {group.gold} gold."
    else:
        text = f"{group.name} is slain."
    return Scored(text=text, wounds={id: group.wounds - left})


def unsettled(dungeon: Dungeon, tile: int) -> list[Trap | Treasure]:
    """The traps still armed and the treasure still lying on a tile."""
    things: list[Trap | Treasure] = []
    for encounter in dungeon.encounters_on(tile):
        things += encounter.traps + encounter.treasure
    return [thing for thing in things if thing.id not in dungeon.settled]


def settle(dungeon: Dungeon, tile: int, id: str, avoided: bool = False) -> Scored:
    """Take a treasure, or spring or avoid a trap."""
    thing = next((thing for thing in unsettled(dungeon, tile) if thing.id == id), None)
    if thing is None:
        raise GmError("That has been dealt with already.")
    if isinstance(thing, Treasure):
        return Scored(text=f"The warriors take: {thing}.", settled=(id,))
    result = "found and avoided" if avoided else "sprung"
    return Scored(text=f"{thing.name}: {result}.", settled=(id,))


def living_on(dungeon: Dungeon, tile: int) -> list[Monster]:
    """The monsters still standing on a tile."""
    return [
        monster
        for encounter in dungeon.encounters_on(tile)
        for monster in dungeon.figures(encounter)
        if monster.left
    ]


def is_clear(dungeon: Dungeon, tile: int) -> bool:
    """Whether a tile has no monsters, nor any that are still to be looked up."""
    if living_on(dungeon, tile):
        return False
    return not any(encounter.unread for encounter in dungeon.encounters_on(tile))


def taken(dungeon: Dungeon) -> list[Treasure]:
    """The treasure that the warriors have."""
    return [
        item
        for encounter in dungeon.encounters.values()
        for item in encounter.treasure
        if item.id in dungeon.settled
    ]


def slain(dungeon: Dungeon) -> list[Monster]:
    """The monsters with no Wounds left."""
    wounded = [dungeon.monsters[id] for id in dungeon.wounds if id in dungeon.monsters]
    return [monster for monster in wounded if not monster.left]


def gold(dungeon: Dungeon) -> int:
    """Gold from kills, from treasure, and from the GM."""
    kills = sum(monster.group.gold for monster in slain(dungeon))
    treasure = sum(item.gold for item in taken(dungeon))
    return kills + treasure + dungeon.extra_gold


def outcome(dungeon: Dungeon) -> str:
    """How the dungeon has ended, or "" while it goes on."""
    if dungeon.objective:
        if is_clear(dungeon, dungeon.objective.number):
            return "The objective room is cleared."
    elif not dungeon.closed_doors:
        return "No door is left: the dungeon ends here, without an objective."
    return ""


def summary(dungeon: Dungeon) -> list[Fact]:
    """How it has gone, from nothing but what the players know."""
    progress = "found" if dungeon.objective else "not found yet"
    kills = tallied(monster.group.name for monster in slain(dungeon))
    treasure = map(str, taken(dungeon))
    return [
        ("Objective", outcome(dungeon) or progress),
        ("Tiles explored", str(len(dungeon.tiles))),
        ("Slain", listed(kills) or "none"),
        ("Gold earned", str(gold(dungeon))),
        ("Treasure", listed(treasure) or "none"),
    ]
