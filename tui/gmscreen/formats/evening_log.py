"""The evening as a document: the GM's full log, or the players' recap."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from gmscreen.campaign.chronicle import as_the_players_know_it, chronicle_blocks
from gmscreen.campaign.state import Chapter
from gmscreen.formats.party_report import party_blocks
from gmscreen.formats.recap import recap
from gmscreen.maps.document import Block, Facts, Heading, Paragraph
from gmscreen.rolling.records import roll_record
from gmscreen.rolling.tree import Roll, top_of
from gmscreen.rolling.wording import dice_words
from gmscreen.session.actions.camp import chronicle_of, stored_party
from gmscreen.session.history.browsing import History, adventures, clock_time, rolls_of
from gmscreen.session.players import players_view
from gmscreen.session.session import Session
from gmscreen.session.state import SessionState
from gmscreen.session.storage.database import BATCH, JournalEntry
from gmscreen.session.topics.games import game_named

MAX_DICE_SHOWN = 4
PLAYERS_TITLE = "The tale so far"


class Logged(NamedTuple):
    """An entry with its rolls and its mark."""

    entry: JournalEntry
    rolls: list[Roll]
    mark: str

    @property
    def text(self) -> str:
        """What was done, with the dice if they are few."""
        dice = [dice_words(roll) for roll in self.rolls if roll.dice]
        text = self.entry.label
        if len(dice) > MAX_DICE_SHOWN:
            text += f" [{len(self.rolls)} rolls]"
        elif dice:
            text += f" [{'; '.join(dice)}]"
        if self.mark:
            text += f" ({self.mark})"
        return text

    def record(self) -> dict[str, Any]:
        """The same for `--format json`."""
        entry = self.entry
        return {
            "number": entry.number,
            "time": entry.at,
            "verb": entry.verb,
            "topic": entry.topic,
            "label": entry.label,
            "mark": self.mark,
            "rolls": [roll_record(roll) for roll in self.rolls],
        }


def logged(session: Session, entries: list[JournalEntry] | None = None) -> Iterator[Logged]:
    """Some entries, or all."""
    history = History(session.timeline)
    if entries is None:
        entries = session.timeline.entries
    for start in range(0, len(entries), BATCH):
        batch = entries[start : start + BATCH]
        rolls_by_entry = rolls_of(session, batch)
        for entry in batch:
            rolls = rolls_by_entry[entry.number]
            yield Logged(entry, rolls, history.mark(entry, rolls))


def gm_log(session: Session) -> Iterator[Block]:
    """Each quest and dungeon with its map and key, the notes, and every action."""
    yield Heading(1, session.name)
    yield from _campaign(session.state, chronicle_of(session.state))
    for adventure in adventures(session.timeline):
        yield from game_named(adventure.topic).sheet(adventure.state)
    notes = session.state.tray.notes
    if notes:
        yield Heading(2, "Notes")
        yield Facts([(_place(note.address), note.text) for note in notes])
    yield Heading(2, "What happened")
    if not session.timeline.entries:
        yield Paragraph("Nothing yet.")
    for day, lines in groupby(logged(session), key=lambda line: line.entry.day):
        yield Heading(3, day)
        yield Facts([(clock_time(line.entry), line.text) for line in lines])


def _campaign(state: SessionState, chronicle: Sequence[Chapter]) -> Iterator[Block]:
    """The chronicle and the party, once a quest has ended."""
    if chronicle:
        yield from chronicle_blocks(chronicle)
        yield from party_blocks(stored_party(state))


def _place(address: str) -> str:
    """The room or tile that an address is in, such as "quest room E"."""
    return top_of(address, 3).replace("/", " ")


def players_log(session: Session) -> Iterator[Block]:
    """Each quest and dungeon as the players know it. Even the session's name is the GM's own."""
    scenes = []
    for adventure in adventures(session.timeline):
        scene = game_named(adventure.topic).scene(adventure.state)
        if scene:
            scenes.append(scene)
    yield Heading(1, PLAYERS_TITLE)
    yield from _campaign(session.state, as_the_players_know_it(chronicle_of(session.state)))
    yield from recap(scenes, players_view(session.state).shown)
