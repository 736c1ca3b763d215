"""An open session. Every change is committed to its file before anyone can see it."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

from gmscreen.base.errors import GmError
from gmscreen.base.frozen import Frozen
from gmscreen.catalog.catalog import Catalog
from gmscreen.rolling.questions import NO_ANSWERS, Answers, Question, Unanswered
from gmscreen.session.decisions import Action, ActionContext, Decision
from gmscreen.session.game_data import GameData
from gmscreen.session.moves import Move, restored_move, stored_move
from gmscreen.session.state import SessionState
from gmscreen.session.storage import backups
from gmscreen.session.storage.database import JournalEntry, Verb
from gmscreen.session.storage.journal import Journal, Writing
from gmscreen.session.timeline import Happenings, Timeline
from gmscreen.session.topics.registry import stored

Draft = tuple[JournalEntry, Happenings]


class Waiting(NamedTuple):
    """A move that cannot be finished before a question is answered."""

    move: Move
    unanswered: Unanswered


def now() -> str:
    """The local time, with its offset."""
    return datetime.now().astimezone().isoformat(timespec="seconds")


class Session:
    """Does, undoes and redoes actions. The console and the command line both go through here."""

    def __init__(
        self, journal: Journal, game_data: GameData | None = None, clock: Callable[[], str] = now
    ) -> None:
        self.journal = journal
        self.game_data = game_data or GameData()
        self.clock = clock
        self.seeds: dict[str, int] = {}
        self.timeline = Timeline(journal.held)
        self.warn: Callable[[str], None] = partial(print, file=sys.stderr)
        self._follow_journal()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.journal.close()

    @property
    def path(self) -> Path:
        """Its file."""
        return self.journal.path

    @property
    def name(self) -> str:
        """Its name, which is its file's."""
        return self.path.stem

    @property
    def state(self) -> SessionState:
        """The present state."""
        return self.timeline.state()

    @property
    def catalog(self) -> Catalog:
        """Every figure and card that the session knows."""
        return self.context().catalog

    def _first_seed(self, topic: str) -> int:
        return self.seeds.get(topic, self.journal.seed)

    def catch_up(self) -> bool:
        """Take in what other processes have done; say whether there was anything."""
        unfinished = self.unfinished
        self.journal.catch_up()
        return self._follow_journal() or unfinished != self.unfinished

    def _follow_journal(self) -> bool:
        entries = self.journal.held.entries_after(len(self.timeline.entries))
        for entry in entries:
            self.timeline.add(entry)
        return bool(entries)

    def decide(
        self, action: Action, insist: bool = False, answers: Answers = NO_ANSWERS
    ) -> Decision:
        """What an action would do, without doing it."""
        return action(self.context(insist, answers))

    def context(self, insist: bool = False, answers: Answers = NO_ANSWERS) -> ActionContext:
        """What an action would be given now."""
        return ActionContext(self.state, self.game_data, self._first_seed, insist, answers)

    @property
    def unfinished(self) -> str:
        """The stored move that waits for an answer, or ""."""
        return self.journal.held.unfinished

    def open_question(self) -> tuple[Move, Question] | None:
        """The move that is unfinished, and what it asks. One that no longer asks is no more."""
        body = self.unfinished
        if not body:
            return None
        with suppress(GmError, LookupError, TypeError, ValueError):
            move = restored_move(body)
            try:
                self.decide(*move)
            except Unanswered as unanswered:
                return move, unanswered.question
        return None

    def withdraw(self) -> None:
        """Drop the unfinished move, unless another has taken its place. Nothing is recorded."""
        known = self.unfinished

        def decide() -> Writing:
            latest = self.unfinished
            return Writing("" if latest == known else latest)

        if known:
            self.journal.write(decide)

    def do(
        self, action: Action, insist: bool = False, answers: Answers = NO_ANSWERS
    ) -> JournalEntry:
        """Do an action as one undo step."""
        return self.make(lambda: Move(action, insist, answers))

    def make(self, choose: Callable[[], Move]) -> JournalEntry:
        """Make the move that is chosen under the file's lock, as one undo step.

        If it raises `Unanswered`, it has been saved as the unfinished one.
        """

        def draft() -> Draft | Waiting:
            move = choose()
            try:
                decision = self.decide(*move)
            except Unanswered as unanswered:
                return Waiting(move, unanswered)
            latest = self.state.tips.latest
            base = latest.get(decision.topic, 0) if decision.base is None else decision.base
            entry = self._entry("act", base, decision.topic, decision.label, decision.focus)
            also = " ".join(f"{topic}:{latest.get(topic, 0)}" for topic in decision.also)
            changes = {decision.topic: decision.events, **decision.also}
            events = [(topic, event) for topic in changes for event in changes[topic]]
            return entry._replace(overrides=decision.overrides, also=also), events

        return self._append(draft)

    def set_aside(self, topic: str, label: str, events: Sequence[Frozen]) -> JournalEntry:
        """Record something that is no action: it cannot be undone, and leaves redo as it is."""
        happenings = [(topic, event) for event in events]
        return self._append(lambda: (self._entry("aside", 0, topic, label), happenings))

    def undo(self) -> JournalEntry:
        """Take back the latest action that stands."""
        return self._append(lambda: self._step("undo", "Undid", self.timeline.head))

    def redo(self) -> JournalEntry:
        """Do again what was undone last."""

        def draft() -> Draft:
            undone_last = next(reversed(self.timeline.redoable), 0)
            return self._step("redo", "Redid", undone_last)

        return self._append(draft)

    def return_to(self, number: int) -> JournalEntry:
        """Go back to how things stood after an entry. This too can be undone."""

        def draft() -> Draft:
            head, then = self.timeline.head_after(number), self.timeline.entry(number)
            if head == self.timeline.head:
                raise GmError("That is how things stand now.")
            return self._entry("return", head, "history", f"Returned to {number}: {then.label}"), ()

        return self._append(draft)

    def _step(self, verb: Verb, did: str, number: int) -> Draft:
        if not number:
            raise GmError(f"There is nothing to {verb}.")
        action = self.timeline.entry(number)
        return self._entry(verb, number, action.topic, f"{did}: {action.label}", action.focus), ()

    def _entry(
        self, verb: Verb, target: int, topic: str, label: str, focus: str = ""
    ) -> JournalEntry:
        return JournalEntry(
            number=len(self.timeline.entries) + 1,
            at=self.clock(),
            verb=verb,
            parent=self.timeline.head,
            target=target,
            topic=topic,
            label=label,
            focus=focus,
            overrides="",
        )

    def _append(self, draft: Callable[[], Draft | Waiting]) -> JournalEntry:
        """Decide under the file's lock, so that the decision rests on what any process has done."""
        drafts: list[Draft | Waiting] = []

        def decide() -> Writing:
            self._follow_journal()
            drafts.append(draft())
            return self._writing(drafts[0])

        self.journal.write(decide)
        drafted = drafts[0]
        if isinstance(drafted, Waiting):
            raise drafted.unanswered
        entry, events = drafted
        self.timeline.add(entry, events)
        return entry

    def _writing(self, drafted: Draft | Waiting) -> Writing:
        """A question outlasts an aside, but no entry that moves the head."""
        if isinstance(drafted, Waiting):
            return Writing(stored_move(drafted.move))
        entry, events = drafted
        self._back_up_before(entry)
        unfinished = self.unfinished if entry.verb == "aside" else ""
        return Writing(unfinished, (entry, [stored(topic, event) for topic, event in events]))

    def _back_up_before(self, entry: JournalEntry) -> None:
        """Take the backup that is due before a day's first change. The game goes on without it."""
        entries = self.timeline.entries
        if not entries or entries[-1].day == entry.day:
            return
        try:
            backups.take(self.journal.held, self.path, "daily")
        except GmError as error:
            self.warn(f"Today's backup could not be taken. {error}")
