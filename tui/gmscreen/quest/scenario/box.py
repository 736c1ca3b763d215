"""What is in the box: the board, the figures, the furniture, and the expansions that are owned."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from string import ascii_uppercase
from typing import Annotated

from pydantic import Field, field_validator

from gmscreen.base.files import read_toml, shipped
from gmscreen.base.frozen import Frozen, Ordered
from gmscreen.base.problems import check_known
from gmscreen.base.words import with_article
from gmscreen.quest.scenario.board import CORRIDOR, board_of, lowest

MAX_SIDE = 60
MAX_COUNT = 1000
Count = Annotated[int, Field(ge=0, le=MAX_COUNT)]
Span = Annotated[int, Field(ge=1, le=6)]
_ORDINALS = (
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
)


EXPANSIONS_FILE = "expansions.toml"


class Figures(Frozen):
    """How many there are of one miniature, and what to use when they run out."""

    count: Count
    stand_ins: tuple[str, ...] = ()


class Furniture(Frozen):
    """How many there are of one piece of furniture, and its size in squares."""

    count: Count
    size: tuple[Span, Span]


class Box(Frozen):
    """The GM's copy of the game."""

    board: tuple[str, ...] = Field(min_length=1, max_length=MAX_SIDE)
    figures: Ordered[str, Figures]
    furniture: Ordered[str, Furniture]

    @field_validator("board")
    @classmethod
    def _check_board(cls, rows: tuple[str, ...]) -> tuple[str, ...]:
        width = len(rows[0])
        is_rectangle = all(len(row) == width for row in rows)
        is_lettered = set("".join(rows)) <= {CORRIDOR, *ascii_uppercase}
        if not is_rectangle or width > MAX_SIDE or not is_lettered:
            raise ValueError(
                f"rows must be equally long, at most {MAX_SIDE} squares, "
                "of dots and capital letters"
            )
        board = board_of(rows)
        if CORRIDOR not in board.floor or len(board.rooms) < 2:
            raise ValueError("it needs a corridor and at least two rooms")
        for area, floor in board.floor.items():
            if board.walled.flood(lowest(floor), floor) != floor:
                raise ValueError(f'"{area}" is in more than one piece')
            if area != CORRIDOR and len(board.door_places[area].get(CORRIDOR, ())) < 2:
                raise ValueError(f"room {area} needs two squares of wall on the corridor")
        return rows

    def count_of(self, figure: str) -> int:
        """How many there are of a miniature."""
        return self.figures[figure].count if figure in self.figures else 0

    def stand_ins(self, figures: Sequence[str]) -> list[str]:
        """For each figure of a room, what to do if the box cannot supply it, or ""."""
        needed = Counter(figures)
        placed = Counter[str]()
        spare = {name: stock.count - needed[name] for name, stock in self.figures.items()}
        advice = []
        for name in figures:
            placed[name] += 1
            stock = self.figures.get(name) or Figures(count=0)
            if placed[name] <= stock.count:
                advice.append("")
            else:
                stand_in = _take_stand_in(stock, spare)
                advice.append(f"{_ordinal(placed[name])} {name}: use {stand_in}")
        return advice


def _take_stand_in(stock: Figures, spare: dict[str, int]) -> str:
    """Take a spare figure, one of the stock's own stand-ins if possible, and say which."""
    for name in (*stock.stand_ins, *spare):
        if spare.get(name, 0) > 0:
            spare[name] -= 1
            return f"{with_article(name)} figure"
    return "a coin"


def _ordinal(number: int) -> str:
    return _ORDINALS[number - 1] if number <= len(_ORDINALS) else "another"


class Expansion(Frozen):
    """A product, and how many of each monster's miniature it has."""

    id: str
    name: str
    figures: Ordered[str, Count]


@cache
def known_expansions() -> tuple[Expansion, ...]:
    """The built-in list."""
    listing = read_toml(shipped() / "heroquest" / EXPANSIONS_FILE)["expansion"]
    return tuple(map(Expansion.model_validate, listing))


class BoxFile(Box):
    """A box as its file has it. The counts already include the ticked `expansions`."""

    expansions: tuple[str, ...] = ()

    @field_validator("expansions")
    @classmethod
    def _check_expansions(cls, ids: tuple[str, ...]) -> tuple[str, ...]:
        if ids:
            check_known(ids, [expansion.id for expansion in known_expansions()])
        return ids

    @property
    def box(self) -> Box:
        """What a quest is played with."""
        return Box(board=self.board, figures=self.figures, furniture=self.furniture)
