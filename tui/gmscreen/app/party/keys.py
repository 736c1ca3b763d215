"""The Party tab's keys, and what `enter` lists for a hero or a thing."""

from dataclasses import replace

from textual.binding import BindingType

from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.keys import key, motion
from gmscreen.app.party import dealing
from gmscreen.app.quest.keys import ONWARD
from gmscreen.campaign.armoury import selling_price
from gmscreen.heroes.items import Item
from gmscreen.heroes.party import Party
from gmscreen.heroes.sheet import Hero, Holder

# The lists have keys of their own for these.
_BEFORE_THE_LISTS = [
    key(
        "enter", "actions", "Actions", "List what can be done with the hero or the thing", show=True
    ),
    key("g", "give", "Give", "Give the selected thing to someone, or else gold"),
    key("G", "give_gold", "Give gold", "Give some of the hero's gold to someone"),
]
PARTY_KEYS: list[BindingType] = [
    *(replace(binding, priority=True) for binding in _BEFORE_THE_LISTS),
    replace(ONWARD, show=True),
    key("b", "buy", "Armoury", "Buy gear and potions, or hire a mercenary", show=True),
    key("B", "advise", "Best buy", "Rank what the party can afford, by playtest"),
    key("A", "story", "Story", "Begin a story arc, or see where it stands"),
    key("s", "sell", "Sell", "Sell a thing at half its price"),
    key("e", "edit", "Edit, equip", "Retype the hero's sheet; on a thing, equip it or put it away"),
    key("a", "add", "Add", "Add a thing or gold, for nothing"),
    key("x,delete", "remove", "Remove", "Drop the selected thing, or dismiss the hero"),
    key("p", "pool", "Pool", "Put all the heroes' gold into the common purse"),
    key("equals_sign", "share_out", "Share out", "Share the common purse evenly"),
    key("m", "miss", "Missing", "Leave the hero at home, or bring them back"),
    key("d", "die", "Dead, alive", "Say that the hero is dead, or raise one who is"),
    key("r", "succeed", "Replace", "Seat a new hero in a dead one's place"),
    key("c", "chronicle", "Chronicle", "Read the quests, kills, deaths and gold so far"),
    key("S", "save_hero", "Save hero", "Save the hero to a file, to join another session"),
    key("o", "open_hero", "Open hero", "Let a hero join from a file"),
    key("H", "party", "Heroes", "Choose the heroes, their names and their spells"),
    key("w", "turn_page(True)", "Warriors", "Turn to the Warhammer Quest warriors", show=True),
    key("w", "turn_page(False)", "Heroes", "Turn back to the heroes", show=True),
    key("N", "new", "Next", "Start the next quest, or from the warriors' page the next dungeon"),
    motion("right,l", "app.focus_next"),
    motion("left,h", "app.focus_previous"),
    motion("escape", "leave_sheet"),
]


def for_item(holder: Holder, item: Item) -> list[Choice[str]]:
    """What can be done with a thing, as the names of the tab's actions."""
    choices = dealing.item_choices(holder, item)
    if selling_price(item):
        choices.insert(-1, Choice("sell", "Sell", f"{selling_price(item)} gold", "s"))
    return choices


def for_holder(party: Party, holder: Holder, is_dead: bool) -> list[Choice[str]]:
    """What can be done with a hero or the common purse."""
    choices = []
    if is_dead:
        choices.append(Choice("succeed", "Seat a new hero in their place", key="r"))
        choices.append(Choice("die", "Raise from the dead", key="d"))
    else:
        choices.append(Choice("buy", "Buy or hire at the armoury", key="b"))
        choices.append(Choice("advise", "What should we buy?", "by playtest", "B"))
    if any(map(selling_price, holder.inventory)):
        choices.append(Choice("sell", "Sell a thing", "at half price", "s"))
    if holder.inventory:
        choices.append(Choice("things", "Go to their things", "to equip, give or drop", "l"))
    if holder.gold:
        choices.append(Choice("give_gold", "Give gold", key="G"))
    if any(hero.gold for hero in party.heroes):
        choices.append(Choice("pool", "Pool everyone's gold", key="p"))
    if party.common.gold:
        choices.append(Choice("share_out", "Share out the common purse", key="="))
    choices.append(Choice("add", "Add a thing or gold", key="a"))
    if isinstance(holder, Hero):
        choices += _for_hero(party, holder, is_dead)
    return [*choices, Choice("story", "The story arc", "begin one, or see where it stands", "A")]


def _for_hero(party: Party, hero: Hero, is_dead: bool) -> list[Choice[str]]:
    choices = [Choice("edit", "Retype the sheet", "name, gold, things, stats", "e")]
    if hero in party.heroes and not is_dead:
        choices.append(Choice("miss", "Leave at home", "the player is missing", "m"))
    if hero in party.absent:
        choices.append(Choice("miss", "Bring back to the party", key="m"))
    if not is_dead:
        choices.append(Choice("die", "Mark as dead", key="d"))
    choices.append(Choice("save_hero", "Save to a file", "to join another session", "S"))
    return [*choices, Choice("remove", "Dismiss for good", "the party keeps their things", "x")]
