"""Which letter a HeroScribe note belongs to, when it comes up, and the edition's stats."""

import pytest

from gmscreen.formats.heroscribe.reading import read_heroscribe
from gmscreen.session.game_data import GameData
from tests.formats.heroscribe_files import DOOR, icon, two_rooms

DATA = GameData()
LETTERS = DOOR + icon("LetterA", 8, 2) + icon("LetterB", 8, 4)


@pytest.fixture
def read(tmp_path):
    def read(objects, *notes, **edition):
        path = two_rooms(tmp_path / "den.xml", objects, *notes, **edition)
        return read_heroscribe(path, DATA.catalog, DATA.box)

    return read


@pytest.mark.parametrize(
    "notes",
    [
        ["A Hero who leaves by the stairs may not return.", "A. The orc sleeps."],
        ["A Hero who leaves by the stairs may not return."],
        ["A Dread Warrior never flees."],
        ["A Potion of Healing costs double.", "A The orc sleeps."],
        ["A Secret Door closes by itself.", "B. The orc sleeps."],
    ],
)
def test_an_article_is_no_letter(read, notes):
    note, *_ = read(LETTERS, *notes).scenario.notes.values()
    assert (note.mark, note.text, note.squares) == ("", notes[0], ())


@pytest.mark.parametrize("text", ["The orc sleeps.", "Orcs sleep here.", "Vorn sleeps.", "A rat."])
def test_a_letter_needs_no_stop(read, text):
    note, *_ = read(LETTERS, f"A {text}", "B This is empty.").scenario.notes.values()
    assert (note.mark, note.text, note.squares) == ("A", text, ((7, 1),))


ON_A_SEARCH = [
    "The first Hero to search for treasure finds a ring.",
    "If the Elf carefully searches the desk, he finds a ring.",
    "If both Orcs are dead, the first Hero who searches finds a ring.",
    "Anyone searching the straw finds a ring.",
    "Searching the desk turns up a ring.",
    "A search of the room reveals a ring.",
    "When the room is searched, a ring turns up.",
    "A ring can be found by searching.",
    "Wer den Raum durchsucht, findet einen Ring.",
]
ON_REVEAL = [
    "The Orc is searching the room and attacks at once with 4 dice.",
    "The Orc searches for the Heroes.",
    "A search party of Orcs waits here.",
    "The Orc attacks at once, and the first Hero to search finds a ring.",
    "The door cannot be found by searching.",
    "No Hero may search here.",
    "A Hero who searches for traps finds none.",
    "Der Ork sucht sein Schwert.",
]


@pytest.mark.parametrize("text", ON_A_SEARCH + ON_REVEAL)
def test_a_note_waits_only_for_the_heroes_own_search_for_treasure(read, text):
    note, *_ = read(LETTERS, f"A. {text}").scenario.notes.values()
    assert note.when == ("searched" if text in ON_A_SEARCH else "revealed")


@pytest.mark.parametrize(
    ("id", "european", "american"),
    [
        ("Orc", (8, 3, 2, 1, 2), (8, 3, 2, 1, 2)),
        ("Fimir", (6, 3, 3, 1, 3), (6, 3, 3, 2, 3)),
        ("Zombie", (4, 2, 3, 1, 0), (5, 2, 3, 1, 0)),
        ("Mummy", (4, 3, 4, 1, 0), (4, 3, 4, 2, 0)),
        ("ChaosWarrior", (6, 3, 4, 1, 3), (7, 4, 4, 3, 3)),
        ("Gargoyle", (6, 4, 4, 1, 4), (6, 4, 5, 3, 4)),
    ],
)
def test_monsters_have_the_stats_of_the_files_edition(read, id, european, american):
    for region, expected in (("Europe", european), ("USA", american)):
        imported = read(DOOR + icon(id), f"Wandering monster: {id}", region=region)
        (monster,) = imported.scenario.of_kind("monster")
        for stats in (monster.stats, imported.scenario.wandering.stats):
            assert (stats.move, stats.attack, stats.defense, stats.body, stats.mind) == expected
        assert any("European" in remark.text for remark in imported.remarks) == (region == "Europe")


def test_stats_that_a_european_file_gives_are_kept(read):
    stats = "Stats: Move 6 - Attack 4 - Defend 5 - Body 3 - Mind 4"
    note = f"The piece at column 7, row 3, 1 by 1\nName: Grim\nKind: monster\n{stats}"
    scenario = read(DOOR + icon("Gargoyle"), note, region="Europe").scenario
    assert [monster.stats.body for monster in scenario.of_kind("monster")] == [3]
