"""How the quest stands, and marking it won."""

from gmscreen.base.words import Fact, listed, tallied
from gmscreen.quest.play.events import Deed, GoalMarked
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.wounds import slain


def goal_unmet(quest: Quest) -> str:
    """What the record says is still to do, or "". With no goal, that is the GM's to say."""
    goal, play = quest.scenario.goal, quest.play
    if goal is None:
        return ""
    dead = [monster.id for monster in slain(quest)]
    hoard = [find.id for find in quest.scenario.treasure_in(goal.room)]
    match goal.kind:
        case "kills" if len(dead) < goal.kills:
            return f"Only {len(dead)} of {goal.kills} monsters are slain."
        case "kills" if goal.piece in quest.scenario.pieces and goal.piece not in dead:
            return f"Nobody has slain {quest.scenario.pieces[goal.piece].name}."
        case "artifact" if goal.find not in play.taken:
            return f"Nobody has found {goal.name}."
        case "captive" if goal.piece not in play.spent:
            return f"Nobody has freed {goal.name}."
        case "archenemy" if goal.piece not in dead:
            return f"Nobody has slain {goal.name}."
        case "exit" if not _has_been_reached(quest, goal.piece):
            return "Nobody has found the way out."
        case "hoard" if play.taken.isdisjoint(hoard):
            return "Nobody has found the hoard."
    return ""


def _has_been_reached(quest: Quest, id: str) -> bool:
    piece = quest.scenario.pieces.get(id)
    if piece is None:
        return False
    return quest.play.revealed.issuperset(piece.squares or quest.board.squares[piece.area])


def goal_in_reach(quest: Quest) -> bool:
    """Whether the record shows nothing left to do. Only the GM's mark wins the quest."""
    return quest.scenario.goal is not None and not goal_unmet(quest)


def goal_news(quest: Quest) -> str:
    """How far the goal has come, or "". The record cannot show that the heroes have got out."""
    goal = quest.scenario.goal
    if quest.play.won:
        return "Goal met"
    if goal is None or goal_unmet(quest):
        return ""
    return "Way out found" if goal.kind == "exit" else "Goal in reach"


def mark_goal(quest: Quest) -> Deed:
    """Mark the goal met, or take that back."""
    if quest.play.won:
        return quest.play.deed("The quest goes on.", GoalMarked(won=False))
    story = quest.scenario.story
    deed = quest.play.deed("The goal is met!", GoalMarked(won=True))
    return deed.but(say=story.ending) if story else deed


def summary(quest: Quest) -> list[Fact]:
    """How the quest went, from nothing but what the players know."""
    play, story = quest.play, quest.scenario.story
    facts = [("Goal", "met" if play.won else "not met")]
    if story and story.reward.text and play.won:
        facts.append(("Reward", story.reward.text))
    if play.on_paper:
        return facts
    rooms = [letter for letter in quest.scenario.rooms if quest.is_revealed(letter)]
    return [
        *facts,
        ("Rooms explored", str(len(rooms))),
        ("Slain", listed(tallied(monster.name for monster in slain(quest))) or "none"),
        ("Gold found", str(play.gold_found)),
    ]
