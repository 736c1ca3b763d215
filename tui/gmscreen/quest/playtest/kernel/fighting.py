"""A hero's turn in a fight. Each kind of turn says whether news cut it short."""

from gmscreen.compiling.jit import Record, called, inlined, lowest_bit
from gmscreen.quest.playtest.kernel.blows import best_weapon
from gmscreen.quest.playtest.kernel.casting import (
    CARING,
    FRAIL,
    HELPFUL,
    HOSTILE,
    cards_for,
    cast_any,
    choose_card,
    use_on_self,
)
from gmscreen.quest.playtest.kernel.deeds import attack, is_stopped
from gmscreen.quest.playtest.kernel.fills import (
    begin,
    cost,
    fill_moves,
    seed,
    spread_through_figures,
)
from gmscreen.quest.playtest.kernel.hands import held_for
from gmscreen.quest.playtest.kernel.layout import FAR, HERO, NONE, Purpose, Status
from gmscreen.quest.playtest.kernel.movement import (
    can_stop,
    find_station,
    steps_left,
    take_station,
    walk_to,
)
from gmscreen.quest.playtest.kernel.targets import choose_attack, is_tough, list_foes

_CROWD = 3
"""Against so many monsters, careful heroes fight where only one can get at them."""
_PATIENCE = 2
"""After so many rounds with no blow they charge, and after twice as many the frail do too."""
_SAFE_MARGIN = 3
"""How far behind the front the frail keep."""
_CLOSE_BEHIND = 4
"""A comrade so near to the monsters is worth making room for."""


@called
def assess_threat(game: Record) -> None:
    """It is a fight while some monster can get at some hero."""
    play = game.play
    play.threat_stale = False
    was_fighting = play.fighting
    play.fighting = False
    begin(game.threat)
    for place in range(play.awake_count):
        seed(game.threat, game.figures[game.awake[place]].cell)
    standing = 0
    for number in range(game.party_count):
        standing += game.figures[number].status == Status.UP
    spread_through_figures(game, game.threat, HERO, standing)
    for number in range(game.party_count):
        hero = game.figures[number]
        play.fighting |= hero.status == Status.UP and cost(game.threat, hero.cell) != FAR
    if was_fighting and not play.fighting:
        play.calm = 0
        play.under_fire = False


@inlined
def is_frail(hero: Record) -> bool:
    """Whether a hero would rather leave the front to others."""
    return bool(hero.hangs_back or (hero.body <= FRAIL and hero.body < hero.full_body))


@inlined
def _front(game: Record) -> int:
    """How near to the monsters the foremost fit hero is, or `FAR` if there is none."""
    front = FAR
    for number in range(game.party_count):
        hero = game.figures[number]
        if hero.status == Status.UP and not is_frail(hero):
            front = min(front, cost(game.threat, hero.cell))
    return front


@called
def _is_in_the_way(game: Record, hero: Record) -> bool:
    """Whether a fit comrade, whose turn is still to come, waits close behind."""
    for number in range(hero.number + 1, game.party_count):
        other = game.figures[number]
        is_ready = other.status == Status.UP and not (other.sleep or other.miss_turns)
        if is_ready and not is_frail(other) and 1 < cost(game.threat, other.cell) <= _CLOSE_BEHIND:
            return True
    return False


@called
def _strike(game: Record, hero: Record, victim: Record) -> None:
    """Attack, after a potion if the victim is worth one."""
    if hero.hand and is_tough(victim):
        potions = cards_for(game, hero, HELPFUL)
        potions &= game.free_cards
        if not hero.attack_bonus:
            use_on_self(game, hero, potions & game.cards_for[Purpose.BOOST.value])
        if not hero.defense_bonus:
            use_on_self(game, hero, potions & game.cards_for[Purpose.WARD.value])
    attack(game, hero, victim)


@called
def _cast_from_cover(game: Record, hero: Record, front: int) -> bool:
    """Look for a square behind the front from which a spell is worth casting."""
    cards = cards_for(game, hero, CARING | HOSTILE)
    if not cards or not _has_need(game):
        return False
    fill = game.local
    fill_moves(game, hero, steps_left(game, hero))
    for place in range(1, fill.count):
        cell = fill.order[place]
        is_behind = front < cost(game.threat, cell) <= front + 2 * _SAFE_MARGIN
        is_safe = is_behind and cost(fill, cell) == fill.spots[cell].length
        if is_safe and can_stop(game, hero, cell) and choose_card(game, hero, cell, cards):
            walk_to(game, hero, cell)
            cast_any(game, hero, CARING | HOSTILE)
            return True
    return False


@inlined
def _has_need(game: Record) -> bool:
    """Whether anyone might be worth a spell, which is quicker to tell than from where."""
    for place in range(game.play.awake_count):
        if is_tough(game.figures[game.awake[place]]):
            return True
    for number in range(game.party_count):
        hero = game.figures[number]
        if hero.status == Status.UP and 2 * hero.body <= hero.full_body:
            return True
    return False


@called
def _slip_away(game: Record, hero: Record, wanted: int) -> None:
    """One who is hemmed in uses a card that would get him out, if he has one."""
    cards = held_for(game, hero, Purpose.SLIP_AWAY)
    if not cards or find_station(game, hero, game.threat, wanted) != hero.cell:
        return
    usual = hero.passes
    while cards:
        number = lowest_bit(cards)
        cards &= cards - 1
        hero.passes = usual | game.effects[game.cards[number].start].passes
        is_way_out = find_station(game, hero, game.threat, wanted) != hero.cell
        hero.passes = usual
        if is_way_out and use_on_self(game, hero, 1 << number):
            return


@called
def _hang_back(game: Record, hero: Record, front: int) -> bool:
    """Do what can be done from here or from cover, and keep behind the others."""
    wanted = front + _SAFE_MARGIN
    if cost(game.threat, hero.cell) == 1 and not hero.moved:
        _slip_away(game, hero, wanted)
    if not hero.acted and choose_attack(game, hero, 0, False):
        _strike(game, hero, game.figures[game.chosen_figure])
    if is_stopped(game, hero):
        return False
    if not hero.acted and _cast_from_cover(game, hero, front):
        return False
    cast_any(game, hero, HELPFUL)
    if game.play.threat_stale:
        assess_threat(game)
    distance = cost(game.threat, hero.cell)
    if not game.play.fighting or wanted - 1 <= distance <= wanted + 2:
        return False
    return take_station(game, hero, game.threat, wanted)


@called
def _close_in(game: Record, hero: Record, front: int) -> bool:
    """Attack if there is a square to do it from, or else come nearer.

    A careful hero who cannot strike does not walk up to be struck, unless the party is shot at.
    """
    play = game.play
    is_patient = game.careful and play.calm < _PATIENCE and not play.under_fire
    wary = is_patient and play.awake_count >= _CROWD
    distance = cost(game.threat, hero.cell)
    if not hero.acted:
        steps = 0 if distance == 1 and not hero.moved else steps_left(game, hero)
        is_in_reach = hero.reaches_far or distance <= steps + 1
        if is_in_reach and choose_attack(game, hero, steps, wary):
            cell = game.chosen_cell
            victim = game.figures[game.chosen_figure]
            if walk_to(game, hero, cell) and hero.cell != cell:
                return True
            is_able = not (is_stopped(game, hero) or hero.acted) and victim.status == Status.UP
            if is_able and best_weapon(game, hero, hero.cell, victim) != NONE:
                _strike(game, hero, victim)
                is_held_up = victim.status == Status.UP or wary
                if game.careful and not hero.moved and is_held_up and _is_in_the_way(game, hero):
                    return take_station(game, hero, game.threat, 2)
            return False
    has_news = False
    if not is_patient:
        has_news = take_station(game, hero, game.threat, 1)
    elif distance > front + 1:
        has_news = take_station(game, hero, game.threat, front + 1)
    if not has_news:
        cast_any(game, hero, HELPFUL)
    return has_news


@called
def fight(game: Record, hero: Record) -> bool:
    """A hero's turn, or the rest of it, while monsters are about."""
    if cost(game.threat, hero.cell) == FAR:
        return False
    if cast_any(game, hero, CARING) or cast_any(game, hero, HOSTILE):
        # A spell may have ended the fight.
        return True
    list_foes(game, hero)
    front = _front(game)
    is_sheltered = game.careful and front != FAR and game.play.calm < 2 * _PATIENCE
    if is_sheltered and is_frail(hero):
        return _hang_back(game, hero, front)
    return _close_in(game, hero, min(front, cost(game.threat, hero.cell)))


@called
def obey(game: Record, hero: Record) -> None:
    """A hero who is commanded attacks a comrade, if he can get at one."""
    list_foes(game, hero)
    if not choose_attack(game, hero, steps_left(game, hero), False):
        return
    victim = game.figures[game.chosen_figure]
    while walk_to(game, hero, game.chosen_cell) and hero.cell != game.chosen_cell:
        if is_stopped(game, hero) or not choose_attack(game, hero, hero.steps, False):
            return
        victim = game.figures[game.chosen_figure]
    is_able = not (is_stopped(game, hero) or hero.acted) and victim.status == Status.UP
    if is_able and best_weapon(game, hero, hero.cell, victim) != NONE:
        attack(game, hero, victim)
