"""Setting the board. Placement is not a roll: it starts from the old layout and moves only what it must."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from gmscreen.base.errors import GmError
from gmscreen.maps.chart import apart
from gmscreen.quest.generation.contents import Contents, in_area
from gmscreen.quest.generation.corridors import lay_corridors
from gmscreen.quest.generation.doors import hang_doors
from gmscreen.quest.generation.floor import Floor
from gmscreen.quest.generation.steps import Plan, area_of, room_address
from gmscreen.quest.scenario.board import CORRIDOR, Board, footprints
from gmscreen.quest.scenario.box import Box
from gmscreen.quest.scenario.scenario import (
    CHEST,
    STAIRS,
    TRAPPED_CHEST,
    Door,
    Goal,
    Piece,
    Room,
    Scenario,
    Seen,
)

_MOVED_OUT = "moved out of the stairs' room (added)"
_ORDER = ("stairs", "exit", "trap", "ally", "monster")


def _is_rethemed(old: Room | None, new: Room | None) -> bool:
    return old is None or new is None or (old.theme, old.furniture) != (new.theme, new.furniture)


def crowded_out(old: Scenario, new: Scenario) -> Iterator[Piece]:
    """The pieces that the rolls still give, but that have lost their place on the board."""
    for piece in old.pieces.values():
        if piece.id in new.pieces:
            if piece.squares and not new.pieces[piece.id].squares:
                yield piece
        elif piece.kind == "furniture":
            home = area_of(piece.source)
            if not _is_rethemed(old.rooms.get(home), new.rooms.get(home)):
                yield piece


class Placer:
    """Turns a plan into a layout. Without a goal it makes a draft: no stairs and no blocked squares."""

    def __init__(
        self, board: Board, box: Box, plan: Plan, old: Scenario, seen: Seen, seed: int
    ) -> None:
        self._board, self._box, self._plan, self._old, self._seen, self._seed = (
            board,
            box,
            plan,
            old,
            seen,
            seed,
        )
        self._rooms = {
            letter: room.but(finds=tuple(plan.contents[letter].finds))
            for letter, room in plan.rooms.items()
        }
        self._wanted = {area: list(contents.pieces) for area, contents in plan.contents.items()}

    def lay_out(self, goal: Goal | None) -> Scenario:
        """The layout, still without its story."""
        homes = self._stair_rooms(goal) if goal else []
        doors = hang_doors(self._board, self._rooms, self._old, self._seen, self._seed)
        self._follow_moves()
        doorways = self._board.mask(square for door in doors.values() for square in door.edge)
        floors = {
            area: Floor(self._board, area, doorways, self._old, self._seen, self._seed)
            for area in self._wanted
        }
        lay_corridors(
            floors[CORRIDOR], self._wanted[CORRIDOR], self._old, self._seen, shut=goal is not None
        )
        if goal:
            home = self._farthest(homes, goal, doors.values(), floors[CORRIDOR])
            self._wanted[home].append(Piece(id=STAIRS, kind="stairs", name="Stairs", area=home))
        furniture = self._old_furniture()
        for letter in self._rooms:
            self._fill(floors[letter], furniture.get(letter, []))
        self._furnish(floors, furniture)
        pieces = {
            id: piece
            for floor in floors.values()
            for id, piece in self._with_stand_ins(floor).items()
        }
        return Scenario(self._rooms, doors, pieces, wandering=self._plan.wandering)

    def _stair_rooms(self, goal: Goal) -> list[str]:
        """The rooms that may hold the stairs. If none will do, an entrance is added or a room is cleared."""
        contents, stairs = self._plan.contents, self._old.pieces.get(STAIRS)
        others = [letter for letter in self._rooms if letter != goal.room]
        unused = [letter for letter in self._board.rooms if letter not in self._rooms]
        meant: set[str] = set()
        if stairs and (stairs.pinned or STAIRS in self._seen.ids):
            home = stairs.area
            meant = {piece.id for piece in self._old.by_area[home]} | self._plan.edited
        elif quiet := [
            letter
            for letter in others
            if False in self._rooms[letter].doors and not contents[letter].perils
        ]:
            return quiet
        elif (
            stairs
            and stairs.area in unused
            and self._old.rooms[stairs.area].added
            and self._same_goal_room(goal)
        ):
            home = stairs.area
        elif unused:
            corner = min(self._board.squares[goal.room])
            home = max(unused, key=lambda letter: apart(min(self._board.squares[letter]), corner))
        else:
            home = min(
                others,
                key=lambda letter: (all(self._rooms[letter].doors), len(contents[letter].perils)),
            )
        if home in unused:
            self._rooms[home] = Room(
                doors=(False,),
                theme="Entrance",
                say="The stair ends in a bare, cold landing.",
                added=True,
            )
        perils = [
            p for p in contents.get(home, Contents(home)).perils if not meant & {p.id, p.source}
        ]
        self._wanted[home] = [piece for piece in self._wanted.get(home, ()) if piece not in perils]
        self._wanted[CORRIDOR] += [
            in_area(piece, CORRIDOR).but(note=_MOVED_OUT) for piece in perils
        ]
        return [home]

    def _same_goal_room(self, goal: Goal) -> bool:
        return self._old.story is not None and self._old.story.goal.room == goal.room

    def _farthest(
        self, rooms: list[str], goal: Goal, doors: Iterable[Door], corridor: Floor
    ) -> str:
        """The room that is the longest walk from the goal; on a tie, the one that has the stairs now."""
        board, stairs = self._board, self._old.pieces.get(STAIRS)
        blocks = board.mask(
            piece.squares[0] for piece in corridor.placed.values() if piece.kind == "block"
        )
        rings = board.ways(door.edge for door in doors).rings(board.floor[goal.room], ~blocks)

        def distance(letter: str) -> int:
            return next(
                (steps for steps, ring in enumerate(rings) if ring & board.floor[letter]), 0
            )

        return max(
            rooms,
            key=lambda letter: (distance(letter), stairs is not None and stairs.area == letter),
        )

    def _follow_moves(self) -> None:
        """A piece that the GM moved to another area stays there."""
        for area, pieces in self._wanted.items():
            for piece in list(pieces):
                old = self._old.pieces.get(piece.id)
                if old and old.pinned and old.area != area and old.area in self._wanted:
                    pieces.remove(piece)
                    self._wanted[old.area].append(in_area(piece, old.area))

    def _old_furniture(self) -> dict[str, list[Piece]]:
        """The furniture of rooms whose theme stands, by the room it is in now."""
        kept: dict[str, list[Piece]] = {}
        for piece in self._old.of_kind("furniture"):
            if piece.area in self._rooms and not self._rethemed(area_of(piece.source)):
                kept.setdefault(piece.area, []).append(piece)
        return kept

    def _rethemed(self, letter: str) -> bool:
        return _is_rethemed(self._old.rooms.get(letter), self._rooms.get(letter))

    def _fill(self, floor: Floor, furniture: list[Piece]) -> None:
        pieces = sorted(
            self._wanted[floor.area], key=lambda piece: (_ORDER.index(piece.kind), not piece.boss)
        )
        floor.keep(filter(floor.fixed, [*pieces, *furniture]))
        singles = footprints(self._board, floor.area, 1, 1)
        # Figures can wait as reinforcements, so the rest goes first and may push them aside.
        for kinds in (("stairs",), ("exit", "trap"), ("ally", "monster")):
            batch = [piece for piece in pieces if piece.kind in kinds]
            floor.keep(batch)
            for piece in batch:
                places = (
                    footprints(self._board, floor.area, 2, 2) if piece.id == STAIRS else singles
                )
                if floor.place(piece, places):
                    continue
                if piece.id == STAIRS:
                    raise GmError(f"The stairs would not fit in room {floor.area}.")
                floor.wait(piece)

    def _furnish(self, floors: dict[str, Floor], old: dict[str, list[Piece]]) -> None:
        """Share the box's furniture out: what stands already, then one piece at a time to each newly themed room."""
        used = Counter(
            CHEST
            for floor in floors.values()
            for p in floor.placed.values()
            if p.name == TRAPPED_CHEST
        )
        standing = [piece for pieces in old.values() for piece in pieces]
        used.update(piece.name for piece in standing if piece.id in floors[piece.area].placed)
        wishes = [self._wishes(letter) for letter in self._rooms if self._rethemed(letter)]
        new = [piece for turn in zip_longest(*wishes) for piece in turn if piece]

        def in_stock(piece: Piece) -> bool:
            stock = self._box.furniture.get(piece.name)
            return stock is not None and used[piece.name] < stock.count

        def unplaced(pieces: list[Piece]) -> Iterator[tuple[Piece, Floor]]:
            for piece in pieces:
                floor = floors[piece.area]
                if in_stock(piece) and piece.id not in floor.placed:
                    yield piece, floor

        # All that can stay does so first, or a piece that has to move could take another's squares.
        for piece, floor in unplaced(standing):
            floor.keep([piece])
            used[piece.name] += piece.id in floor.placed
        for piece, floor in unplaced(standing):
            places = footprints(self._board, piece.area, *self._box.furniture[piece.name].size)
            used[piece.name] += floor.squeeze_in(piece.but(pinned=False), places)
        for piece, floor in unplaced(new):
            floor.keep([piece])
            width, height = self._box.furniture[piece.name].size
            crowded = 2 * (floor.solid.bit_count() + width * height) > floor.all.bit_count()
            places = [] if crowded else footprints(self._board, piece.area, width, height)
            used[piece.name] += floor.place(piece, places)

    def _wishes(self, letter: str) -> list[Piece]:
        source = f"{room_address(letter)}/theme"
        return [
            Piece(
                id=f"{source}#{name}-{number}",
                kind="furniture",
                name=name,
                area=letter,
                source=source,
            )
            for number, name in enumerate(self._rooms[letter].furniture, 1)
        ]

    def _with_stand_ins(self, floor: Floor) -> dict[str, Piece]:
        monsters = [piece for piece in floor.placed.values() if piece.kind == "monster"]
        monsters.sort(key=lambda piece: (not piece.boss, piece.id))
        advice = self._box.stand_ins([piece.figure for piece in monsters])
        return floor.placed | {
            p.id: p.but(stand_in=text) for p, text in zip(monsters, advice, strict=True) if text
        }
