"""A whole quest for the GM: as a document, and as `--format json` prints it."""

from collections.abc import Iterator

from gmscreen.maps.document import Block, Facts, Figure, Heading, Paragraph
from gmscreen.quest.plan.steps import STEP_NAMES
from gmscreen.quest.play.notes import general_notes
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.parts import Note, Piece
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.quest.views.gm_map import gm_chart
from gmscreen.quest.views.guide import guide
from gmscreen.quest.views.note_words import note_words
from gmscreen.quest.views.room_key import (
    area_facts,
    note_facts,
    printed_holdings,
    room_title,
)
from gmscreen.rolling.records import Record, roll_record

_QUOTATIONS = "Read them aloud, a room's as it is revealed. The rest is for you alone."
_LINES = ("theme", "title", "briefing", "hint", "win", "ending")


def quest_sheet(quest: Quest) -> Iterator[Block]:
    """Everything needed to run the quest from paper."""
    scenario = quest.scenario
    yield Heading(2, quest.title)
    story = scenario.story
    if story:
        yield Paragraph(story.opening, aloud=True)
        facts = [("Theme", story.theme), ("To win", story.win), ("Reward", story.reward.text)]
        facts.append(("Ending", story.ending and f'"{story.ending}"'))
    else:
        facts = [("Next step", STEP_NAMES[quest.progress.step])]
    facts += note_facts(quest, general_notes(quest), on_paper=True)
    if quest.begun.size:
        facts.append(("Seed", str(quest.tree.seed)))
    yield Facts([(label, text) for label, text in facts if text])
    yield Figure(gm_chart(quest))
    for area in (*sorted(scenario.rooms), CORRIDOR):
        yield Heading(3, room_title(scenario, area))
        if area != CORRIDOR and scenario.rooms[area].say:
            yield Paragraph(scenario.rooms[area].say, aloud=True)
        yield Facts(area_facts(quest, area, printed_holdings(scenario, area), on_paper=True))
    if story:
        yield Heading(3, "How to run it")
        yield Facts([("Quotations", _QUOTATIONS), *guide(scenario)])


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
