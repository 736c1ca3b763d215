"""Opening doors: rolling the tile behind one, making it fit, and keeping the way on open."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.base.words import counted, listed, sentence, slug
from gmscreen.dungeon.bestiary import known_profile
from gmscreen.dungeon.building import build
from gmscreen.dungeon.doorways import has_space_beyond, hidden_passage, hung_doors, occupied_squares
from gmscreen.dungeon.encounters import at_level, roll_contents, roll_power_phase
from gmscreen.dungeon.miniatures import miniature_of, needed_for
from gmscreen.dungeon.pieces import Encounter, Group, Tile
from gmscreen.dungeon.shapes import (
    CORRIDOR,
    OBJECTIVE,
    ROOM,
    SHAPES,
    SMALL_ROOM,
    Doorway,
    Laid,
    Shape,
    lay,
)
from gmscreen.dungeon.state import Dungeon, Length, tile_address, tile_of
from gmscreen.rolling.chance import Chance
from gmscreen.rolling.roller import Ban, Roller
from gmscreen.rolling.rows import Row
from gmscreen.rolling.tree import source_of, top_of, within

MAX_TILES = 1000
LENGTH = "dungeon/length"
MASTER_TABLE = "warhammer_quest.master"
_GOLD_A_WOUND = 20
"""What a monster that pays no gold, such as a Ghost, counts as being worth."""


class Window(NamedTuple):
    """The dice for the objective's tile number, and the first tile on which a 12 counts."""

    dice: str
    first: int


LENGTHS: dict[Length, Window] = {
    "short": Window("1D3+4", 4),
    "standard": Window("1D6+7", 7),
    "long": Window("1D6+14", 14),
    "as-written": Window("", 1),
}


class RolledShape(NamedTuple):
    """What the master table gave, and the row that named the shape."""

    shape: Shape
    row: Row
    doors: int


class Explorer:
    """Changes a working copy of a dungeon; `finish` gives the result."""

    def __init__(self, dungeon: Dungeon, roller: Roller) -> None:
        self.tiles = dict(dungeon.tiles)
        self.doors = dict(dungeon.doors)
        self.encounters = dict(dungeon.encounters)
        self._before = dungeon
        self._begun = dungeon.begun
        self._roller = roller
        self._occupied = occupied_squares(dungeon)
        self._objective_waits = dungeon.objective_waits
        self._objective_found = dungeon.objective is not None
        self._window = LENGTHS[dungeon.begun.length]
        roller.library = at_level(roller.library, dungeon.begun.level)
        self._objective_due = self._roll_length()

    def _roll_length(self) -> int:
        """The number of the tile by which the objective is due."""
        if not self._window.dice:
            return MAX_TILES + 1
        label = "The objective, in secret"
        roll = self._roller.dice(self._window.dice, LENGTH, label, "by tile {}".format, "added")
        return roll.total

    def finish(self, scope: str = LENGTH) -> Dungeon:
        """The dungeon as explored. Rolls in the scope that were not reached again are dropped."""
        return replace(
            self._before,
            tree=self._roller.finish(lambda address: within(address, scope)),
            tiles=self.tiles,
            doors=self.doors,
            encounters=self.encounters,
            objective_waits=self._objective_waits,
        )

    def to_the_objective(self) -> None:
        """Open the newest door until the objective is found or no door is left."""
        while not self._objective_found:
            newest = self._newest_closed_door()
            if newest is None:
                return
            self.open(newest)

    def _newest_closed_door(self) -> str | None:
        for id, door in reversed(self.doors.items()):
            if door.state == "closed":
                return id
        return None

    def open(self, id: str) -> None:
        """Roll and lay the tile behind a door, or brick the door up if nothing fits."""
        door = self.doors[id]
        number = len(self.tiles) + 1
        if number > MAX_TILES:
            raise GmError(f"A dungeon can have at most {MAX_TILES:,} tiles.")
        if has_space_beyond(door.doorway, self._occupied):
            self.doors[id] = door.but(state="open", to=number)
            self._lay(number, door.doorway, may_be_objective=not self._objective_found)
            self.fill(number)
        else:
            self.doors[id] = door.but(state="bricked")
        self._keep_a_way_on()

    def reshape(self, number: int) -> None:
        """Lay a tile again after its shape was overridden, never as the objective."""
        tile = self.tiles[tile_address(number)]
        if tile.objective:
            raise GmError(
                "The objective room keeps its shape. Its use and contents can be rerolled."
            )
        exits = [id for id, door in self.doors.items() if door.tile == number]
        if any(self.doors[id].state != "closed" for id in exits):
            raise GmError(
                f"A door of tile {number} has been opened, so its shape is fixed. "
                "Undo (u) back to that door first."
            )
        for id in exits:
            del self.doors[id]
        self._occupied -= set(tile.squares)
        entry = next(door for door in self.doors.values() if door.to == number)
        self._lay(number, entry.doorway, may_be_objective=False)
        self._keep_a_way_on()

    def _lay(self, number: int, doorway: Doorway, may_be_objective: bool) -> None:
        """Roll a tile's shape, and put the tile and its doors on the map."""
        address = tile_address(number)
        rolled = self._roll_shape(number, may_be_objective)
        is_due = self._objective_waits or number >= self._objective_due
        if rolled.shape is OBJECTIVE or (may_be_objective and is_due):
            laid = self._first_to_fit([OBJECTIVE, rolled.shape], doorway)
            self._objective_found = laid.shape is OBJECTIVE
            self._objective_waits = not self._objective_found
            defers_objective = self._objective_waits
        else:
            laid = self._first_to_fit([rolled.shape], doorway)
            defers_objective = address in self.tiles and self.tiles[address].defers_objective
        self.tiles[address] = _tile(number, rolled, laid, defers_objective)
        self._occupied.update(laid.squares)
        exits = Chance(self._begun.seed, "doors", number).rotated(laid.exits)
        self.doors |= hung_doors(number, exits, rolled.doors, self._occupied)

    def _roll_shape(self, number: int, may_be_objective: bool) -> RolledShape:
        ban = None
        if not may_be_objective:
            ban = Ban(_gives_objective, "The objective cannot be here.")
        elif number < self._window.first:
            ban = Ban(_gives_objective, "It is too early for the objective.")
        outcome = self._roller.table(MASTER_TABLE, _shape_address(number), ban=ban)
        given = [thing for thing in outcome.things if thing.kind == "shape"]
        if not given or given[0].name not in SHAPES:
            names = ", ".join(SHAPES)
            raise GmError(f"Each row of the master table must give a `shape`: one of {names}.")
        return RolledShape(
            shape=SHAPES[given[0].name],
            row=self._roller.rolls[given[0].source].row,
            doors=len(outcome.named("doors")),
        )

    def _first_to_fit(self, wanted: list[Shape], doorway: Doorway) -> Laid:
        for shape in (*wanted, ROOM, CORRIDOR, SMALL_ROOM):
            laid = lay(shape, doorway, self._occupied)
            if laid:
                return laid
        raise AssertionError("a door opens only where a small room fits")

    def _keep_a_way_on(self) -> None:
        """With no door left before the objective, find a hidden passage, newest tile first."""
        if self._objective_found or self._begun.length == "as-written":
            return
        if self._newest_closed_door() is None:
            newest_first = reversed(self.tiles.values())
            self.doors |= hidden_passage(newest_first, self.doors, self._occupied)

    def fill(self, number: int) -> None:
        """Roll a tile's use and contents."""
        address = tile_address(number)
        self._meet(address, roll_contents(self._roller, self.tiles[address], self._begun))

    def power_phase(self, address: str, tile: int) -> None:
        """Roll a Power Phase; what it brings comes to a tile."""
        self._meet(address, roll_power_phase(self._roller, address, tile, self._begun.level))

    def _meet(self, address: str, encounter: Encounter) -> None:
        """Keep an encounter: if the GM so prefers, to the miniatures not yet on its tile."""
        collection = self._before.miniatures
        if collection.only and collection.figures:
            standing = self._before.living.get(encounter.tile, ())
            others = [one for one in standing if not within(source_of(one.id), address)]
            stock = Counter(collection.figures) - Counter(miniature_of(one.group) for one in others)
            encounter = mustered(encounter, stock, self._roller, self._begun.seed)
        self.encounters[address] = encounter

    def redo(self, address: str) -> str:
        """Bring the map and the encounters in line with an override, and return its scope."""
        number = tile_of(address)
        if number:
            shape = _shape_address(number)
            if within(address, shape) or within(shape, address):
                self.reshape(number)
            else:
                self._roller.table(MASTER_TABLE, shape)
            self.fill(number)
            return tile_address(number)
        phase = top_of(address, 3)
        if phase in self.encounters:
            self.power_phase(phase, self.encounters[phase].tile)
            return phase
        if address != LENGTH:
            raise GmError("Choose one tile or one turn, or something in it.")
        return LENGTH


def _shape_address(number: int) -> str:
    return f"{tile_address(number)}/shape"


def _gives_objective(row: Row) -> bool:
    return OBJECTIVE.name in row.gives.get("shape", ())


def _tile(number: int, rolled: RolledShape, laid: Laid, defers_objective: bool) -> Tile:
    tile = Tile(
        number=number,
        shape=laid.shape.name,
        name=sentence(laid.shape.name),
        squares=laid.squares,
        objective=laid.shape is OBJECTIVE,
        ruling=_ruling(rolled, laid, defers_objective),
        defers_objective=defers_objective,
    )
    if laid.shape is not rolled.shape:
        return tile
    return tile.but(name=rolled.row.text, say=rolled.row.say, note=rolled.row.note)


def _ruling(rolled: RolledShape, laid: Laid, defers_objective: bool) -> str:
    if defers_objective:
        return "The objective does not fit here; it waits behind the next door."
    if laid.shape is rolled.shape:
        return ""
    why = "the objective is due" if laid.shape is OBJECTIVE else "it does not fit"
    return f"The dice gave {rolled.row.text.lower()}, but {why}."


def mustered(encounter: Encounter, stock: Counter[str], roller: Roller, seed: int) -> Encounter:
    """The encounter with each roll that the stock cannot supply built anew, to the same gold.

    What the GM typed stays as it is.
    """
    by_roll: dict[str, list[Group]] = {}
    for group in encounter.groups:
        by_roll.setdefault(source_of(group.id), []).append(group)
    typed = {source for source in by_roll if roller.rolls[source].how == "edited"}
    lacking = []
    for source in sorted(by_roll, key=lambda source: source not in typed):
        needed = needed_for(by_roll[source])
        if source in typed or needed <= stock:
            stock = stock - needed
        else:
            lacking.append(source)
    rulings = []
    for source in lacking:
        rolled = listed(counted(group.count, group.name) for group in by_roll[source])
        chance = Chance(seed, source, "owned", rolled)
        by_roll[source] = _rebuilt(by_roll[source], stock, roller, chance)
        stock = stock - needed_for(by_roll[source])
        if by_roll[source]:
            rulings.append(f"Built from what you own, in place of {rolled}.")
        else:
            rulings.append(f"You have no miniatures left for {rolled}.")
    groups = tuple(group for groups in by_roll.values() for group in groups)
    return encounter.but(groups=groups, rulings=tuple(rulings))


def _rebuilt(
    rolled: Sequence[Group], stock: Counter[str], roller: Roller, chance: Chance
) -> list[Group]:
    gold = sum(group.count * (group.gold or _GOLD_A_WOUND * group.wounds) for group in rolled)
    source = source_of(rolled[0].id)
    return [
        Group(
            id=f"{source}#{slug(squad.name)}",
            name=squad.name,
            count=squad.number,
            profile=known_profile(squad.name, roller.library),
            added=True,
        )
        for squad in build(gold, roller.library, chance, stock)
    ]
