"""Rows of cells, from a spreadsheet or Markdown: which is the header, and what each column is."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from gmscreen.base.errors import GmError
from gmscreen.base.words import distinct
from gmscreen.rolling.reading.drafts import Cells, Draft, Entry
from gmscreen.rolling.reading.numbers import (
    as_range,
    dice_and_title,
    first_number,
    is_numbering,
    last_number,
)

MAX_COLUMNS = 50
ROLL_HEADERS = {"roll", "range", "die", "dice", "#", "no", "no.", "number", "on"}
WEIGHT_HEADERS = {"weight", "weights", "copies"}
RESULT_HEADERS = {"result", "results", "text", "entry", "name", "item", "description", "value"}
END_HEADERS = {("min", "max"), ("from", "to"), ("low", "high")}
ADVICE = 'If the numbers are weights, give them the header "weight"'


@dataclass
class Grid:
    """A table's rows under their header, whose cells are empty if there is none."""

    header: Cells
    rows: list[Cells]
    width: int

    def heading(self, column: int) -> str:
        """A column's header in lower case."""
        return self.header.cell(column).casefold()

    def column(self, column: int) -> list[str]:
        """The cells of a column that are not empty."""
        return list(filter(None, (row.cell(column) for row in self.rows)))

    @property
    def is_weighted(self) -> bool:
        """Whether it has a column of weights."""
        return any(self.heading(column) in WEIGHT_HEADERS for column in range(self.width))

    def has_numbers(self, column: int) -> bool:
        """Whether a column is mostly of numbers and ranges."""
        cells = self.column(column)
        return sum(map(is_numbering, cells)) * 2 > len(cells)


def read_grid(rows: Sequence[Cells], headed: bool = False) -> list[Draft]:
    """The table in some rows, or the tables that stand side by side in them.

    With `headed`, a first row without numbers is known to be a header.
    """
    rows = _without_blanks(rows)
    if not rows:
        return []
    start = _first_row(rows, headed)
    *titles, header = rows[:start] or [Cells(rows[0].at, [])]
    width = max(len(row.cells) for row in rows)
    if width > 1 and len(header.cells) == 1 and not names_a_column(header.cells[0]):
        titles.append(header)
        header = Cells(header.at, [])
    grid = _with_ends_joined(Grid(header, rows[start:], width))
    drafts = _side_by_side(grid)
    for draft in drafts:
        for row in titles:
            dice, title = dice_and_title(row.cells[0])
            draft.dice = draft.dice or dice
            draft.name = draft.name or title
    if not start and not any(entry.on for entry in drafts[0].entries):
        drafts[0].cautions.append(f"line {header.at} is read as a result, not as a header")
    return drafts


def _without_blanks(rows: Sequence[Cells]) -> list[Cells]:
    """Without empty rows, empty columns, or empty cells at the end of a row."""
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    if len(used) > MAX_COLUMNS:
        raise GmError(f"a table can have at most {MAX_COLUMNS} columns")
    kept = []
    for row in rows:
        cells = [row.cell(column) for column in used]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            kept.append(Cells(row.at, cells))
    return kept


def names_a_column(cell: str) -> bool:
    """Whether a cell is one of the headers that mean something to us."""
    known = ROLL_HEADERS | WEIGHT_HEADERS | RESULT_HEADERS
    dice, title = dice_and_title(cell)
    return cell.casefold() in known or bool(dice and not title)


def _first_row(rows: Sequence[Cells], headed: bool) -> int:
    """How many rows of titles and header come first."""
    is_wide = any(len(row.cells) > 1 for row in rows)
    numbered = [index for index, row in enumerate(rows) if is_numbering(row.cells[0])]
    if is_wide and len(numbered) * 2 >= len(rows):
        above = rows[: numbered[0]]
        wide = [index for index, row in enumerate(above) if len(row.cells) > 1]
        known = [index for index in wide if any(map(names_a_column, above[index].cells))]
        return (known or wide)[-1] + 1 if wide else len(above)
    for index, row in enumerate(rows):
        if any(map(names_a_column, row.cells)) or _heads_numbers(row, rows[index + 1 :]):
            return index + 1
        if len(row.cells) > 1 or not is_wide:
            break
    return int(headed)


def _heads_numbers(row: Cells, below: Sequence[Cells]) -> bool:
    """Whether a row has words above a column of numbers."""
    if len(row.cells) < 2 or not below or any(map(is_numbering, row.cells)):
        return False
    columns = range(len(row.cells))
    return any(all(is_numbering(other.cell(column)) for other in below) for column in columns)


def _with_ends_joined(grid: Grid) -> Grid:
    """Columns such as "min" and "max" as one of ranges."""
    if (grid.heading(0), grid.heading(1)) not in END_HEADERS:
        return grid
    rows = []
    for row in grid.rows:
        ends = [as_range(cell) or cell for cell in row.cells[:2] if cell]
        rows.append(Cells(row.at, ["-".join(ends), *row.cells[2:]]))
    return Grid(Cells(grid.header.at, ["roll", *grid.header.cells[2:]]), rows, grid.width - 1)


def _is_roll_header(heading: str) -> bool:
    return heading in ROLL_HEADERS or bool(dice_and_title(heading)[0])


def _roll_column(grid: Grid) -> int | None:
    if grid.width == 1:
        return None
    numeric = [
        column
        for column in range(grid.width)
        if grid.has_numbers(column) and grid.heading(column) not in WEIGHT_HEADERS
    ]
    named = [column for column in numeric if _is_roll_header(grid.heading(column))]
    if named:
        return named[0]
    if grid.is_weighted or not numeric:
        return None
    if numeric[0] == 0 or not grid.header.cells:
        return numeric[0]
    return None


def _side_by_side(grid: Grid) -> list[Draft]:
    first = _roll_column(grid)
    if first != 0:
        draft = _draft(grid, first, range(grid.width))
        draft.cautions += _numbers_in_doubt(grid, first)
        return [draft]
    starts = [0]
    for column in range(2, grid.width - 1):
        if column > starts[-1] + 1 and _begins_a_block(grid, column, starts[-1]):
            starts.append(column)
    drafts: list[Draft] = []
    for start, stop in pairwise([*starts, grid.width]):
        block = _draft(grid, start, range(start, stop))
        if drafts and _goes_on_from(drafts[-1], block):
            drafts[-1].entries += block.entries
            drafts[-1].faults += block.faults
            drafts[-1].columns = {}
        else:
            drafts.append(block)
    return drafts


def _numbers_in_doubt(grid: Grid, roll: int | None) -> list[str]:
    """Columns of numbers that could be the rows' weights."""
    if grid.width == 1 or grid.is_weighted or (roll is not None and grid.heading(roll)):
        return []
    doubts = []
    for column in filter(grid.has_numbers, range(grid.width)):
        meaning = "the roll" if column == roll else "part of the result"
        doubts.append(f"line {grid.header.at}: column {column + 1} is read as {meaning}. {ADVICE}")
    return doubts


def _begins_a_block(grid: Grid, column: int, before: int) -> bool:
    if not grid.has_numbers(column):
        return False
    heading = grid.heading(column)
    if heading:
        return heading == grid.heading(before) or _is_roll_header(heading)
    end = as_range(grid.column(before)[-1])
    start = as_range(grid.column(column)[0])
    return bool(end and start) and first_number(start) == last_number(end) + 1


def _goes_on_from(left: Draft, right: Draft) -> bool:
    starts = [as_range(entry.on) for draft in (left, right) for entry in draft.entries[:1]]
    if len(starts) < 2 or not all(starts):
        return True
    return left.dice == right.dice and first_number(starts[1]) > first_number(starts[0])


def _draft(grid: Grid, roll: int | None, columns: range) -> Draft:
    weights = [column for column in columns if grid.heading(column) in WEIGHT_HEADERS]
    results = [column for column in columns if column != roll and column not in weights]
    draft = _headed_draft(grid, roll, results)
    headings = distinct([grid.header.cell(column) for column in results])
    is_labelled = len(results) > 1 and all(map(grid.header.cell, results))
    texts = []
    for row in grid.rows:
        if not any(map(row.cell, columns)):
            continue
        cells = [row.cell(column) for column in results]
        texts.append(cells)
        text = _labelled(headings, cells) if is_labelled else ", ".join(filter(None, cells))
        entry = Entry(f"line {row.at}", text)
        if roll is not None:
            entry = entry._replace(on=row.cell(roll))
        elif weights:
            entry = entry._replace(weight=row.cell(weights[0]))
        draft.entries.append(entry)
    if is_labelled:
        by_column = zip(headings, map(list, zip(*texts, strict=True)), strict=False)
        draft.columns = {heading: cells for heading, cells in by_column if all(cells)}
    return draft


def _headed_draft(grid: Grid, roll: int | None, results: Sequence[int]) -> Draft:
    """A table without rows yet, with the dice and the name that its header gives."""
    draft = Draft()
    if roll is not None:
        dice, title = dice_and_title(grid.header.cell(roll))
        if dice:
            draft.dice = dice
            draft.name = title
        if not grid.heading(roll):
            draft.advice = ADVICE
    if len(results) == 1 and grid.heading(results[0]) not in RESULT_HEADERS:
        dice, title = dice_and_title(grid.header.cell(results[0]))
        draft.dice = draft.dice or dice
        draft.name = draft.name or title
    return draft


def _labelled(headings: Sequence[str], cells: Sequence[str]) -> str:
    pairs = zip(headings, cells, strict=True)
    return "; ".join(f"{heading}: {cell}" for heading, cell in pairs if cell)
