"""Exploring a dungeon and keeping its score."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce

from gmscreen.base.errors import GmError
from gmscreen.base.frozen import Frozen
from gmscreen.base.ways import WayToPlay, way_news
from gmscreen.dungeon import book, foes, scores
from gmscreen.dungeon.doorways import door_places
from gmscreen.dungeon.explore import Explorer
from gmscreen.dungeon.floor_plan import scene_of
from gmscreen.dungeon.miniatures import Collection
from gmscreen.dungeon.pieces import Group, TileTrap, Treasure
from gmscreen.dungeon.play import phases, spoils
from gmscreen.dungeon.play.deed_in_progress import DeedInProgress
from gmscreen.dungeon.play.kit import box_party, rested
from gmscreen.dungeon.play.warriors import Warrior, alive
from gmscreen.dungeon.shapes import Doorway
from gmscreen.dungeon.state import (
    ENTRANCE_DOOR,
    POWER,
    SPOILS,
    Dungeon,
    DungeonBegun,
    DungeonDeed,
    DungeonEvent,
    Explored,
    Length,
    begin,
    fold,
    tile_address,
)
from gmscreen.dungeon.tile_key import door_name, telling
from gmscreen.rolling.overrides import Edit, Override
from gmscreen.rolling.profiles import Profile
from gmscreen.rolling.roller import Roller
from gmscreen.rolling.tree import RollTree, source_of, within
from gmscreen.session.actions.known import Known, guard
from gmscreen.session.decisions import ActionContext, Decision

TOPIC = "dungeon"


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
    miniatures: Collection | None = None,
    way: WayToPlay = "score",
) -> Decision:
    """Begin a dungeon at its entrance, or explored up to its objective."""
    if seed is None:
        seed = context.next_seed(TOPIC)
    begun = DungeonBegun(number=context.next_number(TOPIC), seed=seed, level=level, length=length)
    blank = begin(begun)
    stocked = replace(blank, miniatures=miniatures or context.game_data.miniatures)
    explorer = Explorer(stocked, context.roller(blank.tree))
    focus = ENTRANCE_DOOR
    if explored:
        explorer.to_the_objective()
        focus = tile_address(len(explorer.tiles))
    arrival = DungeonDeed(warriors=_setting_out(context, seed), way=way)
    events = [begun, *blank.difference(explorer.finish()), arrival]
    return Decision(TOPIC, f"New dungeon: level {level}, {length}", events, focus, 0)


def _setting_out(context: ActionContext, seed: int) -> dict[str, Warrior]:
    """The survivors, with what they had in common shared out. Failing any, the four of the box."""
    last = context.state.dungeon
    warriors = context.state.warriors or box_party(seed)
    if not alive(warriors):
        return box_party(seed)
    if last and (scores.common_gold(last) or scores.common_things(last)):
        warriors = {**warriors, **spoils.share_out(replace(last, warriors=warriors)).warriors}
    return {warrior.id: rested(warrior, seed) for warrior in alive(warriors)}


def open_door(context: ActionContext, id: str) -> Decision:
    """Open a door."""
    dungeon = current(context)
    if id not in dungeon.closed_doors:
        raise GmError("That door is not closed.")
    door = dungeon.doors[id]
    if scores.is_locked(dungeon, id):
        context.object("This door is locked. The key turns up when the room is cleared.")
    explorer = Explorer(dungeon, context.roller(dungeon.tree))
    explorer.open(id)
    later = explorer.finish()
    events = dungeon.difference(later)
    number = later.doors[id].to
    if not number:
        events.append(DungeonDeed(text="The door opens on a brick wall."))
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
    """End the turn, and roll the next one's Power Phase. An event joins a fight, or else a tile."""
    doing = begin_deed(context)
    if tile > len(doing.dungeon.tiles):
        raise GmError(f"There is no tile {tile}.")
    if doing.dungeon.living:
        tile = foes.fight_tile(doing.dungeon)
    context.warn(phases.against_ending(doing.dungeon))
    phases.end_turn(doing)
    dungeon, ending = _played(context, doing.scored().but(ends_turn=True))
    address = f"{POWER}/{dungeon.turn_number + 1}"
    explorer = Explorer(dungeon, context.roller(dungeon.tree))
    explorer.power_phase(address, tile)
    label = " ".join([*doing.said, telling(explorer.encounters[address]).text])
    return Decision(TOPIC, label, [*ending, *dungeon.difference(explorer.finish())], address)


def overridden(context: ActionContext, override: Override) -> tuple[RollTree, Sequence[Frozen]]:
    """The dungeon's rolls after an override, and the events that lead there."""
    dungeon = current(context)
    if within(override.address, SPOILS):
        raise GmError("Treasure that was won stays as drawn. Change it on a warrior's sheet (i).")
    explorer = Explorer(dungeon, context.roller(dungeon.tree, override))
    scope = explorer.redo(override.address)
    later = explorer.finish(scope)
    events = dungeon.difference(later)
    if not isinstance(override, Edit):
        scored = (*dungeon.wounds, *dungeon.settled)
        stale = sorted(id for id in scored if within(source_of(id), override.address))
        if stale:
            events.append(DungeonDeed(forgotten=tuple(stale)))
    if not _is_from_the_book(dungeon, override):
        agree_to(context, events)
    return later.tree, events


def _is_from_the_book(dungeon: Dungeon, override: Override) -> bool:
    """Whether the GM is typing the monsters that a roll sent them to look up, which is play."""
    if not isinstance(override, Edit):
        return False
    is_asked = bool(dungeon.tree.rolls[override.address].row.ask)
    return is_asked or book.is_built_and_unfought(dungeon, override.address)


def agree_to(context: ActionContext, events: Sequence[DungeonEvent]) -> None:
    """Ask first if some events, which are no deed of play, change what the players know."""
    dungeon = current(context)
    guard(context, _known, dungeon, reduce(fold, events, dungeon))


def _known(dungeon: Dungeon) -> Known:
    parts = {}
    dealt_with: list[TileTrap | Treasure] = []
    for address, encounter in dungeon.encounters.items():
        kind = "tile" if address in dungeon.tiles else "Power Phase"
        parts[f"{kind} {address.rpartition('/')[2]}"] = telling(encounter)
        things: list[TileTrap | Treasure] = [*encounter.traps, *encounter.treasure]
        dealt_with += (thing for thing in things if thing.id in dungeon.settled)
    rest = scene_of(dungeon), dealt_with, set(dungeon.wounds)
    return Known(parts, rest, partial(_alive, dungeon))


def _alive(dungeon: Dungeon) -> dict[tuple[str, str], bool]:
    return {(one.id, foes.numbered_name(one)): one.left > 0 for one in dungeon.monsters.values()}


def change_way(context: ActionContext, way: WayToPlay) -> Decision:
    """Go on in another way to play."""
    return done(context, DungeonDeed(text=way_news(way), way=way))


def begin_deed(context: ActionContext) -> DeedInProgress:
    """A deed in the open dungeon."""
    return DeedInProgress(current(context), context.object, context.answers)


def _played(context: ActionContext, deed: DungeonDeed) -> tuple[Dungeon, list[Frozen]]:
    """The dungeon after a deed, and the events: any monsters that it clears leave a card."""
    dungeon = fold(current(context), deed)
    cleared = spoils.just_cleared(dungeon, deed)
    if not cleared:
        return dungeon, [deed]
    roller = Roller(dungeon.tree, context.game_data.library)
    won = spoils.draw_cards(dungeon, cleared, roller)
    rolled = dungeon.tree.difference(roller.finish(lambda address: False))
    return fold(fold(dungeon, rolled), won), [deed, rolled, won]


def done(context: ActionContext, deed: DungeonDeed) -> Decision:
    """A deed as an action."""
    _, events = _played(context, deed)
    return Decision(TOPIC, deed.text, events)


def wound(context: ActionContext, id: str, change: int) -> Decision:
    """Wound or heal a monster or a warrior. The gold for such a kill goes to the common purse."""
    doing = begin_deed(context)
    if id in doing.warriors:
        warrior = doing.warrior(id)
        _refuse_no_change(warrior.name, warrior.left, warrior.wounds, change, "down")
        if warrior.dead:
            context.object(f"{warrior.name} is dead.")
        doing.say(doing.change_warrior(id, change))
    else:
        monster = doing.monster(id)
        name = f"That {monster.group.name}"
        _refuse_no_change(name, monster.left, monster.group.wounds, change, "dead")
        doing.say(doing.change_monster(id, change))
    return done(context, doing.scored())


def _refuse_no_change(name: str, left: int, full: int, change: int, at_zero: str) -> None:
    if left == max(0, min(left + change, full)):
        raise GmError(f"{name} is {'unhurt' if change > 0 else at_zero} already.")


def change_gold(context: ActionContext, gold: int) -> Decision:
    """Add to the common purse, or take from it."""
    held = scores.common_gold(current(context))
    if not gold or held + gold < 0:
        raise GmError(f"The warriors have {held} gold in common.")
    verb = "gain" if gold > 0 else "give up"
    return done(context, DungeonDeed(text=f"The warriors {verb} {abs(gold)} gold.", gold=gold))


def restock(context: ActionContext) -> Decision:
    """Play on with the miniatures that are owned now. Monsters already met stay."""
    waits = current(context).objective_waits
    event = Explored(miniatures=context.game_data.miniatures, objective_waits=waits)
    return Decision(TOPIC, "Changed the dungeon's miniatures", [event])


def set_profile(context: ActionContext, name: str, profile: Profile) -> Decision:
    """Give a profile to the monsters of a name, in each group that is still unbeaten."""
    dungeon = current(context)
    unbeaten = {one.group.id for one in dungeon.monsters.values() if one.left}

    def changed(group: Group) -> Group:
        if group.name != name or group.id not in unbeaten:
            return group
        return group.but(name=profile.name, profile=profile)

    encounters = {}
    for address, encounter in dungeon.encounters.items():
        groups = tuple(map(changed, encounter.groups))
        if groups != encounter.groups:
            encounters[address] = encounter.but(groups=groups)
    event = Explored(encounters=encounters, objective_waits=dungeon.objective_waits)
    slain = {
        one.id: changed(one.group).wounds
        for one in dungeon.monsters.values()
        if not one.left and changed(one.group) != one.group
    }
    stay_dead = DungeonDeed(wounds=slain, gone=tuple(sorted(dungeon.gone & slain.keys())))
    agree_to(context, [event, stay_dead])
    return Decision(TOPIC, f"Changed the profile of {profile.name}", [event, stay_dead])
