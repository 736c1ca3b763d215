"""What is to be playtested, and how the bots behave. Nothing here needs the kernel."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.entries import MERCENARY
from gmscreen.heroes.party import Party
from gmscreen.heroes.sheet import Hero
from gmscreen.maps.chart import Square
from gmscreen.quest.generation.estimate import Estimator
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.sight import in_view_from
from gmscreen.quest.play.state import Play
from gmscreen.quest.playtest.gaps import Gaps, gaps_in
from gmscreen.quest.scenario.board import bits
from gmscreen.quest.scenario.parts import Door
from gmscreen.quest.scenario.roles import doors_locked_by
from gmscreen.rolling.rows import Row

if TYPE_CHECKING:
    from gmscreen.rolling.library import Library

Style = Literal["careful", "reckless"]
STYLES: tuple[Style, ...] = ("careful", "reckless")


class Tactics(NamedTuple):
    """Whether everyone `loots` each room, the party `clears` them all, and monsters `ruthless`."""

    style: Style = "careful"
    loots: bool = False
    clears: bool = False
    ruthless: bool = False


@dataclass(frozen=True)
class Setup:
    """A quest with a party in its `play`, which is where each play begins.

    `deck` has a row for each treasure card. With `only_room`, a play is the taking of that room.
    """

    quest: Quest
    catalog: Catalog
    library: "Library"
    deck: tuple[Row, ...]
    allies: frozenset[str] = frozenset()
    only_room: str = ""

    @cached_property
    def gaps(self) -> Gaps:
        """What the bots cannot reach or fight."""
        return gaps_in(self.quest, self.catalog)


def setup_of(
    quest: Quest,
    catalog: Catalog,
    library: "Library",
    heroes: Sequence[Hero] = (),
    from_start: bool = False,
) -> Setup:
    """A quest as it stands, or `from_start` with the party as it stands.

    Other `heroes` begin at the start, unhurt. With no party at all, the base game's plays.
    """
    from gmscreen.heroes.recruiting import base_party
    from gmscreen.quest.play.newcomers import joined_allies

    play = quest.play
    allies = {ally.id for ally in joined_allies(quest.play)}
    if heroes:
        play = Play(party=Party(tuple(heroes)))
    elif from_start and play.started:
        play = _back_at_the_start(play, allies)
    if not play.heroes:
        play = replace(play, party=Party(base_party(catalog)))
    for hero in play.heroes:
        template = catalog.combatants.get(hero.template)
        if hero.hired or (template and MERCENARY in template.tags):
            allies.add(hero.id)
    if allies.issuperset(hero.id for hero in play.heroes):
        allies.clear()
    deck = _deck(quest, library, is_whole=not play.started)
    return Setup(replace(quest, play=play), catalog, library, deck, frozenset(allies))


def estimate_of(setup: Setup) -> float | None:
    """The chance of a death without a play. Like a verdict, it needs a quest with no gaps."""
    quest = setup.quest
    if setup.gaps.why or quest.play.started:
        return None
    return Estimator(quest.board, quest.scenario, quest.play.heroes).chance(quest.scenario)


def _back_at_the_start(play: Play, allies: set[str]) -> Play:
    heroes = tuple(hero for hero in play.heroes if hero.hired or hero.id not in allies)
    ids = {hero.id for hero in heroes}
    return Play(
        party=Party(heroes),
        wounds={id: wounds for id, wounds in play.wounds.items() if id in ids},
        cast={pair: times for pair, times in play.cast.items() if pair[0] in ids},
    )


def _deck(quest: Quest, library: "Library", is_whole: bool) -> tuple[Row, ...]:
    from gmscreen.quest.play.attempts import TREASURE_DECK
    from gmscreen.rolling.decks import cards_left

    table = library[TREASURE_DECK]
    rolls = () if is_whole else quest.tree.rolls.values()
    copies = cards_left(table, (roll for roll in rolls if roll.table == table.id), "playtest")
    return tuple(
        row for row, count in zip(table.outcomes, copies, strict=True) for _ in range(count)
    )


def room_setup(setup: Setup, letter: str) -> Setup | None:
    """One room alone, with the party at its door nearest to the start. None if it has no door."""
    quest = setup.quest
    board, scenario, play = quest.board, quest.scenario, quest.play
    door = _entrance(quest, letter)
    if door is None:
        return None
    outside = next(square for square in door.edge if board.area[square] != letter)
    pieces = {
        id: piece
        for id, piece in scenario.pieces.items()
        if piece.area == letter or piece.kind in ("furniture", "block", "stairs")
    }
    revealed = frozenset(in_view_from(board, scenario, outside))
    is_open = quest.is_revealed(letter)
    if is_open:
        revealed |= board.squares[letter]
    play = replace(
        play,
        here=outside,
        revealed=revealed,
        found=play.found | {door.id},
        opened=frozenset([door.id] if is_open else []),
        arrivals=tuple(piece for piece in play.arrivals if piece.area == letter),
    )
    inside = (note for note in scenario.twists if board.area[note.squares[0]] == letter)
    notes = {note.id: note for note in inside if not doors_locked_by(board, scenario, note)}
    story = scenario.story and scenario.story.but(goal=None)
    scenario = replace(scenario, doors={door.id: door}, pieces=pieces, story=story, notes=notes)
    return replace(setup, quest=replace(quest, scenario=scenario, play=play), only_room=letter)


def _entrance(quest: Quest, letter: str) -> Door | None:
    board, scenario = quest.board, quest.scenario
    inside = board.squares[letter]
    by_outside: dict[Square, Door] = {}
    for door in scenario.doors.values():
        outside = [square for square in door.edge if square not in inside]
        if len(outside) == 1 and scenario.has_floor(board, outside[0]):
            by_outside[outside[0]] = door
    if scenario.start:
        floor = board.mask(board.area) & ~scenario.blocked(board)
        ways = board.ways(door.edge for door in scenario.doors.values())
        wanted = board.mask(by_outside)
        for ring in ways.rings(board.mask(scenario.start.squares), floor, until=wanted):
            for bit in bits(ring & wanted):
                return by_outside[board.square(bit)]
    return next(iter(by_outside.values()), None)
