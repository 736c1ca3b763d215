"""Exploring a dungeon and keeping its score."""

from collections.abc import Sequence
from dataclasses import replace

from gmscreen.base.errors import GmError
from gmscreen.base.frozen import Frozen
from gmscreen.dungeon import scores
from gmscreen.dungeon.doors import door_places
from gmscreen.dungeon.drawing import scene_of
from gmscreen.dungeon.explore import LENGTH, POWER, Explorer
from gmscreen.dungeon.shapes import Doorway
from gmscreen.dungeon.state import (
    ENTRANCE_DOOR,
    Dungeon,
    DungeonBegun,
    Length,
    Scored,
    begin,
    tile_address,
)
from gmscreen.dungeon.tile_key import door_name, telling
from gmscreen.rolling.overrides import Edit, Override
from gmscreen.rolling.tree import RollTree, source_of, within
from gmscreen.session.actions.context import ActionContext, Decision

TOPIC = "dungeon"
SECRET_SEGMENTS = frozenset({"trap", "treasure"})


def current(context: ActionContext) -> Dungeon:
    """The open dungeon."""
    dungeon = context.state.dungeon
    if dungeon is None:
        raise GmError("This session has no dungeon yet.")
    return dungeon


def new(
    context: ActionContext,
    level: int = 1,
    length: Length = "standard",
    seed: int | None = None,
    explored: bool = False,
) -> Decision:
    """Begin a dungeon at its entrance, or explored up to its objective."""
    if seed is None:
        seed = context.next_seed(TOPIC)
    begun = DungeonBegun(number=context.next_number(TOPIC), seed=seed, level=level, length=length)
    blank = begin(begun)
    explorer = Explorer(blank, context.roller(blank.tree))
    focus = ENTRANCE_DOOR
    if explored:
        explorer.to_the_objective()
        focus = tile_address(len(explorer.tiles))
    events = [begun, *blank.difference(explorer.finish())]
    return Decision(TOPIC, f"New dungeon: level {level}, {length}", events, focus, 0)


def open_door(context: ActionContext, id: str) -> Decision:
    """Open a door."""
    dungeon = current(context)
    if id not in dungeon.closed_doors:
        raise GmError("That door is not closed.")
    door = dungeon.doors[id]
    has_lock = any(encounter.locked for encounter in dungeon.encounters_on(door.tile))
    if has_lock and not scores.is_clear(dungeon, door.tile):
        context.object("This door is locked. The key turns up when the room is cleared.")
    explorer = Explorer(dungeon, context.roller(dungeon.tree))
    explorer.open(id)
    later = explorer.finish()
    events = dungeon.difference(later)
    number = later.doors[id].to
    if not number:
        events.append(Scored(text="The door opens on a brick wall."))
        return Decision(TOPIC, f"{door_name(door)} is bricked up", events, tile_address(door.tile))
    address = tile_address(number)
    text = telling(later.encounters[address]).text
    return Decision(TOPIC, f"Tile {number}. {text}", events, address)


def explore(context: ActionContext) -> Decision:
    """Open the newest door again and again, up to the objective."""
    dungeon = context.state.dungeon
    if dungeon is None:
        return new(context, explored=True)
    if dungeon.objective or not dungeon.closed_doors:
        raise GmError(scores.outcome(dungeon) or "The objective has been found.")
    explorer = Explorer(dungeon, context.roller(dungeon.tree))
    explorer.to_the_objective()
    last = len(explorer.tiles)
    events = dungeon.difference(explorer.finish())
    return Decision(TOPIC, f"Explored up to tile {last}", events, tile_address(last))


def move_door(context: ActionContext, id: str, doorway: Doorway) -> Decision:
    """Move an unopened door to another place on its tile."""
    dungeon = current(context)
    if doorway not in door_places(dungeon, id):
        raise GmError("The door cannot go there.")
    moved = dungeon.doors[id].but(doorway=doorway)
    later = replace(dungeon, doors={**dungeon.doors, id: moved})
    return Decision(TOPIC, f"Moved a door of tile {moved.tile}", dungeon.difference(later), id)


def power_phase(context: ActionContext, tile: int) -> Decision:
    """Roll the Power Phase, with the warriors on a tile."""
    dungeon = current(context)
    phases_so_far = len(dungeon.encounters) - len(dungeon.tiles)
    address = f"{POWER}/{phases_so_far + 1}"
    explorer = Explorer(dungeon, context.roller(dungeon.tree))
    explorer.power_phase(address, tile)
    label = telling(explorer.encounters[address]).text
    events = dungeon.difference(explorer.finish())
    return Decision(TOPIC, label, events, address)


def overridden(context: ActionContext, override: Override) -> tuple[RollTree, Sequence[Frozen]]:
    """The dungeon's rolls after an override, and the events that lead there."""
    dungeon = current(context)
    explorer = Explorer(dungeon, context.roller(dungeon.tree, override))
    scope = explorer.redo(override.address)
    later = explorer.finish(scope)
    if _players_have_seen(dungeon, later, override.address):
        context.object("The players have seen this.")
    events = dungeon.difference(later)
    if not isinstance(override, Edit):
        scored = (*dungeon.wounds, *dungeon.settled)
        stale = sorted(id for id in scored if within(source_of(id), override.address))
        if stale:
            events.append(Scored(forgotten=tuple(stale)))
    return later.tree, events


def _players_have_seen(dungeon: Dungeon, later: Dungeon, address: str) -> bool:
    """Whether the players know what an override changes. A roll to look up is still unknown."""
    roll = dungeon.tree.rolls.get(address)
    if roll and roll.row.ask:
        return False
    if any(within(address, source_of(id)) for id in dungeon.settled):
        return True
    is_secret = address == LENGTH or not SECRET_SEGMENTS.isdisjoint(address.split("/"))
    return not is_secret or scene_of(later) != scene_of(dungeon)


def _scored(score: Scored) -> Decision:
    return Decision(TOPIC, score.text, [score])


def wound(context: ActionContext, id: str, change: int) -> Decision:
    """Wound or heal a monster."""
    return _scored(scores.wound(current(context), id, change))


def settle(context: ActionContext, tile: int, id: str, avoided: bool = False) -> Decision:
    """Take a treasure, or spring or avoid a trap."""
    return _scored(scores.settle(current(context), tile, id, avoided))


def change_gold(context: ActionContext, gold: int) -> Decision:
    """Give or take gold."""
    held = scores.gold(current(context))
    if not gold or held + gold < 0:
        raise GmError(f"The warriors have {held} gold.")
    verb = "gain" if gold > 0 else "give up"
    return _scored(Scored(text=f"The warriors {verb} {abs(gold)} gold.", gold=gold))
