"""The board after each line of a play's log."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from gmscreen.base.words import plain
from gmscreen.heroes.sheet import Hero
from gmscreen.maps.chart import Chart, Mark, Square, initials
from gmscreen.maps.lettering import kind_letters
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.state import Play
from gmscreen.quest.playtest.kernel.layout import Event
from gmscreen.quest.playtest.narration import monster_numbers, names_in, narrate
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.parts import Door, Piece
from gmscreen.quest.views.gm_map import gm_chart

if TYPE_CHECKING:
    from gmscreen.quest.playtest.replay import RecordedEvent, Recording


@dataclass(frozen=True)
class Frame:
    """`play` has the round, and what is revealed, opened and sprung.

    `squares` are those of the figures on the board, and `met` is all who have been on it. `busy`
    are the squares where the latest line happened.
    """

    play: Play
    squares: Mapping[str, Square]
    bodies: Mapping[str, int]
    met: frozenset[str] = frozenset()
    busy: tuple[Square, ...] = ()


class Playback:
    """A recording of a quest as `lines`, with one of `frames` for each."""

    def __init__(self, quest: Quest, recording: "Recording") -> None:
        self._quest = quest
        self.figures = recording.figures
        self.marks = _marks(recording)
        self.lines = narrate(recording, quest)
        self.frames: list[Frame] = []
        finds = frozenset(find.id for find in quest.scenario.finds)
        play = replace(quest.play, round=0, arrivals=(), taken=finds)
        frame = Frame(play, {}, recording.bodies)
        for line in self.lines:
            frame = replace(frame, busy=())
            for move in recording.moves[line.start : line.end]:
                frame = self._after(frame, move)
            self.frames.append(frame)

    def chart(self, frame: Frame) -> Chart:
        """The GM's map, with each figure where it now stands."""
        scenario = self._quest.scenario
        pieces = {id: piece for id, piece in scenario.pieces.items() if id not in frame.met}
        scenario = replace(scenario, pieces=pieces, notes={})
        chart = gm_chart(replace(self._quest, scenario=scenario, play=frame.play))
        standing = {square: self.marks[id] for id, square in frame.squares.items()}
        return replace(chart, marks={**chart.marks, **standing})

    def _after(self, frame: Frame, move: "RecordedEvent") -> Frame:
        who = move.who
        match move.event:
            case Event.TURN | Event.ROLLED_MOVE:
                return frame
            case Event.STEPPED | Event.PLACED:
                squares = {**frame.squares, who: move.squares[0]}
                frame = replace(frame, squares=squares, met=frame.met | {who})
            case Event.WOUNDED | Event.HEALED:
                frame = replace(frame, bodies={**frame.bodies, who: move.numbers[1]})
            case Event.DIED | Event.WALLED_IN:
                return _without(replace(frame, bodies={**frame.bodies, who: 0}), who)
            case Event.WENT_HOME | Event.ESCAPED:
                return _without(replace(frame, met=frame.met | {who}), who)
        busy = (frame.squares[id] for id in (who, move.whom) if id in frame.squares)
        return replace(frame, play=self._played(frame.play, move), busy=(*frame.busy, *busy))

    def _played(self, play: Play, move: "RecordedEvent") -> Play:
        match move.event, move.what:
            case Event.ROUND, _:
                return replace(play, round=move.numbers[0])
            case Event.REVEALED, _ if move.squares:
                board = self._quest.board
                area = board.area[move.squares[0]]
                squares = move.squares if area == CORRIDOR else board.squares[area]
                return replace(play, here=move.squares[0], revealed=play.revealed.union(squares))
            case Event.OPENED, Door(id=id):
                return replace(play, opened=play.opened | {id})
            case Event.DISARMED, Piece(id=id):
                return replace(play, spent={**play.spent, id: "gone"})
            case Event.SPRANG, Piece(id=id, trap=trap) if trap:
                stays = trap.leaves in ("pit", "block")
                return replace(play, spent={**play.spent, id: "sprung" if stays else "gone"})
        return play


def _without(frame: Frame, who: str) -> Frame:
    return replace(frame, squares={id: at for id, at in frame.squares.items() if id != who})


def _marks(recording: "Recording") -> dict[str, Mark]:
    """A hero's initials; a monster's letter and number, or from the tenth on its number alone."""
    names, numbers = names_in(recording), monster_numbers(recording)
    figures = recording.figures
    kinds = Counter(plain(one.name) for one in figures.values() if isinstance(one, Piece))
    letters = kind_letters(name for name, _ in kinds.most_common())
    marks = {}
    for id, figure in figures.items():
        name = plain(figure.name)
        if isinstance(figure, Hero):
            marks[id] = Mark(initials(name), "ally", names[id], initials(name)[0])
        else:
            glyph = f"{letters[name]}{numbers.get(id, ' ')}"[-2:]
            marks[id] = Mark(glyph, "boss" if figure.boss else "monster", names[id], glyph[0])
    return marks
