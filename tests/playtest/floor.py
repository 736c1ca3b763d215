"""Walls, doors and sight as the referee knows them: from the scenario, not from the kernel."""

from fractions import Fraction


def apart(one, other):
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def crossings(start, end):
    """The pairs of squares between which a line from centre to centre passes.

    At a corner, the two are diagonal neighbours.
    """
    steps = {}
    for axis in (0, 1):
        length = end[axis] - start[axis]
        for line in range(abs(length)):
            when = Fraction(2 * line + 1, 2 * abs(length))
            steps.setdefault(when, [0, 0])[axis] = 1 if length > 0 else -1
    for _, (dx, dy) in sorted(steps.items()):
        following = (start[0] + dx, start[1] + dy)
        yield start, following
        start = following


class Floor:
    def __init__(self, quest):
        scenario, play = quest.scenario, quest.play
        self.area = quest.board.area
        self.rock = {square for square in self.area if not scenario.has_floor(quest.board, square)}
        self.furniture = set()
        self.stairs = set()
        self.ways_out = set()
        self.pits = set()
        self.armed = {}
        self.seen = set(play.revealed)
        self.known = set(play.found)
        self.open = {
            frozenset(door.edge)
            for door in scenario.doors.values()
            if door.id in play.opened or (not door.secret and play.revealed.issuperset(door.edge))
        }
        for piece in scenario.pieces.values():
            self._lay(piece, play.spent.get(piece.id), quest.board)

    def _lay(self, piece, spent, board):
        if piece.kind == "trap" and piece.disguised:
            self.furniture.update(piece.squares)
        if spent == "gone":
            return
        if piece.kind == "block":
            self.rock.update(piece.squares)
        elif piece.kind == "furniture":
            self.furniture.update(piece.squares)
        elif piece.kind in ("stairs", "exit"):
            self.ways_out.update(piece.squares or board.squares[piece.area])
            self.stairs.update(piece.squares)
        elif piece.kind == "trap" and piece.trap and spent:
            self.leave(piece, piece.squares)
        elif piece.kind == "trap" and piece.trap:
            self.armed.update(dict.fromkeys(piece.squares, piece))

    def leave(self, trap, squares):
        """What a sprung trap leaves behind."""
        if trap.trap.leaves == "pit":
            self.pits.update(squares)
        elif trap.trap.leaves == "block":
            self.rock.update(squares)

    def is_walled(self, one, other):
        """Whether a wall or a closed door is between two neighbours."""
        return self.area[one] != self.area[other] and frozenset((one, other)) not in self.open

    def is_clear(self, start, end, figures=()):
        """Whether one square can be seen from another."""
        for here, there in crossings(start, end):
            if there != end and (there in self.rock or there in figures):
                return False
            if apart(here, there) == 1:
                if self.is_walled(here, there):
                    return False
            elif not any(
                self._leads_round(here, side, there)
                for side in ((here[0], there[1]), (there[0], here[1]))
            ):
                return False
        return True

    def _leads_round(self, here, side, there):
        return not (side in self.rock or self.is_walled(here, side) or self.is_walled(side, there))
