"""One quest as a quest book would print it: as it was prepared, whatever has been played."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from gmscreen.base.words import Fact, listed, sentence, tallied
from gmscreen.catalog.card_words import gist, special_rules
from gmscreen.catalog.entries import Stats
from gmscreen.formats.html import templates
from gmscreen.heroes.items import item_of
from gmscreen.maps import symbols
from gmscreen.maps.chart import Chart
from gmscreen.maps.sprites import Look, look_of, sprites
from gmscreen.quest.play.notes import notes_in
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.state import Play
from gmscreen.quest.scenario.board import CORRIDOR, area_name
from gmscreen.quest.scenario.parts import Note, Piece
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.quest.views.gm_map import gm_chart, mark, pictured
from gmscreen.quest.views.guide import every_piece, guide
from gmscreen.quest.views.note_words import (
    comes_at_the_start,
    note_label,
    note_readings,
    note_rules,
)
from gmscreen.quest.views.room_key import (
    clued_doors,
    distant_note_facts,
    door_name,
    empty_chest_facts,
    name_among,
    printed_holdings,
)

_LISTS = {
    "Start": "stairs",
    "Exit": "exit",
    "Monsters": "monster",
    "Captive allies": "ally",
    "Traps": "trap",
    "Marked": "marker",
}
_DENSITIES = ((6200, "airy"), (8300, "close"), (11500, "dense"))
"""The most characters that each size of type gets onto two pages."""
_ITALICS = ("Italics", "Read them aloud, a room's as it is revealed. The rest is for you alone.")
_MAP = ("Map", "Hatched squares are solid rock. A large letter names a room.")
_STAT_ROW_LENGTH = 100
_NOTE_HEADING_LENGTH = 60
_ROOM_HEADING_LENGTH = 80


class KeyEntry(NamedTuple):
    """A room, or the corridors, which have no letter."""

    letter: str
    name: str
    say: str
    clues: list[Fact]
    facts: list[Fact]


class NoteEntry(NamedTuple):
    """A note with its mark, and where and when it comes up."""

    look: Look | None
    heading: str
    text: str
    readings: list[Fact]
    facts: list[Fact]


class StatRow(NamedTuple):
    """Figures that are alike, with the token that they have on the map."""

    look: Look
    name: str
    stats: Stats
    remarks: str
    is_ally: bool


def quest_page(quest: Quest) -> Iterator[str]:
    """The text of one HTML file that needs no other."""
    quest = replace(quest, play=Play())
    scenario = quest.scenario
    chart = gm_chart(quest)
    facts = _story_facts(quest)
    told = [
        note for note in scenario.notes.values() if note.mark or note.text or note.say or note.twist
    ]
    notes = [_note_entry(quest, note) for note in sorted(told, key=_note_place)]
    key = _room_key(quest)
    rows = _stat_rows(scenario, chart)
    glossary = _glossary(scenario)
    briefing = scenario.story.opening if scenario.story else ""
    ending = scenario.story.ending if scenario.story else ""
    aloud = [briefing, ending, *(note.readings for note in notes)]
    aloud += [room.say or room.clues for room in key]
    how_to = [_ITALICS, _MAP] if any(aloud) else [_MAP]
    how_to += guide(scenario)
    length = len(briefing + ending) + _length([*facts, *how_to, *glossary])
    length += sum(_STAT_ROW_LENGTH + len(row.remarks) for row in rows)
    length += sum(map(_note_length, notes)) + sum(map(_room_length, key))
    template = templates().get_template("quest_page.html.jinja")
    return template.generate(
        title=quest.title,
        theme=scenario.story.theme if scenario.story else "",
        seed=str(quest.tree.seed) if quest.begun.size else "",
        briefing=briefing,
        ending=ending,
        facts=facts,
        chart=chart,
        how_to=how_to,
        notes=notes,
        key=key,
        rows=rows,
        glossary=glossary,
        density=_density(length),
    )


def _density(length: int) -> str:
    for most, name in _DENSITIES:
        if length <= most:
            return name
    return "packed"


def _note_length(note: NoteEntry) -> int:
    words = note.heading + note.text
    return _NOTE_HEADING_LENGTH + len(words) + _length(note.readings + note.facts)


def _room_length(room: KeyEntry) -> int:
    return _ROOM_HEADING_LENGTH + len(room.say) + _length(room.clues + room.facts)


def _length(facts: list[Fact]) -> int:
    """The room that facts take, in characters. Each leaves part of its last line empty."""
    return sum(len(label) + len(text) + 25 for label, text in facts)


def _filled(facts: list[Fact]) -> list[Fact]:
    return [(label, text) for label, text in facts if text]


def _story_facts(quest: Quest) -> list[Fact]:
    scenario, story = quest.scenario, quest.scenario.story
    facts: list[Fact] = []
    if story:
        facts += [("Goal", story.win), ("Reward", story.reward.text)]
    if scenario.start:
        first = [note.mark for note in scenario.twists if comes_at_the_start(quest, note)]
        then = f", with {_note_names(first)}" if first else ""
        facts.append(("Start", f"In {area_name(scenario.start.area)}{then}"))
    villain = scenario.villain
    if villain:
        facts.append(("Villain", f"{villain.name}, in {area_name(villain.area)}"))
    if scenario.wandering:
        facts.append(("Wandering monster", scenario.wandering.name))
        facts += _particulars(scenario.wandering, ())
    return _filled(facts)


def _note_names(marks: Sequence[str]) -> str:
    return f"{'note' if len(marks) == 1 else 'notes'} {listed(marks)}"


def _note_place(note: Note) -> tuple[int, str]:
    return len(note.mark), note.mark


def _note_entry(quest: Quest, note: Note) -> NoteEntry:
    areas = dict.fromkeys(area_name(quest.board.area[square]) for square in note.squares)
    label = note_label(quest, note)
    heading = f"{label} ({listed(areas)})" if areas else label
    look = Look(symbols.NOTE, note.mark, "bright") if note.mark else None
    facts = _filled([("Effect", note_rules(quest, note))])
    readings = note_readings(quest, note)
    text = note.text if note.text or readings or facts else "This mark has no words of its own."
    return NoteEntry(look, heading, text, readings, facts)


def _room_key(quest: Quest) -> list[KeyEntry]:
    scenario = quest.scenario
    key = [
        KeyEntry(letter, room.theme, room.say, _clues(quest, letter), _area_facts(quest, letter))
        for letter, room in sorted(scenario.rooms.items())
    ]
    corridors = KeyEntry("", "Corridors", "", _clues(quest, CORRIDOR), _area_facts(quest, CORRIDOR))
    return [*key, corridors] if corridors.clues or corridors.facts else key


def _clues(quest: Quest, area: str) -> list[Fact]:
    return [(f"Clue ({door_name(quest, door)})", door.clue) for door in clued_doors(quest, area)]


def _area_facts(quest: Quest, area: str) -> list[Fact]:
    """What the map cannot say. Stats and effects are given once, after the key."""
    scenario = quest.scenario
    pieces, finds = printed_holdings(scenario, area)
    facts: list[Fact] = []
    if scenario.goal and scenario.goal.room == area:
        facts.append(("Goal", scenario.goal.name))
    facts.append(("See note", listed(note.mark for note in notes_in(quest, area) if note.mark)))
    facts += distant_note_facts(quest, area)
    for label, kind in _LISTS.items():
        placed = [piece for piece in pieces if piece.kind == kind and piece.squares]
        facts.append((label, _names(placed)))
    facts.append(("Reinforcements", _names([piece for piece in pieces if not piece.squares])))
    facts.append(("To find", listed(tallied(map(str, finds)))))
    for piece in pieces:
        facts += _particulars(piece, pieces)
    facts += empty_chest_facts(quest, area, pieces)
    stand_ins = dict.fromkeys(piece.stand_in for piece in pieces if piece.stand_in)
    facts.append(("Stand-ins", "; ".join(stand_ins)))
    return _filled(facts)


def _names(pieces: list[Piece]) -> str:
    return listed(tallied(piece.name for piece in pieces))


def _particulars(piece: Piece, company: Sequence[Piece]) -> list[Fact]:
    name = name_among(piece, company)
    verb = "carries" if piece.kind in ("monster", "ally") else "holds"
    facts = [(f"{name} {verb}", listed(tallied(map(str, piece.loot))))]
    wounded = ""
    if piece.stats and piece.wounds:
        wounded = f"Found with {piece.stats.body - piece.wounds} of {piece.stats.body} Body."
    return [*facts, (name, f"{wounded} {sentence(piece.note)}".strip())]


def _stat_rows(scenario: Scenario, chart: Chart) -> list[StatRow]:
    """One row a kind of figure. Namesakes with other stats each say where they are."""
    on_map = {sprite.mark.name: sprite.look for sprite in sprites(chart)}
    kinds: dict[tuple[str, Stats, str], list[Piece]] = {}
    for piece in sorted(every_piece(scenario), key=_rank):
        if piece.geared_stats:
            kinds.setdefault((piece.name, piece.geared_stats, _powers(piece)), []).append(piece)
    names = [name for name, _, _ in kinds]
    rows = []
    for (name, stats, powers), pieces in kinds.items():
        first = pieces[0]
        look = on_map.get(name) or look_of(pictured(mark(first), first))
        label = name
        if names.count(name) > 1:
            places = dict.fromkeys(_whereabouts(scenario, piece) for piece in pieces)
            label += f" ({', '.join(places)})"
        figure = f"Use the {first.figure} figure." if first.figure not in name else ""
        remarks = f"{figure} {powers}".strip()
        rows.append(StatRow(look, label, stats, remarks, first.kind == "ally"))
    return rows


def _powers(piece: Piece) -> str:
    """Its special rules in full, and its gear and spells by name."""
    knacks = [spell for spell in piece.spells if spell.type == "trait"]
    spells = [spell.name for spell in piece.spells if spell not in knacks]
    sentences = [*special_rules(piece.traits), *(gist(knack) or knack.name for knack in knacks)]
    for label, names in (("Gear", piece.gear_names), ("Spells", spells)):
        counts = Counter(names)
        if counts:
            cards = (name if count == 1 else f"{name} ×{count}" for name, count in counts.items())
            sentences.append(f"{label}: {listed(cards)}.")
    return " ".join(sentences)


def _rank(piece: Piece) -> tuple[bool, bool, str]:
    return piece.kind == "ally", not piece.boss, piece.name


def _whereabouts(scenario: Scenario, piece: Piece) -> str:
    return "wandering" if piece is scenario.wandering else area_name(piece.area)


def _glossary(scenario: Scenario) -> list[Fact]:
    """What each trap, spell, piece of gear and find does."""
    pieces = every_piece(scenario)
    traps = {(piece.name, piece.trap.effect) for piece in pieces if piece.trap}
    cards = [spell for piece in pieces for spell in piece.spells if spell.type != "trait"]
    spells = {(spell.name, gist(spell)) for spell in cards}
    items = [find.item for find in scenario.finds]
    if scenario.wandering:
        items += [find.item for find in scenario.wandering.loot]
    effects = [effect for note in scenario.twists if note.twist for effect in note.twist.effects]
    items += [effect.item for effect in effects if effect.item]
    if scenario.story:
        items += scenario.story.reward.items_each
    items += [item_of(gear) for piece in pieces for gear in piece.gear]
    finds = {(item.name, item.about) for item in items}
    return _filled([*sorted(traps), *sorted(spells), *sorted(finds)])
