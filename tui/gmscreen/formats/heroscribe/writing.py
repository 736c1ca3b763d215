"""A quest as HeroScribe XML."""

from gmscreen.base.errors import GmError
from gmscreen.base.words import sentence
from gmscreen.formats.heroscribe import icons
from gmscreen.formats.heroscribe.drawing import CROSS, Drawing, icon_of
from gmscreen.formats.heroscribe.piece_notes import piece_note
from gmscreen.maps.chart import DoorKind, Edge
from gmscreen.maps.scene import Scene, Thing
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.scenario.traps import trap_called
from gmscreen.quest.state import Quest
from gmscreen.quest.views.drawing import gm_chart
from gmscreen.quest.views.note_words import note_moment, note_words
from gmscreen.quest.views.room_key import area_facts, holdings, room_title
from gmscreen.session.game_data import shipped_catalog

_OLD_NAMES = "The Fimir icon is an Abomination, and the Chaos Warrior a Dread Warrior."


def quest_xml(quest: Quest) -> str:
    """The whole quest as it was set, with its notes and a key to its rooms."""
    scenario = quest.scenario
    story = scenario.story
    if story is None:
        raise GmError("Finish the quest before exporting it to HeroScribe.")
    drawing = Drawing(story.title, gm_chart(quest), scenario.rock)
    pieces = [scenario.pieces[id] for id in sorted(scenario.pieces) if scenario.pieces[id].squares]
    pieces.sort(key=lambda piece: piece is not scenario.start)
    doors: dict[Edge, DoorKind] = {
        door.edge: "secret" if door.secret else "closed" for door in scenario.doors.values()
    }
    drawing.furnish(pieces, doors)
    reward = f"Reward: {story.reward.text}." if story.reward.text else ""
    used = {note.mark for note in scenario.notes.values()}
    spare = [mark for mark in icons.MARKS if mark not in used]
    notes = [f"{story.win} {reward}".strip()]
    notes += _own_notes(quest, drawing, spare)
    notes += _room_key(quest, drawing, spare)
    notes += [piece_note(piece) for piece in pieces if _needs_a_note(piece)]
    if _OLD_NAMES not in notes:
        notes.append(_OLD_NAMES)
    if scenario.wandering:
        wandering = scenario.wandering.but(squares=())
        if _needs_a_note(wandering):
            notes.append(piece_note(wandering))
        notes.append(f"Wandering Monster in this quest: {icon_of(wandering)}")
    return drawing.written(_paragraphs(story.opening), list(filter(None, notes)))


def _paragraphs(text: str) -> str:
    """A single line break means nothing in HeroScribe's files."""
    return text.replace("\n", "\n\n")


def _own_notes(quest: Quest, drawing: Drawing, spare: list[str]) -> list[str]:
    """Mark the GM's notes. A mark that has no icon is exchanged for a spare one, or else an X."""
    ids = icons.MARKS | {"X": CROSS, "1-2": "Number1-2", "2-12": "Number2-12"}
    exchanged: dict[str, str] = {}
    texts = []
    for note in quest.scenario.notes.values():
        mark = note.mark
        if note.squares and mark not in ids:
            key = mark or note.id
            if key not in exchanged:
                exchanged[key] = spare.pop(0) if spare else "X"
            mark = exchanged[key]
        for square in note.squares:
            drawing.put(ids[mark], square, 5)
        words = note_words(quest, note)
        if note.twist:
            words = f"{sentence(note_moment(quest, note))}: {words}"
        if words:
            texts.append(_paragraphs(f"{mark}. {words}" if mark else words))
    return texts


def _room_key(quest: Quest, drawing: Drawing, spare: list[str]) -> list[str]:
    """A note for each area, marked while marks last. A drawn quest's map mostly says it all."""
    scenario = quest.scenario
    texts = []
    for area in (*sorted(scenario.rooms), CORRIDOR):
        if not quest.begun.size and not _has_more_than_shows(quest, area):
            continue
        facts = (": ".join(filter(None, fact)).rstrip(".") for fact in area_facts(quest, area))
        text = f"{room_title(scenario, area)}. {'; '.join(facts)}."
        floor = quest.board.squares[area] - scenario.rock
        if spare and floor and area != CORRIDOR:
            mark = spare.pop(0)
            drawing.mark(icons.MARKS[mark], floor)
            text = f"{mark}. {text}"
        texts.append(text)
    return texts


def _has_more_than_shows(quest: Quest, area: str) -> bool:
    pieces, finds = holdings(quest.scenario, area)
    room = quest.scenario.rooms.get(area)
    goal = quest.scenario.goal
    if finds or (room and room.theme) or (goal and goal.room == area):
        return True
    return any(piece.loot or piece.note or not piece.squares for piece in pieces)


def _needs_a_note(piece: Piece) -> bool:
    """Whether its icon alone would be taken for something else."""
    id = icon_of(piece)
    if id == CROSS or piece.kind == "ally" or piece.boss or piece.wounds:
        return True
    if piece.kind == "furniture":
        return piece.name != icons.FURNITURE[id]
    if piece.kind != "monster":
        return False
    usual = shipped_catalog().find_figure(icons.FIGURES.get(id, ""))
    if usual is None or piece.spells:
        return True
    gear = tuple(one.id for one in piece.gear)
    return (piece.name, piece.stats, gear) != (usual.name, usual.stats, usual.default_equipment)


def scene_xml(scene: Scene) -> str:
    """What the players know of the quest."""
    drawing = Drawing(scene.title, scene.chart)
    drawing.furnish(list(map(_as_piece, scene.things)), scene.chart.doors)
    return drawing.written(_paragraphs(scene.briefing), [])


def _as_piece(thing: Thing) -> Piece:
    trap = trap_called(thing.name) if thing.kind == "trap" else None
    return Piece.model_validate(
        {"id": "", "area": "", "trap": trap}
        | {"kind": thing.kind, "name": thing.name, "squares": thing.squares}
    )
