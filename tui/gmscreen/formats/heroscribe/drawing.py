"""A HeroScribe document, drawn icon by icon."""

from collections.abc import Iterable, Mapping, Sequence
from xml.etree import ElementTree

from gmscreen.base.errors import GmError
from gmscreen.formats.heroscribe import icons
from gmscreen.formats.heroscribe.icons import extent
from gmscreen.maps.chart import Chart, DoorKind, Edge, Square
from gmscreen.quest.scenario.parts import Piece

CROSS = "LetterX"
_FIGURES = {name: id for id, name in icons.FIGURES.items()} | {id: id for id in icons.HEROES}
_FURNITURE = {name: id for id, name in icons.FURNITURE.items()}
_TRAPS = {trap: id for id, trap in icons.TRAPS.items()}
# HeroScribe garbles raw UTF-8.
# Punctuation is made plain, and any other character is written as a reference.
_PLAIN_PUNCTUATION = str.maketrans(
    dict.fromkeys("·•–—−", "-")
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("“”", '"')
    | {"×": "x", "…": "..."}
)


def _printable(text: str) -> str:
    return text.translate(_PLAIN_PUNCTUATION)


def _row_beside(squares: Sequence[Square], side: int) -> set[Square]:
    return {icons.next_to(square, side) for square in squares}.difference(squares)


def _fits(id: str, turns: int, squares: tuple[Square, ...]) -> bool:
    return icons.size_of(id, turns) == extent(squares)


def icon_of(piece: Piece) -> str:
    """The id that a piece is drawn with, which is an X if no icon has its looks and its size."""
    id = _likeness(piece)
    if id and (not piece.squares or id in icons.DOORS or piece.kind == "block"):
        return id
    if id and any(_fits(id, turns, piece.squares) for turns in (0, 1)):
        return id
    return CROSS


def _likeness(piece: Piece) -> str | None:
    match piece.kind:
        case "monster" | "ally":
            return _FIGURES.get(piece.figure or piece.name)
        case "furniture":
            return _FURNITURE.get(piece.figure or piece.name)
        case "trap":
            return _TRAPS.get(piece.trap.id if piece.trap else "")
        case "block":
            return "SingleBlockedSquare"
        case "stairs":
            return "DoorIn" if piece.facing else "Stairway"
        case "exit":
            return "DoorOut" if piece.facing else None
        case "marker" if piece.template.startswith(icons.FOREIGN):
            return piece.template.removeprefix(icons.FOREIGN)
    return None


class Drawing:
    """One board. It is dark where the chart has bare rock, and on the squares of `rock`."""

    def __init__(self, title: str, chart: Chart, rock: Iterable[Square] = ()) -> None:
        if max(chart.floor) != (icons.BOARD[0] - 1, icons.BOARD[1] - 1):
            raise GmError("HeroScribe draws only the standard board.")
        self.root = ElementTree.Element(
            "quest", name=_printable(title), region="USA", version="1.0", width="1", height="1"
        )
        self._chart = chart
        self._taken: set[Square] = set(rock)
        self._secret_doors: set[Square] = set()
        self._doorways: set[Square] = set()
        self._board = ElementTree.SubElement(self.root, "board")
        unlit = {square for square, area in chart.floor.items() if area.light == "rock"}
        unlit -= {square for square, mark in chart.marks.items() if mark.role != "note"}
        # The editor reads only 1x1 dark areas, and only one run of them.
        for x, y in sorted(unlit.union(rock)):
            ElementTree.SubElement(
                self._board, "dark", left=str(x + 1), top=str(y + 1), width="1", height="1"
            )

    def put(self, id: str, square: Square, zorder: int, turns: int = 0) -> None:
        """Add an icon by its top left square."""
        ElementTree.SubElement(
            self._board,
            "object",
            id=id,
            left=str(square[0] + 1),
            top=str(square[1] + 1),
            rotation=icons.ROTATIONS[turns],
            zorder=f"{zorder:.1f}",
        )

    def furnish(self, pieces: Sequence[Piece], doors: Mapping[Edge, DoorKind]) -> None:
        """Add all the pieces and doors."""
        self._taken.update(square for piece in pieces for square in piece.squares)
        furniture = {
            square for piece in pieces if piece.kind == "furniture" for square in piece.squares
        }
        for piece in pieces:
            self._put_piece(piece, furniture)
        for (first, second), door in sorted(doors.items()):
            self._doorways.update((first, second))
            if door == "secret":
                self._put_secret_door(first, second)
            else:
                self.put("Door", first, -1, turns=int(first[1] == second[1]))

    def _put_piece(self, piece: Piece, furniture: set[Square]) -> None:
        id = icon_of(piece)
        corner = min(piece.squares)
        if id == CROSS:
            self.put(id, corner, 5)
        elif piece.kind == "block":
            for square in piece.squares:
                self.put(id, square, -5)
        elif id in icons.DOORS and piece.facing:
            wall = icons.COMPASS.index(piece.facing)
            # The arrow of an unrotated door points south.
            turns = wall if id == "DoorIn" else (wall + 2) % 4
            self.put(id, min(corner, icons.next_to(corner, wall)), -1, turns)
        elif piece.kind in ("monster", "ally"):
            self.put(id, corner, 0, turns=int(not _fits(id, 0, piece.squares)))
        elif piece.trap and not piece.trap.disguise:
            self.put(id, corner, -5)
        else:
            self.put(id, corner, -5, self._turns(id, piece, furniture))

    def _turns(self, id: str, piece: Piece, furniture: set[Square]) -> int:
        """The quarter turns that fit an icon to a piece: as it faces, or backed to a wall."""
        room = self._chart.floor[piece.squares[0]].squares

        def merit(turns: int) -> tuple[bool, ...]:
            front = icons.front_of(id, turns)
            before = _row_beside(piece.squares, front) & room
            behind = _row_beside(piece.squares, front + 2) & room
            return (
                _fits(id, turns, piece.squares),
                icons.COMPASS[front] == piece.facing,
                bool(before),
                not behind,
                bool(before - furniture),
            )

        return max(range(len(icons.ROTATIONS)), key=merit)

    def _put_secret_door(self, first: Square, second: Square) -> None:
        """Its icon can lie on either side of the wall, so it takes one that is free."""
        square, beyond = second, first
        if second in self._taken and first not in self._taken:
            square, beyond = first, second
        wall = icons.SIDES.index((beyond[0] - square[0], beyond[1] - square[1]))
        self.put("SecretDoor", square, -5, turns=wall)
        self._taken.add(square)
        self._secret_doors.add(square)

    def mark(self, id: str, room: Iterable[Square]) -> None:
        """A marker lies on top of everything, so it takes the square where it hides least."""

        def hidden(square: Square) -> tuple[bool, ...]:
            return square in self._secret_doors, square in self._taken, square in self._doorways

        self.put(id, min(sorted(room), key=hidden), 5)

    def written(self, speech: str, notes: Sequence[str]) -> str:
        """The finished XML."""
        ElementTree.SubElement(self.root, "speech").text = _printable(speech)
        for note in notes:
            ElementTree.SubElement(self.root, "note").text = _printable(note)
        ElementTree.indent(self.root)
        xml = ElementTree.tostring(self.root, encoding="us-ascii").decode()
        return f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}\n'
