"""The quest's goal: a rolled one where there is one, otherwise one that is added; and the story around it."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import cast, get_args

from gmscreen.base.errors import GmError
from gmscreen.base.words import counted, listed, plural
from gmscreen.catalog.catalog import Catalog
from gmscreen.quest.generation.contents import Contents
from gmscreen.quest.generation.steps import Plan
from gmscreen.quest.scenario.board import Board
from gmscreen.quest.scenario.scenario import Goal, GoalKind, Piece, Story
from gmscreen.rolling.chance import Chance
from gmscreen.rolling.editing import LINE_BREAK, given_name
from gmscreen.rolling.roller import Outcome, Roller

EXIT = "exit"
HINT = "Not every door in this place looks like one."
_ADDED = {
    "kills": ["heroquest.monsters"],
    "artifact": ["heroquest.artifacts"],
    "captive": ["heroquest.allies"],
    "archenemy": ["heroquest.archenemy"],
    "hoard": ["heroquest.treasure"] * 3,
}


def settle_goal(
    plan: Plan,
    theme: Outcome,
    roller: Roller,
    board: Board,
    catalog: Catalog,
    chance: Chance,
    old: Goal | None,
    keep: bool,
) -> Goal:
    """Find the theme's goal in the plan, or add it there. With `keep`, a goal added earlier is never given up.

    The plan's archenemies and allies, the goal's included, then take the names that the GM gave them.
    """
    goal = _find_goal(plan, theme, roller, board, catalog, chance, old, keep)
    names = _name_figures(plan, roller)
    if goal.piece in names and goal.kind in ("archenemy", "captive"):
        return goal.but(name=names[goal.piece])
    return goal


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


def _find_goal(
    plan: Plan,
    theme: Outcome,
    roller: Roller,
    board: Board,
    catalog: Catalog,
    chance: Chance,
    old: Goal | None,
    keep: bool,
) -> Goal:
    kinds = theme.named("goal")
    if not kinds or kinds[0] not in get_args(GoalKind):
        raise GmError(f"A quest theme must give a `goal`: one of {', '.join(get_args(GoalKind))}.")
    kind = cast(GoalKind, kinds[0])
    old = old if old and old.kind == kind and old.room in plan.rooms else None
    rooms = [plan.contents[letter] for letter in plan.rooms]
    rolled = (
        []
        if keep and old and old.added
        else [goal for room in rooms for goal in _goals_in(room, kind, plan)]
    )
    if rolled:
        same = [goal for goal in rolled if old and goal.room == old.room]
        return max(same or rolled, key=lambda goal: (_is_still(goal, old), _worth(goal, plan)))

    # Rooms with perils come first, which leaves the quiet ones for the stairs.
    roomy = max(
        chance.rotated(rooms),
        key=lambda room: (bool(room.perils), len(board.squares[room.area]) > 6),
    )
    room = plan.contents[old.room] if old else roomy
    if kind == "exit":
        room.pieces.insert(
            0, Piece(id=EXIT, kind="exit", name="Way out", area=room.area, source="quest/theme")
        )
        return Goal(kind=kind, name="the way out", room=room.area, piece=EXIT, added=True)
    added = Contents(room.area)
    for number, table in enumerate(_ADDED[kind], 1):
        address = f"quest/goal/{kind}" + (f"/{number}" if len(_ADDED[kind]) > 1 else "")
        added.add(roller.table(table, address).things, catalog)
    room.pieces[:0] = added.pieces
    room.finds += added.finds
    if not (goals := _goals_in(added, kind, plan)):
        raise GmError(
            f"That would leave the quest without its goal ({kind}). Pick another quest theme first."
        )
    return goals[0].but(added=True)


def _goals_in(room: Contents, kind: GoalKind, plan: Plan) -> list[Goal]:
    def pieces(wanted: Callable[[Piece], bool], the: str = "the") -> list[Goal]:
        return [
            Goal(kind=kind, name=f"{the} {p.name}", room=room.area, piece=p.id)
            for p in room.pieces
            if wanted(p)
        ]

    match kind:
        case "kills" if room.monsters:
            kills = -(-2 * sum(len(contents.monsters) for contents in plan.contents.values()) // 3)
            return [Goal(kind=kind, name=counted(kills, "monster"), room=room.area, kills=kills)]
        case "artifact":
            loose = [(card.name, "") for card in room.artifacts]
            carried = [
                (c.name, p.id)
                for p in room.monsters
                for c in p.loot
                if c.id.startswith("artifact.")
            ]
            return [
                Goal(kind=kind, name=_the(name), room=room.area, piece=id)
                for name, id in loose + carried
            ]
        case "captive":
            return pieces(lambda piece: piece.kind == "ally", "the captive")
        case "archenemy":
            return pieces(lambda piece: piece.boss)
        case "hoard" if room.treasure:
            return [Goal(kind=kind, name="the hoard", room=room.area)]
    return []


def _the(name: str) -> str:
    return name if "'s " in name and not name.startswith("Wizard") else f"the {name}"


def _is_still(goal: Goal, old: Goal | None) -> bool:
    if old is None:
        return False
    same_figure = goal.kind in ("archenemy", "captive") and goal.piece == old.piece
    return same_figure or goal.name == old.name


def _worth(goal: Goal, plan: Plan) -> tuple[int, int]:
    room = plan.contents[goal.room]
    return len(room.treasure) if goal.kind == "hoard" else 0, len(room.monsters)


def filled(text: str, foes: str, goal: Goal) -> str:
    """A line of the story tables with its blanks filled in."""
    return text.replace(LINE_BREAK, "\n").replace("{foes}", foes).replace("{goal}", goal.name)


def tell(
    theme: Outcome,
    goal: Goal,
    monsters: Sequence[Piece],
    edited: set[str],
    hidden: bool,
    told: Story | None,
) -> Story:
    """The story. It never names a monster that the GM put in, and once `told`, hidden changes do not reword it."""
    common = Counter(
        piece.name for piece in monsters if not piece.boss and piece.source not in edited
    ).most_common(2)
    foes = listed(plural(name) for name, _ in common) or "monsters"
    hint = HINT if hidden else ""
    if told:
        foes, hint = told.foes, hint or told.hint
        if goal.kind == told.goal.kind == "kills" and told.goal.kills <= len(monsters):
            goal = goal.but(name=told.goal.name, kills=told.goal.kills)

    def first(kind: str) -> str:
        return filled(next(iter(theme.named(kind)), ""), foes, goal)

    return Story(
        theme=theme.roll.text,
        title=first("title") or theme.roll.text,
        briefing=first("briefing"),
        win=filled(theme.roll.row.say, foes, goal),
        reward=first("reward"),
        foes=foes,
        goal=goal,
        hint=hint,
    )
