"""A battle in the kernel's terms, with the way back from its numbers to cards."""

from typing import Any, NamedTuple

import numpy as np

from gmscreen.base.errors import GmError
from gmscreen.battle.kernel import layout
from gmscreen.battle.kernel.fights import play
from gmscreen.battle.kernel.layout import Occasion, Overflow, To
from gmscreen.battle.setup import Battle
from gmscreen.catalog.effects import Described
from gmscreen.catalog.entries import Ability
from gmscreen.catalog.fighter import Fighter
from gmscreen.catalog.loadout import Weapon, loadout_of
from gmscreen.compiling.records import set_fields
from gmscreen.rules.blows import blocking_symbol
from gmscreen.rules.effect_steps import EffectStep, Verb

_OVERFLOWS = {
    Overflow.MODIFIERS: f"bear more than {layout.MAX_MODIFIERS} modifiers",
    Overflow.POOL: f"roll more than {layout.MAX_POOL:,} dice",
}
_TIMINGS = {"action": layout.ACTION, "before_attack": layout.BEFORE_ATTACK}
_WHEN = {
    "always": Occasion.ALWAYS,
    "enemy_alive": Occasion.ALWAYS,
    "has_attack_target": Occasion.HAS_ATTACK_TARGET,
    "out_of_range": Occasion.OUT_OF_RANGE,
    "self_missing_body": Occasion.SELF_MISSING_BODY,
    "ally_missing_body": Occasion.ALLY_MISSING_BODY,
    "not_buffed": Occasion.NOT_BUFFED,
}


class _Held(NamedTuple):
    """A skill or an item in a fighter's hand."""

    ability: Ability
    uses: int
    phase: int


class Arena:
    """One thread's copy of a battle. The lists give the cards that events refer to by number."""

    def __init__(self, battle: Battle) -> None:
        battle.check()
        self._array = np.zeros(1, layout.ARENA)
        self.record: Any = self._array[0]
        self.weapons: list[tuple[Weapon, ...]] = []
        self.abilities: list[list[Ability]] = []
        self.effects: list[tuple[Ability, Described]] = []
        self._first_effects: dict[Ability, int] = {}
        self._cards: dict[str, int] = {}
        controls = battle.controls
        set_fields(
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
            set_fields(self.record["teams"][team], start=members.start, end=members.stop)
            for number, fighter in zip(members, fighters, strict=True):
                self._add_figure(self.record["figures"][number], fighter, number, team)

    def play(self, seed: int, fights: range) -> int:
        """Add some fights to the tallies, and return the last one's winner."""
        winner = play(self._array, seed, fights.start, fights.stop)
        if self.record["overflow"]:
            excess = _OVERFLOWS[Overflow(self.record["overflow"])]
            raise GmError(f"Effects stack without end: a figure would {excess} at once.")
        return winner

    def _add_figure(self, figure: Any, fighter: Fighter, number: int, team: int) -> None:
        loadout = loadout_of(fighter)
        hand = _hand(fighter)
        phases = [0] * layout.PHASES
        for slot, held in enumerate(hand):
            self._add_ability(figure["abilities"][slot], held.ability, held.uses)
            phases[held.phase] |= 1 << slot
        weapons = [(weapon.dice, weapon.range) for weapon in loadout.weapons]
        figure["weapons"][: len(weapons)] = weapons
        set_fields(
            figure,
            number=number,
            team=team,
            shield=blocking_symbol(fighter.side == "hero"),
            full_body=fighter.stats.body,
            start_body=fighter.body,
            defense=loadout.defense,
            mind=fighter.stats.mind,
            move=fighter.stats.move or 0,
            movement_dice=loadout.movement_dice,
            reach=loadout.reach,
            weapon_count=len(weapons),
            ability_count=len(hand),
            all_ready=sum(phases),
            phases=np.array(phases, np.uint64),
        )
        self.weapons.append(loadout.weapons)
        self.abilities.append([held.ability for held in hand])

    def _add_ability(self, record: Any, ability: Ability, uses: int) -> None:
        card = self._cards.setdefault(ability.id, len(self._cards))
        first_effect = self._first_effects.get(ability)
        if first_effect is None:
            first_effect = self._add_effects(ability, card)
        verbs = [step.verb for _, step in _steps(ability)]
        set_fields(
            record,
            uses=uses,
            to=_recipient(ability, heals=Verb.HEAL in verbs),
            when=_WHEN[ability.ai.use_when],
            sleeps=Verb.SLEEP in verbs,
            strikes=Verb.STRIKE in verbs and ability.target == "enemy",
            ends_turn=ability.consumes_action,
            range=ability.range,
            min_missing=ability.ai.min_missing,
            card=card,
            first_effect=first_effect,
            end_effect=first_effect + len(verbs),
        )

    def _add_effects(self, ability: Ability, card: int) -> int:
        """Returns the index of the first."""
        first = len(self.effects)
        steps = _steps(ability)
        if first + len(steps) > layout.MAX_EFFECTS:
            raise GmError(
                "The teams' skills and items have too many effects: "
                f"the limit is {layout.MAX_EFFECTS:,}."
            )
        for index, (effect, step) in enumerate(steps, first):
            if step.trait:
                raise NotImplementedError("Line fights do not know a figure's traits.")
            set_fields(self.record["effects"][index], card=card, **step.numbers)
            self.effects.append((ability, effect))
        self._first_effects[ability] = first
        return first


def _hand(fighter: Fighter) -> list[_Held]:
    """The items and skills that a fighter can use, by falling priority."""
    hand = [_Held(item, count, _TIMINGS[item.timing]) for item, count in fighter.items]
    for skill in fighter.skills:
        uses = 1 if skill.once_per_battle else layout.UNLIMITED
        hand.append(_Held(skill, uses, _TIMINGS[skill.timing] + 1))
    usable = [held for held in hand if held.uses and _can_act(held.ability)]
    return sorted(usable, key=lambda held: -held.ability.priority)


def _can_act(ability: Ability) -> bool:
    """A card without effects is one that fights leave out, and range 0 reaches no enemy."""
    return bool(ability.effects) and (ability.target != "enemy" or ability.range > 0)


def _recipient(ability: Ability, heals: bool) -> To:
    if ability.target == "enemy":
        return To.ENEMY
    if ability.target == "ally_or_self" and heals:
        return To.MOST_WOUNDED
    return To.USER


def _steps(ability: Ability) -> list[tuple[Described, EffectStep]]:
    """Each step with the effect that it is of. Those of `atTable` are left out."""
    return [(effect, step) for effect in ability.effects for step in effect.steps]
