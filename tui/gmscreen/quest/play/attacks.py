"""Attacks at the table."""

from itertools import chain
from typing import NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.catalog.at_table import Bane
from gmscreen.catalog.entries import NOT_ADJACENT, THROWN, Equipment
from gmscreen.catalog.loadout import weapon_of
from gmscreen.heroes.items import Item
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.play.conditions import Condition, State
from gmscreen.quest.play.deed_in_progress import GLYPHS, DeedInProgress
from gmscreen.quest.play.events import (
    Acted,
    Attempt,
    Deed,
    Died,
    ItemLost,
    MonsterArrived,
    Strike,
    Symbol,
    Use,
)
from gmscreen.quest.play.figures import (
    attack_dice,
    defence_dice,
    innate_attacks,
    monsters_by_key,
    stats_of,
)
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.rounds import take_action
from gmscreen.quest.play.state import Figure, Play
from gmscreen.quest.scenario.parts import Piece
from gmscreen.rules.blows import attack_damage, blocking_symbol, defends
from gmscreen.rules.dice import WHITE_SHIELD
from gmscreen.rules.durations import NEXT_ATTACK, NEXT_DEFENSE, TURNS

MOST_GLYPHS = 8
REMEMBERED_DEEDS = 50
"""How far back a figure's last target is looked for."""


class Arm(NamedTuple):
    """A way to attack someone. `dice` counts all that is in force; `thrown` is then lost.

    `edges` are the states that make this attack lucky or unblockable.
    """

    ref: str
    name: str
    dice: int
    more_attacks: int = 0
    thrown: Item | None = None
    edges: tuple[State, ...] = ()

    @property
    def all_dice(self) -> int:
        """Those of all its attacks together."""
        return self.dice * (1 + self.more_attacks)


def arms(play: Play, attacker: Figure, defender: Figure) -> list[Arm]:
    """An attacker's ways to attack, the best first. Close weapons go before shots and throws."""
    if not isinstance(attacker, Hero):
        return _monsters_arms(play, attacker, defender)
    close: list[Arm] = []
    far: list[Arm] = []
    for gear in filter(lambda gear: gear.is_weapon, attacker.gear):
        group = close if weapon_of(gear, attacker.stats).range <= 1 else far
        group.append(_arm(play, attacker, gear, defender))
    if not close:
        far.append(_unarmed(play, attacker, attacker.unarmed))
    throws = {}
    for item in attacker.inventory:
        if item.gear and item.gear.is_weapon and THROWN in item.gear.traits:
            arm = _arm(play, attacker, item.gear, defender)
            throws[item.id] = arm._replace(
                ref=f"thrown {item.id}", name=f"thrown {item.name}", thrown=item
            )
    held = sorted(close + far, key=lambda arm: (not arm.edges, -arm.all_dice))
    return held + list(throws.values())


def _monsters_arms(play: Play, monster: Piece, defender: Figure) -> list[Arm]:
    """Its best from the next square, and its best from afar."""
    groups = _blows_and_shots(play, monster, defender)
    best = {max(group, key=lambda arm: arm.all_dice): None for group in groups if group}
    return sorted(best, key=lambda arm: -arm.all_dice)


def _blows_and_shots(play: Play, monster: Piece, defender: Figure) -> tuple[list[Arm], list[Arm]]:
    """One that has just come is adjacent."""
    stats = stats_of(monster)
    weapons = [gear for gear in monster.gear if gear.is_weapon]
    ranged = [gear for gear in weapons if weapon_of(gear, stats).range > 1]
    shots = [_arm(play, monster, gear, defender) for gear in ranged]
    blows = [
        _arm(play, monster, one, defender) for one in weapons if NOT_ADJACENT not in one.traits
    ]
    if ranged == weapons or not blows:
        blows.append(_unarmed(play, monster, stats.attack))
    return blows, [] if has_just_arrived(play, monster.id) else shots


def _arm(play: Play, figure: Figure, gear: Equipment, defender: Figure) -> Arm:
    assert figure.stats is not None, "only figures with stats attack"
    banes = [effect for effect in gear.at_table.effects if isinstance(effect, Bane)]
    banes = [bane for bane in banes if bane.trait in defender.traits]
    dice = weapon_of(gear, figure.stats).dice + sum(bane.dice for bane in banes)
    more_attacks = sum(bane.attacks for bane in banes)
    edges = _edges(play, figure, gear.id)
    return Arm(gear.id, gear.name, attack_dice(play, figure, dice), more_attacks, edges=edges)


def _unarmed(play: Play, figure: Figure, dice: int) -> Arm:
    return Arm("unarmed", "", attack_dice(play, figure, dice), edges=_edges(play, figure))


def _edges(play: Play, figure: Figure, weapon: str = "") -> tuple[State, ...]:
    """An edge that a weapon gave is for that weapon alone."""
    in_force = play.conditions_of(figure, "lucky", "unblockable")
    return tuple(edge.state for edge in in_force if edge.source in ("", weapon))


def foes_of(quest: Quest, figure: Figure) -> list[Figure]:
    """Whom a figure would attack, the likeliest first.

    That is its last target. A wandering monster falls on the searcher, a hero joins in the party's
    last blow, and monsters spread over the heroes.
    """
    play = quest.play
    heroes: list[Figure] = [hero for hero in play.heroes if play.body(hero)]
    monsters: list[Figure] = list(monsters_by_key(quest))
    tried = [deed.attempt for deed in reversed(play.deeds.last(REMEMBERED_DEEDS))]
    strikes = [one for one in tried if isinstance(one, Strike)]
    likely = [one.defender for one in strikes if one.attacker == figure.id][:1]
    if isinstance(figure, Hero):
        foes = monsters
        likely += (one.defender for one in strikes)
    else:
        place = monsters.index(figure) % len(heroes) if heroes and figure in monsters else 0
        foes = heroes[place:] + heroes[:place]
        search = _latest_deed(play)
        if search and isinstance(search.attempt, Attempt) and has_just_arrived(play, figure.id):
            likely = [search.attempt.hero]
    return sorted(foes, key=lambda foe: likely.index(foe.id) if foe.id in likely else len(likely))


def attack(doing: DeedInProgress, strike: Strike) -> None:
    """One figure's action: an attack on another."""
    attacker = doing.figure(strike.attacker)
    defender = doing.figure(strike.defender)
    _object_to_pairing(doing, attacker, defender)
    rounds_before = doing.play.round
    had_acted = attacker.id in doing.play.acted
    if not has_just_arrived(doing.before.play, attacker.id):
        is_able = take_action(doing, attacker, "extra_attack")
        if not is_able:
            return
    is_extra = had_acted and doing.play.round == rounds_before

    arm = _chosen(doing.play, attacker, defender, strike.weapon)
    is_told = strike.weapon or isinstance(attacker, Piece)
    with_what = f" with the {arm.name}" if arm.name and is_told else ""
    doing.add(f"{doing.name(attacker)} attacks {doing.name(defender)}{with_what}:")
    blow(doing, attacker, defender, arm.dice, arm.edges)
    doing.expire(attacker, NEXT_ATTACK)
    if arm.thrown:
        doing.add(f"The {arm.thrown.name} is lost.", ItemLost(holder=attacker.id, item=arm.thrown))
    if is_extra or has_just_arrived(doing.before.play, attacker.id):
        return
    more = sum(map(innate_attacks, attacker.spells))
    if doing.play.body(defender):
        more += arm.more_attacks
    for _ in range(more):
        doing.impose(attacker, Condition(state="extra_attack", ending=TURNS, turns=1))


def _object_to_pairing(doing: DeedInProgress, attacker: Figure, defender: Figure) -> None:
    if attacker.id == defender.id:
        raise GmError("Choose someone else to attack.")
    if not doing.play.body(defender):
        raise GmError(f"{doing.name(defender)} has no Body left.")
    are_friends = isinstance(attacker, Hero) == isinstance(defender, Hero)
    is_commanded = any(doing.play.conditions_of(one, "commanded") for one in (attacker, defender))
    if are_friends and not is_commanded:
        doing.object(f"{doing.name(attacker)} and {doing.name(defender)} are on the same side.")


def _chosen(play: Play, attacker: Figure, defender: Figure, ref: str) -> Arm:
    """A monster is offered only its best weapons, but may be told to use any."""
    choices = arms(play, attacker, defender)
    if isinstance(attacker, Piece):
        choices += chain(*_blows_and_shots(play, attacker, defender))
    for arm in choices:
        if ref in ("", arm.ref):
            return arm
    raise GmError("That weapon is not in hand.")


def has_just_arrived(play: Play, id: str) -> bool:
    """Whether a wandering monster has yet to strike its first blow, which is not its turn."""
    deed = _latest_deed(play)
    outcomes = deed.outcomes if deed and not isinstance(deed.attempt, Use) else ()
    arrivals = (one for one in outcomes if isinstance(one, MonsterArrived))
    return any(one.monster.id == id and not one.waits for one in arrivals)


def _latest_deed(play: Play) -> Deed | None:
    """The last deed but for rescues, deaths and potions, which hold nothing up."""
    for deed in reversed(play.deeds.last(REMEMBERED_DEEDS)):
        kinds = set(map(type, deed.outcomes))
        is_free = isinstance(deed.attempt, Use) and Acted not in kinds
        if not is_free and Died not in kinds:
            return deed
    return None


def blow(
    doing: DeedInProgress,
    attacker: Figure,
    defender: Figure,
    dice: int,
    edges: tuple[State, ...] = (),
) -> None:
    """Roll an attack and its defence, and deal the damage. The log so far ends in a colon."""
    skulls = doing.count(attacker, "attacks", dice, "skull")
    if "lucky" in edges and skulls < dice and not doing.was_typed("attacks"):
        skulls += doing.count(attacker, "rerolls", 1, "skull")
    if not skulls:
        doing.add("no skulls.")
        return
    doing.add(shown(skulls, "skull"))
    is_asleep = bool(doing.play.conditions_of(defender, "asleep"))
    blocks = 0
    if defends(skulls, is_asleep) and "unblockable" not in edges:
        is_white = blocking_symbol(isinstance(defender, Hero)) == WHITE_SHIELD
        shield: Symbol = "whiteShield" if is_white else "blackShield"
        blocks = doing.count(defender, "defends", defence_dice(doing.play, defender), shield)
        doing.add(f"against {shown(blocks, shield) or 'no shields'}.")
        doing.expire(defender, NEXT_DEFENSE)
    else:
        doing.add("with no defence.")
    doing.hurt(defender, attack_damage(skulls, blocks), attacker)


def shown(count: int, symbol: Symbol) -> str:
    """So many of a die's faces."""
    return GLYPHS[symbol] * count if count <= MOST_GLYPHS else f"{count}{GLYPHS[symbol]}"
