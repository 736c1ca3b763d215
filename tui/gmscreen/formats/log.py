"""The evening as a document: the GM's full log, or the players' recap."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from gmscreen.dungeon.sheet import dungeon_sheet
from gmscreen.formats.recap import recap
from gmscreen.maps.document import Block, Facts, Heading, Paragraph
from gmscreen.quest.views.sheet import quest_sheet
from gmscreen.rolling.records import roll_record
from gmscreen.rolling.tree import Roll
from gmscreen.rolling.wording import dice_words
from gmscreen.session.history.reading import History, adventures, clock_time, rolls_of
from gmscreen.session.players import SCENES, players_view
from gmscreen.session.session import Session
from gmscreen.session.storage.database import BATCH, Entry

SHEETS: dict[str, Any] = {"quest": quest_sheet, "dungeon": dungeon_sheet}
MAX_DICE_SHOWN = 4


class Logged(NamedTuple):
    """An entry with its rolls and its mark."""

    entry: Entry
    rolls: list[Roll]
    mark: str

    @property
    def text(self) -> str:
        """What was done, with the dice if they are few."""
        dice = [dice_words(roll) for roll in self.rolls if roll.dice]
        aside = f"{len(self.rolls)} rolls" if len(dice) > MAX_DICE_SHOWN else "; ".join(dice)
        return (
            self.entry.label
            + (f" [{aside}]" if aside else "")
            + (f" ({self.mark})" if self.mark else "")
        )

    def record(self) -> dict[str, Any]:
        """The same for `--format json`."""
        entry = self.entry
        fields = {
            "number": entry.number,
            "time": entry.at,
            "verb": entry.verb,
            "topic": entry.topic,
            "label": entry.label,
        }
        return fields | {"mark": self.mark, "rolls": list(map(roll_record, self.rolls))}


def logged(session: Session, entries: list[Entry] | None = None) -> Iterator[Logged]:
    """Some entries, or all."""
    history, entries = (
        History(session.timeline),
        session.timeline.entries if entries is None else entries,
    )
    for start in range(0, len(entries), BATCH):
        rolls = rolls_of(session, batch := entries[start : start + BATCH])
        yield from (
            Logged(entry, rolls[entry.number], history.mark(entry, rolls[entry.number]))
            for entry in batch
        )


def gm_log(session: Session) -> Iterator[Block]:
    """Each quest and dungeon with its map and key, the notes, and every action."""
    yield Heading(1, session.name)
    for adventure in adventures(session.timeline):
        yield from SHEETS[adventure.topic](adventure.state)
    if notes := session.state.tray.notes:
        yield Heading(2, "Notes")
        yield Facts([(" ".join(note.address.split("/")[:3]), note.text) for note in notes])
    yield Heading(2, "What happened")
    if not session.timeline.entries:
        yield Paragraph("Nothing yet.")
    for day, lines in groupby(logged(session), key=lambda line: line.entry.day):
        yield Heading(3, day)
        yield Facts([(clock_time(line.entry), line.text) for line in lines])


def players_log(session: Session) -> Iterator[Block]:
    """Each quest and dungeon as the players know it. Even the session's name is the GM's own."""
    scenes = (
        SCENES[adventure.topic](adventure.state) for adventure in adventures(session.timeline)
    )
    yield Heading(1, "The tale so far")
    yield from recap([scene for scene in scenes if scene], players_view(session.state).shown)
