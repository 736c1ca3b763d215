"""What `give`, `buy` and `sell` do for a Warhammer Quest warrior."""

from gmscreen.base.errors import GmError, suggest
from gmscreen.dungeon.play.forms import checked_name
from gmscreen.dungeon.play.kit import item_called
from gmscreen.dungeon.play.warriors import Item, Warrior
from gmscreen.session.actions import warriors
from gmscreen.session.actions.camp import party_now
from gmscreen.session.decisions import ActionContext, Decision


def is_meant(context: ActionContext, name: str, said: bool | None) -> bool:
    """Whether a name means a warrior. Both games have an Elf, so the GM may have `said` which."""
    if said is not None:
        return said
    wanted = name.casefold()
    if all(warrior.name.casefold() != wanted for warrior in context.state.warriors.values()):
        return False
    if context.state.quest is None:
        return True
    heroes = party_now(context.state, context.catalog).party.everyone
    return all(hero.name.casefold() != wanted for hero in heroes)


def _called(context: ActionContext, name: str) -> Warrior:
    party = warriors.warriors_now(context).values()
    for warrior in party:
        if name.casefold() in (warrior.name.casefold(), warrior.id):
            return warrior
    raise GmError(f"No warrior is called {name}.{suggest(name, (one.name for one in party))}")


def _carried(warrior: Warrior, name: str) -> Item:
    for item in warrior.items:
        if item.name.casefold() == name.casefold():
            return item
    hint = suggest(name, (item.name for item in warrior.items))
    raise GmError(f"{warrior.name} has no {name}.{hint}")


def give(
    context: ActionContext, name: str, what: str, gold: int | None, giver: str | None
) -> Decision:
    """Give `gold`, or else the thing called `what`, from nowhere or from another warrior."""
    taker = _called(context, name)
    if giver is None:
        if gold is None:
            return warriors.add(context, taker.id, thing=what)
        return warriors.add(context, taker.id, gold=gold)
    source = _called(context, giver)
    if gold is None:
        return warriors.give(context, source.id, _carried(source, what), to=taker.id)
    if gold < 1:
        raise GmError("Give at least 1 gold.")
    return warriors.give_gold(context, source.id, gold, to=taker.id)


def buy(context: ActionContext, name: str, thing: str, price: int | None) -> Decision:
    """Buy a thing at the price in the GM's book."""
    warrior = _called(context, name)
    if price is None:
        raise GmError(f"{warrior.name} is a warrior. Give the price in your book with --price.")
    return warriors.buy(context, warrior.id, item_called(checked_name(thing)), price)


def sell(context: ActionContext, name: str, thing: str, price: int | None) -> Decision:
    """Sell a thing for a price, or else for its worth."""
    warrior = _called(context, name)
    item = _carried(warrior, thing)
    return warriors.sell(context, warrior.id, item, item.worth if price is None else price)
