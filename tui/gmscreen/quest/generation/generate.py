"""Rolling a quest onward, or again after an override: one walk, then placement."""

from dataclasses import replace

from gmscreen.base.errors import GmError
from gmscreen.catalog.catalog import Catalog
from gmscreen.quest.generation.goal import settle_goal, tell
from gmscreen.quest.generation.placement import Placer
from gmscreen.quest.generation.steps import Progress, QuestRoller, Step, Stride
from gmscreen.quest.scenario.problems import within_reach
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.quest.state import Quest
from gmscreen.rolling.chance import Chance
from gmscreen.rolling.dice import parse_dice
from gmscreen.rolling.roller import Roller
from gmscreen.rolling.tree import within

PLAY = "quest/play"


def read_size(text: str) -> str:
    """Dice or a number for the number of rooms, in standard form."""
    dice = parse_dice(text)
    if dice.bounds[0] < 1:
        why = f", and {dice.notation} can give {dice.bounds[0]}" if dice.dice else ""
        raise GmError(f"A quest needs at least one room{why}.")
    return dice.notation


def rework(
    quest: Quest, roller: Roller, catalog: Catalog, stride: Stride | None = None
) -> tuple[Quest, str]:
    """The quest after a walk, and the address of the first roll that the stride made."""
    board, seed, seen = quest.board, quest.tree.seed, quest.seen
    script = QuestRoller(roller, board, catalog, quest.begun.size, quest.progress, stride)
    script.run()
    plan, progress = script.plan, script.upcoming or Progress()
    plan.edited = {address for address, roll in roller.rolls.items() if roll.how == "edited"}
    # A draft is laid afresh each time, so that the finished board does not depend on the strides taken.
    old = quest.scenario if quest.finished else Scenario()

    if progress.step == Step.DONE and plan.theme:
        told = old.story if seen.ids else None
        old_goal = old.story.goal if old.story else None
        goal = settle_goal(
            plan,
            plan.theme,
            roller,
            board,
            catalog,
            Chance(seed, "goal"),
            old_goal,
            keep=bool(told),
        )
        scenario = Placer(board, quest.begun.box, plan, old, seen, seed).lay_out(goal)
        hidden = not within_reach(board, scenario, secret_doors=False) & board.floor[goal.room]
        scenario = replace(
            scenario,
            story=tell(plan.theme, goal, scenario.of_kind("monster"), plan.edited, hidden, told),
        )
    else:
        scenario = Placer(board, quest.begun.box, plan, old, seen, seed).lay_out(None)
    tree = roller.finish(lambda address: not within(address, PLAY))
    scenario = replace(scenario, wandering=scenario.wandering or quest.scenario.wandering)
    return replace(quest, tree=tree, progress=progress, scenario=scenario), script.first_rolled
