"""Tables and decks as validated data."""

import re
from collections.abc import Callable, Iterable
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
from gmscreen.rolling.dice import parse_dice, read_face, undashed
from gmscreen.rolling.rows import Row as Row

MAX_ROWS = 1000
MAX_SPREAD = 1000
MAX_PHRASES = 100
Origin = Literal["source", "repaired", "added"]
_RANGE = re.compile(r"(?P<low>-?[0-9]{1,9})(?:-(?P<high>-?[0-9]{1,9})|(?P<open>[-+]))?")


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _as_text(value: Any) -> Any:
    return str(value) if type(value) is int else value


Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_TYPED)]
Phrases = Annotated[tuple[Words, ...], BeforeValidator(_as_list), Field(max_length=MAX_PHRASES)]


class TableRow(Frozen):
    """One result, as a table file writes it."""

    text: Annotated[Words, BeforeValidator(_as_text)]
    on: Annotated[Words, BeforeValidator(_as_text)] = ""
    weight: int = Field(default=1, ge=1, le=1000)
    roll: Phrases = ()
    gives: dict[str, Phrases] = {}
    reroll: bool = False
    returns: bool = False
    ask: bool = False
    say: Words = ""
    note: Words = ""
    origin: Origin | None = None
    as_written: bool = False
    unremarkable: bool = False

    def as_rolled(self, each: str) -> Row:
        """The row as a roll keeps it. It also gives its own text as the kind of thing in `each`."""
        gives = self.gives
        if each and not self.roll and each not in gives:
            gives = {each: (f"1 {self.text}",), **gives}
        return Row(
            text=self.text,
            roll=self.roll,
            gives=gives,
            returns=self.returns,
            ask=self.ask,
            say=self.say,
            note=self.note,
            as_written=self.as_written,
            unremarkable=self.unremarkable,
        )


class Table(Frozen):
    """Rows chosen by dice, by weight when there are no dice, or drawn like cards when it is a deck."""

    id: Annotated[
        str, StringConstraints(strip_whitespace=True, pattern=r"^[\w.-]+$", max_length=100)
    ]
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
            problems = self._phrase_problems() + (
                self._range_problems() if self.dice else self._weight_problems()
            )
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
                with suppress(ValidationError):
                    return validate(data | {"dice": re.sub("(?i)D *666", "D0666", data["dice"])})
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

    def _weight_problems(self) -> list[str]:
        return (
            ["its rows have `on`, but the table has no `dice`"]
            if any(row.on for row in self.rows)
            else []
        )

    def _range_problems(self) -> list[str]:
        dice = parse_dice(self.dice)
        if self.deck:
            return ["a deck has no dice"]
        if dice.formula.spread >= MAX_SPREAD:
            return [f"a table's dice can span at most {MAX_SPREAD:,} totals"]
        span = self._span
        problems = []
        owners: dict[int, int] = {}
        for index, row in enumerate(self.rows):
            try:
                totals = self._totals(row)
            except GmError as error:
                problems.append(f"row {index + 1}: {error}")
                continue
            for other in dict.fromkeys(owners[total] for total in totals if total in owners):
                both = _spans(total for total in totals if owners.get(total) == other)
                problems.append(
                    f"row {other + 1} ({self.rows[other].on}) and row {index + 1} ({row.on}) cover {both}"
                )
            owners |= dict.fromkeys(totals, index)
        if not problems and (missing := [total for total in span if total not in owners]):
            problems.append(
                f"{_spans(missing)} {'is' if len(missing) == 1 else 'are'} not covered on {dice.notation}"
            )
        return problems

    def _totals(self, row: TableRow) -> list[int]:
        span = self._span
        totals: set[int] = set()
        for part in _parts(row):
            found = _RANGE.fullmatch(part)
            if not found:
                raise GmError(f'`on` should be like 3, "2-6", "10+" or "11, 66", not "{row.on}"')
            low, high = self._ends(found)
            if found["open"] == "+":
                high = max(span)
            elif found["open"] == "-":
                low = min(span)
            if low > high or low not in span or high not in span:
                raise GmError(f"{parse_dice(self.dice).notation} cannot roll {part}")
            totals.update(total for total in range(low, high + 1) if total in span)
        return sorted(totals)

    def _ends(self, found: re.Match[str]) -> tuple[int, int]:
        """The numbers in a range, in which a D100's 00 is 100."""
        least, most = parse_dice(self.dice).bounds
        low, high = found["low"], found["high"] or found["low"]
        if least != 1 or found["open"]:
            return int(low), int(high)
        return read_face(low, most), read_face(high, most)

    @cached_property
    def _span(self) -> dict[int, None]:
        """The totals to cover, in order: those of the dice, and on to a row such as `8+` or `0-`."""
        dice = parse_dice(self.dice)
        least, most = dice.bounds
        ranges = (_RANGE.fullmatch(part) for row in self.rows for part in _parts(row))
        open_ends = [(int(found["low"]), found["open"]) for found in ranges if found]
        first = min([least, *(end for end, sign in open_ends if sign == "-")])
        last = max([most, *(end for end, sign in open_ends if sign == "+")])
        if last - first >= MAX_SPREAD:
            raise GmError(f"a table's rows can span at most {MAX_SPREAD:,} totals")
        return dict.fromkeys([*range(first, least), *dice.ways, *range(most + 1, last + 1)])

    def index_for(self, total: int) -> int:
        """The row for any total. Past an end that is the end row; in a gap, as in D66, the row before."""
        rows = self.index_by_total
        if total in rows:
            return rows[total]
        return rows[max((known for known in rows if known < total), default=min(rows))]

    @cached_property
    def index_by_total(self) -> dict[int, int]:
        """Which row each total selects. Without dice, a row's total is its number, counted from 1."""
        if not self.dice:
            return {index + 1: index for index in range(len(self.rows))}
        return {total: index for index, row in enumerate(self.rows) for total in self._totals(row)}

    @cached_property
    def weights(self) -> tuple[int, ...]:
        """The relative odds of the rows, with those that are thrown again at 0."""
        weights = [0 if self.dice else row.weight for row in self.rows]
        for total, ways in parse_dice(self.dice).ways.items() if self.dice else ():
            weights[self.index_by_total[total]] += ways
        return tuple(
            0 if row.reroll else weight for row, weight in zip(self.rows, weights, strict=True)
        )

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


def _parts(row: TableRow) -> list[str]:
    return [re.sub(r" *([-+]) *", r"\1", part.strip()) for part in undashed(row.on).split(",")]


def _spans(totals: Iterable[int]) -> str:
    spans: list[list[int]] = []
    for total in totals:
        if spans and spans[-1][-1] == total - 1:
            spans[-1][1:] = [total]
        else:
            spans.append([total])
    return ", ".join("-".join(map(str, span)) for span in spans[:12])
