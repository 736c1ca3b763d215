"""The roll tables that Foundry VTT exports."""

from typing import Any

from pydantic import BaseModel

from gmscreen.base.problems import validated
from gmscreen.rolling.reading.drafts import Draft, Entry
from gmscreen.rolling.reading.markup import html_as_text

MAX_HTML = 20_000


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


def read_foundry(data: Any) -> list[Draft]:
    """Every table in an export."""
    if not isinstance(data, list):
        return [_draft(validated(RollTable, data))]
    numbered = enumerate(data, 1)
    return [_draft(validated(RollTable, table, f"table {number}")) for number, table in numbered]


def _draft(table: RollTable) -> Draft:
    entries = [_entry(number, result) for number, result in enumerate(table.results, 1)]
    has_ranges = any(entry.on for entry in entries)
    return Draft(
        entries,
        name=table.name or "",
        dice=(table.formula or "").strip() if has_ranges else "",
        note=_words(table.description),
        deck=not table.replacement,
    )


def _entry(number: int, result: Result) -> Entry:
    name = _words(result.text or result.name)
    description = _words(result.description)
    entry = Entry(f"result {number}", name or description)
    if description != entry.text:
        entry = entry._replace(note=description)
    if result.range is None:
        return entry._replace(weight=str(1 if result.weight is None else result.weight))
    low, high = result.range
    return entry._replace(on=str(low) if low == high else f"{low}-{high}")


def _words(html: str | None) -> str:
    """HTML too long to be a row stays as it is, for the row's limit to refuse."""
    if html and len(html) > MAX_HTML:
        return html
    return " ".join(html_as_text(html or "").split())
