"""Casting a spell, or using an item or a power."""

from gmscreen.base.words import listed
from gmscreen.catalog.entries import TWO_SPELLS
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.play.conditions import Condition
from gmscreen.quest.play.deed_in_progress import DeedInProgress
from gmscreen.quest.play.events import CardSpent, ItemLost, Use
from gmscreen.quest.play.rounds import take_action
from gmscreen.quest.play.state import Figure
from gmscreen.quest.play.step_runner import StepRunner
from gmscreen.quest.play.usables import (
    Usable,
    extra_for,
    rescues,
    takes_action,
    targets,
    usable_of,
)
from gmscreen.quest.scenario.parts import Piece
from gmscreen.rules.durations import TURNS


def use(doing: DeedInProgress, tried: Use) -> None:
    """Cross a card off and do what it says. With no targets where it needs some, only the first."""
    user = doing.figure(tried.user)
    usable = usable_of(doing.now, user, tried.card)
    is_rescue = isinstance(user, Hero) and usable in rescues(doing.now, user)
    if is_rescue or usable.aim == "self":
        chosen = [user]
    else:
        chosen = [doing.figure(id) for id in tried.targets]
    if not is_rescue and not _is_able(doing, user, usable, chosen):
        return

    others = [doing.name(figure) for figure in chosen if figure.id != user.id]
    on_whom = f" on {listed(others)}" if others else ""
    does = "casts" if usable.kind == "spell" else "uses the"
    doing.add(f"{doing.name(user)} {does} {usable.name}{on_whom}.")
    if usable.item:
        doing.add("", ItemLost(holder=user.id, item=usable.item))
    else:
        doing.add("", CardSpent(figure=user.id, card=usable.card.id))
    for figure in chosen:
        _run_steps(doing, user, usable, figure, tried.option)


def _run_steps(
    doing: DeedInProgress, user: Figure, usable: Usable, target: Figure, option: str
) -> None:
    """Each of a card's steps in turn, until one of them fells the target."""
    squares = user.squares if isinstance(user, Piece) else ()
    square = squares[0] if squares else doing.play.here or (0, 0)
    was_standing = doing.play.body(target)
    for place, step in enumerate(usable.card.steps):
        if doing.play.body(target) or not was_standing:
            source = f"{usable.card.id} {place}"
            StepRunner(doing, square, source, user, usable, option).run(step, [target])


def _is_able(doing: DeedInProgress, user: Figure, usable: Usable, chosen: list[Figure]) -> bool:
    """Object to what the rules forbid, and use up the action if it takes one."""
    allowed = {figure.id for figure in targets(doing.now, user, usable)}
    strangers = [doing.name(figure) for figure in chosen if figure.id not in allowed]
    if strangers:
        doing.object(f"{usable.name} is not meant for {listed(strangers)}.")
    if usable.is_scroll and isinstance(user, Hero) and not user.reads_scrolls:
        doing.object(f"{user.name} cannot read scrolls.")
    if not takes_action(usable):
        if not doing.play.body(user):
            doing.object(f"{doing.name(user)} is dead.")
        if doing.play.conditions_of(user, "asleep"):
            doing.object(f"{doing.name(user)} is asleep.")
        return True
    is_second = user.id in doing.play.acted and doing.play.conditions_of(user, "extra_spell")
    if not take_action(doing, user, extra_for(usable)):
        return False
    if usable.kind == "spell" and not is_second and isinstance(user, Hero) and user.has(TWO_SPELLS):
        doing.impose(user, Condition(state="extra_spell", ending=TURNS, turns=1))
    return True
