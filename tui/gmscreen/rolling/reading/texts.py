"""The tables in a file or a paste of any kind but our own TOML."""

import io
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import PurePath

from gmscreen.base.errors import GmError, NoTable
from gmscreen.base.parsing import parse_json
from gmscreen.base.problems import refuse
from gmscreen.base.words import distinct, sentence, slug
from gmscreen.rolling.reading import foundry, grids, lists
from gmscreen.rolling.reading.checking import checked
from gmscreen.rolling.reading.drafts import Cells, Doubt, Draft, Line, Source
from gmscreen.rolling.tables import MAX_ROWS, Table

MAX_LINES = 10_000
MAX_LINE = 20_000
MAX_TABLES = 500
MAX_STEM = 50
MAX_SEGMENT = 18
MARKDOWN = (".md", ".markdown")
SHEETS = (".csv", ".tsv", ".tab")
SUFFIXES = (*MARKDOWN, *SHEETS, ".json", ".txt", ".text", ".table", ".list", "")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_TOML = re.compile(r"^ *(?:\[\[ *(?:table|profile) *\]\]|table *= *\[)", re.MULTILINE)
_RULE_OF_A_TABLE = re.compile(r"^(?=.*\|)(?=.*-)[-:|> \t]+$", re.MULTILINE)
_ITEM = re.compile(r"^(?:[-*+]|[0-9]{1,9}[.)]) ", re.MULTILINE)
_FENCED = re.compile(r"(\s*)```\w*(\n.*\n)```\s*", re.DOTALL)
_HEADING = re.compile("^#{1,6} ", re.MULTILINE)


@dataclass(frozen=True)
class Reading:
    """The tables that were understood, and the faults of those that were not."""

    tables: tuple[Table, ...]
    faults: tuple[str, ...] = ()


class Unsure(GmError):
    """The text can be read in several ways, and the GM is there to be asked."""

    def __init__(self, doubt: Doubt) -> None:
        super().__init__(sentence(doubt.question))
        self.doubt = doubt


def is_toml(text: str) -> bool:
    """Whether a text is a table file of our own kind."""
    return bool(_TOML.search(text))


def suffix_for(text: str) -> str:
    """The kind of file that a text belongs in."""
    text = _unwrapped(text)
    if _JSON.match(text):
        return ".json"
    has_sections = len(_HEADING.findall(text)) > 1 and _ITEM.search(text)
    if has_sections or _RULE_OF_A_TABLE.search(text):
        return ".md"
    return ".txt"


def _unwrapped(text: str) -> str:
    """With plain line ends, and without the fence that a chat puts around it all."""
    text = io.StringIO(text, newline=None).read()
    fenced = _FENCED.fullmatch(text)
    return fenced[1] + fenced[2] if fenced and "```" not in fenced[2] else text


def read_tables(
    text: str, file: PurePath, where: str = "", answers: Mapping[str, str] | None = None
) -> Reading:
    """The sound tables in a text, with ids made of the file's folders and name. It must have one.

    Each message begins with `where`, if that is given. A doubt is a fault, unless there are
    `answers`, even none yet: then it raises `Unsure`.
    """
    source = Source(sentence(re.sub("[-_ ]+", " ", file.stem)), answers or {})
    try:
        drafts = list(filter(_is_a_table, _drafts(_unwrapped(text), file.suffix.lower(), source)))
        reading = _reading(drafts, file)
    except NoTable as error:
        raise NoTable(f"{where or 'This'} holds no table: {error}.") from error
    except GmError as error:
        lines = [_message(where, line) for line in str(error).split("\n")]
        raise GmError("\n".join(lines)) from error
    for draft in drafts:
        if draft.doubt and answers is not None:
            raise Unsure(draft.doubt)
    faults = tuple(_message(where, line) for line in reading.faults)
    if not reading.tables:
        refuse(faults)
    return replace(reading, faults=faults)


def _message(where: str, line: str) -> str:
    line = line.removesuffix(".") + "."
    return f"{where}: {line}" if where else sentence(line)


def _is_a_table(draft: Draft) -> bool:
    """One line is a note, unless it has dice."""
    return len(draft.entries) > 1 or bool(draft.faults or (draft.entries and draft.dice))


def _drafts(text: str, suffix: str, source: Source) -> list[Draft]:
    if "\0" in text:
        raise NoTable("it is not text")
    if not text.strip():
        raise NoTable("it is empty")
    if is_toml(text):
        raise GmError("this is TOML, which is read from a file whose name ends in .toml")
    if suffix == ".json" or _JSON.match(text):
        data = parse_json(text, "it")
        if not foundry.holds_roll_tables(data):
            raise NoTable("its JSON has no `results`, as a table of Foundry's does")
        return foundry.read_foundry(data, source)
    lines = _lines(text)
    if suffix in MARKDOWN or (suffix not in SHEETS and suffix_for(text) in MARKDOWN):
        from gmscreen.rolling.reading.markdown import read_markdown  # Its parser loads slowly.

        return read_markdown(text, source)
    delimiter = grids.delimiter_of(text, is_sheet=suffix in SHEETS)
    if not delimiter:
        return lists.read_lists(lines, source)
    rows = grids.read_cells(text, delimiter)
    filled = [row for row in rows if any(row.cells)]
    column = [Line(row.at, ", ".join(filter(None, row.cells))) for row in filled]
    if _is_a_list(filled, column):
        return lists.read_lists(column, source)
    return grids.read_grid(rows, source)


def _is_a_list(rows: list[Cells], column: list[Line]) -> bool:
    """Whether a sheet's rows are a list's lines: "1 Rain", "Orc,3" under a title, or one cell."""
    cells = [list(filter(None, row.cells)) for row in rows]
    wide = [row for row in cells if len(row) > 1]
    are_pairs = all(len(row) == 2 and grids.is_figure(row[1]) for row in wide)
    if any(grids.is_figure(row[0]) for row in wide):
        return False
    if wide and all(lists.is_numbered(cell) for row in wide for cell in row):
        return True
    if are_pairs and 0 < len(wide) < len(cells):
        return True
    if len(wide) * 2 >= len(cells):
        return False
    return lists.are_numbered(column) or not any(map(grids.names_a_column, cells[0]))


def _lines(text: str) -> list[Line]:
    texts = text.rstrip().split("\n")
    if len(texts) > MAX_LINES:
        limits = f"{MAX_LINES:,} lines, and a table {MAX_ROWS:,} rows"
        raise GmError(f"it has {len(texts):,} lines, and a file can have {limits}")
    lines = [Line(at, text) for at, text in enumerate(texts, 1)]
    for line in lines:
        if len(line.text) > MAX_LINE:
            raise GmError(f"line {line.at} is too long: the limit is {MAX_LINE:,} characters")
    return lines


def _reading(drafts: list[Draft], file: PurePath) -> Reading:
    if not drafts:
        raise NoTable("there is no list or table of two rows or more")
    if len(drafts) + sum(len(draft.columns) for draft in drafts) > MAX_TABLES:
        raise GmError(f"a file can hold at most {MAX_TABLES} tables")
    stem = ".".join(map(slug, [*file.parent.parts, file.stem]))[-MAX_STEM:].lstrip(".")
    names = distinct([draft.name or draft.source.name for draft in drafts])
    ids = _ids(f"house.{stem}", names) if len(drafts) > 1 else [f"house.{stem}"]
    tables = []
    faults = []
    for draft, id, name in zip(drafts, ids, names, strict=True):
        about = f"{name}: " if len(drafts) > 1 else ""
        try:
            table = checked(draft, id, name)
            tables += [table, *_by_column(draft, table)]
        except GmError as error:
            faults += [about + line for line in str(error).split("\n")]
    return Reading(tuple(tables), tuple(faults))


def _ids(parent: str, names: list[str]) -> list[str]:
    segments = distinct([slug(name)[:MAX_SEGMENT].strip("_") for name in names])
    return [f"{parent}.{segment.replace(' ', '-')}" for segment in segments]


def _by_column(draft: Draft, whole: Table) -> list[Table]:
    """Whether columns are read together or rolled apart is the GM's choice, so both are offered."""
    tables = []
    ids = _ids(whole.id, list(draft.columns))
    for id, (heading, texts) in zip(ids, draft.columns.items(), strict=True):
        pairs = zip(draft.entries, texts, strict=True)
        entries = [entry._replace(text=text) for entry, text in pairs]
        column = replace(draft, entries=entries, may_hide_odds=False, numbers_are_rolls=True)
        tables.append(checked(column, id, f"{whole.name}: {heading}"))
    return tables
