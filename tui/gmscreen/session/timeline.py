"""The journal's entries as a tree of actions, and the state at any of them."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any

from gmscreen.base.errors import Damaged, GmError
from gmscreen.base.frozen import Frozen
from gmscreen.session.state import SessionState, Tips
from gmscreen.session.storage.database import Database, JournalEntry
from gmscreen.session.topics.registry import TOPICS, StoredEvent, restored, topic_named

CHECKPOINT_EVERY = 16
RECENT_STATES = 64

Step = tuple[str, int]
"""A topic, and the number of an action that changed it."""
Happenings = Sequence[tuple[str, Frozen]]
"""Events, each after its topic."""


class Timeline:
    """Knows where the head stood after each entry. Events are read only when a state is asked for.

    `beginning` maps each step to the action that began its quest, dungeon or other topic.
    """

    def __init__(self, database: Database) -> None:
        self.entries: list[JournalEntry] = []
        self.redoable: list[int] = []
        self.beginning: dict[Step, int] = {}
        self._database = database
        self._heads = [0]
        self._tips = {0: Tips({}, {})}
        self._depths: dict[Step, int] = {(topic, 0): 0 for topic in TOPICS}
        self._checkpoints: dict[Step, Any] = dict.fromkeys(self._depths)
        self._recent: dict[Step, Any] = {}

    @property
    def head(self) -> int:
        """The number of the latest action that stands, or 0."""
        return self._heads[-1]

    def entry(self, number: int) -> JournalEntry:
        """The entry with this number."""
        return self.entries[number - 1]

    def add(self, entry: JournalEntry, events: Happenings | None = None) -> None:
        """Take in the next entry, with its events if they are at hand."""
        if not self._follows(entry):
            raise self._damaged(f"entry {entry.number} does not follow from those before it")
        head = entry.number
        match entry.verb:
            case "act":
                self._branch(entry)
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
            for topic, base in entry.bases.items():
                self._fold((topic, entry.number), self.folded(topic, base), events)

    def _branch(self, action: JournalEntry) -> None:
        latest, begun = self._tips[action.parent]
        for topic, base in action.bases.items():
            if not base:
                begun = {**begun, topic: begun.get(topic, 0) + 1}
            latest = {**latest, topic: action.number}
            self.beginning[topic, action.number] = self.beginning.get((topic, base), action.number)
            self._depths[topic, action.number] = self._depths[topic, base] + 1
        self._tips[action.number] = Tips(latest, begun)

    def _follows(self, entry: JournalEntry) -> bool:
        if entry.number != len(self._heads) or entry.parent != self.head:
            return False
        match entry.verb:
            case "act":
                return all(base in self._depths for base in entry.bases.items())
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

    def state(self, after: int | None = None) -> "SessionState":
        """The state now, or just after an entry."""
        head = self.head if after is None else self.head_after(after)
        return SessionState(self.folded, self._tips[head])

    def standing(self) -> Iterator[JournalEntry]:
        """The actions that make up the present state, newest first."""
        number = self.head
        while number:
            entry = self.entry(number)
            yield entry
            number = entry.target if entry.verb == "return" else entry.parent

    def folded(self, topic: str, number: int) -> Any:
        """The state of a topic just after one of its actions."""
        step = topic, number
        chain = []
        while step not in self._recent and step not in self._checkpoints:
            chain.append(self.entry(step[1]))
            step = topic, chain[-1].bases[topic]
        state = self._recent[step] if step in self._recent else self._checkpoints[step]
        found = self._database.events(chain) if chain else {}
        for entry in reversed(chain):
            events = self.restored(entry, found[entry.number])
            state = self._fold((topic, entry.number), state, events)
        return state

    def events(self, entries: Sequence[JournalEntry], kind: str = "%") -> dict[int, list[Frozen]]:
        """The events of some entries by their numbers, or only the events of one kind."""
        found = self._database.events(entries, kind)
        return {
            entry.number: [event for _, event in self.restored(entry, found[entry.number])]
            for entry in entries
        }

    def restored(self, entry: JournalEntry, events: Sequence[StoredEvent]) -> Happenings:
        """An entry's events, from their stored form."""
        try:
            return [(event.topic, restored(event)) for event in events]
        except (KeyError, ValueError) as error:
            raise self._damaged(f"an event of entry {entry.number} cannot be read") from error

    def _damaged(self, why: str) -> Damaged:
        return Damaged(self._database.path, why)

    def _fold(self, step: Step, state: Any, events: Happenings) -> Any:
        topic, number = step
        own = (event for about, event in events if about == topic)
        try:
            state = reduce(topic_named(topic).fold, own, state)
        except (AssertionError, LookupError) as error:
            raise self._damaged(f"the events of entry {number} do not fit") from error
        if self._depths[step] % CHECKPOINT_EVERY == 0:
            self._checkpoints[step] = state
        self._recent[step] = state
        if len(self._recent) > RECENT_STATES:
            del self._recent[next(iter(self._recent))]
        return state
