"""The room key: what the GM needs to know about each room and piece, in words."""

from collections import Counter
from collections.abc import Container, Sequence
from typing import NamedTuple

from gmscreen.base.words import Fact, counted, listed, sentence, tallied
from gmscreen.catalog.card_words import special_rules
from gmscreen.quest.generation.routes import secrets_on_the_way
from gmscreen.quest.play.notes import notes_in
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.scenario.board import CORRIDOR, area_name
from gmscreen.quest.scenario.parts import CHEST, Door, Find, Note, Piece, move_words, stat_line
from gmscreen.quest.scenario.roles import monsters_meant
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.quest.scenario.twists import ON_FIGURES
from gmscreen.quest.views.note_words import note_label, note_readings, note_words

_KEYED = ("stairs", "exit", "monster", "ally", "trap", "marker")


def room_title(scenario: Scenario, area: str) -> str:
    """Such as "Room E: Kitchen"."""
    if area == CORRIDOR:
        return "Corridors"
    if area not in scenario.rooms:
        return f"Room {area} (dropped)"
    room = scenario.rooms[area]
    title = f"Room {area}: {room.theme}" if room.theme else f"Room {area}"
    return f"{title} (added)" if room.added else title


def door_name(quest: Quest, door: Door) -> str:
    """Such as "Secret door between room E and the corridor"."""
    areas = [quest.board.area[square] for square in door.edge]
    areas.sort(key=lambda area: area == CORRIDOR)
    kind = "Secret door" if door.secret else "Door"
    name = f"{kind} between {listed(map(area_name, areas))}"
    key = quest.locks.get(door.id)
    return f"{name}, locked (note {key.mark})" if key else name


class Holdings(NamedTuple):
    """What stands in an area, and what is there to find."""

    pieces: Sequence[Piece]
    finds: Sequence[Find]


def holdings(scenario: Scenario, area: str) -> Holdings:
    """What an area holds before the heroes come."""
    room = scenario.rooms.get(area)
    return Holdings(scenario.by_area.get(area, ()), room.finds if room else ())


def is_chest(piece: Piece) -> bool:
    """Whether it is a chest, trapped or not."""
    return (piece.disguised or piece).figure == CHEST


def printed_holdings(scenario: Scenario, area: str) -> Holdings:
    """As `holdings`, with the room's finds in its chest if that has none of its own.

    One search finds them either way. A find that is the goal stays where the room's words have it.
    """
    pieces, finds = holdings(scenario, area)
    chest = next(filter(is_chest, pieces), None)
    if chest is None or scenario.caches(area):
        return Holdings(pieces, finds)
    sought = scenario.goal.find if scenario.goal else ""
    filled = chest.but(loot=tuple(find for find in finds if find.id != sought))
    return Holdings(
        [filled if piece is chest else piece for piece in pieces],
        [find for find in finds if find.id == sought],
    )


def name_among(piece: Piece, pieces: Sequence[Piece]) -> str:
    """Its name and, if it has namesakes, which it is on the map: "Orc (no. 2 from the left)"."""
    places = [min(one.squares) for one in pieces if one.name == piece.name and one.squares]
    if len(places) < 2 or not piece.squares:
        return piece.name
    x, y = min(piece.squares)
    columns = sorted({column for column, _ in places})
    if len(columns) == len(places):
        return f"{piece.name} (no. {columns.index(x) + 1} from the left)"
    rows = sorted((row, column) for column, row in places)
    order = "from the top" if len(columns) == 1 else "from the top left, row by row"
    return f"{piece.name} (no. {rows.index((y, x)) + 1} {order})"


def empty_chest_facts(quest: Quest, area: str, pieces: Sequence[Piece]) -> list[Fact]:
    """The chests with nothing in them. An author may have put their contents in a note."""
    written = [note for note in quest.scenario.notes.values() if note.text and not note.twist]
    marks = [note.mark for note in notes_in(quest, area) if note in written and note.mark]
    words = "Empty, unless a note says otherwise." if written else "Empty."
    if marks:
        words = f"Empty, unless note {' or '.join(marks)} says otherwise."
    empty = (piece for piece in pieces if is_chest(piece) and not piece.loot)
    return [(name_among(chest, pieces), words) for chest in empty]


def distant_note_facts(quest: Quest, area: str) -> list[Fact]:
    """The notes that lock an area, and those elsewhere that change its monsters."""
    board, scenario = quest.board, quest.scenario
    facts: list[Fact] = []
    for note in scenario.twists:
        assert note.twist is not None, "these notes have twists"
        place = board.area[note.squares[0]]
        name = f"note {note.mark}, in {area_name(place)}"
        effects = note.twist.effects
        if any(effect.does == "unlock" and effect.room == area for effect in effects):
            facts.append(("Locked", f"Every door, until {name}."))
        changed = {
            monster.area
            for effect in effects
            if effect.does in ON_FIGURES
            for monster in monsters_meant(board, scenario, note, effect)
        }
        if area != place and area in changed:
            facts.append(("Remember", f"{sentence(name)}, if it has happened."))
    return facts


def summary(held: Holdings) -> str:
    """An area's contents in one short line."""
    pieces = [piece.name for piece in held.pieces if piece.kind not in ("furniture", "block")]
    return ", ".join(tallied(pieces + [find.name for find in held.finds]))


def piece_facts(piece: Piece) -> list[Fact]:
    """Stats, gear, spells, loot and notes."""
    facts = []
    if piece.geared_stats:
        facts.append(("Stats", stat_line(piece.geared_stats)))
    facts += [("Gear", name) for name in piece.gear_names]
    facts += [("Special", rule) for rule in special_rules(piece.traits)]
    if piece.hides_its_figure:
        facts.append(("Figure", piece.figure))
    if piece.trap:
        facts.append(("If sprung", piece.trap.effect))
    if piece.stats and piece.wounds:
        facts.append(("Found with", f"{piece.stats.body - piece.wounds} Body"))
    for spell in piece.spells:
        label = "Special" if spell.type == "trait" else "Spell"
        facts.append((label, _explained(spell.name, spell.description)))
    facts += [("Loot" if piece.stats else "Holds", find_line(find)) for find in piece.loot]
    if piece.note:
        facts.append(("Note", piece.note))
    return facts


def find_line(find: Find) -> str:
    """A find and what it does."""
    return _explained(str(find), find.item.about)


def _find_lines(finds: Sequence[Find]) -> list[str]:
    """As `find_line`, with those that are alike counted together."""
    alike = Counter((str(find), find.item.about) for find in finds)
    return [
        _explained(counted(count, name) if count > 1 else name, about)
        for (name, about), count in alike.items()
    ]


def _explained(name: str, about: str) -> str:
    return f"{name}. {about}" if about else name


def area_facts(
    quest: Quest,
    area: str,
    held: Holdings | None = None,
    is_listed: bool = False,
    on_paper: bool = False,
) -> list[Fact]:
    """All that an area holds, or what is left of it; less what a list of figures may give.

    `on_paper` adds what the console shows in other ways.
    """
    scenario = quest.scenario
    pieces, finds = held or holdings(scenario, area)
    story, goal = scenario.story, scenario.goal
    facts: list[Fact] = []
    if story and goal and goal.room == area:
        facts.append(("Goal", f"{story.win} (added)" if goal.added else story.win))
    facts += note_facts(quest, notes_in(quest, area), on_paper)
    for door in clued_doors(quest, area):
        facts.append(("Clue", f"{door.clue} ({door_name(quest, door)}.)"))
    facts += _keyed_facts(pieces, is_listed)
    stand_ins = dict.fromkeys(piece.stand_in for piece in pieces if piece.stand_in)
    lists = [
        ("Reinforcements", listed(tallied(piece.name for piece in pieces if not piece.squares))),
        ("Stand-ins", "; ".join(stand_ins)),
        ("Furniture", listed(tallied(piece.name for piece in pieces if piece.kind == "furniture"))),
        *(("To find", line) for line in _find_lines(finds)),
        *_in_furniture(pieces, () if on_paper else quest.play.taken),
    ]
    if on_paper:
        allies = (piece.name for piece in pieces if piece.kind == "ally")
        lists += empty_chest_facts(quest, area, pieces)
        lists.append(("Captive allies", listed(tallied(allies))))
        lists += distant_note_facts(quest, area)
    if area in scenario.rooms:
        lists.append(("Doors", _door_list(quest, area)))
    elif scenario.wandering:
        lists += [("Wandering monster", scenario.wandering.name), *piece_facts(scenario.wandering)]
    return facts + [(label, text) for label, text in lists if text]


def note_facts(quest: Quest, notes: Sequence[Note], on_paper: bool = False) -> list[Fact]:
    """Notes under their marks and, for paper, what the console would give to read aloud."""
    facts: list[Fact] = []
    for note in notes:
        facts.append((note_label(quest, note), note_words(quest, note) or "(no text)"))
        if on_paper:
            facts += [(when, f'"{words}"') for when, words in note_readings(quest, note)]
    return facts


def clued_doors(quest: Quest, area: str) -> list[Door]:
    """The doors whose clues are read here: on the side from which the heroes come to each."""
    doors = [door for door in quest.scenario.doors.values() if door.secret and door.clue]
    if not doors:
        return []
    near = dict(secrets_on_the_way(quest.board, quest.scenario))
    squares = quest.board.squares[area]
    return [
        door
        for door in doors
        if not squares.isdisjoint([near[door]] if door in near else door.edge)
    ]


def _in_furniture(pieces: Sequence[Piece], taken: Container[str]) -> list[Fact]:
    return [
        (f"In the {name_among(piece, pieces).lower()}", line)
        for piece in pieces
        if piece.kind == "furniture"
        for line in _find_lines([find for find in piece.loot if find.id not in taken])
    ]


def _unlisted_facts(piece: Piece) -> list[Fact]:
    """A piece's facts, without the Body and the dice that a list of figures gives a monster."""
    facts, stats = piece_facts(piece), piece.geared_stats
    if stats and piece.kind == "monster" and piece.squares:
        facts[0] = ("Stats", f"{move_words(stats)} · Mind {stats.mind}")
    return facts


def _keyed_facts(pieces: Sequence[Piece], is_listed: bool) -> list[Fact]:
    """Pieces that are alike are counted together, with their stats or their effect as headline."""
    facts_of = _unlisted_facts if is_listed else piece_facts
    alike = Counter(
        (piece.name, bool(piece.stats or piece.trap), tuple(facts_of(piece)))
        for piece in pieces
        if piece.kind in _KEYED
    )
    facts: list[Fact] = []
    for (name, has_headline, details), count in alike.items():
        label = counted(count, name) if count > 1 else name
        if has_headline:
            facts += [(label, details[0][1]), *details[1:]]
        else:
            facts += [(label, ""), *details]
    return facts


def _door_list(quest: Quest, letter: str) -> str:
    """The doors that stand. If they are those that were rolled, it is in the roll's order."""
    standing = sorted(door.secret for door in quest.scenario.doors_of(quest.board, letter))
    rolled = quest.scenario.rooms[letter].doors
    secrecy = rolled if sorted(rolled) == standing else standing
    return listed(tallied("secret door" if secret else "door" for secret in secrecy))
