"""Opening doors: rolling the tile behind one, making it fit, and keeping the dungeon finishable."""

from dataclasses import replace
from typing import NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.base.words import sentence
from gmscreen.dungeon.encounters import encounter_of
from gmscreen.dungeon.shapes import (
    CORRIDOR,
    OBJECTIVE,
    ROOM,
    SHAPES,
    SMALL_ROOM,
    Doorway,
    Laid,
    lay,
    walls_of,
)
from gmscreen.dungeon.state import (
    ENTRANCE,
    Door,
    Dungeon,
    Encounter,
    Length,
    Tile,
    tile_address,
    tile_of,
)
from gmscreen.maps.chart import Square
from gmscreen.rolling.chance import Chance
from gmscreen.rolling.library import Library
from gmscreen.rolling.roller import Ban, Roller
from gmscreen.rolling.tree import Roll, within

MAX_TILES = 1000
LENGTH, POWER = "dungeon/length", "dungeon/power"
WAITS = "The objective does not fit here; it waits behind the next door."
MONSTERS = "warhammer_quest.monsters"


class Window(NamedTuple):
    """The dice for the objective's tile number, and the first tile on which a natural 12 counts."""

    dice: str
    first: int


LENGTHS: dict[Length, Window] = {
    "short": Window("1D3+4", 4),
    "standard": Window("1D6+7", 7),
    "long": Window("1D6+14", 14),
    "as-written": Window("", 1),
}


def at_level(library: Library, level: int) -> Library:
    """The library in which "the monster table" is this level's."""
    return library.aliased(MONSTERS, f"{MONSTERS}_{level}")


class Explorer:
    """Changes a working copy of a dungeon during one walk; `finish` gives the result."""

    def __init__(self, dungeon: Dungeon, roller: Roller) -> None:
        self._before, self._roller, self._begun = dungeon, roller, dungeon.begun
        self.tiles, self.doors, self.encounters = (
            dict(dungeon.tiles),
            dict(dungeon.doors),
            dict(dungeon.encounters),
        )
        self._waits, self._found = dungeon.objective_waits, dungeon.objective is not None
        self._occupied = _occupied(dungeon)
        roller.library = at_level(roller.library, self._begun.level)
        window = LENGTHS[self._begun.length]
        self._first = window.first
        self._due = MAX_TILES + 1
        if window.dice:
            self._due = roller.dice(
                window.dice, LENGTH, "The objective, in secret", "by tile {}".format, "added"
            ).total

    def finish(self, scope: str = LENGTH) -> Dungeon:
        """The dungeon as explored. Rolls within the scope that were not reached again are dropped."""
        return replace(
            self._before,
            tree=self._roller.finish(lambda address: within(address, scope)),
            tiles=self.tiles,
            doors=self.doors,
            encounters=self.encounters,
            objective_waits=self._waits,
        )

    def to_the_objective(self) -> None:
        """Open the newest door until the objective is found or no door is left."""
        while not self._found and (
            closed := [id for id, door in self.doors.items() if door.state == "closed"]
        ):
            self.open(closed[-1])

    def open(self, id: str) -> None:
        """Roll and lay the tile behind a door, or brick the door up if nothing fits."""
        door, number = self.doors[id], len(self.tiles) + 1
        if number > MAX_TILES:
            raise GmError(f"A dungeon can have at most {MAX_TILES:,} tiles.")
        if lay(SMALL_ROOM, door.doorway, self._occupied):
            self.doors[id] = door.but(state="open", to=number)
            self._lay(number, door.doorway, may_be_objective=not self._found)
            self.fill(number)
        else:
            self.doors[id] = door.but(state="bricked")
        self._keep_a_way_on()

    def reshape(self, number: int) -> None:
        """Lay a tile again after its shape was overridden. That never adds or removes the objective."""
        own = {id: door for id, door in self.doors.items() if door.tile == number}
        if self.tiles[tile_address(number)].objective:
            raise GmError(
                "The objective room keeps its shape. Its use and contents can be rerolled."
            )
        if any(door.state != "closed" for door in own.values()):
            raise GmError(
                f"A door of tile {number} has been opened, so its shape is fixed. Undo (u) back to that door first."
            )
        self.doors = {id: door for id, door in self.doors.items() if id not in own}
        self._occupied -= set(self.tiles[tile_address(number)].squares)
        self._lay(
            number,
            next(door.doorway for door in self.doors.values() if door.to == number),
            may_be_objective=False,
        )
        self._keep_a_way_on()

    def _lay(self, number: int, doorway: Doorway, may_be_objective: bool) -> None:
        address = tile_address(number)
        early = (
            "It is too early for the objective."
            if may_be_objective
            else "The objective cannot be here."
        )
        allowed = may_be_objective and number >= self._first
        ban = (
            None
            if allowed
            else Ban(lambda row: OBJECTIVE.name in row.gives.get("shape", ()), early)
        )
        outcome = self._roller.table("warhammer_quest.master", f"{address}/shape", ban=ban)
        given = [gift for gift in outcome.things if gift.kind == "shape"]
        if not given or given[0].name not in SHAPES:
            raise GmError(
                f"Each row of the master table must give a `shape`: one of {', '.join(SHAPES)}."
            )
        rolled, row = SHAPES[given[0].name], self._roller.rolls[given[0].source].row

        wanted = rolled is OBJECTIVE or (may_be_objective and (self._waits or number >= self._due))
        shapes = [*([OBJECTIVE] if wanted else []), rolled, ROOM, CORRIDOR, SMALL_ROOM]
        laid = next(filter(None, (lay(shape, doorway, self._occupied) for shape in shapes)))
        defers = address in self.tiles and self.tiles[address].defers_objective
        if wanted:
            self._found, self._waits = laid.shape is OBJECTIVE, laid.shape is not OBJECTIVE
            defers = self._waits
        ruling = WAITS if defers else ""
        if laid.shape is not rolled and not ruling:
            why = "the objective is due" if laid.shape is OBJECTIVE else "it does not fit"
            ruling = f"The dice gave {row.text.lower()}, but {why}."
        tile = Tile(
            number=number,
            shape=laid.shape.name,
            name=sentence(laid.shape.name),
            squares=laid.squares,
        )
        if laid.shape is rolled:
            tile = tile.but(name=row.text, say=row.say, note=row.note)
        self.tiles[address] = tile.but(
            objective=laid.shape is OBJECTIVE, ruling=ruling, defers_objective=defers
        )
        self._occupied.update(laid.squares)
        self._hang(number, laid, len(outcome.named("doors")))

    def _hang(self, number: int, laid: Laid, count: int) -> None:
        """Put a tile's doors on its walls, those with space beyond them first."""
        exits = Chance(self._begun.seed, "doors", number).rotated(laid.exits)
        exits.sort(key=lambda doorway: not lay(SMALL_ROOM, doorway, self._occupied))
        for index, doorway in enumerate(exits[:count], 1):
            self.doors[f"door {number}.{index}"] = Door(tile=number, doorway=doorway)

    def _keep_a_way_on(self) -> None:
        """With no door left before the objective, find a hidden passage on the newest tile that has space for one."""
        if (
            self._found
            or self._begun.length == "as-written"
            or any(d.state == "closed" for d in self.doors.values())
        ):
            return
        for tile in reversed(self.tiles.values()):
            spaces = [
                place
                for place in free_doorways(tile, self.doors)
                if lay(SMALL_ROOM, place, self._occupied)
            ]
            if spaces:
                doorway = max(spaces, key=lambda place: bool(lay(OBJECTIVE, place, self._occupied)))
                index = sum(door.tile == tile.number for door in self.doors.values()) + 1
                self.doors[f"door {tile.number}.{index}"] = Door(
                    tile=tile.number, doorway=doorway, hidden=True
                )
                return

    def fill(self, number: int) -> None:
        """Roll a tile's use and contents."""
        address, roller = tile_address(number), self._roller
        tile = self.tiles[address]
        shape = SHAPES[tile.shape]
        blank, gifts = Encounter(tile=number, title=tile.name, say=tile.say, note=tile.note), []
        if shape.use:
            use = roller.table(
                shape.use, f"{address}/{roller.library[shape.use].segment}", label="Use"
            )
            title = sentence(shape.name) + (
                f": {use.roll.text}" if not use.roll.row.unremarkable else ""
            )
            blank, gifts = (
                blank.but(title=title, say=use.roll.row.say, note=use.roll.row.note),
                list(use.things),
            )
        for index in range(1, shape.contents + 1):
            gifts += roller.table("warhammer_quest.contents", f"{address}/contents/{index}").things
        if (
            tile.objective
            and self._begun.length != "as-written"
            and not self._has_monsters(f"{address}/contents")
        ):
            gifts += roller.table(MONSTERS, f"{address}/guardians", label="Added guardians").things
        self.encounters[address] = encounter_of(blank, gifts, roller.library, self._begun.level)

    def _has_monsters(self, address: str) -> bool:
        def brings_monsters(roll: Roll) -> bool:
            return roll.row.ask or bool(roll.row.gives.get("monster"))

        return any(
            brings_monsters(roll)
            for at, roll in self._roller.rolls.items()
            if at.startswith(address)
        )

    def power_phase(self, address: str, tile: int) -> None:
        """Roll a Power Phase; what it brings comes to a tile."""
        outcome = self._roller.table(
            "warhammer_quest.power_phase", address, label=f"Turn {address.rpartition('/')[2]}"
        )
        blank = Encounter(tile=tile, title=outcome.roll.text)
        self.encounters[address] = encounter_of(
            blank, outcome.things, self._roller.library, self._begun.level
        )

    def redo(self, address: str) -> str:
        """Bring the map and the encounters in line with an override. Returns the scope that was walked."""
        if number := tile_of(address):
            shape = f"{tile_address(number)}/shape"
            if within(address, shape) or within(shape, address):
                self.reshape(number)
            else:
                self._roller.table("warhammer_quest.master", shape)
            self.fill(number)
            return tile_address(number)
        if (scope := "/".join(address.split("/")[:3])) in self.encounters:
            self.power_phase(scope, self.encounters[scope].tile)
            return scope
        if address != LENGTH:
            raise GmError("Choose one tile or one turn, or something in it.")
        return LENGTH


def _occupied(dungeon: Dungeon) -> set[Square]:
    return set(ENTRANCE).union(*(tile.squares for tile in dungeon.tiles.values()))


def free_doorways(tile: Tile, doors: dict[str, Door]) -> list[Doorway]:
    """The doorways on those walls of a tile that have no door."""
    taken = {door.doorway for door in doors.values() if door.tile == tile.number}
    taken |= {door.doorway.reverse for door in doors.values() if door.to == tile.number}
    return [
        doorway for wall in walls_of(tile.squares) if taken.isdisjoint(wall) for doorway in wall
    ]


def door_places(dungeon: Dungeon, id: str) -> list[Doorway]:
    """Where an unopened door can be moved: along its own wall, or to a free wall of its tile."""
    door = dungeon.doors.get(id)
    if door is None or door.state != "closed" or not door.tile:
        raise GmError("Select an unopened door of a tile; ] goes from one to the next.")
    others = {key: other for key, other in dungeon.doors.items() if key != id}
    occupied = _occupied(dungeon)
    places = free_doorways(dungeon.tiles[tile_address(door.tile)], others)
    return [place for place in places if place == door.doorway or lay(SMALL_ROOM, place, occupied)]
