"""A dungeon as `--format json` prints it."""

from gmscreen.dungeon.state import Dungeon
from gmscreen.rolling.records import Record, roll_record


def dungeon_record(dungeon: Dungeon) -> Record:
    """A dungeon with its map and all its rolls. The entrance is no tile; its door is on tile 0."""
    return {
        "seed": dungeon.tree.seed,
        "level": dungeon.begun.level,
        "length": dungeon.begun.length,
        "tiles": [
            tile.model_dump(include={"number", "objective", "squares", "shape", "ruling"})
            | {
                "name": (encounter := dungeon.encounters[address]).title,
                "monsters": [
                    {"name": group.name, "count": group.count} for group in encounter.groups
                ],
                "traps": [trap.name for trap in encounter.traps],
                "treasure": [item.name for item in encounter.treasure],
            }
            for address, tile in dungeon.tiles.items()
        ],
        "doors": [
            door.model_dump(exclude={"doorway"})
            | {"squares": door.doorway.squares, "beyond": door.doorway.beyond}
            for door in dungeon.doors.values()
        ],
        "rolls": list(map(roll_record, dungeon.tree.rolls.values())),
    }
