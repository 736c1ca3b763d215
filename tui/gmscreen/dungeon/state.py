"""A dungeon's state, as a pure fold over its events."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from typing import Literal, NamedTuple

from pydantic import Field

from gmscreen.base.append_only import AppendOnly
from gmscreen.base.frozen import Frozen, Ordered, changed, dropped, patched
from gmscreen.base.ways import WayToPlay
from gmscreen.dungeon.miniatures import Collection
from gmscreen.dungeon.pieces import Encounter, Group, Tile, TileDoor, Treasure
from gmscreen.dungeon.play.turn_state import Turn
from gmscreen.dungeon.play.warriors import Warrior, Warriors
from gmscreen.dungeon.shapes import Doorway
from gmscreen.maps.chart import Square, block
from gmscreen.rolling.chance import Chance
from gmscreen.rolling.thrown import Thrown
from gmscreen.rolling.tree import Rolled, RollTree

MAX_LEVEL = 10
Length = Literal["short", "standard", "long", "as-written"]
ENTRANCE = block(0, 0, 2, 2)
TILES = "dungeon/tile"
POWER = "dungeon/power"
SPOILS = "dungeon/spoils"


class DungeonBegun(Frozen):
    """Event: a new dungeon."""

    kind: Literal["dungeon_begun"] = "dungeon_begun"
    number: int
    seed: int
    level: int = Field(ge=1, le=MAX_LEVEL)
    length: Length


class Explored(Frozen):
    """Event: the map or what is on it changed. Tiles and encounters go by their rolls' address."""

    kind: Literal["explored"] = "explored"
    tiles: Ordered[str, Tile] = {}
    doors: Ordered[str, TileDoor] = {}
    encounters: Ordered[str, Encounter] = {}
    dropped: tuple[str, ...] = ()
    objective_waits: bool = False
    miniatures: Collection | None = None


class DungeonDeed(Frozen):
    """Event: the warriors did something.

    `settled` are treasures taken and traps dealt with. `text` is public, and `details` has each
    monster's dice. `paid` are kills and treasures that went to one warrior, and `gone` monsters
    that left nobody their gold. `gold` goes to the common purse, and `shared` comes out of it.
    `spoils` are the cards won, by their encounter's address. `dice` were thrown in the open.
    """

    kind: Literal["scored"] = "scored"
    text: str = ""
    details: Ordered[str, str] = {}
    wounds: Ordered[str, int] = {}
    settled: tuple[str, ...] = ()
    gold: int = 0
    forgotten: tuple[str, ...] = ()
    paid: tuple[str, ...] = ()
    gone: tuple[str, ...] = ()
    shared: int = 0
    spoils: Ordered[str, tuple[Treasure, ...]] = {}
    warriors: Ordered[str, Warrior] = {}
    retired: tuple[str, ...] = ()
    turn: Turn | None = None
    ends_turn: bool = False
    ending: str = ""
    dice: tuple[Thrown, ...] = ()
    way: WayToPlay | None = None
    leads_on: bool = False

    @property
    def is_followed(self) -> bool:
        """Whether its action goes on to more."""
        return self.leads_on or self.ends_turn


DungeonEvent = DungeonBegun | Rolled | Explored | DungeonDeed


def door_id(tile: int, number: int) -> str:
    """The id of a tile's door, counted from 1."""
    return f"door {tile}.{number}"


ENTRANCE_DOOR = door_id(0, 1)


def _first_doors() -> dict[str, TileDoor]:
    doorway = Doorway(squares=((0, 0), (1, 0)), facing=(0, -1))
    return {ENTRANCE_DOOR: TileDoor(tile=0, doorway=doorway)}


class Monster(NamedTuple):
    """One figure of a group, with the Wounds that it has left."""

    id: str
    group: Group
    tile: int
    left: int


@dataclass(frozen=True)
class Dungeon:
    """One dungeon. `story` holds, in order, each encounter's address and each score."""

    begun: DungeonBegun
    tree: RollTree
    tiles: Mapping[str, Tile] = field(default_factory=dict)
    doors: Mapping[str, TileDoor] = field(default_factory=_first_doors)
    encounters: Mapping[str, Encounter] = field(default_factory=dict)
    objective_waits: bool = False
    miniatures: Collection = field(default_factory=Collection)
    wounds: Mapping[str, int] = field(default_factory=dict)
    settled: frozenset[str] = frozenset()
    extra_gold: int = 0
    story: AppendOnly[str | DungeonDeed] = field(default_factory=AppendOnly)
    paid: frozenset[str] = frozenset()
    gone: frozenset[str] = frozenset()
    shared_gold: int = 0
    spoils: Mapping[str, tuple[Treasure, ...]] = field(default_factory=dict)
    warriors: Warriors = field(default_factory=dict)
    ever_held: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The names of all that each warrior has had to cast or use here, in the order it came."""
    turn: Turn = field(default_factory=Turn)
    has_just_entered: bool = False
    """Whether a door has been opened since the last Power Phase."""
    won_on: int = 0
    """The tile where monsters last left treasure, until another door is opened."""
    way: WayToPlay = "score"
    ending: str = ""

    @property
    def turn_number(self) -> int:
        """How many Power Phases there have been."""
        return len(self.encounters) - len(self.tiles)

    @property
    def latest(self) -> int:
        """How many of the story's last entries were one action."""
        earlier = reversed(list(self.story)[:-1])
        leading = takewhile(lambda one: isinstance(one, DungeonDeed) and one.is_followed, earlier)
        return len(list(leading)) + 1 if self.story else 0

    def chance(self, *name: object) -> Chance:
        """Random numbers of this dungeon's own."""
        return Chance(self.begun.seed, *name)

    @property
    def title(self) -> str:
        """Such as "Dungeon 2, level 3"."""
        return f"Dungeon {self.begun.number}, level {self.begun.level}"

    @cached_property
    def objective(self) -> Tile | None:
        """The objective room, once it has been found."""
        return next((tile for tile in self.tiles.values() if tile.objective), None)

    @cached_property
    def closed_doors(self) -> list[str]:
        """The ids of the unopened doors, newest first."""
        closed = [id for id, door in self.doors.items() if door.state == "closed"]
        return closed[::-1]

    def squares_of(self, tile: int) -> tuple[Square, ...]:
        """A tile's squares, or the entrance's for 0."""
        return self.tiles[tile_address(tile)].squares if tile else ENTRANCE

    def encounters_on(self, tile: int) -> list[Encounter]:
        """A tile's own contents, and what has come to it since."""
        return [encounter for encounter in self.encounters.values() if encounter.tile == tile]

    def figures(self, encounter: Encounter) -> Iterator[Monster]:
        """An encounter's monsters, living or not."""
        for group in encounter.groups:
            unhurt = group.wounds
            for number in range(1, group.count + 1):
                id = f"{group.id}-{number}"
                left = max(0, unhurt - self.wounds.get(id, 0))
                yield Monster(id, group, encounter.tile, left)

    @cached_property
    def monsters(self) -> dict[str, Monster]:
        """Every monster met, by id."""
        return {
            monster.id: monster
            for encounter in self.encounters.values()
            for monster in self.figures(encounter)
        }

    @cached_property
    def living(self) -> dict[int, list[Monster]]:
        """The monsters still standing, by their tile."""
        living: dict[int, list[Monster]] = {}
        for monster in self.monsters.values():
            if monster.left:
                living.setdefault(monster.tile, []).append(monster)
        return living

    def difference(self, later: "Dungeon") -> list[DungeonEvent]:
        """The events that turn this dungeon's rolls and map into a later one's."""
        explored = Explored(
            tiles=changed(self.tiles, later.tiles),
            doors=changed(self.doors, later.doors),
            encounters=changed(self.encounters, later.encounters),
            dropped=dropped(self.doors, later.doors),
            objective_waits=later.objective_waits,
            miniatures=None if later.miniatures == self.miniatures else later.miniatures,
        )
        return [self.tree.difference(later.tree), explored]


def tile_address(number: int) -> str:
    """Where a tile's rolls are."""
    return f"{TILES}/{number}"


def tile_of(address: str) -> int:
    """The number of the tile that an address is about, or 0."""
    if not address.startswith(f"{TILES}/"):
        return 0
    return int(address.split("/")[2])


def begin(event: DungeonBegun) -> Dungeon:
    """A dungeon with nothing but its entrance."""
    return Dungeon(event, RollTree(event.seed))


def fold(dungeon: Dungeon | None, event: DungeonEvent) -> Dungeon:
    """The dungeon after one more event."""
    if isinstance(event, DungeonBegun):
        return begin(event)
    assert dungeon is not None, "a dungeon's first event begins it"
    match event:
        case Rolled():
            return replace(dungeon, tree=dungeon.tree.after(event))
        case Explored():
            story = dungeon.story
            has_just_entered = dungeon.has_just_entered
            for address in event.encounters:
                if address not in dungeon.encounters:
                    story = story.plus(address)
                    has_just_entered = address in event.tiles
            return replace(
                dungeon,
                tiles=patched(dungeon.tiles, event.tiles),
                doors=patched(dungeon.doors, event.doors, event.dropped),
                encounters=patched(dungeon.encounters, event.encounters),
                objective_waits=event.objective_waits,
                miniatures=event.miniatures or dungeon.miniatures,
                story=story,
                has_just_entered=has_just_entered,
                won_on=dungeon.won_on if dungeon.tiles.keys() >= event.tiles.keys() else 0,
            )
        case DungeonDeed():
            return replace(
                dungeon,
                wounds=patched(dungeon.wounds, event.wounds, event.forgotten),
                settled=dungeon.settled.difference(event.forgotten).union(event.settled),
                extra_gold=dungeon.extra_gold + event.gold,
                story=dungeon.story.plus(event) if event.text else dungeon.story,
                paid=dungeon.paid.difference(event.forgotten).union(event.paid),
                gone=dungeon.gone.difference(event.forgotten, event.wounds).union(event.gone),
                shared_gold=dungeon.shared_gold + event.shared,
                spoils=patched(dungeon.spoils, event.spoils),
                warriors=fold_warriors(dungeon.warriors, event),
                ever_held=_ever_held(dungeon.ever_held, event.warriors),
                turn=event.turn or dungeon.turn,
                won_on=_won_on(dungeon, event),
                way=event.way or dungeon.way,
                ending=event.ending or dungeon.ending,
            )


def _ever_held(
    held: Mapping[str, tuple[str, ...]], warriors: Warriors
) -> Mapping[str, tuple[str, ...]]:
    for id, warrior in warriors.items():
        names = held.get(id, ())
        new = [what.name for what in warrior.usables if what.name not in names]
        if new:
            held = {**held, id: (*names, *dict.fromkeys(new))}
    return held


def _won_on(dungeon: Dungeon, event: DungeonDeed) -> int:
    cleared = [dungeon.encounters[one] for one in event.spoils if one in dungeon.encounters]
    return cleared[-1].tile if cleared else dungeon.won_on


def fold_warriors(warriors: Warriors | None, event: DungeonDeed) -> Warriors:
    """The warriors after one more event."""
    return patched(warriors or {}, event.warriors, event.retired)
