"""A tile's treasure and traps."""

from collections.abc import Awaitable, Callable
from functools import partial

from gmscreen.app.dungeon.dice import do_with_dice
from gmscreen.app.dungeon.presenter import dungeon_of
from gmscreen.app.table.prompt import Answer, with_keys
from gmscreen.app.table.tab import TableTab
from gmscreen.dungeon import foes, scores
from gmscreen.dungeon.drawing import told
from gmscreen.dungeon.pieces import Trap, Treasure
from gmscreen.dungeon.play.spoils import next_finder
from gmscreen.dungeon.play.warriors import alive
from gmscreen.dungeon.state import Dungeon
from gmscreen.session.actions import dungeons


async def settle(table: TableTab, tile: int) -> None:
    """Ask which treasure is taken, or which trap is sprung or avoided."""
    answers: list[Answer[Callable[[], Awaitable[object]]]] = []
    for thing in scores.unsettled(dungeon_of(table.runner), tile):
        if isinstance(thing, Trap):
            avoid = partial(dungeons.settle, tile=tile, id=thing.id, avoided=True)
            spring = partial(_spring, table, tile, thing)
            answers.append(Answer(spring, text=f"Spring: {thing.name}", about=thing.effect))
            answers.append(Answer(partial(table.runner.do, avoid), text=f"Avoid: {thing.name}"))
        else:
            answers.append(Answer(partial(_offer, table, tile, thing), text=f"Take: {thing}"))
    if not answers:
        table.runner.say("This tile has no treasure or trap left.")
        return
    chosen = await table.ask(f"Tile {tile}", with_keys(answers))
    await chosen()


async def _spring(table: TableTab, tile: int, trap: Trap) -> None:
    living = [warrior.id for warrior in alive(dungeon_of(table.runner).warriors)]
    victim = ""
    if living and trap.harm and trap.harm.is_applied and trap.harm.targets:
        rows = [row for row in table.figures() if row.id in living]
        at_random = Answer("", "space", "at random")
        victim = await table.ask_figure("Who springs it?", rows, keys=[at_random])
    await do_with_dice(table, partial(dungeons.settle, tile=tile, id=trap.id, warrior=victim))


async def offer_if_cleared(table: TableTab, before: Dungeon) -> None:
    """If the fight has just been won, offer each treasure on its tile in turn."""
    dungeon = dungeon_of(table.runner)
    tile = foes.fight_tile(before)
    if tile not in before.living or not scores.is_clear(dungeon, tile) or not next_finder(dungeon):
        return
    for thing in scores.unsettled(dungeon, tile):
        if isinstance(thing, Treasure):
            await _offer(table, tile, thing)


async def _offer(table: TableTab, tile: int, treasure: Treasure) -> None:
    dungeon = dungeon_of(table.runner)
    finder = next_finder(dungeon)
    taker = ""
    if finder:
        rows = [row for row in table.figures() if row.friendly]
        rows = [row for row in rows if not dungeon.warriors[row.id].dead]
        rows.sort(key=lambda row: row.id != finder.id)
        keys = [Answer(finder.id, "space", "or enter: yes"), Answer("", "p", "in common")]
        title = f"{treasure} for {finder.name}?"
        (latest,) = told(dungeon, 1)
        taker = await table.ask_figure(title, rows, remark=latest.text, keys=keys)
    await table.runner.do(partial(dungeons.settle, tile=tile, id=treasure.id, warrior=taker))
