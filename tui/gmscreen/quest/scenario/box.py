"""What is in the box: the board, the figures and the furniture."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, field_validator

from gmscreen.base.frozen import Frozen
from gmscreen.base.words import with_article
from gmscreen.quest.scenario.board import CORRIDOR, board_of, lowest

Count = Annotated[int, Field(ge=0, le=1000)]
Side = Annotated[int, Field(ge=1, le=6)]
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


class Figures(Frozen):
    """How many there are of one miniature, and what to use when they run out."""

    count: Count
    stand_ins: tuple[str, ...] = ()


class Furniture(Frozen):
    """How many there are of one piece of furniture, and its size in squares."""

    count: Count
    size: tuple[Side, Side]


class Box(Frozen):
    """The GM's copy of the game."""

    board: tuple[str, ...] = Field(min_length=1, max_length=60)
    figures: dict[str, Figures]
    furniture: dict[str, Furniture]

    @field_validator("board")
    @classmethod
    def _check_board(cls, rows: tuple[str, ...]) -> tuple[str, ...]:
        if (
            len(set(map(len, rows))) != 1
            or len(rows[0]) > 60
            or set("".join(rows)) - {*".ABCDEFGHIJKLMNOPQRSTUVWXYZ"}
        ):
            raise ValueError(
                "rows must be equally long, at most 60 squares, of dots and capital letters"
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

    def stand_ins(self, figures: Sequence[str]) -> list[str]:
        """For the figures that share a room, what to do about each one that the box cannot supply, or ""."""
        needed, placed = Counter(figures), Counter[str]()
        spare = {name: stock.count - needed[name] for name, stock in self.figures.items()}
        advice = []
        for name in figures:
            placed[name] += 1
            stock = self.figures.get(name, Figures(count=0))
            if placed[name] <= stock.count:
                advice.append("")
                continue
            other = next(
                (other for other in (*stock.stand_ins, *spare) if spare.get(other, 0) > 0), ""
            )
            spare[other] = spare.get(other, 0) - 1
            which = _ORDINALS[placed[name] - 1] if placed[name] <= len(_ORDINALS) else "another"
            use = f"{with_article(other)} figure" if other else "a coin"
            advice.append(f"{which} {name}: use {use}")
        return advice
