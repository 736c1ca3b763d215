"""Rolling what a tile holds or a Power Phase brings, and making an encounter of it."""

import re
from collections import Counter
from collections.abc import Sequence

from gmscreen.base.errors import GmError
from gmscreen.base.words import counted, listed, sentence, slug
from gmscreen.dungeon.bestiary import profile_of
from gmscreen.dungeon.pieces import Encounter, Group, Tile, TileTrap, Treasure
from gmscreen.dungeon.play.kit import hazard
from gmscreen.dungeon.shapes import SHAPES
from gmscreen.dungeon.state import DungeonBegun, tile_address
from gmscreen.rolling.library import Library
from gmscreen.rolling.roller import Roller
from gmscreen.rolling.tree import RolledThing, UniqueNames, within

MAX_MONSTERS = 200
MAX_THINGS = 30
RANSOM_A_LEVEL = 100
_LIMITED_KINDS = ("furniture", "feature", "ransom", "trap", "treasure", "event")
_ARMS = re.compile(r"(?P<monster>.+?): (?P<weapon>.+)")
"""How a table file writes `arms`, such as "Orc: Swords"."""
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


def encounter_of(
    blank: Encounter, things: Sequence[RolledThing], library: Library, level: int
) -> Encounter:
    """A blank encounter, filled with what the tables gave."""
    _check_limits(things)
    maker = _PieceMaker(things)
    furniture: list[str] = []
    features = []
    groups = []
    traps = []
    treasure = []
    unread = []
    for thing in things:
        match thing.kind:
            case "furniture":
                furniture += [thing.name] * thing.number
            case "feature":
                features.append(maker.feature(thing))
            case "event":
                features.append(thing.name)
            case "ransom":
                features.append(maker.feature(thing))
                treasure.append(maker.reward(thing, level))
            case "monster":
                groups.append(maker.group(thing, library))
            case "trap":
                traps += maker.traps(thing)
            case "treasure":
                treasure += maker.treasure(thing)
            case "ask":
                unread.append(thing.name)
    return blank.but(
        furniture=tuple(furniture),
        features=tuple(features),
        groups=tuple(groups),
        traps=tuple(traps),
        treasure=tuple(treasure),
        unread=tuple(unread),
        built=tuple(thing.name for thing in things if thing.kind == "built"),
        locked=any(thing.kind == "lock" for thing in things),
    )


def treasure_of(things: Sequence[RolledThing]) -> list[Treasure]:
    """Just the treasure among what the tables gave."""
    _check_limits(things)
    maker = _PieceMaker(things)
    return [item for thing in things if thing.kind == "treasure" for item in maker.treasure(thing)]


class _PieceMaker:
    """Makes a piece of a thing and of the details that were rolled below it."""

    def __init__(self, things: Sequence[RolledThing]) -> None:
        self._things = things
        self._ids = UniqueNames()
        self._sources_of_features: set[str] = set()

    def feature(self, thing: RolledThing) -> str:
        """A feature in words. A kind of monster that a row calls for describes its first one."""
        text = counted(thing.number, thing.name) if thing.number > 1 else thing.name
        if thing.source in self._sources_of_features:
            return text
        self._sources_of_features.add(thing.source)
        kinds = self._below(thing, "kind of monster")
        return f"{text} ({kinds[0].name})" if kinds else text

    def reward(self, prisoners: RolledThing, level: int) -> Treasure:
        return Treasure(
            id=self._new_id(prisoners),
            name=f"Reward for {counted(prisoners.number, prisoners.name)}",
            gold=RANSOM_A_LEVEL * level * prisoners.number,
        )

    def group(self, thing: RolledThing, library: Library) -> Group:
        profile = profile_of(thing.name, library)
        name = profile.name if profile else thing.name
        weapons = []
        for arms in self._below(thing, "arms"):
            found = _ARMS.fullmatch(arms.name)
            if found and found["monster"] == name:
                weapons.append(found["weapon"])
        return Group(
            id=self._new_id(thing),
            name=name,
            count=thing.number,
            profile=profile,
            arms=listed(weapons),
            added=any(mark.source == thing.source for mark in self._below(thing, "built")),
        )

    def traps(self, thing: RolledThing) -> list[TileTrap]:
        details = ", ".join(detail.name for detail in self._below(thing, "detail"))
        effect = " ".join(effect.name for effect in self._below(thing, "effect"))
        name = f"{thing.name} ({details})" if details else thing.name
        hazards = self._below(thing, "hazard")
        harm = hazard(hazards[-1].name) if hazards else None  # The variant is rolled last.
        if harm and not effect:
            effect = f"Suggested. {harm}"
        return [
            TileTrap(id=self._new_id(thing), name=name, effect=effect, harm=harm)
            for _ in range(thing.number)
        ]

    def treasure(self, thing: RolledThing) -> list[Treasure]:
        worth = sum(amount.number for amount in self._below(thing, "worth"))
        gold = sum(amount.number for amount in self._below(thing, "gold"))
        return [
            Treasure(id=self._new_id(thing), name=thing.name, worth=worth, gold=gold)
            for _ in range(thing.number)
        ]

    def _below(self, thing: RolledThing, kind: str) -> list[RolledThing]:
        return [
            other
            for other in self._things
            if other.kind == kind and within(other.source, thing.source)
        ]

    def _new_id(self, thing: RolledThing) -> str:
        return self._ids.take(f"{thing.source}#{slug(thing.name)}")


def _check_limits(things: Sequence[RolledThing]) -> None:
    """Refuse more than a tile can hold, however many rolls it comes from."""
    monsters = 0
    counts = Counter[str]()
    for thing in things:
        number = max(1, thing.number)
        if thing.kind == "monster":
            monsters += number
        elif thing.kind in _LIMITED_KINDS:
            counts[thing.name] += number
            if counts[thing.name] > MAX_THINGS:
                raise GmError(f"One tile can hold at most {MAX_THINGS} of {thing.name}.")
    if monsters > MAX_MONSTERS:
        raise GmError(f"One tile can hold at most {MAX_MONSTERS} monsters.")
