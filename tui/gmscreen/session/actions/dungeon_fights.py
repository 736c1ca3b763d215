"""Fighting in a dungeon, and bringing it to an end."""

from collections.abc import Sequence

from gmscreen.base.errors import GmError
from gmscreen.dungeon.play import blows, magic, onslaught, spoils
from gmscreen.dungeon.play.doing import Doing
from gmscreen.dungeon.play.onslaught import Order
from gmscreen.dungeon.play.turn import Condition
from gmscreen.dungeon.play.warriors import Item, Spell
from gmscreen.dungeon.state import Scored, tile_address
from gmscreen.rolling.roller import Throws
from gmscreen.session.actions.context import ActionContext, Decision
from gmscreen.session.actions.dungeons import TOPIC, begin_deed, current, done


def strike(
    context: ActionContext, by: str, target: str, shoots: bool = False, typed: Throws | None = None
) -> Decision:
    """One attack by a warrior, or all those of one monster."""
    doing = begin_deed(context, typed)
    if by in doing.warriors:
        blows.strike(doing, by, target, shoots)
    else:
        onslaught.single_attack(doing, Order(by, target, shoots))
    return done(context, doing.scored())


def monsters_phase(context: ActionContext, orders: Sequence[Order] | None = None) -> Decision:
    """All the monsters' attacks, or an ambush, as ordered or else shared out. The console rolls."""
    dungeon = current(context)
    doing = Doing(dungeon, context.object)
    onslaught.monsters_phase(doing, onslaught.shared_out(dungeon) if orders is None else orders)
    return done(context, doing.scored())


def cast(
    context: ActionContext,
    by: str,
    what: Spell | Item,
    targets: Sequence[str] = (),
    typed: Throws | None = None,
) -> Decision:
    """Cast a spell, or use up a potion or a scroll."""
    doing = begin_deed(context, typed)
    if isinstance(what, Spell):
        magic.cast(doing, by, what, targets)
    else:
        magic.use(doing, by, what, targets)
    return done(context, doing.scored())


def end_condition(context: ActionContext, condition: Condition) -> Decision:
    """End a warrior's condition early."""
    doing = begin_deed(context)
    doing.unmark(condition.figure, condition.state, condition.against)
    if condition.against:
        doing.mark(condition.figure, "unafraid", against=condition.against)
    doing.say(f"{doing.warrior(condition.figure).name} is no longer {condition.state}.")
    return done(context, doing.scored())


def move_fight(context: ActionContext, tile: int) -> Decision:
    """Have the warriors face the monsters of another tile."""
    dungeon = current(context)
    if tile not in dungeon.living:
        raise GmError("There are no monsters on that tile.")
    moved = Scored(turn=dungeon.turn.but(tile=tile))
    return Decision(TOPIC, f"The fight is on tile {tile}", [moved], tile_address(tile))


def finish(context: ActionContext) -> Decision:
    """End the dungeon, with its reward if the objective is cleared."""
    doing = begin_deed(context)
    tree = doing.dungeon.tree
    roller = context.roller(tree)
    ending = spoils.finish(doing, roller)
    rolled = tree.difference(roller.finish(lambda address: False))
    return Decision(TOPIC, ending.text, [rolled, ending])
