"""A roll in full: its dice, its table with the rolled row lit, and where the ruling comes from."""

from typing import TYPE_CHECKING

from gmscreen.app.widgets.dice_faces import large_faces, small_faces
from gmscreen.app.widgets.spans import Par, par
from gmscreen.rolling.tables import Table, TableRow
from gmscreen.rolling.tree import Roll

if TYPE_CHECKING:
    from gmscreen.rolling.library import Library

MAX_RANGE_WIDTH = 13
TALL = 16
_NO_ROW = -1


def roll_detail(
    roll: Roll, library: "Library | None", height: int, large: bool = False
) -> list[Par]:
    """The paragraphs for a pane of some height, with the lit row in view."""
    table = library.find(roll.table) if library and roll.table else None
    lines = _result(roll, height, large)
    if roll.ruling:
        lines.append(par(f"Rolled again. {roll.ruling}", "flag"))
    if library and roll.table and table is None:
        lines.append(par("The table has gone since this was rolled.", "flag"))
    if table and table.edition != roll.edition:
        lines.append(par("The table has changed since this was rolled.", "flag"))
    notes = [roll.row.note]
    if table:
        lines += table_rows(table, roll, height - len(lines))
        notes.append(table.note)
        if any(notes):
            lines.append(par())
    return lines + [par(note, "muted") for note in notes if note]


def _result(roll: Roll, height: int, large: bool) -> list[Par]:
    """What was rolled, with dice as large as the pane allows."""
    words: list[str] = [roll.origin]
    if roll.how != "rolled":
        words.append(roll.how)
    if roll.locked:
        words.append("locked")
    heading = [(f"{roll.label}: ", "title"), (roll.text, "strong")]
    if height >= TALL:
        heading.append(("  " + " · ".join(words), "muted"))
        lines = [Par(heading, hang=2), par()]
        if roll.dice:
            lines += [*large_faces(roll), par()]
        return lines
    if large:
        return [Par(heading, hang=2), *large_faces(roll)]
    if roll.dice:
        words.insert(0, f"{roll.notation} = {roll.total}")
    return [Par(heading, hang=2), Par([*small_faces(roll), (" · ".join(words), "muted")])]


def table_rows(table: Table, roll: Roll, height: int) -> list[Par]:
    """A table's rows with their odds. If they do not fit, those near the lit one come first."""
    weights = table.weights
    lit = _NO_ROW
    if table.edition == roll.edition:
        weights = roll.weights or weights
        if roll.how != "edited":
            lit = table.index_for(roll.total)
    width = min(MAX_RANGE_WIDTH, max(len(row.on) for row in table.rows))
    total = sum(weights)
    rows = []
    for index, (row, weight) in enumerate(zip(table.rows, weights, strict=True)):
        totals = row.on if len(row.on) <= width else row.on[: width - 1] + "…"
        lead = f"{totals:>{width}} {_odds(table, row, weight, total):>4}  "
        if index == lit:
            spans = [(f"▶{lead}{row.text} ", "lit")]
        else:
            spans = [(f" {lead}", "muted"), (row.text, "")]
        rows.append(Par(spans, wrap=False))
    return _from_near(lit, rows, height)


def _from_near(lit: int, rows: list[Par], height: int) -> list[Par]:
    """The rows, without as many of the first as would push the lit one out of view."""
    start = min(lit - height // 2, len(rows) - height)
    if lit < height - 1 or not 0 < start < lit:
        return rows
    return [par(f" … {start} more above", "muted"), *rows[start + 1 :]]


def _odds(table: Table, row: TableRow, weight: int, total: int) -> str:
    if table.deck:
        return f"×{row.weight}"
    return f"{weight / total:.0%}" if weight else ""
