"""What the GM types from the book, and the files that remember it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.base.errors import GmError
from gmscreen.dungeon.bestiary import known_profile, profile_of
from gmscreen.dungeon.book import typed_monsters
from gmscreen.dungeon.stat_lines import profile_fields, read_stat_line, typed_profile
from gmscreen.rolling.calls import parse_call
from gmscreen.rolling.library import Lookup
from gmscreen.session.book_file import remember_lookup, remember_profile
from gmscreen.session.game_data import GameData, shipped_library
from tests.session.test_dungeons import LEVEL_4, first_tile

TABLE = "warhammer_quest.monsters_4"
COCKATRICE = {"W": 27, "M": 4, "WS": 3}


@pytest.mark.parametrize(
    ("typed", "stats", "traits"),
    [
        ("Cockatrice W27 M4 WS3", COCKATRICE, ""),
        ("2 Cockatrice ws3 w 27 m:4", COCKATRICE, ""),
        ("1D3 Cockatrice, W27, M4, WS3", COCKATRICE, ""),
        ("Cockatrice (W27, M4, WS3)", COCKATRICE, ""),
        ("Cockatrice: Wounds 27; Move=4; WS3 BS-", COCKATRICE, ""),
        ("Cockatrice W27 G1,500 BS4+ S S", {"W": 27, "BS": "4+", "S": "S", "Gold": 1500}, ""),
        ("Cockatrice W27 Damage 1D6/2D6(5+)", {"W": 27, "Damage": "1D6/2D6(5+)"}, ""),
        ("Cockatrice W27 Fear 10; Fly", {"W": 27}, "Fear 10; Fly"),
        ("Cockatrice W27 Fear 10 G450", {"W": 27, "Gold": 450}, "Fear 10"),
    ],
)
def test_stats_after_a_name(typed, stats, traits):
    phrase, other = typed_monsters(f"{typed} + 3 Orcs")
    profile = profile_of(parse_call(phrase).name, shipped_library())
    assert (profile.name, profile.stats, str(profile.traits)) == ("Cockatrice", stats, traits)
    assert other == "3 Orcs"


def test_stats_after_a_known_name_change_only_those():
    troll = profile_of("trolls W35", shipped_library())
    assert (troll.name, troll.stats["W"], troll.stats["WS"]) == ("Troll", 35, 3)
    assert troll.traits.regenerate == 2


@pytest.mark.parametrize("typed", ["Mummy W0", "Mummy W9 WS11", "Mummy W9 BS7", "3", "W27 M4"])
def test_what_cannot_be_a_monster_is_refused(typed):
    with pytest.raises(GmError):
        typed_monsters(typed)


@given(st.text(alphabet="WSMGAD0169 +,()/-:a", max_size=25))
def test_any_typing_gives_monsters_or_a_refusal(text):
    try:
        phrases = typed_monsters(f"Wyrm {text}")
    except GmError:
        return
    assert read_stat_line(parse_call(phrases[0]).name).name.startswith("Wyrm")


def test_every_built_in_profile_survives_the_form():
    for written in shipped_library().profiles.values():
        profile = written.as_met()
        assert typed_profile(profile, profile_fields(profile)) == profile


def test_a_row_and_a_profile_are_remembered_and_can_be_corrected(session, home):
    for wounds, monsters in ((72, ("3 Orc",)), (27, ("2 Cockatrice",))):
        remember_profile(read_stat_line(f"Cockatrice W{wounds} Fear 10"))
        remember_lookup(Lookup(table=TABLE, on=35, monsters=monsters))
    dungeon = first_tile(session, ("/contents/1", 2), ("/contents/1/monsters", 35), level=4)
    met = [(one.group.name, one.left, one.group.added) for one in dungeon.monsters.values()]
    assert met == [("Cockatrice", 27, False)] * 2
    assert (home / "tables/my-book.toml").read_text().count("[[") == 2


@pytest.mark.parametrize(
    "by_hand",
    [
        '# Mine\n[[profile]]\nname = "Wyrm" # big\nstats = { W = 9, Luck = 2 }',
        '# Mine\nprofile = [{ name = "Wyrm", stats = { W = 9, Luck = 2 } }] # big\n',
        '[[profile]] # Mine\nname = "Wyrm"\n[profile.stats]\nW = 9\nLuck = 2 # big\n'
        "[profile.traits]\nfear = 3\n",
    ],
)
@pytest.mark.parametrize("name", ["my-book.toml", "other.toml"])
def test_what_was_written_by_hand_stays(write, by_hand, name):
    path = write(f"home/tables/{name}", by_hand)
    wyrm = GameData().library.profiles["wyrm"].as_met()
    remember_profile(read_stat_line("Cockatrice W27"))
    remember_lookup(Lookup(table=TABLE, on=35, monsters=("Wyrm",)))
    remember_profile(typed_profile(wyrm, profile_fields(wyrm) | {"Wounds": "10"}))
    assert "# Mine" in path.read_text() and "# big" in path.read_text()
    profiles = GameData().library.profiles
    assert profiles["wyrm"].as_met() == wyrm.but(stats={"W": 10, "Luck": 2})
    assert profiles["cockatrice"].stats == {"W": 27}


def test_a_broken_file_is_left_alone(write):
    path = write("home/tables/my-book.toml", "[[profile]\n")
    with pytest.raises(GmError, match="my-book"):
        remember_profile(read_stat_line("Cockatrice W27"))
    assert path.read_text() == "[[profile]\n"


def test_a_whole_table_of_the_gms_comes_before_a_remembered_row(session, write):
    remember_lookup(Lookup(table=TABLE, on=45, monsters=("3 Orc",)))
    write("home/tables/level4.toml", LEVEL_4)
    dungeon = first_tile(session, ("/contents/1", 2), ("/contents/1/monsters_4", 45), level=4)
    assert [one.group.name for one in dungeon.monsters.values()] == ["Troll"]


@pytest.mark.parametrize(("table", "on"), [(TABLE, 37), ("warhammer_quest.monster_4", 35)])
def test_a_row_that_can_never_come_up_is_refused(write, cli, table, on):
    path = write("book.toml", f'[[lookup]]\ntable = "{table}"\non = {on}\nmonsters = "Orc"')
    assert f"book.toml: lookup {table} on {on}" in cli("check", path, fails=True)


@pytest.mark.parametrize("name", ["", "  "])
def test_a_profile_in_a_file_needs_a_name(cli, write, name):
    path = write("book.toml", f'[[profile]]\nname = "{name}"\nstats = {{W = 3}}')
    assert "name" in cli("check", path, fails=True)


@pytest.mark.parametrize("typed", ["Cave Grue", "cave\xa0grues"])
def test_a_pasted_no_break_space_in_a_name_is_a_space(write, typed):
    write("home/tables/book.toml", '[[profile]]\nname = "Cave\xa0Grue"\nstats = {W = 3}')
    assert known_profile(typed, GameData().library).name == "Cave Grue"
