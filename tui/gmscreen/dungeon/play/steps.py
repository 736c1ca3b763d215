"""What the turn calls for next, so that the GM need not keep track of it."""

from typing import Literal

from gmscreen.dungeon import foes, scores
from gmscreen.dungeon.play import blows, turns
from gmscreen.dungeon.play.warriors import Warrior, alive, standing
from gmscreen.dungeon.state import Dungeon

Step = Literal["ambush", "power", "blow", "monsters", "loot", "door", "end", "new"]


def next_step(dungeon: Dungeon) -> Step:
    """The step that comes next, if everyone takes their turn."""
    if dungeon.ending:
        return "new"
    if dungeon.warriors and not alive(dungeon.warriors):
        return "end"
    if dungeon.warriors and dungeon.living:
        return _in_a_fight(dungeon)
    if scores.unsettled(dungeon, len(dungeon.tiles)):
        return "loot"
    if scores.is_won(dungeon) or not dungeon.closed_doors:
        return "end"
    return "door"


def _in_a_fight(dungeon: Dungeon) -> Step:
    if foes.ambushers(dungeon):
        return "ambush"
    if not standing(dungeon.warriors) or not turns.monsters_are_due(dungeon) or _just_met(dungeon):
        return "power"
    return "blow" if yet_to_strike(dungeon) else "monsters"


def _just_met(dungeon: Dungeon) -> bool:
    """Whether a door has been opened, and neither Power rolled nor a blow struck since."""
    if dungeon.turn.struck or dungeon.turn.kills:
        return False
    door_or_ambush = dungeon.story.last(2)
    arrivals = [entry for entry in door_or_ambush if isinstance(entry, str)]
    return bool(arrivals) and arrivals[-1] in dungeon.tiles


def yet_to_strike(dungeon: Dungeon) -> list[Warrior]:
    """Those who can still attack this turn: the first warrior leads, then by Initiative."""
    warriors = alive(dungeon.warriors)
    followers = sorted(warriors[1:], key=lambda warrior: -warrior.initiative)
    return [
        warrior
        for warrior in [*warriors[:1], *followers]
        if warrior.left
        and blows.attacks_left(warrior, dungeon.turn)
        and "asleep" not in dungeon.turn.states(warrior.id)
    ]


def is_mid_fight(dungeon: Dungeon) -> bool:
    """Whether blows have been struck, and monsters remain."""
    turn = dungeon.turn
    return bool(dungeon.living) and any((turn.struck, turn.kills, turn.facing))
