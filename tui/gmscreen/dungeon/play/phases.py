"""The end of a turn, and the Power of the next."""

from gmscreen.base.words import counted, listed
from gmscreen.dungeon import foes
from gmscreen.dungeon.play import monster_profiles, rules
from gmscreen.dungeon.play.deed_in_progress import DeedInProgress
from gmscreen.dungeon.play.warriors import alive
from gmscreen.dungeon.state import POWER, Dungeon, Monster

EXPLORATION = "Exploration"


def power_left(dungeon: Dungeon) -> int:
    """What remains of this turn's Power."""
    roll = dungeon.tree.rolls.get(f"{POWER}/{dungeon.turn_number}")
    return max(0, roll.total - dungeon.turn.power_spent) if roll else 0


def monsters_are_due(dungeon: Dungeon) -> bool:
    """Whether they have an ambush or their phase still to come."""
    return phase(dungeon) != EXPLORATION


def phase(dungeon: Dungeon) -> str:
    """Whose phase it is."""
    if foes.ambushers(dungeon):
        return "Ambush"
    if dungeon.turn.monsters_done or not foes.in_the_fight(dungeon):
        return EXPLORATION
    return "Warriors"


def against_ending(dungeon: Dungeon) -> str:
    """Who would die if the turn ended now, in words, or ""."""
    names = listed(warrior.name for warrior in alive(dungeon.warriors) if not warrior.left)
    return names and f"At 0 Wounds, {names} will die unless healed before this turn ends."


def end_turn(doing: DeedInProgress) -> None:
    """Those at 0 Wounds die, poison works, and monsters regenerate or run."""
    down = [warrior for warrior in alive(doing.warriors) if not warrior.left]
    for warrior in down:
        doing.put(warrior.but(dead=True))
        doing.say(f"{warrior.name} dies.")
    for warrior in alive(doing.warriors):
        if "poisoned" in doing.turn.states(warrior.id):
            doing.say(f"Poison: {doing.change_warrior(warrior.id, -1)}")
    groups: dict[str, list[Monster]] = {}
    for monster in foes.in_the_fight(doing.dungeon):
        groups.setdefault(monster.group.id, []).append(monster)
    for monsters in groups.values():
        if not _run_away(doing, monsters):
            _regenerate(doing, monsters)
    doing.turn = doing.turn.next()


def _run_away(doing: DeedInProgress, monsters: list[Monster]) -> bool:
    group = monsters[0].group
    if not monster_profiles.traits_of(group).breaks or group.id not in doing.turn.bereaved:
        return False
    die = doing.test(f"{group.id}/break", f"{group.name}: Break")
    if not rules.runs_away(die, len(monsters)):
        return False
    for monster in monsters:
        doing.remove(monster)
    doing.say(f"Break ({die}): {counted(len(monsters), group.name)} fled, leaving no gold.")
    return True


def _regenerate(doing: DeedInProgress, monsters: list[Monster]) -> None:
    for monster in monsters:
        dice = monster_profiles.traits_of(monster.group).regenerate
        if dice and monster.left < monster.group.wounds:
            label = f"{foes.numbered_name(monster)} regenerates"
            healed = doing.test(f"{monster.id}/regenerate", label, f"{dice}D6")
            doing.say(f"Regenerate: {doing.change_monster(monster.id, healed)}")
