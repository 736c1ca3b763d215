"""What the players know of a quest or a dungeon.

It has no place for a secret: no seed, address or id.
"""

from dataclasses import dataclass
from typing import NamedTuple

from gmscreen.base.words import counted
from gmscreen.maps.chart import Chart, Square
from gmscreen.maps.shown_dice import Throw


class PartyMember(NamedTuple):
    """A member of the party. One with no `full` Body is the party's common purse."""

    name: str
    body: int
    full: int
    gold: int
    finds: tuple[str, ...]


class Carried(NamedTuple):
    """Some things of one kind.

    `barred` is the class rule against them, and gear is `spent` once its power has been used.
    """

    name: str
    quantity: int = 1
    about: str = ""
    form: str = ""
    gear: bool = False
    readied: bool = False
    barred: str = ""
    spent: bool = False

    @property
    def label(self) -> str:
        """Such as "2 Potions of Healing" or "Sleep (scroll)"."""
        name = self.name if self.quantity == 1 else counted(self.quantity, self.name)
        return f"{name} ({self.form})" if self.form else name


class KnownSpell(NamedTuple):
    """One of a hero's spells."""

    name: str
    group: str = ""
    about: str = ""
    spent: bool = False


class HeroSheet(NamedTuple):
    """A hero or an ally, with gear and effects counted in. The common purse has no `full` Body.

    A warrior has Wounds for Body, and a `profile` in place of Mind, Attack and Defend. Its
    `figures` are the same, one by one.
    """

    name: str
    body: int = 0
    full: int = 0
    mind: int = 0
    attack: int = 0
    defend: int = 0
    move: str = ""
    gold: int = 0
    items: tuple[Carried, ...] = ()
    spells: tuple[KnownSpell, ...] = ()
    effects: tuple[str, ...] = ()
    profile: str = ""
    figures: tuple[tuple[str, str], ...] = ()

    @property
    def spells_left(self) -> list[str]:
        """The names of the spells that are still to be cast."""
        return [spell.name for spell in self.spells if not spell.spent]


class MarkedMonster(NamedTuple):
    """A monster in play, and the marks and spells that are on it."""

    name: str
    effects: tuple[str, ...]


class Thing(NamedTuple):
    """Something on the board."""

    kind: str
    name: str
    squares: tuple[Square, ...]


class Telling(NamedTuple):
    """Something that happened, and the line that was read aloud."""

    text: str
    say: str = ""


@dataclass(frozen=True)
class Scene:
    """Everything for players is drawn from this."""

    title: str
    briefing: str
    facts: tuple[tuple[str, str], ...]
    chart: Chart
    here: Square
    things: tuple[Thing, ...]
    party: tuple[PartyMember, ...]
    story: tuple[Telling, ...]
    sheets: tuple[HeroSheet, ...] = ()
    throws: tuple[Throw, ...] = ()
    """The dice of the story's latest entry."""
    marked: tuple[MarkedMonster, ...] = ()
