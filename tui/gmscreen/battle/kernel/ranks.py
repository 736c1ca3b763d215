"""Who is the target, and who can reach whom."""

from gmscreen.battle.kernel.layout import UNLIMITED
from gmscreen.compiling.jit import Record, called, inlined, whole
from gmscreen.compiling.streams import draw_below
from gmscreen.rules.body import body_missing


@inlined
def distance(one: Record, other: Record) -> int:
    """In squares."""
    return abs(whole(one.position - other.position))


@inlined
def missing(figure: Record) -> int:
    """The Body that a figure lacks."""
    return body_missing(figure.body, figure.full_body)


@inlined
def weakest(arena: Record, team: Record, front_only: bool) -> int:
    """The living figure with least Body, the first of equals."""
    best = whole(team.first_living)
    least = UNLIMITED
    for number in range(team.first_living, team.end):
        figure = arena.figures[number]
        if 0 < figure.body < least and not (front_only and figure.behind):
            best = whole(number)
            least = figure.body
            if least == 1:
                break
    return best


@called
def form_ranks(arena: Record, team: Record) -> None:
    """Mark the figures that the frontage keeps back."""
    ahead = 0
    for number in range(team.start, team.end):
        figure = arena.figures[number]
        figure.behind = ahead >= arena.frontage
        ahead += figure.body > 0


@called
def _unusual_target(arena: Record, figure: Record, with_weapon: bool) -> int:
    """Hand weapons choose among the front rank. A random target is kept for the turn."""
    foes = arena.teams[1 - figure.team]
    hand_to_hand = with_weapon and figure.reach <= 1
    front_only = hand_to_hand and arena.frontage > 0 and not figure.unblocked
    if not arena.random_targets:
        return weakest(arena, foes, front_only)
    if figure.mark >= 0:
        marked = arena.figures[figure.mark]
        if marked.body and not (front_only and marked.behind):
            return whole(figure.mark)
    choices = min(foes.living, arena.frontage) if front_only else foes.living
    to_pass = draw_below(arena, choices)
    for number in range(foes.first_living, foes.end):
        to_pass -= arena.figures[number].body > 0
        if to_pass < 0:
            figure.mark = number
            break
    return whole(figure.mark)


@inlined
def target_of(arena: Record, figure: Record, with_weapon: bool) -> Record:
    """The enemy that a figure goes for now, with a weapon or with a skill."""
    if arena.usual_targets:
        return arena.figures[arena.teams[1 ^ figure.team].weakest]
    return arena.figures[_unusual_target(arena, figure, bool(with_weapon))]


@inlined
def in_range(figure: Record, target: Record, squares: int) -> bool:
    """Whether an attack with this range can be made. Range 1 needs both in the front rank."""
    blocked = (figure.behind | target.behind) and squares <= 1 and not figure.unblocked
    return distance(figure, target) <= squares and not blocked


@inlined
def most_wounded(arena: Record, user: Record, squares: int) -> Record:
    """The living ally in range, or the user, that misses most Body. Range 0 reaches no ally."""
    team = arena.teams[user.team]
    best = user
    most = -1
    if squares:
        for number in range(team.first_living, team.end):
            ally = arena.figures[number]
            if missing(ally) > most and ally.body and distance(user, ally) <= squares:
                best = ally
                most = missing(ally)
    return best
