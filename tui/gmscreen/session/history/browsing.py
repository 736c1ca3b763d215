"""The journal as the GM reads it: what was done, what it rolled, and what stands of it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from gmscreen.maps.chart import Chart, Square
from gmscreen.rolling.tree import Roll, Rolled, lineage
from gmscreen.session.session import Session
from gmscreen.session.storage.database import JournalEntry
from gmscreen.session.timeline import Timeline
from gmscreen.session.topics.games import GAMES, Game, game_named


class Adventure(NamedTuple):
    """A quest or a dungeon, by its latest action that stands."""

    topic: str
    latest: int
    state: Any


class History:
    """Marks for every entry, as of the moment it was made."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._standing = set()
        self._overridden: dict[tuple[int, str], int] = {}
        for entry in timeline.standing():
            self._standing.add(entry.number)
            if entry.overrides:
                root = timeline.beginning[entry.topic, entry.number]
                self._overridden.setdefault((root, entry.overrides), entry.number)

    def undone(self, entry: JournalEntry) -> bool:
        """Whether an action is no longer part of the present state."""
        return entry.verb in ("act", "return") and entry.number not in self._standing

    def rerolled(self, entry: JournalEntry, address: str) -> bool:
        """Whether a later action has overridden an action's roll."""
        root = self._timeline.beginning.get((entry.topic, entry.number), 0)
        return any(
            self._overridden.get((root, above), 0) > entry.number for above in lineage(address)
        )

    def mark(self, entry: JournalEntry, rolls: Sequence[Roll]) -> str:
        """Whether an entry was undone, rerolled or partly rerolled, in those words."""
        if self.undone(entry):
            return "undone"
        replaced = [self.rerolled(entry, roll.address) for roll in rolls]
        if not any(replaced):
            return ""
        return "rerolled" if all(replaced) else "partly rerolled"


def rolls_of(session: Session, entries: Sequence[JournalEntry]) -> dict[int, list[Roll]]:
    """The rolls that each of some entries made or changed."""
    found = session.timeline.events(entries, kind="rolled")
    return {
        number: [roll for event in events if isinstance(event, Rolled) for roll in event.rolls]
        for number, events in found.items()
    }


def search(session: Session, text: str) -> list[JournalEntry]:
    """The entries whose label, or any of whose rolls, mentions some text."""
    wanted = text.casefold()
    in_rolls = session.journal.held.rolls_mentioning(wanted)
    return [
        entry
        for entry in session.timeline.entries
        if entry.number in in_rolls or wanted in entry.label.casefold()
    ]


def adventures(timeline: Timeline) -> list[Adventure]:
    """Every quest and dungeon of the session, in the order begun."""
    latest: dict[tuple[int, str], int] = {}
    for entry in timeline.standing():
        if entry.verb != "act":
            continue
        for game in entry.bases.keys() & GAMES:
            latest.setdefault((timeline.beginning[game, entry.number], game), entry.number)
    return [
        Adventure(game, number, timeline.folded(game, number))
        for (_, game), number in sorted(latest.items())
    ]


def is_note(entry: JournalEntry) -> bool:
    """Whether an entry is a note, the one action of the tray that is about no roll."""
    return (entry.verb, entry.topic, entry.focus) == ("act", "tray", "")


def clock_time(entry: JournalEntry) -> str:
    """Such as "20:15", by the GM's clock that evening."""
    return entry.at[11:16]


def _game_at(timeline: Timeline, entry: JournalEntry) -> tuple[Game[Any], Any]:
    """The game that an entry was about, else the one played last, and its state then."""
    state = timeline.state(entry.number)
    last_played = max(GAMES, key=lambda game: state.tips.latest.get(game, 0))
    name = entry.topic if entry.topic in GAMES else last_played
    return game_named(name), state.of(name)


def chart_at(timeline: Timeline, entry: JournalEntry) -> Chart | None:
    """The map as it stood after an entry."""
    game, state = _game_at(timeline, entry)
    return None if state is None else game.chart(state)


def squares_of(timeline: Timeline, entry: JournalEntry) -> frozenset[Square]:
    """The room or the tile that an entry was about, if any."""
    game, state = _game_at(timeline, entry)
    return frozenset() if state is None else game.squares_about(state, entry.focus)


class Filter(NamedTuple):
    """A kind of action."""

    name: str
    keeps: Callable[[JournalEntry, History], bool]


def _stands(entry: JournalEntry, history: History) -> bool:
    return entry.verb not in ("undo", "redo") and not history.undone(entry)


def _about(*topics: str) -> Callable[[JournalEntry, History], bool]:
    return lambda entry, _: entry.topic in topics


EVERYTHING = Filter("everything", lambda entry, history: True)
FILTERS = (
    EVERYTHING,
    Filter("what stands", _stands),
    Filter("quests", _about("quest")),
    Filter("dungeons", _about("dungeon", "warriors")),
    Filter("teams and battles", _about("teams", "battle")),
    Filter("tray and notes", _about("tray")),
    Filter("notes", lambda entry, _: is_note(entry)),
    Filter("rerolls and edits", lambda entry, _: bool(entry.overrides)),
    Filter("the campaign", lambda entry, _: "campaign" in entry.bases),
)


def narrowed(session: Session, kind: Filter, text: str) -> list[JournalEntry]:
    """The entries of a kind that mention some text, if any is given."""
    entries = search(session, text) if text else list(session.timeline.entries)
    if kind is EVERYTHING:
        return entries
    history = History(session.timeline)
    return [entry for entry in entries if kind.keeps(entry, history)]
