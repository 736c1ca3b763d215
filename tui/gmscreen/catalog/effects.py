"""What spells, items and equipment do, wherever they are played.

Each class is the whole description of an effect: what is stored, how the console's form asks for
it, its words, and the steps that it is made of.
"""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self, get_args

from pydantic import Field, model_validator

from gmscreen.base.frozen import Frozen
from gmscreen.base.words import counted, listed
from gmscreen.rules.durations import ending_and_turns
from gmscreen.rules.effect_steps import THROUGH_FIGURES, EffectStep, Face, Verb

MAX_STAT = 100
MAX_SQUARES = 1000
MAX_TURNS = 9999
SIGHT = 12
"""The range of the built-in spells, which reach whatever their caster sees."""
HEALING_DICE = re.compile(r"^([1-9][0-9]?)?[dD]([1-9][0-9]{0,2})$")
Stat = Annotated[int, Field(ge=0, le=MAX_STAT)]
Bonus = Annotated[int, Field(ge=-MAX_STAT, le=MAX_STAT)]
Squares = Annotated[int, Field(ge=0, le=MAX_SQUARES)]
Turns = Annotated[int, Field(ge=1, le=MAX_TURNS)]
Ending = Literal["battle", "next_attack", "next_move", "next_defense", "until_damaged"]
ENDINGS = {
    "battle": "battle",
    "next_attack": "next attack",
    "next_move": "next move",
    "next_defense": "next defence",
    "until_damaged": "until wounded",
}
_FACES = {"whiteShield": "white shield", "blackShield": "black shield", "skull": "skull"}


class Ask:
    """How the form asks for a field, and what a new effect has in it.

    The answer is one of the `options`, yes or no if it starts as either, or else `typed_as` says.
    """

    def __init__(
        self,
        label: str,
        start: Any,
        hint: str = "",
        typed_as: Literal["number", "fraction", "text", "word", "duration", "summons"] = "number",
        options: Mapping[Any, str] | None = None,
    ) -> None:
        self.label = label
        self.start = start
        self.hint = hint
        self.typed_as = typed_as
        self.options = options


class UsualUse(NamedTuple):
    """The answers about a skill or an item that follow from its first effect."""

    target: str
    priority: int = 60
    when: str = "enemy_alive"
    timing: str = "action"
    aim: str | None = None


ON_A_FRIEND = UsualUse("ally_or_self", 40, "not_buffed")
ON_ITS_USER = UsualUse("self", 60, "always")


class Described(Frozen):
    """An effect. Its `label` names it in the form, and `says` is its words, with {fields}."""

    label: ClassVar[str]
    says: ClassVar[str]
    usual_use: ClassVar[UsualUse] = UsualUse("enemy")

    @property
    def words(self) -> str:
        """What it does, with no capital and no full stop."""
        return self.says.format_map(dict(self))

    @property
    def steps(self) -> list[EffectStep]:
        """What happens when its card is used."""
        raise NotImplementedError


class Worn(Described):
    """An effect of equipment that holds for as long as it is borne."""

    @property
    def steps(self) -> list[EffectStep]:
        return []


def kinds_of(effects: Any) -> dict[str, type[Described]]:
    """The classes of a union such as `CardEffect`, by their `type`."""
    classes = get_args(get_args(effects)[0])
    return {get_args(kind.model_fields["type"].annotation)[0]: kind for kind in classes}


def spoken(word: str) -> str:
    """An id or a trait as it is said."""
    return word.replace("_", " ")


class DirectDamage(Described):
    """Damage, less one for each saving symbol rolled."""

    label = "damage"
    usual_use = UsualUse("enemy", 70)

    type: Literal["direct_damage_with_combat_save"]
    damage: Annotated[Stat, Ask("Damage", 2, "Body that the target loses")]
    save_dice: Annotated[Stat, Ask("Save dice", 0, "combat dice that the target rolls")] = 0
    save_symbol: Annotated[
        Face | None,
        Ask("Saves on", "whiteShield", "each one saves 1 Body", options={None: "nothing"} | _FACES),
    ] = None

    @model_validator(mode="after")
    def _needs_symbol(self) -> Self:
        if self.save_dice and not self.save_symbol:
            raise ValueError("saveSymbol is needed when saveDice is above 0")
        return self

    @property
    def words(self) -> str:
        if not self.save_dice or not self.save_symbol:
            return f"{self.damage} damage"
        save = f"{_FACES[self.save_symbol]} on {counted(self.save_dice, 'die')}"
        return f"{self.damage} damage, less 1 for each {save}"

    @property
    def steps(self) -> list[EffectStep]:
        return [EffectStep(Verb.HARM, self.damage, self.save_dice, symbol=self.save_symbol)]


class Heal(Described):
    """Body regained, as a number or as dice."""

    label = "healing"
    says = "heals {amount} Body"
    usual_use = UsualUse("ally_or_self", 90, "ally_missing_body")

    type: Literal["heal_body"]
    amount: Annotated[
        Stat | Annotated[str, Field(pattern=HEALING_DICE.pattern)],
        Ask("Heals", 4, "Body, or dice such as 1d6", "text"),
    ]

    @property
    def dice(self) -> tuple[int, int]:
        """How many dice of how many sides, if the amount is dice."""
        found = HEALING_DICE.fullmatch(str(self.amount))
        if not found:
            return 0, 0
        return int(found[1] or 1), int(found[2])

    @property
    def steps(self) -> list[EffectStep]:
        fixed = self.amount if isinstance(self.amount, int) else 0
        return [EffectStep(Verb.HEAL, fixed, *self.dice)]


class Modifier(Described):
    """A change to attack, defence or movement that lasts a while."""

    label = "a bonus or a penalty"
    usual_use = ON_A_FRIEND

    type: Literal["status_modifier"]
    attack_bonus: Annotated[Bonus, Ask("Attack", 1, "more dice, or -1 for fewer")] = 0
    defense_bonus: Annotated[Bonus, Ask("Defend", 0, "more dice, or -1 for fewer")] = 0
    move_multiplier: Annotated[
        float, Field(ge=0, le=MAX_STAT), Ask("Move ×", 1, "2 doubles it, 0.5 halves it", "fraction")
    ] = 1.0
    ignore_blocking: Annotated[bool, Ask("Past figures", False, "it ignores blocking")] = False
    ignore_terrain: Annotated[bool, Ask("Past terrain", False, "it ignores terrain")] = False
    duration: Annotated[
        Turns | Ending, Ask("Lasts", "battle", "3 (turns), next attack, battle…", "duration")
    ] = "battle"
    stacking: Annotated[bool, Ask("Stacks", False, "a second use adds to the first")] = False

    @property
    def words(self) -> str:
        changes = {
            f"{self.attack_bonus:+} Attack": self.attack_bonus,
            f"{self.defense_bonus:+} Defend": self.defense_bonus,
            f"move ×{self.move_multiplier:g}": self.move_multiplier != 1,
            "ignores blocking": self.ignore_blocking,
            "ignores terrain": self.ignore_terrain,
        }
        changed = listed(words for words, applies in changes.items() if applies) or "no change"
        if isinstance(self.duration, int):
            lasting = f"for {counted(self.duration, 'turn')}"
        elif self.duration == "until_damaged":
            lasting = ENDINGS[self.duration]
        else:
            lasting = f"for the {ENDINGS[self.duration]}"
        return f"{changed} {lasting}, stacking" if self.stacking else f"{changed} {lasting}"

    @property
    def steps(self) -> list[EffectStep]:
        ending, turns = ending_and_turns(self.duration)
        step = EffectStep(
            Verb.MODIFY,
            attack=self.attack_bonus,
            defense=self.defense_bonus,
            move=self.move_multiplier,
            passes=THROUGH_FIGURES if self.ignore_blocking else 0,
            ending=ending,
            turns=turns,
            stacks=self.stacking,
            lapses=self.duration == "battle",
        )
        return [step]


class Sleep(Described):
    """Sleep, unless a Mind die reaches the target."""

    label = "sleep"
    says = "sleep, until a Mind die shows {save_target} or more"

    type: Literal["sleep_with_mind_save"]
    save_target: Annotated[
        int, Field(ge=1, le=7), Ask("Wakes on", 6, "or more, on any Mind die")
    ] = 6

    @property
    def steps(self) -> list[EffectStep]:
        return [EffectStep(Verb.SLEEP, self.save_target, resist=self.save_target)]


class MissTurns(Described):
    """Turns that the recipient loses."""

    label = "missed turns"

    type: Literal["miss_turns"]
    turns: Annotated[Stat, Ask("Turns", 1)]

    @property
    def words(self) -> str:
        return f"{counted(self.turns, 'turn')} missed"

    @property
    def steps(self) -> list[EffectStep]:
        return [EffectStep(Verb.DELAY, self.turns)]


class SpecialAttack(Described):
    """An attack made at once with a fixed number of dice."""

    label = "a special attack"

    type: Literal["next_attack_dice"]
    dice: Annotated[Stat, Ask("Dice", 4, "the target defends as usual")]

    @property
    def words(self) -> str:
        return f"an attack with {counted(self.dice, 'die')}"

    @property
    def steps(self) -> list[EffectStep]:
        return [EffectStep(Verb.STRIKE, self.dice)]


class ExtraAttack(Described):
    """More normal attacks this turn."""

    label = "extra attacks"
    usual_use = UsualUse("self", 60, "has_attack_target", "before_attack")

    type: Literal["extra_attack"]
    attacks: Annotated[Stat, Ask("Attacks", 1, "more in this turn")]

    @property
    def words(self) -> str:
        return counted(self.attacks, "extra attack")

    @property
    def steps(self) -> list[EffectStep]:
        return [EffectStep(Verb.EXTRA_ATTACK, self.attacks)]


class AttackDice(Worn):
    """A weapon's dice."""

    label = "attack dice"
    says = "attack dice {value}"

    type: Literal["set_attack_dice"]
    value: Annotated[Stat, Ask("Dice", 3, "in place of its bearer's Attack")]


class AttackRange(Worn):
    """A weapon's range."""

    label = "range"
    says = "range {value}"

    type: Literal["set_attack_range"]
    value: Annotated[Stat, Ask("Squares", SIGHT)]


class Armour(Worn):
    """Equipment that adds defence dice."""

    label = "more Defend dice"
    says = "{value:+} Defend"

    type: Literal["add_defense_dice"]
    value: Annotated[Bonus, Ask("Dice", 1, "added to its bearer's Defend")]


class MovementDice(Worn):
    """Equipment that sets the movement dice."""

    label = "Move dice"
    says = "movement dice {value}"

    type: Literal["set_movement_dice"]
    value: Annotated[Stat, Ask("Dice", 1, "in place of its bearer's own")]


class BlocksSlot(Worn):
    """Equipment that leaves no hand or place for another piece."""

    label = "blocks a slot"

    type: Literal["blocks_equipment_slot"]
    slot: Annotated[str, Ask("Slot", "off_hand", "off_hand, if it takes both hands", "word")] = ""

    @property
    def words(self) -> str:
        return f"blocks the {spoken(self.slot)} slot"


DiceSetting = AttackDice | AttackRange | MovementDice
CardEffect = Annotated[
    DirectDamage | Heal | Modifier | Sleep | MissTurns | SpecialAttack | ExtraAttack,
    Field(discriminator="type"),
]
GearEffect = Annotated[
    AttackDice | AttackRange | Armour | MovementDice | BlocksSlot, Field(discriminator="type")
]
