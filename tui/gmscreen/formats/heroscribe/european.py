"""The European edition's monsters, for files with `region="Europe"`."""

from xml.etree.ElementTree import Element

from gmscreen.formats.imported import Remark
from gmscreen.quest.scenario.parts import Piece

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


def is_european(root: Element) -> bool:
    """Whether a file was drawn for that edition."""
    return root.get("region", "").strip().casefold() in ("europe", "eu")


def as_european(monster: Piece) -> Piece:
    """A monster of the catalog with that edition's stats."""
    differences = _STATS.get(monster.figure)
    if monster.stats is None or differences is None:
        return monster
    return monster.but(stats=monster.stats.but(**differences))
