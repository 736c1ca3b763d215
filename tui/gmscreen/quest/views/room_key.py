"""The room key: what the GM needs to know about each room and piece, in words."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gmscreen.base.words import Fact, counted, listed, tallied
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.scenario import (
    FALLING_BLOCK,
    PIT,
    SPEAR,
    TRAPPED_CHEST,
    Card,
    Door,
    Piece,
    Scenario,
    stat_line,
)
from gmscreen.quest.state import Quest

_KEYED = ("stairs", "exit", "monster", "ally", "trap")
TRAP_EFFECTS = {
    PIT: "Costs 1 Body and stays open.",
    SPEAR: "One combat die: a skull costs 1 Body.",
    FALLING_BLOCK: "Three combat dice, 1 Body a skull; blocks its square for good.",
    TRAPPED_CHEST: "Costs 1 Body when the room is searched for treasure.",
}


def area_name(area: str) -> str:
    """Such as "room E" or "the corridor"."""
    return "the corridor" if area == CORRIDOR else f"room {area}"


def room_title(scenario: Scenario, area: str) -> str:
    """Such as "Room E: Kitchen"."""
    if area == CORRIDOR:
        return "Corridors"
    room = scenario.rooms[area]
    return (
        f"Room {area}"
        + (f": {room.theme}" if room.theme else "")
        + (" (added)" if room.added else "")
    )


def door_name(quest: Quest, door: Door) -> str:
    """Such as "Secret door between room E and the corridor"."""
    areas = sorted(
        (quest.board.area[square] for square in door.edge), key=lambda area: area == CORRIDOR
    )
    return f"{'Secret door' if door.secret else 'Door'} between {listed(map(area_name, areas))}"


class Holdings(NamedTuple):
    """What stands in an area, and what is there to find."""

    pieces: Sequence[Piece]
    finds: Sequence[Card]


def holdings(scenario: Scenario, area: str) -> Holdings:
    """What an area holds before the heroes come."""
    return Holdings(
        scenario.by_area.get(area, ()), scenario.rooms[area].finds if area in scenario.rooms else ()
    )


def summary(held: Holdings) -> str:
    """An area's contents in one short line."""
    pieces = [piece.name for piece in held.pieces if piece.kind not in ("furniture", "block")]
    return ", ".join(tallied(pieces + [card.name for card in held.finds]))


def piece_facts(piece: Piece) -> list[Fact]:
    """Stats, spells, loot and notes."""
    facts = [("Stats", stat_line(piece.stats))] if piece.stats else []
    if piece.kind == "trap" and piece.name in TRAP_EFFECTS:
        facts.append(("If sprung", TRAP_EFFECTS[piece.name]))
    if piece.stats and piece.wounds:
        facts.append(("Found with", f"{piece.stats.body - piece.wounds} Body"))
    facts += [("Spell", card_line(card)) for card in piece.spells]
    facts += [("Loot", card_line(card)) for card in piece.loot]
    return facts + ([("Note", piece.note)] if piece.note else [])


def card_line(card: Card) -> str:
    """A card and what it does."""
    return f"{card}. {card.effect}" if card.effect else str(card)


def area_facts(quest: Quest, area: str, held: Holdings | None = None) -> list[Fact]:
    """All that an area holds, or what is left of it."""
    scenario = quest.scenario
    pieces, finds = held or holdings(scenario, area)
    facts: list[Fact] = []
    if scenario.story and scenario.story.goal.room == area:
        facts.append(
            ("Goal", scenario.story.win + (" (added)" if scenario.story.goal.added else ""))
        )
    alike = Counter(
        (piece.name, tuple(piece_facts(piece))) for piece in pieces if piece.kind in _KEYED
    )
    for (name, details), count in alike.items():
        first = details[0][1] if details and details[0][0] in ("Stats", "If sprung") else ""
        facts.append((counted(count, name) if count > 1 else name, first))
        facts += details[bool(first) :]
    if waiting := [piece.name for piece in pieces if not piece.squares]:
        facts.append(("Reinforcements", listed(tallied(waiting))))
    if stand_ins := [piece.stand_in for piece in pieces if piece.stand_in]:
        facts.append(("Stand-ins", "; ".join(dict.fromkeys(stand_ins))))
    if furniture := [piece.name for piece in pieces if piece.kind == "furniture"]:
        facts.append(("Furniture", listed(tallied(furniture))))
    if room := scenario.rooms.get(area):
        facts += [("To find", card_line(card)) for card in finds]
        if room.doors:
            facts.append(
                (
                    "Doors",
                    listed(tallied("secret door" if secret else "door" for secret in room.doors)),
                )
            )
    elif scenario.wandering:
        facts += [("Wandering monster", scenario.wandering.name), *piece_facts(scenario.wandering)]
    return facts
