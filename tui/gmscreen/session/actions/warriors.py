"""Choosing the warriors, and what they do with their gold and their things."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count

from gmscreen.base.errors import GmError, suggest
from gmscreen.base.words import listed
from gmscreen.dungeon.play import spoils, typed_sheets
from gmscreen.dungeon.play.kit import box_party, item_called, recruited
from gmscreen.dungeon.play.warriors import MAX_WARRIORS, Warrior, WarriorItem, Warriors
from gmscreen.dungeon.state import DungeonDeed
from gmscreen.heroes.finds import FindReader, coins
from gmscreen.heroes.owners import called, check_gift
from gmscreen.session.actions import dungeons
from gmscreen.session.decisions import ActionContext, Decision

TOPIC = "warriors"
BLANK = Warrior(id="warrior", name="", wounds=10, left=10)
"""What the form for a new warrior starts from."""


def warriors_now(context: ActionContext) -> Warriors:
    """The warriors as they stand. While there have never been any, they are the four of the box."""
    return context.state.warriors or box_party(context.first_seed(dungeons.TOPIC))


def _warrior(context: ActionContext, who: str) -> Warrior:
    return called(who, warriors_now(context).values())


def held(context: ActionContext, who: str, name: str) -> WarriorItem:
    """The thing of this name that a warrior has."""
    warrior = _warrior(context, who)
    for item in warrior.items:
        if item.name.casefold() == name.casefold():
            return item
    hint = suggest(name, (item.name for item in warrior.items))
    raise GmError(f"{warrior.name} has no {name}.{hint}")


def _changed(context: ActionContext, text: str, *warriors: Warrior, retired: str = "") -> Decision:
    """New sheets as an action, wherever the warriors live."""
    founding = {} if context.state.warriors else warriors_now(context)
    event = DungeonDeed(
        text=text,
        warriors={**founding, **{warrior.id: warrior for warrior in warriors}},
        retired=(retired,) if retired else (),
    )
    return Decision(dungeons.TOPIC if context.state.dungeon else TOPIC, text, [event])


def _only_between_dungeons(context: ActionContext) -> None:
    dungeon = context.state.dungeon
    if dungeon and dungeon.tiles and not dungeon.ending:
        context.object("The warriors are still in the dungeon. On its tab, ! ends it.")


def muster(context: ActionContext) -> Decision:
    """Bring the four of the box into a dungeon that has no warriors."""
    if context.state.warriors:
        raise GmError("There are warriors already.")
    names = listed(warrior.name for warrior in warriors_now(context).values())
    return _changed(context, f"The warriors are {names}.")


def recruit(
    context: ActionContext, kind: str = "", fields: Mapping[str, str] | None = None
) -> Decision:
    """Add one of the box's warriors by kind, or else one whose profile was typed."""
    warriors = warriors_now(context)
    if len(warriors) >= MAX_WARRIORS:
        raise GmError(f"There can be at most {MAX_WARRIORS} warriors.")
    stem = kind or BLANK.id
    number = next(n for n in count(1) if _numbered(stem, n, "-") not in warriors)
    id = _numbered(stem, number, "-")
    if fields:
        warrior = typed_sheets.typed_warrior(BLANK.but(id=id), fields)
    else:
        warrior = recruited(kind, id, context.next_seed(dungeons.TOPIC))
        warrior = warrior.but(name=_numbered(warrior.name, number, " "))
    return _changed(context, f"{warrior.name} joins the warriors.", warrior)


def _numbered(stem: str, number: int, joint: str) -> str:
    return stem if number == 1 else f"{stem}{joint}{number}"


def retire(context: ActionContext, who: str) -> Decision:
    """Take a warrior out of the party, with all that they own."""
    warrior = _warrior(context, who)
    if len(warriors_now(context)) == 1:
        raise GmError("The party needs a warrior. Add another first.")
    return _changed(context, f"{warrior.name} leaves the warriors.", retired=warrior.id)


def edit(context: ActionContext, who: str, fields: Mapping[str, str]) -> Decision:
    """Enter a warrior's profile."""
    warrior = typed_sheets.typed_warrior(_warrior(context, who), fields)
    return _changed(context, f"{warrior.name} has a new profile.", warrior)


def train(context: ActionContext, who: str, cost: int, fields: Mapping[str, str]) -> Decision:
    """Pay for training, and enter the new profile."""
    warrior = typed_sheets.typed_warrior(_warrior(context, who).given(gold=-cost), fields)
    _only_between_dungeons(context)
    text = f"{warrior.name} trains to level {warrior.level}, for {cost:,} gold."
    return _changed(context, text, warrior)


def add(context: ActionContext, who: str, thing: str = "", gold: int = 0) -> Decision:
    """Give a warrior a thing, or give or take gold."""
    if not thing and not gold:
        raise GmError("Name a thing, or some gold.")
    finds = FindReader().read(thing)
    gold += sum(found.gold for found in finds if found == coins(found.gold))
    things = (found for found in finds if found != coins(found.gold))
    items = [
        item_called(typed_sheets.checked_name(found.item.name), found.gold) for found in things
    ]
    warrior = _warrior(context, who).given(*items, gold=gold)
    deeds = [f"is given: {item.name}" for item in items]
    if gold:
        deeds.insert(0, f"{'gains' if gold > 0 else 'gives up'} {abs(gold):,} gold")
    return _changed(context, f"{warrior.name} {listed(deeds)}.", warrior)


def buy(context: ActionContext, who: str, item: WarriorItem, price: int) -> Decision:
    """Buy a thing."""
    warrior = _warrior(context, who).given(item, gold=-price)
    _only_between_dungeons(context)
    return _changed(context, f"{warrior.name} buys: {item.name}, for {price:,} gold.", warrior)


def sell(context: ActionContext, who: str, item: WarriorItem, price: int) -> Decision:
    """Sell a thing."""
    warrior = _warrior(context, who).without(item).given(gold=price)
    _only_between_dungeons(context)
    return _changed(context, f"{warrior.name} sells: {item.name}, for {price:,} gold.", warrior)


def edit_item(
    context: ActionContext, who: str, item: WarriorItem, fields: Mapping[str, str]
) -> Decision:
    """Say what a thing does."""
    typed = typed_sheets.typed_item(item, fields)
    warrior = _warrior(context, who).without(item).given(typed)
    return _changed(context, f"{warrior.name} now has: {typed.name}.", warrior)


def drop(context: ActionContext, who: str, item: WarriorItem) -> Decision:
    """Lose a thing."""
    warrior = _warrior(context, who).without(item)
    return _changed(context, f"{warrior.name} drops: {item.name}.", warrior)


def give(context: ActionContext, who: str, item: WarriorItem, to: str) -> Decision:
    """Pass a thing to another warrior."""
    giver, taker = _warrior(context, who), _warrior(context, to)
    check_gift(giver, taker)
    text = f"{giver.name} gives {taker.name}: {item.name}."
    return _changed(context, text, giver.without(item), taker.given(item))


def give_gold(context: ActionContext, who: str, gold: int, to: str) -> Decision:
    """Pass gold to another warrior."""
    giver, taker = _warrior(context, who), _warrior(context, to)
    check_gift(giver, taker, gold)
    text = f"{giver.name} gives {taker.name} {gold:,} gold."
    return _changed(context, text, giver.given(gold=-gold), taker.given(gold=gold))


def share_out(context: ActionContext) -> Decision:
    """Deal out the gold and the treasure that the warriors hold in common."""
    dungeon = dungeons.current(context)
    shares = spoils.share_out(replace(dungeon, warriors=warriors_now(context)))
    return Decision(dungeons.TOPIC, shares.text, [shares])
