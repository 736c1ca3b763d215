"""Quest files lose nothing, can be written by hand, and refuse what is wrong in plain words."""

import random
from dataclasses import replace

import pytest

from gmscreen.base.errors import GmError
from gmscreen.formats.importing import read_quest, starting
from gmscreen.formats.quest_file.usual import standard_box
from gmscreen.formats.quest_file.writing import quest_toml
from gmscreen.heroes.items import Item, item_of
from gmscreen.quest.generation.twist_sites import TABLE, TwistSites
from gmscreen.quest.scenario import changing
from gmscreen.quest.scenario.board import board_of
from gmscreen.quest.scenario.parts import STAIRS, Door, Find, Note, Piece, Room
from gmscreen.quest.scenario.roles import locks
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.quest.scenario.story import Reward, Story
from gmscreen.quest.scenario.traps import Trap
from gmscreen.quest.views.note_words import note_rules
from gmscreen.session.game_data import shipped_catalog, shipped_library
from tests.formats.quest_files import CELLAR, TWIST
from tests.helpers import AWKWARD_NAMES, reopened, roll_quest

CATALOG = shipped_catalog()
BOX = standard_box()
SMALL_BOARD = (".......", ".AA.BB.", ".AA.BB.", ".......")
TEXTS = ["", 'Say """no"""\nand \\ leave"', "\nBlank first\n\n", "{foes}", *AWKWARD_NAMES]


def essence(scenario):
    """A scenario without what docs/quest-file.md says that a file leaves out."""
    goal = scenario.goal

    def finds(listed):
        return [(find.but(id=""), bool(goal) and find.id == goal.find) for find in listed]

    def piece(one):
        bare = one.but(id="", source="", pinned=False, stand_in="", loot=())
        is_goal = bool(goal) and one.id == goal.piece
        return bare, finds(one.loot), one.id == STAIRS, is_goal, one == scenario.villain

    pieces = sorted(scenario.pieces.values(), key=lambda one: (one.id != STAIRS, one.kind))
    rolled_only = {"patterns": {}, "foes": "", "villain": "", "persona": None, "motive": ""}
    bare_goal = goal and goal.but(piece="", find="")
    return replace(
        scenario,
        rooms=[
            (letter, room.but(doors=(), furniture=(), finds=(), sentences=()), finds(room.finds))
            for letter, room in scenario.rooms.items()
        ],
        doors=[door.but(pinned=False) for door in scenario.doors.values()],
        pieces=[piece(one) for one in pieces],
        notes=[note.but(id="") for note in scenario.notes.values()],
        wandering=scenario.wandering and piece(scenario.wandering),
        story=scenario.story.but(goal=bare_goal, **rolled_only),
    )


@pytest.fixture
def read(write):
    return lambda text, catalog=CATALOG, box=BOX: read_quest(write("q.toml", text), catalog, box)


def homebrew(rng, card):
    return rng.choice([card, card.but(description="Ours"), card.but(id="ours", name="Ours")])


def any_find(rng, id):
    card = rng.choice([*CATALOG.items.values(), *CATALOG.equipment.values()])
    spell = item_of(rng.choice(list(CATALOG.skills.values()))).but(form="scroll")
    plain = Item(name=rng.choice([card.name, "5 gold", *AWKWARD_NAMES]))
    item = rng.choice([item_of(homebrew(rng, card)), spell, spell.but(use=None), plain])
    return Find(id=id, item=item, gold=rng.choice([0, 5]))


def any_piece(rng, board, id):
    template = homebrew(rng, rng.choice(list(CATALOG.combatants.values())))
    monster = changing.monster_of(template, id, ".", CATALOG)
    spell = homebrew(rng, rng.choice(list(CATALOG.skills.values())))
    thing = Piece(id=id, kind="marker", name=rng.choice(["Table", "Pit", "Orc"]), area=".")
    piece = rng.choice(
        [
            monster,
            monster.but(name=rng.choice(["Orc", *AWKWARD_NAMES]), spells=(spell,), boss=True),
            monster.but(stats=monster.stats.but(move=None, body=9), spells=(), wounds=2),
            monster.but(kind="ally"),
            thing.but(kind=rng.choice(["marker", "furniture", "exit", "block"])),
            thing.but(kind="furniture", figure="Tomb", facing="west"),
            thing.but(kind="trap", trap=Trap(id=rng.choice(["", "pit"]), name="Darts", dice=2)),
        ]
    )
    squares = tuple(rng.sample(sorted(board.area), rng.randrange(4)))
    area = board.area[squares[0]] if squares else rng.choice(board.rooms)
    loot = tuple(any_find(rng, f"{id}/{n}") for n in range(rng.randrange(3)))
    return piece.but(squares=squares, area=area, loot=loot, note=rng.choice(TEXTS))


def edited(rng, board, scenario):
    squares = sorted(board.area)
    pieces = [any_piece(rng, board, f"own#{n}") for n in range(8)]
    scenario = changing.with_pieces(scenario, *pieces)
    marked = tuple(rng.sample(squares, rng.randrange(3)))
    note = Note(id="note", mark="A", text=rng.choice(TEXTS), squares=marked, when="searched")
    scenario = changing.with_note(scenario, note)
    scenario = changing.with_door(scenario, Door(edge=((0, 1), (1, 1)), secret=True))
    reward = Reward(text=rng.choice(TEXTS), items_each=(any_find(rng, "").item,))
    story = scenario.story.but(briefing=rng.choice(TEXTS), reward=reward)
    return replace(scenario, story=story, rock=frozenset(rng.sample(squares, 3)))


@pytest.mark.parametrize("seed", range(30))
def test_rolled_and_edited_quests_come_back_equal(seed, session, read):
    quest = roll_quest(session, seed=seed)
    for scenario in (quest.scenario, edited(random.Random(seed), quest.board, quest.scenario)):
        text = quest_toml(scenario, BOX.board)
        imported = read(text)
        assert essence(imported.scenario) == essence(scenario)
        assert quest_toml(imported.scenario, BOX.board) == text
        session.do(starting(imported))
        assert essence(session.state.quest.scenario) == essence(scenario)
    assert reopened(session).quest == session.state.quest


@pytest.mark.parametrize("seed", range(20))
def test_a_quest_built_by_hand_brings_its_board(seed, read):
    blank = Scenario(rooms={"B": Room(say="Damp.")}, story=Story(title="Ours"))
    scenario = edited(random.Random(seed), board_of(SMALL_BOARD), blank)
    imported = read(quest_toml(scenario, SMALL_BOARD))
    assert imported.board == SMALL_BOARD
    assert essence(imported.scenario) == essence(scenario)


def test_a_file_with_no_board_is_on_the_standard_one_whatever_the_box(read):
    assert read(CELLAR).board == ()
    assert read(CELLAR, box=BOX.but(board=SMALL_BOARD)).board == BOX.board


def test_only_a_file_written_by_hand_follows_the_readers_packs(read):
    orc = CATALOG.figure("orc")
    tough = orc.but(stats=orc.stats.but(defense=5))
    ours = replace(CATALOG, combatants={**CATALOG.combatants, orc.id: tough})
    by_hand = read(CELLAR, ours).scenario
    assert by_hand.of_kind("monster")[0].stats.defense == 5
    assert read(quest_toml(by_hand, BOX.board)).scenario == by_hand
    usual = read(CELLAR).scenario
    assert read(quest_toml(usual, BOX.board), ours).scenario == usual


def test_a_file_written_by_hand(read):
    imported = read(CELLAR)
    scenario = imported.scenario
    grak = scenario.pieces[scenario.goal.piece]
    assert (grak.name, grak.figure, grak.stats.body, grak.stats.attack) == ("Grak", "Orc", 3, 3)
    assert scenario.goal.room == grak.area == "B"
    assert scenario.start.squares == ((1, 1), (2, 1), (1, 2), (2, 2))
    assert list(map(str, scenario.finds)) == ["Potion of Healing", "25 gold", "Ruby (100 gold)"]
    assert scenario.finds[0].item.use
    assert scenario.story.briefing.endswith("inn.\nClear it out.")
    assert not imported.remarks


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("[6, 2]", "[26, 2]", "q.toml: monster 1: at: is off the board, which runs from"),
        ("[6, 2]", "[6, true]", "monster 1: at: must be two whole numbers"),
        ("at = [1, 1]", "at = [25, 1]", "start: does not fit on the board"),
        ('name = "Orc"', 'name = "Orcc"', 'monster 1: there is no "Orcc". Did you mean Orc?'),
        ("boss =", "bos =", 'monster 2: "bos" is not a known key. Did you mean boss?'),
        ("body = 3", "body = 0", "monster 2: stats, body: should be greater"),
        ("gold = 25", "gold = -1", "room B: finds 2: gold: must be from 0"),
        ("[5, 2]]", "[6, 2]]", "door 1: needs two squares side by side"),
        ("[room.A]", "[room.Z]", "room Z: use one of the board's letters"),
        ("[[trap]]", "[trap]", "in double brackets"),
        ("[[trap]]", "[[traps]]", "Did you mean trap?"),
        ('piece = "grak"', 'piece = "grack"', 'goal: piece: no piece has id = "grack"'),
        ("version = 1", "version = 2", "Update gmscreen"),
        ("gmscreen quest", "other", "is not a quest file"),
        ('"Goblin"', "[" * 5000, "nested too deeply"),
        ('"Goblin"', "[" * 20 + "]" * 20, "nested too deeply"),
        ("wandering", "a." * 50_000 + "a", "nested too deeply"),
        ("Goblin", "x" * 1_000_000, "too large"),
        ("Goblin", "x" * 20_001, "shorten it"),
    ],
    ids=lambda text: text[:20],
)
def test_faults(old, new, fault, read):
    with pytest.raises(GmError) as refusal:
        read(CELLAR.replace(old, new))
    assert fault in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_a_twist_written_by_hand_locks_and_gives(session, read):
    session.do(starting(read(CELLAR + TWIST)))
    quest = session.state.quest
    (note,) = quest.scenario.twists
    assert list(quest.locks.values()) == [note]
    assert note.twist.effects[1].item.use
    assert note_rules(quest, note) == (
        "This unlocks room B, and the searcher gets a Potion of Healing."
    )


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('room = "B"', 'room = "Z"', 'note 2: twist: effects 1: room: the board has no room "Z"'),
        (', room = "B"', "", '"unlock" needs a room'),
        ('"unlock"', '"heal"', '"heal" needs someone'),
        ('"unlock"', '"unlok"', "effects 1: does"),
        (', item = "Potion of Healing"', "", '"give" needs an item'),
        ("omen", "omem", "Did you mean omen?"),
        ("at = [3, 3]", "", "a twist needs a place"),
    ],
)
def test_faults_in_a_twist(old, new, fault, read):
    with pytest.raises(GmError) as refusal:
        read(CELLAR + TWIST.replace(old, new))
    assert fault in str(refusal.value)


def test_every_twist_of_the_table_comes_back_with_its_locks_and_its_villain(session, read):
    quest = roll_quest(session, "22", seed=1)
    stage = TwistSites(quest.board, quest.scenario, CATALOG)
    rows = shipped_library()[TABLE].outcomes
    notes = {
        row.text: stage.note_at(row, quest.scenario.villain.squares[0]).but(id=row.text)
        for row in rows
    }
    scenario = replace(quest.scenario, notes=notes)
    back = read(quest_toml(scenario, BOX.board)).scenario
    assert essence(back) == essence(scenario)
    assert locks(quest.board, back).keys() == locks(quest.board, scenario).keys() != set()
    assert back.villain.name == scenario.villain.name


def test_an_export_that_is_cut_anywhere_is_refused(read):
    text = quest_toml(read(CELLAR).scenario, BOX.board)
    for length in range(0, len(text) - 1, 3):
        with pytest.raises(GmError):
            read(text[:length])


def test_terminal_escapes_are_made_harmless(read):
    story = read(
        CELLAR.replace("Cellar", r"\u001b[2J\n[b]").replace("inn", r"\u009b")
    ).scenario.story
    assert story.title == "The \ufffd[2J [b]"
    assert "\x9b" not in story.briefing
