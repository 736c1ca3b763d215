"""A quest's state, as a pure fold over its events."""

from dataclasses import dataclass, field, replace
from typing import Literal

from gmscreen.base.frozen import Frozen
from gmscreen.quest.generation.steps import Progress, Step
from gmscreen.quest.play.sight import known_doors, known_pieces
from gmscreen.quest.play.state import Play, Played
from gmscreen.quest.scenario.board import Board, board_of
from gmscreen.quest.scenario.box import Box
from gmscreen.quest.scenario.scenario import Placed, Scenario, Seen
from gmscreen.rolling.tree import Rolled, RollTree


class QuestBegun(Frozen):
    """Event: a new quest, with the dice for its size and the box that it is played with."""

    kind: Literal["quest_begun"] = "quest_begun"
    number: int
    seed: int
    size: str
    box: Box


QuestEvent = QuestBegun | Rolled | Progress | Placed | Played


@dataclass(frozen=True)
class Quest:
    """One quest: its rolls, how far they have got, and the board that they give."""

    begun: QuestBegun
    tree: RollTree
    progress: Progress = field(default_factory=Progress)
    scenario: Scenario = field(default_factory=Scenario)
    play: Play = field(default_factory=Play)

    @property
    def board(self) -> Board:
        """The board that it is played on."""
        return board_of(self.begun.box.board)

    @property
    def finished(self) -> bool:
        """Whether the board is set."""
        return self.progress.step == Step.DONE

    @property
    def title(self) -> str:
        """Its title, or its number while it has none."""
        return self.scenario.story.title if self.scenario.story else f"Quest {self.begun.number}"

    def is_revealed(self, area: str) -> bool:
        """Whether the players have seen all of a room."""
        return self.board.squares[area] <= self.play.revealed

    @property
    def seen(self) -> Seen:
        """What the players have seen."""
        doors = (door.id for door in known_doors(self.scenario, self.play))
        pieces = (piece.id for piece in known_pieces(self.scenario, self.play))
        return Seen(self.play.revealed, self.play.found.union(doors, pieces))

    def difference(self, later: "Quest") -> list[QuestEvent]:
        """The events that turn this quest into a later one."""
        rolled, placed = self.tree.difference(later.tree), self.scenario.difference(later.scenario)
        events: list[QuestEvent] = [event for event in (rolled, placed) if event != type(event)()]
        events += later.play.deeds.last(len(later.play.deeds) - len(self.play.deeds))
        return events + ([later.progress] if later.progress != self.progress else [])


def begin(event: QuestBegun) -> Quest:
    """A quest with nothing rolled."""
    return Quest(event, RollTree(event.seed))


def fold(quest: Quest | None, event: QuestEvent) -> Quest:
    """The quest after one more event."""
    if isinstance(event, QuestBegun):
        return begin(event)
    assert quest is not None, "a quest's first event begins it"
    match event:
        case Rolled():
            return replace(quest, tree=quest.tree.after(event))
        case Progress():
            return replace(quest, progress=event)
        case Played():
            return replace(quest, play=quest.play.after(event))
        case Placed():
            return replace(quest, scenario=quest.scenario.after(event))
