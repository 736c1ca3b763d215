"""Rolling what a tile is for, what it holds, and what a Power Phase brings."""

from gmscreen.base.words import sentence
from gmscreen.dungeon.encounters import encounter_of
from gmscreen.dungeon.pieces import Encounter, Tile
from gmscreen.dungeon.shapes import SHAPES
from gmscreen.dungeon.state import DungeonBegun, tile_address
from gmscreen.rolling.library import Library
from gmscreen.rolling.roller import Roller
from gmscreen.rolling.tree import RolledThing

MONSTERS = "warhammer_quest.monsters"
CONTENTS = "warhammer_quest.contents"
POWER_PHASE = "warhammer_quest.power_phase"


def at_level(library: Library, level: int) -> Library:
    """The library in which "the monster table" is this level's."""
    return library.aliased(MONSTERS, f"{MONSTERS}_{level}")


def roll_contents(roller: Roller, tile: Tile, begun: DungeonBegun) -> Encounter:
    """Roll a tile's use and contents."""
    address = tile_address(tile.number)
    shape = SHAPES[tile.shape]
    blank = Encounter(tile=tile.number, title=tile.name, say=tile.say, note=tile.note)
    things: list[RolledThing] = []
    if shape.use:
        segment = roller.library[shape.use].segment
        use = roller.table(shape.use, f"{address}/{segment}", label="Use")
        row = use.roll.row
        title = sentence(shape.name)
        if not row.unremarkable:
            title += f": {use.roll.text}"
        blank = blank.but(title=title, say=row.say, note=row.note)
        things += use.things
    contents: list[RolledThing] = []
    for number in range(1, shape.contents + 1):
        contents += roller.table(CONTENTS, f"{address}/contents/{number}").things
    things += contents
    must_be_guarded = tile.objective and begun.length != "as-written"
    if must_be_guarded and not _has_monsters(contents):
        things += roller.table(MONSTERS, f"{address}/guardians", label="Added guardians").things
    return encounter_of(blank, things, roller.library, begun.level)


def _has_monsters(things: list[RolledThing]) -> bool:
    return any(thing.kind in ("monster", "ask") and thing.number for thing in things)


def roll_power_phase(roller: Roller, address: str, tile: int, level: int) -> Encounter:
    """Roll the Power Phase whose number ends the address. What it brings comes to a tile."""
    number = address.rpartition("/")[2]
    outcome = roller.table(POWER_PHASE, address, label=f"Turn {number}")
    blank = Encounter(tile=tile, title=outcome.roll.text)
    return encounter_of(blank, outcome.things, roller.library, level)
