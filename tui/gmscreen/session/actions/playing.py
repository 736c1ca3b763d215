"""Playing a quest at the table. Each action is one deed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from gmscreen.base.errors import GmError
from gmscreen.base.frozen import Frozen
from gmscreen.maps.chart import Square
from gmscreen.quest import attempts, exploring, tracking
from gmscreen.quest.play import Attempt, Played, Sought
from gmscreen.quest.script import area_address
from gmscreen.quest.state import Quest
from gmscreen.rolling.overrides import Override
from gmscreen.rolling.tree import RollTree, within
from gmscreen.session.actions.quests import current
from gmscreen.session.turn import Decision, Turn


def _ready(turn: Turn) -> Quest:
    if not (quest := current(turn)).finished:
        raise GmError("The quest is not finished: set the board before playing it.")
    return quest


def _playing(turn: Turn) -> Quest:
    if not (quest := _ready(turn)).play.started:
        raise GmError("Play has not started.")
    return quest


def _done(quest: Quest, deed: Played, focus: str = "", before: Sequence[Frozen] = ()) -> Decision:
    focus = area_address(quest.board.area[deed.revealed[0]]) if deed.revealed else focus
    return Decision("quest", deed.text, [*before, deed], focus)


def _opening(turn: Turn, quest: Quest) -> Played:
    return exploring.start(quest).but(party=None if quest.play.party else tracking.base_party(turn.catalog))


def start(turn: Turn) -> Decision:
    """Read the briefing and show the stairs' room."""
    if (quest := _ready(turn)).play.started:
        raise GmError("Play has started already.")
    return _done(quest, _opening(turn, quest))


def go_through(turn: Turn, id: str) -> Decision:
    """Open a door or turn a corner."""
    quest = _playing(turn)
    turn.object(exploring.against_opening(quest, id))
    return _done(quest, exploring.go_through(quest, id), id)


def reveal(turn: Turn, letter: str) -> Decision:
    """Reveal a room by its letter, starting play if need be."""
    quest = _ready(turn)
    if quest.play.started:
        return _done(quest, exploring.reveal_room(quest, letter))
    opening = _opening(turn, quest)
    if quest.board.area[opening.revealed[0]] == letter:
        return _done(quest, opening)
    quest = replace(quest, play=quest.play.after(opening))
    return _done(quest, exploring.reveal_room(quest, letter), before=[opening])


def search(turn: Turn, square: Square, what: Sought) -> Decision:
    """Search for traps or secret doors."""
    quest = _playing(turn)
    turn.object(exploring.against_search(quest, square, what))
    return _done(quest, exploring.search(quest, square, what))


def attempt(turn: Turn, tried: Attempt) -> Decision:
    """Search for treasure, or spring or disarm a trap."""
    quest = _playing(turn)
    turn.object(attempts.against(quest, tried))
    tree, deed = _settled(turn, quest, tried)
    rolled = quest.tree.difference(tree)
    return _done(quest, deed, rolled.rolls[0].address if rolled.rolls else "", [rolled] if rolled.rolls else [])


def _settled(turn: Turn, quest: Quest, tried: Attempt, override: Override | None = None) -> tuple[RollTree, Played]:
    walk = turn.walk(quest.tree, override)
    deed = attempts.settle(quest, tried, walk, turn.catalog)
    return walk.finish(partial(within, branch=attempts.deed_address(deed.number))), deed


def overridden(turn: Turn, override: Override) -> tuple[RollTree, Sequence[Frozen]]:
    """Settle a deed again with one of its rolls overridden: the gold, wounds and monsters follow."""
    quest = _playing(turn)
    old = next(
        (deed for deed in quest.play.deeds if within(override.address, attempts.deed_address(deed.number))), None
    )
    if old is None or old.attempt is None:
        raise GmError("Choose one of the rolls made in play.")
    turn.object("The players have seen this roll.")
    tree, deed = _settled(turn, replace(quest, play=quest.play.before(old.number)), old.attempt, override)
    return tree, [quest.tree.difference(tree), deed]


def change_body(turn: Turn, id: str, change: int) -> Decision:
    """Wound or heal a hero or a monster. Killing a hero asks first."""
    quest = _playing(turn)
    deed = tracking.change_body(quest, id, change)
    for hero in quest.play.party:
        if hero.name in deed.wounds and deed.wounds[hero.name] >= quest.play.body(hero):
            turn.object(f"This kills {hero.name}.")
    return _done(quest, deed)


def change_purse(turn: Turn, hero: str, gold: int = 0, gained: str = "", used: str = "") -> Decision:
    """Give or take gold and finds."""
    quest = _playing(turn)
    return _done(quest, tracking.change_purse(quest, hero, gold, gained, used, turn.catalog))


def summon(turn: Turn, square: Square) -> Decision:
    """Bring on the wandering monster."""
    deed = tracking.summon(quest := _playing(turn), square)
    return _done(quest, deed, deed.arrived.id if deed.arrived else "")


def join(turn: Turn, id: str) -> Decision:
    """An ally joins the party."""
    quest = _playing(turn)
    return _done(quest, tracking.join(quest, id, turn.catalog))


def mark_goal(turn: Turn) -> Decision:
    """Mark the goal met, or not met after all."""
    quest = _playing(turn)
    turn.object("" if quest.play.won else tracking.goal_unmet(quest))
    return _done(quest, tracking.mark_goal(quest))
