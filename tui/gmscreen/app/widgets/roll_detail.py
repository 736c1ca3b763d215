"""A roll in full: its dice, its table with the rolled row lit, and where the ruling comes from."""

from gmscreen.app.widgets.dice_faces import large_faces, small_faces
from gmscreen.app.widgets.spans import Par, par
from gmscreen.rolling.library import Library
from gmscreen.rolling.tables import Table
from gmscreen.rolling.tree import Roll

MAX_RANGE_WIDTH = 13


def roll_detail(roll: Roll, library: Library | None, height: int, large: bool = False) -> list[Par]:
    """The paragraphs for a pane of some height. If the table does not fit, the rows near the lit one come first."""
    table = library.find(roll.table) if library and roll.table else None
    tags = [
        roll.origin,
        *([roll.how] if roll.how != "rolled" else []),
        *(["locked"] if roll.locked else []),
    ]
    heading = Par(
        [
            (f"{roll.label}: ", "title"),
            (roll.text, "strong"),
            (f"  {' · '.join(tags)}" if height >= 16 else "", "muted"),
        ],
        hang=2,
    )
    if height >= 16:
        top = [heading, *([par()] if roll.dice else []), *large_faces(roll), par()]
    elif large:
        top = [heading, *large_faces(roll)]
    else:
        thrown = [f"{roll.notation} = {roll.total}"] if roll.dice else []
        top = [heading, Par([*small_faces(roll), (" · ".join(thrown + tags), "muted")])]
    if roll.ruling:
        top.append(par(f"Rolled again. {roll.ruling}", "flag"))
    if library and roll.table and (table is None or table.edition != roll.edition):
        top.append(
            par(f"The table has {'changed' if table else 'gone'} since this was rolled.", "flag")
        )
    rows = table_rows(table, roll, height - len(top)) if table else []
    notes = [par(note, "muted") for note in (roll.row.note, table.note if table else "") if note]
    return [*top, *rows, *([par()] if notes and rows else []), *notes, par(roll.address, "floor")]


def table_rows(table: Table, roll: Roll, height: int) -> list[Par]:
    """A table's rows with their odds."""
    current = table.edition == roll.edition
    weights = roll.weights if current and roll.weights else table.weights
    lit = table.index_for(roll.total) if current and roll.how != "edited" else -1
    width, total = min(MAX_RANGE_WIDTH, max(len(row.on) for row in table.rows)), sum(weights)
    rows = []
    for index, (row, weight) in enumerate(zip(table.rows, weights, strict=True)):
        on = row.on if len(row.on) <= width else row.on[: width - 1] + "…"
        odds = f"×{row.weight}" if table.deck else f"{weight / total:.0%}" if weight else ""
        lead = f"{'▶' if index == lit else ' '}{on:>{width}} {odds:>4}  "
        inks = ("lit", "lit") if index == lit else ("muted", "")
        rows.append(Par([(lead, inks[0]), (row.text + " ", inks[1])], wrap=False))
    start = max(0, min(lit - height // 2, len(rows) - height)) if lit >= height - 1 else 0
    return (
        [par(f" … {start} more above", "muted"), *rows[start + 1 :]]
        if start and start < lit
        else rows
    )
