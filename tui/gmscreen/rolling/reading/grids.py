"""Rows of cells, from a spreadsheet or Markdown: which is the header, and what each column is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from gmscreen.base.words import distinct
from gmscreen.rolling.reading import odds
from gmscreen.rolling.reading.drafts import Cells, Draft, Entry, Source
from gmscreen.rolling.reading.numbers import (
    as_range,
    dice_and_title,
    first_number,
    is_numbering,
    last_number,
)

MAX_COLUMNS = 50
ROLL_HEADERS = {"roll", "range", "die", "dice", "#", "no", "no.", "number", "on"}
COUNT_HEADERS = {"", "#", "no", "no.", "nr", "id", "number"}
_ODDS_HEADER = re.compile(
    r"(?:% ?)?(?:odds|chances?|prob(?:ability)?|likelihood|freq(?:uency)?|copies|weighting)"
    r"(?: ?\(?%\)?)?|%|percent(?:age)?"
)
_WEIGHT_HEADER = re.compile("weights?|wt")
_MEASURE_HEADER = re.compile(
    r"\b(?:cost|price|value|worth|gold|gp|sp|xp|level|hp|ac|cr|dc|age|page|damage|attack|defen[cs]e"
    r"|defend|body|mind|move|wounds|lbs?|kg|pounds)\b"
)
WARE_HEADERS = {
    "item",
    "items",
    "weapon",
    "armour",
    "armor",
    "gear",
    "equipment",
    "goods",
    "object",
}
RESULT_HEADERS = {"result", "results", "text", "entry", "name", "item", "description", "value"}
END_HEADERS = {("min", "max"), ("from", "to"), ("low", "high")}
HEADER, RESULT = "The header", "A result"


@dataclass
class Grid:
    """A table's rows under their header, whose cells are empty if there is none."""

    header: Cells
    rows: list[Cells]
    width: int
    source: Source

    def heading(self, column: int) -> str:
        """A column's header in lower case."""
        return self.header.cell(column).casefold()

    def column(self, column: int) -> list[str]:
        """The cells of a column that are not empty."""
        return list(filter(None, (row.cell(column) for row in self.rows)))

    def cells(self, column: int) -> list[str]:
        """A column's cell in every row."""
        return [row.cell(column) for row in self.rows]

    def has_figures(self, column: int) -> bool:
        """Whether a column is mostly of numbers, ranges and percentages, or is meant to be."""
        cells = self.column(column)
        if _ODDS_HEADER.fullmatch(self.heading(column)):
            return any(map(str.isdigit, "".join(cells)))
        return sum(map(is_figure, cells)) * 2 > len(cells)

    def has_numbers(self, column: int) -> bool:
        """Whether a column is mostly of numbers and ranges."""
        cells = self.column(column)
        return sum(map(is_numbering, cells)) * 2 > len(cells)


def is_figure(cell: str) -> bool:
    """Whether a cell is a number, a range or a percentage."""
    return is_numbering(cell) or odds.as_odds(cell) is not None


def read_grid(rows: Sequence[Cells], source: Source, headed: bool = False) -> list[Draft]:
    """The table in some rows, or the tables that stand side by side in them.

    With `headed`, a first row without numbers is known to be a header.
    """
    asking = Draft(source)
    rows = _without_blanks(rows)
    if not rows:
        return []
    if any(len(row.cells) > MAX_COLUMNS for row in rows):
        return [Draft(source, faults=[f"a table can have at most {MAX_COLUMNS} columns"])]
    start = _first_row(rows, headed, asking)
    if asking.faults:
        return [asking]
    *titles, header = rows[:start] or [Cells(rows[0].at, [])]
    width = max(len(row.cells) for row in rows)
    if width > 1 and len(header.cells) == 1 and not names_a_column(header.cells[0]):
        titles.append(header)
        header = Cells(header.at, [])
    grid = _with_ends_joined(Grid(header, rows[start:], width, source))
    drafts = _side_by_side(grid)
    for draft in drafts:
        for row in titles:
            dice, title = dice_and_title(row.cells[0])
            draft.dice = draft.dice or dice
            draft.name = draft.name or title
    return drafts


def _without_blanks(rows: Sequence[Cells]) -> list[Cells]:
    """Without empty rows, empty columns, or empty cells at the end of a row."""
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    used = used[: MAX_COLUMNS + 1]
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
    heading = cell.casefold()
    dice, title = dice_and_title(cell)
    if _ODDS_HEADER.fullmatch(heading) or _WEIGHT_HEADER.fullmatch(heading):
        return True
    return heading in ROLL_HEADERS | RESULT_HEADERS or bool(dice and not title)


def _first_row(rows: Sequence[Cells], headed: bool, draft: Draft) -> int:
    """How many rows of titles and header come first."""
    wide = [index for index, row in enumerate(rows) if len(row.cells) > 1]
    numbered = [index for index, row in enumerate(rows) if is_figure(row.cells[0])]
    if wide and len(numbered) * 2 >= len(rows):
        above = [index for index in wide if index < numbered[0]]
        known = [index for index in above if any(map(names_a_column, rows[index].cells))]
        return (known or above)[-1] + 1 if above else numbered[0]
    top = wide[0] if wide else 0
    for index, row in enumerate(rows[: top + 1]):
        if any(map(names_a_column, row.cells)) or _heads_numbers(row, rows[index + 1 :]):
            return index + 1
    first = rows[top]
    if headed or any(map(is_figure, first.cells)):
        return max(top, headed)
    question = f'line {first.at}: is "{", ".join(first.cells)[:40]}" the header or a result?'
    advice = 'Put a header above the results, with one column called "result" or "name"'
    return top + (draft.ask(question, advice, HEADER, RESULT) == HEADER)


def _heads_numbers(row: Cells, below: Sequence[Cells]) -> bool:
    """Whether a row has words above a column of numbers."""
    if len(row.cells) < 2 or not below or any(map(is_figure, row.cells)):
        return False
    columns = range(len(row.cells))
    return any(sum(is_figure(r.cell(column)) for r in below) * 2 > len(below) for column in columns)


def _with_ends_joined(grid: Grid) -> Grid:
    """Columns such as "min" and "max" as one of ranges."""
    if (grid.heading(0), grid.heading(1)) not in END_HEADERS:
        return grid
    rows = []
    for row in grid.rows:
        ends = [as_range(cell) or cell for cell in row.cells[:2] if cell]
        rows.append(Cells(row.at, ["-".join(ends), *row.cells[2:]]))
    header = Cells(grid.header.at, ["roll", *grid.header.cells[2:]])
    return Grid(header, rows, grid.width - 1, grid.source)


def _is_roll_header(heading: str) -> bool:
    return heading in ROLL_HEADERS or bool(dice_and_title(heading)[0])


def _roll_column(grid: Grid) -> int | None:
    """The column whose header says that it has the rolls, or else a first column of numbers."""
    numeric = list(filter(grid.has_numbers, range(grid.width))) if grid.width > 1 else []
    for column in numeric:
        heading = grid.heading(column)
        is_a_count = column and heading in COUNT_HEADERS and not odds.only_count(grid.cells(column))
        if _is_roll_header(heading) and not is_a_count:
            return column
    heading = grid.heading(0)
    are_odds = _ODDS_HEADER.fullmatch(heading) or _WEIGHT_HEADER.fullmatch(heading)
    return 0 if 0 in numeric and not are_odds and not odds.make_a_whole(grid.cells(0)) else None


def _side_by_side(grid: Grid) -> list[Draft]:
    first = _roll_column(grid)
    if first != 0:
        return [_draft(grid, first, range(grid.width))]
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


def _odds_and_roll(
    grid: Grid, roll: int | None, columns: range, draft: Draft
) -> tuple[int | None, int | None]:
    """The column of odds or the column of rolls. Ranges and named dice leave no room for odds."""
    if grid.width == 1 or (roll is not None and not odds.only_count(grid.cells(roll))):
        return None, roll
    figures = [column for column in columns if column != roll and grid.has_figures(column)]
    for column in sorted(figures, key=lambda at: not _ODDS_HEADER.fullmatch(grid.heading(at))):
        meaning = _meaning(grid, column, roll, draft)
        if meaning == odds.ODDS:
            return column, None
        if meaning == odds.ROLLS:
            return None, column
    return None, roll


def _meaning(grid: Grid, column: int, roll: int | None, draft: Draft) -> str:
    heading = grid.heading(column)
    cells = grid.cells(column)
    if grid.rows[-1].cell(0).casefold() == "total" and odds.make_a_whole(cells[:-1]):
        return odds.ODDS
    name = f'"{grid.header.cell(column)}"' if heading else column + 1
    subject = f"line {grid.header.at}: what are the numbers in column {name}"
    is_odds = bool(_ODDS_HEADER.fullmatch(heading))
    is_weight = bool(_WEIGHT_HEADER.fullmatch(heading))
    are_sure = is_odds or odds.make_a_whole(cells)
    if roll is not None:
        is_a_count = grid.heading(roll) in COUNT_HEADERS
        if len({*cells}) == 1 or not (are_sure or (is_weight and is_a_count)):
            return odds.WORDS
        if not (are_sure and is_a_count):
            advice = f"For odds, remove column {roll + 1}. For rolls, remove this one"
            return draft.ask(f"{subject}?", advice, odds.ODDS, odds.WORDS)
    add_up = sum(filter(None, map(odds.as_odds, cells))) == 100
    if not are_sure and not add_up and _MEASURE_HEADER.search(heading):
        return odds.WORDS
    headings = [grid.heading(other) for other in range(grid.width) if other != column]
    has_wares = any(other in WARE_HEADERS or _MEASURE_HEADER.search(other) for other in headings)
    if is_weight and has_wares and not are_sure:
        advice = 'They may be pounds. Head the column "odds", or "weight (lb)"'
        return draft.ask(f"{subject}?", advice, odds.ODDS, odds.WORDS)
    if (
        (is_odds or is_weight)
        and not odds.are_shares(cells)
        and None not in map(odds.as_odds, cells)
    ):
        return odds.ODDS
    return odds.meaning_of(
        cells, draft, subject, is_odds or is_weight or (not heading and grid.width == 2)
    )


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
    draft = Draft(grid.source)
    weights, rolls = _odds_and_roll(grid, roll, columns, draft)
    results = [column for column in columns if column not in (roll, rolls, weights)]
    draft.may_hide_odds = weights is None and len(results) == 1
    roll = rolls
    _take_header(draft, grid, roll, results)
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
        elif weights is not None:
            entry = entry._replace(weight=row.cell(weights))
        draft.entries.append(entry)
    if is_labelled:
        by_column = zip(headings, map(list, zip(*texts, strict=True)), strict=False)
        draft.columns = {heading: cells for heading, cells in by_column if all(cells)}
    return draft


def _take_header(draft: Draft, grid: Grid, roll: int | None, results: Sequence[int]) -> None:
    """Give a table the dice and the name that its header has."""
    if roll is not None:
        dice, title = dice_and_title(grid.header.cell(roll))
        if dice:
            draft.dice = dice
            draft.name = title
        draft.numbers_are_rolls = _is_roll_header(grid.heading(roll))
    if len(results) == 1 and grid.heading(results[0]) not in RESULT_HEADERS:
        dice, title = dice_and_title(grid.header.cell(results[0]))
        draft.dice = draft.dice or dice
        draft.name = draft.name or title


def _labelled(headings: Sequence[str], cells: Sequence[str]) -> str:
    pairs = zip(headings, cells, strict=True)
    return "; ".join(f"{heading}: {cell}" for heading, cell in pairs if cell)
