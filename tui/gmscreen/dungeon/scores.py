"""Wounds, gold and treasure, and how the dungeon has gone."""

from gmscreen.base.errors import GmError
from gmscreen.base.words import Fact, listed, tallied
from gmscreen.dungeon.state import Dungeon, Monster, Scored, Trap, Treasure

WARRIORS = {"Barbarian": 3, "Dwarf": 4, "Elf": 4, "Wizard": 2}
"""The four warriors' Weapon Skill at level 1."""
MAX_SKILL = 10


def to_hit(attacker: int, defender: int) -> int:
    """The least roll on 1D6 that hits, from the two Weapon Skills."""
    if attacker > defender:
        return 2 if attacker > 2 * defender else 3
    return 4 if defender <= 2 * attacker else 5 if defender <= 3 * attacker else 6


def wound(dungeon: Dungeon, id: str, change: int) -> Scored:
    """Change the Wounds that a monster has left."""
    if (monster := dungeon.monsters.get(id)) is None:
        raise GmError("That monster is no longer in the dungeon.")
    name, full = monster.group.name, monster.group.wounds
    left = max(0, min(monster.left + change, full))
    if left == monster.left:
        raise GmError(f"That {name} is {'unhurt' if change > 0 else 'dead'} already.")
    gold = f", for {monster.group.stat('Gold', 0)} gold" if monster.group.stat("Gold", 0) else ""
    text = (
        f"{name} {'takes' if change < 0 else 'heals'} {abs(left - monster.left)}."
        if left
        else f"{name} is slain{gold}."
    )
    return Scored(text=text, wounds={id: full - left})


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
    return Scored(
        text=f"{thing.name}: {'found and avoided' if avoided else 'sprung'}.", settled=(id,)
    )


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
    return not living_on(dungeon, tile) and not any(
        encounter.unread for encounter in dungeon.encounters_on(tile)
    )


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
    return [
        monster
        for id in dungeon.wounds
        if (monster := dungeon.monsters.get(id)) and not monster.left
    ]


def gold(dungeon: Dungeon) -> int:
    """Gold from kills, from treasure, and from the GM."""
    kills = sum(monster.group.stat("Gold", 0) for monster in slain(dungeon))
    return kills + sum(item.gold for item in taken(dungeon)) + dungeon.extra_gold


def outcome(dungeon: Dungeon) -> str:
    """How the dungeon has ended, or "" while it goes on."""
    if dungeon.objective:
        return (
            "The objective room is cleared." if is_clear(dungeon, dungeon.objective.number) else ""
        )
    return (
        ""
        if dungeon.closed_doors
        else "No door is left: the dungeon ends here, without an objective."
    )


def summary(dungeon: Dungeon) -> list[Fact]:
    """How it has gone, from nothing but what the players know."""
    return [
        ("Objective", outcome(dungeon) or ("found" if dungeon.objective else "not found yet")),
        ("Tiles explored", str(len(dungeon.tiles))),
        ("Slain", listed(tallied(monster.group.name for monster in slain(dungeon))) or "none"),
        ("Gold earned", str(gold(dungeon))),
        ("Treasure", listed(map(str, taken(dungeon))) or "none"),
    ]
