"""Spells and items in the kernel's terms."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from gmscreen.catalog import at_table, effects
from gmscreen.catalog.effect_numbers import effect_numbers
from gmscreen.catalog.entries import Ability, Entry
from gmscreen.compiling.records import set_fields
from gmscreen.quest.play.conditions import Condition
from gmscreen.quest.play.usables import Usable, takes_action
from gmscreen.quest.playtest.kernel import layout
from gmscreen.quest.playtest.kernel.layout import Aim, Does, Purpose
from gmscreen.rules import durations
from gmscreen.rules.dice import SIDES

Fields = dict[str, Any]
_ANY_DISTANCE = 60
_PASSES = {"through_walls": layout.THROUGH_WALLS, "through_figures": layout.THROUGH_FIGURES}
_DOES = {
    effects.DirectDamage: Does.DAMAGE,
    effects.Heal: Does.HEAL,
    effects.MissTurns: Does.MISS_TURNS,
    effects.Sleep: Does.SLEEP,
    effects.SpecialAttack: Does.STRIKE,
    effects.ExtraAttack: Does.EXTRA_ATTACK,
    effects.Modifier: Does.MODIFY,
}
_PURPOSES = {
    Does.DAMAGE: Purpose.HARM,
    Does.STRIKE: Purpose.HARM,
    Does.DESTROY: Purpose.HARM,
    Does.HEAL: Purpose.HEAL,
    Does.REVIVE: Purpose.REVIVE,
    Does.MISS_TURNS: Purpose.HINDER,
    Does.SLEEP: Purpose.HINDER,
    Does.FRIGHTEN: Purpose.HINDER,
    Does.COMMAND: Purpose.HINDER,
    Does.HOLD: Purpose.HINDER,
    Does.RUIN: Purpose.HINDER,
    Does.EXTRA_ATTACK: Purpose.BOOST,
    Does.SUMMON: Purpose.SUMMON,
    Does.VANISH: Purpose.VANISH,
}
_HOSTILE = (Purpose.HARM, Purpose.HINDER)


class Cards:
    """The cards of one quest, numbered with the one to try first lowest.

    The numbers follow from the cards alone, and not from who holds them.
    """

    def __init__(self, table: Any, usables: Iterable[Usable], trait: Callable[[str], int]) -> None:
        self._table = table
        self._trait = trait
        self._effect_count = 0
        self._numbers: dict[tuple[str, str], int] = {}
        self.usables: list[Usable] = []
        self.left_out: list[str] = []
        distinct = {_key(usable): usable for usable in usables}
        for usable in sorted(distinct.values(), key=_rank):
            if len(self.usables) == layout.MAX_CARDS or not self._add(usable):
                self.left_out.append(usable.name)

    def number(self, usable: Usable) -> int | None:
        """A card's number, unless it is left out."""
        return self._numbers.get(_key(usable))

    def write_haul(self, haul: Any, usables: Iterable[Usable]) -> None:
        """Fill in the record of what a room or a monster holds."""
        for number, copies in Counter(map(self.number, usables)).items():
            if number is not None:
                haul["cards"] |= 1 << number
                haul["copies"][number] = min(copies, layout.UNLIMITED - 1)

    def effect_of(self, condition: Condition) -> int:
        """The index of a new effect that stands for a modifier in force."""
        return self.add_effect(
            {
                "does": Does.MODIFY,
                "attack": condition.attack,
                "defense": condition.defend,
                "ending": condition.ending,
                "lapses": condition.lapses,
                "move": 1.0,
            }
        )

    def add_effect(self, fields: Fields) -> int:
        """The index of a new effect."""
        set_fields(self._table["effects"][self._effect_count], **fields)
        self._effect_count += 1
        return self._effect_count - 1

    def _add(self, usable: Usable) -> bool:
        card = usable.card
        own = card.effects if isinstance(card, Ability) else ()
        parts = [_effect_fields(effect, card) for effect in own]
        parts += filter(None, map(self._power_fields, card.at_table.powers))
        aim = Aim[usable.aim.upper()]
        purpose = _purpose(parts[0], aim) if parts else None
        if purpose is None:
            return False
        number = len(self.usables)
        reach = card.range if isinstance(card, Ability) and own else _ANY_DISTANCE
        heals = [part for part in parts if part["does"] == Does.HEAL]
        start = self._effect_count
        for part in parts:
            self.add_effect(part)
        set_fields(
            self._table["cards"][number],
            purpose=purpose,
            aim=aim,
            range=max(reach, 1),
            takes_action=takes_action(usable),
            is_scroll=usable.is_scroll,
            healing=sum(part["amount"] + part["dice"] * part["faces"] for part in heals),
            start=start,
            end=self._effect_count,
        )
        self._table["cards_for"][purpose] |= 1 << number
        self._numbers[_key(usable)] = number
        self.usables.append(usable)
        return True

    def _power_fields(self, power: at_table.Power) -> Fields | None:
        match power:
            case at_table.Enthral(state=state, at_once=at_once):
                does = Does.COMMAND if state == "commanded" else Does.FRIGHTEN
                return {"does": does, "amount": SIDES if at_once else 0}
            case at_table.Hold():
                return {"does": Does.HOLD, "amount": 1}
            case at_table.Summon():
                return {"does": Does.SUMMON}
            case at_table.Ruin():
                return {"does": Does.RUIN}
            case at_table.Destroy(trait=trait):
                return {"does": Does.DESTROY, "amount": self._trait(trait)}
            case at_table.Revive():
                return {"does": Does.REVIVE}
            case at_table.Reminder(moves="away"):
                return {"does": Does.VANISH}
            case at_table.Reminder(moves=moves) if moves:
                lasting = {"ending": durations.NEXT_MOVE, "move": 1.0}
                return {"does": Does.MODIFY, "passes": _PASSES[moves], **lasting}
        return None


def _key(usable: Usable) -> tuple[str, str]:
    form = usable.item.form if usable.item else ""
    return usable.card.id, form


def _rank(usable: Usable) -> tuple[float, tuple[str, str]]:
    """Summoning comes first, because it is worth more the sooner it is done."""
    card = usable.card
    if any(isinstance(power, at_table.Summon) for power in card.at_table.powers):
        return -float("inf"), _key(usable)
    priority = card.priority if isinstance(card, Ability) else 0
    return -priority, _key(usable)


def _purpose(first: Fields, aim: Aim) -> Purpose | None:
    """What a card is for, going by its first effect. The bots never harm a friend or help a foe."""
    is_for_foes = Aim.FOE <= aim <= Aim.LINE
    if first["does"] != Does.MODIFY:
        purpose = _PURPOSES[first["does"]]
        return purpose if (purpose in _HOSTILE) == is_for_foes else None
    if is_for_foes:
        return Purpose.HINDER
    if first.get("attack", 0) > 0:
        return Purpose.BOOST
    if first.get("defense", 0) > 0:
        return Purpose.WARD
    if first["passes"]:
        return Purpose.SLIP_AWAY
    return Purpose.HASTE if first["move"] > 1 else None


def _effect_fields(effect: effects.Effect, card: Entry) -> Fields:
    fields = {"does": _DOES[type(effect)], **effect_numbers(effect)}
    if isinstance(effect, effects.Modifier):
        fields["passes"] = layout.THROUGH_FIGURES if effect.ignore_blocking else 0
        fields["lapses"] = card.lapses(effect)
    return fields
