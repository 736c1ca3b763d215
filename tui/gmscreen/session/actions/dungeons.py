"""Exploring a dungeon and keeping its score."""

from collections.abc import Sequence
from dataclasses import replace

from gmscreen.base.errors import GmError
from gmscreen.base.frozen import Frozen
from gmscreen.dungeon import scores
from gmscreen.dungeon.drawing import scene_of
from gmscreen.dungeon.explore import LENGTH, POWER, Explorer, door_places
from gmscreen.dungeon.shapes import Doorway
from gmscreen.dungeon.state import Dungeon, DungeonBegun, Length, Scored, begin, tile_address
from gmscreen.dungeon.tile_key import door_name, telling
from gmscreen.rolling.overrides import Edit, Override
from gmscreen.rolling.tree import RollTree, source_of, within
from gmscreen.session.actions.context import ActionContext, Decision

TOPIC = "dungeon"


def current(context: ActionContext) -> Dungeon:
    """The open dungeon."""
    if dungeon := context.state.dungeon:
        return dungeon
    raise GmError("This session has no dungeon yet.")


def new(
    context: ActionContext,
    level: int = 1,
    length: Length = "standard",
    seed: int | None = None,
    explored: bool = False,
) -> Decision:
    """Begin a dungeon at its entrance, or explored up to its objective."""
    seed = context.next_seed(TOPIC) if seed is None else seed
    blank = begin(
        DungeonBegun(number=context.next_number(TOPIC), seed=seed, level=level, length=length)
    )
    explorer = Explorer(blank, context.roller(blank.tree))
    if explored:
        explorer.to_the_objective()
    focus = tile_address(len(explorer.tiles)) if explored else "door 0.1"
    return Decision(
        TOPIC,
        f"New dungeon: level {level}, {length}",
        [blank.begun, *blank.difference(explorer.finish())],
        focus,
        0,
    )


def open_door(context: ActionContext, id: str) -> Decision:
    """Open a door."""
    dungeon = current(context)
    if id not in dungeon.closed_doors:
        raise GmError("That door is not closed.")
    door = dungeon.doors[id]
    if any(
        encounter.locked for encounter in dungeon.encounters_on(door.tile)
    ) and not scores.is_clear(dungeon, door.tile):
        context.object("This door is locked. The key turns up when the room is cleared.")
    explorer = Explorer(dungeon, context.roller(dungeon.tree))
    explorer.open(id)
    later = explorer.finish()
    if number := later.doors[id].to:
        text = telling(later.encounters[tile_address(number)]).text
        return Decision(
            TOPIC, f"Tile {number}. {text}", dungeon.difference(later), tile_address(number)
        )
    bricked = Scored(text="The door opens on a brick wall.")
    return Decision(
        TOPIC,
        f"{door_name(door)} is bricked up",
        [*dungeon.difference(later), bricked],
        tile_address(door.tile),
    )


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
    return Decision(
        TOPIC,
        f"Explored up to tile {last}",
        dungeon.difference(explorer.finish()),
        tile_address(last),
    )


def move_door(context: ActionContext, id: str, doorway: Doorway) -> Decision:
    """Move an unopened door to another place on its tile."""
    dungeon = current(context)
    if doorway not in door_places(dungeon, id):
        raise GmError("The door cannot go there.")
    later = replace(dungeon, doors={**dungeon.doors, id: dungeon.doors[id].but(doorway=doorway)})
    return Decision(
        TOPIC, f"Moved a door of tile {dungeon.doors[id].tile}", dungeon.difference(later), id
    )


def power_phase(context: ActionContext, tile: int) -> Decision:
    """Roll the Power Phase, with the warriors on a tile."""
    dungeon = current(context)
    address = f"{POWER}/{len(dungeon.encounters) - len(dungeon.tiles) + 1}"
    explorer = Explorer(dungeon, context.roller(dungeon.tree))
    explorer.power_phase(address, tile)
    return Decision(
        TOPIC,
        telling(explorer.encounters[address]).text,
        dungeon.difference(explorer.finish()),
        address,
    )


def overridden(context: ActionContext, override: Override) -> tuple[RollTree, Sequence[Frozen]]:
    """The dungeon's rolls after an override, and the events that lead there."""
    dungeon, address = current(context), override.address
    explorer = Explorer(dungeon, context.roller(dungeon.tree, override))
    later = explorer.finish(explorer.redo(address))
    roll = dungeon.tree.rolls.get(address)
    settled = any(within(address, source_of(id)) for id in dungeon.settled)
    private = not settled and (
        address == LENGTH or bool({"trap", "treasure"} & set(address.split("/")))
    )
    if not (roll and roll.row.ask) and (not private or scene_of(later) != scene_of(dungeon)):
        context.object("The players have seen this.")
    marked = () if isinstance(override, Edit) else (*dungeon.wounds, *dungeon.settled)
    stale = tuple(sorted(id for id in marked if within(source_of(id), address)))
    return later.tree, [*dungeon.difference(later), *([Scored(forgotten=stale)] if stale else [])]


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
    if not gold or scores.gold(current(context)) + gold < 0:
        raise GmError(f"The warriors have {scores.gold(current(context))} gold.")
    return _scored(
        Scored(
            text=f"The warriors {'gain' if gold > 0 else 'give up'} {abs(gold)} gold.", gold=gold
        )
    )
