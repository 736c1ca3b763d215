"""The monsters' phase: all their attacks are rolled at once, to be adjusted and accepted."""

from collections.abc import Sequence
from functools import partial

from gmscreen.app.dungeon import loot
from gmscreen.app.dungeon.presenter import dungeon_of
from gmscreen.app.table.figures import FigureRow
from gmscreen.app.table.prompt import Answer
from gmscreen.app.table.tab import TableTab
from gmscreen.dungeon import foes
from gmscreen.dungeon.play import profiles
from gmscreen.dungeon.play.onslaught import Order, shared_out
from gmscreen.dungeon.state import Dungeon, Scored
from gmscreen.session.actions import dungeon_fights

ACCEPT = ""
NOBODY = "nobody"
OTHER_WEAPON = "other weapon"


async def play(table: TableTab) -> None:
    """Show what the attacks would do, until the GM accepts them."""
    dungeon = dungeon_of(table.runner)
    orders = shared_out(dungeon)
    while True:
        action = partial(dungeon_fights.monsters_phase, orders=orders)
        deed = table.runner.session.decide(action).events[0]
        assert isinstance(deed, Scored), "a deed's first event is the deed itself"
        with table.showing(_outcomes(table.figures(), orders, deed)):
            chosen = await _ask_to_accept(table, orders, deed)
            if chosen == ACCEPT:
                break
            orders = await _adjusted(table, dungeon, orders, chosen)
    await table.runner.do(action)
    await loot.offer_if_cleared(table, dungeon)


def _outcomes(rows: Sequence[FigureRow], orders: Sequence[Order], deed: Scored) -> list[FigureRow]:
    """The warriors as they would stand, and each monster with its target's key."""
    keys = {row.id: row.key for row in rows}
    ordered = {order.monster: order for order in orders}
    shown = []
    for row in rows:
        left = deed.warriors[row.id].left if row.id in deed.warriors else row.left
        order = ordered.get(row.id)
        if left < row.left:
            shown.append(row._replace(left=left, dice="", conditions=(f"takes {row.left - left}",)))
        elif order and order.target:
            verb = "shoots" if order.shoots else "on"
            shown.append(row._replace(dice=f"{verb} {keys[order.target]}"))
        else:
            shown.append(row._replace(dice=""))
    return shown


async def _ask_to_accept(table: TableTab, orders: Sequence[Order], deed: Scored) -> str:
    keys = {row.id: row.key for row in table.figures()}
    answers = [Answer(ACCEPT, key) for key in ("enter", "full_stop", "space")]
    for order in orders:
        about = deed.details.get(order.monster, "Makes no attack of its own.")
        answers.append(Answer(order.monster, keys[order.monster], thing=order.monster, about=about))
    title = "Ambush!" if foes.ambushers(dungeon_of(table.runner)) else "Monsters' phase"
    return await table.ask(title, answers, [("enter", "accept"), ("a-z", "adjust"), ("↑↓", "dice")])


async def _adjusted(
    table: TableTab, dungeon: Dungeon, orders: Sequence[Order], id: str
) -> list[Order]:
    """The orders, with another target for one monster, or the other weapon for its group."""
    monster = dungeon.monsters[id]
    (old,) = (order for order in orders if order.monster == id)
    keys = [Answer(NOBODY, "x", "nobody")]
    if profiles.bow(monster.group):
        keys.append(Answer(OTHER_WEAPON, "tab", "all close in" if old.shoots else "all shoot"))
    warriors = [row for row in table.figures() if row.friendly and dungeon.warriors[row.id].left]
    title = f"{foes.numbered_name(monster)} attacks whom?"
    chosen = await table.ask_figure(title, warriors, keys=keys)
    if chosen == OTHER_WEAPON:
        return _with_other_weapon(dungeon, orders, old)
    new = old._replace(target="" if chosen == NOBODY else chosen)
    return [new if order == old else order for order in orders]


def _with_other_weapon(dungeon: Dungeon, orders: Sequence[Order], old: Order) -> list[Order]:
    """The orders, with one monster's whole group shooting if it did not, or else closing in."""
    group = dungeon.monsters[old.monster].group
    changed = []
    for order in orders:
        is_of_group = dungeon.monsters[order.monster].group == group
        changed.append(order._replace(shoots=not old.shoots) if is_of_group else order)
    return changed
