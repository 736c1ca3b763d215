"""What can be done with the selected figure, door or tile, each with its key."""

from functools import partial

from gmscreen.app.dungeon import book
from gmscreen.app.dungeon.presenter import dungeon_of
from gmscreen.app.play.action_list import (
    LIST_HINT,
    WOUNDING_HINT,
    ActionItem,
    followed_by,
    for_choices,
    healing,
    marking,
    tab_offer,
    way_offer,
    wounding,
)
from gmscreen.app.play.figure_rows import FigureRow
from gmscreen.app.play.tab import PlayTab
from gmscreen.app.prompt import PromptItem
from gmscreen.dungeon import foes, scores
from gmscreen.dungeon.play import picks, turn_steps
from gmscreen.dungeon.state import Dungeon
from gmscreen.dungeon.tile_key import door_name
from gmscreen.session.actions import dungeon_fights, dungeons


async def offer(tab: PlayTab, tile: int) -> None:
    """List what can be done with the selection, which is on a tile, and do what the GM chooses."""
    dungeon = dungeon_of(tab.runner)
    thing = tab.selection.thing
    rows = [row for row in tab.figures() if row.id == thing]
    hints = [LIST_HINT]
    if rows:
        title = rows[0].name
        offers = _for_figure(tab, dungeon, rows[0])
        if rows[0].left:
            hints.append(WOUNDING_HINT)
        if dungeon.living and dungeon.warriors:
            offers = followed_by(offers, _led(tab)[:1])
    elif thing in dungeon.closed_doors:
        title = door_name(dungeon.doors[thing])
        offers = [tab_offer(tab, "space", "Open", "open"), tab_offer(tab, "m", "Move", "move")]
    else:
        title = f"Tile {tile}" if tile else "The entrance"
        offers = _for_tile(tab, dungeon, tile)
    chosen = await tab.ask(title, offers, hints)
    await chosen()


def _for_figure(tab: PlayTab, dungeon: Dungeon, row: FigureRow) -> list[ActionItem]:
    warrior = dungeon.warriors.get(row.id)
    change = partial(change_wounds, tab, row.id)
    offers: list[ActionItem] = []
    if row.left and dungeon.warriors and dungeon.living:
        strike = partial(tab.do, partial(dungeon_fights.strike, by=row.id))
        offers.append(PromptItem(strike, "a", "Attack someone"))
    if warrior and picks.usables(warrior):
        cast = partial(tab.do, partial(dungeon_fights.cast, by=row.id))
        offers.append(PromptItem(cast, "c", "Cast or use"))
    if row.left:
        offers += wounding(row, change, "Down to 0" if warrior else "Kill")
    offers += healing(tab, row, change, "Wounds")
    offers.append(marking(tab, row, dungeon_fights.mark))
    if dungeon.turn.shown(row.id):
        end = partial(tab.do, partial(dungeon_fights.end_condition, id=row.id))
        offers.append(PromptItem(end, "e", "End an effect"))
    if warrior:
        offers.append(tab_offer(tab, "$", "Give or take gold", "gold"))
        offers.append(tab_offer(tab, "i", "Open the sheet", "sheet"))
    else:
        retype = partial(book.edit_profile, tab.runner, dungeon.monsters[row.id].group)
        offers.append(PromptItem(retype, "i", "Edit the profile"))
    return offers


async def change_wounds(tab: PlayTab, id: str, change: int) -> None:
    """Wound or heal a figure."""
    await tab.do(partial(dungeons.wound, id=id, change=change))


def _led(tab: PlayTab) -> list[ActionItem]:
    """The game's choices, after the blow of the warrior whose turn it is, if it is one's."""
    offers = for_choices(tab)
    first = next(tab.choices(), None)
    if first and first.kind == "attack":
        strike = partial(tab.do, dungeon_fights.take_turn)
        offers.insert(0, PromptItem(strike, text=turn_steps.step_words(dungeon_of(tab.runner))))
    return offers


def _for_tile(tab: PlayTab, dungeon: Dungeon, tile: int) -> list[ActionItem]:
    """The game's choices, and the GM's own tools. Those for another tile come first."""
    own: list[ActionItem] = []
    if tile in dungeon.living and tile != foes.fight_tile(dungeon):
        move = partial(tab.do, partial(dungeon_fights.move_fight, tile=tile))
        own.append(PromptItem(move, "a", "Fight the monsters here"))
    if scores.unsettled(dungeon, tile):
        own.append(tab_offer(tab, "s", "Treasure and traps", "take"))
    if any(one.built or one.unread for one in dungeon.encounters_on(tile)):
        own.append(tab_offer(tab, "e", "Type what the book says", "edit"))
    tools = [
        tab_offer(tab, "A", "Read all about it", "read"),
        tab_offer(tab, "E", "Show or hide the rolls", "rolls"),
        way_offer(tab),
    ]
    if dungeon.ending:
        tools.insert(0, tab_offer(tab, "N", "New dungeon", "new"))
    if tile == foes.fight_tile(dungeon):
        return followed_by(_led(tab), own + tools)
    return followed_by(own, _led(tab) + tools)
