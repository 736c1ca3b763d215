"""A warrior's blow."""

from gmscreen.base.errors import GmError
from gmscreen.dungeon import foes
from gmscreen.dungeon.pieces import Group
from gmscreen.dungeon.play import monster_profiles, rules
from gmscreen.dungeon.play.deed_in_progress import DeedInProgress
from gmscreen.dungeon.play.turn_state import Turn
from gmscreen.dungeon.play.warriors import Warrior
from gmscreen.dungeon.state import Monster

TO_HIT = "hit"


def needed_by(warrior: Warrior, group: Group, turn: Turn, shoots: bool = False) -> int:
    """The least roll with which a warrior hits. An unknown Weapon Skill counts as their own."""
    states = turn.states(warrior.id, group.name)
    penalty = 0
    if "afraid" in states:
        penalty += rules.FEAR_PENALTY
    if "terrified" in states:
        penalty += rules.TERROR_PENALTY
    if "dazed" in states:
        penalty += 1
    if not any(item.magic for item in warrior.items):
        penalty += monster_profiles.traits_of(group).daemonic
    if shoots:
        return rules.modified(warrior.shooting, -penalty)
    return rules.modified(rules.to_hit(warrior.skill, group.stat("WS", warrior.skill)), -penalty)


def attacks_left(warrior: Warrior, turn: Turn) -> int:
    """How many more blows a warrior has this turn."""
    states = turn.states(warrior.id)
    attacks = warrior.attacks
    if "berserk" in states:
        attacks += 1
    if "confused" in states:
        attacks -= 1
    return max(0, attacks - turn.struck.get(warrior.id, 0))


def strike(doing: DeedInProgress, by: str, target: str, shoots: bool = False) -> None:
    """One attack, after any tests that it calls for."""
    warrior = doing.able(by)
    monster = doing.monster(target)
    name = foes.numbered_name(monster)
    if not monster.left:
        raise GmError(f"{name} is dead already.")
    if shoots and not warrior.bow:
        raise GmError(f"{warrior.name} has no bow.")
    if foes.ambushers(doing.dungeon):
        doing.object("The ambush comes first: a full stop (.) rolls it.")
    if not attacks_left(warrior, doing.turn):
        doing.object(f"{warrior.name} has no attack left this turn.")
    if not _gets_free(doing, warrior):
        _spend(doing, warrior, attacks_left(warrior, doing.turn))
        return
    doing.turn = doing.turn.but(targets={**doing.turn.targets, by: target})
    _test_nerve(doing, warrior, monster.group)
    _test_rage(doing, warrior)
    needed = needed_by(warrior, monster.group, doing.turn, shoots)
    die = doing.roll("1D6", TO_HIT, f"{warrior.name} needs {needed}+ to hit {name}").total
    verb = "hits" if die >= needed else "misses"
    doing.say(f"{warrior.name} {verb} {name} ({die}, needing {needed}).")
    if die >= needed and not _is_saved(doing, monster):
        _wound(doing, warrior, monster, shoots)
    is_death_blow = monster.left == monster.group.wounds and not doing.monster(target).left
    if not is_death_blow or shoots:
        _spend(doing, warrior, 1)
    elif len(foes.in_the_fight(doing.dungeon)) > 1:
        doing.say("A death-blow: swing on!")


def hold_back(doing: DeedInProgress, by: str) -> None:
    """A warrior makes no more attacks this turn."""
    warrior = doing.warrior(by)
    _spend(doing, warrior, attacks_left(warrior, doing.turn))
    doing.say(f"{warrior.name} strikes no blow.")


def _spend(doing: DeedInProgress, warrior: Warrior, attacks: int) -> None:
    struck = doing.turn.struck
    doing.turn = doing.turn.but(struck={**struck, warrior.id: struck.get(warrior.id, 0) + attacks})


def _strength(doing: DeedInProgress, warrior: Warrior) -> int:
    is_strong = "strong" in doing.turn.states(warrior.id)
    return warrior.strength + rules.SPELL_BONUS if is_strong else warrior.strength


def _gets_free(doing: DeedInProgress, warrior: Warrior) -> bool:
    if "webbed" not in doing.turn.states(warrior.id):
        return True
    die = doing.test("web", f"{warrior.name} against the web")
    if not rules.breaks_free(die, _strength(doing, warrior)):
        doing.say(f"{warrior.name} stays webbed ({die} + Strength, needing 7).")
        return False
    doing.say(f"{warrior.name} tears free of the web ({die}).")
    doing.unmark(warrior.id, "webbed")
    return True


def _test_nerve(doing: DeedInProgress, warrior: Warrior, group: Group) -> None:
    """Once a fight for each kind of monster."""
    traits = monster_profiles.traits_of(group)
    fear = traits.terror or traits.fear
    if not fear or doing.turn.states(warrior.id, group.name) & {"afraid", "terrified", "unafraid"}:
        return
    trait = f"Terror {fear}" if traits.terror else f"Fear {fear}"
    die = doing.test("fear", f"{warrior.name} against {trait}")
    if rules.keeps_nerve(die, warrior.level, fear):
        doing.mark(warrior.id, "unafraid", against=group.name)
        doing.say(f"{trait} is beaten ({die}).")
    elif traits.terror:
        doing.mark(warrior.id, "terrified", against=group.name)
        doing.say(f"{trait} ({die}): -{rules.TERROR_PENALTY} to hit.")
    else:
        doing.mark(warrior.id, "afraid", against=group.name)
        doing.say(f"{trait} ({die}): -{rules.FEAR_PENALTY} to hit.")


def _test_rage(doing: DeedInProgress, warrior: Warrior) -> None:
    """Once a turn."""
    if not warrior.berserker or doing.turn.states(warrior.id) & {"berserk", "calm"}:
        return
    die = doing.test("berserk", f"{warrior.name} goes berserk")
    is_berserk = rules.goes_berserk(die, doing.turn.kills.get(warrior.id, 0))
    doing.mark(warrior.id, "berserk" if is_berserk else "calm", turns=1)
    if is_berserk:
        doing.say(f"Berserk ({die}): +1 Attack.")
    elif die == 1:
        doing.say("Wild swings (1): take 1 Wound off each warrior beside him.")


def _is_saved(doing: DeedInProgress, monster: Monster) -> bool:
    for name, needed in monster_profiles.saves(monster.group).items():
        die = doing.test(name, f"{name} {needed}+")
        if die >= needed:
            doing.say(f"{name} {needed}+ cancels it ({die}).")
            return True
    return False


def _wound(doing: DeedInProgress, warrior: Warrior, monster: Monster, shoots: bool) -> None:
    if shoots:
        dice = doing.roll("1D6", "damage", "A hit. Damage").total
        strength = warrior.bow
    else:
        dice = _damage_dice(doing, warrior)
        strength = _strength(doing, warrior) + sum(item.damage for item in warrior.items)
    if not dice:
        doing.mark(warrior.id, "tripped", turns=1)
        doing.say(f"A double 1: {warrior.name} trips, and monsters get +2 to hit.")
        return
    protection = monster_profiles.protection(monster.group)
    wounds = rules.wounds_caused(dice + strength, protection)
    doing.say(f"Damage {dice}+{strength}-{protection}:")
    doing.say(doing.change_monster(monster.id, -wounds, warrior.id))


def _damage_dice(doing: DeedInProgress, warrior: Warrior) -> int:
    """Their total, or 0 for a trip. A great axe doubles the first die."""
    if not any(item.great_axe for item in warrior.items):
        return doing.roll(f"{warrior.damage_dice}D6", "damage", "A hit. Damage").total
    thrown = doing.roll(f"{warrior.damage_dice + 1}D6", "damage", "A hit. Great axe")
    one, other, *rest = thrown.faces
    axe = rules.great_axe(one, other)
    return axe + sum(rest) if axe else 0
