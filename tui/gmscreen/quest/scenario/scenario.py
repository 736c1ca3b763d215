"""A quest as it stands on the board, whether it was rolled, drawn or imported."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeVar

from gmscreen.base.frozen import Frozen, Ordered, changed, dropped, patched
from gmscreen.maps.chart import Square
from gmscreen.quest.scenario.board import CORRIDOR, Board
from gmscreen.quest.scenario.parts import STAIRS, Door, Find, Note, Piece, PieceKind, Room
from gmscreen.quest.scenario.story import Goal, Story


class Changes(Frozen):
    """The differences between two scenarios. `dropped` are ids and room letters."""

    rooms: Ordered[str, Room] = {}
    doors: tuple[Door, ...] = ()
    pieces: tuple[Piece, ...] = ()
    notes: tuple[Note, ...] = ()
    rock: tuple[Square, ...] | None = None
    dropped: tuple[str, ...] = ()
    story: Story | None = None
    wandering: Piece | None = None


class Placed(Changes):
    """Event: the generator changed the board."""

    kind: Literal["placed"] = "placed"


class Edited(Changes):
    """Event: the GM changed the board, or a change that the GM made outlived a reroll."""

    kind: Literal["edited"] = "edited"


C = TypeVar("C", bound=Changes)


@dataclass(frozen=True)
class Scenario:
    """The rooms in use by letter, and doors, pieces and notes by id. Without a story it is a draft.

    `rock` is the squares of the corridor, or of rooms in use, that are solid.
    """

    rooms: Mapping[str, Room] = field(default_factory=dict)
    doors: Mapping[str, Door] = field(default_factory=dict)
    pieces: Mapping[str, Piece] = field(default_factory=dict)
    story: Story | None = None
    wandering: Piece | None = None
    notes: Mapping[str, Note] = field(default_factory=dict)
    rock: frozenset[Square] = frozenset()

    def after(self, changes: Changes) -> "Scenario":
        """The scenario with some changes made."""
        gone = changes.dropped
        wandering = changes.wandering or self.wandering
        return Scenario(
            patched(self.rooms, changes.rooms, gone),
            patched(self.doors, {door.id: door for door in changes.doors}, gone),
            patched(self.pieces, {piece.id: piece for piece in changes.pieces}, gone),
            changes.story or self.story,
            None if wandering and wandering.id in gone else wandering,
            patched(self.notes, {note.id: note for note in changes.notes}, gone),
            self.rock if changes.rock is None else frozenset(changes.rock),
        )

    def difference(self, later: "Scenario", event: type[C]) -> C:
        """The event that turns this scenario into a later one."""
        gone = dropped(self.rooms, later.rooms)
        gone += dropped(self.doors, later.doors)
        gone += dropped(self.pieces, later.pieces)
        gone += dropped(self.notes, later.notes)
        if self.wandering and not later.wandering:
            gone += (self.wandering.id,)
        return event(
            rooms=changed(self.rooms, later.rooms),
            doors=tuple(changed(self.doors, later.doors).values()),
            pieces=tuple(changed(self.pieces, later.pieces).values()),
            notes=tuple(changed(self.notes, later.notes).values()),
            rock=None if later.rock == self.rock else tuple(sorted(later.rock)),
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

    def uses(self, area: str) -> bool:
        """Whether an area is part of the quest, and not solid rock."""
        return area == CORRIDOR or area in self.rooms

    def has_floor(self, board: Board, square: Square) -> bool:
        """Whether a square of the board is part of the quest."""
        return self.uses(board.area[square]) and square not in self.rock

    def blocked(self, board: Board) -> int:
        """The squares that are rock or have a block on them, as a mask."""
        blocks = (square for piece in self.of_kind("block") for square in piece.squares)
        return board.mask(blocks) | board.mask(self.rock)

    def doors_of(self, board: Board, area: str) -> list[Door]:
        """The doors in an area's walls."""
        squares = board.squares[area]
        return [door for door in self.doors.values() if not squares.isdisjoint(door.edge)]

    @property
    def start(self) -> Piece | None:
        """Where the heroes begin."""
        return self.pieces.get(STAIRS)

    @property
    def goal(self) -> Goal | None:
        """What wins the quest, if the console can tell."""
        return self.story.goal if self.story else None

    @property
    def twists(self) -> list[Note]:
        """The notes that have a twist and a place for it, by their marks."""
        notes = (note for note in self.notes.values() if note.twist and note.squares)
        return sorted(notes, key=lambda note: (note.mark, note.id))

    @property
    def villain(self) -> Piece | None:
        """The monster that the story is about."""
        return self.pieces.get(self.story.villain) if self.story else None

    @property
    def villains_short_name(self) -> str:
        """Without its title, unless the GM has renamed it. It is empty if there is no villain."""
        villain, persona = self.villain, self.story and self.story.persona
        if villain is None:
            return ""
        return persona.name if persona and villain.name == persona.full_name else villain.name

    def caches(self, area: str) -> list[Piece]:
        """The chests and other furniture of an area that have something in them."""
        pieces = self.by_area.get(area, ())
        return [piece for piece in pieces if piece.loot and piece.kind in ("furniture", "trap")]

    def treasure_in(self, area: str) -> list[Find]:
        """What searches of an area can find."""
        loose = self.rooms[area].finds if area in self.rooms else ()
        return [*loose, *(find for cache in self.caches(area) for find in cache.loot)]

    @property
    def finds(self) -> list[Find]:
        """All that there is to find, in rooms, in furniture and on figures."""
        loose = [find for room in self.rooms.values() for find in room.finds]
        return loose + [find for piece in self.pieces.values() for find in piece.loot]


@dataclass(frozen=True)
class Seen:
    """The squares, doors and pieces that the players have seen, which placement leaves alone."""

    squares: frozenset[Square] = frozenset()
    ids: frozenset[str] = frozenset()
