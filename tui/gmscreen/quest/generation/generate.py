"""Rolling a quest onward, or again after an override: the rolls, then placement, then the story."""

from dataclasses import replace

from gmscreen.base.errors import GmError
from gmscreen.catalog.catalog import Catalog
from gmscreen.quest.generation.describing import Describer, still_true
from gmscreen.quest.generation.goal_setting import settle_goal
from gmscreen.quest.generation.merging import merged
from gmscreen.quest.generation.placement import Placer
from gmscreen.quest.generation.quest_roller import QuestRoller
from gmscreen.quest.generation.telling import kept_true, reward_of, tell, with_clues, with_villain
from gmscreen.quest.generation.twist_sites import with_twists_rolled
from gmscreen.quest.generation.villain import cast_villain, with_own_names
from gmscreen.quest.plan.steps import PLAY, Plan, Progress, Step, Stride
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.sight import known_doors
from gmscreen.quest.scenario.editing import with_stand_ins
from gmscreen.quest.scenario.findings import within_reach
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.rolling.chance import Chance
from gmscreen.rolling.dice import parse_dice
from gmscreen.rolling.roller import Outcome, Roller
from gmscreen.rolling.tree import within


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
    """The quest after the roller's pass, and the address of the stride's first roll."""
    rerolled = quest.tree.rolls.keys() - roller.rolls.keys()
    begun = quest.begun
    roller.withheld = begun.sequel.withheld
    rolling = QuestRoller(roller, begun.box, catalog, begun.size, quest.progress, stride)
    plan = rolling.plan
    _spare_what_was_seen(quest, plan)
    rolling.run()
    plan.sequel = begun.sequel
    plan.edited = {address for address, roll in roller.rolls.items() if roll.how == "edited"}
    own_perils = (piece for piece in quest.scenario.of_kind("monster", "trap") if not piece.source)
    plan.stocked = {piece.area for piece in own_perils}
    plan.touched = {
        monster.id
        for monster in quest.rolled.of_kind("monster")
        if monster.pinned or monster != quest.scenario.pieces.get(monster.id)
    }
    progress = rolling.upcoming or Progress()

    if progress.step == Step.DONE and plan.theme:
        rolled = _whole(quest, plan, plan.theme, roller, catalog)
    else:
        rolled = _placer(quest, plan).lay_out(None)
    rolled = replace(rolled, wandering=rolled.wandering or quest.rolled.wandering)
    tree = roller.finish(lambda address: not within(address, PLAY))
    later = replace(quest, tree=tree, progress=progress, rolled=rolled, scenario=rolled)
    if quest.is_edited:
        scenario = merged(quest.board, quest.scenario, quest.rolled, rolled, rerolled)
        later = edited(later, with_own_names(scenario, quest.scenario, quest.rolled, rerolled))
    return later, rolling.first_rolled


def _spare_what_was_seen(quest: Quest, plan: Plan) -> None:
    board = quest.board
    revealed = set(filter(quest.is_revealed, board.rooms))
    doors = known_doors(quest.scenario, quest.play)
    behind_doors = {board.area[square] for door in doors for square in door.edge}
    rolled = {letter for letter, room in quest.rolled.rooms.items() if not room.added}
    plan.seen = revealed & rolled
    plan.kept = (revealed | behind_doors) & rolled
    plan.barred = revealed - rolled


def edited(quest: Quest, scenario: Scenario) -> Quest:
    """The quest with a scenario that the GM has changed, and all that follows from that."""
    reworded = {address for address, roll in quest.tree.rolls.items() if roll.how == "edited"}
    scenario = kept_true(scenario, reworded, told=quest.play.started)
    scenario = still_true(scenario, quest.revealed_rooms)
    return replace(quest, scenario=with_stand_ins(scenario, quest.begun.box))


def _placer(quest: Quest, plan: Plan) -> Placer:
    # A draft is laid afresh each time, so that the board does not depend on the strides taken.
    old = quest.rolled if quest.finished else Scenario()
    return Placer(quest.board, quest.begun.box, plan, old, quest.seen, quest.tree.seed)


def _whole(quest: Quest, plan: Plan, theme: Outcome, roller: Roller, catalog: Catalog) -> Scenario:
    """The finished board with its goal and story."""
    board = quest.board
    old = quest.rolled.story if quest.finished else None
    told = old if quest.play.started else None
    chance = Chance(quest.tree.seed, "goal")
    old_goal = old.goal if old else None
    goal = settle_goal(plan, theme, roller, board, catalog, chance, old_goal, bool(told))
    villain = None
    if quest.begun.plot:
        villain = cast_villain(plan, goal, roller, catalog, quest.rolled, bool(told))
    scenario = _placer(quest, plan).lay_out(goal)

    hidden = not within_reach(board, scenario, secret_doors=False) & board.floor[goal.room]
    story = tell(theme, goal, scenario.of_kind("monster"), plan.edited, hidden, told)
    if villain:
        story = with_villain(story.but(recap=plan.sequel.recap), goal, *villain, roller)
    reward = reward_of(theme, plan.edited, catalog)
    if old and old.reward.text == reward.text:
        reward = old.reward
    scenario = replace(scenario, story=story.but(reward=reward))
    scenario = with_clues(board, scenario, roller)
    if quest.begun.described:
        scenario = Describer(roller).described(scenario, quest.rolled, quest.revealed_rooms)
    if quest.begun.plot:
        scenario = with_twists_rolled(quest, scenario, roller, catalog)
    return scenario
