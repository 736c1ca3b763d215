"""What happens at the table: a deed, and each kind of outcome that it can have."""

from typing import Annotated, Literal, Self

from pydantic import Field

from gmscreen.base.frozen import Frozen, Ordered
from gmscreen.base.ways import WayToPlay
from gmscreen.heroes.items import Item
from gmscreen.heroes.party import Whereabouts
from gmscreen.heroes.sheet import Hero, Holder
from gmscreen.maps.chart import Square
from gmscreen.quest.play.conditions import Condition
from gmscreen.quest.scenario.parts import Piece

Ending = Literal["won", "lost", "abandoned"]
Sought = Literal["traps", "secret doors"]
Symbol = Literal["skull", "whiteShield", "blackShield", "mind", "total"]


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
    """A monster that the scenario does not hold came onto the board.

    One that `waits` does not attack before its turn.
    """

    type: Literal["monster_arrived"] = "monster_arrived"
    monster: Piece
    waits: bool = False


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


class ItemReadied(Frozen):
    """A hero took a piece of gear in hand or put it on, or else put it away."""

    type: Literal["item_readied"] = "item_readied"
    holder: str
    item: Item
    readied: bool


class Called(Frozen):
    """A monster got its key, and its number among those of its name."""

    type: Literal["called"] = "called"
    figure: str
    key: str
    name: str
    number: int


class Threw(Frozen):
    """So many of a figure's dice showed what was needed. A typed count has no `faces`."""

    type: Literal["threw"] = "threw"
    figure: str
    dice: int
    sought: Symbol
    count: int
    faces: tuple[int, ...] = ()


class ConditionsSet(Frozen):
    """This is now all that is in force on a figure."""

    type: Literal["conditions_set"] = "conditions_set"
    figure: str
    conditions: tuple[Condition, ...]


class CardSpent(Frozen):
    """A spell or a power was crossed off, or with `times` negative came back."""

    type: Literal["card_spent"] = "card_spent"
    figure: str
    card: str
    times: int = 1


class Acted(Frozen):
    """A figure took this round's action."""

    type: Literal["acted"] = "acted"
    figure: str


class Passed(Frozen):
    """A figure gave up whatever it could still have done in this round."""

    type: Literal["passed"] = "passed"
    figure: str


class WayChosen(Frozen):
    """From here on, the quest is played in this way."""

    type: Literal["way_chosen"] = "way_chosen"
    way: WayToPlay


class RoundEnded(Frozen):
    """The next round began. The last was `spent` if it ended because nobody was left to act."""

    type: Literal["round_ended"] = "round_ended"
    spent: bool = False


class Died(Frozen):
    """A fallen hero is past saving."""

    type: Literal["died"] = "died"
    hero: str


class GoalMarked(Frozen):
    """The GM marked the goal met, or took that back."""

    type: Literal["goal_marked"] = "goal_marked"
    won: bool


class PartyGathered(Frozen):
    """The whole party, with all that it has, came from its last quest or from its rest."""

    type: Literal["party_gathered"] = "party_gathered"
    heroes: tuple[Hero, ...]
    absent: tuple[Hero, ...] = ()
    fallen: tuple[Hero, ...] = ()
    common: Holder


class HeroSeated(Frozen):
    """A hero's whole sheet was written, or moved to another place. With none, the hero has left.

    One who comes back sits `before` the hero with that id, or else last.
    """

    type: Literal["hero_seated"] = "hero_seated"
    hero: Hero
    place: Whereabouts | None
    before: str = ""


class QuestEnded(Frozen):
    """The quest is over, and its party has gone home. One played `on_paper` left no record."""

    type: Literal["quest_ended"] = "quest_ended"
    ending: Ending
    on_paper: bool = False


class TwistBegun(Frozen):
    """A note's twist was set off, and will happen in the round that it is `due`."""

    type: Literal["twist_begun"] = "twist_begun"
    note: str
    due: int


class TwistEnded(Frozen):
    """A note's twist `happened`, or was prevented."""

    type: Literal["twist_ended"] = "twist_ended"
    note: str
    happened: bool = True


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
    | ItemReadied
    | Called
    | Threw
    | ConditionsSet
    | CardSpent
    | Acted
    | Passed
    | WayChosen
    | RoundEnded
    | Died
    | GoalMarked
    | PartyGathered
    | HeroSeated
    | QuestEnded
    | TwistBegun
    | TwistEnded
    | Forgotten
)


class Attempt(Frozen):
    """What a hero tried, so that it can be settled again when its dice are overridden."""

    type: Literal["attempt"] = "attempt"
    what: Literal["treasure", "spring", "disarm", "jump"]
    hero: str
    square: Square
    trap: str = ""


class Counted(Frozen):
    """Something tried whose dice may be typed. `counts` are by the key of each question."""

    counts: Ordered[str, int | None] = {}

    def answered(self, key: str, count: int | None) -> Self:
        """The same with one more count. None lets the console roll."""
        return self.but(counts={**self.counts, key: count})


class Strike(Counted):
    """An attack. With no `weapon`, it is made with the best."""

    type: Literal["strike"] = "strike"
    attacker: str
    defender: str
    weapon: str = ""


class Use(Counted):
    """A spell, an item or a power, by its `Usable.ref`. `option` is the gear or spell concerned."""

    type: Literal["use"] = "use"
    user: str
    card: str
    targets: tuple[str, ...] = ()
    option: str = ""


class ShakeOff(Counted):
    """The Mind roll that starts the turn of a figure under a spell."""

    type: Literal["shake_off"] = "shake_off"
    figure: str


class Pass(Counted):
    """A turn in which a figure does nothing, or only moves."""

    type: Literal["pass"] = "pass"
    figure: str


class EndRound(Counted):
    """The end of a round."""

    type: Literal["end_round"] = "end_round"


Tried = Attempt | Strike | Use | ShakeOff | Pass | EndRound


class Deed(Frozen):
    """Event: something was done at the table. One with the number of an earlier one replaces it.

    `text` and `say` are public. One that `leads_on` is not the last of its action.
    """

    kind: Literal["deed_done"] = "deed_done"
    number: int
    text: str = ""
    say: str = ""
    attempt: Annotated[Tried, Field(discriminator="type")] | None = None
    outcomes: tuple[Annotated[Outcome, Field(discriminator="type")], ...] = ()
    leads_on: bool = False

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
