"""Tables of any kind, named to a command or dropped in the folder."""

import os
import subprocess
import sys

import pytest

from gmscreen.session.game_data import GameData

SOIL = "Roll,Result\n1-5,Mud\n6,Café floor\n"
FOUNDRY = '{"name": "Sky", "formula": "1d6", "results": [{"range": [1, 6], "text": "Fog"}]}'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_rolls_however_it_was_saved(cli, write, encoding):
    write("d6 soil.csv", SOIL.replace("\n", "\r\n").encode(encoding))
    assert "Café floor" in cli("roll", "d6 soil.csv", "--dice", "6")
    assert "Mud" in cli("roll", "house.d6_soil", "--tables", "d6 soil.csv", "--dice", "5")


def test_a_file_does_not_hide_dice_or_a_table(cli, write):
    write("2d6", "Mud\nAsh")
    write("heroquest.perils", "Mud\nAsh")
    assert "= 7" in cli("roll", "2d6", "--dice", "3,4")
    assert "Monsters" in cli("roll", "heroquest.perils", "--dice", "3,4")


def test_roll_takes_the_first_table_of_a_toml_file(cli, write):
    table = '[[table]]\nid = "{}"\nname = "T"\nrows = [{{ text = "{}" }}]\n'
    write("two.toml", table.format("z", "First") + table.format("heroquest.perils", "Second"))
    assert "First" in cli("roll", "two.toml")


def test_check_tells_foundry_from_packs_and_names_every_faulty_file(cli, write):
    assert "house.sky: Sky (1D6, 1 row)" in cli("check", write("sky.json", FOUNDRY))
    faulty = write("a.txt", "1-3 Mud\n3-6 Ash"), write("b.md", "Words")
    errors = cli("check", *faulty, fails=True)
    assert "a.txt: line 1 (1-3) and line 2 (3-6) cover 3." in errors
    assert "b.md holds no table" in errors
    assert "cover 3" in cli("quest", "--tables", faulty[0], fails=True)


def test_dropped_files_roll_and_the_rest_are_named_and_stop_nothing(cli, write, home):
    write("home/tables/soil.csv", SOIL)
    write("home/tables/north/soil.json", FOUNDRY)
    write(
        "home/tables/trip.toml",
        '[[table]]\nid="trip"\nname="Trip"\nrows=[{text="Go", roll="house.north.soil"}]',
    )
    write("home/tables/soil.txt", "Same\nId")
    write("home/tables/gap.txt", "1 Mud\n3 Ash")
    write("home/tables/empty.toml", "")
    write("home/tables/README.md", "- One\n- Two")
    write("home/tables/map.png", b"\x89PNG\0")
    (home / "tables" / "gone.txt").symlink_to(home / "nowhere")
    os.mkfifo(home / "tables" / "pipe.txt")
    left_out = {"soil.txt", "gap.txt", "empty.toml", "README.md", "map.png", "gone.txt", "pipe.txt"}
    assert {path.name for path in GameData().library.left_out} == left_out
    assert "Mud" in cli("roll", "house.soil", "--dice", "1")
    assert "Fog" in cli("roll", "trip")
    for errors in cli("check", fails=True), cli("roll", "house.gap", fails=True):
        assert all(name in errors for name in left_out)
    write("home/tables/gap.txt", "1 Mud\n2 Ashes")
    assert "Ashes" in cli("roll", "house.gap", "--dice", "6")


def test_a_faulty_table_is_named_and_the_good_one_beside_it_rolls(cli, write):
    text = "# Bad\n1-3 Mud\n3-6 Ash\n\n# Sky\n1-5 Sun\n6 Fog\n"
    write("book.md", text)
    fault = "book.md: Bad: line 2 (1-3) and line 3 (3-6) cover 3."
    assert "Fog" in cli("roll", "book.md", "--dice", "6")
    assert fault in cli("check", "book.md", fails=True)
    write("home/tables/book.md", text)
    assert "Fog" in cli("roll", "house.book.sky", "--dice", "6")
    assert fault in cli("check", fails=True)


def test_a_file_in_doubt_does_not_roll_from_the_folder(cli, write):
    write("home/tables/gear.csv", "Item,Weight,Cost\nDagger,1,25\nPlate Mail,50,850")
    assert "They may be pounds" in cli("roll", "house.gear", fails=True)


def test_a_toml_table_keeps_its_id_from_a_dropped_file(cli, write):
    dropped = write("home/tables/soil.csv", SOIL)
    write("home/tables/x.toml", '[[table]]\nid="house.soil"\nname="S"\nrows=[{text="Clay"}]')
    assert "Clay" in cli("roll", "house.soil")
    assert "x.toml has the id house.soil" in GameData().library.left_out[dropped]


def test_the_readers_are_not_imported_until_a_file_needs_them():
    program = (
        "import sys, gmscreen.app.console, gmscreen.session.game_data as data;"
        "data.GameData().load(); sys.exit('gmscreen.rolling.reading' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_check_names_a_misspelt_spell(cli, write):
    rows = '[{text = "Ball of Flam"}, {text = "Courage"}]'
    table = f'[[table]]\nid = "house.lore"\nname = "Lore"\neach = "spell"\nrows = {rows}'
    _, warning = cli("check", write("lore.toml", table)).splitlines()
    assert warning.endswith("called Ball of Flam. Did you mean Ball of Flame?")
