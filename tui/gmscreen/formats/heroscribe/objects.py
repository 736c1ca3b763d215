"""A HeroScribe board's objects as pieces, doors and marks."""

import math
from collections.abc import Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

from gmscreen.catalog.catalog import Catalog
from gmscreen.formats.heroscribe import icons
from gmscreen.formats.heroscribe.elements import Unreadable
from gmscreen.formats.heroscribe.icons import as_european, name_in
from gmscreen.formats.imported import Remark
from gmscreen.maps.chart import Square, block, edge
from gmscreen.quest.scenario.board import CORRIDOR, Board
from gmscreen.quest.scenario.changing import monster_of
from gmscreen.quest.scenario.parts import Door, Piece, PieceKind
from gmscreen.quest.scenario.traps import known_traps

MAX_OBJECTS = 1_000


class Icon(NamedTuple):
    """An object of the file. `corner` is its top left square, counted from zero."""

    id: str
    corner: Square
    turns: int

    @property
    def squares(self) -> tuple[Square, ...]:
        """Its footprint, which may reach off the board."""
        return block(*self.corner, *icons.size_of(self.id, self.turns))


def _number(element: Element, name: str, default: str = "") -> int:
    """An attribute to the nearest whole number: marks are often nudged off their squares."""
    text = element.get(name, default)
    try:
        return math.floor(float(text) + 0.5)
    except (ValueError, OverflowError) as error:
        what = name_in(element.get("id", element.tag))
        raise Unreadable(f'has {what} with {name}="{name_in(text)}", not a number') from error


def _corner(element: Element) -> Square:
    return _number(element, "left") - 1, _number(element, "top") - 1


def icons_on(board: Element) -> list[Icon]:
    """A board's objects."""
    objects = board.findall("object")
    if len(objects) > MAX_OBJECTS:
        raise Unreadable(f"is too large: the limit is {MAX_OBJECTS:,} objects")
    return list(map(_icon, objects))


def _icon(element: Element) -> Icon:
    id = name_in(element.get("id", ""))
    if not id:
        raise Unreadable("has an object with no id")
    rotation = name_in(element.get("rotation", "")).lower() or "downward"
    if rotation not in icons.ROTATIONS:
        raise Unreadable(f'has {id} with rotation="{rotation}". Use {", ".join(icons.ROTATIONS)}')
    return Icon(id, _corner(element), icons.ROTATIONS.index(rotation))


def dark_squares(board: Element) -> set[Square]:
    """The squares of the board that its dark rectangles cover."""
    dark: set[Square] = set()
    for element in board.iterfind("dark"):
        left, top = _corner(element)
        right = min(left + _number(element, "width", "1"), icons.BOARD[0])
        bottom = min(top + _number(element, "height", "1"), icons.BOARD[1])
        if right > 0 and left < right and bottom > 0 and top < bottom:
            left = max(left, 0)
            top = max(top, 0)
            dark.update(block(left, top, right - left, bottom - top))
    return dark


def monster_for(id: str, catalog: Catalog) -> Piece | None:
    """The monster that an icon stands for, with the catalog's stats."""
    name = icons.FIGURES.get(id) or icons.LOOKALIKES.get(id)
    template = catalog.find_figure(name) if name else None
    if template is None:
        return None
    monster = monster_of(template, "", CORRIDOR, catalog)
    return monster.but(name=icons.label_of(id)) if id in icons.LOOKALIKES else monster


class ObjectReader:
    """Gathers what the icons stand for. Pieces get their ids and areas later.

    `described` holds the monsters that the file itself gives stats for, by icon.
    """

    def __init__(
        self,
        board: Board,
        dark: set[Square],
        catalog: Catalog,
        described: Mapping[str, Piece],
        is_european: bool,
    ) -> None:
        self._is_european = is_european
        self._board = board
        self._dark = dark
        self._catalog = catalog
        self._described = described
        self.pieces: list[Piece] = []
        self.doors: dict[str, Door] = {}
        self.marks: dict[str, list[Square]] = {}
        self._remarks: dict[str, Remark] = {}

    @property
    def remarks(self) -> list[Remark]:
        """Each thing to say once, at the first square that it is about."""
        return list(self._remarks.values())

    def _remark(self, text: str, square: Square | None = None) -> None:
        self._remarks.setdefault(text, Remark(text, square))

    def place(self, icon: Icon) -> None:
        """Take in one object."""
        squares = tuple(square for square in icon.squares if square in self._board.area)
        mark = icons.mark_of(icon.id)
        if not squares:
            self._remark(f"{icons.label_of(icon.id)} lies off the board, and is left out.")
        elif mark:
            self.marks.setdefault(mark, []).append(icon.corner)
        elif icon.id in icons.SECRET_DOORS:
            self._place_door(icon, icon.corner, icons.next_to(icon.corner, icon.turns))
        elif icon.id in ("DoorIn", "DoorOut"):
            self._place_way(icon)
        elif icon.id in icons.DOORS:
            self._place_door(icon, *icon.squares)
        elif icon.id in icons.BLOCKS:
            self.pieces += [_piece("block", "Blocked square", square) for square in squares]
        else:
            self.pieces.append(self._piece_for(icon, squares[0]).but(squares=squares))

    def _piece_for(self, icon: Icon, square: Square) -> Piece:
        front = icons.COMPASS[icons.front_of(icon.id, icon.turns)]
        if icon.id in self._described:
            return self._described[icon.id]
        if icon.id == "Stairway":
            return _piece("stairs", "Stairs")
        if icon.id in icons.TRAPS:
            trap = known_traps()[icons.TRAPS[icon.id]]
            facing = front if trap.disguise else None
            return _piece("trap", trap.name).but(trap=trap, facing=facing)
        if icon.id in icons.FURNITURE:
            name = icons.FURNITURE[icon.id]
            return _piece("furniture", name).but(figure=name, facing=front)
        monster = monster_for(icon.id, self._catalog)
        if monster is None:
            marker = _piece("marker", icons.label_of(icon.id))
            figure = marker.name if icons.may_be_a_foe(icon.id) else ""
            return marker.but(template=icons.FOREIGN + icon.id, facing=front, figure=figure)
        if icon.id in icons.LOOKALIKES:
            self._remark(f"{monster.name} has a {monster.figure}'s stats: check them.", square)
        if icon.id in icons.MERCENARIES:
            self._remark(f"{monster.name} is taken for a monster, but may be an ally.", square)
        return self.of_the_edition(monster)

    def of_the_edition(self, monster: Piece) -> Piece:
        """A monster with the stats of the file's edition, unless the file gives its own."""
        is_described = monster in self._described.values()
        return as_european(monster) if self._is_european and not is_described else monster

    def _place_door(self, icon: Icon, first: Square, second: Square) -> None:
        area = self._board.area
        is_secret = icon.id in icons.SECRET_DOORS
        if first not in area:
            first, second = second, first
        if second not in area and is_secret:
            self.pieces.append(_piece("marker", "Secret door off the board", first))
            return
        if second not in area:
            self.pieces.append(_doorway("exit", "Exit door", first, second))
            self._remark("A door on the board's edge is taken for an exit.", first)
            return
        door = Door(edge=edge(first, second), secret=is_secret)
        self.doors[door.id] = door
        if area[first] == area[second]:
            self._remark("A door stands where the board has no wall, so it hides nothing.", first)
        elif icon.id in ("OpenDoor", "Portcullis"):
            self._remark(f"{icons.label_of(icon.id)} is an ordinary closed door here.", first)

    def _place_way(self, icon: Icon) -> None:
        """An entry or an exit lies on its side that has floor, or else follows its arrow."""
        tail, head = icon.squares
        if icons.ROTATIONS[icon.turns] in ("upward", "leftward"):
            tail, head = head, tail
        sides = [head, tail] if icon.id == "DoorIn" else [tail, head]
        sides.sort(key=lambda square: (square not in self._board.area, square in self._dark))
        if icon.id == "DoorIn":
            self.pieces.append(_doorway("stairs", "Entry door", *sides))
        else:
            self.pieces.append(_doorway("exit", "Exit door", *sides))


def _piece(kind: PieceKind, name: str, *squares: Square) -> Piece:
    return Piece(id="", kind=kind, name=name, area=CORRIDOR, squares=squares)


def _doorway(kind: PieceKind, name: str, inside: Square, outside: Square) -> Piece:
    side = icons.SIDES.index((outside[0] - inside[0], outside[1] - inside[1]))
    return _piece(kind, name, inside).but(facing=icons.COMPASS[side])
