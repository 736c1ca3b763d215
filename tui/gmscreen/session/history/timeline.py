"""The journal's entries as a tree of actions, and the state at any of them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple, cast

from gmscreen.base.errors import Damaged, GmError
from gmscreen.base.frozen import Frozen
from gmscreen.dungeon.state import Dungeon
from gmscreen.quest.state import Quest
from gmscreen.session.storage.database import Database, Entry, StoredEvent
from gmscreen.session.topics.registry import FOLDS, restored
from gmscreen.session.topics.teams import Teams
from gmscreen.session.topics.tray import TrayState

CHECKPOINT_EVERY = 16
RECENT_STATES = 64


class Tips(NamedTuple):
    """For each topic, its latest action and how many times it has been begun afresh."""

    latest: Mapping[str, int]
    begun: Mapping[str, int]


class Timeline:
    """Knows where the head stood after each entry. Events are read and folded only when a state is asked for.

    `beginning` maps each action to the one that began its quest, dungeon or other topic.
    """

    def __init__(self, database: Database) -> None:
        self.entries: list[Entry] = []
        self.redoable: list[int] = []
        self.beginning: dict[int, int] = {}
        self._database = database
        self._heads = [0]
        self._tips = {0: Tips({}, {})}
        self._depths = {0: 0}
        self._checkpoints: dict[int, Any] = {0: None}
        self._recent: dict[int, Any] = {}

    @property
    def head(self) -> int:
        """The number of the latest action that stands, or 0."""
        return self._heads[-1]

    def entry(self, number: int) -> Entry:
        """The entry with this number."""
        return self.entries[number - 1]

    def add(self, entry: Entry, events: Sequence[Frozen] | None = None) -> None:
        """Take in the next entry, with its events if they are at hand."""
        if not self._follows(entry):
            raise self._damaged(f"entry {entry.number} does not follow from those before it")
        head = entry.number
        match entry.verb:
            case "act":
                latest, begun = self._tips[entry.parent]
                if not entry.target:
                    begun = {**begun, entry.topic: begun.get(entry.topic, 0) + 1}
                self._tips[head] = Tips({**latest, entry.topic: head}, begun)
                self.beginning[head] = self.beginning.get(entry.target, head)
                self._depths[head] = self._depths[entry.target] + 1
                self.redoable = []
            case "return":
                self._tips[head] = self._tips[entry.target]
                self.redoable = []
            case "undo":
                self.redoable.append(entry.target)
                head = self.entry(entry.target).parent
            case "redo":
                head = self.redoable.pop()
            case "aside":
                head = self.head
        self.entries.append(entry)
        self._heads.append(head)
        if entry.verb == "act" and events is not None:
            self._fold(entry, self.folded(entry.target), events)

    def _follows(self, entry: Entry) -> bool:
        if entry.number != len(self._heads) or entry.parent != self.head:
            return False
        match entry.verb:
            case "act" if entry.topic in FOLDS and entry.target in self._depths:
                return not entry.target or self.entry(entry.target).topic == entry.topic
            case "return":
                return entry.target in self._tips
            case "undo":
                return entry.target == self.head > 0
            case "redo":
                return self.redoable[-1:] == [entry.target]
        return entry.verb == "aside"

    def head_after(self, number: int) -> int:
        """The action that was the head just after an entry."""
        if not 0 <= number < len(self._heads):
            raise GmError(f"There is no action {number}: this session has {len(self.entries):,}.")
        return self._heads[number]

    def state(self, after: int | None = None) -> "State":
        """The state now, or just after an entry."""
        return State(
            self.folded, self._tips[self.head if after is None else self.head_after(after)]
        )

    def standing(self) -> Iterator[Entry]:
        """The actions that make up the present state, newest first."""
        number = self.head
        while number:
            yield (entry := self.entry(number))
            number = entry.target if entry.verb == "return" else entry.parent

    def folded(self, number: int) -> Any:
        """The state of an action's topic just after it."""
        chain = []
        while number not in self._recent and number not in self._checkpoints:
            chain.append(self.entry(number))
            number = chain[-1].target
        state = self._recent[number] if number in self._recent else self._checkpoints[number]
        events = self.events(chain) if chain else {}
        for entry in reversed(chain):
            state = self._fold(entry, state, events[entry.number])
        return state

    def events(self, entries: Sequence[Entry], kind: str = "%") -> dict[int, list[Frozen]]:
        """The events of some entries by their numbers, or only the events of one kind."""
        found = self._database.events(entries, kind)
        return {entry.number: self.restored(entry, found[entry.number]) for entry in entries}

    def restored(self, entry: Entry, events: Sequence[StoredEvent]) -> list[Frozen]:
        """An entry's events, from their stored form."""
        try:
            return [restored(entry.topic, *event) for event in events]
        except (KeyError, ValueError) as error:
            raise self._damaged(f"an event of entry {entry.number} cannot be read") from error

    def _damaged(self, why: str) -> Damaged:
        return Damaged(self._database.path, why)

    def _fold(self, entry: Entry, state: Any, events: Sequence[Frozen]) -> Any:
        try:
            state = reduce(FOLDS[entry.topic], events, state)
        except (AssertionError, LookupError) as error:
            raise self._damaged(f"the events of entry {entry.number} do not fit") from error
        if self._depths[entry.number] % CHECKPOINT_EVERY == 0:
            self._checkpoints[entry.number] = state
        self._recent[entry.number] = state
        if len(self._recent) > RECENT_STATES:
            del self._recent[next(iter(self._recent))]
        return state


class State:
    """The whole session at one moment. It never changes."""

    def __init__(self, folded: Callable[[int], Any], tips: Tips) -> None:
        self.tips = tips
        self._folded = folded

    def of(self, topic: str) -> Any:
        """One topic's state, or None if nothing has happened to it."""
        return self._folded(self.tips.latest.get(topic, 0))

    @property
    def quest(self) -> Quest | None:
        """The quest that is open."""
        return cast(Quest | None, self.of("quest"))

    @property
    def dungeon(self) -> Dungeon | None:
        """The dungeon that is open."""
        return cast(Dungeon | None, self.of("dungeon"))

    @property
    def teams(self) -> Teams | None:
        """The teams, once the GM has changed them."""
        return cast(Teams | None, self.of("teams"))

    @property
    def tray(self) -> TrayState:
        """The dice tray and the notes."""
        return self.of("tray") or TrayState()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and all(
            self.of(topic) == other.of(topic) for topic in FOLDS
        )


def blank_state() -> State:
    """The state of a session in which nothing has happened."""
    return State(lambda _: None, Tips({}, {}))
