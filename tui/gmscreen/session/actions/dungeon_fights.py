"""Fighting in a dungeon, its treasure and traps, and its end. What is not given is asked."""

from collections.abc import Sequence

from gmscreen.base.errors import GmError
from gmscreen.dungeon import scores
from gmscreen.dungeon.pieces import TileTrap
from gmscreen.dungeon.play import magic, monster_attacks, picks, spoils, warrior_attacks
from gmscreen.dungeon.play.deed_in_progress import DeedInProgress
from gmscreen.dungeon.play.monster_attacks import Order
from gmscreen.dungeon.play.warriors import Spell, WarriorItem
from gmscreen.dungeon.state import DungeonDeed, tile_address
from gmscreen.session.actions.dungeons import TOPIC, begin_deed, current, done
from gmscreen.session.decisions import ActionContext, Decision


def strike(
    context: ActionContext, by: str = "", target: str = "", shoots: bool = False
) -> Decision:
    """One attack by a warrior, or all those of one monster."""
    doing = begin_deed(context)
    by = by or picks.attacker(doing)
    is_warrior = by in doing.warriors
    if is_warrior:
        doing.seat = by
    target = target or picks.defender(doing, by)
    doing.about = target if is_warrior else by
    shoots = picks.shoots(doing, by, shoots)
    if is_warrior:
        warrior_attacks.strike(doing, by, target, shoots)
    else:
        monster_attacks.single_attack(doing, Order(by, target, shoots))
    return done(context, doing.scored())


def monsters_phase(context: ActionContext, reviewed: bool = False) -> Decision:
    """All the monsters' attacks, or an ambush. The console rolls.

    If they are `reviewed`, the GM first sees what they would do, and can change their orders.
    """
    answers = context.answers._replace(thrown_by="console")
    doing = DeedInProgress(current(context), context.object, answers)
    orders = picks.orders(doing)
    monster_attacks.monsters_phase(doing, orders)
    if reviewed:
        picks.acceptance(doing, orders)
    return done(context, doing.scored())


def cast(
    context: ActionContext,
    by: str = "",
    what: Spell | WarriorItem | None = None,
    targets: Sequence[str] | None = None,
) -> Decision:
    """Cast a spell, or use up a potion or a scroll."""
    doing = begin_deed(context)
    doing.seat = by = by or picks.user(doing)
    what = what or picks.usable(doing, by)
    if targets is None:
        targets = picks.targets(doing, what)
    if isinstance(what, Spell):
        magic.cast(doing, by, what, targets)
    else:
        magic.use(doing, by, what, targets)
    return done(context, doing.scored())


def end_condition(context: ActionContext, id: str) -> Decision:
    """End one of a warrior's conditions early."""
    doing = begin_deed(context)
    condition = picks.condition(doing, id)
    doing.unmark(id, condition.state, condition.against)
    if condition.against:
        doing.mark(id, "unafraid", against=condition.against)
    doing.say(f"{doing.name(id)} is no longer {condition.state}.")
    return done(context, doing.scored())


def move_fight(context: ActionContext, tile: int) -> Decision:
    """Have the warriors face the monsters of another tile."""
    dungeon = current(context)
    if tile not in dungeon.living:
        raise GmError("There are no monsters on that tile.")
    moved = DungeonDeed(turn=dungeon.turn.but(tile=tile))
    return Decision(TOPIC, f"The fight is on tile {tile}", [moved], tile_address(tile))


def choose_loot(context: ActionContext, tile: int) -> Decision:
    """Deal with one of the treasures and traps of a tile."""
    id, avoided = picks.loot(begin_deed(context), tile)
    return settle(context, tile, id, avoided)


def settle(
    context: ActionContext, tile: int, id: str, avoided: bool = False, warrior: str | None = None
) -> Decision:
    """Take a treasure, or spring or avoid a trap.

    If the warrior is "", treasure is held in common, and a trap falls on one at random.
    """
    doing = begin_deed(context)
    thing = scores.lying_on(doing.dungeon, tile, id)
    if isinstance(thing, TileTrap) and avoided:
        return done(context, DungeonDeed(text=f"{thing.name}: found and avoided.", settled=(id,)))
    if isinstance(thing, TileTrap):
        magic.spring(doing, thing, picks.victim(doing, thing) if warrior is None else warrior)
        return done(context, doing.scored())
    taker = picks.taker(doing, thing) if warrior is None else warrior
    if not taker:
        return done(context, DungeonDeed(text=f"The warriors take: {thing}.", settled=(id,)))
    spoils.take(doing, thing, taker)
    return done(context, doing.scored())


def finish(context: ActionContext) -> Decision:
    """End the dungeon, with its reward if the objective is cleared."""
    doing = begin_deed(context)
    dungeon = doing.dungeon
    if not (dungeon.ending or scores.is_won(dungeon) or spoils.is_wiped_out(dungeon)):
        context.warn("The objective is not cleared, so there will be no reward.")
    roller = context.roller(dungeon.tree)
    ending = spoils.finish(doing, roller)
    rolled = dungeon.tree.difference(roller.finish(lambda address: False))
    return Decision(TOPIC, ending.text, [rolled, ending])
