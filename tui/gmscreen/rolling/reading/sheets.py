"""CSV and TSV, with commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections import Counter

from gmscreen.base.errors import GmError
from gmscreen.rolling.reading.drafts import Cells
from gmscreen.rolling.reading.grids import is_figure, names_a_column

DELIMITERS = "\t|;,"
SAMPLE_LINES = 200
_COMMA_IN_A_NUMBER = re.compile(r"[ (][0-9]{1,3},(?:[0-9]{3}|[0-9]+ ?%)")
_EXCELS_HINT = re.compile(r'"?sep=.?"?$', re.MULTILINE)


def delimiter_of(text: str, is_sheet: bool) -> str:
    """What parts a text's cells, or nothing if it is a list.

    A list's sentences have commas too, so unless the text `is_sheet`, only numbers, a header or
    tabs show that there are cells. `csv.Sniffer` would take any letter that each line has once.
    """
    lines = [line for line in text.split("\n") if line.strip()][:SAMPLE_LINES]
    scores = {delimiter: _score(lines, delimiter, is_sheet) for delimiter in DELIMITERS}
    best = max(scores, key=scores.__getitem__)
    if scores[best]:
        return best
    return "," if is_sheet else ""


def _score(lines: list[str], delimiter: str, is_sheet: bool) -> float:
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
