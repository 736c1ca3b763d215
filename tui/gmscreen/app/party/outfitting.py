"""The questions behind a warrior's sheet: joining, training, buying, selling and giving."""

from collections.abc import Callable, Mapping
from functools import partial

from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.party.dealing import ask_gold, ask_to_add
from gmscreen.app.runner import ActionRunner
from gmscreen.base.errors import GmError
from gmscreen.base.words import MAX_GOLD, number
from gmscreen.dungeon.play import forms
from gmscreen.dungeon.play.kit import item_called, kit
from gmscreen.dungeon.play.views import stacks
from gmscreen.dungeon.play.warriors import Item, Warrior
from gmscreen.dungeon.state import MAX_LEVEL
from gmscreen.session.actions import warriors
from gmscreen.session.decisions import Action

PROFILE_ABOUT = "Give a spell from your book its cost: Fireball, Acid Blast 4."
COST = "Cost in gold"
PRICE = "Price"


async def _fill_in(
    runner: ActionRunner,
    title: str,
    fields: Mapping[str, str],
    action_for: Callable[[dict[str, str]], Action],
    about: str = "",
) -> None:
    def from_texts(*texts: str) -> Action:
        return action_for(dict(zip(fields, texts, strict=True)))

    await runner.do_typed(title, fields, from_texts, about=about)


async def recruit(runner: ActionRunner) -> None:
    """Ask who joins. A dungeon that has no warriors gets the four of the box."""
    if runner.state.dungeon and not runner.state.warriors:
        await runner.do(warriors.muster)
        return
    choices = [Choice(kind, one.name, "level 1") for kind, one in kit().warrior.items()]
    kind = await runner.choose("Add a warrior", [*choices, Choice("", "Another", "typed in")])
    if kind:
        await runner.do(partial(warriors.recruit, kind=kind))
        return

    def action_for(fields: dict[str, str]) -> Action:
        return partial(warriors.recruit, fields=fields)

    blank = forms.warrior_fields(warriors.BLANK)
    await _fill_in(runner, "A new warrior", blank, action_for, PROFILE_ABOUT)


async def edit(runner: ActionRunner, warrior: Warrior) -> None:
    """Retype a warrior's profile."""

    def action_for(fields: dict[str, str]) -> Action:
        return partial(warriors.edit, who=warrior.id, fields=fields)

    await _fill_in(runner, warrior.name, forms.warrior_fields(warrior), action_for, PROFILE_ABOUT)


async def train(runner: ActionRunner, warrior: Warrior) -> None:
    """Ask what training costs, and for the new profile."""

    def action_for(fields: dict[str, str]) -> Action:
        cost = number(fields[COST], COST, 0, MAX_GOLD)
        return partial(warriors.train, who=warrior.id, cost=cost, fields=fields)

    trained = warrior.but(level=min(warrior.level + 1, MAX_LEVEL))
    fields = {COST: "", **forms.warrior_fields(trained)}
    about = f"Your book has the cost and the new profile. {warrior.name} has {warrior.gold:,} gold."
    await _fill_in(runner, f"{warrior.name} trains", fields, action_for, about)


async def buy(runner: ActionRunner, warrior: Warrior) -> None:
    """Ask what is bought, for how much, and what it does."""

    def action_for(fields: dict[str, str]) -> Action:
        price = number(fields[PRICE], PRICE, 0, MAX_GOLD)
        item = forms.typed_item(Item(name=""), fields)
        if item == Item(name=item.name):
            item = item_called(item.name)
        return partial(warriors.buy, who=warrior.id, item=item, price=price)

    fields = {forms.NAME: "", PRICE: "", **forms.item_fields(Item(name=""))}
    about = f"Your book has the prices. {warrior.name} has {warrior.gold:,} gold."
    await _fill_in(runner, f"{warrior.name} buys", fields, action_for, about)


async def sell(runner: ActionRunner, warrior: Warrior, item: Item | None) -> None:
    """Ask what is sold, unless that is known, and for how much."""
    if not warrior.items:
        raise GmError(f"{warrior.name} has nothing to sell.")
    choices = [Choice(one, one.name, f"worth {one.worth:,}") for one in stacks(warrior)]
    sold = item or await runner.choose(f"{warrior.name} sells", choices)

    def action_for(text: str) -> Action:
        price = number(text, PRICE, 0, MAX_GOLD)
        return partial(warriors.sell, who=warrior.id, item=sold, price=price)

    await runner.do_typed(f"Sell: {sold.name}", {PRICE: str(sold.worth)}, action_for)


async def edit_item(runner: ActionRunner, warrior: Warrior, item: Item) -> None:
    """Ask what a thing does."""

    def action_for(fields: dict[str, str]) -> Action:
        return partial(warriors.edit_item, who=warrior.id, item=item, fields=fields)

    about = "These count for as long as it is carried."
    await _fill_in(runner, item.name, forms.item_fields(item), action_for, about)


async def add(runner: ActionRunner, warrior: Warrior) -> None:
    """Ask for a thing or some gold that comes from nowhere."""
    names = [item.name for item in kit().gear.values()]
    await ask_to_add(runner, warrior.name, partial(warriors.add, who=warrior.id), names)


async def give(runner: ActionRunner, giver: Warrior, item: Item | None) -> None:
    """Ask who gets a thing, or else some gold."""
    if item is None and not giver.gold:
        raise GmError(f"{giver.name} has no gold.")
    party = warriors.warriors_now(runner.session.context()).values()
    choices = [
        Choice(warrior, warrior.name, key=str(place))
        for place, warrior in enumerate(party, start=1)
        if warrior.id != giver.id and not warrior.dead
    ]
    if not choices:
        raise GmError("There is nobody to give it to. H adds a warrior.")
    taker = await runner.choose(f"Give {f'the {item.name}' if item else 'gold'} to", choices)
    if item:
        await runner.do(partial(warriors.give, who=giver.id, item=item, to=taker.id))
    else:
        gift = partial(warriors.give_gold, who=giver.id, to=taker.id)
        await ask_gold(runner, f"{giver.name} to {taker.name}", giver.gold, gift)
