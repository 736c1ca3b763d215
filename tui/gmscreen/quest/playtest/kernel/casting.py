"""Which card to use, and on whom. Heroes and monsters weigh them alike."""

from gmscreen.compiling.jit import Record, called, inlined, lowest_bit, whole
from gmscreen.quest.playtest.kernel.board import free_in_zone
from gmscreen.quest.playtest.kernel.deeds import cast, is_stopped
from gmscreen.quest.playtest.kernel.effects import can_affect, is_reached
from gmscreen.quest.playtest.kernel.fills import cost
from gmscreen.quest.playtest.kernel.hands import has_time_for
from gmscreen.quest.playtest.kernel.layout import NONE, Aim, Purpose, Status
from gmscreen.quest.playtest.kernel.sight import can_aim, is_diagonal, squares_apart
from gmscreen.quest.playtest.kernel.targets import is_tough, menace
from gmscreen.rules.body import body_missing
from gmscreen.rules.effect_steps import Verb

FRAIL = 2
"""With so little Body, a hero hangs back."""
_NEEDY = 3
"""With so little Body, a hero is worth a healing spell."""
# Sets of purposes.
CARING = 1 << Purpose.HEAL | 1 << Purpose.REVIVE
HOSTILE = 1 << Purpose.HARM | 1 << Purpose.HINDER
HELPFUL = 1 << Purpose.BOOST | 1 << Purpose.WARD
SELFISH = 1 << Purpose.SUMMON | 1 << Purpose.VANISH


@called
def _would_work(game: Record, card: Record, foe: Record) -> bool:
    """Whether a hostile card's first step could do anything to a foe."""
    step = game.effects[card.start]
    if not can_affect(game, step, foe):
        return False
    if step.verb == Verb.SLEEP or step.verb == Verb.RUIN:
        return True
    is_hindered = foe.sleep or foe.miss_turns or foe.commanded or foe.afraid
    return bool(card.purpose == Purpose.HARM or not is_hindered)


@called
def _net_victims(game: Record, user: Record, number: int, target: Record) -> int:
    """How many more foes than friends a card that hits many would take in."""
    here = game.cells[user.cell]
    there = game.cells[target.cell]
    aim = game.cards[number].aim
    if aim == Aim.LINE:
        is_askew = abs(here.x - there.x) != abs(here.y - there.y)
        if is_askew and is_diagonal(game, user.cell, target.cell):
            return 0
    elif not here.zones & there.zones or (aim == Aim.ROOM and not here.zones & game.rooms):
        return 0
    net = 0
    for place in range(game.play.figure_count):
        other = game.figures[place]
        if is_reached(game, user, number, target, other):
            net += -1 if other.is_hero == user.is_hero else 1
    return net


@called
def _worth_on_foe(game: Record, user: Record, number: int, foe: Record) -> int:
    card = game.cards[number]
    if not _would_work(game, card, foe):
        return 0
    if card.aim != Aim.FOE:
        return _net_victims(game, user, number, foe)
    if not foe.is_hero:
        is_cornered = user.body <= FRAIL and squares_apart(game, user.cell, foe.cell) == 1
        return menace(foe) + 1 if is_tough(foe) or is_cornered else 0
    worth: int = foe.weapons[0].dice
    if card.purpose == Purpose.HARM:
        worth = 1000 - foe.body
    return worth


@called
def _worth_on_friend(game: Record, user: Record, card: Record, friend: Record) -> int:
    purpose = card.purpose
    if purpose == Purpose.HEAL:
        is_kept_for_last = user.is_hero and not card.takes_action
        missing = body_missing(whole(friend.body), whole(friend.full_body))
        is_due = friend.body <= _NEEDY and missing >= card.healing
        return missing if is_due and not is_kept_for_last else 0
    if purpose == Purpose.SUMMON:
        return 1
    if purpose == Purpose.VANISH:
        return 1 if friend.body == 1 < friend.full_body else 0
    if friend.is_hero and (friend.hangs_back or cost(game.threat, friend.cell) > 2):
        return 0
    worth: int = 0 if friend.defense_bonus else friend.body
    if purpose == Purpose.BOOST:
        worth = 0 if friend.attack_bonus or friend.extra_attacks else friend.weapons[0].dice
    return worth


@inlined
def _worth(game: Record, user: Record, number: int, target: Record) -> int:
    card = game.cards[number]
    is_friend = target.is_hero == user.is_hero
    if card.aim == Aim.FALLEN:
        is_lost = is_friend and target.status == Status.DEAD
        return whole(target.full_body) if is_lost and free_in_zone(game, user.cell) != NONE else 0
    if target.status != Status.UP or is_friend != (card.aim <= Aim.FRIEND):
        return 0
    if not is_friend:
        return _worth_on_foe(game, user, number, target)
    if card.aim == Aim.SELF and target.number != user.number:
        return 0
    return _worth_on_friend(game, user, card, target)


@inlined
def cards_for(game: Record, figure: Record, purposes: int) -> int:
    """The cards in a figure's hand that serve any of some purposes."""
    cards = 0
    while purposes:
        cards |= game.cards_for[lowest_bit(purposes)]
        purposes &= purposes - 1
    held: int = cards & figure.hand
    return held


@inlined
def _number_at(game: Record, place: int) -> int:
    """The figure at a place in the row of the party and then the monsters that are up."""
    if place < game.party_count:
        return place
    return whole(game.awake[place - game.party_count])


@called
def choose_card(game: Record, user: Record, cell: int, cards: int) -> bool:
    """Whether any of some cards is worth using from a cell. The `chosen_` fields say how."""
    play = game.play
    while cards:
        number = lowest_bit(cards)
        cards &= cards - 1
        if not has_time_for(game, user, number):
            continue
        card = game.cards[number]
        needs_sight = play.fighting and card.aim != Aim.FALLEN
        best = 0
        for place in range(game.party_count + play.awake_count):
            target = game.figures[_number_at(game, place)]
            worth = _worth(game, user, number, target)
            if worth <= best:
                continue
            is_aimed = needs_sight and target.number != user.number
            if not is_aimed or can_aim(game, user, cell, target.cell, card.range):
                best = worth
                game.chosen_figure = target.number
        if best:
            game.chosen_card = number
            return True
    return False


@inlined
def cast_any(game: Record, user: Record, purposes: int) -> bool:
    """Use the best card for some purposes, from where the user stands. Says whether he did."""
    if not user.hand or is_stopped(game, user):
        return False
    cards = cards_for(game, user, purposes)
    if not cards or not choose_card(game, user, user.cell, cards):
        return False
    cast(game, user, game.chosen_card, game.figures[game.chosen_figure])
    return True


@called
def use_on_self(game: Record, user: Record, cards: int) -> bool:
    """Use the best of some cards on oneself, if there is time. Says whether he did."""
    while cards:
        number = lowest_bit(cards)
        cards &= cards - 1
        if has_time_for(game, user, number) and not is_stopped(game, user):
            cast(game, user, number, user)
            return True
    return False
