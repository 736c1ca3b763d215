"""Tables and decks, as table files write them."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import Annotated, Any, Literal, Self
from zlib import crc32

from pydantic import BeforeValidator, Field, StringConstraints, ValidationError, model_validator

from gmscreen.base.errors import GmError
from gmscreen.base.frozen import Frozen
from gmscreen.base.words import MAX_TYPED
from gmscreen.rolling.calls import parse_call
from gmscreen.rolling.dice import parse_dice
from gmscreen.rolling.ranges import MAX_SPREAD, Ranges
from gmscreen.rolling.rows import Row as Row

MAX_ROWS = 1000
MAX_ROW_TEXT = 20_000
MAX_WEIGHT = 10_000
MAX_PHRASES = 100
MAX_BUILT_GOLD = 20_000
Origin = Literal["source", "repaired", "added"]


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _as_text(value: Any) -> Any:
    return str(value) if type(value) is int else value


Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_TYPED)]
RowText = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_ROW_TEXT)]
TableId = Annotated[
    str, StringConstraints(strip_whitespace=True, pattern=r"^[\w.-]+$", max_length=100)
]
Phrases = Annotated[tuple[Words, ...], BeforeValidator(_as_list), Field(max_length=MAX_PHRASES)]


class TableRow(Frozen):
    """One result, as a table file writes it."""

    text: Annotated[RowText, BeforeValidator(_as_text)]
    on: Annotated[Words, BeforeValidator(_as_text)] = ""
    weight: int = Field(default=1, ge=1, le=MAX_WEIGHT)
    roll: Phrases = ()
    gives: dict[str, Phrases] = {}
    reroll: bool = False
    returns: bool = False
    ask: bool = False
    build: int = Field(default=0, ge=0, le=MAX_BUILT_GOLD)
    say: Words = ""
    note: RowText = ""
    origin: Origin | None = None
    as_written: bool = False
    unremarkable: bool = False

    def as_rolled(self, each: str) -> Row:
        """The row as a roll keeps it, giving its own text as the kind of thing in `each`."""
        gives = self.gives
        if each and not self.roll and each not in gives:
            gives = {each: (f"1 {self.text}",), **gives}
        return Row(
            text=self.text,
            roll=self.roll,
            gives=gives,
            returns=self.returns,
            ask=self.ask,
            build=self.build,
            say=self.say,
            note=self.note,
            as_written=self.as_written,
            unremarkable=self.unremarkable,
        )


class Table(Frozen):
    """Rows that are chosen by dice, chosen by weight, or drawn like cards from a deck."""

    id: TableId
    name: Words
    dice: Words = ""
    deck: bool = False
    key: Annotated[str, StringConstraints(pattern=r"^\w*$", max_length=100)] = ""
    each: Words = ""
    origin: Origin = "added"
    note: Words = ""
    rows: tuple[TableRow, ...] = Field(max_length=MAX_ROWS)

    @model_validator(mode="after")
    def _check(self) -> Self:
        try:
            problems = self._phrase_problems() + self._odds_problems()
        except GmError as error:
            problems = [f"dice: {error}"]
        if all(row.reroll for row in self.rows):
            problems.append("every row is a reroll" if self.rows else "it has no rows")
        elif not problems and any(row.reroll for row in self.rows) and not any(self.weights):
            problems.append("every row that its dice reach is a reroll")
        if problems:
            raise ValueError("; ".join(problems[:10]))
        return self

    @model_validator(mode="wrap")
    @classmethod
    def _d666_as_its_rows_mean_it(cls, data: Any, validate: Callable[[Any], Self]) -> Self:
        """Rows that run from 1 to 666 are for one die of 666 sides, which is written D0666."""
        try:
            return validate(data)
        except ValidationError:
            if isinstance(data, dict) and isinstance(data.get("dice"), str):
                one_die = re.sub("(?i)D *666", "D0666", data["dice"])
                with suppress(ValidationError):
                    return validate(data | {"dice": one_die})
            raise

    def _phrase_problems(self) -> list[str]:
        problems = []
        for number, row in enumerate(self.rows, 1):
            for phrase in chain(row.roll, *row.gives.values()):
                try:
                    parse_call(phrase)
                except GmError as error:
                    problems.append(f"row {number}: {error}")
        return problems

    def _odds_problems(self) -> list[str]:
        if not self.dice:
            if any(row.on for row in self.rows):
                return ["its rows have `on`, but the table has no `dice`"]
            return []
        dice = parse_dice(self.dice)
        if self.deck:
            return ["a deck has no dice"]
        if dice.formula.spread >= MAX_SPREAD:
            return [f"a table's dice can span at most {MAX_SPREAD:,} totals"]
        return self._ranges().problems()

    def _ranges(self) -> Ranges:
        return Ranges(parse_dice(self.dice), [row.on for row in self.rows])

    def index_for(self, total: int) -> int:
        """The row for any total: past an end, the end row; in a gap, as in D66, the row before."""
        indexes = self.index_by_total
        if total in indexes:
            return indexes[total]
        lower = [known for known in indexes if known < total]
        nearest = max(lower, default=min(indexes))
        return indexes[nearest]

    @cached_property
    def index_by_total(self) -> dict[int, int]:
        """Which row each total selects. Without dice, a row's total is its number, from 1."""
        if self.dice:
            return self._ranges().index_by_total()
        return {index + 1: index for index in range(len(self.rows))}

    @cached_property
    def weights(self) -> tuple[int, ...]:
        """The relative odds of the rows, with those that are thrown again at 0."""
        if self.dice:
            weights = [0] * len(self.rows)
            for total, count in parse_dice(self.dice).ways.items():
                weights[self.index_by_total[total]] += count
        else:
            weights = [row.weight for row in self.rows]
        for index, row in enumerate(self.rows):
            if row.reroll:
                weights[index] = 0
        return tuple(weights)

    @cached_property
    def outcomes(self) -> tuple[Row, ...]:
        """The rows as rolls keep them."""
        return tuple(row.as_rolled(self.each) for row in self.rows)

    @cached_property
    def has_dice_in_text(self) -> bool:
        """Whether any row has dice to roll in its text."""
        return any(row.dice_to_roll for row in self.outcomes)

    @cached_property
    def edition(self) -> int:
        """A fingerprint that changes when the table's rows, odds or words do."""
        unseen = {"rows": {"__all__": {"as_written", "unremarkable"}}}
        return crc32(self.model_dump_json(exclude_defaults=True, exclude=unseen).encode())

    @property
    def segment(self) -> str:
        """What a follow-up roll on this table is called in its address."""
        return self.key or self.id.rpartition(".")[2]
