"""Turns and rounds, which the GM may ignore.

Whoever acts a second time begins the next round, and so does a hero who acts after a monster.
"""

from collections.abc import Iterable

from gmscreen.base.errors import GmError
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.play.conditions import UNTIL_MIND_ROLL, Condition, State, after_moment
from gmscreen.quest.play.doing import Doing
from gmscreen.quest.play.events import Acted, RoundEnded
from gmscreen.quest.play.figures import living_monsters, mind_of
from gmscreen.quest.play.state import Figure, Play
from gmscreen.rules.durations import NEXT_MOVE, TURNS
from gmscreen.rules.mind import resists
from gmscreen.rules.turns import rolls_to_wake

_FREED: dict[State, str] = {
    "asleep": "wakes",
    "commanded": "shakes off the command",
    "afraid": "shakes off the fear",
}


def next_turn(play: Play, figure: Figure, caster: Figure) -> int:
    """The round of a figure's next turn, as seen from a caster's. Heroes go before monsters."""
    if figure.id == caster.id:
        return play.round
    has_gone = isinstance(figure, Hero) and not isinstance(caster, Hero)
    return play.round + 1 if has_gone or figure.id in play.acted else play.round


def take_action(doing: Doing, figure: Figure, extra: State | None = None) -> bool:
    """Use up a figure's action, or an `extra` one. Says whether it is able to go on."""
    if not doing.play.body(figure):
        doing.object(f"{doing.name(figure)} is dead.")
    is_hero = isinstance(figure, Hero)
    extras = doing.play.conditions_of(figure, extra) if extra else ()
    if is_hero and doing.play.is_monsters_turn:
        end_round(doing)
    elif figure.id in doing.play.acted and extras:
        doing.lift(figure, extras[0])
        return True
    elif figure.id in doing.play.acted:
        end_round(doing)
    if not is_hero and not doing.play.is_monsters_turn:
        _pass_turns(doing, doing.play.heroes)
    if _due(doing.play, figure, "delayed"):
        doing.object(f"{doing.name(figure)} loses this turn.")
    has_rolled = _roll_to_recover(doing, figure)
    doing.add("", Acted(figure=figure.id))
    if not doing.play.conditions_of(figure, "asleep"):
        return True
    if not has_rolled:
        doing.object(f"{doing.name(figure)} is asleep.")
    return not has_rolled


def shake_off(doing: Doing, figure: Figure) -> None:
    """Make the Mind rolls that start a figure's turn, in the next round if they are not yet due."""
    if not doing.play.conditions_of(figure, *UNTIL_MIND_ROLL):
        raise GmError(f"{doing.name(figure)} has nothing to shake off.")
    if not _due(doing.play, figure, *UNTIL_MIND_ROLL):
        end_round(doing)
    if not _roll_to_recover(doing, figure):
        raise GmError(f"{doing.name(figure)} loses this turn, and its Mind roll too.")


def end_round(doing: Doing) -> None:
    """Every turn that was not played here passes now."""
    _pass_turns(doing, doing.play.heroes)
    _pass_turns(doing, living_monsters(doing.now))
    doing.add("", RoundEnded())


def _pass_turns(doing: Doing, figures: Iterable[Figure]) -> None:
    """End this round's turn for some figures, if it is not over."""
    for figure in figures:
        if not doing.play.body(figure) or not _due(doing.play, figure):
            continue
        _roll_to_recover(doing, figure)
        due = _due(doing.play, figure)
        waiting = [one for one in doing.play.conditions_of(figure) if one not in due]
        lasting = after_moment(after_moment(due, NEXT_MOVE), TURNS)
        next_round = doing.play.round + 1
        doing.set_conditions(figure, [*(one.but(since=next_round) for one in lasting), *waiting])


def _due(play: Play, figure: Figure, *states: State) -> list[Condition]:
    """The conditions for which this round's turn counts."""
    return [one for one in play.conditions_of(figure, *states) if one.since <= play.round]


def _roll_to_recover(doing: Doing, figure: Figure) -> bool:
    """Says whether there was anything to roll for."""
    to_miss = sum(condition.turns for condition in _due(doing.play, figure, "delayed"))
    due = _due(doing.play, figure, *UNTIL_MIND_ROLL)
    due = [condition for condition in due if rolls_to_wake(to_miss, condition.mind_target)]
    for condition in due:
        name = doing.name(figure)
        doing.lift(figure, condition)
        if passes_mind_roll(doing, figure, condition.mind_target):
            doing.add(f"{name} {_FREED[condition.state]}.")
        else:
            doing.add(f"{name} is still {condition}.")
            doing.impose(figure, condition.but(since=doing.play.round + 1))
    return bool(due)


def passes_mind_roll(doing: Doing, figure: Figure, target: int = 6) -> bool:
    """Whether one of a figure's Mind dice reaches the target."""
    return resists(doing.count(figure, "resists", mind_of(figure), "mind", target))
