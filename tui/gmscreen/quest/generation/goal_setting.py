"""The quest's goal: a rolled one where there is one, otherwise one that is added."""

from collections.abc import Iterable
from math import ceil
from typing import cast, get_args

from gmscreen.base.errors import GmError
from gmscreen.catalog.catalog import Catalog
from gmscreen.quest.generation.shape import SOUND_WAY, longest_way
from gmscreen.quest.generation.stakes import danger, lairs
from gmscreen.quest.plan.contents import Contents
from gmscreen.quest.plan.steps import Plan
from gmscreen.quest.scenario.board import Board
from gmscreen.quest.scenario.parts import Find, Piece
from gmscreen.quest.scenario.story import Goal, GoalKind
from gmscreen.rolling.chance import Chance
from gmscreen.rolling.editing import given_name
from gmscreen.rolling.roller import Roller
from gmscreen.rolling.tree import RolledRow, within

EXIT = "exit"
GUARDS = "quest/goal/guards"
COINS = "quest/goal/coins"
SMALL_ROOM = 6
_ADDED = {
    "kills": ["heroquest.monsters"],
    "artifact": ["heroquest.artifacts"],
    "captive": ["heroquest.allies"],
    "archenemy": ["heroquest.archenemy"],
    "hoard": ["heroquest.treasure"] * 3,
}


def settle_goal(
    plan: Plan,
    theme: RolledRow,
    roller: Roller,
    board: Board,
    catalog: Catalog,
    chance: Chance,
    old: Goal | None,
    keep: bool,
) -> Goal:
    """Find the theme's goal in the plan, or add it. With `keep`, an added one is never given up.

    The plan's archenemies and allies then take the names that the GM gave them.
    """
    kind = _kind_of(theme)
    if old and (old.kind != kind or old.room not in plan.rooms):
        old = None
    if old and not keep and _is_outshone(old, plan, roller):
        old = None
    goal = None
    is_cast = kind == "archenemy" and plan.sequel.villain is not None
    if not is_cast and not (keep and old and old.added):
        goal = _best_rolled(plan, kind, old)
    if goal is None:
        room = plan.contents[old.room] if old else _room_to_add_to(plan, board, chance)
        goal = _added_to(room, kind, plan, roller, catalog)
    has_stayed = old is not None and old.room == goal.room
    _guard(plan, goal.room, has_stayed, roller, catalog)
    if kind == "hoard" and (old is None or COINS in roller.rolls or roller.overrides(COINS)):
        plan.contents[goal.room].add(roller.table("heroquest.hoards", COINS).things, catalog)
    names = _name_figures(plan, roller)
    if goal.piece in names and goal.kind in ("archenemy", "captive"):
        return goal.but(name=names[goal.piece])
    return goal


def _is_outshone(goal: Goal, plan: Plan, roller: Roller) -> bool:
    """Whether this pass has rolled an archenemy, who will be the villain, away from the goal."""
    if not plan.has_villain or goal.room in lairs(plan):
        return False
    monsters = (piece for room in plan.contents.values() for piece in room.monsters)
    sources = (piece.source for piece in monsters if piece.boss)
    return any(roller.earlier(source) is not roller.rolls[source] for source in sources)


def led_by(goal: Goal, villain: Piece, plan: Plan) -> Goal:
    """The goal once there is a villain. A lair is broken when it has lost its leader and half."""
    if goal.kind != "kills":
        return goal
    return goal.but(piece=villain.id).of_kills(_monsters_in(plan) // 2 + 1, villain.name)


def _monsters_in(plan: Plan) -> int:
    return sum(len(contents.monsters) for contents in plan.contents.values())


def _guard(plan: Plan, letter: str, has_stayed: bool, roller: Roller, catalog: Catalog) -> None:
    """Add guards when the goal comes to a room that is poorly guarded. They stay while it does."""
    room = plan.contents[letter]
    if roller.override and within(roller.override.address, GUARDS):
        is_wanted = True
    elif has_stayed and not roller.overrides(GUARDS):
        is_wanted = GUARDS in roller.rolls
    elif letter in plan.seen and not has_stayed:
        is_wanted = False
    else:
        deadliest = max(danger(plan.contents[other].pieces) for other in plan.rooms)
        is_wanted = not room.monsters or 2 * danger(room.pieces) < deadliest
    if is_wanted:
        room.add(roller.table("heroquest.monsters", GUARDS, label="Guards").things, catalog)


def _kind_of(theme: RolledRow) -> GoalKind:
    kinds = theme.named("goal")
    if not kinds or kinds[0] not in get_args(GoalKind):
        raise GmError(f"A quest theme must give a `goal`: one of {', '.join(get_args(GoalKind))}.")
    return cast(GoalKind, kinds[0])


def _best_rolled(plan: Plan, kind: GoalKind, old: Goal | None) -> Goal | None:
    """The old goal if it can stay, else the one that is best guarded."""
    goals = [goal for letter in plan.rooms for goal in _goals_in(plan.contents[letter], kind, plan)]
    in_old_room = [goal for goal in goals if old and goal.room == old.room]
    unseen = [goal for goal in goals if goal.room not in plan.seen or kind == "kills"]
    if plan.has_villain:
        fit = lairs(plan)
        unseen = [goal for goal in unseen if goal.room in fit]
    return max(
        in_old_room or unseen,
        key=lambda goal: (_is_still(goal, old), _worth(goal, plan)),
        default=None,
    )


def _room_to_add_to(plan: Plan, board: Board, chance: Chance) -> Contents:
    """The best lair that is neither seen nor a small room."""
    fit = lairs(plan) if plan.has_villain else set()

    def fitness(room: Contents) -> tuple[bool, bool, bool, tuple[int, int]]:
        is_roomy = len(board.squares[room.area]) > SMALL_ROOM
        is_unseen = room.area not in plan.seen
        return is_unseen, room.area in fit, is_roomy, _fitness_as_lair(room.area, plan)

    return max(chance.rotated([plan.contents[letter] for letter in plan.rooms]), key=fitness)


def _fitness_as_lair(letter: str, plan: Plan) -> tuple[int, int]:
    """How many rooms could come before this one, up to enough, and then its danger."""
    depth = min(SOUND_WAY, longest_way(plan.rooms, letter))
    return depth, danger(plan.contents[letter].pieces)


def _added_to(room: Contents, kind: GoalKind, plan: Plan, roller: Roller, catalog: Catalog) -> Goal:
    if kind == "exit":
        way_out = Piece(id=EXIT, kind="exit", name="Way out", area=room.area, source="quest/theme")
        room.pieces.insert(0, way_out)
        return Goal(kind=kind, name="the way out", room=room.area, piece=EXIT, added=True)
    if kind == "archenemy" and plan.sequel.villain:
        villain = plan.sequel.villain.piece
        return Goal(kind=kind, name=villain.name, room=room.area, piece=villain.id, added=True)
    added = Contents(room.area)
    for number, table in enumerate(_ADDED[kind], 1):
        address = f"quest/goal/{kind}"
        if len(_ADDED[kind]) > 1:
            address += f"/{number}"
        added.add(roller.table(table, address).things, catalog)
    room.pieces[:0] = added.pieces
    room.finds += added.finds
    goals = _goals_in(added, kind, plan)
    if not goals:
        raise GmError(
            f"That would leave the quest without its goal ({kind}). Pick another quest theme first."
        )
    return goals[0].but(added=True)


def _name_figures(plan: Plan, roller: Roller) -> dict[str, str]:
    """Rename the plan's figures as the GM asked, and return the new names by id."""
    names = {}
    for contents in plan.contents.values():
        for index, piece in enumerate(contents.pieces):
            if not piece.boss and piece.kind != "ally":
                continue
            name = given_name(roller.rolls[piece.source].row)
            if name:
                names[piece.id] = name
                contents.pieces[index] = piece.but(name=name)
    return names


def _goals_in(room: Contents, kind: GoalKind, plan: Plan) -> list[Goal]:
    def figures(pieces: Iterable[Piece], the: str) -> list[Goal]:
        return [
            Goal(kind=kind, name=f"{the} {piece.name}", room=room.area, piece=piece.id)
            for piece in pieces
        ]

    def artifact(find: Find, bearer: str = "") -> Goal:
        return Goal(kind=kind, name=_the(find), room=room.area, piece=bearer, find=find.id)

    match kind:
        case "kills" if room.monsters:
            kills = ceil(2 * _monsters_in(plan) / 3)
            return [Goal(kind=kind, name="", room=room.area).of_kills(kills)]
        case "artifact":
            goals = [artifact(find) for find in room.artifacts]
            for monster in room.monsters:
                borne = (find for find in monster.loot if find.id in room.borne_artifacts)
                goals += (artifact(find, monster.id) for find in borne)
            return goals
        case "captive":
            return figures((piece for piece in room.pieces if piece.kind == "ally"), "the captive")
        case "archenemy":
            return figures((piece for piece in room.pieces if piece.boss), "the")
        case "hoard" if room.treasure:
            return [Goal(kind=kind, name="the hoard", room=room.area)]
    return []


def _the(find: Find) -> str:
    """A name such as "Borin's Armor" takes no article, unless it names the class that uses it."""
    owner, is_owned, _ = find.name.partition("'s ")
    bearers = find.item.gear.only_for if find.item.gear else ()
    if is_owned and owner.casefold() not in bearers:
        return find.name
    return f"the {find.name}"


def _is_still(goal: Goal, old: Goal | None) -> bool:
    if old is None:
        return False
    if goal.kind == "artifact":
        return goal.find == old.find
    return goal.piece == old.piece


def _worth(goal: Goal, plan: Plan) -> tuple[int, int, int]:
    room = plan.contents[goal.room]
    treasure = len(room.treasure) if goal.kind == "hoard" else 0
    depth, guarded = _fitness_as_lair(goal.room, plan)
    return depth, treasure, guarded
