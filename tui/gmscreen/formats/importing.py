"""Reading a quest from a file of either kind."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from gmscreen.base.errors import GmError
from gmscreen.base.files import encoding_notes, home, reporting
from gmscreen.base.words import counted
from gmscreen.catalog.catalog import Catalog
from gmscreen.formats.hero_file import says_it_is_a_hero
from gmscreen.formats.imported import Imported, Remark
from gmscreen.formats.quest_file.fields import SUFFIX
from gmscreen.formats.quest_file.plain_data import says_it_is_a_quest
from gmscreen.quest.play.quest import Quest, QuestBegun, begin
from gmscreen.quest.scenario.board import Board, board_of
from gmscreen.quest.scenario.box import Box
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.session.decisions import Action

QUEST_SUFFIXES = (SUFFIX, ".xml")
_HEAD_BYTES = 65_536
_OBSTACLES = ("unreachable", "door", "place")


def quests_folder() -> Path:
    """Where the user keeps quests."""
    return home() / "quests"


def as_quest(imported: Imported, box: Box) -> Quest:
    """A quest to look at or to playtest, outside any session."""
    box = box.but(board=imported.board or box.board)
    blank = begin(QuestBegun(number=1, seed=0, size="", box=box))
    return replace(blank, scenario=imported.scenario)


def _head(path: Path) -> str:
    """The ASCII at the start of a file, whatever its encoding. A pipe is left unread."""
    with reporting("read", path):
        if not path.is_file():
            return ""
        with path.open("rb") as file:
            data = file.read(_HEAD_BYTES)
    return data.replace(b"\0", b"").decode("ascii", "ignore").replace("\r", "\n").lstrip()


def is_heroscribe(path: Path) -> bool:
    """Whether a file is XML, by its start or else by its ending."""
    head = _head(path)
    if head.startswith("<"):
        return True
    return path.suffix.lower() == ".xml" and not says_it_is_a_quest(head)


def holds_a_quest(path: Path) -> bool:
    """Whether a file claims to be a quest of either kind."""
    return is_heroscribe(path) or says_it_is_a_quest(_head(path))


def holds_a_hero(path: Path) -> bool:
    """Whether a file claims to be a hero."""
    return says_it_is_a_hero(_head(path))


def read_quest(path: Path, catalog: Catalog, box: Box, number: int | None = None) -> Imported:
    """The quest in a file of either kind. Its `board` is empty only if it is the box's.

    `number` chooses among the boards of a HeroScribe quest.
    """
    from gmscreen.formats.quest_file.reading import read_quest_file
    from gmscreen.formats.quest_file.usual import standard_box

    with reporting("read", path):
        if path.exists() and not path.is_file():
            raise GmError(f"Cannot read {path}: it is not an ordinary file.")
    if is_heroscribe(path):
        from gmscreen.formats.heroscribe.reading import read_heroscribe

        imported = read_heroscribe(path, catalog, box, number)
    elif number not in (None, 1):
        raise GmError(f"{path} has no board {number}: a quest file holds one.")
    else:
        imported = read_quest_file(path, catalog, box)
    board = imported.board or standard_box().board
    remarks = [*map(Remark, encoding_notes(path)), *imported.remarks]
    return replace(imported, remarks=remarks, board=() if board == box.board else board)


def starting(imported: Imported) -> Action:
    """The action that makes it the session's new quest."""
    from gmscreen.session.actions import quests

    return partial(quests.from_scenario, scenario=imported.scenario, board=imported.board)


@dataclass(frozen=True)
class _Laid:
    """A scenario as `findings` wants it, before any quest is begun."""

    board: Board
    scenario: Scenario
    box: Box

    @property
    def begun(self) -> "_Laid":
        return self


def caution_lines(imported: Imported, box: Box) -> list[str]:
    """All that needs the GM's eye, for where there is no map to point at and no running list."""
    from gmscreen.quest.scenario.findings import findings

    scenario = imported.scenario
    remarks = list(imported.remarks)
    for finding in findings(_Laid(board_of(imported.board or box.board), scenario, box)):
        piece = scenario.pieces.get(finding.part)
        is_remarked_on = piece is not None and not scenario.uses(piece.area)
        if finding.kind in _OBSTACLES and not is_remarked_on:
            remarks.append(Remark(finding.text, finding.square))
    return [_remark_words(remark) for remark in dict.fromkeys(remarks)]


def _remark_words(remark: Remark) -> str:
    if remark.square is None:
        return remark.text
    return f"At {list(remark.square)}: {remark.text}"


def size_words(scenario: Scenario) -> str:
    """Such as "9 rooms, 21 monsters, 4 traps"."""
    counts = {
        "room": len(scenario.rooms),
        "monster": len(scenario.of_kind("monster")),
        "trap": len(scenario.of_kind("trap")),
    }
    return ", ".join(counted(count, name) for name, count in counts.items())
