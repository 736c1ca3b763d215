"""What a HeroScribe export looks like once it is drawn and printed."""

from dataclasses import replace
from functools import partial
from xml.etree import ElementTree

import pytest

from gmscreen.formats.heroscribe.writing import quest_xml, scene_xml
from gmscreen.maps.scene import Thing
from gmscreen.quest.views.scene import scene_of
from gmscreen.session.actions import playing, quest_writing
from tests.helpers import roll_quest

FACING = {"downward": (0, 1), "rightward": (1, 0), "upward": (0, -1), "leftward": (-1, 0)}
AGAINST_A_WALL = {"Fireplace", "WeaponsRack", "Bookcase", "Cupboard"}
WITH_A_FRONT = AGAINST_A_WALL | {
    "Throne",
    "TreasureChest",
    "TreasureChestTrap",
    "AlchemistsBench",
    "SorcerersTable",
}


def icons(xml):
    for icon in ElementTree.fromstring(xml).iter("object"):
        yield (
            icon.get("id"),
            (int(icon.get("left")) - 1, int(icon.get("top")) - 1),
            icon.get("rotation"),
        )


@pytest.mark.parametrize("seed", range(20, 40))
def test_secret_doors_show_and_furniture_faces_the_room(session, seed):
    quest = roll_quest(session, "22", seed)
    xml = quest_xml(quest)
    assert xml.isascii()
    assert "&#" not in xml
    secret = {square for id, square, _ in icons(xml) if id == "SecretDoor"}
    assert not secret & {
        square for id, square, _ in icons(xml) if id.startswith(("Letter", "Number"))
    }

    footprints = {
        min(piece.squares): piece.squares
        for piece in quest.scenario.pieces.values()
        if piece.squares
    }
    fronted = [icon for icon in icons(xml) if icon[0] in WITH_A_FRONT]
    assert fronted
    for id, corner, rotation in fronted:
        room = quest.board.squares[quest.board.area[corner]]
        dx, dy = FACING[rotation]
        if id == "Cupboard":  # HeroScribe draws this one the other way up.
            dx, dy = -dx, -dy
        assert all((x + dx, y + dy) in room for x, y in footprints[corner]), id
        if id in AGAINST_A_WALL:
            assert any((x - dx, y - dy) not in room for x, y in footprints[corner]), id


@pytest.fixture
def scene(session):
    roll_quest(session, "8", 1)
    session.do(playing.start)
    return scene_of(session.state.quest)


@pytest.mark.parametrize(
    ("squares", "rotation"),
    [
        (((1, 1), (2, 1), (3, 1)), "downward"),
        (((1, 3), (2, 3), (3, 3)), "upward"),
        (((1, 1), (1, 2), (1, 3)), "rightward"),
        (((4, 1), (4, 2), (4, 3)), "leftward"),
    ],
)
def test_a_fireplace_on_each_wall_of_the_first_room(scene, squares, rotation):
    xml = scene_xml(replace(scene, things=(Thing("furniture", "Fireplace", squares),)))
    assert ("Fireplace", squares[0], rotation) in icons(xml)


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("Move 8 · Body 1", "Move 8 - Body 1"),
        ("“Þórr’s” café — 2×3…", '"Þórr\'s" café - 2x3...'),
        ("Йорик ☠", "Йорик ☠"),
    ],
)
def test_the_file_is_ascii_with_plain_punctuation_and_whole_names(scene, text, printed):
    xml = scene_xml(replace(scene, title=text, briefing=text))
    root = ElementTree.fromstring(xml)
    assert xml.isascii()
    assert (root.get("name"), root.findtext("speech")) == (printed, printed)


def test_the_players_briefing_keeps_its_paragraphs(session):
    roll_quest(session)
    session.do(partial(quest_writing.set_line, line="briefing", text="One.\nTwo."))
    session.do(playing.start)
    root = ElementTree.fromstring(scene_xml(scene_of(session.state.quest)))
    assert root.findtext("speech") == "One.\n\nTwo."
