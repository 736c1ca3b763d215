"""Choosing the party, and what its members wear, carry and hand over."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from gmscreen.base.words import listed
from gmscreen.heroes.finds import FindReader, doubts_of
from gmscreen.heroes.items import Item
from gmscreen.heroes.outfitting import against_readying, without_winnings
from gmscreen.heroes.recruiting import base_party
from gmscreen.heroes.seating import Seat, against_seating, seat_of, seated
from gmscreen.quest.play import belongings
from gmscreen.quest.play.deaths import newly_fallen
from gmscreen.quest.play.events import Deed, HeroJoined
from gmscreen.quest.play.newcomers import against_leaving, joined_allies, set_party
from gmscreen.quest.play.state import Play
from gmscreen.session.actions.camp import party_now, stored_party, to_party, to_stored_party
from gmscreen.session.decisions import ActionContext, Decision


class Trade(Protocol):
    """What this module and `warriors` both offer, so that one dialog or command serves both."""

    held: Callable[..., Any]
    add: Callable[..., Decision]
    give: Callable[..., Decision]
    give_gold: Callable[..., Decision]
    drop: Callable[..., Decision]


def _party(context: ActionContext) -> Play:
    return party_now(context.state, context.catalog)


def held(context: ActionContext, who: str, name: str) -> Item:
    """The thing of this name that a holder has."""
    return belongings.carried(_party(context).party.holder(who), name)


def present_seats(context: ActionContext) -> list[Seat]:
    """The party without its allies, or the base game's heroes while it has nobody."""
    play = stored_party(context.state)
    allies = joined_allies(play)
    heroes = [hero for hero in play.heroes if hero not in allies]
    return [seat_of(hero) for hero in heroes or base_party(context.catalog)]


def choose(context: ActionContext, seats: Sequence[Seat]) -> Decision:
    """Make these heroes the party. Those who stay keep all they have, and allies stay too."""
    play = stored_party(context.state)
    allies = joined_allies(play)
    heroes = seated(seats, play.party, context.catalog, allies)
    reasons = against_seating(heroes, context.catalog)
    reasons.append(against_leaving(play, (*heroes, *allies)))
    context.object(" ".join(filter(None, reasons)))

    deed = set_party(play, heroes)
    for ally in allies:
        wounds = play.wounds.get(ally.id, 0)
        deed = deed.plus("", HeroJoined(hero=without_winnings(ally), wounds=wounds))
    _object_to_falls(context, play, deed)
    return to_stored_party(context, deed)


def equip(context: ActionContext, who: str, item: Item) -> Decision:
    """Put a piece of gear to use. The GM may insist against a class rule."""
    play = _party(context)
    deed = belongings.equip(play, who, item)
    context.object(against_readying(play.party.anyone(who), item))
    return _done(context, deed)


def put_away(context: ActionContext, who: str, item: Item) -> Decision:
    """Stop using a piece of gear."""
    return _done(context, belongings.put_away(_party(context), who, item))


def give(context: ActionContext, who: str, item: Item, to: str) -> Decision:
    """Hand a thing to another hero, or to the common purse."""
    return _done(context, belongings.give(_party(context), who, item, to))


def give_gold(context: ActionContext, who: str, gold: int, to: str) -> Decision:
    """Hand gold to another hero, or to the common purse."""
    return _done(context, belongings.give_gold(_party(context), who, gold, to))


def drop(context: ActionContext, who: str, item: Item) -> Decision:
    """Leave a thing behind."""
    return _done(context, belongings.drop(_party(context), who, item))


def add(context: ActionContext, who: str, thing: str = "", gold: int = 0) -> Decision:
    """Give a holder what is typed as a find, or gold; negative gold is taken away."""
    finds = FindReader(context.catalog).read(thing)
    deed = belongings.change_purse(_party(context), who, gold, finds)
    context.object(doubts_of(finds))
    return _done(context, deed)


def add_known(context: ActionContext, who: str, thing: str) -> Decision:
    """As `add`, but any name that no pack knows may be a slip, so it asks first."""
    decision = add(context, who, thing)
    for found in FindReader(context.catalog).read(thing):
        if found.is_plain:
            context.object(f"No pack has an item called {found}.")
    return decision


def _done(context: ActionContext, deed: Deed) -> Decision:
    _object_to_falls(context, _party(context), deed)
    return to_party(context, deed)


def _object_to_falls(context: ActionContext, play: Play, deed: Deed) -> None:
    """Parting with gear that adds Body can take a hero's last point, which asks first."""
    fallen = newly_fallen(play, play.during(deed))
    if fallen:
        context.object(f"This leaves {listed(hero.name for hero in fallen)} with no Body.")
