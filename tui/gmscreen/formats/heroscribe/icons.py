"""HeroScribe's objects: their ids, their sizes, and how they turn."""

import re
from xml.etree.ElementTree import Element

from gmscreen.base.words import plain
from gmscreen.formats.imported import Remark
from gmscreen.maps.chart import Square
from gmscreen.quest.scenario.parts import Facing, Piece

BOARD = (26, 19)
MAX_NAME = 80
FIGURES = {
    "Goblin": "Goblin",
    "Orc": "Orc",
    "Fimir": "Abomination",
    "Skeleton": "Skeleton",
    "Zombie": "Zombie",
    "Mummy": "Mummy",
    "ChaosWarrior": "Dread Warrior",
    "Gargoyle": "Gargoyle",
    "IceGremlin": "Ice Gremlin",
    "Yeti": "Yeti",
    "PolarWarbear": "Polar Warbear",
    "FrozenHorror": "Frozen Horror",
    "GiantWolf": "Giant Wolf",
    "ElvenArcher": "Elven Archer",
    "ElvenWarrior": "Elven Warrior",
    "OgreWarrior": "Ogre Warrior",
    "OgreChampion": "Ogre Champion",
    "OgreChieftain": "Ogre Commander",
    "OgreLord": "Ogre Lord",
    "Scout": "Scout",
    "Halberdier": "Halberdier",
    "Crossbowman": "Crossbowman",
    "Swordsman": "Swordsman",
}
"""The catalog's name for each figure."""
MERCENARIES = ("Scout", "Halberdier", "Crossbowman", "Swordsman")
HEROES = ("Barbarian", "Dwarf", "Elf", "Wizard")
LOOKALIKES = {
    "DarkWarrior": "Dread Warrior",
    "ChaosSorcerer": "Dread Sorcerer",
    "ChaosWarlock": "Dread Sorcerer",
}
"""Monsters whose stats differ from quest to quest, each with the nearest in the catalog."""
TRAPS = {
    "PitTrap": "pit",
    "SpearTrap": "spear",
    "FallingRock": "falling_block",
    "TreasureChestTrap": "chest",
}
FURNITURE = {
    "TreasureChest": "Treasure chest",
    "Throne": "Throne",
    "Table": "Table",
    "AlchemistsBench": "Alchemist's bench",
    "SorcerersTable": "Sorcerer's table",
    "Tomb": "Tomb",
    "Rack": "Torture rack",
    "Bookcase": "Bookcase",
    "Cupboard": "Cupboard",
    "Fireplace": "Fireplace",
    "WeaponsRack": "Weapons rack",
}
BLOCKS = ("SingleBlockedSquare", "DoubleBlockedSquare")
DOORS = ("Door", "OpenDoor", "Portcullis", "DoorIn", "DoorOut")
SECRET_DOORS = ("SecretDoor", "SecretDoorAlternate")
MARKS = {letter: f"Letter{letter}" for letter in "ABCDEFGHIJKLM"}
MARKS |= {str(number): f"Number{number}" for number in range(1, 12)}
"""The marks to label notes with. The standard icons stop at M and at 11."""
FOREIGN = "heroscribe:"
"""A marker's `template` is this and the id that it was imported from."""

ROTATIONS = ("downward", "rightward", "upward", "leftward")
"""Each is a quarter turn anticlockwise from the one before."""
SIDES = ((0, -1), (-1, 0), (0, 1), (1, 0))
"""A side that is north when unrotated goes to these in turn."""
COMPASS: tuple[Facing, ...] = ("north", "west", "south", "east")

_SIZES = {
    id: size
    for size, ids in {
        (1, 2): DOORS,
        (2, 1): ("DoubleBlockedSquare", "FrozenHorror", "GiantWolf"),
        (2, 2): ("Stairway",),
        (2, 3): ("Tomb", "Rack"),
        (3, 1): ("Bookcase", "Cupboard", "Fireplace", "WeaponsRack"),
        (3, 2): ("Table", "AlchemistsBench", "SorcerersTable"),
    }.items()
    for id in ids
}
_SCENERY = re.compile(
    r"(?:door|doorway|gate|trap|pit|room|stairs?|stairway|corridor|entrance|tunnel[a-c]?|trap[ab]"
    r"|ice|river|slide|ledge|vault|chasm|quicksand|stalactite|axe|boulder|burst|mist|fog|arrow"
    r"|cloudofchaos|surface|seatofpower|sanctum|wanderingmonster|coffin|forge|throne|key|dice"
    r"|table|chair|chest|bed|bench|barrel|crate|altar|statue|pillar|well|fountain|bridge|wall"
    r"|rock|block|square|tile|mirror|ladder|lever|torch|rug|carpet)s?(?:alternate)?[\dx_]*$",
    re.IGNORECASE,
)
"""How the ids of tiles, traps, doors and furnishings end."""
_SIZE_IN_ID = re.compile(r"(?<!\d)([1-9])x([1-9])$")
_MARK = re.compile(r"Letter([A-Z])|Number(\d\d?(?:-\d\d?)?)")

REMARK = Remark(
    "This is a European quest, so its monsters have European stats: 1 Body each, but for Ogres "
    "and those that were never sold in Europe."
)
_STATS = {
    "Abomination": {"body": 1},
    "Zombie": {"move": 4},
    "Mummy": {"body": 1},
    "Dread Warrior": {"move": 6, "attack": 3, "body": 1},
    "Gargoyle": {"defense": 4, "body": 1},
    "Dread Sorcerer": {"body": 1},
    "Ogre Warrior": {"defense": 5},
    "Ogre Champion": {"defense": 5},
    "Ogre Commander": {"defense": 6},
    "Ogre Lord": {"defense": 6},
}
"""Where they differ from the catalog's, by figure. An Ogre's Body varies from quest to quest."""


def size_of(id: str, turns: int = 0) -> tuple[int, int]:
    """An icon's width and height. One whose size is not known takes one square."""
    width, height = _SIZES.get(id, (1, 1))
    stated = _SIZE_IN_ID.search(id)
    if stated:
        width, height = map(int, stated.groups())
    return (height, width) if turns % 2 else (width, height)


def may_be_a_foe(id: str) -> bool:
    """Whether an icon that the console has no rules for could be a monster's."""
    return id not in HEROES and not _SCENERY.search(id)


def front_of(id: str, turns: int) -> int:
    """The side that an icon faces. Unrotated that is south, but the cupboard is drawn reversed."""
    return turns if id == "Cupboard" else (turns + 2) % 4


def next_to(square: Square, side: int) -> Square:
    """The neighbour on one of the `SIDES`."""
    dx, dy = SIDES[side % 4]
    return square[0] + dx, square[1] + dy


def mark_of(id: str) -> str:
    """The letter or number that an icon shows, or ""."""
    found = _MARK.fullmatch(id)
    return found[1] or found[2] if found else ""


def label_of(id: str) -> str:
    """An id in words, such as "Swinging Axe"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[a-z]{2})(?=\d)", " ", id)


def name_in(text: str) -> str:
    """Text as a name of one short line."""
    return plain(" ".join(text.split()))[:MAX_NAME]


def extent(squares: tuple[Square, ...]) -> tuple[int, int]:
    """The width and height of a footprint."""
    return len({x for x, _ in squares}), len({y for _, y in squares})


def is_european(root: Element) -> bool:
    """Whether a file was drawn for that edition."""
    return root.get("region", "").strip().casefold() in ("europe", "eu")


def as_european(monster: Piece) -> Piece:
    """A monster of the catalog with that edition's stats."""
    differences = _STATS.get(monster.figure)
    if monster.stats is None or differences is None:
        return monster
    return monster.but(stats=monster.stats.but(**differences))
