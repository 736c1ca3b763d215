"""From a draft to a table, or to its faults by line."""

from collections.abc import Sequence
from math import gcd

from gmscreen.base.errors import GmError
from gmscreen.base.problems import refuse, validated
from gmscreen.base.words import MAX_TYPED, counted, plain
from gmscreen.rolling.dice import Dice, parse_dice
from gmscreen.rolling.ranges import MAX_SPREAD, Ranges
from gmscreen.rolling.reading import numbers, odds
from gmscreen.rolling.reading.drafts import Draft, Entry
from gmscreen.rolling.reading.markup import unlinked
from gmscreen.rolling.tables import MAX_ROW_TEXT, MAX_ROWS, MAX_WEIGHT, Table

MAX_NAME = 100
MAX_QUOTED = 30
TOTALS = ("total", "sum")
DATE = (
    "is a date, as a spreadsheet makes of a range such as 1-2. "
    "Format the column as text, and type the range again"
)
SAY_WHICH = "Name the dice in a line above the rows, or in their column's header"


def checked(draft: Draft, id: str, name: str) -> Table:
    """The table. A refusal has a line for each fault."""
    if len(draft.entries) > MAX_ROWS:
        raise GmError(f"it has {len(draft.entries):,} rows, and the limit is {MAX_ROWS:,}")
    _refuse_faults(draft)
    written_entries = list(draft.entries)
    odds.take_odds(draft)
    if draft.faults or draft.entries != written_entries:
        _refuse_faults(draft)
    entries = draft.entries
    rows: list[dict[str, object]] = [
        {"text": _words(entry.text), "note": _words(entry.note), "reroll": entry.reroll}
        for entry in entries
    ]
    dice = ""
    if any(entry.weight for entry in entries):
        pairs = zip(rows, _weights(entries), strict=True)
        rows = [row | {"weight": weight} for row, weight in pairs if weight]
    else:
        dice, ranges = _as_numbered(draft) if entries[0].on else _as_counted(draft)
        rows = [row | {"on": on} for row, on in zip(rows, ranges, strict=True)]
    written = {"id": id, "name": plain(name)[:MAX_NAME], "note": _words(draft.note)[:MAX_TYPED]}
    table = validated(Table, {**written, "dice": dice, "rows": rows})
    return _as_deck(table) if draft.deck else table


def _words(text: str) -> str:
    return plain(unlinked(text))


def _weights(entries: Sequence[Entry]) -> list[int]:
    weights = odds.weights_of([entry.weight for entry in entries])
    last = entries[-1]
    if last.text.casefold().startswith(TOTALS) and weights[-1] == sum(weights[:-1]):
        raise GmError(f"{last.place} looks like the sum of the weights. Remove it")
    if max(weights) > MAX_WEIGHT:
        place = entries[weights.index(max(weights))].place
        raise GmError(f"{place}: odds can be no finer than 1 in {MAX_WEIGHT:,}. Round them")
    return weights


def _refuse_faults(draft: Draft) -> None:
    refuse(draft.faults if draft.doubt else [])
    is_numbered = any(entry.on for entry in draft.entries)
    is_weighted = any(entry.weight for entry in draft.entries)
    faults = [_fault(entry, is_numbered, is_weighted) for entry in draft.entries]
    refuse([*draft.faults, *filter(None, faults)])


def _fault(entry: Entry, is_numbered: bool, is_weighted: bool) -> str:
    on = entry.on[:MAX_QUOTED]
    if is_numbered and not on:
        return f"{entry.place} has no number"
    if is_numbered and not numbers.as_range(entry.on):
        fault = DATE if numbers.is_date(on) else "is not a number or a range such as 2-6"
        return f'{entry.place}: "{on}" {fault}'
    if is_weighted and odds.as_odds(entry.weight) is None:
        return f"{entry.place}: its odds must be a number, such as 3 or 25%"
    if not entry.text:
        return f"{entry.place} has no result"
    if max(len(entry.text), len(entry.note)) > MAX_ROW_TEXT:
        return f"{entry.place} is too long: the limit is {MAX_ROW_TEXT:,} characters"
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
    dice = table_dice(_dice_for(draft, ranges))
    places = [entry.place for entry in draft.entries]
    problems = Ranges(dice, ranges, places).problems()
    if problems:
        draft.doubt = None  # No answer would mend it.
    refuse(problems or draft.faults)
    return dice.notation, ranges


def table_dice(notation: str) -> Dice:
    """The dice, unless they have too many totals for a table."""
    dice = parse_dice(notation)
    if dice.formula.spread >= MAX_SPREAD:
        raise GmError(f"a table's dice can span at most {MAX_SPREAD:,} totals")
    return dice


def _dice_for(draft: Draft, ranges: Sequence[str]) -> str:
    """Rows that start at 1 make a "d66" one die of 66 sides."""
    digits = draft.dice.upper().removeprefix("1")
    if digits in ("D66", "D666") and numbers.first_number(ranges[0]) == 1:
        return numbers.one_die(int(digits[1:]))
    if draft.dice:
        return draft.dice
    likely, is_sure = numbers.likely_dice(ranges)
    if is_sure:
        return likely[0]
    span = f"{draft.entries[-1].place}: rows from {ranges[0]} to {ranges[-1]} do not tell the dice."
    if not likely:
        raise GmError(f"{span} {SAY_WHICH}")
    return draft.ask(f"{span} Which are they?", f"{SAY_WHICH}: {' or '.join(likely)}", *likely)


def _as_deck(table: Table) -> Table:
    """Each row as cards, as few as keep its odds."""
    common = gcd(*table.weights)
    rows = [
        {"text": row.text, "note": row.note, "weight": weight // common}
        for row, weight in zip(table.rows, table.weights, strict=True)
        if weight
    ]
    return validated(Table, table.model_dump() | {"dice": "", "deck": True, "rows": rows})
