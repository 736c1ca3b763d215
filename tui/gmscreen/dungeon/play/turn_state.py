"""How the turn and the fight stand."""

from gmscreen.base.frozen import Frozen, Ordered
from gmscreen.base.words import plural, sentence
from gmscreen.dungeon.play.dungeon_effects import MEANINGS, FigureState


class DungeonCondition(Frozen):
    """A figure's state, perhaps `against` a kind of monster. No `turns` means all the fight."""

    figure: str
    state: FigureState
    against: str = ""
    turns: int = 0
    words: str = ""
    """Those of a mark."""

    @property
    def word(self) -> str:
        """What is shown beside the figure."""
        return (
            f"{self.words} ({self.turns})"
            if self.words and self.turns
            else self.words or self.state
        )

    def __str__(self) -> str:
        return sentence(f"{self.state} of {plural(self.against)}" if self.against else self.word)


class Turn(Frozen):
    """`struck` counts each warrior's attacks this turn, and `kills` their kills in this fight.

    `bereaved` are the groups that have had losses this turn, and `ambushed` those whose ambush is
    over. `facing` has whom each monster attacked last, and `targets` each warrior. `tile` is where
    the GM has put the fight, and `finder` the last warrior to be given treasure.
    """

    monsters_done: bool = False
    power_spent: int = 0
    struck: Ordered[str, int] = {}
    kills: Ordered[str, int] = {}
    bereaved: tuple[str, ...] = ()
    ambushed: tuple[str, ...] = ()
    facing: Ordered[str, str] = {}
    targets: Ordered[str, str] = {}
    conditions: tuple[DungeonCondition, ...] = ()
    tile: int = 0
    finder: str = ""

    def states(self, figure: str, against: str = "") -> set[FigureState]:
        """A figure's states, with those that it has against a kind of monster."""
        return {
            condition.state
            for condition in self.conditions
            if condition.figure == figure and condition.against in ("", against)
        }

    def shown(self, figure: str) -> list[DungeonCondition]:
        """A figure's conditions that make a difference."""
        return [one for one in self.conditions if one.figure == figure and one.state in MEANINGS]

    def after_the_fight(self) -> "Turn":
        """Without what lasts only as long as there are monsters."""
        lasting = tuple(condition for condition in self.conditions if condition.turns)
        return Turn(
            power_spent=self.power_spent,
            ambushed=self.ambushed,
            conditions=lasting,
            finder=self.finder,
        )

    def next(self) -> "Turn":
        """As the next turn begins."""
        conditions = tuple(
            condition.but(turns=max(0, condition.turns - 1))
            for condition in self.conditions
            if condition.turns != 1
        )
        return self.but(
            monsters_done=False, power_spent=0, struck={}, bereaved=(), conditions=conditions
        )
