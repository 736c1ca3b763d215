"""What a reader of quests gives."""

from dataclasses import dataclass, field
from typing import NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.maps.chart import Square
from gmscreen.quest.scenario.scenario import Scenario


class Remark(NamedTuple):
    """Something that needs the GM's eye, and the square to look at if it has one.

    One that `is_live` is also found by the editor's own checks, for as long as it is true.
    """

    text: str
    square: Square | None = None
    is_live: bool = False


NO_START = Remark(
    "The file has no stairs or entry door: put the heroes' start on the map.", is_live=True
)


class SeveralBoards(GmError):
    """A file holds `count` boards, and none was chosen."""

    def __init__(self, message: str, count: int) -> None:
        super().__init__(message)
        self.count = count


@dataclass(frozen=True)
class Imported:
    """A quest that was read from a file. With no `board` it is played on the box's."""

    scenario: Scenario
    remarks: list[Remark] = field(default_factory=list)
    board: tuple[str, ...] = ()
