"""A quest as `--format json` prints it."""

from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.state import Quest
from gmscreen.rolling.records import Record, roll_record


def quest_record(quest: Quest) -> Record:
    """A quest with its board and all its rolls."""
    scenario, story = quest.scenario, quest.scenario.story
    pieces = [scenario.pieces[id] for id in sorted(scenario.pieces)]
    goal = None
    if story:
        squares = (
            scenario.pieces[story.goal.piece].squares if story.goal.piece in scenario.pieces else ()
        )
        goal = story.goal.model_dump(exclude={"piece"}) | {"squares": squares}
    return {
        "seed": quest.tree.seed,
        **{
            field: story and getattr(story, field)
            for field in ("theme", "title", "briefing", "hint", "win", "reward")
        },
        "rooms": sorted(scenario.rooms),
        "added_rooms": [letter for letter, room in scenario.rooms.items() if room.added],
        "goal": goal,
        "wandering_monster": scenario.wandering and scenario.wandering.name,
        "doors": [
            {"squares": door.edge, "secret": door.secret}
            for _, door in sorted(scenario.doors.items())
        ],
        "pieces": [
            {
                "kind": piece.kind,
                "name": piece.name,
                "squares": piece.squares,
                "room": None if piece.area == CORRIDOR else piece.area,
            }
            | ({"stand_in": piece.stand_in} if piece.stand_in else {})
            for piece in pieces
            if piece.kind != "exit"
        ],
        "rolls": list(map(roll_record, quest.tree.rolls.values())),
    }
