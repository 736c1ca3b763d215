"""Choosing a quest's party, and what its members wear, carry and hand over."""

from collections.abc import Sequence

from gmscreen.base.words import listed
from gmscreen.heroes.items import Item
from gmscreen.heroes.outfitting import against_readying, without_winnings
from gmscreen.heroes.recruiting import base_party
from gmscreen.heroes.seating import Seat, against_seating, seat_of, seated
from gmscreen.quest.play import belongings
from gmscreen.quest.play.deaths import newly_fallen
from gmscreen.quest.play.events import Deed, HeroJoined
from gmscreen.quest.play.newcomers import against_leaving, joined_allies, set_party
from gmscreen.session.actions import quests
from gmscreen.session.actions.context import ActionContext, Decision
from gmscreen.session.actions.deeds import done


def present_seats(context: ActionContext) -> list[Seat]:
    """The party without its allies, or the base game's heroes while none is chosen."""
    quest = quests.current(context)
    allies = joined_allies(quest)
    heroes = quest.play.heroes or base_party(context.catalog)
    return [seat_of(hero) for hero in heroes if hero not in allies]


def choose(context: ActionContext, seats: Sequence[Seat]) -> Decision:
    """Make these heroes the party. Those who stay keep all they have, and allies stay too."""
    quest = quests.current(context)
    play = quest.play
    allies = joined_allies(quest)
    heroes = seated(seats, play.party, context.catalog, allies)
    reasons = against_seating(heroes, context.catalog)
    reasons.append(against_leaving(quest, (*heroes, *allies)))
    context.object(" ".join(filter(None, reasons)))

    # Allies join afresh, so that they are not taken along to the next quest.
    deed = set_party(quest, heroes)
    for ally in allies:
        wounds = play.wounds.get(ally.id, 0)
        deed = deed.plus("", HeroJoined(hero=without_winnings(ally), wounds=wounds))
    return _done(context, deed)


def equip(context: ActionContext, who: str, item: Item) -> Decision:
    """Put a piece of gear to use. The GM may insist against a class rule."""
    quest = quests.current(context)
    deed = belongings.equip(quest, who, item)
    context.object(against_readying(quest.play.party.hero(who), item))
    return _done(context, deed)


def put_away(context: ActionContext, who: str, item: Item) -> Decision:
    """Stop using a piece of gear."""
    return _done(context, belongings.put_away(quests.current(context), who, item))


def give(context: ActionContext, who: str, item: Item, to: str) -> Decision:
    """Hand a thing to another hero, or to the common purse."""
    return _done(context, belongings.give(quests.current(context), who, item, to))


def give_gold(context: ActionContext, who: str, gold: int, to: str) -> Decision:
    """Hand gold to another hero, or to the common purse."""
    return _done(context, belongings.give_gold(quests.current(context), who, gold, to))


def drop(context: ActionContext, who: str, item: Item) -> Decision:
    """Leave a thing behind."""
    return _done(context, belongings.drop(quests.current(context), who, item))


def add(context: ActionContext, who: str, thing: str = "", gold: int = 0) -> Decision:
    """Give a holder a thing by its name, or gold; negative gold is taken away."""
    quest = quests.current(context)
    return _done(context, belongings.change_purse(quest, who, gold, thing, "", context.catalog))


def _done(context: ActionContext, deed: Deed) -> Decision:
    """Parting with gear that adds Body can take a hero's last point, which asks first."""
    quest = quests.current(context)
    fallen = newly_fallen(quest.play, quest.play.during(deed))
    if fallen:
        context.object(f"This leaves {listed(hero.name for hero in fallen)} with no Body.")
    return done(quest, deed)
