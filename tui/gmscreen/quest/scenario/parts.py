"""The parts of a scenario. Each is stored whole, so it needs no table or pack to be played."""

from typing import Literal

from gmscreen.base.frozen import Frozen
from gmscreen.base.words import counted, with_article
from gmscreen.catalog.entries import Ability, Equipment, Stats
from gmscreen.catalog.loadout import is_hand_weapon, loadout_with, weapon_of
from gmscreen.heroes.items import Item
from gmscreen.maps.chart import Edge, Square
from gmscreen.quest.scenario.traps import Trap
from gmscreen.quest.scenario.twists import Twist

PieceKind = Literal["stairs", "monster", "ally", "trap", "furniture", "block", "exit", "marker"]
"""A marker is a piece that the console does not know. Only the GM sees it."""
Facing = Literal["north", "east", "south", "west"]
STAIRS = "stairs"
"""The id of the piece where the heroes start."""
CHEST = "Treasure chest"
"""The chest's key in the box."""


class Find(Frozen):
    """An item, or something that is worth `gold`, waiting to be found."""

    id: str
    item: Item
    gold: int = 0

    @property
    def name(self) -> str:
        """What it is called."""
        return self.item.name

    def __str__(self) -> str:
        worth = f"{self.gold} gold"
        if not self.gold or self.name == worth:
            return self.name
        return f"{self.name} ({worth})"


class Piece(Frozen):
    """Something that stands on the board. With no squares, it waits as a reinforcement.

    `source` is the address of the roll that gave it, if one did. `figure` is its miniature or its
    furniture in the box, and `template` its entry in the packs. `loot` on furniture is found by a
    search. Stairs or an exit with a `facing` are a door in that wall of their square; other pieces
    that have one were turned by hand, and have their front that way. A figure's `stats` are without
    its `gear`, which is in use and is not left behind as loot.
    """

    id: str
    kind: PieceKind
    name: str
    area: str
    squares: tuple[Square, ...] = ()
    facing: Facing | None = None
    source: str = ""
    figure: str = ""
    template: str = ""
    stats: Stats | None = None
    traits: tuple[str, ...] = ()
    wounds: int = 0
    spells: tuple[Ability, ...] = ()
    gear: tuple[Equipment, ...] = ()
    loot: tuple[Find, ...] = ()
    boss: bool = False
    trap: Trap | None = None
    note: str = ""
    stand_in: str = ""
    pinned: bool = False

    @property
    def geared_stats(self) -> Stats | None:
        """Its stats with its gear. Attack is that of its best weapon without range."""
        if self.stats is None or not self.gear:
            return self.stats
        loadout = loadout_with(self.stats, self.gear)
        close = (weapon.dice for weapon in loadout.weapons if weapon.range <= 1)
        return self.stats.but(
            attack=max(close, default=self.stats.attack),
            defense=max(0, loadout.defense),
            movement_dice=loadout.movement_dice,
        )

    @property
    def most_dice(self) -> int:
        """The dice of its best attack, from near or far."""
        stats = self.geared_stats
        if self.stats is None or stats is None:
            return 0
        weapons = (weapon_of(gear, self.stats) for gear in self.gear if gear.is_weapon)
        return max([stats.attack, *(weapon.dice for weapon in weapons)])

    @property
    def gear_names(self) -> list[str]:
        """Each with what `geared_stats` cannot say, such as "Elven Bow (4 dice at range 12)"."""
        names = []
        for gear in self.gear:
            weapon = weapon_of(gear, self.stats) if self.stats else None
            if weapon and weapon.range > 1:
                dice = counted(weapon.dice, "die")
                names.append(f"{gear.name} ({dice} at range {weapon.range})")
            else:
                names.append(gear.name)
        return names

    def with_stats(self, stats: Stats) -> "Piece":
        """With other stats. A new Attack takes the place of the weapons that would hide it."""
        if self.stats is None or stats.attack == self.stats.attack:
            return self.but(stats=stats)
        kept = tuple(gear for gear in self.gear if not is_hand_weapon(gear))
        return self.but(stats=stats, gear=kept)

    @property
    def has_own_name(self) -> bool:
        """Whether it is called something other than its miniature is."""
        return self.name != self.figure

    @property
    def hides_its_figure(self) -> bool:
        """Whether it is a boss whose name does not say which miniature it is."""
        return self.boss and self.figure not in self.name

    @property
    def solid(self) -> bool:
        """Whether it is, or can become, something to walk around."""
        if self.trap:
            return self.trap.leaves == "block" or bool(self.trap.disguise)
        return self.kind in ("furniture", "block")

    @property
    def disguised(self) -> "Piece | None":
        """The furniture that it passes for, if it is such a trap."""
        if self.trap is None or not self.trap.disguise:
            return None
        looks = self.trap.disguise
        return self.but(kind="furniture", name=looks, figure=looks, trap=None)


class Door(Frozen):
    """A door on an edge. `pinned` means that the GM put it there.

    A secret one may have a `clue`, to read aloud when the heroes first see its wall.
    """

    edge: Edge
    secret: bool = False
    pinned: bool = False
    clue: str = ""

    @property
    def id(self) -> str:
        """A name that tells nothing but where it is."""
        (x1, y1), (x2, y2) = self.edge
        return f"door {x1},{y1}-{x2},{y2}"


class Note(Frozen):
    """A lettered note for the GM, which comes up when one of its squares is revealed or searched.

    With no squares it is about the whole quest. One with a `twist` comes up when that happens,
    and `say` is then read aloud.
    """

    id: str
    mark: str = ""
    text: str = ""
    squares: tuple[Square, ...] = ()
    when: Literal["revealed", "searched"] = "revealed"
    say: str = ""
    twist: Twist | None = None

    @property
    def is_for_a_search(self) -> bool:
        """Whether it is what a search of its place comes to."""
        return (self.twist.when if self.twist else self.when) == "searched"


class Sentence(Frozen):
    """Part of a room's description, which is true while what it is `about` is in view."""

    text: str
    about: str = ""


class Room(Frozen):
    """A room in use. `doors` says of each rolled door whether it is secret."""

    doors: tuple[bool, ...] = ()
    theme: str = ""
    say: str = ""
    furniture: tuple[str, ...] = ()
    finds: tuple[Find, ...] = ()
    added: bool = False
    sentences: tuple[Sentence, ...] = ()

    @property
    def is_composed(self) -> bool:
        """Whether `say` is the generator's `sentences`, and not the GM's own words."""
        return bool(self.sentences) and self.say == " ".join(one.text for one in self.sentences)

    @property
    def tells_of_monsters(self) -> bool:
        """Whether its description already says who is there."""
        return self.is_composed and any(one.about.startswith("occupants") for one in self.sentences)


def move_words(stats: Stats) -> str:
    """Such as "Move 8" or "Move 2D6"."""
    return f"Move {stats.movement_dice}D6" if stats.movement_dice else f"Move {stats.move or 0}"


def stat_line(stats: Stats) -> str:
    """Such as "Move 8 · Attack 3 · Defend 2 · Body 1 · Mind 2"."""
    fighting = f"Attack {stats.attack} · Defend {stats.defense}"
    return f"{move_words(stats)} · {fighting} · Body {stats.body} · Mind {stats.mind}"


def is_someone(piece: Piece) -> bool:
    """Whether it is a figure with a name of its own."""
    return piece.kind in ("monster", "ally") and piece.has_own_name


def definite(piece: Piece) -> str:
    """Such as "the Orc", or "Grak"."""
    return piece.name if is_someone(piece) else f"the {piece.name}"


def indefinite(piece: Piece) -> str:
    """Such as "an Orc", or "Grak"."""
    return piece.name if is_someone(piece) else with_article(piece.name)
