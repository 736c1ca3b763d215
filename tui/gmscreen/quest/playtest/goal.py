"""The goal and the ways out, in the kernel's terms."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gmscreen.compiling.records import set_fields
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.state import Figure
from gmscreen.quest.play.winning import goal_in_reach
from gmscreen.quest.play.wounds import slain
from gmscreen.quest.playtest.ground import Ground
from gmscreen.quest.playtest.kernel import layout
from gmscreen.quest.playtest.kernel.layout import HOME, SOLID
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.scenario.story import Goal, GoalKind

_GOALS: dict[GoalKind, layout.Goal] = {
    "kills": layout.Goal.KILLS,
    "artifact": layout.Goal.TREASURE,
    "hoard": layout.Goal.TREASURE,
    "captive": layout.Goal.CAPTIVE,
    "archenemy": layout.Goal.MONSTER,
    "exit": layout.Goal.EXIT,
}


def write_goal(table: Any, quest: Quest, ground: Ground, figures: Sequence[Figure]) -> None:
    """Write what the heroes are after, and where they leave: at any way out, or the goal's."""
    scenario = quest.scenario
    goal = scenario.goal
    is_met = quest.play.won or goal_in_reach(quest)
    set_fields(table["first_play"], kills=len(slain(quest)), goal_met=is_met)
    if goal is None:
        table["goal"] = layout.Goal.EXPLORE
    else:
        set_fields(table, goal=_GOALS[goal.kind], goal_kills=goal.kills)
        _mark_figures(table, goal, figures)
        _mark_treasure(table, goal, quest, ground)
    if goal and goal.kind == "exit" and goal.piece in scenario.pieces:
        _write_homes(table, ground, [scenario.pieces[goal.piece]])
        _mark_homes(table, ground)
    else:
        _write_homes(table, ground, scenario.of_kind("stairs", "exit"))


def _mark_figures(table: Any, goal: Goal, figures: Sequence[Figure]) -> None:
    """Flag whoever is the goal, or carries it."""
    for record, figure in zip(table["first_figures"], figures, strict=False):
        loot = figure.loot if isinstance(figure, Piece) else ()
        carries_it = any(find.id == goal.find for find in loot)
        is_sought = figure.id == goal.piece and goal.kind in ("archenemy", "captive")
        if carries_it or is_sought:
            set_fields(record, is_goal=True, hangs_back=record["is_hero"])


def _mark_treasure(table: Any, goal: Goal, quest: Quest, ground: Ground) -> None:
    """Flag the zones in which a search finds the goal."""
    for record, zone in zip(table["zones"], ground.zones, strict=False):
        left = {find.id for find in quest.scenario.treasure_in(zone.area)} - quest.play.taken
        is_hoard = goal.kind == "hoard" and zone.area == goal.room
        record["holds_goal"] = bool(left) if is_hoard else goal.find in left


def _write_homes(table: Any, ground: Ground, ways_out: Sequence[Piece]) -> None:
    squares = [
        square
        for piece in ways_out
        for square in piece.squares or ground.board.squares[piece.area]
        if not ground.has(square, SOLID)
    ]
    cells = sorted(set(map(ground.cell, squares)))
    ground.flag(squares, HOME)
    table["homes"][: len(cells)] = cells
    table["home_count"] = len(cells)


def _mark_homes(table: Any, ground: Ground) -> None:
    """The goal is met when the way out is seen, which may be from the start."""
    homes = table["homes"][: table["home_count"]]
    zones = int(np.bitwise_or.reduce(ground.cells["zones"][homes]))
    for number in range(len(ground.zones)):
        table["zones"][number]["holds_goal"] = zones >> number & 1
    if zones & int(table["first_play"]["seen"]):
        table["first_play"]["goal_met"] = True
