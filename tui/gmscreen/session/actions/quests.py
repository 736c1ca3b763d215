"""Preparing a quest: rolling it, overriding its rolls, and editing its board."""

from collections.abc import Sequence
from dataclasses import replace

from gmscreen.base.errors import GmError
from gmscreen.base.words import listed, tallied
from gmscreen.quest.generation.generate import PLAY, read_size, rework
from gmscreen.quest.generation.placement import crowded_out
from gmscreen.quest.generation.steps import SIZES, STEP_NAMES, Step, Stride, area_of
from gmscreen.quest.play.exploring import retell
from gmscreen.quest.play.state import Played
from gmscreen.quest.play.tracking import chosen_party, set_party
from gmscreen.quest.scenario import moves
from gmscreen.quest.scenario.problems import problems
from gmscreen.quest.scenario.scenario import Door
from gmscreen.quest.state import Quest, QuestBegun, begin
from gmscreen.quest.views.room_key import area_name
from gmscreen.quest.views.scene import scene_of
from gmscreen.rolling.overrides import Edit, Override
from gmscreen.rolling.tree import source_of, within
from gmscreen.session.actions.context import ActionContext, Decision


def current(context: ActionContext) -> Quest:
    """The open quest."""
    if quest := context.state.quest:
        return quest
    raise GmError("This session has no quest yet.")


def new(
    context: ActionContext, size: str = SIZES[0], seed: int | None = None, stride: Stride = "roll"
) -> Decision:
    """Begin a quest and make its first roll, or more. It keeps the party that the GM chose for the last one."""
    seed = context.next_seed("quest") if seed is None else seed
    begun = QuestBegun(
        number=context.next_number("quest"),
        seed=seed,
        size=read_size(size),
        box=context.game_data.box,
    )
    blank = begin(begun)
    quest, first = rework(blank, context.roller(blank.tree), context.catalog, stride)
    if context.state.quest and (heroes := chosen_party(context.state.quest)):
        quest = replace(quest, play=quest.play.after(set_party(quest, heroes)))
    label = f"New quest: {quest.title if quest.finished else quest.tree.rolls[first].text}"
    return Decision(
        "quest",
        label,
        [begun, *blank.difference(quest)],
        "quest/theme" if quest.finished else first,
        0,
    )


def advance(context: ActionContext, stride: Stride = "roll") -> Decision:
    """Make the next roll, finish the room or the step, or finish the quest."""
    quest = context.state.quest
    if quest is None:
        return new(context, stride=stride)
    if quest.finished:
        raise GmError("The quest is rolled.")
    later, first = rework(quest, context.roller(quest.tree), context.catalog, stride)
    step, room = quest.progress.step, quest.progress.room
    if later.finished:
        label, first = f"Set the board for {later.title}", "quest/theme"
    elif stride == "roll":
        label = (f"Room {room}, " if room else "") + "{0.label}: {0.text}".format(
            later.tree.rolls[first]
        )
    else:
        label = STEP_NAMES[step] + (f" of room {room}" if room and stride == "room" else "")
    return Decision("quest", label, quest.difference(later), first)


def overridden(context: ActionContext, overrides: Sequence[Override]) -> Quest:
    """The open quest after overrides."""
    quest = later = current(context)
    for override in overrides:
        later, _ = rework(later, context.roller(later.tree, override), context.catalog)
    if quest.play.started:
        if any(within(PLAY, override.address) for override in overrides):
            raise GmError(
                "Play has started, so the whole quest cannot be rerolled. Start a new one."
            )
        later = _forgetting(quest, later, [o.address for o in overrides if not isinstance(o, Edit)])
    _object_to_harm(context, quest, later, [override.address for override in overrides])
    return _retold(quest, later)


def _has_been_seen(quest: Quest, address: str) -> bool:
    if (area := area_of(address)) in quest.scenario.rooms:
        return quest.is_revealed(area)
    seen = quest.seen.ids
    pieces = [piece for piece in quest.scenario.pieces.values() if piece.id in seen]
    return within(address, "quest/theme") or any(within(piece.source, address) for piece in pieces)


def _forgetting(quest: Quest, later: Quest, addresses: Sequence[str]) -> Quest:
    """What rerolled entries now give starts afresh: unhurt, unfound and untaken."""
    play = quest.play
    marked = {*play.found, *play.spent, *play.taken, *play.wounds}
    if ids := sorted(
        id for id in marked if any(within(source_of(id), address) for address in addresses)
    ):
        return replace(
            later, play=play.after(Played(number=play.next_number, forgotten=tuple(ids)))
        )
    return later


def _retold(quest: Quest, later: Quest) -> Quest:
    """The latest thing that the players were told has to be true."""
    deed = retell(quest, later)
    if deed is None:
        return later
    return replace(later, play=later.play.after(deed))


def _object_to_harm(
    context: ActionContext, quest: Quest, later: Quest, overridden: Sequence[str] = ()
) -> None:
    """Give every reason at once, because the GM is asked only once."""
    reasons = []
    if quest.play.started and any(_has_been_seen(quest, address) for address in overridden):
        reasons.append("The players have seen this.")
    elif scene_of(later) != scene_of(quest):
        reasons.append("This would change what the players have seen.")
    if later.finished and (found := list(problems(later.board, later.scenario))):
        known = set(problems(quest.board, quest.scenario))
        reasons += [problem for problem in found if problem not in known]
    if quest.finished and later.finished:
        reasons += _losses(quest, later, overridden)
    context.object(" ".join(dict.fromkeys(reasons)))


def _losses(quest: Quest, later: Quest, overridden: Sequence[str]) -> list[str]:
    """What would leave the board, apart from the figures and traps of the entries that are being changed."""
    lost: dict[str, list[str]] = {}
    for piece in crowded_out(quest.scenario, later.scenario):
        meant = any(within(piece.source, address) for address in overridden)
        if piece.kind == "furniture" or not meant:
            lost.setdefault(piece.area, []).append(piece.name)
    return [
        f"This would take off the board, from {area_name(area)}: {listed(tallied(names))}."
        for area, names in lost.items()
    ]


def move(context: ActionContext, id: str, place: moves.Place) -> Decision:
    """Move a door or a piece, and keep it there."""
    quest = current(context)
    if quest.progress.step != Step.DONE:
        raise GmError("Set the board first; until then, doors and pieces are only a draft.")
    pinned = replace(quest, scenario=moves.moved(quest.board, quest.scenario, id, place))
    later, _ = rework(pinned, context.roller(quest.tree), context.catalog)
    name, focus = (
        ("door", Door(edge=(place[0], place[1])).id)
        if id in quest.scenario.doors
        else (quest.scenario.pieces[id].name, id)
    )
    if focus not in later.scenario.doors and focus not in later.scenario.pieces:
        raise GmError(f"With the {name} there, a room would be cut off from the rest.")
    if (play := quest.play).started and focus != id:
        opened, found = ((focus,) if id in known else () for known in (play.opened, play.found))
        later = replace(
            later, play=play.after(Played(number=play.next_number, opened=opened, found=found))
        )
    _object_to_harm(context, quest, later)
    return Decision("quest", f"Moved the {name}", quest.difference(_retold(quest, later)), focus)
