"""The card of a dungeon's tile."""

from collections import Counter
from collections.abc import Iterator

from gmscreen.app.play.room_card import MonsterKind, RoomCard, Secret, trap_warning
from gmscreen.app.widgets.spans import Par, par
from gmscreen.base.words import Fact, counted, listed, tallied
from gmscreen.dungeon import scores
from gmscreen.dungeon.doorways import door_numbers, tiles_between
from gmscreen.dungeon.pieces import Group, TileTrap, Treasure
from gmscreen.dungeon.play.monster_profiles import explained_traits, traits_of
from gmscreen.dungeon.state import Dungeon, DungeonDeed, tile_address
from gmscreen.dungeon.tile_key import door_rulings, stand_in_facts, telling

_STAT_NAMES = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Dam")


def tile_card(dungeon: Dungeon, tile: int, door: str = "") -> RoomCard:
    """Of a tile, or of the entrance for 0, for warriors who will take `door` or the next."""
    if not tile:
        words = ["You stand before the entrance door."]
        return RoomCard("The entrance", _settled(dungeon), words, (), (), (), (), ())
    own = dungeon.encounters[tile_address(tile)]
    unsettled = scores.unsettled(dungeon, tile)
    traps = [thing for thing in unsettled if isinstance(thing, TileTrap)]
    treasure = listed(str(thing) for thing in unsettled if isinstance(thing, Treasure))
    is_newest = tile == len(dungeon.tiles)
    living = [one for one in dungeon.monsters.values() if one.left]
    groups = [monster.group for monster in living if is_newest or monster.tile == tile]
    counts = Counter(group.id for group in groups)
    kinds = {group.id: group for group in groups}
    return RoomCard(
        title=f"Tile {tile}. {own.title}",
        news=[*_settled(dungeon), *_warning(dungeon, tile, door)],
        to_read=[_to_read(dungeon, tile)],
        to_put=_to_put(dungeon, tile),
        stat_names=_STAT_NAMES,
        monsters=[_kind(group, counts[id]) for id, group in kinds.items()],
        traps=[Secret(f"^^ {trap.name}", trap.effect, "trap") for trap in traps],
        secrets=[
            *([Secret("Treasure", treasure, "treasure")] if treasure else []),
            *_notes(dungeon, tile),
        ],
    )


def _settled(dungeon: Dungeon) -> list[Par]:
    """What the last key did, but for laying a tile, of which the card tells."""
    texts = [
        entry.text
        if isinstance(entry, DungeonDeed)
        else telling(dungeon.encounters[entry], phase=True).text
        for entry in dungeon.story.last(dungeon.latest)
        if isinstance(entry, DungeonDeed) or entry not in dungeon.tiles
    ]
    first, spoils = texts[:1], texts[1:]
    return [par(" ".join(part), "strong") for part in (first, spoils) if part]


def _to_read(dungeon: Dungeon, tile: int) -> str:
    """The tile's own words, unless monsters have come to it since. The beaten are left out."""
    own, *events = dungeon.encounters_on(tile)
    if not scores.living_on(dungeon, tile):
        return telling(own.but(groups=())).say
    words = [telling(own).say, *(telling(event, phase=True).say for event in events)]
    return next(filter(None, reversed(words)), "")


def _to_put(dungeon: Dungeon, tile: int) -> list[Fact]:
    own = dungeon.encounters[tile_address(tile)]
    monsters = [monster.group.name for monster in scores.living_on(dungeon, tile)]
    doors = ["door" for door in dungeon.doors.values() if door.tile == tile]
    things = listed([*tallied([*monsters, *own.furniture]), *own.features, *tallied(doors)])
    facts = [("Put down", things)] if things else []
    waiting = len(monsters) - len(dungeon.squares_of(tile))
    if waiting > 0:
        facts.append(("Reinforcements", f"{waiting} wait for a free square"))
    return facts + stand_in_facts(dungeon, tile)


def _kind(group: Group, count: int) -> MonsterKind:
    name = counted(count, group.name) if count > 1 else group.name
    if group.profile is None:
        return MonsterKind(name, (), [("No profile", "see your book")])
    stats = group.profile.stats
    cells = [str(stats.get(key, "-")) for key in (*_STAT_NAMES[:-1], "Damage")]
    rules = [(f"Armour {stats['Armour']}", "")] if stats.get("Armour") else []
    rules += [(group.arms, "")] if group.arms else []
    rules += explained_traits(group)
    rules += ((trait, "") for trait in traits_of(group).other)
    return MonsterKind(name, cells, rules)


def _notes(dungeon: Dungeon, tile: int) -> Iterator[Secret]:
    for encounter in dungeon.encounters_on(tile):
        yield from (Secret("Look up in your book", roll, "flag") for roll in encounter.unread)
        if encounter.note:
            yield Secret("Note", encounter.note)
    yield from (Secret(*ruling) for ruling in door_rulings(dungeon, tile))


def _warning(dungeon: Dungeon, shown: int, door: str) -> list[Par]:
    """Of the traps between the warriors and a door, or the entrance. The card has its own."""
    if not door and not scores.is_won(dungeon):
        door = next(iter(dungeon.closed_doors), "")
    crossed = traps_before(dungeon, door)
    traps = [f"{trap.name} on tile {tile}" for tile, trap in crossed if tile != shown]
    return trap_warning(f"to door {door_numbers(dungeon)[door]}" if door else "home", traps)


def traps_before(dungeon: Dungeon, door: str) -> list[tuple[int, TileTrap]]:
    """The armed traps on the way to a door, or with none to the entrance, each after its tile."""
    goal = dungeon.doors[door].tile if door else 0
    return [
        (tile, thing)
        for tile in tiles_between(dungeon, len(dungeon.tiles), goal)
        for thing in scores.unsettled(dungeon, tile)
        if isinstance(thing, TileTrap)
    ]
