"""The roll tables that Foundry VTT exports."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from pydantic import BaseModel

from gmscreen.base.errors import GmError
from gmscreen.base.problems import validated
from gmscreen.rolling.reading.checking import table_dice
from gmscreen.rolling.reading.drafts import Draft, Entry, Source
from gmscreen.rolling.reading.markup import html_as_text
from gmscreen.rolling.reading.numbers import likely_dice, one_die, totals_of
from gmscreen.rolling.tables import MAX_ROWS

MAX_HTML = 100_000
WORDLESS = "(no text)"


class Result(BaseModel):
    """A row. It has `text` up to Foundry 12, and `name` and `description` from 13."""

    range: tuple[int, int] | None = None
    weight: int | None = None
    text: str | None = None
    name: str | None = None
    description: str | None = None


class RollTable(BaseModel):
    """A table, which is a deck if its results are drawn without replacement."""

    name: str | None = None
    description: str | None = None
    formula: str | None = None
    replacement: bool = True
    results: list[Result]


def holds_roll_tables(data: Any) -> bool:
    """Whether some JSON is a table of Foundry's, or a list of them."""
    first = data[0] if isinstance(data, list) and data else data
    return isinstance(first, dict) and "results" in first


def read_foundry(data: Any, source: Source) -> list[Draft]:
    """Every table in an export."""
    return [_draft(table, source) for table in (data if isinstance(data, list) else [data])]


def _draft(data: Any, source: Source) -> Draft:
    draft = Draft(source, may_hide_odds=False)
    try:
        table = validated(RollTable, data)
        draft.name = table.name or ""
        draft.note = _words(table.description)
        draft.deck = not table.replacement
        _add_results(draft, table)
    except GmError as error:
        draft.faults += str(error).split("\n")
    return draft


def _add_results(draft: Draft, table: RollTable) -> None:
    """As in Foundry, a total gives every result whose range holds it, or else is thrown again."""
    entries = [_entry(number, result) for number, result in enumerate(table.results, 1)]
    ranges = [result.range for result in table.results if result.range]
    if not ranges or len(entries) > MAX_ROWS:
        draft.entries = entries
        return
    if len(ranges) < len(entries):
        lacking = [result.range for result in table.results].index(None)
        raise GmError(f"{entries[lacking].place} has no range")
    draft.dice = _formula((table.formula or "").strip(), ranges)
    drawn: dict[int, list[Entry]] = {total: [] for total in table_dice(draft.dice).ways}
    totals = list(drawn)
    for entry, (low, high) in zip(entries, ranges, strict=True):
        for total in totals[bisect_left(totals, low) : bisect_right(totals, high)]:
            drawn[total].append(entry)
    for results, run in groupby(totals, drawn.__getitem__):
        low, *higher = run
        on = f"{low}-{higher[-1]}" if higher else str(low)
        text = "; ".join(result.text for result in results) or "Throw again"
        note = " ".join(result.note for result in results if result.note)
        place = results[0].place if results else f"total {on}"
        draft.entries.append(Entry(place, text, on, note=note, reroll=not results))
    if all(entry.reroll for entry in draft.entries):
        raise GmError(f"its formula, {draft.dice}, reaches none of its results")


def _formula(written: str, ranges: Sequence[tuple[int, int]]) -> str:
    """Foundry's d66 has 66 sides, which is our D66 only if the rows are just its 36 totals."""
    if not written:
        likely, _ = likely_dice([f"{low}-{high}" for low, high in ranges])
        return likely[0] if likely else one_die(max(high for _, high in ranges))
    if sorted(ranges) == [(total, total) for total in totals_of(written)]:
        return written
    return re.sub(r"(?i)d(666?)\b", r"D0\1", written)


def _entry(number: int, result: Result) -> Entry:
    name = _words(result.text or result.name)
    description = _words(result.description)
    weight = str(1 if result.weight is None else result.weight)
    note = description if name and description != name else ""
    return Entry(f"result {number}", name or description or WORDLESS, weight=weight, note=note)


def _words(html: str | None) -> str:
    """HTML too long to be a row stays as it is, for the row's limit to refuse."""
    if html and len(html) > MAX_HTML:
        return html
    return " ".join(html_as_text(html or "").split())
