"""An action is a function from what it is given to what it decides."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import TYPE_CHECKING

from gmscreen.base.errors import Objection, Refusal
from gmscreen.base.frozen import Frozen
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.entries import Pack
from gmscreen.rolling.chance import MAX_SEED
from gmscreen.rolling.overrides import Override
from gmscreen.rolling.questions import NO_ANSWERS, Answers
from gmscreen.rolling.tree import RollTree
from gmscreen.session.game_data import GameData
from gmscreen.session.state import SessionState
from gmscreen.session.topics.registry import topic_named

if TYPE_CHECKING:
    from gmscreen.rolling.roller import Roller

AGREED = "agreed"
"""The key of the answer that stands for every warning."""


@dataclass(frozen=True)
class ActionContext:
    """The state to act on, the tables and packs, and what the GM has answered so far."""

    state: SessionState
    game_data: GameData
    first_seed: Callable[[str], int]
    insist: bool = False
    answers: Answers = NO_ANSWERS

    @cached_property
    def catalog(self) -> Catalog:
        """Every figure and card, those of the packs added to the session included."""
        teams = self.state.teams
        return self.game_data.catalog_with(teams.custom if teams else Pack())

    def roller(
        self, tree: RollTree, override: Override | None = None, asks: bool = True
    ) -> "Roller":
        """A roller for a tree, which `asks` for real dice if the GM is using them."""
        from gmscreen.rolling.roller import Roller

        answers = self.answers if asks else NO_ANSWERS
        return Roller(tree, self.game_data.library, override, answers)

    def object(self, reason: str | Refusal | None) -> None:
        """Stop for this reason, if there is one, unless the GM insists."""
        if reason and not self.insist:
            raise Objection(reason.full if isinstance(reason, Refusal) else reason)

    def warn(self, reason: str) -> None:
        """As `object`, for what is lawful but grave. Taking an offered choice agrees to it."""
        if AGREED not in self.answers.given:
            self.object(reason)

    def next_number(self, topic: str) -> int:
        """The number of the next quest or dungeon."""
        return self.state.tips.begun.get(topic, 0) + 1

    def next_seed(self, topic: str) -> int:
        """Its seed: the session's own for the first, and counting up from there."""
        return (self.first_seed(topic) + self.next_number(topic) - 1) % (MAX_SEED + 1)


@dataclass(frozen=True)
class Decision:
    """One undo step, whose `events` are for its topic; `also` has those for other topics.

    It builds on the topic's present state, unless `base` names another action or is 0.
    """

    topic: str
    label: str
    events: Sequence[Frozen]
    focus: str = ""
    base: int | None = None
    overrides: str = ""
    also: Mapping[str, Sequence[Frozen]] = field(default_factory=dict)


Action = Callable[[ActionContext], Decision]


class ActionRun:
    """Actions of one topic as one undo step. Each is given the state that the last one left."""

    def __init__(self, context: ActionContext, topic: str) -> None:
        self.context = context
        self._topic = topic
        self._decisions: list[Decision] = []

    @property
    def length(self) -> int:
        """How many have been done."""
        return len(self._decisions)

    def do(self, action: Action) -> None:
        """Decide one more."""
        decision = action(self.context)
        self._decisions.append(decision)
        state = self.context.state
        later = reduce(topic_named(self._topic).fold, decision.events, state.of(self._topic))
        self.context = replace(self.context, state=state.supposing(**{self._topic: later}))

    def decision(self) -> Decision:
        """All of them, about what the last was about. Each earlier deed `leads_on` to the next."""
        *earlier, last = self._decisions
        events = [
            event.but(leads_on=True) if hasattr(event, "leads_on") else event
            for decision in earlier
            for event in decision.events
        ]
        label = " ".join(decision.label for decision in self._decisions if decision.label)
        return replace(last, label=label, events=[*events, *last.events])
