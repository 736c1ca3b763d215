"""From a draft to a table, or to its faults by line."""

from collections.abc import Sequence
from math import gcd

from gmscreen.base.errors import GmError
from gmscreen.base.problems import refuse, validated
from gmscreen.base.words import MAX_TYPED, counted, plain, whole_number
from gmscreen.rolling.dice import parse_dice
from gmscreen.rolling.ranges import MAX_SPREAD, Ranges
from gmscreen.rolling.reading import numbers
from gmscreen.rolling.reading.drafts import Draft, Entry
from gmscreen.rolling.reading.markup import unlinked
from gmscreen.rolling.tables import MAX_ROWS, MAX_WEIGHT, Table

MAX_NAME = 100
MAX_QUOTED = 30
TOTALS = ("total", "sum")


def checked(draft: Draft, id: str, name: str) -> tuple[Table, list[str]]:
    """The table, and what about it needs the GM's eye. A refusal has a line for each fault."""
    entries = draft.entries
    if len(entries) > MAX_ROWS:
        raise GmError(f"it has {len(entries):,} rows, and the limit is {MAX_ROWS:,}")
    is_numbered = any(entry.on for entry in entries)
    is_weighted = any(entry.weight for entry in entries)
    faults = [_fault(entry, is_numbered, is_weighted) for entry in entries]
    refuse([*draft.faults, *filter(None, faults)])
    rows: list[dict[str, object]] = [
        {"text": _words(entry.text), "note": _words(entry.note)} for entry in entries
    ]
    cautions = list(draft.cautions)
    dice = ""
    if is_weighted and not is_numbered:
        for row, entry in zip(rows, entries, strict=True):
            row["weight"] = _weight(entry)
        _refuse_a_total(entries)
    else:
        dice, ranges = _as_numbered(draft) if is_numbered else _as_counted(draft)
        for row, on in zip(rows, ranges, strict=True):
            row["on"] = on
        if is_numbered and not draft.dice:
            cautions += _doubts(dice, ranges, entries[-1])
        if not is_numbered and all(numbers.as_range(entry.text) for entry in entries[1:]):
            cautions.append(f"the numbers down to {entries[-1].place} are read as results")
    written = {"id": id, "name": plain(name)[:MAX_NAME], "note": _words(draft.note)[:MAX_TYPED]}
    table = validated(Table, {**written, "dice": dice, "rows": rows})
    return _as_deck(table) if draft.deck else table, cautions


def _words(text: str) -> str:
    return plain(unlinked(text))


def _weight(entry: Entry) -> int:
    return whole_number(numbers.as_range(entry.weight)) or 0


def _refuse_a_total(entries: Sequence[Entry]) -> None:
    *others, last = entries
    if last.text.casefold().startswith(TOTALS) and _weight(last) == sum(map(_weight, others)):
        raise GmError(f"{last.place} looks like the sum of the weights. Remove it")


def _fault(entry: Entry, is_numbered: bool, is_weighted: bool) -> str:
    on = entry.on[:MAX_QUOTED]
    if is_numbered and not on:
        return f"{entry.place} has no number"
    if numbers.is_date(on):
        return (
            f'{entry.place}: "{on}" is a date, as a spreadsheet makes of a range such as 1-2. '
            "Format the column as text, and type the range again"
        )
    if is_numbered and not numbers.as_range(entry.on):
        return f'{entry.place}: "{on}" is not a number or a range such as 2-6'
    if is_weighted and not is_numbered and not 1 <= _weight(entry) <= MAX_WEIGHT:
        return f"{entry.place}: its weight must be a whole number from 1 to {MAX_WEIGHT:,}"
    if not entry.text:
        return f"{entry.place} has no result"
    if max(len(entry.text), len(entry.note)) > MAX_TYPED:
        return f"{entry.place} is too long: the limit is {MAX_TYPED:,} characters"
    return ""


def _as_counted(draft: Draft) -> tuple[str, list[str]]:
    """The dice and the ranges of rows without numbers, which take one total each."""
    count = len(draft.entries)
    dice = draft.dice or numbers.one_die(count)
    totals = numbers.totals_of(dice)
    if len(totals) != count:
        rows = f"{draft.entries[0].place} to {draft.entries[-1].place} are {counted(count, 'row')}"
        raise GmError(f"{dice} has {len(totals):,} totals, but {rows}. Number them")
    return parse_dice(dice).notation, [str(total) for total in totals]


def _as_numbered(draft: Draft) -> tuple[str, list[str]]:
    ranges = [numbers.as_range(entry.on) for entry in draft.entries]
    try:
        dice = parse_dice(_dice_for(draft.dice, ranges))
        if dice.formula.spread >= MAX_SPREAD:
            raise GmError(f"a table's dice can span at most {MAX_SPREAD:,} totals")
        places = [entry.place for entry in draft.entries]
        refuse(Ranges(dice, ranges, places).problems())
    except GmError as error:
        if draft.advice and not draft.dice:
            raise GmError(f"{error}\n{draft.advice}") from error
        raise
    return dice.notation, ranges


def _dice_for(named: str, ranges: Sequence[str]) -> str:
    """Rows that start at 1 make a "d66" one die of 66 sides."""
    if not named:
        return numbers.inferred_dice(ranges)
    digits = named.upper().removeprefix("1")
    if digits in ("D66", "D666") and numbers.first_number(ranges[0]) == 1:
        return numbers.one_die(int(digits[1:]))
    return named


def _doubts(dice: str, ranges: Sequence[str], last: Entry) -> list[str]:
    """What the rows alone leave open about the dice."""
    if ranges[-1].endswith("+"):
        return [f"{last.place} has no upper end, and is read as the highest total of {dice}"]
    low, high = parse_dice(dice).bounds
    if low == 1 and high != len(ranges) and high not in numbers.REAL_DICE:
        return [f"{last.place} ends the table at {high}, so it is rolled on {dice}"]
    return []


def _as_deck(table: Table) -> Table:
    """Each row as cards, as few as keep its odds."""
    common = gcd(*table.weights)
    rows = [
        {"text": row.text, "note": row.note, "weight": weight // common}
        for row, weight in zip(table.rows, table.weights, strict=True)
    ]
    return validated(Table, table.model_dump() | {"dice": "", "deck": True, "rows": rows})
