"""Preparing a quest: rolling it, overriding its rolls, and editing its board."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import count, takewhile

from gmscreen.base.errors import GmError
from gmscreen.base.words import listed, tallied
from gmscreen.campaign.sequels import Sequels
from gmscreen.campaign.state import Campaign
from gmscreen.campaign.state import fold as fold_campaign
from gmscreen.campaign.travelling import arrival, departure
from gmscreen.heroes.party import Party
from gmscreen.quest.generation.generate import edited, read_size, rework
from gmscreen.quest.generation.placement import crowded_out
from gmscreen.quest.generation.telling import scripted_rolls
from gmscreen.quest.plan.steps import PLAY, SIZES, STEP_NAMES, Stride, area_address
from gmscreen.quest.play.events import Discovered, DoorOpened, Forgotten
from gmscreen.quest.play.figures import labels
from gmscreen.quest.play.quest import Quest, QuestBegun, Restocked, begin, fold
from gmscreen.quest.play.read_aloud import in_sight, retell
from gmscreen.quest.play.sight import monsters_met
from gmscreen.quest.scenario import placing
from gmscreen.quest.scenario.board import area_name
from gmscreen.quest.scenario.changing import with_stand_ins
from gmscreen.quest.scenario.findings import problems
from gmscreen.quest.scenario.parts import Door, definite
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.quest.views.note_words import with_lapses
from gmscreen.quest.views.scene import scene_of
from gmscreen.rolling.overrides import Edit, Override
from gmscreen.rolling.tree import Roll, RollTree, source_of, within
from gmscreen.session.actions.known import Known, guard
from gmscreen.session.decisions import ActionContext, Decision


def current(context: ActionContext) -> Quest:
    """The open quest."""
    quest = context.state.quest
    if quest is None:
        raise GmError("This session has no quest yet.")
    return quest


def new(
    context: ActionContext,
    size: str = SIZES[0],
    seed: int | None = None,
    stride: Stride = "roll",
    plain: bool = False,
    in_arc: bool = False,
) -> Decision:
    """Begin a quest and make its first roll, or more. A `plain` one has no villain or twists.

    One `in_arc` is the next of the campaign's story arc.
    """
    library = context.game_data.library
    sequels = sequels_of(context)
    sequel = sequels.in_arc() if in_arc else sequels.outside_arc(plain)
    begun = _blank(context, read_size(size), seed).begun
    blank = begin(begun.but(plot=not plain, described=True, sequel=sequel))
    if in_arc:
        blank = replace(blank, tree=RollTree(begun.seed, scripted_rolls(sequels.script(), library)))
    blank = _with_the_party(context, blank)
    quest, first = rework(blank, context.roller(blank.tree), context.catalog, stride)
    if quest.finished:
        return _beginning(context, quest, quest.title, "quest/theme")
    return _beginning(context, quest, quest.tree.rolls[first].text, first)


def from_scenario(
    context: ActionContext, scenario: Scenario, board: tuple[str, ...] = ()
) -> Decision:
    """Begin a quest that has no rolls, on the box's board unless it brings its own."""
    blank = _blank(context, "", None)
    if board:
        blank = begin(blank.begun.but(box=blank.begun.box.but(board=board)))
    quest = edited(_with_the_party(context, blank), scenario)
    return _beginning(context, quest, quest.title, "")


def _blank(context: ActionContext, size: str, seed: int | None) -> Quest:
    begun = QuestBegun(
        number=context.next_number("quest"),
        seed=context.next_seed("quest") if seed is None else seed,
        size=size,
        box=context.game_data.box,
    )
    return begin(begun)


def sequels_of(context: ActionContext) -> Sequels:
    """What the campaign will hand to its next quest, once the open one is left."""
    campaign = context.state.campaign or Campaign()
    party, closing, _ = departure(context.state.quest, campaign)
    campaign = reduce(fold_campaign, closing, campaign)
    return Sequels(campaign, party, context.game_data.library, context.catalog)


def _with_the_party(context: ActionContext, blank: Quest) -> Quest:
    """The party is there before the first roll, so that the quest can be suited to it."""
    party, _, _ = departure(context.state.quest, context.state.campaign or Campaign())
    return blank if party == Party() else blank.after(arrival(blank.play, party))


def _beginning(context: ActionContext, quest: Quest, name: str, focus: str) -> Decision:
    """The party moves on to a new quest. One that it was still playing ends as it stands."""
    campaign = context.state.campaign or Campaign()
    _, closing, news = departure(context.state.quest, campaign)
    events = [quest.begun, *begin(quest.begun).difference(quest)]
    also = {"campaign": closing} if closing else {}
    label = f"{news} New quest: {name}".strip()
    return Decision("quest", label, events, focus, base=0, also=also)


def restock(context: ActionContext) -> Decision:
    """Play the open quest with the miniatures that the GM owns now."""
    restocked = Restocked(figures=context.game_data.box.figures)
    quest = fold(current(context), restocked)
    box = quest.begun.box
    rolled = with_stand_ins(quest.rolled, box)
    later = replace(quest, rolled=rolled, scenario=with_stand_ins(quest.scenario, box))
    later = _agreed(context, quest, later)
    events = [restocked, *quest.difference(later)]
    return Decision("quest", "This quest now uses the miniatures that you own", events)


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
        label = f"Set the board for {later.title}"
        first = "quest/theme"
    elif stride == "roll":
        roll = later.tree.rolls[first]
        label = f"{roll.label}: {roll.text}"
        if room:
            label = f"Room {room}, {label}"
    elif stride == "room" and room:
        label = f"{STEP_NAMES[step]} of room {room}"
    else:
        label = STEP_NAMES[step]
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
    addresses = [override.address for override in overrides]
    return _agreed(context, quest, later, _harms(quest, later, addresses))


def _forgetting(quest: Quest, later: Quest, addresses: Sequence[str]) -> Quest:
    """What rerolled entries now give starts afresh: unhurt, unfound and untaken."""
    ids = [
        id
        for id in sorted(ids_in_use(quest))
        if any(within(source_of(id), address) for address in addresses)
    ]
    if not ids:
        return later
    return later.after(later.play.deed("", Forgotten(ids=tuple(ids))))


def ids_in_use(quest: Quest) -> set[str]:
    """The ids that play has something to say about."""
    play = quest.play
    return {*play.found, *play.spent, *play.taken, *play.wounds, *play.called}


def changed_by_hand(context: ActionContext, quest: Quest, scenario: Scenario) -> Quest:
    """The quest with a scenario that the GM has edited, who is asked first if that does harm."""
    later = edited(quest, scenario)
    return _agreed(context, quest, later, _harms(quest, later))


def redrawn(
    context: ActionContext,
    quest: Quest,
    scenario: Scenario,
    then: Callable[[Quest], Quest] | None = None,
) -> Quest:
    """As `changed_by_hand`, but the GM is asked only about what the players have seen."""
    later = edited(quest, scenario)
    if then:
        later = then(later)
    return _agreed(context, quest, later)


def _agreed(context: ActionContext, quest: Quest, later: Quest, harms: Iterable[str] = ()) -> Quest:
    """Every change to a quest's scenario ends here. The players are told what is now true."""
    guard(context, _known, quest, later, harms)
    deed = retell(quest, later) if context.insist else None  # Unasked, nothing has shown.
    return later.after(deed) if deed else later


def _known(quest: Quest) -> Known | None:
    scene, play = scene_of(quest), quest.play
    if scene is None:
        return None
    facts = dict(scene.facts)
    parts: dict[str, object] = {
        "the title": scene.title,
        "the briefing": scene.briefing,
        "the goal": facts.get("To win"),
        "the reward": facts.get("Reward"),
    }
    for area, telling in in_sight(quest).items():
        parts[area_name(area)] = telling, _content_rolls(quest, area)
    rest = scene, play.found, play.spent, play.taken, play.wounds
    return Known(parts, rest, partial(_alive, quest))


def _alive(quest: Quest) -> dict[tuple[str, str], bool]:
    called = labels(quest)
    met = monsters_met(quest.board, quest.scenario, quest.play)
    return {(one.id, called[one.id].name): quest.play.body(one) > 0 for one in met}


def _content_rolls(quest: Quest, area: str) -> list[Roll]:
    """The rolls for what sort of things a room holds. Which trap or treasure is still a secret."""
    addresses = (f"{area_address(area)}/content/{number}" for number in count(1))
    rolls = quest.tree.rolls
    return [rolls[address] for address in takewhile(rolls.__contains__, addresses)]


def _harms(quest: Quest, later: Quest, overridden: Sequence[str] = ()) -> Iterator[str]:
    """How a change would spoil the quest, whether or not it shows."""
    found = list(problems(later.board, later.scenario)) if later.finished else []
    if found:
        old = set(problems(quest.board, quest.scenario))
        yield from (problem for problem in found if problem not in old)
    if quest.finished and later.finished:
        yield from _losses(quest, later, overridden)
    if quest.scenario.goal and not later.scenario.goal:
        yield f"The quest would lose its goal, {quest.scenario.goal.name}."


def _losses(quest: Quest, later: Quest, overridden: Sequence[str]) -> list[str]:
    """What would leave the board, but for the figures and traps that are being rerolled."""
    lost: dict[str, list[str]] = {}
    for piece in crowded_out(quest.rolled, later.rolled):
        meant = any(within(piece.source, address) for address in overridden)
        if piece.kind == "furniture" or not meant:
            lost.setdefault(piece.area, []).append(piece.name)
    return [
        f"This would take off the board, from {area_name(area)}: {listed(tallied(names))}."
        for area, names in lost.items()
    ]


def move(context: ActionContext, id: str, place: placing.Place) -> Decision:
    """Move a door or a piece, and keep it there."""
    quest = current(context)
    if not quest.finished:
        raise GmError("Set the board first; until then, doors and pieces are only a draft.")
    if place not in placing.places(quest.board, quest.scenario, id):
        raise GmError("It cannot go there.")
    later = _moved(context, quest, id, place)
    if id in quest.scenario.doors:
        name = "the door"
        focus = Door(edge=(place[0], place[1])).id
        later = as_it_was_known(later, id, focus)
    else:
        name = definite(quest.scenario.pieces[id])
        focus = id
    if focus not in later.scenario.doors and focus not in later.scenario.pieces:
        raise GmError(f"With {name} there, a room would be cut off from the rest.")
    later = _agreed(context, quest, later, _harms(quest, later))
    label = with_lapses(f"Moved {name}", quest, later)
    return Decision("quest", label, quest.difference(later), focus)


def _moved(context: ActionContext, quest: Quest, id: str, place: placing.Place) -> Quest:
    """Around a part that was rolled, the generator settles the rest again."""
    scenario = placing.moved(quest.board, quest.scenario, id, place)
    is_rolled = id in quest.rolled.doors or id in quest.rolled.pieces
    on_rolled_floor = all(quest.rolled.uses(quest.board.area[square]) for square in place)
    if not is_rolled or not on_rolled_floor:
        return edited(quest, scenario)
    rolled = placing.moved(quest.board, quest.rolled, id, place)
    pinned = replace(quest, rolled=rolled, scenario=scenario)
    later, _ = rework(pinned, context.roller(quest.tree), context.catalog)
    return later


def as_it_was_known(quest: Quest, old: str, new: str) -> Quest:
    """A door's id is its place, so one that moves has to be opened and found again."""
    deed = quest.play.deed()
    if old in quest.play.opened:
        deed = deed.plus("", DoorOpened(door=new))
    if old in quest.play.found:
        deed = deed.plus("", Discovered(ids=(new,)))
    return quest.after(deed) if deed.outcomes else quest
