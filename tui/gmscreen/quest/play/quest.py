"""A quest's state, as a pure fold over its events."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from typing import Any, Literal, TypeVar, cast

from pydantic import Field

from gmscreen.base.frozen import Frozen, Ordered
from gmscreen.quest.plan.sequel import Sequel
from gmscreen.quest.plan.steps import Progress, Step
from gmscreen.quest.play.events import Deed
from gmscreen.quest.play.sight import known_doors, known_pieces
from gmscreen.quest.play.state import Play
from gmscreen.quest.scenario.board import Board, board_of
from gmscreen.quest.scenario.box import Box, Figures
from gmscreen.quest.scenario.parts import Note
from gmscreen.quest.scenario.roles import locks
from gmscreen.quest.scenario.scenario import Edited, Placed, Scenario, Seen
from gmscreen.rolling.tree import Rolled, RollTree

T = TypeVar("T")


class QuestBegun(Frozen):
    """Event: a new quest, and the box that it is played with.

    `size` is the dice for its number of rooms, or "" if it is not rolled. With a `plot`, it
    has a villain and twists. If it is `described`, its rooms get more than their theme's one line.
    """

    kind: Literal["quest_begun"] = "quest_begun"
    number: int
    seed: int
    size: str
    box: Box
    plot: bool = False
    described: bool = False
    sequel: Sequel = Field(default_factory=Sequel)


class Restocked(Frozen):
    """Event: the GM's miniatures are now these."""

    kind: Literal["restocked"] = "restocked"
    figures: Ordered[str, Figures]


QuestEvent = QuestBegun | Restocked | Rolled | Progress | Placed | Edited | Deed


@dataclass(frozen=True)
class Quest:
    """One quest. `scenario` is what is played.

    `rolled` is what the rolls alone have made of it. It is kept so that a reroll can tell its own
    changes from the GM's, and is empty for a quest that was drawn or imported.
    """

    begun: QuestBegun
    tree: RollTree
    progress: Progress = field(default_factory=Progress)
    rolled: Scenario = field(default_factory=Scenario)
    scenario: Scenario = field(default_factory=Scenario)
    play: Play = field(default_factory=Play)

    @cached_property
    def memo(self) -> dict[object, Any]:
        """What has been worked out from this state already. See `once_a_state`."""
        return {}

    @property
    def board(self) -> Board:
        """The board that it is played on."""
        return board_of(self.begun.box.board)

    @property
    def finished(self) -> bool:
        """Whether the board is set."""
        return self.progress.step == Step.DONE

    @property
    def is_edited(self) -> bool:
        """Whether the scenario is other than the rolls made it."""
        return self.scenario is not self.rolled and self.scenario != self.rolled

    @property
    def title(self) -> str:
        """Its title, or its number while it has none."""
        return self.scenario.story.title if self.scenario.story else f"Quest {self.begun.number}"

    def is_revealed(self, area: str) -> bool:
        """Whether the players have seen all of a room."""
        return self.board.squares[area] <= self.play.revealed

    @property
    def locks(self) -> dict[str, Note]:
        """The note that unlocks each door that is still locked, by the door's id."""
        return locks(self.board, self.scenario, self.play.twists_ended, self.play.revealed)

    @property
    def revealed_rooms(self) -> set[str]:
        """The rooms whose descriptions have been read aloud."""
        return set(filter(self.is_revealed, self.scenario.rooms))

    @property
    def seen(self) -> Seen:
        """What the players have seen."""
        doors = (door.id for door in known_doors(self.scenario, self.play))
        pieces = (piece.id for piece in known_pieces(self.scenario, self.play))
        return Seen(self.play.revealed, self.play.found.union(doors, pieces))

    def after(self, deed: Deed) -> "Quest":
        """The quest once a deed is done."""
        return replace(self, play=self.play.after(deed))

    def during(self, deed: Deed) -> "Quest":
        """The quest with the outcomes of a deed that is not finished."""
        return replace(self, play=self.play.during(deed))

    def difference(self, later: "Quest") -> list[QuestEvent]:
        """The events that turn this quest into a later one."""
        placed = self.rolled.difference(later.rolled, Placed)
        changes: list[Rolled | Placed | Edited] = [self.tree.difference(later.tree), placed]
        if self.is_edited or later.is_edited:
            changes.append(self.scenario.after(placed).difference(later.scenario, Edited))
        events: list[QuestEvent] = [event for event in changes if event != type(event)()]
        events += later.play.deeds.last(len(later.play.deeds) - len(self.play.deeds))
        if later.progress != self.progress:
            events.append(later.progress)
        return events


def once_a_state(derive: Callable[[Quest], T]) -> Callable[[Quest], T]:
    """Keep what a function makes of a quest, which one key may ask for a hundred times."""

    @wraps(derive)
    def remembered(quest: Quest) -> T:
        if derive not in quest.memo:
            quest.memo[derive] = derive(quest)
        return cast(T, quest.memo[derive])

    return remembered


def begin(event: QuestBegun) -> Quest:
    """A quest with nothing on its board."""
    blank = Scenario()
    progress = Progress() if event.size else Progress(step=Step.DONE)
    return Quest(event, RollTree(event.seed), progress, blank, blank)


def fold(quest: Quest | None, event: QuestEvent) -> Quest:
    """The quest after one more event."""
    if isinstance(event, QuestBegun):
        return begin(event)
    assert quest is not None, "a quest's first event begins it"
    match event:
        case Restocked():
            box = quest.begun.box.but(figures=event.figures)
            return replace(quest, begun=quest.begun.but(box=box))
        case Rolled():
            return replace(quest, tree=quest.tree.after(event))
        case Progress():
            return replace(quest, progress=event)
        case Deed():
            return quest.after(event)
        case Edited():
            return replace(quest, scenario=quest.scenario.after(event))
        case Placed():
            rolled = quest.rolled.after(event)
            scenario = rolled if quest.scenario is quest.rolled else quest.scenario.after(event)
            return replace(quest, rolled=rolled, scenario=scenario)
