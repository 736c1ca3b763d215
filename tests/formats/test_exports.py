import json
import re
from functools import partial
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from gmscreen.rolling.editing import edited
from gmscreen.rolling.overrides import Edit
from gmscreen.session.actions import playing, tray
from gmscreen.session.files import copying, locating
from tests.helpers import AWKWARD_NAMES, override, roll_quest
from tests.session.evening import whole_evening

SIZES = dict.fromkeys(["Table", "AlchemistsBench", "SorcerersTable"], (3, 2)) | {
    "Tomb": (2, 3),
    "Rack": (2, 3),
}
SIZES |= dict.fromkeys(["Bookcase", "Cupboard", "Fireplace", "WeaponsRack"], (3, 1)) | {
    "Stairway": (2, 2),
    "Door": (1, 2),
}
SINGLES = """Barbarian Dwarf Elf Wizard Goblin Orc Skeleton Zombie Mummy Gargoyle Fimir
ChaosWarrior Swordsman Crossbowman PitTrap SpearTrap
    FallingRock TreasureChestTrap SingleBlockedSquare TreasureChest Throne SecretDoor LetterX"""
MARKERS = [f"Letter{letter}" for letter in "ABCDEFGHIJKLM"] + [
    f"Number{number}" for number in range(1, 12)
]
SIZES |= dict.fromkeys(SINGLES.split() + MARKERS, (1, 1))


def read_html(page):
    tags, text, parser = set(), [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.add(tag), text.append
    parser.feed(page)
    return tags, text


def test_jsonl_imports_as_an_equal_session(session, cli, write):
    whole_evening(session)
    windows = write(
        "e.jsonl",
        "\ufeff" + cli("export", "evening", "--format", "jsonl").replace("\n", "\r\n\r\n"),
    )
    cli("import", windows, "--session", "copy")
    with locating.open_session(locating.named("copy")) as copy:
        assert list(copying.stored_entries(copy)) == list(copying.stored_entries(session))
        assert (copy.state, copy.timeline.redoable) == (session.state, session.timeline.redoable)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda lines: lines[:-2], "incomplete"),
        (lambda lines: [*lines[:3], lines[3][:40]], "line 4 is not valid JSON"),
        (lambda lines: lines[:2] + lines[3:], "entry 3 does not follow"),
        (lambda lines: lines[1:], "not a gmscreen export"),
        (lambda lines: [re.sub(r'"version":\d+', '"version":99', lines[0])], "newer gmscreen"),
        (lambda lines: [line.replace("quest_begun", "noted") for line in lines], "cannot be read"),
    ],
)
def test_a_damaged_import_makes_nothing(session, cli, write, damage, message):
    whole_evening(session)
    path = write(
        "bad.jsonl", "\n".join(damage(cli("export", "evening", "--format", "jsonl").splitlines()))
    )
    assert message in cli("import", path, "--session", "copy", fails=True)
    assert list(session.path.parent.iterdir()) == [session.path]


def test_nothing_is_overwritten_unasked(session, cli, write):
    roll_quest(session)
    precious = write("log.html", "mine")
    assert "--force" in cli("export", "evening", "-o", precious, fails=True)
    assert precious.read_text() == "mine"
    cli("export", "evening", "-o", precious, "--force")
    assert "<svg" in precious.read_text(encoding="utf-8")
    assert "session file" in cli(
        "export", "evening", "-o", session.path, "--format=md", "--force", fails=True
    )
    assert "Cannot write" in cli("export", "evening", "-o", "no/such/folder.md", fails=True)
    cli("export", "evening", "-o", "e.jsonl")
    assert "--force" in cli("import", "e.jsonl", "--session", "evening", fails=True)
    assert "not a gmscreen session" in cli(
        "import", "e.jsonl", "--session", precious, "--force", fails=True
    )


@pytest.mark.parametrize("name", [*AWKWARD_NAMES, "*a* `b` &amp; \\", "1. x", "esc \x1b[2J"])
@pytest.mark.parametrize("audience", [[], ["--players"]])
def test_names_stay_text_in_every_format(session, cli, name, audience):
    row = roll_quest(session).tree.rolls["quest/theme/title"].row
    override(session, Edit("quest/theme/title", edited(row, {"Text": name})))
    session.do(playing.start)
    session.do(partial(tray.note, text=name, shown=True))
    name = name.replace("\x1b", "\ufffd")
    texts = {
        form: cli("export", "evening", "--format", form, *audience)
        for form in ("md", "html", "jsonl", "heroscribe")
    }
    assert not any("\x1b" in text for text in texts.values())
    for page in (texts["html"], MarkdownIt("commonmark").enable("table").render(texts["md"])):
        tags, text = read_html(page)
        assert text.count(name) == 2 and not tags & {"em", "a", "script", "table", "ol"}
    assert ElementTree.fromstring(texts["heroscribe"]).get("name") == name
    assert json.dumps(name) in texts["jsonl"]


def test_the_page_is_self_contained_and_complete(session, cli):
    whole_evening(session)
    page, quest = cli("export", "evening", "--format", "html"), session.state.quest
    assert not re.search(r"src=|href=|url\(|@import", page)
    assert page.count('aria-label="Map"') == 2 and quest.title in read_html(page)[1]
    assert all(f"<h3>Room {room}" in page for room in quest.scenario.rooms)


@pytest.mark.parametrize("seed", range(12))
def test_heroscribe_ids_coordinates_and_pitfalls(session, cli, seed):
    quest = roll_quest(session, "22" if seed % 2 else "3D6", seed)
    root = ElementTree.fromstring(cli("export", "evening", "--format", "heroscribe"))
    assert root.attrib == {
        "name": quest.title,
        "region": "USA",
        "version": "1.0",
        "width": "1",
        "height": "1",
    }
    assert re.fullmatch("board speech( note)+", " ".join(child.tag for child in root))
    assert re.fullmatch("(dark)*(object)+", "".join(child.tag for child in root[0]))
    assert all((dark.get("width"), dark.get("height")) == ("1", "1") for dark in root.iter("dark"))
    assert root[-1].text.removeprefix("Wandering Monster in this quest: ") in SIZES
    pieces, doors = set(), set()
    for thing in root.iter("object"):
        assert thing.attrib.keys() == {"id", "left", "top", "rotation", "zorder"}
        id, x, y, turned = (
            thing.get("id"),
            int(thing.get("left")) - 1,
            int(thing.get("top")) - 1,
            thing.get("rotation") in ("rightward", "leftward"),
        )
        width, height = SIZES[id][:: -1 if turned else 1]
        squares = frozenset((x + dx, y + dy) for dx in range(width) for dy in range(height))
        if id == "SecretDoor":
            beyond = {
                "downward": (x, y - 1),
                "rightward": (x - 1, y),
                "upward": (x, y + 1),
                "leftward": (x + 1, y),
            }
            doors.add((squares | {beyond[thing.get("rotation")]}, True))
        elif id == "Door":
            doors.add((squares, False))
        elif id not in MARKERS:
            pieces.add(squares)
    assert doors == {(frozenset(door.edge), door.secret) for door in quest.scenario.doors.values()}
    assert pieces == {
        frozenset(piece.squares) for piece in quest.scenario.pieces.values() if piece.squares
    }
    dark = {(int(dark.get("left")) - 1, int(dark.get("top")) - 1) for dark in root.iter("dark")}
    assert not dark & set().union(
        *pieces, *(quest.board.squares[room] for room in quest.scenario.rooms)
    )
