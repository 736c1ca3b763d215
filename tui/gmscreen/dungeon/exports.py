"""A dungeon as it is printed: the GM's document, and the record of `--format json`."""

from collections.abc import Iterator

from gmscreen.dungeon.floor_plan import chart_of
from gmscreen.dungeon.miniatures import miniature_of
from gmscreen.dungeon.pieces import Encounter, Group, Tile, TileDoor
from gmscreen.dungeon.scores import summary
from gmscreen.dungeon.state import Dungeon
from gmscreen.dungeon.tile_key import tile_facts
from gmscreen.maps.document import Block, Facts, Figure, Heading, Paragraph
from gmscreen.rolling.records import Record, roll_record


def dungeon_sheet(dungeon: Dungeon) -> Iterator[Block]:
    """Everything that has been explored."""
    yield Heading(2, dungeon.title)
    settings = [("Length", dungeon.begun.length), ("Seed", str(dungeon.tree.seed))]
    yield Facts(summary(dungeon) + settings)
    yield Figure(chart_of(dungeon))
    for address, tile in dungeon.tiles.items():
        encounter = dungeon.encounters[address]
        yield Heading(3, f"Tile {tile.number}. {encounter.title}")
        if encounter.say:
            yield Paragraph(encounter.say, aloud=True)
        yield Facts(tile_facts(dungeon, tile.number))


def dungeon_record(dungeon: Dungeon) -> Record:
    """A dungeon with its map and all its rolls. The entrance is no tile; its door is on tile 0."""
    tiles = dungeon.tiles.items()
    return {
        "seed": dungeon.tree.seed,
        "level": dungeon.begun.level,
        "length": dungeon.begun.length,
        "tiles": [_tile_record(tile, dungeon.encounters[address]) for address, tile in tiles],
        "doors": [_door_record(door) for door in dungeon.doors.values()],
        "rolls": [roll_record(roll) for roll in dungeon.tree.rolls.values()],
    }


def _tile_record(tile: Tile, encounter: Encounter) -> Record:
    return {
        "number": tile.number,
        "shape": tile.shape,
        "squares": tile.squares,
        "objective": tile.objective,
        "ruling": tile.ruling,
        "name": encounter.title,
        "monsters": [_group_record(group) for group in encounter.groups],
        "traps": [trap.name for trap in encounter.traps],
        "treasure": [item.name for item in encounter.treasure],
    }


def _group_record(group: Group) -> Record:
    return {
        "name": group.name,
        "count": group.count,
        "wounds": group.wounds,
        "gold": group.gold,
        "miniature": miniature_of(group),
        "added": group.added,
    }


def _door_record(door: TileDoor) -> Record:
    return {
        "tile": door.tile,
        "state": door.state,
        "to": door.to,
        "hidden": door.hidden,
        "squares": door.doorway.squares,
        "beyond": door.doorway.beyond,
    }
