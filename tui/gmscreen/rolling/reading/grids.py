"""Rows of cells, from CSV, TSV or Markdown: which is the header, and what each column is."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from gmscreen.base.errors import GmError
from gmscreen.base.words import distinct
from gmscreen.rolling.reading import odds
from gmscreen.rolling.reading.drafts import ODDS, ROLLS, WORDS, Cells, Draft, Entry, Source
from gmscreen.rolling.reading.numbers import (
    as_range,
    dice_and_title,
    follows,
    is_numbering,
    only_count,
    rise,
)

MAX_COLUMNS = 50
DELIMITERS = "\t|;,"
SAMPLE_LINES = 200
_COMMA_IN_A_NUMBER = re.compile(r"[ (][0-9]{1,3},(?:[0-9]{3}|[0-9]+ ?%)")
_EXCELS_HINT = re.compile(r'"?sep=.?"?$', re.MULTILINE)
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
_WARE_HEADER = re.compile(r"\b(?:items?|weapon|armou?r|gear|equipment|goods|object)\b")
RESULT_HEADERS = {"result", "results", "text", "entry", "name", "item", "description", "value"}
END_HEADERS = {("min", "max"), ("from", "to"), ("low", "high")}
HEADER, RESULT = "The header", "A result"


@dataclass(eq=False)
class Column:
    """A cell for each row, under a header that may be empty. `name` is what messages call it."""

    name: str
    header: str
    cells: Sequence[str]

    def __post_init__(self) -> None:
        self.heading = self.header.casefold()
        self.filled = list(filter(None, self.cells))
        self.has_numbers = sum(map(is_numbering, self.filled)) * 2 > len(self.filled)
        self.says_rolls = self.heading in ROLL_HEADERS or bool(dice_and_title(self.heading)[0])
        self.says_odds = bool(_ODDS_HEADER.fullmatch(self.heading))
        self.says_weight = bool(_WEIGHT_HEADER.fullmatch(self.heading))

    @property
    def has_figures(self) -> bool:
        """Whether it is mostly of numbers, ranges and percentages, or is meant to be."""
        if self.says_odds:
            return any(map(str.isdigit, "".join(self.filled)))
        return sum(map(is_figure, self.filled)) * 2 > len(self.filled)


def is_figure(cell: str) -> bool:
    """Whether a cell is a number, a range or a percentage."""
    return is_numbering(cell) or odds.as_odds(cell) is not None


def names_a_column(cell: str) -> bool:
    """Whether a cell is one of the headers that mean something to us."""
    heading = cell.casefold()
    dice, title = dice_and_title(cell)
    if _ODDS_HEADER.fullmatch(heading) or _WEIGHT_HEADER.fullmatch(heading):
        return True
    return heading in ROLL_HEADERS | RESULT_HEADERS or bool(dice and not title)


def delimiter_of(text: str, is_sheet: bool) -> str:
    """What parts a text's cells, or nothing if it is a list.

    A list's sentences have commas too, so unless the text `is_sheet`, only numbers, a header or
    tabs show that there are cells. `csv.Sniffer` would take any letter that each line has once.
    """
    lines = [line for line in text.split("\n") if line.strip()][:SAMPLE_LINES]
    scores = {delimiter: _delimiter_score(lines, delimiter, is_sheet) for delimiter in DELIMITERS}
    best = max(scores, key=scores.__getitem__)
    if scores[best]:
        return best
    return "," if is_sheet else ""


def _delimiter_score(lines: list[str], delimiter: str, is_sheet: bool) -> float:
    """Above 1 for a column of numbers or a header; up to 1 for rows of the same width."""
    try:
        split = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return 0
    rows = [[cell.strip() for cell in row if cell.strip()] for row in split]
    rows = [row for row in rows if row]
    wide = [row for row in rows if len(row) > 1]
    if not wide or len(wide) * 2 < len(rows):
        return 0
    numbered = [row for row in wide if is_figure(row[0])]
    if delimiter == "," and not is_sheet:  # Not "1,000 gold" or "1, 2: Rain".
        numbered = [row for row in numbered if not re.match(r"[0-9]{3}\b|[0-9]+ ?[.:)%]", row[1])]
    if len(numbered) * 2 >= len(rows):
        return 1 + len(numbered) / len(rows)
    if any(map(names_a_column, wide[0])):
        return 1.25
    are_in_numbers = delimiter == "," and any(map(_COMMA_IN_A_NUMBER.search, lines))
    has_figures = all(any(map(is_figure, row[1:])) for row in wide[1:] or wide)
    if has_figures and len({*map(len, wide)}) == 1 and (is_sheet or not are_in_numbers):
        return 1.1
    if is_sheet or delimiter == "\t":
        return max(Counter(map(len, wide)).values()) / len(rows)
    return 0


def read_cells(text: str, delimiter: str) -> list[Cells]:
    """Every row. Between tabs or bars, quotes that do not enclose a cell are only quotes."""
    if _EXCELS_HINT.match(text):
        text = _EXCELS_HINT.sub("", text, count=1)
    try:
        return _rows(text, delimiter, quoted=True)
    except GmError:
        if delimiter in ",;":
            raise
        return _rows(text, delimiter, quoted=False)


def _rows(text: str, delimiter: str, quoted: bool) -> list[Cells]:
    reader = csv.reader(
        io.StringIO(text),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    rows = []
    at = 1
    try:
        for cells in reader:
            rows.append(Cells(at, [" ".join(cell.split()) for cell in cells]))
            at = reader.line_num + 1
    except csv.Error as error:
        raise GmError(f"line {at}: a cell's quotes do not close at its end ({error})") from error
    return rows


def read_grid(rows: Sequence[Cells], source: Source, headed: bool = False) -> list[Draft]:
    """The table in some rows, or the tables that stand side by side in them.

    With `headed`, a first row without numbers is known to be a header.
    """
    asking = Draft(source)
    rows = _without_blanks(rows)
    if any(len(row.cells) > MAX_COLUMNS for row in rows):
        return [Draft(source, faults=[f"a table can have at most {MAX_COLUMNS} columns"])]
    start = _first_row(rows, headed, asking) if rows else 0
    if asking.faults or start == len(rows):
        return [asking]
    *titles, header = rows[:start] or [Cells(rows[0].at, [])]
    is_wide = any(len(row.cells) > 1 for row in rows)
    if is_wide and len(header.cells) == 1 and not names_a_column(header.cells[0]):
        titles.append(header)
        header = Cells(header.at, [])
    drafts: list[Draft] = []
    for columns in _side_by_side(_columns(header, rows[start:])):
        draft = _draft(columns, [row.at for row in rows[start:]], header.at, source)
        if drafts and _goes_on_from(drafts[-1], draft):
            drafts[-1].entries += draft.entries
            drafts[-1].faults += draft.faults
            drafts[-1].columns = {}
        else:
            drafts.append(draft)
    for draft in drafts:
        for row in titles:
            draft.take_title(row.cells[0])
    return drafts


def _without_blanks(rows: Sequence[Cells]) -> list[Cells]:
    """Without empty rows, empty columns, or empty cells at the end of a row."""
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    used = used[: MAX_COLUMNS + 1]
    kept = []
    for row in rows:
        cells = [row.cells[column] for column in used if column < len(row.cells)]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            kept.append(Cells(row.at, cells))
    return kept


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
        if any(map(names_a_column, row.cells)):
            return index + 1
    first = rows[top]
    if any(map(is_figure, first.cells)):
        return max(top, headed)
    if wide and any(column.has_figures for column in _columns(first, rows[top + 1 :])):
        return top + 1
    if headed:
        return max(top, 1)
    question = f'line {first.at}: is "{", ".join(first.cells)[:40]}" the header or a result?'
    advice = 'Put a header above the results, with one column called "result" or "name"'
    return top + (draft.ask(question, advice, HEADER, RESULT) == HEADER)


def _columns(header: Cells, rows: Sequence[Cells]) -> list[Column]:
    """The columns, with two such as "min" and "max" as one of ranges."""
    turned = zip_longest(header.cells, *(row.cells for row in rows), fillvalue="")
    columns = [
        Column(f'"{heading}"' if heading else str(number), heading, cells)
        for number, (heading, *cells) in enumerate(turned, 1)
    ]
    if tuple(column.heading for column in columns[:2]) in END_HEADERS:
        ends = zip(columns[0].cells, columns[1].cells, strict=True)
        ranges = ["-".join(as_range(end) or end for end in pair if end) for pair in ends]
        columns[:2] = [Column(columns[0].name, "roll", ranges)]
    return columns


def _side_by_side(columns: list[Column]) -> list[list[Column]]:
    """The columns in blocks, if the first has rolls and others further on have them too."""
    starts = [0]
    has_rolls_first = _rolls(columns) is columns[0]
    for index, column in enumerate(columns[:-1]):
        if not has_rolls_first or index < starts[-1] + 2 or not column.has_numbers:
            continue
        before = columns[starts[-1]]
        if column.heading:
            begins = column.says_rolls or column.heading == before.heading
        else:
            goes_on = follows(as_range(before.filled[-1]), as_range(column.filled[0]))
            begins = goes_on or (len(column.filled) > 1 and only_count(column.filled))
        if begins:
            starts.append(index)
    return [columns[start:stop] for start, stop in pairwise([*starts, len(columns)])]


def _goes_on_from(left: Draft, right: Draft) -> bool:
    starts = [as_range(entry.on) for draft in (left, right) for entry in draft.entries[:1]]
    return len(starts) < 2 or not all(starts) or (left.dice == right.dice and rise(starts))


def _rolls(columns: Sequence[Column]) -> Column | None:
    """The column whose header says that it has the rolls, or else a first column of numbers."""
    first, *others = columns
    if not others:
        return None
    for column in columns:
        may_be_a_count = column is not first and column.heading in COUNT_HEADERS
        could_roll = column.has_numbers and (not may_be_a_count or only_count(column.cells))
        if column.says_rolls and could_roll:
            return column
    are_odds = first.says_odds or first.says_weight or odds.make_a_whole(first.cells)
    return first if first.has_numbers and not are_odds else None


def _odds_or_rolls(columns: Sequence[Column], draft: Draft, at: int) -> tuple[Column | None, str]:
    """The column that chooses the row, and how. Ranges leave no room for odds."""
    rolls = _rolls(columns)
    if len(columns) > 1 and (rolls is None or only_count(rolls.cells)):
        for column in sorted(columns, key=lambda column: not column.says_odds):
            if column is not rolls and column.has_figures:
                subject = f"line {at}: what are the numbers in column {column.name}"
                meaning = _meaning(column, columns, rolls, draft, subject)
                if meaning != WORDS:
                    return column, meaning
    return rolls, ROLLS


def _meaning(
    column: Column, columns: Sequence[Column], rolls: Column | None, draft: Draft, subject: str
) -> str:
    cells = column.cells
    if columns[0].cells[-1].casefold() == "total" and odds.make_a_whole(cells[:-1]):
        return ODDS
    are_sure = column.says_odds or odds.make_a_whole(cells)
    if rolls:
        is_a_count = rolls.heading in COUNT_HEADERS
        if len({*cells}) == 1 or not (are_sure or (column.says_weight and is_a_count)):
            return WORDS
        if not (are_sure and is_a_count):
            advice = f"For odds, remove column {rolls.name}. For rolls, remove this one"
            return draft.ask(f"{subject}?", advice, ODDS, WORDS)
    values = list(map(odds.as_odds, cells))
    if not are_sure and _MEASURE_HEADER.search(column.heading) and sum(filter(None, values)) != 100:
        return WORDS
    headings = " ".join(other.heading for other in columns)
    has_wares = _WARE_HEADER.search(headings) or _MEASURE_HEADER.search(headings)
    if column.says_weight and has_wares and not are_sure:
        advice = 'They may be pounds. Head the column "odds", or "weight (lb)"'
        return draft.ask(f"{subject}?", advice, ODDS, WORDS)
    is_named = column.says_odds or column.says_weight
    if is_named and not odds.are_shares(cells) and None not in values:
        return ODDS
    is_a_pair = not column.heading and len(columns) == 2
    return odds.meaning_of(cells, draft, subject, is_named or is_a_pair)


def _draft(columns: Sequence[Column], lines: Sequence[int], at: int, source: Source) -> Draft:
    """The table in some columns, whose rows are on `lines` and whose header is on line `at`."""
    draft = Draft(source)
    chooser, meaning = _odds_or_rolls(columns, draft, at)
    results = [column for column in columns if column not in (chooser, _rolls(columns))]
    draft.may_hide_odds = meaning == ROLLS and len(results) == 1
    if chooser and meaning == ROLLS:
        draft.numbers_are_rolls = chooser.says_rolls
        if dice_and_title(chooser.header)[0]:
            draft.take_title(chooser.header)
    if len(results) == 1 and results[0].heading not in RESULT_HEADERS:
        draft.take_title(results[0].header)
    headers = distinct([column.header for column in results])
    is_labelled = len(results) > 1 and all(column.header for column in results)
    filled = [row for row in range(len(lines)) if any(column.cells[row] for column in columns)]
    for row in filled:
        cells = [column.cells[row] for column in results]
        text = _labelled(headers, cells) if is_labelled else ", ".join(filter(None, cells))
        number = chooser.cells[row] if chooser else ""
        draft.entries.append(Entry(f"line {lines[row]}", text).numbered(number, meaning))
    for header, column in zip(headers, results, strict=True):
        if is_labelled and len(column.filled) == len(filled):
            draft.columns[header] = column.filled
    return draft


def _labelled(headers: Sequence[str], cells: Sequence[str]) -> str:
    pairs = zip(headers, cells, strict=True)
    return "; ".join(f"{header}: {cell}" for header, cell in pairs if cell)
