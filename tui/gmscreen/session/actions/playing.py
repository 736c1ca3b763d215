"""Playing a quest at the table. Each action is one deed."""

from collections.abc import Sequence
from dataclasses import replace

from gmscreen.base.errors import GmError
from gmscreen.base.frozen import Frozen
from gmscreen.base.ways import WayToPlay, way_news
from gmscreen.base.words import listed
from gmscreen.heroes.finds import FindReader, doubts_of
from gmscreen.heroes.recruiting import base_party
from gmscreen.maps.chart import Square
from gmscreen.quest.plan.steps import PLAY
from gmscreen.quest.play import attempts, belongings, exploring, newcomers, picks, winning, wounds
from gmscreen.quest.play.deaths import newly_fallen
from gmscreen.quest.play.deed_in_progress import DeedInProgress
from gmscreen.quest.play.events import Attempt, Deed, PartyChosen, Sought, WayChosen
from gmscreen.quest.play.quest import Quest
from gmscreen.rolling.overrides import Override
from gmscreen.rolling.tree import RollTree, within
from gmscreen.session.actions import fighting, quests
from gmscreen.session.actions.deeds import (
    begin_deed,
    done,
    finished,
    in_play,
    ready,
    settle_again,
)
from gmscreen.session.decisions import ActionContext, Decision


def _opening(context: ActionContext, quest: Quest, deed: Deed) -> Deed:
    if quest.play.heroes:
        return deed
    return deed.plus("", PartyChosen(heroes=base_party(context.catalog, quest.play.party)))


def start(context: ActionContext, way: WayToPlay = "score") -> Decision:
    """Read the briefing and show the stairs' room."""
    quest = ready(context)
    if quest.play.started:
        raise GmError("Play has started already.")
    opening = _opening(context, quest, exploring.start(quest))
    return done(context, quest, opening.plus("", WayChosen(way=way)))


def change_way(context: ActionContext, way: WayToPlay) -> Decision:
    """Go on in another way to play."""
    quest = in_play(context)
    return done(context, quest, quest.play.deed(way_news(way), WayChosen(way=way)))


def go_through(context: ActionContext, id: str) -> Decision:
    """Open a door or turn a corner."""
    quest = in_play(context)
    context.object(exploring.against_opening(quest, id))
    return done(context, quest, exploring.go_through(quest, id), id)


def reveal(context: ActionContext, letter: str) -> Decision:
    """Reveal a room by its letter, starting play if need be: there, if the quest has no start."""
    quest = ready(context)
    if quest.play.started:
        return done(context, in_play(context), exploring.reveal_room(quest, letter))
    if quest.scenario.start is None:
        return done(context, quest, _opening(context, quest, exploring.reveal_room(quest, letter)))
    opening = _opening(context, quest, exploring.start(quest))
    if opening.viewpoint in quest.board.squares.get(letter, ()):
        return done(context, quest, opening)
    opening = finished(DeedInProgress(quest, opening, context))
    quest = quest.after(opening)
    decision = done(context, quest, exploring.reveal_room(quest, letter))
    return replace(decision, events=[opening, *decision.events])


def choose_search(context: ActionContext, square: Square) -> Decision:
    """Search a place for whatever is chosen."""
    chosen = picks.search(begin_deed(context), square)
    if isinstance(chosen, Attempt):
        return attempt(context, chosen)
    return search(context, square, chosen)


def choose_trap(context: ActionContext, near: Square, id: str = "") -> Decision:
    """Spring, disarm or jump this trap, or else one of those on revealed squares."""
    doing = begin_deed(context)
    trap = doing.before.scenario.pieces.get(id)
    if trap is None or trap.kind != "trap":
        trap = picks.trap(doing, near)
    return attempt(context, picks.handling(doing, trap))


def search(context: ActionContext, square: Square, what: Sought) -> Decision:
    """Search for traps or secret doors."""
    quest = in_play(context)
    context.object(exploring.against_search(quest, square, what))
    return done(context, quest, exploring.search(quest, square, what))


def attempt(context: ActionContext, tried: Attempt) -> Decision:
    """Search for treasure, or spring, disarm or jump a trap. Killing a hero asks first."""
    quest = in_play(context)
    context.object(attempts.against(quest, tried))
    decision = fighting.fight(context, tried)
    for event in decision.events:
        if isinstance(event, Deed):
            _object_to_deaths(context, quest, event)
    return decision


def _object_to_deaths(context: ActionContext, quest: Quest, deed: Deed) -> None:
    killed = [hero.name for hero in newly_fallen(quest.play, quest.play.during(deed))]
    if killed:
        context.warn(f"This kills {listed(killed)}.")


def overridden(context: ActionContext, override: Override) -> tuple[RollTree, Sequence[Frozen]]:
    """The tree and the events after one of a quest's rolls is overridden."""
    if within(override.address, PLAY):
        return settle_again(context, override)
    later = quests.overridden(context, [override])
    return later.tree, quests.current(context).difference(later)


def change_body(context: ActionContext, id: str, change: int) -> Decision:
    """Wound or heal a hero or a monster. Killing a hero asks first."""
    quest = in_play(context)
    deed = wounds.change_body(quest, id, change)
    _object_to_deaths(context, quest, deed)
    return done(context, quest, deed)


def change_purse(
    context: ActionContext, hero: str, gold: int = 0, gained: str = "", used: str = ""
) -> Decision:
    """Give or take gold and finds."""
    quest = in_play(context)
    finds = FindReader(context.catalog).read(gained)
    deed = belongings.change_purse(quest.play, hero, gold, finds, used)
    context.object(doubts_of(finds))
    return done(context, quest, deed)


def summon(context: ActionContext, square: Square) -> Decision:
    """Bring on the wandering monster."""
    quest = in_play(context)
    deed, monster = newcomers.summon(quest, square)
    return done(context, quest, deed, monster.id)


def join(context: ActionContext, id: str) -> Decision:
    """An ally joins the party."""
    quest = in_play(context)
    return done(context, quest, newcomers.join(quest, id, context.catalog))


def mark_goal(context: ActionContext) -> Decision:
    """Mark the goal met, or not met after all."""
    quest = in_play(context)
    context.object("" if quest.play.won else winning.goal_unmet(quest))
    return done(context, quest, winning.mark_goal(quest))
