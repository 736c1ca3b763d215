"""Spells and items in the kernel's terms."""

from collections.abc import Callable, Iterable
from typing import Any

from gmscreen.catalog.entries import Ability
from gmscreen.compiling.records import set_fields
from gmscreen.heroes.items import Item
from gmscreen.quest.play.conditions import Condition
from gmscreen.quest.play.usables import Usable, item_usable, takes_action
from gmscreen.quest.playtest.ground import refuse_over
from gmscreen.quest.playtest.kernel import layout
from gmscreen.quest.playtest.kernel.layout import NONE, Aim, Purpose
from gmscreen.quest.playtest.kits import Kits
from gmscreen.rules.effect_steps import PURPOSES, EffectStep, Verb

LEFT_OUT = (Verb.RECALL, Verb.PIERCE, Verb.REROLL, Verb.REMIND)
"""The steps that the bots knowingly do without."""
_ANY_DISTANCE = 60
_PURPOSES = {verb: Purpose[name.upper()] for name, verbs in PURPOSES.items() for verb in verbs}
_HOSTILE = (Purpose.HARM, Purpose.HINDER)


class Cards:
    """The cards of one quest, numbered with the one to try first lowest.

    The numbers follow from the cards alone, and not from who holds them.
    """

    def __init__(
        self, game: Any, usables: Iterable[Usable], trait: Callable[[str], int], kits: Kits
    ) -> None:
        self._kits = kits
        self._find_count = 0
        self._game = game
        self._trait = trait
        self.step_count = 0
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

    def find_number(self, item: Item) -> int | None:
        """What the kernel calls a find, unless it is of no use to the bots."""
        usable = item_usable(item)
        if usable:
            return self.number(usable)
        change = self._kits.finding(item)
        return None if change is None else layout.MAX_CARDS + change

    def write_haul(self, haul: Any, items: Iterable[Item]) -> None:
        """Fill in the record of what a search finds, or a monster holds."""
        numbers = [number for number in map(self.find_number, items) if number is not None]
        start = self._find_count
        self._find_count += len(numbers)
        refuse_over(self._find_count, layout.MAX_FINDS, "things to find")
        self._game["finds"][start : self._find_count] = numbers
        set_fields(haul, start=start, end=self._find_count)

    def effect_of(self, condition: Condition) -> int:
        """The index of a new effect that stands for a modifier in force."""
        step = EffectStep(
            Verb.MODIFY,
            attack=condition.attack,
            defense=condition.defend,
            ending=condition.ending,
            lapses=condition.lapses,
        )
        return self.add_step(step)

    def add_step(self, step: EffectStep, **aim: int) -> int:
        """The index of a new step. A twist's has the fields that say what it is on."""
        traits = self._trait(step.trait) if step.trait else NONE
        if step.gear_trait:
            aim["amount"] = self._kits.ruining(step.gear_trait)
        set_fields(self._game["effects"][self.step_count], traits=traits, **step.numbers | aim)
        self.step_count += 1
        return self.step_count - 1

    def _add(self, usable: Usable) -> bool:
        card = usable.card
        steps = list(filter(is_played, card.steps))
        aim = Aim[usable.aim.upper()]
        purpose = _purpose(steps[0], aim) if steps else None
        if purpose is None:
            return False
        number = len(self.usables)
        reach = card.range if isinstance(card, Ability) and card.effects else _ANY_DISTANCE
        heals = [step for step in steps if step.verb == Verb.HEAL]
        start = self.step_count
        for step in steps:
            self.add_step(step)
        set_fields(
            self._game["cards"][number],
            purpose=purpose,
            aim=aim,
            range=max(reach, 1),
            takes_action=takes_action(usable),
            is_scroll=usable.is_scroll,
            healing=sum(step.amount + step.dice * step.sides for step in heals),
            start=start,
            end=self.step_count,
        )
        self._game["cards_for"][purpose] |= 1 << number
        if not takes_action(usable):
            self._game["free_cards"] |= 1 << number
        self._numbers[_key(usable)] = number
        self.usables.append(usable)
        return True


def is_played(step: EffectStep) -> bool:
    """Whether the bots play a step."""
    return step.verb not in LEFT_OUT


def _key(usable: Usable) -> tuple[str, str]:
    form = usable.item.form if usable.item else ""
    return usable.card.id, form


def _rank(usable: Usable) -> tuple[float, tuple[str, str]]:
    """Summoning comes first, because it is worth more the sooner it is done."""
    card = usable.card
    if any(step.verb == Verb.SUMMON for step in card.steps):
        return -float("inf"), _key(usable)
    priority = card.priority if isinstance(card, Ability) else 0
    return -priority, _key(usable)


def _purpose(first: EffectStep, aim: Aim) -> Purpose | None:
    """What a card is for, going by its first step. The bots never harm a friend or help a foe."""
    is_for_foes = Aim.FOE <= aim <= Aim.LINE
    if first.verb != Verb.MODIFY:
        purpose = _PURPOSES.get(first.verb)
        if purpose is None:
            raise NotImplementedError(f"The playtest knows no purpose for {first.verb!r}.")
        return purpose if (purpose in _HOSTILE) == is_for_foes else None
    if is_for_foes:
        return Purpose.HINDER
    if first.attack > 0:
        return Purpose.BOOST
    if first.defense > 0:
        return Purpose.WARD
    if first.passes:
        return Purpose.SLIP_AWAY
    return Purpose.HASTE if first.move > 1 else None
