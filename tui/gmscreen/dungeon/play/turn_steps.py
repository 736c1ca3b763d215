"""What the turn calls for next, so that the GM need not keep track of it."""

from typing import Literal

from gmscreen.dungeon import foes, scores
from gmscreen.dungeon.play import phases, warrior_attacks
from gmscreen.dungeon.play.spoils import is_wiped_out
from gmscreen.dungeon.play.warriors import Warrior, alive, standing
from gmscreen.dungeon.state import Dungeon, Monster

TurnStep = Literal["ambush", "power", "blow", "monsters", "loot", "door", "end"]

STEP_WORDS: dict[TurnStep, str] = {
    "ambush": "Roll the ambush",
    "power": "Roll Power",
    "monsters": "Monsters' phase",
    "loot": "Treasure and traps",
    "door": "Open the next door",
    "end": "End the dungeon",
}


def step_words(dungeon: Dungeon) -> str:
    """The next step in a few words."""
    step = next_step(dungeon)
    return f"{yet_to_strike(dungeon)[0].name} attacks" if step == "blow" else STEP_WORDS[step]


def next_step(dungeon: Dungeon) -> TurnStep:
    """The step that comes next, if everyone takes their turn."""
    if is_wiped_out(dungeon):
        return "end"
    if dungeon.warriors and dungeon.living:
        return _in_a_fight(dungeon)
    if scores.unsettled(dungeon, len(dungeon.tiles)):
        return "loot"
    if scores.is_won(dungeon) or not dungeon.closed_doors:
        return "end"
    return "door"


def _in_a_fight(dungeon: Dungeon) -> TurnStep:
    if foes.ambushers(dungeon):
        return "ambush"
    if not standing(dungeon.warriors) or not phases.monsters_are_due(dungeon) or _just_met(dungeon):
        return "power"
    return "blow" if yet_to_strike(dungeon) else "monsters"


def _just_met(dungeon: Dungeon) -> bool:
    """Whether a door has been opened, and neither Power rolled nor a blow struck since."""
    return dungeon.has_just_entered and not (dungeon.turn.struck or dungeon.turn.kills)


def yet_to_strike(dungeon: Dungeon) -> list[Warrior]:
    """Those who can still attack this turn: the first warrior leads, then by Initiative."""
    warriors = alive(dungeon.warriors)
    followers = sorted(warriors[1:], key=lambda warrior: -warrior.initiative)
    return [
        warrior
        for warrior in [*warriors[:1], *followers]
        if warrior.left
        and warrior_attacks.attacks_left(warrior, dungeon.turn)
        and "asleep" not in dungeon.turn.states(warrior.id)
    ]


def foes_of(warrior: Warrior, dungeon: Dungeon) -> list[Monster]:
    """Whom a warrior can attack, the likeliest first.

    That is the last one struck, then those who attack that warrior, then the weakest.
    """

    def remoteness(monster: Monster) -> tuple[bool, bool, int]:
        is_last = dungeon.turn.targets.get(warrior.id) == monster.id
        return not is_last, dungeon.turn.facing.get(monster.id) != warrior.id, monster.left

    return sorted(foes.on_the_tile(dungeon), key=remoteness)
