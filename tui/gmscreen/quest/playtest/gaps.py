"""What the bots cannot reach or fight. While a quest has such a gap, it gets no verdict."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.base.words import listed, tallied
from gmscreen.catalog.catalog import Catalog
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.changing import without
from gmscreen.quest.scenario.findings import within_reach
from gmscreen.quest.scenario.parts import STAIRS, Note, Piece
from gmscreen.quest.scenario.roles import doors_locked_by
from gmscreen.quest.scenario.stat_notes import StatLine, monster_likened, note_name, stat_lines

_CROSS = "X"
"""Maps mark with this letter a character who has no icon."""
_OF_A_PLACE = re.compile(
    r"\b(?:gold|treasure|chest|potion|search|buried|hidden|trap|door|heroes (?:start|begin))",
    re.IGNORECASE,
)
_OF_THE_SORCERER = re.compile(
    r"\b(?:warlock|sorcerer) (?:figure|model|miniature|to represent)", re.IGNORECASE
)
"""That miniature has no stats of its own: each quest gives them."""


class MissingFoe(NamedTuple):
    """A foe whose stats the bots lack, and its areas if they are known."""

    name: str
    areas: frozenset[str]


@dataclass(frozen=True)
class Gaps:
    """The `unreached` rooms, the names of what is `cut_off` elsewhere, and the missing `foes`."""

    unreached: tuple[str, ...] = ()
    cut_off: tuple[str, ...] = ()
    foes: tuple[MissingFoe, ...] = ()

    @property
    def brief(self) -> str:
        """A few words for a status line, or "" if there is no gap."""
        if self.unreached:
            return f"{'rooms' if len(self.unreached) > 1 else 'a room'} out of reach"
        if self.cut_off:
            return "part is out of reach"
        return "a foe lacks stats" if self.foes else ""

    @property
    def why(self) -> str:
        """Each gap and its remedy, or ""."""
        sentences = []
        beyond = [listed(tallied(self.cut_off))] if self.cut_off else []
        if self.unreached:
            rooms = "rooms" if len(self.unreached) > 1 else "room"
            beyond.insert(0, f"{rooms} {listed(self.unreached)}")
        if beyond:
            sentences.append(f"The bots cannot reach {', nor '.join(beyond)}: draw a way there.")
        if self.foes:
            names = listed(dict.fromkeys(foe.name for foe in self.foes))
            sentences.append(f"The bots lack the stats of {names}: give them to a figure.")
        return " ".join(sentences)

    def refuse(self) -> None:
        """Raise the reason, if there is a gap."""
        if self.why:
            raise GmError(f"No verdict. {self.why}")


def gaps_in(quest: Quest, catalog: Catalog) -> Gaps:
    """The gaps in what is left of a quest."""
    board, scenario, play = quest.board, quest.scenario, quest.play
    if scenario.start is None and play.here is None:
        return Gaps(foes=missing_foes(quest, catalog))
    reach = _reach(quest)
    near = reach | board.walled.step(reach)
    goal = scenario.goal.piece if scenario.goal else ""
    sought = [
        piece
        for piece in (*scenario.pieces.values(), *play.arrivals)
        if piece.kind == "monster" or piece.id == goal
        if _is_still_there(quest, piece)
    ]
    occupied = {piece.area for piece in sought}
    solid = scenario.blocked(board)
    unreached = tuple(
        letter
        for letter in sorted(scenario.rooms)
        if board.floor[letter] & ~solid and not board.floor[letter] & reach
        if letter in occupied or not quest.is_revealed(letter)
    )
    cut_off = tuple(
        piece.name
        for piece in sought
        if piece.squares and piece.area not in unreached and not board.mask(piece.squares) & near
    )
    return Gaps(unreached, cut_off, missing_foes(quest, catalog))


def _is_still_there(quest: Quest, piece: Piece) -> bool:
    is_dead = piece.stats is not None and not quest.play.body(piece)
    return not is_dead and piece.id not in quest.play.spent


def _reach(quest: Quest) -> int:
    """The squares that the party can walk to from where it is. A trap blocks only once sprung."""
    board, scenario, play = quest.board, quest.scenario, quest.play
    gone = [piece.id for piece in scenario.of_kind("furniture") if piece.id in play.spent]
    for trap in scenario.of_kind("trap"):
        if not trap.disguised and play.spent.get(trap.id) in (None, "gone"):
            gone.append(trap.id)
    locking = {
        note.id: note
        for note in scenario.twists
        if note.id not in play.twists_ended
        if not play.opened.issuperset(doors_locked_by(board, scenario, note, play.revealed))
    }
    scenario = replace(without(scenario, *gone), notes=locking)
    if play.here:
        area = board.area[play.here]
        around = board.squares[area] if area != CORRIDOR else [play.here]
        party = Piece(id=STAIRS, kind="stairs", name="", area=area, squares=tuple(around))
        scenario = replace(scenario, pieces={**scenario.pieces, STAIRS: party})
    return within_reach(board, scenario)


def missing_foes(quest: Quest, catalog: Catalog) -> tuple[MissingFoe, ...]:
    """Figures with no stats, and foes that are only in the notes."""
    scenario = quest.scenario
    wanderers = [scenario.wandering] if scenario.wandering else []
    figures = [*scenario.of_kind("monster", "ally"), *quest.play.arrivals, *wanderers]
    unknown_icons = [marker for marker in scenario.of_kind("marker") if marker.figure]
    foes = [
        MissingFoe(piece.name, frozenset([piece.area]))
        for piece in (*figures, *unknown_icons)
        if piece.kind != "ally" and piece.stats is None and _is_still_there(quest, piece)
    ]
    notes = [note for note in scenario.notes.values() if not note.twist]
    crosses = [note for note in notes if _is_an_empty_cross(quest, note, figures)]
    foes += (MissingFoe("the foe at X", _areas(quest, note)) for note in crosses)
    for note in _notes_of_absent_foes(quest, notes, figures, catalog):
        # A note on the whole quest is where an X is explained.
        if not crosses or (note.squares and note not in crosses):
            foes.append(MissingFoe(f"the foe in {note_name(note)}", _areas(quest, note)))
    return tuple(foes)


def _areas(quest: Quest, note: Note) -> frozenset[str]:
    return frozenset(quest.board.area[square] for square in note.squares)


def _figures_at(quest: Quest, note: Note, figures: Sequence[Piece]) -> list[Piece]:
    """Those in a note's areas, or all if it is about the whole quest."""
    areas = _areas(quest, note)
    return [figure for figure in figures if not areas or figure.area in areas]


def _is_an_empty_cross(quest: Quest, note: Note, figures: Sequence[Piece]) -> bool:
    """Whether it is an X with no figure for it, which the notes do not explain as a place."""
    if note.mark != _CROSS or not note.squares:
        return False
    for figure in _figures_at(quest, note, figures):
        if figure.has_own_name or set(figure.squares) & set(note.squares):
            return False
    texts = (other.text for other in quest.scenario.notes.values())
    sentences = (sentence for text in texts for sentence in re.split(r"[.!?]\s", text))
    about_it = [sentence for sentence in sentences if re.search(rf"\b{_CROSS}\b", sentence)]
    return not _OF_A_PLACE.search(" ".join([note.text, *about_it]))


def _notes_of_absent_foes(
    quest: Quest, notes: Sequence[Note], figures: Sequence[Piece], catalog: Catalog
) -> Iterator[Note]:
    """A character whose stats the GM has set answers for one stat line, even once it is tuned."""
    lines = {note.id: stat_lines(note.text) for note in notes}
    every_line = [line for found in lines.values() for line in found]
    spare = [
        figure
        for figure in figures
        if _is_a_character(figure, catalog) and not any(_has(figure, one) for one in every_line)
    ]
    for note in notes:
        there = _figures_at(quest, note, figures)
        unmet = [line for line in lines[note.id] if not any(_has(one, line) for one in figures)]
        if len(unmet) > len(spare):
            yield note
        elif not any(figure.has_own_name for figure in there):
            model = monster_likened(note.text, catalog)
            lacks_its_like = model and all(figure.template != model.id for figure in there)
            if lacks_its_like or _OF_THE_SORCERER.search(note.text):
                yield note
        del spare[: len(unmet)]


def _is_a_character(figure: Piece, catalog: Catalog) -> bool:
    entry = catalog.combatants.get(figure.template)
    return figure.has_own_name and (entry is None or entry.stats != figure.stats)


def _has(figure: Piece, line: StatLine) -> bool:
    return all(getattr(figure.stats, stat, None) == number for stat, number in line.items())
