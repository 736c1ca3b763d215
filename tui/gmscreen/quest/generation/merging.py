"""Carrying the GM's edits through a reroll, which replaces only the parts that it changes."""

from collections.abc import Callable, Collection, Mapping
from typing import TypeVar

from gmscreen.base.frozen import Frozen
from gmscreen.quest.scenario.board import CORRIDOR, Board
from gmscreen.quest.scenario.editing import seated, with_pieces, without
from gmscreen.quest.scenario.parts import STAIRS
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.quest.scenario.story import Story
from gmscreen.rolling.tree import source_of

P = TypeVar("P", bound=Frozen)


def merged(
    board: Board, edited: Scenario, was: Scenario, now: Scenario, rerolled: Collection[str]
) -> Scenario:
    """The edited scenario, with the changes that took the rolled one from `was` to `now`.

    What the `rerolled` addresses give is new, even where it has its old id.
    """

    def is_new(id: str) -> bool:
        return source_of(id) in rerolled

    scenario = Scenario(
        _merged_parts(edited.rooms, was.rooms, now.rooms, is_new),
        _merged_parts(edited.doors, was.doors, now.doors, is_new),
        _merged_parts(edited.pieces, was.pieces, now.pieces, is_new),
        _merged_story(edited.story, was.story, now.story),
        edited.wandering if was.wandering == now.wandering else now.wandering,
        _merged_parts(edited.notes, was.notes, now.notes, is_new),
        edited.rock,
    )
    return _untangled(board, _within_its_rooms(board, scenario, edited), edited)


def _merged_parts(
    edited: Mapping[str, P],
    was: Mapping[str, P],
    now: Mapping[str, P],
    is_new: Callable[[str], bool],
) -> dict[str, P]:
    parts = {}
    for id in {**edited, **now}:
        part = now.get(id)
        if not is_new(id):
            part = _merged_part(edited.get(id), was.get(id), now.get(id))
        if part is not None:
            parts[id] = part
    return parts


def _merged_part(edited: P | None, was: P | None, now: P | None) -> P | None:
    if was == now:
        return edited
    if was is None or now is None:
        return now
    if edited is None:
        return None
    changes = {field: value for field, value in now if value != getattr(was, field)}
    return edited.but(**changes)


def _merged_story(edited: Story | None, was: Story | None, now: Story | None) -> Story | None:
    """A line that the GM wrote stays as written, unless that very line was rolled again."""
    story = _merged_part(edited, was, now)
    if not (story and edited and was and now):
        return story
    for line, pattern in was.patterns.items():
        if line in edited.patterns or now.patterns.get(line) != pattern:
            continue
        patterns = {told: rolled for told, rolled in story.patterns.items() if told != line}
        story = story.but(patterns=patterns, **{str(line): getattr(edited, line)})
        if line == "briefing":
            story = story.but(hint=edited.hint)
        if line == "win" and now.theme == was.theme and edited.goal != was.goal:
            story = story.but(goal=edited.goal)
    return story


def _within_its_rooms(board: Board, scenario: Scenario, before: Scenario) -> Scenario:
    """Without what the reroll has put in, or left in, a room that is not in use."""
    in_use = {*scenario.rooms, CORRIDOR}
    strays = [piece.id for piece in scenario.pieces.values() if piece.area not in in_use]
    for door in scenario.doors.values():
        areas = {board.area[square] for square in door.edge} - in_use
        if areas and (door.id not in before.doors or areas & before.rooms.keys()):
            strays.append(door.id)
    return without(scenario, *strays)


def _untangled(board: Board, scenario: Scenario, before: Scenario) -> Scenario:
    """With one piece to a square. What stood there before stays, unless the stairs need it."""

    def claim(id: str) -> tuple[bool, bool]:
        stayed = id in before.pieces and before.pieces[id].squares == scenario.pieces[id].squares
        return id != STAIRS, not stayed

    taken = 0
    for id in sorted(scenario.pieces, key=claim):
        piece = scenario.pieces[id]
        if piece.kind in ("block", "marker"):
            continue
        if board.mask(piece.squares) & taken and piece.kind == "furniture":
            scenario = without(scenario, id)
            continue
        if board.mask(piece.squares) & taken:
            piece = seated(board, scenario, piece, board.squares[piece.area])
            scenario = with_pieces(scenario, piece)
        taken |= board.mask(piece.squares)
    return scenario
