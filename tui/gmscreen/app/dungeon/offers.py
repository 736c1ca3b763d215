"""What can be done with the selected figure, door or tile, each with its key."""

from functools import partial

from gmscreen.app.dungeon import book
from gmscreen.app.dungeon.presenter import dungeon_of
from gmscreen.app.table.figures import FigureRow
from gmscreen.app.table.offers import (
    WOUNDING_HINT,
    Offer,
    followed_by,
    for_choices,
    healing,
    tab_offer,
    wounding,
)
from gmscreen.app.table.prompt import Answer
from gmscreen.app.table.tab import TableTab
from gmscreen.dungeon import foes, scores
from gmscreen.dungeon.play import picks, steps
from gmscreen.dungeon.state import Dungeon
from gmscreen.dungeon.tile_key import door_name
from gmscreen.session.actions import dungeon_fights, dungeons


async def offer(table: TableTab, tile: int) -> None:
    """List what can be done with the selection, which is on a tile, and do what the GM chooses."""
    dungeon = dungeon_of(table.runner)
    thing = table.selection.thing
    rows = [row for row in table.figures() if row.id == thing]
    hints = [("↑↓ enter", "choose")]
    if rows:
        title = rows[0].name
        offers = _for_figure(table, dungeon, rows[0])
        if rows[0].left:
            hints.append(WOUNDING_HINT)
        if dungeon.living and dungeon.warriors:
            offers = followed_by(offers, _led(table)[:1])
    elif thing in dungeon.closed_doors:
        title = door_name(dungeon.doors[thing])
        offers = [tab_offer(table, "space", "Open", "open"), tab_offer(table, "m", "Move", "move")]
    else:
        title = f"Tile {tile}" if tile else "The entrance"
        offers = _for_tile(table, dungeon, tile)
    chosen = await table.ask(title, offers, hints)
    await chosen()


def _for_figure(table: TableTab, dungeon: Dungeon, row: FigureRow) -> list[Offer]:
    warrior = dungeon.warriors.get(row.id)
    change = partial(change_wounds, table, row.id)
    offers: list[Offer] = []
    if row.left and dungeon.warriors and dungeon.living:
        strike = partial(table.do, partial(dungeon_fights.strike, by=row.id))
        offers.append(Answer(strike, "a", "Attack someone"))
    if warrior and picks.usables(warrior):
        cast = partial(table.do, partial(dungeon_fights.cast, by=row.id))
        offers.append(Answer(cast, "c", "Cast or use"))
    if row.left:
        offers += wounding(row, change, "Down to 0" if warrior else "Kill")
    offers += healing(table, row, change, "Wounds")
    if warrior and dungeon.turn.shown(row.id):
        end = partial(table.do, partial(dungeon_fights.end_condition, id=row.id))
        offers.append(Answer(end, "e", "End an effect"))
    if warrior:
        offers.append(tab_offer(table, "$", "Give or take gold", "gold"))
        offers.append(tab_offer(table, "i", "Open the sheet", "sheet"))
    else:
        retype = partial(book.edit_profile, table.runner, dungeon.monsters[row.id].group)
        offers.append(Answer(retype, "i", "Edit the profile"))
    return offers


async def change_wounds(table: TableTab, id: str, change: int) -> None:
    """Wound or heal a figure."""
    await table.do(partial(dungeons.wound, id=id, change=change))


def _led(table: TableTab) -> list[Offer]:
    """The game's choices, after the blow of the warrior whose turn it is, if it is one's."""
    offers = for_choices(table)
    first = next(table.choices(), None)
    if first and first.kind == "attack":
        strike = partial(table.do, partial(dungeon_fights.strike, by=first.seat))
        offers.insert(0, Answer(strike, text=steps.step_words(dungeon_of(table.runner))))
    return offers


def _for_tile(table: TableTab, dungeon: Dungeon, tile: int) -> list[Offer]:
    """The game's choices, and the GM's own tools. Those for another tile come first."""
    own: list[Offer] = []
    if tile in dungeon.living and tile != foes.fight_tile(dungeon):
        move = partial(table.do, partial(dungeon_fights.move_fight, tile=tile))
        own.append(Answer(move, "a", "Fight the monsters here"))
    if scores.unsettled(dungeon, tile):
        own.append(tab_offer(table, "s", "Treasure and traps", "take"))
    if any(one.built or one.unread for one in dungeon.encounters_on(tile)):
        own.append(tab_offer(table, "e", "Type what the book says", "edit"))
    tools = [
        tab_offer(table, "A", "Read all about it", "read"),
        tab_offer(table, "E", "Show or hide the rolls", "rolls"),
    ]
    if dungeon.ending:
        tools.insert(0, tab_offer(table, "N", "New dungeon", "new"))
    if tile == foes.fight_tile(dungeon):
        return followed_by(_led(table), own + tools)
    return followed_by(own, _led(table) + tools)
