"""What a reader finds, before it is known to be a table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from gmscreen.rolling.reading.numbers import dice_and_title

ODDS = "The odds of each row"
ROLLS = "What the dice must show"
WORDS = "Only words: rows have even odds"


class Line(NamedTuple):
    """A line of a list, and its number in the file."""

    at: int
    text: str


class Cells(NamedTuple):
    """A row of a spreadsheet or a Markdown table, and the number of its line in the file."""

    at: int
    cells: list[str]


class Entry(NamedTuple):
    """A row as it is written. `place` is what messages call it, such as "line 7"."""

    place: str
    text: str
    on: str = ""
    weight: str = ""
    note: str = ""
    reroll: bool = False

    def numbered(self, number: str, meaning: str) -> "Entry":
        """The row with a number as its `ODDS`, or as its `ROLLS`."""
        if meaning == ODDS:
            return Entry(self.place, self.text, weight=number)
        return Entry(self.place, self.text, on=number)


class Doubt(NamedTuple):
    """What a reader cannot tell, with the likely answers."""

    question: str
    answers: tuple[str, ...]


class Source(NamedTuple):
    """What is known beside the text: its name, and the GM's answer to each question so far."""

    name: str
    answers: Mapping[str, str]


@dataclass
class Draft:
    """A table as it is written. Without a name, it is called after its file."""

    source: Source
    entries: list[Entry] = field(default_factory=list)
    name: str = ""
    dice: str = ""
    note: str = ""
    deck: bool = False
    columns: dict[str, list[str]] = field(default_factory=dict)
    """The entries' texts by column, if there are several."""
    faults: list[str] = field(default_factory=list)
    doubt: Doubt | None = None
    numbers_are_rolls: bool = True
    """False where the numbers before the rows might also be odds, or counts as in "2 orcs"."""
    may_hide_odds: bool = True
    """Whether numbers in the rows' texts have yet to be accounted for."""

    def take_title(self, text: str) -> None:
        """Take what the table still lacks from a title such as "Weather (2d6)"."""
        dice, title = dice_and_title(text)
        self.dice = self.dice or dice
        self.name = self.name or title

    def ask(self, question: str, advice: str, *answers: str) -> str:
        """The GM's answer. Until there is one the table has a fault, which `advice` would mend."""
        if question in self.source.answers:
            return self.source.answers[question]
        if not self.faults:
            self.doubt = Doubt(question, answers)
            self.faults.append(f"{question} {advice}")
        return answers[0]
