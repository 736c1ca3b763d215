"""Tiles, monsters and doors in words."""

from collections import Counter
from collections.abc import Iterable

from gmscreen.base.words import Fact, counted, listed, sentence, tallied
from gmscreen.dungeon.miniatures import stand_ins
from gmscreen.dungeon.pieces import Encounter, Group, TileDoor, Treasure
from gmscreen.dungeon.play.monster_attacks import needed_against
from gmscreen.dungeon.play.monster_profiles import SPECIAL
from gmscreen.dungeon.play.turn_state import Turn
from gmscreen.dungeon.play.warrior_attacks import needed_by
from gmscreen.dungeon.play.warriors import Warrior
from gmscreen.dungeon.scores import living_on, unsettled
from gmscreen.dungeon.state import Dungeon, tile_address
from gmscreen.maps.chart import bearing
from gmscreen.maps.scene import Telling

_STAT_NAMES = {"M": "Move", "S": "Strength", "T": "Toughness", "A": "Attacks"}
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
    parts = (encounter.title, things, monsters)
    text = " ".join(f"{sentence(part)}." for part in parts if part)
    aloud = []
    if not phase:
        aloud.append(encounter.say or _PLAIN_LINES[encounter.tile % len(_PLAIN_LINES)])
    if monsters:
        aloud.append(f"Out of the shadows: {monsters}!")
    return Telling(text, " ".join(aloud))


def brief(encounter: Encounter) -> str:
    """An encounter in one short line, for the GM."""
    parts = ["monsters to look up"] if encounter.unread else []
    parts += map(group_name, encounter.groups)
    parts += [trap.name for trap in encounter.traps]
    parts += [item.name for item in encounter.treasure]
    return ", ".join(parts)


def door_name(door: TileDoor) -> str:
    """Such as "North door of tile 4"."""
    if not door.tile:
        return "The entrance door"
    side = sentence(bearing((0, 0), door.doorway.facing))
    kind = "hidden passage" if door.hidden else "door"
    return f"{side} {kind} of tile {door.tile}"


def profile_line(group: Group, with_traits: bool = True) -> str:
    """A group's stats, weapons and traits."""
    if group.profile is None:
        return "no profile; see your book"
    stats = group.profile.stats
    special = [_STAT_NAMES.get(name, name) for name, value in stats.items() if value == SPECIAL]
    parts = (
        " ".join(_stat_words(name, value) for name, value in stats.items() if value != SPECIAL),
        f"Special {listed(special)}" if special else "",
        group.arms,
        str(group.profile.traits) if with_traits else "",
    )
    return ". ".join(part for part in parts if part)


def _stat_words(name: str, value: int | str) -> str:
    """Such as "WS3" or "Gold 55"."""
    runs_together = len(name) <= 2 and str(value)[:1].isdigit()
    return f"{name}{value}" if runs_together else f"{name} {value}"


def hit_facts(group: Group, warriors: Iterable[Warrior], turn: Turn) -> list[Fact]:
    """The to-hit numbers between a group and some warriors."""
    if not group.stat("WS", 0):
        return []
    facts = []
    for warrior in warriors:
        hits, is_hit = needed_by(warrior, group, turn), needed_against(group, warrior, turn)
        facts.append((warrior.name, f"hits on {hits}+, is hit on {is_hit}+"))
    return facts


def encounter_facts(dungeon: Dungeon, encounter: Encounter, is_listed: bool = False) -> list[Fact]:
    """All that an encounter holds. Monsters that are listed among the figures get just a Move."""
    things = _in_plain_sight(encounter)
    facts = [("Here", things)] if things else []
    facts += [("Look up in your book", roll) for roll in encounter.unread]
    dead = Counter(monster.group.id for monster in dungeon.figures(encounter) if not monster.left)
    for group in encounter.groups:
        label = group_name(group)
        if dead[group.id]:
            label += f", {dead[group.id]} slain"
        move = group.stat("M", 0) if is_listed else 0
        facts.append((label, f"Move {move}" if move else profile_line(group)))
    facts += [("Added", f"built for {roll}") for roll in encounter.built]
    facts += [("Added", ruling) for ruling in encounter.rulings]
    for trap in encounter.traps:
        effect = "dealt with" if trap.id in dungeon.settled else trap.effect
        facts.append((trap.name, effect))
    for item in encounter.treasure:
        label = "Taken" if item.id in dungeon.settled else "Treasure"
        facts.append((label, str(item)))
    if encounter.note:
        facts.append(("Note", encounter.note))
    return facts


def stand_in_facts(dungeon: Dungeon, tile: int) -> list[Fact]:
    """The miniatures to use for a tile's unbeaten groups, if any are not owned."""
    groups = {monster.group.id: monster.group for monster in living_on(dungeon, tile)}
    advice = stand_ins(list(groups.values()), dungeon.miniatures)
    return [("Stand-ins", "; ".join(advice))] if advice else []


def tile_facts(dungeon: Dungeon, number: int, is_listed: bool = False) -> list[Fact]:
    """All that is on a tile, and any ruling that overrode its dice."""
    tile = dungeon.tiles[tile_address(number)]
    facts = [("Ruling", tile.ruling)] if tile.ruling else []
    for encounter in dungeon.encounters_on(number):
        facts += encounter_facts(dungeon, encounter, is_listed)
    facts += stand_in_facts(dungeon, number)
    own = {item.id for encounter in dungeon.encounters_on(number) for item in encounter.treasure}
    for thing in unsettled(dungeon, number):
        if isinstance(thing, Treasure) and thing.id not in own:
            facts.append(("Treasure won", str(thing)))
    waiting = len(living_on(dungeon, number)) - len(tile.squares)
    if waiting > 0:
        facts.append(("Reinforcements", f"{waiting} wait for a free square"))
    return facts + door_rulings(dungeon, number)


def door_rulings(dungeon: Dungeon, number: int) -> list[Fact]:
    """Why a tile has a hidden passage, or a door that leads nowhere."""
    facts = []
    doors = [door for door in dungeon.doors.values() if door.tile == number]
    if any(door.hidden for door in doors):
        facts.append(("Ruling", "No door was left, so a hidden passage is found here."))
    for door in doors:
        if door.state == "bricked":
            facts.append(("Ruling", f"{door_name(door)} is bricked up: nothing fits behind it."))
    return facts
