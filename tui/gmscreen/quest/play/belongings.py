"""Deeds that change what the party owns."""

from collections.abc import Sequence

from gmscreen.base.errors import GmError, suggest
from gmscreen.base.words import listed, tallied
from gmscreen.heroes.finds import Found, is_called
from gmscreen.heroes.items import Item
from gmscreen.heroes.outfitting import displaced_by, is_worth_readying, spares_taken_up, swapping
from gmscreen.heroes.owners import check_gift, must_afford
from gmscreen.heroes.sheet import Hero, Holder
from gmscreen.quest.play.events import (
    Deed,
    FindsTaken,
    GoldChanged,
    ItemGained,
    ItemLost,
    ItemReadied,
    Outcome,
)
from gmscreen.quest.play.state import Play
from gmscreen.quest.scenario.parts import Find


def gaining(finds: Sequence[Find | Found], holder: str) -> list[Outcome]:
    """What it does to a holder to gain some finds."""
    outcomes: list[Outcome] = []
    for find in finds:
        if find.gold:
            outcomes.append(GoldChanged(holder=holder, gold=find.gold))
        else:
            outcomes.append(ItemGained(holder=holder, item=find.item.but(found=True)))
    return outcomes


def taking(finds: Sequence[Find], holder: str) -> list[Outcome]:
    """As `gaining`, for finds that the scenario holds."""
    return [FindsTaken(ids=tuple(find.id for find in finds)), *gaining(finds, holder)]


def with_gains_readied(deed: Deed, play: Play) -> Deed:
    """A deed that goes on to ready the gear that it gives to heroes, where that is plainly good.

    Those who lose gear by it take up their spares. `play` is as it was before the deed. Doing this
    twice changes nothing more.
    """
    deed = with_losses_made_good(deed, play)
    gains = [outcome for outcome in deed.outcomes if isinstance(outcome, ItemGained)]
    for gain in gains:
        if gain.item.gear is None:
            continue
        now = play.during(deed)
        hero = next((hero for hero in now.heroes if hero.id == gain.holder), None)
        if hero is None or not now.body(hero) or gain.item not in hero.inventory:
            continue
        if is_worth_readying(hero.losing(gain.item), gain.item):
            deed = readying(deed, hero, gain.item)
    return deed


def with_losses_made_good(deed: Deed, play: Play) -> Deed:
    """A deed after which the living take up spares for the gear that it takes from them."""
    losers = {one.holder for one in deed.outcomes if isinstance(one, ItemLost) and one.item.gear}
    for hero in play.heroes:
        if hero.id in losers:
            now = play.during(deed)
            after = now.party.hero(hero.id)
            if now.body(after):
                deed = _taking_up_spares(deed, hero, after)
    return deed


def _taking_up_spares(deed: Deed, before: Hero, after: Hero) -> Deed:
    spares = spares_taken_up(before, after)
    if not spares:
        return deed
    readied = (ItemReadied(holder=after.id, item=item, readied=True) for item in spares)
    return deed.plus(f"{after.name} takes up the {listed(item.name for item in spares)}.", *readied)


def readying(deed: Deed, hero: Hero, item: Item) -> Deed:
    """A deed that goes on to ready gear, put away what is in its way, and take up spares."""
    displaced = displaced_by(hero, item)
    text = f"{hero.name} equips the {item.name}"
    if displaced:
        text += f" in place of the {listed(held.name for held in displaced)}"
    stowed = (ItemReadied(holder=hero.id, item=held, readied=False) for held in displaced)
    deed = deed.plus(f"{text}.", *stowed, ItemReadied(holder=hero.id, item=item, readied=True))
    carrying = hero if item in hero.inventory else hero.gaining(item)
    return _taking_up_spares(deed, hero, swapping(carrying, item))


def equip(play: Play, who: str, item: Item) -> Deed:
    """Put a piece of gear to use, in place of whatever takes or blocks its slot."""
    hero = _bearer(play, who, item)
    if not play.body(hero):
        raise GmError(f"{hero.name} has fallen.")
    if item.readied:
        raise GmError(f"{hero.name} is using the {item.name} already.")
    return readying(play.deed(), hero, item)


def put_away(play: Play, who: str, item: Item) -> Deed:
    """Stop using a piece of gear, and keep it."""
    hero = _bearer(play, who, item)
    if not item.readied:
        raise GmError(f"{hero.name} is not using the {item.name}.")
    stowed = ItemReadied(holder=hero.id, item=item, readied=False)
    return play.deed(f"{hero.name} puts the {item.name} away.", stowed)


def _bearer(play: Play, who: str, item: Item) -> Hero:
    holder = _owner(play, who, item)
    if item.gear is None:
        raise GmError(f"The {item.name} is nothing to wear or wield.")
    if not isinstance(holder, Hero):
        raise GmError(f"Give the {item.name} to a hero first.")
    return holder


def _owner(play: Play, who: str, item: Item) -> Holder:
    holder = play.party.holder(who)
    if item not in holder.inventory:
        raise GmError(f"{holder.name} has no {item.name}.")
    return holder


def giver_of(play: Play, who: str, item: Item) -> Holder:
    """The holder who is to give or sell a thing. A mercenary's own gear is not the party's."""
    holder = _owner(play, who, item)
    if isinstance(holder, Hero) and item not in holder.estate:
        raise GmError(f"{holder.name} is a mercenary, and keeps the {item.name}.")
    return holder


def drop(play: Play, who: str, item: Item) -> Deed:
    """Leave a thing behind."""
    holder = _owner(play, who, item)
    lost = ItemLost(holder=holder.id, item=item)
    return with_losses_made_good(play.deed(f"{holder.name} drops the {item.name}.", lost), play)


def give(play: Play, who: str, item: Item, to: str) -> Deed:
    """Hand a thing over. To its new owner it is a find."""
    giver = giver_of(play, who, item)
    taker = play.party.holder(to)
    check_gift(giver, taker)
    deed = play.deed(
        f"{giver.name} gives the {item.name} to {_as_object(taker)}.",
        ItemLost(holder=giver.id, item=item),
        ItemGained(holder=taker.id, item=item.but(readied=False, found=True)),
    )
    return with_gains_readied(deed, play)


def give_gold(play: Play, who: str, gold: int, to: str) -> Deed:
    """Hand some gold over."""
    giver = play.party.holder(who)
    taker = play.party.holder(to)
    check_gift(giver, taker, gold)
    return play.deed(
        f"{giver.name} gives {gold} gold to {_as_object(taker)}.",
        GoldChanged(holder=giver.id, gold=-gold),
        GoldChanged(holder=taker.id, gold=gold),
    )


def _as_object(holder: Holder) -> str:
    return holder.name if isinstance(holder, Hero) else "the party"


def passes_on_too_much(play: Play) -> bool:
    """Whether any deed spends gold, or gives or sells a thing, that its holder did not have.

    That comes of changing an earlier deed.
    """
    then = Play()
    for deed in play.deeds:
        is_trade = any(isinstance(outcome, ItemGained | GoldChanged) for outcome in deed.outcomes)
        for outcome in deed.outcomes:
            if is_trade and isinstance(outcome, ItemLost):
                held = then.party.holder(outcome.holder).inventory
                if not any(map(outcome.item.is_like, held)):
                    return True
            then = then.during(deed.but(outcomes=(outcome,)))
        if any(holder.gold < 0 for holder in then.party.holders):
            return True
    return False


def change_purse(play: Play, who: str, gold: int, gained: Sequence[Found], used: str = "") -> Deed:
    """Give or take gold, add some finds, or use a thing up."""
    holder = play.party.holder(who)
    must_afford(holder, -gold)
    parts = []
    outcomes: list[Outcome] = []
    if gold:
        parts.append(f"{'gains' if gold > 0 else 'gives up'} {abs(gold)} gold")
        outcomes.append(GoldChanged(holder=holder.id, gold=gold))
    if gained:
        parts.append(f"gains {listed(tallied(map(str, gained)))}")
        outcomes += gaining(gained, holder.id)
    if used:
        item = carried(holder, used)
        parts.append(f"uses {item.name}")
        outcomes.append(ItemLost(holder=holder.id, item=item))
    if not parts:
        raise GmError("Fill in some gold or a find.")
    deed = play.deed(f"{holder.name} {listed(parts)}.", *outcomes)
    return with_gains_readied(deed, play)


def carried(holder: Holder, name: str) -> Item:
    """The thing of this name that a holder has, as `is_called` has it. A spare one goes first."""
    latest_first = reversed(holder.inventory)
    likes = [item for item in latest_first if item.name.casefold() == name.casefold()]
    likes = likes or [item for item in reversed(holder.inventory) if is_called(item, name)]
    if likes:
        return min(likes, key=lambda item: item.readied)
    hint = suggest(name, (item.name for item in holder.inventory))
    raise GmError(f"{holder.name} has no {name}.{hint}")
