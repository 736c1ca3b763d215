"""All that the players' page shows. Like a scene, it has no place for a secret."""

from dataclasses import dataclass
from typing import NamedTuple

from gmscreen.base.words import Fact
from gmscreen.maps.scene import HeroSheet, Scene
from gmscreen.maps.shown_dice import Throw


class ShownRoll(NamedTuple):
    """A note or a roll that the GM has shown."""

    text: str
    throws: tuple[Throw, ...] = ()


class WareVerdict(NamedTuple):
    """What a ware would do for one hero, or why they cannot use it, and the gold they lack."""

    hero: str
    gains: tuple[str, ...]
    losses: tuple[str, ...]
    barred: str
    short: int


class WareForSale(NamedTuple):
    """Something that the armoury sells, on a `shelf` with others of its kind."""

    shelf: str
    name: str
    price: int
    about: str
    advice: tuple[WareVerdict, ...]


class Tale(NamedTuple):
    """A quest that has ended."""

    title: str
    outcome: str
    facts: tuple[Fact, ...]


@dataclass(frozen=True)
class Interlude:
    """The time between quests."""

    sheets: tuple[HeroSheet, ...]
    offers: tuple[WareForSale, ...]
    tales: tuple[Tale, ...]
    totals: tuple[Fact, ...]


@dataclass(frozen=True)
class PlayersPage:
    """What is in `front` of the players, if anything is yet, and what the GM has shown them."""

    front: Scene | Interlude | None = None
    shown: tuple[ShownRoll, ...] = ()
