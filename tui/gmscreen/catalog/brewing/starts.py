"""What a new entry begins as. Its id is made from its name when it is finished."""

from typing import NamedTuple

from gmscreen.catalog.effects import SIGHT, Armour, AttackDice, DirectDamage, ExtraAttack, Heal
from gmscreen.catalog.entries import Ability, CardTactics, Combatant, Entry, Equipment, Stats

SOURCE = "House rules"
NEW = "new"


class Start(NamedTuple):
    """An entry, and the list of a pack that it belongs in."""

    kind: str
    entry: Entry


_SPELL = Ability(
    id=NEW,
    name=NEW,
    type="spell",
    target="enemy",
    range=SIGHT,
    priority=70,
    once_per_battle=True,
    ai=CardTactics(use_when="enemy_alive"),
    effects=(
        DirectDamage(type="direct_damage_with_combat_save", damage=2, save_symbol="whiteShield"),
    ),
)
_SKILL = Ability(
    id=NEW,
    name=NEW,
    type="skill",
    timing="before_attack",
    priority=60,
    once_per_battle=True,
    consumes_action=False,
    ai=CardTactics(use_when="has_attack_target"),
    effects=(ExtraAttack(type="extra_attack", attacks=1),),
)
_ITEM = Ability(
    id=NEW,
    name=NEW,
    type="potion",
    priority=90,
    consumes_action=False,
    ai=CardTactics(use_when="self_missing_body"),
    effects=(Heal(type="heal_body", amount=4),),
)
_WEAPON = Equipment(
    id=NEW, name=NEW, slot="weapon", effects=(AttackDice(type="set_attack_dice", value=3),)
)
_ARMOUR = Equipment(
    id=NEW, name=NEW, slot="body", effects=(Armour(type="add_defense_dice", value=1),)
)
_HERO = Combatant(
    id=NEW, name=NEW, type="hero", stats=Stats(movement_dice=2, attack=2, defense=2, body=6, mind=4)
)
_MONSTER = Combatant(
    id=NEW, name=NEW, type="minion", stats=Stats(move=6, attack=3, defense=2, body=2, mind=2)
)

STARTS = {
    "spell": Start("skills", _SPELL),
    "skill": Start("skills", _SKILL),
    "weapon": Start("equipment", _WEAPON),
    "armour": Start("equipment", _ARMOUR),
    "item": Start("items", _ITEM),
    "hero": Start("combatants", _HERO),
    "monster": Start("combatants", _MONSTER),
}
