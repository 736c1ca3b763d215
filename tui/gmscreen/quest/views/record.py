"""A quest as `--format json` prints it."""

from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.parts import Note, Piece
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.quest.state import Quest
from gmscreen.quest.views.note_words import note_words
from gmscreen.rolling.records import Record, roll_record

_LINES = ("theme", "title", "briefing", "hint", "win", "ending")


def quest_record(quest: Quest) -> Record:
    """A quest with its board and all its rolls."""
    scenario, story = quest.scenario, quest.scenario.story
    doors = [scenario.doors[id] for id in sorted(scenario.doors)]
    pieces = [scenario.pieces[id] for id in sorted(scenario.pieces)]
    return {
        "seed": quest.tree.seed,
        **{line: story and getattr(story, line) for line in _LINES},
        "reward": story and story.reward.text,
        "rooms": sorted(scenario.rooms),
        "added_rooms": [letter for letter, room in scenario.rooms.items() if room.added],
        "goal": _goal_record(scenario),
        "villain": _villain_record(scenario),
        "descriptions": {letter: scenario.rooms[letter].say for letter in sorted(scenario.rooms)},
        "wandering_monster": scenario.wandering and scenario.wandering.name,
        "doors": [{"squares": door.edge, "secret": door.secret} for door in doors],
        "pieces": [_piece_record(piece) for piece in pieces if piece.kind != "exit"],
        "notes": [_note_record(quest, note) for note in scenario.notes.values()],
        "rolls": [roll_record(roll) for roll in quest.tree.rolls.values()],
    }


def _goal_record(scenario: Scenario) -> Record | None:
    goal = scenario.goal
    if goal is None:
        return None
    piece = scenario.pieces.get(goal.piece)
    squares = piece.squares if piece else ()
    return goal.model_dump(exclude={"piece", "find"}) | {"squares": squares}


def _villain_record(scenario: Scenario) -> Record | None:
    villain = scenario.villain
    if villain is None:
        return None
    return {"name": villain.name, "room": _room_of(villain), "figure": villain.figure}


def _room_of(piece: Piece) -> str | None:
    return None if piece.area == CORRIDOR else piece.area


def _note_record(quest: Quest, note: Note) -> Record:
    return {"mark": note.mark, "text": note_words(quest, note), "squares": note.squares}


def _piece_record(piece: Piece) -> Record:
    record: Record = {
        "kind": piece.kind,
        "name": piece.name,
        "squares": piece.squares,
        "room": _room_of(piece),
    }
    if piece.stand_in:
        record["stand_in"] = piece.stand_in
    return record
