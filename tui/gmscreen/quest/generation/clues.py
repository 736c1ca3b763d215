"""A clue on the spot for the secret door that the heroes must find."""

from dataclasses import replace

from gmscreen.quest.generation.ways import secrets_on_the_way
from gmscreen.quest.scenario.board import Board
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.rolling.roller import Roller

CLUE = "quest/goal/clue"


def with_clues(board: Board, scenario: Scenario, roller: Roller) -> Scenario:
    """The scenario with a clue on each secret door of the only way, and on no other."""
    doors = {id: door.but(clue="") if door.clue else door for id, door in scenario.doors.items()}
    for number, (door, _) in enumerate(secrets_on_the_way(board, scenario), 1):
        clue = roller.table("heroquest.clues", f"{CLUE}/{number}")
        doors[door.id] = door.but(clue=clue.roll.text)
    return replace(scenario, doors=doors)
