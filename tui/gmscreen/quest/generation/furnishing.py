"""Sharing the box's furniture out among the rooms."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from gmscreen.quest.generation.floor import Floor
from gmscreen.quest.generation.steps import area_of, room_address
from gmscreen.quest.scenario.board import Board, footprints
from gmscreen.quest.scenario.box import Box
from gmscreen.quest.scenario.parts import Piece, Room
from gmscreen.quest.scenario.scenario import Scenario


def is_rethemed(old: Room | None, new: Room | None) -> bool:
    """Whether a room's furniture is to be chosen afresh."""
    return old is None or new is None or (old.theme, old.furniture) != (new.theme, new.furniture)


class Furnisher:
    """`standing` is the furniture of rooms whose theme stands, by the room that it is in now."""

    def __init__(self, board: Board, box: Box, rooms: Mapping[str, Room], old: Scenario) -> None:
        self._board = board
        self._box = box
        self._rooms = rooms
        self._old = old
        self._used = Counter[str]()
        self.standing: dict[str, list[Piece]] = {}
        for piece in old.of_kind("furniture"):
            if piece.area in rooms and not self._is_rethemed(area_of(piece.source)):
                self.standing.setdefault(piece.area, []).append(piece)

    def furnish(self, floors: Mapping[str, Floor]) -> None:
        """Place what stands already, then one piece at a time in each newly themed room."""
        for floor in floors.values():
            looks = (piece.disguised or piece for piece in floor.placed.values())
            self._used.update(piece.figure for piece in looks if piece.kind == "furniture")
        standing = [piece for pieces in self.standing.values() for piece in pieces]
        standing.sort(key=lambda piece: not floors[piece.area].fixed(piece))

        # All that can stay does so first, or a piece that has to move could take another's squares.
        for piece, floor in self._unplaced(standing, floors):
            floor.keep([piece])
            self._used[piece.figure] += piece.id in floor.placed
        for piece, floor in self._unplaced(standing, floors):
            places = footprints(self._board, piece.area, *self._box.furniture[piece.figure].size)
            self._used[piece.figure] += floor.squeeze_in(piece.but(pinned=False), places)
        for piece, floor in self._unplaced(self._wishes(floors), floors):
            floor.keep([piece])
            width, height = self._box.furniture[piece.figure].size
            crowded = 2 * (floor.solid.bit_count() + width * height) > floor.all.bit_count()
            places = [] if crowded else footprints(self._board, piece.area, width, height)
            self._used[piece.figure] += floor.place(piece, places)

    def _unplaced(
        self, pieces: Sequence[Piece], floors: Mapping[str, Floor]
    ) -> Iterator[tuple[Piece, Floor]]:
        for piece in pieces:
            stock = self._box.furniture.get(piece.figure)
            floor = floors[piece.area]
            if stock and self._used[piece.figure] < stock.count and piece.id not in floor.placed:
                yield piece, floor

    def _is_rethemed(self, letter: str) -> bool:
        return is_rethemed(self._old.rooms.get(letter), self._rooms.get(letter))

    def _wishes(self, floors: Mapping[str, Floor]) -> list[Piece]:
        """Each newly themed room's first piece, then each one's second, and so on."""
        rethemed = filter(self._is_rethemed, self._rooms)
        wishes = [list(self._wishes_of(floors[letter])) for letter in rethemed]
        return [piece for turn in zip_longest(*wishes) for piece in turn if piece]

    def _wishes_of(self, floor: Floor) -> Iterator[Piece]:
        """What a room's theme calls for. A trapped chest is the theme's chest, not one more."""
        source = f"{room_address(floor.area)}/theme"
        disguises = [piece.trap.disguise for piece in floor.placed.values() if piece.trap]
        for number, name in enumerate(self._rooms[floor.area].furniture, 1):
            if name in disguises:
                disguises.remove(name)
                continue
            id = f"{source}#{name}-{number}"
            yield Piece(
                id=id, kind="furniture", name=name, figure=name, area=floor.area, source=source
            )
