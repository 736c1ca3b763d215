"""HeroScribe files come in as they were drawn, and our own come back as they went out."""

import random
from dataclasses import replace
from functools import partial

import pytest

from gmscreen.base.errors import GmError
from gmscreen.formats.heroscribe.reading import read_heroscribe
from gmscreen.formats.heroscribe.writing import quest_xml
from gmscreen.maps.chart import block
from gmscreen.quest.play.notes import notes_raised
from gmscreen.quest.play.sight import open_corridor, ways_on
from gmscreen.quest.scenario.changing import with_note, with_pieces
from gmscreen.quest.scenario.parts import Note, Piece, stat_line
from gmscreen.session.actions import playing, quests
from gmscreen.session.game_data import GameData
from tests.helpers import roll_quest

DATA = GameData()
CELLAR = """<?xml version="1.0"?>
<!DOCTYPE quest PUBLIC "-//org.lightless//HeroScribe Quest 1.4//EN" "quest-1.4.dtd">
<quest name="The Cellar" region="USA" version="1.0" width="1" height="1">
<speech>Something gnaws
at the café's barrels.

Go down.</speech>
<board>
<dark left="10" top="1" width="17" height="19"/>
<dark left="1" top="5" width="9" height="15"/>
<dark left="9" top="4" width="1" height="1"/>
<object id="DoorIn" left="0.0" top="1.0" rotation="rightward"/>
<object id="DoorOut" left="8" top="0" rotation="upward"/>
<object id="Door" left="3" top="1" rotation="downward"/>
<object id="SecretDoor" left="6" top="3" rotation="rightward"/>
<object id="Bookcase" left="2" top="2" rotation="rightward"/>
<object id="TreasureChestTrap" left="9" top="2" rotation="leftward"/>
<object id="Fimir" left="7" top="3"/>
<object id="PitTrap" left="5" top="1"/>
<object id="DoubleBlockedSquare" left="1" top="3" rotation="rightward"/>
<object id="SlipperyIce2x1" left="7" top="4"/>
<object id="LetterA" left="3.87" top="3.13"/>
<object id="LetterA" left="8" top="2"/>
<object id="LetterB" left="9" top="3"/>
</board>
<note>A. The floor is wet.</note>
<note>B  Whoever searches here finds 20 gold.</note>
<note>THE COOPER: Attack 4, Defend 3</note>
<note>Wandering Monster in this Quest: Chaos Warrior</note>
<kind id="mark" name="Marks" original="true"/>
</quest>
"""


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", box=None):
        path = tmp_path / "cellar.xml"
        path.write_bytes(text.encode(encoding))
        return read_heroscribe(path, DATA.catalog, box or DATA.box)

    return read


def with_notes(*texts):
    notes = "".join(f"<note>{text}</note>" for text in texts)
    return CELLAR[: CELLAR.index("<note>")] + notes + "</quest>"


def begun(session, scenario):
    session.do(partial(quests.from_scenario, scenario=scenario))
    return session.state.quest


def test_everything_stands_on_its_square(read):
    scenario = read(CELLAR).scenario
    assert {(p.kind, p.name, p.squares, p.facing) for p in scenario.pieces.values()} == {
        ("stairs", "Entry door", ((0, 0),), "west"),
        ("exit", "Exit door", ((7, 0),), "north"),
        ("furniture", "Bookcase", block(1, 1, 1, 3), "east"),
        ("trap", "Trapped chest", ((8, 1),), "west"),
        ("trap", "Pit", ((4, 0),), None),
        ("monster", "Abomination", ((6, 2),), None),
        ("block", "Blocked square", ((0, 2),), None),
        ("block", "Blocked square", ((0, 3),), None),
        ("marker", "Slippery Ice 2x1", block(6, 3, 2, 1), "south"),
    }
    assert {(door.edge, door.secret) for door in scenario.doors.values()} == {
        (((2, 0), (2, 1)), False),
        (((4, 2), (5, 2)), True),
    }
    assert (list(scenario.rooms), scenario.start.name) == (["A", "B"], "Entry door")
    assert {(8, 3), (9, 0)} <= scenario.rock
    assert scenario.of_kind("monster")[0].stats == DATA.catalog.figure("Abomination").stats
    assert scenario.wandering.name == "Dread Warrior"
    assert (scenario.goal, scenario.finds) == (None, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_briefing_keeps_its_paragraphs_and_letters(read, encoding):
    story = read(CELLAR, encoding).scenario.story
    assert story.briefing == "Something gnaws at the café's barrels.\nGo down."


@pytest.mark.parametrize(
    ("speech", "briefing"), [('"Go down."', "Go down."), ('"Go," he said, "now."',) * 2]
)
def test_a_briefing_is_not_quoted_twice(read, speech, briefing):
    text = f"<quest><board/><speech>{speech}</speech></quest>"
    assert read(text).scenario.story.briefing == briefing


def test_a_letter_behind_a_false_door_comes_up_at_the_door(read, session):
    false_door = '<object id="Door" left="7" top="4"/><object id="LetterC" left="7" top="5"/>'
    text = with_notes("C. It is painted on.").replace("</board>", f"{false_door}</board>")
    begun(session, read(text).scenario)
    session.do(partial(playing.reveal, letter="B"))
    quest = session.state.quest
    raised = notes_raised(quest, list(quest.play.deeds)[-1])
    assert ("It is painted on.", ((6, 3),)) in [(note.text, note.squares) for note in raised]


def test_a_note_in_an_unused_room_does_not_bring_it_into_use(read, session):
    scenario = with_note(read(CELLAR).scenario, Note(id="n", mark="D", squares=((12, 9),)))
    scenario = replace(scenario, rooms=read(CELLAR).scenario.rooms)
    assert list(read(quest_xml(begun(session, scenario))).scenario.rooms) == ["A", "B"]


def test_notes_lie_on_their_letters_and_remarks_point_at_them(read):
    imported = read(CELLAR)
    assert [(note.mark, note.squares, note.when) for note in imported.scenario.notes.values()] == [
        ("A", ((3, 2), (7, 1)), "revealed"),
        ("B", ((8, 2),), "searched"),
        ("", (), "revealed"),
    ]
    expected = [("goal", None), ("Slippery", (6, 3)), ("treasure", (8, 2)), ("stats", None)]
    for remark, (word, square) in zip(imported.remarks, expected, strict=True):
        assert word in remark.text
        assert remark.square == square


@pytest.mark.parametrize(
    ("written", "mark", "text"),
    [
        *(
            (f"A{gap}Wet.", "A", "Wet.")
            for gap in ("  ", ". ", ".", " ", " - ", ": ", ") ", "\xa0", "&nbsp; ", "\n")
        ),
        ("A rat squeaks.", "", "A rat squeaks."),
        ("B-movies play.", "", "B-movies play."),
        ("2. Rats.", "", "2. Rats."),
        ("<b>A.</b> Wet<br/>and <em>cold</em>.", "A", "Wet\nand cold."),
        ("A. <![CDATA[<table><tr><td>1</td><td>Rat &amp; bat</td></tr>]]>", "A", "1 Rat & bat"),
        ("A. Roll &lt; 3 for [red]&lt;boss&gt;", "A", "Roll < 3 for [red]<boss>"),
    ],
)
def test_spellings_of_a_note(read, written, mark, text):
    note, *_ = read(with_notes(written)).scenario.notes.values()
    assert (note.mark, note.text) == (mark, text)


@pytest.mark.parametrize(
    ("written", "name", "is_kept"),
    [
        ("Wandering monster: Fimir", "Abomination", False),
        ("Wandering Monster in this quest: ChaosWarrior", "Dread Warrior", False),
        ("Streunendes Monster: Skelett", "Skeleton", False),
        ("Wandering Monsters in this Quest: 2 Goblins with slings.", "Goblin", True),
        ("Wandering monster: a cold draught", None, True),
    ],
)
def test_the_wandering_monster(read, written, name, is_kept):
    scenario = read(with_notes(written)).scenario
    assert (scenario.wandering and scenario.wandering.name) == name
    assert any(note.text for note in scenario.notes.values()) == is_kept


def test_a_note_that_gives_a_monster_no_stats_stays_a_note(read):
    scenario = read(with_notes("The monster that wanders\nName: Rat\nKind: monster")).scenario
    assert scenario.wandering is None
    assert any("Rat" in note.text for note in scenario.notes.values())


def test_format_2(read):
    imported = read("""<quest name="" version="2.0" width="1" height="3" boardName="HeroQuest">
        <board><object id="rat" left="2" top="2"/><object id="LetterA" left="3" top="2"/></board>
        <title> Rats </title><questtext> Clear them out. </questtext>
        <notes> It is damp. <mark id="A"> A nest. </mark></notes>
        <monsterstat name="Rat King" attack="3" defend="4" move="9" body="5" mind="1"
            heroscribe_symbol_id="rat"/>
        <wanderingmonster><monster id="Goblin"/></wanderingmonster></quest>""")
    scenario = imported.scenario
    (king,) = scenario.pieces.values()
    assert (scenario.story.title, scenario.story.briefing) == ("Rats", "Clear them out.")
    assert stat_line(king.stats) == "Move 9 · Attack 3 · Defend 4 · Body 5 · Mind 1"
    assert (king.name, scenario.wandering.name) == ("Rat King", "Goblin")
    notes = [(note.text, note.squares) for note in scenario.notes.values()]
    assert notes[:2] == [("It is damp.", ()), ("A nest.", ((2, 1),))]
    assert "start" in imported.remarks[0].text


def test_it_brings_the_standard_board_to_a_box_with_another(read):
    other = DATA.box.but(board=("....", ".AB.", "...."))
    assert read(CELLAR).board == ()
    assert read(CELLAR, box=other).board == DATA.box.board


def test_it_is_revealed_door_by_door(read, session):
    scenario = begun(session, read(CELLAR).scenario).scenario
    session.do(playing.start)
    door, secret = scenario.doors
    quest = session.state.quest
    assert door in [way.id for way in ways_on(quest.board, scenario, quest.play)]
    session.do(partial(playing.go_through, id=door))
    assert (5, 2) not in session.state.quest.play.revealed
    session.do(partial(playing.go_through, id=secret), insist=True)
    assert {(1, 1), (5, 2)} <= session.state.quest.play.revealed


BOARD = '<board><object id="Orc" left="2" top="2"/></board>'
FAULTS = {
    "cut short": CELLAR[:600],
    "not XML": "title = 'Rats'",
    "starts with <svg>": "<svg/>",
    "a web page": "<!doctype html><html></html>",
    "no board": "<quest/>",
    "on 2 boards": f"<quest>{BOARD * 2}</quest>",
    "standard board": f'<quest boardName="Cave">{BOARD}</quest>',
    "too deeply": "<quest>" + "<b>" * 100_000,
    "2 MB": "<quest>" + " " * 2_000_001,
    "10,000 elements": "<quest>" + "<b/>" * 10_001,
    "1,000 objects": "<quest><board>" + "<object/>" * 1_001 + "</board></quest>",
    "500 notes": with_notes(*["Wet."] * 501),
    "20,000 characters": with_notes("x" * 20_001),
    "declares entities": '<!DOCTYPE quest [<!ENTITY a "b">]><quest name="&a;"/>',
    "entities or": '<!DOCTYPE quest [<!ENTITY a SYSTEM "cellar.xml">]><quest>&a;</quest>',
    "attributes of its own": '<!DOCTYPE quest [<!ATTLIST quest name CDATA "b">]><quest/>',
    'left="inf"': CELLAR.replace('left="7"', 'left="inf"'),
    'rotation="up"': CELLAR.replace("upward", "up"),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_faulty_file_gets_one_message(read, message):
    with pytest.raises(GmError, match=f"^[^\n]*cellar.xml[^\n]*{message}[^\n]*$"):
        read(FAULTS[message])


def test_a_mangled_file_is_refused_or_can_be_played_and_exported(read, session):
    rng = random.Random(14)
    values = ["0", "-1", "1", "19", "26", "27", "1e99", "-1e99", "nan", "", "2.5", "upward", "9"]
    values += ["Door", "DoorIn", "SecretDoor", "Stairway", "Tomb", "GiantWolf", "LetterZ", "&#155;"]
    outcomes = []
    for _ in range(250):
        parts = CELLAR.split('"')
        for _ in range(rng.randint(1, 3)):
            parts[rng.randrange(7, len(parts), 2)] = rng.choice(values)
        text = '"'.join(parts)
        cut = rng.randrange(len(text))
        text = text[:cut] + text[cut + rng.choice((0, 0, 1, 30)) :]
        try:
            outcomes.append(read(text).scenario)
        except GmError as error:
            assert "cellar.xml" in str(error)
    assert 25 < len(outcomes) < 250
    for scenario in outcomes[:25]:
        assert all(scenario.uses(piece.area) for piece in scenario.pieces.values())
        assert read(quest_xml(begun(session, scenario))).scenario.doors == scenario.doors


def board_of(quest, scenario):
    """All that an export must keep."""

    def kept(piece):
        stats = piece.stats and stat_line(piece.stats)
        spells = [spell.name for spell in piece.spells]
        return piece.kind, piece.name, piece.trap, stats, piece.wounds, piece.boss, spells

    return {
        "rooms": sorted(scenario.rooms),
        "doors": {id: door.secret for id, door in scenario.doors.items()},
        "pieces": {frozenset(p.squares): kept(p) for p in scenario.pieces.values() if p.squares},
        "corridor": open_corridor(quest.board, scenario),
        "start": set(scenario.start.squares),
        "wandering": kept(scenario.wandering),
        "story": (scenario.story.title, scenario.story.opening),
    }


@pytest.mark.parametrize("first_seed", range(0, 40, 10))
def test_a_rolled_quest_comes_back_as_the_same_board(read, session, first_seed):
    for seed in range(first_seed, first_seed + 10):
        quest = roll_quest(session, "22" if seed % 2 else "3D6", seed)
        back = read(quest_xml(quest)).scenario
        assert board_of(quest, back) == board_of(quest, quest.scenario), seed


def test_a_drawn_quest_comes_back_with_its_notes_rock_markers_and_doors(read, session):
    scenario = read(CELLAR).scenario
    (monster,) = scenario.of_kind("monster")
    cooper = monster.but(name="The Cooper", stats=monster.stats.but(body=7))
    well = Piece(id="well", kind="marker", name="Old well", area="A", squares=block(3, 1, 2, 1))
    scenario = with_pieces(scenario, cooper, well)
    scenario = with_note(scenario, Note(id="n", mark="Q", text="One.\nTwo.", squares=((2, 3),)))
    quest = begun(session, scenario)
    back = read(quest_xml(quest)).scenario

    def notes(scenario):
        return {(note.text, note.squares, note.when) for note in scenario.notes.values()}

    def facings(scenario):
        return {piece.squares: piece.facing for piece in scenario.pieces.values()}

    assert board_of(quest, back) == board_of(quest, scenario)
    assert (back.rock, facings(back)) == (scenario.rock, facings(scenario))
    assert notes(back) >= notes(scenario)
