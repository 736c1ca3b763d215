"""What a card does only on a real board. Fights on a line leave all of it out, and say so.

Each effect is described as those of `effects.py` are.
"""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field
from pydantic.alias_generators import to_camel

from gmscreen.base.frozen import Frozen
from gmscreen.base.words import counted, listed
from gmscreen.catalog.effects import (
    ON_A_FRIEND,
    ON_ITS_USER,
    Ask,
    Bonus,
    Described,
    Stat,
    Worn,
    spoken,
)
from gmscreen.rules.dice import SIDES
from gmscreen.rules.durations import NEXT_MOVE
from gmscreen.rules.effect_steps import ALL_BODY, THROUGH_FIGURES, THROUGH_WALLS, EffectStep, Verb

MAX_PRICE = 1_000_000
Aim = Literal["self", "friend", "foe", "foes", "room", "line", "fallen"]
"""`foes` is all enemies nearby; `room` and `line` take friend and foe alike."""
_A_TRAIT = "a trait or tag: undead, orc"
_STATES = {"afraid": "afraid", "commanded": "commanded"}
_KNACKS = {"unblockable": "allows no defence", "lucky": "rerolls a die"}
_MOVES = {
    "": "nothing",
    "through_walls": "a move through walls",
    "through_figures": "a move through figures",
    "away": "its user vanishes",
}
_PASSES = {"through_walls": THROUGH_WALLS, "through_figures": THROUGH_FIGURES}


class _Keyed(Frozen):
    """Packs write its keys in camelCase."""

    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)


class Enthral(Described, _Keyed):
    """A state that lasts until its victim passes a Mind roll, perhaps `at_once`."""

    label = "fear or command"

    type: Literal["until_mind_roll"]
    state: Annotated[
        Literal["commanded", "afraid"],
        Ask("Becomes", "afraid", "until it passes a Mind roll", options=_STATES),
    ]
    at_once: Annotated[bool, Ask("Rolls at once", False, "it may resist straight away")] = False

    @property
    def words(self) -> str:
        first = ", the first at once" if self.at_once else ""
        return f"{self.state} until it passes a Mind roll{first}"

    @property
    def steps(self) -> list[EffectStep]:
        verb = Verb.COMMAND if self.state == "commanded" else Verb.FRIGHTEN
        return [EffectStep(verb, resist=SIDES if self.at_once else 0)]


class Hold(Described, _Keyed):
    """The next turn is lost, unless a Mind roll is passed."""

    label = "a hold"
    says = "a turn missed, unless it passes a Mind roll"

    type: Literal["miss_turn_unless_mind_roll"]

    @property
    def steps(self) -> list[EffectStep]:
        return [EffectStep(Verb.DELAY, 1, resist=SIDES)]


class Summons(_Keyed):
    """The figures, by id, that come when a red die shows at most `up_to`."""

    up_to: int = Field(ge=1, le=6)
    figures: tuple[str, ...] = Field(max_length=20)

    def __str__(self) -> str:
        names = {id: spoken(id.rpartition(".")[2]) for id in self.figures}
        figures = listed(counted(self.figures.count(id), name) for id, name in names.items())
        return f"{figures or 'nobody'} on up to {self.up_to}"


_SKELETONS = [{"up_to": 6, "figures": ["skeleton", "skeleton"]}]


class Summon(Described, _Keyed):
    """Monsters appear around the caster."""

    label = "summoning"
    usual_use = ON_ITS_USER

    type: Literal["summon"]
    rows: Annotated[
        tuple[Summons, ...],
        Field(min_length=1, max_length=6),
        Ask("Brings", _SKELETONS, "by a die: 3: 2 orcs; 6: 4 orcs", "summons"),
    ]

    def figures_on(self, face: int) -> tuple[str, ...]:
        """The ids of the figures that a face of the die brings. The last row takes all above it."""
        return next((row for row in self.rows if face <= row.up_to), self.rows[-1]).figures

    @property
    def words(self) -> str:
        return "summons " + ", or ".join(map(str, self.rows))

    @property
    def steps(self) -> list[EffectStep]:
        return [EffectStep(Verb.SUMMON, figures=tuple(map(self.figures_on, range(1, SIDES + 1))))]


class Destroy(Described, _Keyed):
    """A figure with a trait is destroyed outright."""

    label = "destruction"

    type: Literal["destroy"]
    trait: Annotated[str, Ask("Destroys", "undead", _A_TRAIT, "word")]

    @property
    def words(self) -> str:
        return f"destroys a figure that is {spoken(self.trait)}"

    @property
    def steps(self) -> list[EffectStep]:
        return [EffectStep(Verb.HARM, ALL_BODY, trait=self.trait)] if self.trait else []


class Ruin(Described, _Keyed):
    """One piece of gear with a trait is destroyed."""

    label = "ruins gear"

    type: Literal["ruin_gear"]
    trait: Annotated[str, Ask("Gear's trait", "rusts", "metal gear has rusts", "word")]

    @property
    def words(self) -> str:
        return f"ruins a piece of gear with the trait {spoken(self.trait)}"

    @property
    def steps(self) -> list[EffectStep]:
        return [EffectStep(Verb.RUIN, gear_trait=self.trait)]


class Revive(Described, _Keyed):
    """A dead hero comes back whole."""

    label = "revival"
    says = "brings a dead hero back whole"
    usual_use = ON_A_FRIEND._replace(aim="fallen")

    type: Literal["revive"]

    @property
    def steps(self) -> list[EffectStep]:
        return [EffectStep(Verb.REVIVE)]


class Recall(Described, _Keyed):
    """A spell that was cast can be cast again."""

    label = "recalls a spell"
    says = "a spell that was cast can be cast again"
    usual_use = ON_ITS_USER

    type: Literal["recall_spell"]

    @property
    def steps(self) -> list[EffectStep]:
        return [EffectStep(Verb.RECALL)]


class BetterAttack(Described, _Keyed):
    """The next attack allows no defence, or has one of its dice rolled again."""

    label = "a better attack"
    usual_use = ON_ITS_USER

    type: Literal["next_attack"]
    state: Annotated[
        Literal["unblockable", "lucky"], Ask("Next attack", "unblockable", options=_KNACKS)
    ]

    @property
    def words(self) -> str:
        if self.state == "lucky":
            return "one die of the next attack is rolled again"
        return "the next attack allows no defence"

    @property
    def steps(self) -> list[EffectStep]:
        return [EffectStep(Verb.REROLL if self.state == "lucky" else Verb.PIERCE)]


class Reminder(Described, _Keyed):
    """What depends on squares, and is for the GM to do. It may last for the target's next move.

    `moves` is what a playtest makes of it.
    """

    label = "a reminder"
    usual_use = ON_A_FRIEND

    type: Literal["on_the_board"]
    text: Annotated[str, Field(max_length=2000), Ask("Says", "", typed_as="text")]
    next_move: Annotated[bool, Ask("Next move", False, "it lasts for the next move")] = False
    moves: Annotated[
        Literal["", "through_walls", "through_figures", "away"],
        Ask("In a playtest", "", "what it does there", options=_MOVES),
    ] = ""

    @property
    def words(self) -> str:
        return self.text.rstrip(".") or "a reminder with no words"

    @property
    def steps(self) -> list[EffectStep]:
        passes = _PASSES.get(self.moves, 0)
        if self.moves == "away":
            return [EffectStep(Verb.VANISH, text=self.text)]
        if self.next_move or passes:
            return [EffectStep(Verb.MODIFY, text=self.text, passes=passes, ending=NEXT_MOVE)]
        return [EffectStep(Verb.REMIND, text=self.text)]


class AddStat(Worn, _Keyed):
    """Gear that adds Body or Mind."""

    label = "more Body or Mind"

    type: Literal["add_stat"]
    stat: Annotated[
        Literal["body", "mind"], Ask("Stat", "body", options={"body": "Body", "mind": "Mind"})
    ]
    value: Annotated[Bonus, Ask("Adds", 1)]

    @property
    def words(self) -> str:
        return f"{self.value:+} {self.stat.title()}"


class Bane(Worn, _Keyed):
    """A weapon with more dice, or more attacks, against figures with a trait."""

    label = "a bane"

    type: Literal["bane"]
    trait: Annotated[str, Ask("Against", "undead", _A_TRAIT, "word")]
    dice: Annotated[Stat, Ask("More dice", 1)] = 0
    attacks: Annotated[Stat, Ask("More attacks", 0)] = 0

    @property
    def words(self) -> str:
        gains = [f"+{counted(self.dice, 'die')}"] if self.dice else []
        if self.attacks:
            gains.append(f"+{counted(self.attacks, 'attack')}")
        return f"{listed(gains) or 'nothing more'} against any {spoken(self.trait)}"


TableEffect = Annotated[
    AddStat
    | Bane
    | Enthral
    | Hold
    | Summon
    | Destroy
    | Ruin
    | Revive
    | Recall
    | BetterAttack
    | Reminder,
    Field(discriminator="type"),
]


class AtTable(_Keyed):
    """`only_for` and `not_for` are traits of heroes. Gear's powers work once a quest."""

    aim: Aim | None = None
    effects: tuple[TableEffect, ...] = Field(default=(), max_length=8)
    only_for: tuple[str, ...] = ()
    not_for: tuple[str, ...] = ()
    price: int = Field(default=0, ge=0, le=MAX_PRICE)

    @property
    def powers(self) -> list[Described]:
        """The effects that come of using it."""
        return [effect for effect in self.effects if not isinstance(effect, Worn)]
