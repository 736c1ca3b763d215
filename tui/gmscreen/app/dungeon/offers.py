"""What can be done with the selected figure, door or tile, each with its key."""

from functools import partial

from gmscreen.app.dungeon import book, fighting, leading, loot
from gmscreen.app.dungeon.presenter import dungeon_of
from gmscreen.app.table.figures import FigureRow
from gmscreen.app.table.offers import (
    WOUNDING_HINT,
    Offer,
    healing,
    leaves_the_fight,
    tab_offer,
    wounding,
)
from gmscreen.app.table.prompt import Answer, with_keys
from gmscreen.app.table.tab import TableTab
from gmscreen.dungeon import foes, scores
from gmscreen.dungeon.play import steps, turns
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
            offers.append(_next_step(table, dungeon))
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
    if row.left and dungeon.warriors and table.monsters_about():
        offers.append(Answer(partial(fighting.attack_by, table, row.id), "a", "Attack someone"))
    if warrior and fighting.usables(warrior):
        offers.append(Answer(partial(fighting.cast_by, table, row.id), "c", "Cast or use"))
    if row.left:
        offers += wounding(row, change, "Down to 0" if warrior else "Kill")
    offers += healing(table, row, change, "Wounds")
    if warrior and dungeon.turn.shown(row.id):
        offers.append(Answer(partial(_end_condition, table, row.id), "e", "End an effect"))
    if warrior:
        offers.append(tab_offer(table, "$", "Give or take gold", "gold"))
        offers.append(tab_offer(table, "i", "Open the sheet", "sheet"))
    else:
        retype = partial(book.edit_profile, table.runner, dungeon.monsters[row.id].group)
        offers.append(Answer(retype, "i", "Edit the profile"))
    return offers


async def change_wounds(table: TableTab, id: str, change: int) -> None:
    """Wound or heal a figure, and offer the treasure if that ends the fight."""
    before = dungeon_of(table.runner)
    await table.runner.do(partial(dungeons.wound, id=id, change=change))
    if id not in [row.id for row in table.figures()]:
        table.action_deselect()
    await loot.offer_if_cleared(table, before)


async def _end_condition(table: TableTab, id: str) -> None:
    conditions = dungeon_of(table.runner).turn.shown(id)
    answers = [Answer(one, text=str(one)) for one in conditions]
    condition = await table.ask("End which?", with_keys(answers))
    await table.runner.do(partial(dungeon_fights.end_condition, condition=condition))


async def is_leaving(table: TableTab) -> bool:
    """Ask whether a fight is to be left for a door. If not, its next step is taken."""
    return await leaves_the_fight(table, _next_step(table, dungeon_of(table.runner)))


def _next_step(table: TableTab, dungeon: Dungeon) -> Offer:
    key, text, action = leading.shown(dungeon)
    if steps.next_step(dungeon) == "blow":
        striker = steps.yet_to_strike(dungeon)[0]
        return Answer(partial(fighting.attack_by, table, striker.id), key, text)
    return tab_offer(table, key, text, action)


def _for_tile(table: TableTab, dungeon: Dungeon, tile: int) -> list[Offer]:
    """The next step of the turn comes first."""
    offers: list[Offer] = []
    if tile in dungeon.living and tile != foes.fight_tile(dungeon):
        move = partial(table.runner.do, partial(dungeon_fights.move_fight, tile=tile))
        offers.append(Answer(move, "a", "Fight the monsters here"))
    elif dungeon.living:
        offers.append(tab_offer(table, "a", "Attack", "attack"))
        if turns.monsters_are_due(dungeon):
            offers.append(tab_offer(table, ".", "Monsters' phase", "end_round"))
    if any(map(fighting.usables, dungeon.warriors.values())):
        offers.append(tab_offer(table, "c", "Cast or use", "cast"))
    if scores.unsettled(dungeon, tile):
        offers.append(tab_offer(table, "s", "Treasure and traps", "take"))
    if any(one.built or one.unread for one in dungeon.encounters_on(tile)):
        offers.append(tab_offer(table, "e", "Type what the book says", "edit"))
    if dungeon.closed_doors:
        offers.append(tab_offer(table, "o", "Choose a door", "choose_way"))
    offers.append(tab_offer(table, "w", "Roll Power", "power"))
    if not dungeon.ending:
        offers.append(tab_offer(table, "!", "End the dungeon", "goal"))
    offers.append(tab_offer(table, "A", "Read all about it", "read"))
    offers.append(tab_offer(table, "E", "Show or hide the rolls", "rolls"))
    if not dungeon.living and tile != len(dungeon.tiles):
        return offers
    step = _next_step(table, dungeon)
    return [step, *(offer for offer in offers if offer.key != step.key)]
