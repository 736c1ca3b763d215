"""A dungeon as `--format json` prints it."""

from gmscreen.dungeon.miniatures import miniature_of
from gmscreen.dungeon.pieces import Door, Encounter, Group, Tile
from gmscreen.dungeon.state import Dungeon
from gmscreen.rolling.records import Record, roll_record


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


def _door_record(door: Door) -> Record:
    return {
        "tile": door.tile,
        "state": door.state,
        "to": door.to,
        "hidden": door.hidden,
        "squares": door.doorway.squares,
        "beyond": door.doorway.beyond,
    }
