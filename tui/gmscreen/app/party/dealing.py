"""Moving the party's belongings about, for the Party tab and the sheet at the table alike."""

from collections.abc import Callable, Sequence
from functools import partial

from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.runner import ActionRunner
from gmscreen.base.errors import GmError
from gmscreen.base.words import MAX_GOLD, number
from gmscreen.heroes.items import Item
from gmscreen.heroes.outfitting import against_readying
from gmscreen.heroes.party import Party
from gmscreen.heroes.sheet import Hero, Holder
from gmscreen.heroes.viewing import stacks
from gmscreen.session.actions import party
from gmscreen.session.actions.camp import party_now, stored_party
from gmscreen.session.decisions import Action, Decision


def party_of(runner: ActionRunner) -> Party:
    """The party as it stands. The packs are read only if it has never had anyone."""
    stored = stored_party(runner.state).party
    if stored.everyone:
        return stored
    return party_now(runner.state, runner.session.catalog).party


def item_at(holder: Holder, place: int | None) -> Item | None:
    """The thing on a line of a holder's sheet."""
    return None if place is None else stacks(holder)[place][-1]


def item_choices(holder: Holder, item: Item) -> list[Choice[str]]:
    """What can be done with a thing anywhere, as the names of actions."""
    choices = [Choice("give", "Give", key="g"), Choice("drop", "Drop", key="x")]
    if item.gear and isinstance(holder, Hero):
        choices.insert(0, Choice("equip", "Put away" if item.readied else "Equip", key="e"))
    return choices


def equip(runner: ActionRunner, holder: Holder, item: Item) -> None:
    """Put a piece of gear to use, or away if it is in use."""
    change = party.put_away if item.readied else party.equip
    runner.do_now(partial(change, who=holder.id, item=item))


async def give(runner: ActionRunner, giver: Holder, item: Item) -> None:
    """Ask who gets a thing."""
    taker = await _choose_taker(runner, f"Give the {item.name} to", giver, item)
    await runner.do(partial(party.give, who=giver.id, item=item, to=taker.id))


async def give_gold(runner: ActionRunner, giver: Holder) -> None:
    """Ask who gets some gold, and how much."""
    if not giver.gold:
        raise GmError(f"{giver.name} has no gold.")
    taker = await _choose_taker(runner, "Give gold to", giver)
    gift = partial(party.give_gold, who=giver.id, to=taker.id)
    await ask_gold(runner, f"{giver.name} to {taker.name}", giver.gold, gift)


async def ask_gold(
    runner: ActionRunner, title: str, most: int, action: Callable[..., Decision]
) -> None:
    """Do an action with the `gold` that the GM types."""

    def action_for(text: str) -> Action:
        return partial(action, gold=number(text, "Gold", 1, most))

    await runner.do_typed(title, {"Gold": str(most)}, action_for)


async def _choose_taker(
    runner: ActionRunner, title: str, giver: Holder, item: Item | None = None
) -> Holder:
    """Each holder's key is their place in the party, whoever is giving."""
    now = party_of(runner)
    choices = []
    for place, holder in enumerate((*now.heroes, now.common, *now.absent), start=1):
        if holder.id == giver.id:
            continue
        refusal = None
        if item and isinstance(holder, Hero):
            refusal = against_readying(holder, item)
        aside = refusal.brief if refusal else ""
        choices.append(Choice(holder, holder.name, aside, str(place) if place < 10 else ""))
    if not choices:
        raise GmError("There is nobody to give it to. H chooses heroes.")
    return await runner.choose(title, choices)


async def add(runner: ActionRunner, holder: Holder) -> None:
    """Ask for a thing or some gold that comes from nowhere."""
    catalog = runner.session.catalog
    cards = (*catalog.equipment.values(), *catalog.items.values())
    names = [card.name for card in cards]
    await ask_to_add(runner, holder.name, partial(party.add, who=holder.id), names)


async def ask_to_add(
    runner: ActionRunner, name: str, action: Callable[..., Decision], suggestions: Sequence[str]
) -> None:
    """Do an action with the `thing` and the `gold` that the GM types."""

    def action_for(thing: str, gold: str) -> Action:
        amount = number(gold or "0", "Gold", -MAX_GOLD, MAX_GOLD)
        return partial(action, thing=thing, gold=amount)

    await runner.do_typed(
        f"Add to {name}",
        {"Thing": "", "Gold": ""},
        action_for,
        about="Any name will do, and → accepts the one suggested. A minus takes gold away.",
        suggestions=suggestions,
    )
