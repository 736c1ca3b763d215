"""The tables in a file or a paste of any kind but our own TOML."""

import io
import re
from dataclasses import dataclass, replace
from pathlib import PurePath

from gmscreen.base.errors import GmError, NoTable
from gmscreen.base.parsing import parse_json
from gmscreen.base.problems import refuse
from gmscreen.base.words import distinct, sentence, slug
from gmscreen.rolling.reading import foundry, grids, lists, sheets
from gmscreen.rolling.reading.checking import checked
from gmscreen.rolling.reading.drafts import Draft, Line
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
    """The tables that were understood, and what about them needs the GM's eye."""

    tables: tuple[Table, ...]
    cautions: tuple[str, ...] = ()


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


def read_tables(text: str, file: PurePath, where: str = "") -> Reading:
    """The tables in a text, with ids made of the file's folders and name. One fault refuses all.

    Each message begins with `where`, if that is given.
    """
    try:
        drafts = _drafts(_unwrapped(text), file.suffix.lower())
        reading = _reading([draft for draft in drafts if _is_a_table(draft)], file)
    except NoTable as error:
        raise NoTable(f"{where or 'This'} holds no table: {error}.") from error
    except GmError as error:
        lines = [_message(where, line) for line in str(error).split("\n")]
        raise GmError("\n".join(lines)) from error
    return replace(reading, cautions=tuple(_message(where, line) for line in reading.cautions))


def _message(where: str, line: str) -> str:
    line = line.removesuffix(".") + "."
    return f"{where}: {line}" if where else sentence(line)


def _is_a_table(draft: Draft) -> bool:
    """One line is a note, unless it has dice."""
    return len(draft.entries) > 1 or bool(draft.entries and (draft.dice or draft.faults))


def _drafts(text: str, suffix: str) -> list[Draft]:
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
        return foundry.read_foundry(data)
    lines = _lines(text)
    if suffix in MARKDOWN or (suffix not in SHEETS and suffix_for(text) in MARKDOWN):
        from gmscreen.rolling.reading.markdown import read_markdown  # Its parser loads slowly.

        return read_markdown(text)
    delimiter = sheets.delimiter_of(text, is_sheet=suffix in SHEETS)
    if not delimiter:
        return lists.read_lists(lines)
    rows = sheets.read_cells(text, delimiter)
    filled = [row for row in rows if any(row.cells)]
    column = [Line(row.at, row.cells[0]) for row in filled if not any(row.cells[1:])]
    if len(column) == len(filled) and lists.are_numbered(column):
        return lists.read_lists(column)
    return grids.read_grid(rows)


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
    untitled = sentence(re.sub("[-_ ]+", " ", file.stem))
    names = distinct([draft.name or untitled for draft in drafts])
    ids = _ids(f"house.{stem}", names) if len(drafts) > 1 else [f"house.{stem}"]
    tables = []
    cautions = []
    faults = []
    for draft, id, name in zip(drafts, ids, names, strict=True):
        about = f"{name}: " if len(drafts) > 1 else ""
        try:
            table, doubts = checked(draft, id, name)
            tables += [table, *_by_column(draft, table)]
            cautions += [about + doubt for doubt in doubts]
        except GmError as error:
            faults += [about + line for line in str(error).split("\n")]
    refuse(faults)
    return Reading(tuple(tables), tuple(cautions))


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
        table, _ = checked(replace(draft, entries=entries), id, f"{whole.name}: {heading}")
        tables.append(table)
    return tables
