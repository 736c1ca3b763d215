"""The objects that `--format json` prints."""

from typing import Any

from gmscreen.dungeon.state import Dungeon
from gmscreen.quest.board import CORRIDOR
from gmscreen.quest.state import Quest
from gmscreen.rolling.tree import Roll
from gmscreen.session.timeline import State

Record = dict[str, Any]


def roll_record(roll: Roll) -> Record:
    """One roll. `dice` are the faces of the physical dice."""
    return {
        "address": roll.address,
        "table": roll.table,
        "notation": roll.notation,
        "dice": roll.dice,
        "discarded": roll.discarded,
        "total": roll.total,
        "text": roll.text,
        "origin": roll.origin,
        "how": roll.how,
        "locked": roll.locked,
    }


def quest_record(quest: Quest) -> Record:
    """A quest with its board and all its rolls."""
    layout, story = quest.layout, quest.layout.story
    pieces = [layout.pieces[id] for id in sorted(layout.pieces)]
    goal = None
    if story:
        squares = layout.pieces[story.goal.piece].squares if story.goal.piece in layout.pieces else ()
        goal = story.goal.model_dump(exclude={"piece"}) | {"squares": squares}
    return {
        "seed": quest.tree.seed,
        **{field: story and getattr(story, field) for field in ("theme", "title", "briefing", "hint", "win", "reward")},
        "rooms": sorted(layout.rooms),
        "added_rooms": [letter for letter, room in layout.rooms.items() if room.added],
        "goal": goal,
        "wandering_monster": layout.wandering and layout.wandering.name,
        "doors": [{"squares": door.edge, "secret": door.secret} for _, door in sorted(layout.doors.items())],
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


def dungeon_record(dungeon: Dungeon) -> Record:
    """A dungeon with its map and all its rolls. The entrance is no tile; its door is on tile 0."""
    return {
        "seed": dungeon.tree.seed,
        "level": dungeon.begun.level,
        "length": dungeon.begun.length,
        "tiles": [
            tile.model_dump(include={"number", "objective", "squares", "shape", "ruling"})
            | {
                "name": (encounter := dungeon.encounters[address]).title,
                "monsters": [{"name": group.name, "count": group.count} for group in encounter.groups],
                "traps": [trap.name for trap in encounter.traps],
                "treasure": [item.name for item in encounter.treasure],
            }
            for address, tile in dungeon.tiles.items()
        ],
        "doors": [
            door.model_dump(exclude={"doorway"}) | {"squares": door.doorway.squares, "beyond": door.doorway.beyond}
            for door in dungeon.doors.values()
        ],
        "rolls": list(map(roll_record, dungeon.tree.rolls.values())),
    }


def state_record(state: State) -> Record:
    """The open quest and dungeon, or null for either."""
    return {
        "quest": state.quest and quest_record(state.quest),
        "dungeon": state.dungeon and dungeon_record(state.dungeon),
    }
