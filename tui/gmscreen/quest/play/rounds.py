"""Turns and rounds.

A fight is on while a monster that the party has met still stands. It begins with a new round in
which nobody has acted. The heroes act in any order, then the monsters, and the round ends when
nobody is left to act, when a hero acts after the monsters, when the GM ends it, or with the fight.

Between fights nobody takes turns: a round passes with each door, corner, search and disarming,
and walking takes none. So a pit holds a hero only in a fight, until he says that he climbs out.
"""

from collections.abc import Iterable

from gmscreen.base.errors import GmError
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.play.conditions import UNTIL_MIND_ROLL, Condition, State, after_moment
from gmscreen.quest.play.deed_in_progress import DeedInProgress
from gmscreen.quest.play.events import (
    Acted,
    Attempt,
    Counted,
    Deed,
    EndRound,
    Passed,
    RoundEnded,
    Searched,
)
from gmscreen.quest.play.figures import living_monsters, mind_of, monsters_by_key
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.state import Figure, Play
from gmscreen.rolling.questions import Option, Question
from gmscreen.rules.durations import NEXT_MOVE, TURNS
from gmscreen.rules.mind import resists
from gmscreen.rules.turns import rolls_to_wake

_CLIMBS = "climbs"
_FREED: dict[State, str] = {
    "afraid": "shakes off the fear",
    "commanded": "shakes off the command",
    "asleep": "wakes",
}


def is_fighting(quest: Quest) -> bool:
    """Whether a fight is on."""
    return bool(living_monsters(quest))


def yet_to_act(quest: Quest) -> list[Figure]:
    """Those of the side whose turn it is who can still act in this round of a fight, in order."""
    play = quest.play
    heroes: list[Figure] = [hero for hero in play.heroes if _can_still_act(play, hero)]
    if heroes and not play.is_monsters_turn:
        return heroes
    return [monster for monster in monsters_by_key(quest) if _can_still_act(play, monster)]


def _can_still_act(play: Play, figure: Figure) -> bool:
    if not play.body(figure) or figure.id in play.passed or _due(play, figure, "delayed"):
        return False
    if play.conditions_of(figure, "asleep"):
        return figure.id not in play.acted and bool(_due(play, figure, "asleep"))
    has_extra = bool(play.conditions_of(figure, "extra_attack", "extra_spell"))
    return has_extra or figure.id not in play.acted


def has_action(play: Play, figure: Figure, extra: State | None) -> bool:
    """Whether one who is yet to act has this round's action left, or else an `extra` one."""
    return figure.id not in play.acted or bool(extra and play.conditions_of(figure, extra))


def is_free_to_act(quest: Quest, hero: Hero) -> bool:
    """Whether the rules would let a hero take an action now."""
    play = quest.play
    if play.conditions_of(hero, "asleep") or _due(play, hero, "delayed"):
        return False
    return not is_fighting(quest) or (hero in yet_to_act(quest) and hero.id not in play.acted)


def next_turn(play: Play, figure: Figure, caster: Figure | None) -> int:
    """The round of a figure's next turn, as seen from any caster's. Heroes go before monsters."""
    if caster and figure.id == caster.id:
        return play.round
    is_monsters_turn = not isinstance(caster, Hero) if caster else play.is_monsters_turn
    has_gone = isinstance(figure, Hero) and is_monsters_turn
    return play.round + 1 if has_gone or figure.id in play.acted else play.round


def take_action(doing: DeedInProgress, figure: Figure, extra: State | None = None) -> bool:
    """Use up a figure's action, or an `extra` one. Says whether it is able to go on."""
    if not doing.play.body(figure):
        doing.object(f"{doing.name(figure)} is dead.")
    is_fight = is_fighting(doing.now)
    if is_fight:
        _turn_to(doing, figure)
    if is_fight and figure.id in doing.play.acted and _acts_again(doing, figure, extra):
        return True

    if _due(doing.play, figure, "delayed"):
        doing.object(f"{doing.name(figure)} loses this turn.")
    has_rolled = _roll_to_recover(doing, figure)
    _offer_to_climb(doing, figure)
    if is_fight:
        doing.add("", Acted(figure=figure.id))
    if not doing.play.conditions_of(figure, "asleep"):
        return True
    if not has_rolled:
        doing.object(f"{doing.name(figure)} is asleep.")
    return not has_rolled


def _turn_to(doing: DeedInProgress, figure: Figure) -> None:
    """Bring on the turn of a figure's side. Those of the other side who have not acted pass."""
    is_hero = isinstance(figure, Hero)
    if is_hero and doing.play.is_monsters_turn:
        end_round(doing)
    elif not is_hero and not doing.play.is_monsters_turn:
        _close_turns(doing, doing.play.heroes)


def _acts_again(doing: DeedInProgress, figure: Figure, extra: State | None) -> bool:
    """Whether a figure that has acted does so again in this round, and not in the next."""
    extras = doing.play.conditions_of(figure, extra) if extra else ()
    if extras:
        doing.lift(figure, extras[0])
        return True
    has_acted = f"{doing.name(figure)} has acted in this round."
    is_anyone_left = any(isinstance(other, Hero) for other in yet_to_act(doing.now))
    if isinstance(figure, Hero) and not is_anyone_left:
        doing.object(f"{has_acted} This ends it, and the monsters do nothing.")
        end_round(doing)
        return False
    doing.object(f"{has_acted} This is an extra action; a full stop (.) ends the round.")
    return True


def _offer_to_climb(doing: DeedInProgress, figure: Figure) -> None:
    """Ask whether one who begins a turn in a pit leaves it, and keep the answer with the deed."""
    pits = doing.play.conditions_of(figure, "in_pit")
    tried = doing.deed.attempt
    if not pits or not isinstance(tried, Counted) or figure.id in doing.play.acted:
        return
    if doing.play.conditions_of(figure, "asleep", "delayed"):
        return
    name = doing.name(figure)
    if _CLIMBS not in tried.counts:
        options = Option("1", "Climbs out first"), Option("0", "Stays in: a die fewer")
        question = Question(_CLIMBS, _CLIMBS, f"{name} is in a pit.", figure.id, options)
        is_asked = doing.answers.thrown_by != "console"
        tried = tried.answered(_CLIMBS, int(doing.answers.to(question)) if is_asked else 1)
        doing.deed = doing.deed.but(attempt=tried)
    if tried.counts[_CLIMBS]:
        doing.add(f"{name} climbs out of the pit.")
        doing.lift(figure, *pits)


def pass_turn(doing: DeedInProgress, figure: Figure) -> None:
    """A figure does nothing more in this round."""
    if not is_fighting(doing.now):
        raise GmError("Nobody takes turns between fights.")
    _turn_to(doing, figure)
    _roll_to_recover(doing, figure)
    _offer_to_climb(doing, figure)
    doing.add(f"{doing.name(figure)} passes.", Passed(figure=figure.id))


def shake_off(doing: DeedInProgress, figure: Figure) -> None:
    """Make the Mind rolls that start a figure's turn, in the next round if they are not yet due."""
    if not doing.play.conditions_of(figure, *UNTIL_MIND_ROLL):
        raise GmError(f"{doing.name(figure)} has nothing to shake off.")
    if not _due(doing.play, figure, *UNTIL_MIND_ROLL):
        end_round(doing)
    if not _roll_to_recover(doing, figure):
        raise GmError(f"{doing.name(figure)} loses this turn, and its Mind roll too.")


def keep_time(doing: DeedInProgress, was_fighting: bool, takes_a_round: bool = False) -> None:
    """End the round if a deed has begun or ended a fight, or left nobody to act in one.

    One that `takes_a_round` ends it between fights too.
    """
    is_fight = is_fighting(doing.now)
    if was_fighting and not is_fight:
        _end_the_fight(doing)
    elif was_fighting:
        if doing.play.acted and not yet_to_act(doing.now):
            end_round(doing, spent=True)
    elif doing.before.play.started and (is_fight or takes_a_round):
        _close_turns(doing, doing.play.heroes if takes_a_round else ())
        doing.add("", RoundEnded())


def takes_a_round(deed: Deed) -> bool:
    """Whether a deed done between fights takes a round."""
    if isinstance(deed.attempt, Attempt):
        return deed.attempt.what in ("treasure", "disarm")
    return deed.viewpoint is not None or any(type(one) is Searched for one in deed.outcomes)


def _end_the_fight(doing: DeedInProgress) -> None:
    """What lasts for one fight lapses, and so does any spell that holds a hero."""
    for hero in doing.play.heroes:
        conditions = doing.play.conditions_of(hero)
        doing.lift(hero, *(one for one in conditions if one.lapses or one.state in UNTIL_MIND_ROLL))
    end_round(doing)


def call_the_round(doing: DeedInProgress) -> None:
    """The GM ends the round, unless it has only just ended by itself."""
    if not _has_just_turned(doing.play):
        end_round(doing)
    doing.add(f"Round {doing.play.round} begins.")


def _has_just_turned(play: Play) -> bool:
    for deed in reversed(list(play.deeds)):
        if isinstance(deed.attempt, EndRound):
            return False
        for outcome in reversed(deed.outcomes):
            if isinstance(outcome, Acted | Passed | RoundEnded):
                return isinstance(outcome, RoundEnded) and outcome.spent
    return False


def end_round(doing: DeedInProgress, spent: bool = False) -> None:
    """Every turn that was not played here passes now."""
    _close_turns(doing, doing.play.heroes)
    _close_turns(doing, living_monsters(doing.now))
    doing.add("", RoundEnded(spent=spent))


def _close_turns(doing: DeedInProgress, figures: Iterable[Figure]) -> None:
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


def _roll_to_recover(doing: DeedInProgress, figure: Figure) -> bool:
    """Says whether there was anything to roll for."""
    to_miss = sum(condition.turns for condition in _due(doing.play, figure, "delayed"))
    due = [condition for state in _FREED for condition in _due(doing.play, figure, state)]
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


def passes_mind_roll(doing: DeedInProgress, figure: Figure, target: int = 6) -> bool:
    """Whether one of a figure's Mind dice reaches the target."""
    return resists(doing.count(figure, "resists", mind_of(figure), "mind", target))
