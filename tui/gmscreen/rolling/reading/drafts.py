"""What a reader finds, before it is known to be a table."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Line(NamedTuple):
    """A line of a list, and its number in the file."""

    at: int
    text: str


class Cells(NamedTuple):
    """A row of a spreadsheet or a Markdown table, and the number of its line in the file."""

    at: int
    cells: list[str]

    def cell(self, column: int) -> str:
        """What stands in a column, which is nothing past the row's end."""
        return self.cells[column] if column < len(self.cells) else ""


class Entry(NamedTuple):
    """A row as it is written. `place` is what messages call it, such as "line 7"."""

    place: str
    text: str
    on: str = ""
    weight: str = ""
    note: str = ""


@dataclass
class Draft:
    """A table as it is written. Without a name, it is called after its file."""

    entries: list[Entry] = field(default_factory=list)
    name: str = ""
    dice: str = ""
    note: str = ""
    deck: bool = False
    columns: dict[str, list[str]] = field(default_factory=dict)
    """The entries' texts by column, if there are several."""
    faults: list[str] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)
    advice: str = ""
    """Another way to mend it, should its numbers not make a table."""
