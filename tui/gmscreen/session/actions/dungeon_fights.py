"""Fighting in a dungeon, its treasure and traps, and its end. What is not given is asked."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from gmscreen.base.errors import GmError
from gmscreen.base.words import listed, mark_news, read_mark, tallied
from gmscreen.dungeon import foes, scores
from gmscreen.dungeon.pieces import TileTrap
from gmscreen.dungeon.play import magic, monster_attacks, picks, spoils, turn_steps, warrior_attacks
from gmscreen.dungeon.play.deed_in_progress import DeedInProgress
from gmscreen.dungeon.play.monster_attacks import Order
from gmscreen.dungeon.play.turn_state import DungeonCondition
from gmscreen.dungeon.play.warriors import Spell, WarriorItem, alive
from gmscreen.dungeon.state import DungeonDeed, tile_address
from gmscreen.rolling.questions import who_died
from gmscreen.session.actions.dungeons import (
    TOPIC,
    begin_deed,
    current,
    done,
    open_door,
    power_phase,
)
from gmscreen.session.decisions import ActionContext, ActionRun, Decision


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


def take_turn(context: ActionContext) -> Decision:
    """The warrior whose turn it is attacks, casts or holds back."""
    doing = begin_deed(context)
    by = picks.striker(doing)
    match picks.turn(doing, by):
        case picks.PASSES:
            warrior_attacks.hold_back(doing, by)
            return done(context, doing.scored())
        case picks.CASTS:
            return cast(context, by)
        case target:
            return strike(context, by, target)


def whole_phase(context: ActionContext) -> Decision:
    """The console rolls the monsters' phase, or else the warriors', after Power if that is due."""
    given = context.answers._replace(thrown_by="console")
    run = ActionRun(replace(context, answers=given), TOPIC)
    dungeon = current(context)
    if not dungeon.living or not alive(dungeon.warriors):
        raise GmError("There is no fight.")
    if turn_steps.next_step(dungeon) in ("ambush", "monsters"):
        return monsters_phase(context)
    if turn_steps.next_step(dungeon) == "power":
        run.do(partial(power_phase, tile=foes.fight_tile(dungeon)))
    tile = foes.fight_tile(dungeon)
    while tile in (dungeon := current(run.context)).living:
        if turn_steps.next_step(dungeon) != "blow":
            break
        warrior = turn_steps.yet_to_strike(dungeon)[0]
        target = turn_steps.foes_of(warrior, dungeon)[0]
        run.do(partial(strike, by=warrior.id, target=target.id))
    return run.decision()


def win(context: ActionContext) -> Decision:
    """The warriors have won the fight, however it went. Its gold goes to the common purse."""
    doing = begin_deed(context)
    monsters = foes.in_the_fight(doing.dungeon)
    if not monsters:
        raise GmError("There is no fight to win.")
    for monster in monsters:
        doing.change_monster(monster.id, -monster.left)
    gold = sum(monster.group.gold for monster in monsters if monster.id not in doing.dungeon.paid)
    names = listed(tallied(monster.group.name for monster in monsters))
    doing.say(f"Beaten: {names}, for {gold:,} gold." if gold else f"Beaten: {names}.")
    return done(context, doing.scored())


def open_way(context: ActionContext, id: str) -> Decision:
    """Open a door. With Reveal only, that says that the fight is over."""
    run = _after_the_fight(context)
    run.do(partial(open_door, id=id))
    return run.decision()


def go_on(context: ActionContext) -> Decision:
    """End the fight and open the newest door, unless that fight was for the objective."""
    run = _after_the_fight(context)
    dungeon = current(run.context)
    doors = [id for id in dungeon.closed_doors if not scores.is_locked(dungeon, id)]
    if doors and not (run.length and scores.is_won(dungeon)):
        run.do(partial(open_door, id=doors[0]))
    if not run.length:
        raise GmError("No door is left.")
    return run.decision()


def _after_the_fight(context: ActionContext) -> ActionRun:
    """With Reveal only, the monsters are beaten, and the treasure about is held in common."""
    run = ActionRun(context, TOPIC)
    dungeon = current(context)
    if dungeon.way != "reveal":
        return run
    while current(run.context).living:
        run.do(win)
    for tile in sorted({*dungeon.living, len(dungeon.tiles)}):
        for thing in scores.unsettled(current(run.context), tile):
            if not isinstance(thing, TileTrap):
                run.do(partial(settle, tile=tile, id=thing.id, warrior=""))
    return run


def mark(context: ActionContext, id: str, text: str) -> Decision:
    """Put any mark on a figure. With no turns named, it lasts until a fight ends."""
    doing = begin_deed(context)
    words, turns = read_mark(text)
    marked = DungeonCondition(figure=id, state="marked", turns=turns, words=words)
    doing.turn = doing.turn.but(conditions=(*doing.turn.conditions, marked))
    doing.say(mark_news(doing.name(id), words, turns))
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
    """End one of a figure's conditions early."""
    doing = begin_deed(context)
    condition = picks.condition(doing, id)
    lasting = tuple(one for one in doing.turn.conditions if one is not condition)
    doing.turn = doing.turn.but(conditions=lasting)
    if condition.against:
        doing.mark(id, "unafraid", against=condition.against)
    doing.say(f"{doing.name(id)} is no longer {condition.words or condition.state}.")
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
    if dungeon.way == "reveal" and not dungeon.ending:
        names = {warrior.id: warrior.name for warrior in alive(doing.warriors)}
        for id in who_died(context.answers, names):
            doing.put(doing.warrior(id).but(left=0, dead=True))
            doing.say(f"{names[id]} fell on the way.")
    roller = context.roller(dungeon.tree)
    ending = spoils.finish(doing, roller)
    rolled = dungeon.tree.difference(roller.finish(lambda address: False))
    return Decision(TOPIC, ending.text, [rolled, ending])
