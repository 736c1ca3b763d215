"""Tiles, monsters and doors in words."""

from gmscreen.base.words import Fact, counted, listed, sentence, tallied
from gmscreen.dungeon.scores import WARRIORS, living_on, to_hit
from gmscreen.dungeon.state import Door, Dungeon, Encounter, Group, tile_address
from gmscreen.maps.chart import bearing
from gmscreen.maps.scene import Telling

_PLAIN_LINES = (
    "The way goes on into the dark.",
    "Your lantern shows wet, rough-hewn stone.",
    "Dust stirs ahead of you.",
)


def group_name(group: Group) -> str:
    """Such as "7 Orcs"."""
    return counted(group.count, group.name)


def _in_plain_sight(encounter: Encounter) -> str:
    return listed([*tallied(encounter.furniture), *encounter.features])


def telling(encounter: Encounter, phase: bool = False) -> Telling:
    """What the players are told: all but traps and treasure."""
    things = _in_plain_sight(encounter)
    monsters = listed(map(group_name, encounter.groups))
    text = " ".join(f"{sentence(part)}." for part in (encounter.title, things, monsters) if part)
    opening = "" if phase else encounter.say or _PLAIN_LINES[encounter.tile % len(_PLAIN_LINES)]
    return Telling(
        text, f"{opening} {f'Out of the shadows: {monsters}!' if monsters else ''}".strip()
    )


def brief(encounter: Encounter) -> str:
    """An encounter in one short line, for the GM."""
    return ", ".join(
        [
            *["monsters to look up"] * bool(encounter.unread),
            *map(group_name, encounter.groups),
            *(thing.name for thing in encounter.traps),
            *(item.name for item in encounter.treasure),
        ]
    )


def door_name(door: Door) -> str:
    """Such as "North door of tile 4"."""
    if not door.tile:
        return "The entrance door"
    side = sentence(bearing((0, 0), door.doorway.facing))
    return f"{side} {'hidden passage' if door.hidden else 'door'} of tile {door.tile}"


def profile_line(group: Group) -> str:
    """A group's stats, weapons and traits."""
    if group.profile is None:
        return "no profile; see your book"
    stats = " ".join(
        f"{name}{' ' * (len(name) > 2)}{value}" for name, value in group.profile.stats.items()
    )
    return ". ".join(filter(None, (stats, group.arms, group.profile.traits)))


def hit_facts(group: Group) -> list[Fact]:
    """The to-hit numbers between a group and the four warriors."""
    if not (skill := group.stat("WS", 0)):
        return []
    return [
        (name, f"hits on {to_hit(theirs, skill)}+, is hit on {to_hit(skill, theirs)}+")
        for name, theirs in WARRIORS.items()
    ]


def encounter_facts(dungeon: Dungeon, encounter: Encounter) -> list[Fact]:
    """All that an encounter holds, for the GM."""
    things = _in_plain_sight(encounter)
    facts = [("Here", things)] if things else []
    facts += [("Look up in your book", roll) for roll in encounter.unread]
    for group in encounter.groups:
        dead = sum(
            not monster.left for monster in dungeon.figures(encounter) if monster.group is group
        )
        facts.append((group_name(group) + (f", {dead} slain" if dead else ""), profile_line(group)))
    for trap in encounter.traps:
        facts.append((trap.name, "dealt with" if trap.id in dungeon.settled else trap.effect))
    facts += [
        ("Taken" if item.id in dungeon.settled else "Treasure", str(item))
        for item in encounter.treasure
    ]
    return facts + ([("Note", encounter.note)] if encounter.note else [])


def tile_facts(dungeon: Dungeon, number: int) -> list[Fact]:
    """All that is on a tile, and any ruling that overrode its dice."""
    tile = dungeon.tiles[tile_address(number)]
    facts = [("Ruling", tile.ruling)] if tile.ruling else []
    facts += [
        fact
        for encounter in dungeon.encounters_on(number)
        for fact in encounter_facts(dungeon, encounter)
    ]
    if (waiting := len(living_on(dungeon, number)) - len(tile.squares)) > 0:
        facts.append(("Reinforcements", f"{waiting} wait for a free square"))
    doors = [door for door in dungeon.doors.values() if door.tile == number]
    facts += [("Ruling", "No door was left, so a hidden passage is found here.")] * any(
        door.hidden for door in doors
    )
    return facts + [
        ("Ruling", f"{door_name(door)} is bricked up: nothing fits behind it.")
        for door in doors
        if door.state == "bricked"
    ]
