"""A battle in the kernel's terms, with the way back from its numbers to cards."""

from typing import Any

import numpy as np

from gmscreen.base.errors import GmError
from gmscreen.battle.kernel import layout
from gmscreen.battle.kernel.fights import play
from gmscreen.battle.kernel.layout import Does, Overflow, To, When
from gmscreen.battle.setup import Battle
from gmscreen.catalog import effects
from gmscreen.catalog.entries import Ability
from gmscreen.catalog.fighter import Fighter
from gmscreen.catalog.loadout import Weapon, loadout_of

_SYMBOLS = {
    "skull": layout.SKULL,
    "whiteShield": layout.WHITE_SHIELD,
    "blackShield": layout.BLACK_SHIELD,
    None: 0,
}
_OVERFLOWS = {
    Overflow.MODIFIERS: f"bear more than {layout.MAX_MODIFIERS} modifiers",
    Overflow.POOL: f"roll more than {layout.MAX_POOL:,} dice",
}


class Arena:
    """One thread's copy of a battle. The lists give the cards that the kernel's events refer to by number."""

    def __init__(self, battle: Battle) -> None:
        battle.check()
        self._array = np.zeros(1, layout.ARENA)
        self.record: Any = self._array[0]
        self.weapons: list[tuple[Weapon, ...]] = []
        self.abilities: list[list[Ability]] = []
        self.effects: list[tuple[Ability, effects.Effect]] = []
        self._first_effects: dict[Ability, int] = {}
        self._cards: dict[str, int] = {}
        controls = battle.controls
        _fill(
            self.record,
            distance=controls.squares,
            round_limit=controls.round_limit,
            first_team=controls.first_team - 1,
            frontage=controls.frontage,
            random_targets=controls.targeting == "random",
            usual_targets=controls.targeting == "weakest" and not controls.frontage,
        )
        for team, fighters in enumerate(battle.teams):
            members = battle.members(team)
            _fill(self.record["teams"][team], start=members.start, end=members.stop)
            for number, fighter in zip(members, fighters, strict=True):
                self._add_figure(self.record["figures"][number], fighter, number, team)

    def play(self, seed: int, fights: range) -> int:
        """Add some fights to the tallies, and return the last one's winner."""
        winner = play(self._array, seed, fights.start, fights.stop)
        if overflow := self.record["overflow"]:
            raise GmError(
                f"Effects stack without end: a figure would {_OVERFLOWS[Overflow(overflow)]} at once."
            )
        return winner

    def _add_figure(self, figure: Any, fighter: Fighter, number: int, team: int) -> None:
        loadout, stats = loadout_of(fighter), fighter.stats
        cards = [(item, count, 0) for item, count in fighter.items]
        cards += [
            (skill, 1 if skill.once_per_battle else layout.UNLIMITED, 1) for skill in fighter.skills
        ]
        cards = [
            (card, uses, is_skill) for card, uses, is_skill in cards if uses and _can_act(card)
        ]
        cards.sort(key=lambda card: -card[0].priority)
        phases = [0] * 4
        for slot, (card, uses, is_skill) in enumerate(cards):
            self._add_ability(figure["abilities"][slot], card, uses)
            phases[
                (layout.ACTION if card.timing == "action" else layout.BEFORE_ATTACK) + is_skill
            ] |= 1 << slot
        figure["weapons"][: len(loadout.weapons)] = [
            (weapon.dice, weapon.range) for weapon in loadout.weapons
        ]
        _fill(
            figure,
            number=number,
            team=team,
            shield=layout.WHITE_SHIELD if fighter.side == "hero" else layout.BLACK_SHIELD,
            full_body=stats.body,
            start_body=fighter.body,
            defense=loadout.defense,
            mind=stats.mind,
            move=stats.move or 0,
            movement_dice=loadout.movement_dice,
            reach=loadout.reach,
            weapon_count=len(loadout.weapons),
            ability_count=len(cards),
            all_ready=sum(phases),
            phases=np.array(phases, np.uint64),
        )
        self.weapons.append(loadout.weapons)
        self.abilities.append([card for card, _, _ in cards])

    def _add_ability(self, record: Any, ability: Ability, uses: int) -> None:
        card = self._cards.setdefault(ability.id, len(self._cards))
        if (first := self._first_effects.get(ability)) is None:
            first = self._first_effects[ability] = len(self.effects)
            if first + len(ability.effects) > layout.MAX_EFFECTS:
                raise GmError(
                    f"The teams' skills and items have too many effects: the limit is {layout.MAX_EFFECTS:,}."
                )
            for effect in ability.effects:
                _fill(
                    self.record["effects"][len(self.effects)], card=card, **_effect_fields(effect)
                )
                self.effects.append((ability, effect))
        kinds = set(map(type, ability.effects))
        heals_allies = ability.target == "ally_or_self" and effects.Heal in kinds
        _fill(
            record,
            uses=uses,
            to=To.ENEMY
            if ability.target == "enemy"
            else To.MOST_WOUNDED
            if heals_allies
            else To.USER,
            when=When[ability.ai.use_when.replace("enemy_alive", "always").upper()],
            sleeps=effects.Sleep in kinds,
            strikes=effects.SpecialAttack in kinds and ability.target == "enemy",
            ends_turn=ability.consumes_action,
            range=ability.range,
            min_missing=ability.ai.min_missing,
            card=card,
            first_effect=first,
            end_effect=first + len(ability.effects),
        )


def _can_act(ability: Ability) -> bool:
    """A card without effects is one that fights leave out, and range 0 reaches no enemy."""
    return bool(ability.effects) and (ability.target != "enemy" or ability.range > 0)


def _fill(record: Any, **fields: Any) -> None:
    for name, value in fields.items():
        record[name] = value


def _effect_fields(effect: effects.Effect) -> dict[str, float]:
    match effect:
        case effects.DirectDamage():
            faces = _SYMBOLS[effect.save_symbol]
            return {
                "does": Does.DAMAGE,
                "amount": effect.damage,
                "dice": effect.save_dice,
                "faces": faces,
            }
        case effects.Heal(amount=int(amount)):
            return {"does": Does.HEAL, "amount": amount}
        case effects.Heal():
            return {"does": Does.HEAL, "dice": effect.dice[0], "faces": effect.dice[1]}
        case effects.MissTurns():
            return {"does": Does.MISS_TURNS, "amount": effect.turns}
        case effects.Sleep():
            return {"does": Does.SLEEP, "amount": effect.save_target}
        case effects.SpecialAttack():
            return {"does": Does.SPECIAL_ATTACK, "amount": effect.dice}
        case effects.ExtraAttack():
            return {"does": Does.EXTRA_ATTACK, "amount": effect.attacks}
        case effects.Modifier(duration=duration):
            return {
                "does": Does.MODIFY,
                "attack": effect.attack_bonus,
                "defense": effect.defense_bonus,
                "move": effect.move_multiplier,
                "unblocks": effect.ignore_blocking,
                "stacks": effect.stacking,
                "ends": layout.TURNS
                if isinstance(duration, int)
                else getattr(layout, duration.upper()),
                "turns": duration if isinstance(duration, int) else 0,
            }
