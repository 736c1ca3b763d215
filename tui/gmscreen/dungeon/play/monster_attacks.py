"""The monsters' attacks: sharing them among the warriors, and rolling them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.base.words import counted, listed
from gmscreen.dungeon import foes
from gmscreen.dungeon.pieces import Group
from gmscreen.dungeon.play import monster_profiles, rules
from gmscreen.dungeon.play.deed_in_progress import DeedInProgress, taking
from gmscreen.dungeon.play.turn_state import Turn
from gmscreen.dungeon.play.warriors import Warrior, standing
from gmscreen.dungeon.state import Dungeon, Monster


class Order(NamedTuple):
    """Whom a monster attacks, if anyone, and whether with its bow."""

    monster: str
    target: str
    shoots: bool = False


def shared_out(dungeon: Dungeon) -> list[Order]:
    """Orders for the ambushers, or else for all in the fight, as evenly as can be.

    Within that, each monster keeps to the warrior whom it attacked last.
    """
    turn = dungeon.turn
    monsters = [monster.id for monster in foes.ambushers(dungeon) or foes.on_the_tile(dungeon)]
    warriors = standing(dungeon.warriors)
    if not warriors:
        raise GmError("No warrior is standing.")
    exposed = [warrior.id for warrior in warriors if "floating" not in turn.states(warrior.id)]
    if not exposed:
        return [Order(monster, "") for monster in monsters]
    exposed = dungeon.chance("targets", len(dungeon.story)).rotated(exposed)
    targets = _even_targets(monsters, exposed, turn.facing)
    return [Order(monster, targets[monster]) for monster in monsters]


def _even_targets(
    monsters: Sequence[str], warriors: Sequence[str], facing: Mapping[str, str]
) -> dict[str, str]:
    """Each monster's warrior, by their ids."""
    fair_share = len(monsters) // len(warriors)
    load = Counter[str]()
    targets = {}
    for monster in monsters:
        last = facing.get(monster, "")
        if last in warriors and load[last] < fair_share:
            targets[monster] = last
            load[last] += 1
    for monster in monsters:
        if monster in targets:
            continue
        least = min(load[warrior] for warrior in warriors)
        freest = [warrior for warrior in warriors if load[warrior] == least]
        last = facing.get(monster, "")
        target = last if last in freest else freest[0]
        targets[monster] = target
        load[target] += 1
    return targets


def needed_against(group: Group, warrior: Warrior, turn: Turn, bonus: int = 0) -> int:
    """The least roll with which a monster hits a warrior, hand to hand."""
    states = turn.states(warrior.id)
    if "shielded" in states:
        return 6
    if "tripped" in states:
        bonus += rules.TRIPPED_BONUS
    return rules.modified(rules.to_hit(group.stat("WS", warrior.skill), warrior.skill), bonus)


def protection_of(warrior: Warrior, turn: Turn) -> int:
    """What is taken off a blow."""
    bonus = rules.SPELL_BONUS if "iron-skinned" in turn.states(warrior.id) else 0
    return warrior.toughness + warrior.armour + bonus


def monsters_phase(doing: DeedInProgress, orders: Sequence[Order]) -> None:
    """Roll all the attacks of an ambush, if one is due, or else of the monsters' phase."""
    ambushers = foes.ambushers(doing.dungeon)
    attacks = Attacks(doing)
    for order, mob in _mobs(doing, orders).items():
        attacks.make(order, mob)
    facing = {order.monster: order.target for order in orders}
    if ambushers:
        groups = dict.fromkeys(monster.group.id for monster in ambushers)
        doing.turn = doing.turn.but(ambushed=(*doing.turn.ambushed, *groups), facing=facing)
    else:
        doing.turn = doing.turn.but(monsters_done=True, facing=facing)
    title = "Ambush!" if ambushers else "The monsters attack."
    doing.say(f"{title} {attacks.hits} of {counted(attacks.made, 'blow')} hit.")
    attacks.sum_up()


def single_attack(doing: DeedInProgress, order: Order) -> None:
    """Roll one monster's attacks, whatever the phase."""
    attacks = Attacks(doing)
    attacks.make(order, mob=[])
    doing.say(doing.details.pop(order.monster))
    attacks.sum_up()


def _mobs(doing: DeedInProgress, orders: Sequence[Order]) -> dict[Order, list[str]]:
    """The orders that are rolled, each with the ids of any others who gang up behind it."""
    mobs: dict[Order, list[str]] = {}
    leaders: dict[tuple[str, str], Order] = {}
    for order in orders:
        if not order.target:
            continue
        group = doing.monster(order.monster).group
        leader = order
        if monster_profiles.traits_of(group).gang_up:
            leader = leaders.setdefault((group.name, order.target), order)
        if leader is order:
            mobs[order] = []
        else:
            mobs[leader].append(order.monster)
    return mobs


class Attacks:
    """Rolls monsters' attacks, and keeps count. Each monster's dice go into the deed's details."""

    def __init__(self, doing: DeedInProgress) -> None:
        self.made = 0
        self.hits = 0
        self._doing = doing
        self._taken = Counter[str]()
        self._webbed: list[str] = []
        self._left_to_gm: dict[str, None] = {}
        self._afterwards: list[str] = []

    def make(self, order: Order, mob: Sequence[str]) -> None:
        """Roll all of one monster's attacks."""
        doing = self._doing
        monster = doing.monster(order.monster)
        name = foes.numbered_name(monster)
        if not monster.left:
            raise GmError(f"{name} is dead.")
        count = 1 if order.shoots else monster_profiles.attacks(monster.group)
        results = []
        if not count:
            self._left_to_gm[f"the attacks of {monster.group.name}"] = None
            results.append("left to you")
        if "confused" in doing.turn.states(monster.id):
            count -= 1
            results.append("confused")
        made_before = self.made
        for number in range(count):
            if not doing.warrior(order.target).left:
                results.append("down already")
                break
            if doing.monster(monster.id).left:
                results.append(self._attack(monster, order, f"{monster.id}/{number}", len(mob)))
        if self.made > made_before and self._dies_leaping(monster):
            results.append("it dies leaping")
        who = f"{name} and {len(mob)} more" if mob else name
        verb = "shoots" if order.shoots else "on"
        line = f"{who} {verb} {doing.warrior(order.target).name}: {'; '.join(results)}."
        doing.details[monster.id] = line

    def _dies_leaping(self, monster: Monster) -> bool:
        doing = self._doing
        if (
            not monster_profiles.traits_of(monster.group).deathleap
            or not doing.monster(monster.id).left
        ):
            return False
        if not rules.dies_leaping(doing.test(f"{monster.id}/leap", "Deathleap")):
            return False
        doing.remove(monster)
        self._afterwards.append(f"{foes.numbered_name(monster)} dies leaping.")
        return True

    def _attack(self, monster: Monster, order: Order, dice_name: str, extra: int) -> str:
        doing = self._doing
        group = monster.group
        warrior = doing.warrior(order.target)
        web = monster_profiles.traits_of(group).web
        self.made += 1
        if web and "webbed" in doing.turn.states(warrior.id):
            self.hits += 1
            bite = doing.roll(f"1D{web}", f"{dice_name}/bite", "The bite").total
            self._wound(warrior, bite)
            return f"bites for {bite}"
        needed = needed_against(group, warrior, doing.turn, extra)
        if order.shoots and "shielded" not in doing.turn.states(warrior.id):
            needed = rules.modified(monster_profiles.shooting(group), 0)
        label = f"{foes.numbered_name(monster)} needs {needed}+ to hit {warrior.name}"
        die = doing.roll("1D6", f"{dice_name}/hit", label).total
        if die < needed:
            return f"misses ({die}, needing {needed})"
        if warrior.dodge and doing.test(f"{dice_name}/dodge", "Dodge") >= warrior.dodge:
            return f"is dodged ({die})"
        self.hits += 1
        if web:
            doing.mark(warrior.id, "webbed")
            self._webbed.append(warrior.name)
            return f"webs ({die})"
        return f"hits ({die}), {self._damage(monster, order, dice_name, die, extra)}"

    def _damage(self, monster: Monster, order: Order, dice_name: str, die: int, extra: int) -> str:
        doing = self._doing
        group = monster.group
        warrior = doing.warrior(order.target)
        damage = monster_profiles.Damage(1) if order.shoots else monster_profiles.damage(group)
        if damage is None:
            self._left_to_gm[f"the hit of {foes.numbered_name(monster)} on {warrior.name}"] = None
            return "damage left to you"
        strength = monster_profiles.bow(group) if order.shoots else group.stat("S", 0) + extra
        notation = f"{damage.dice_after(die)}D6"
        dice = doing.roll(notation, f"{dice_name}/damage", "A hit. Damage").total
        can_rebound = "rebounding" in doing.turn.states(warrior.id)
        if can_rebound and doing.test(f"{dice_name}/rebound", "Rebound") == 6:
            wounds = rules.wounds_caused(dice + strength, monster_profiles.protection(group))
            self._afterwards.append(doing.change_monster(monster.id, -wounds, warrior.id))
            return "and rebounds"
        protection = protection_of(warrior, doing.turn)
        wounds = rules.wounds_caused(dice + strength, protection)
        self._wound(warrior, wounds)
        return f"{dice}+{strength}-{protection} does {wounds}"

    def _wound(self, warrior: Warrior, wounds: int) -> None:
        self._doing.change_warrior(warrior.id, -wounds)
        self._taken[warrior.id] += wounds

    def sum_up(self) -> None:
        """Say what it all comes to."""
        doing = self._doing
        for warrior in doing.warriors.values():
            if self._taken[warrior.id]:
                doing.say(taking(warrior.name, self._taken[warrior.id], not warrior.left))
        if self._webbed:
            doing.say(f"Webbed: {listed(self._webbed)}.")
        doing.said += self._afterwards
        if self._left_to_gm:
            doing.say(f"Still to settle: {listed(self._left_to_gm)}.")
