"""A quest in play: the deeds done at the table, and where they leave the party."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Literal

from gmscreen.base.append_only import AppendOnly
from gmscreen.base.frozen import Frozen
from gmscreen.catalog.fighter import Fighter
from gmscreen.maps.chart import Square
from gmscreen.quest.scenario.scenario import Card, Piece

PARTY = "The party"
Sought = Literal["traps", "secret doors"]


class Attempt(Frozen):
    """What was tried, for a deed that rolls dice, so that it can be settled again when they are overridden."""

    what: Literal["treasure", "spring", "disarm"]
    hero: str
    square: Square
    trap: str = ""


class Played(Frozen):
    """Event: one deed, with all its consequences. A deed with the number of an earlier one replaces it.

    `text` and `say` are public. `wounds` are added to heroes by name and to monsters by id; `gold`, `finds` and
    `used` are the `hero`'s. `forgotten` names pieces and finds that a reroll has replaced with new ones.
    """

    kind: Literal["played"] = "played"
    number: int
    text: str = ""
    say: str = ""
    attempt: Attempt | None = None
    party: tuple[Fighter, ...] | None = None
    joined: tuple[Fighter, ...] = ()
    revealed: tuple[Square, ...] = ()
    opened: tuple[str, ...] = ()
    found: tuple[str, ...] = ()
    spent: dict[str, Literal["sprung", "gone"]] = {}
    sought: dict[Sought, tuple[Square, ...]] = {}
    searched: str = ""
    taken: tuple[str, ...] = ()
    wounds: dict[str, int] = {}
    arrived: Piece | None = None
    hero: str = PARTY
    gold: int = 0
    finds: tuple[Card, ...] = ()
    used: tuple[Card, ...] = ()
    won: bool | None = None
    forgotten: tuple[str, ...] = ()


@dataclass(frozen=True)
class Play:
    """The sum of the deeds. `searched` holds pairs of area and hero; `here` is a square of the latest reveal."""

    deeds: AppendOnly[Played] = field(default_factory=AppendOnly)
    party: tuple[Fighter, ...] = ()
    here: Square | None = None
    revealed: frozenset[Square] = frozenset()
    opened: frozenset[str] = frozenset()
    found: frozenset[str] = frozenset()
    spent: Mapping[str, str] = field(default_factory=dict)
    sought: Mapping[Sought, frozenset[Square]] = field(default_factory=dict)
    searched: frozenset[tuple[str, str]] = frozenset()
    taken: frozenset[str] = frozenset()
    wounds: Mapping[str, int] = field(default_factory=dict)
    arrivals: tuple[Piece, ...] = ()
    gold: Mapping[str, int] = field(default_factory=dict)
    finds: tuple[tuple[str, Card], ...] = ()
    won: bool = False

    @property
    def started(self) -> bool:
        """Whether the players have seen anything."""
        return self.here is not None

    @property
    def next_number(self) -> int:
        """The number that the next deed takes."""
        return len(self.deeds) + 1

    def before(self, number: int) -> "Play":
        """The state just before a deed."""
        return reduce(Play.after, list(self.deeds)[: number - 1], Play())

    def after(self, deed: Played) -> "Play":
        """The state once a deed is done."""
        if deed.number < self.next_number:
            return reduce(
                Play.after,
                [deed if old.number == deed.number else old for old in self.deeds],
                Play(),
            )
        play = self._forgetting(set(deed.forgotten)) if deed.forgotten else self
        party = (self.party if deed.party is None else deed.party) + deed.joined
        wounds = {
            **play.wounds,
            **{hero.name: hero.wounds for hero in (deed.party or ()) + deed.joined},
        }
        wounds |= {who: max(0, wounds.get(who, 0) + more) for who, more in deed.wounds.items()}
        finds = [*self.finds, *((deed.hero, card) for card in deed.finds)]
        for card in deed.used:
            if (deed.hero, card) in finds:
                finds.remove((deed.hero, card))
        sought = {
            what: self.sought.get(what, frozenset()).union(squares)
            for what, squares in deed.sought.items()
        }
        return Play(
            deeds=self.deeds.plus(deed),
            party=party,
            here=deed.revealed[0] if deed.revealed else self.here,
            revealed=self.revealed.union(deed.revealed) if deed.revealed else self.revealed,
            opened=self.opened.union(deed.opened),
            found=play.found.union(deed.found),
            spent={**play.spent, **deed.spent},
            sought={**self.sought, **sought},
            searched=self.searched | {(deed.searched, deed.hero)}
            if deed.searched
            else self.searched,
            taken=play.taken.union(deed.taken),
            wounds=wounds,
            arrivals=self.arrivals + ((deed.arrived,) if deed.arrived else ()),
            gold={**self.gold, deed.hero: self.gold.get(deed.hero, 0) + deed.gold},
            finds=tuple(finds),
            won=self.won if deed.won is None else deed.won,
        )

    def _forgetting(self, ids: set[str]) -> "Play":
        return replace(
            self,
            found=self.found - ids,
            taken=self.taken - ids,
            spent={id: how for id, how in self.spent.items() if id not in ids},
            wounds={id: wounds for id, wounds in self.wounds.items() if id not in ids},
        )

    def body(self, who: Fighter | Piece) -> int:
        """The Body that a hero or a monster has left."""
        return max(
            0,
            full_body(who)
            - self.wounds.get(who.name if isinstance(who, Fighter) else who.id, who.wounds),
        )

    def carried(self, hero: str) -> list[Card]:
        """What a hero, or the party as a whole, has found and not used."""
        return [card for holder, card in self.finds if holder == hero]


def full_body(who: Fighter | Piece) -> int:
    """Body when unhurt. A monster that is in no pack has 1."""
    return who.stats.body if who.stats else 1


def find_id(card: Card) -> str:
    """What marks a card as taken."""
    return f"{card.source}#{card.name}"
