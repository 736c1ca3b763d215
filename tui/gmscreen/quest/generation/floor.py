"""Giving pieces their squares in one area, so that none blocks a door or splits the floor."""

from collections.abc import Iterable, Sequence

from gmscreen.quest.scenario.board import Board, bits, lowest
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.scenario.scenario import Scenario, Seen
from gmscreen.rolling.chance import Chance


class Floor:
    """One room, or the corridor, as it fills up."""

    def __init__(
        self, board: Board, area: str, doorways: int, old: Scenario, seen: Seen, seed: int
    ) -> None:
        self.placed: dict[str, Piece] = {}
        self.all = board.floor[area]
        self.doorways = doorways & self.all
        self.taken = 0
        self.solid = 0
        self.board = board
        self.area = area
        self._old = old
        self._seen = seen
        self._seed = seed
        self._solids: list[int] = []
        self._was_taken = 0
        for piece in old.by_area.get(area, ()):
            self._was_taken |= board.mask(piece.squares)
        self._in_sight = board.mask(seen.squares)

    def fixed(self, piece: Piece) -> bool:
        """Whether the GM put the piece where it is, or the players have seen it there."""
        old = self._old.pieces.get(piece.id)
        return old is not None and (old.pinned or old.id in self._seen.ids)

    def keep(self, pieces: Iterable[Piece]) -> None:
        """Leave on their old squares those pieces that can stay."""
        for piece in pieces:
            old = self._old.pieces.get(piece.id)
            if piece.id in self.placed or not old or not old.squares or old.area != self.area:
                continue
            mask = self.board.mask(old.squares)
            if mask & self.taken:
                continue
            if old.pinned:
                self._put(piece.but(pinned=True), mask)
            elif self.fits(piece, mask):
                self._put(piece, mask)

    def place(self, piece: Piece, places: Sequence[int], preferred: Sequence[int] = ()) -> bool:
        """Put a piece on the first of its places that disturbs least. False if none fits.

        `preferred` are the parts of the floor where it belongs, best first.
        """
        if piece.id in self.placed:
            return True
        shuffled = Chance(self._seed, piece.id).rotated(places)
        free = [mask for mask in shuffled if not mask & self.taken]
        avoided = self.doorways | self._was_taken
        if self.all & ~self._in_sight:
            avoided |= self._in_sight
        for shunned in (*(avoided | ~part for part in preferred), avoided, self.doorways, 0):
            for mask in free:
                if not mask & shunned and self.fits(piece, mask):
                    self._put(piece, mask)
                    return True
        return False

    def squeeze_in(self, piece: Piece, places: Sequence[int]) -> bool:
        """Place a piece, if need be by moving figures and traps that are not fixed."""
        if self.place(piece, places):
            return True
        loose = {
            self.board.mask(other.squares): other
            for other in self.placed.values()
            if len(other.squares) == 1 and not other.solid and not self.fixed(other)
        }
        immovable = self.taken & ~sum(loose)
        free = self.all & ~self.taken
        for mask in sorted(places, key=lambda mask: (mask & self.taken).bit_count()):
            if mask & immovable or free.bit_count() < mask.bit_count():
                continue
            if not self.fits(piece, mask):
                continue
            in_the_way = [self.placed.pop(loose[bit].id) for bit in bits(mask & self.taken)]
            self._put(piece, mask)
            for other in in_the_way:
                self.place(other, list(bits(self.all)))
            return True
        return False

    def wait(self, piece: Piece) -> None:
        """Keep a piece that has no room off the board."""
        self.placed[piece.id] = piece

    def fits(self, piece: Piece, mask: int) -> bool:
        """Whether the floor stays whole, with doorways clear and solid pieces within reach."""
        if not piece.solid:
            return True
        if mask & self.doorways:
            return False
        adjacency = self.board.walled
        free = self.all & ~self.solid & ~mask
        if adjacency.flood(lowest(free), free) != free:
            return False
        return all(adjacency.step(solid) & free for solid in (mask, *self._solids))

    def _put(self, piece: Piece, mask: int) -> None:
        self.placed[piece.id] = piece.but(squares=self.board.unmask(mask))
        self.taken |= mask
        if piece.solid:
            self.solid |= mask
            self._solids.append(mask)
