"""What happens at the table: a deed, and each kind of outcome that it can have."""

from typing import Annotated, Literal

from pydantic import Field

from gmscreen.base.frozen import Frozen, Ordered
from gmscreen.heroes.items import Item
from gmscreen.heroes.sheet import Hero
from gmscreen.maps.chart import Square
from gmscreen.quest.scenario.parts import Piece

Sought = Literal["traps", "secret doors"]


class Revealed(Frozen):
    """The players saw these squares, looking from the first."""

    type: Literal["revealed"] = "revealed"
    squares: tuple[Square, ...] = Field(min_length=1)


class DoorOpened(Frozen):
    """A door was opened."""

    type: Literal["door_opened"] = "door_opened"
    door: str


class Discovered(Frozen):
    """The players learnt of these traps or secret doors."""

    type: Literal["discovered"] = "discovered"
    ids: tuple[str, ...]


class TrapSprung(Frozen):
    """A trap went off, and left a pit or a block."""

    type: Literal["trap_sprung"] = "trap_sprung"
    trap: str


class PieceRemoved(Frozen):
    """A trap was spent or disarmed, or a figure left its place."""

    type: Literal["piece_removed"] = "piece_removed"
    piece: str


class Searched(Frozen):
    """These squares were searched for traps or for secret doors."""

    type: Literal["searched"] = "searched"
    what: Sought
    squares: tuple[Square, ...]


class TreasureSought(Frozen):
    """A hero searched a room for treasure."""

    type: Literal["treasure_sought"] = "treasure_sought"
    area: str
    hero: str


class FindsTaken(Frozen):
    """These finds are no longer where they lay."""

    type: Literal["finds_taken"] = "finds_taken"
    ids: tuple[str, ...]


class Wounded(Frozen):
    """A hero or a monster lost Body, or regained it if `wounds` is negative."""

    type: Literal["wounded"] = "wounded"
    figure: str
    wounds: int


class MonsterArrived(Frozen):
    """A monster that the scenario does not hold came onto the board."""

    type: Literal["monster_arrived"] = "monster_arrived"
    monster: Piece


class PartyChosen(Frozen):
    """These heroes became the party, with these wounds by id."""

    type: Literal["party_chosen"] = "party_chosen"
    heroes: tuple[Hero, ...]
    wounds: Ordered[str, int] = {}


class HeroJoined(Frozen):
    """An ally joined the party."""

    type: Literal["hero_joined"] = "hero_joined"
    hero: Hero
    wounds: int = 0


class GoldChanged(Frozen):
    """A hero, or the common purse, gained or gave up gold."""

    type: Literal["gold_changed"] = "gold_changed"
    holder: str
    gold: int


class ItemGained(Frozen):
    """A hero, or the common purse, gained something."""

    type: Literal["item_gained"] = "item_gained"
    holder: str
    item: Item


class ItemLost(Frozen):
    """Something was used up, given away or destroyed."""

    type: Literal["item_lost"] = "item_lost"
    holder: str
    item: Item


class GoalMarked(Frozen):
    """The GM marked the goal met, or took that back."""

    type: Literal["goal_marked"] = "goal_marked"
    won: bool


class Forgotten(Frozen):
    """A reroll replaced these pieces and finds with new ones, which start afresh."""

    type: Literal["forgotten"] = "forgotten"
    ids: tuple[str, ...]


Outcome = (
    Revealed
    | DoorOpened
    | Discovered
    | TrapSprung
    | PieceRemoved
    | Searched
    | TreasureSought
    | FindsTaken
    | Wounded
    | MonsterArrived
    | PartyChosen
    | HeroJoined
    | GoldChanged
    | ItemGained
    | ItemLost
    | GoalMarked
    | Forgotten
)


class Attempt(Frozen):
    """What a hero tried, so that it can be settled again when its dice are overridden."""

    what: Literal["treasure", "spring", "disarm"]
    hero: str
    square: Square
    trap: str = ""


class Deed(Frozen):
    """Event: something was done at the table. One with the number of an earlier one replaces it.

    `text` and `say` are public.
    """

    kind: Literal["deed_done"] = "deed_done"
    number: int
    text: str = ""
    say: str = ""
    attempt: Attempt | None = None
    outcomes: tuple[Annotated[Outcome, Field(discriminator="type")], ...] = ()

    def plus(self, text: str, *outcomes: Outcome) -> "Deed":
        """The deed with another sentence, if any, and more outcomes."""
        told = f"{self.text} {text}".strip()
        return self.but(text=told, outcomes=(*self.outcomes, *outcomes))

    @property
    def viewpoint(self) -> Square | None:
        """The square from which it revealed something, if it did."""
        for outcome in self.outcomes:
            if isinstance(outcome, Revealed):
                return outcome.squares[0]
        return None
