"""A quest as it stands on the board. Everything here is stored, so it needs no table or pack to be shown."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from gmscreen.base.frozen import Frozen, changed, dropped, patched
from gmscreen.catalog.entries import Stats
from gmscreen.maps.chart import Edge, Square

PieceKind = Literal["stairs", "monster", "ally", "trap", "furniture", "block", "exit"]
GoalKind = Literal["kills", "artifact", "captive", "archenemy", "exit", "hoard"]
STAIRS = "stairs"
CHEST, TRAPPED_CHEST, FALLING_BLOCK, PIT, SPEAR = (
    "Treasure chest",
    "Trapped chest",
    "Falling block",
    "Pit",
    "Spear trap",
)


class Card(Frozen):
    """Something to find, carry or cast. `id` is its entry in the packs, if it has one."""

    name: str
    id: str = ""
    effect: str = ""
    gold: int = 0
    source: str = ""

    def __str__(self) -> str:
        return (
            f"{self.name} ({self.gold} gold)"
            if self.gold and "gold" not in self.name
            else self.name
        )


class Piece(Frozen):
    """Something that stands on the board. With no squares, it waits as a reinforcement.

    `source` is the address of the roll that gave it, `figure` the miniature, `template` its entry in the packs.
    """

    id: str
    kind: PieceKind
    name: str
    area: str
    squares: tuple[Square, ...] = ()
    source: str = ""
    figure: str = ""
    template: str = ""
    stats: Stats | None = None
    wounds: int = 0
    spells: tuple[Card, ...] = ()
    loot: tuple[Card, ...] = ()
    boss: bool = False
    note: str = ""
    stand_in: str = ""
    pinned: bool = False

    @property
    def solid(self) -> bool:
        """Whether it is, or can become, something to walk around."""
        return self.kind in ("furniture", "block") or self.name in (FALLING_BLOCK, TRAPPED_CHEST)


class Door(Frozen):
    """A door on an edge. `pinned` means that the GM put it there."""

    edge: Edge
    secret: bool = False
    pinned: bool = False

    @property
    def id(self) -> str:
        """A name that tells nothing but where it is."""
        (x1, y1), (x2, y2) = self.edge
        return f"door {x1},{y1}-{x2},{y2}"


class Room(Frozen):
    """A room in use. `doors` says of each rolled door whether it is secret."""

    doors: tuple[bool, ...] = ()
    theme: str = ""
    say: str = ""
    furniture: tuple[str, ...] = ()
    finds: tuple[Card, ...] = ()
    added: bool = False


class Goal(Frozen):
    """What wins the quest: so many `kills`, a `piece`, or the finds of a room."""

    kind: GoalKind
    name: str
    room: str
    piece: str = ""
    kills: int = 0
    added: bool = False


class Story(Frozen):
    """What the quest is about."""

    theme: str
    title: str
    briefing: str
    win: str
    reward: str
    foes: str
    goal: Goal
    hint: str = ""

    @property
    def opening(self) -> str:
        """What is read to the players before they start."""
        return f"{self.briefing} {self.hint}".strip()


class Placed(Frozen):
    """Event: the board changed. Only the differences are kept."""

    kind: Literal["placed"] = "placed"
    rooms: dict[str, Room] = {}
    doors: dict[str, Door] = {}
    pieces: dict[str, Piece] = {}
    dropped: tuple[str, ...] = ()
    story: Story | None = None
    wandering: Piece | None = None


@dataclass(frozen=True)
class Scenario:
    """The rooms in use by letter, and doors and pieces by id. It is a draft until it has a story."""

    rooms: Mapping[str, Room] = field(default_factory=dict)
    doors: Mapping[str, Door] = field(default_factory=dict)
    pieces: Mapping[str, Piece] = field(default_factory=dict)
    story: Story | None = None
    wandering: Piece | None = None

    def after(self, event: Placed) -> "Scenario":
        """The layout once the event has happened."""
        return Scenario(
            patched(self.rooms, event.rooms, event.dropped),
            patched(self.doors, event.doors, event.dropped),
            patched(self.pieces, event.pieces, event.dropped),
            event.story or self.story,
            event.wandering or self.wandering,
        )

    def difference(self, later: "Scenario") -> Placed:
        """The event that turns this layout into a later one."""
        gone = (
            dropped(self.rooms, later.rooms)
            + dropped(self.doors, later.doors)
            + dropped(self.pieces, later.pieces)
        )
        return Placed(
            rooms=changed(self.rooms, later.rooms),
            doors=changed(self.doors, later.doors),
            pieces=changed(self.pieces, later.pieces),
            dropped=gone,
            story=None if later.story == self.story else later.story,
            wandering=None if later.wandering == self.wandering else later.wandering,
        )

    @cached_property
    def by_area(self) -> dict[str, list[Piece]]:
        """The pieces in each room and in the corridor."""
        areas: dict[str, list[Piece]] = {}
        for piece in self.pieces.values():
            areas.setdefault(piece.area, []).append(piece)
        return areas

    def of_kind(self, *kinds: PieceKind) -> list[Piece]:
        """The pieces of some kinds."""
        return [piece for piece in self.pieces.values() if piece.kind in kinds]


@dataclass(frozen=True)
class Seen:
    """What the players have seen, which placement must leave alone: squares, and ids of doors and pieces."""

    squares: frozenset[Square] = frozenset()
    ids: frozenset[str] = frozenset()


def stat_line(stats: Stats) -> str:
    """Such as "Move 8 · Attack 3 · Defend 2 · Body 1 · Mind 2"."""
    move = f"{stats.movement_dice}D6" if stats.movement_dice else stats.move or 0
    return f"Move {move} · Attack {stats.attack} · Defend {stats.defense} · Body {stats.body} · Mind {stats.mind}"
