"""Labels, modifiers and dice in a row's text, from the command line and in the tray."""

import json
import re
from functools import partial

import pytest

from gmscreen.app.widgets.roll_detail import roll_detail
from gmscreen.rolling.overrides import Edit, Pick, RealDice, Reroll
from gmscreen.rolling.roller import Roller
from gmscreen.rolling.tables import Row
from gmscreen.rolling.tree import Roll, RollTree
from gmscreen.rolling.wording import roll_line
from gmscreen.session.actions import overriding, tray
from gmscreen.session.game_data import GameData, shipped_library
from tests.helpers import console, fill, screen

TABLES = """
[[table]]
id = "house.ally"
name = "Ally"
dice = "1D6"
rows = [{on = "0-", text = "Foe"}, {on = "1-6", text = "Squire"}, {on = "7+", text = "Knight"}]

[[table]]
id = "house.digits"
name = "Digits"
dice = "d666"
rows = [{on = "111-366", text = "Low"}, {on = "411-666", text = "High"}]

[[table]]
id = "house.luck"
name = "Luck"
dice = "D100"
rows = [{on = "01-95", text = "Plain"}, {on = "96–00", text = "Rare"}]

[[table]]
id = "house.cellar"
name = "Cellar"
each = "treasure"
rows = [{text = "2d6 rats and 1D6x10 gold", note = "Bites do 1D3"}]
"""


@pytest.fixture(autouse=True)
def house_tables(write):
    write("home/tables/house.toml", TABLES)


def rolled(session, what):
    session.do(partial(tray.roll, what=what))
    return session.state.tray.tree.rolls


def overridden(session, change):
    session.do(partial(overriding.override, change=change))
    return session.state.tray.tree.rolls


@pytest.mark.parametrize(
    ("what", "faces", "line"),
    [
        ("house.digits", "4 1 1", "Digits: High [D666: 4 1 1 = 411]"),
        ("house.luck", "00", "Luck: Rare [D100: 100 = 100]"),
        ("house.luck", "90 6", "Luck: Rare [D100: 96 = 96]"),
        ("house.luck", "90 5", "Luck: Plain [D100: 95 = 95]"),
        ("house.ally+2", "4", "Ally: Squire [1D6+2: 4 = 6]"),
        ("house.ally + 2", "6", "Ally: Knight [1D6+2: 6 = 8]"),
        ("house.ally-9 # Elf", "1", "Elf: Foe [1D6-9: 1 = -8]"),
        ("house.digits+2", "366", "Digits: Low [D666+2: 3 6 6 = 368]"),
        ("2d6 gold", "3 4", "gold: 7 [2D6: 3 4 = 7]"),
        ("2d6 x 10 xp", "3 4", "xp: 70 [2D6x10: 3 4 = 70]"),
        ("2d6 # goblin", "3 4", "goblin: 7 [2D6: 3 4 = 7]"),
        ("2 combat dice Orc", "1 6", "Orc: 1 skull and 1 black shield [2CD: 1 6 = 1]"),
    ],
)
def test_a_request_with_real_dice(cli, what, faces, line):
    assert cli("roll", what, "--dice", faces) == line.replace("]", ", typed]\n")


@pytest.mark.parametrize(
    ("what", "message"),
    [
        ("house.aly+2", "Did you mean house.ally?"),
        ("house.cellar+2", "not rolled with dice"),
        ("3 combat dise", "is not dice"),
        ("4d6 dl1", "is not dice"),
        ("2d6 + gold", "is not dice"),
        ("999d6 gold", "100 dice"),
    ],
)
def test_a_slip_is_not_taken_for_a_label(cli, what, message):
    assert message in cli("roll", what, fails=True)


def test_overrides_keep_the_label_and_the_modifier(session):
    rolled(session, "house.ally+2 # Elf")
    again = overridden(session, Reroll("tray/1"))["tray/1"]
    assert (again.label, again.total) == ("Elf", again.dice[0] + 2)
    assert overridden(session, Pick("tray/1", 1))["tray/1"].text == "Squire"
    assert overridden(session, RealDice("tray/1", (5,)))["tray/1"].text == "Knight"
    rolled(session, "4d6kh3 strength")
    typed = overridden(session, RealDice("tray/2", (1, 2, 3, 4)))["tray/2"]
    assert (typed.label, typed.total) == ("strength", 9)


def test_dice_in_a_text_are_entries(session):
    gold = rolled(session, "house.cellar")["tray/1/dice2"].total
    row = overridden(session, Pick("tray/1/dice", 12))["tray/1"]
    assert (row.text, row.row.note) == (f"2d6 (12) rats and 1D6x10 ({gold}) gold", "Bites do 1D3")
    assert (
        overridden(session, RealDice("tray/1/dice2", (3,)))["tray/1"].text
        == "2d6 (12) rats and 1D6x10 (30) gold"
    )
    rolls = overridden(session, Edit("tray/1", Row(text="1D1+20 rats")))
    assert [roll.text for roll in rolls.values()] == ["1D1+20 (21) rats", "21"]


def test_the_numbers_reach_the_output_and_the_game(cli):
    record = json.loads(cli("roll", "house.cellar", "--format", "json"))
    rats, gold = (roll["total"] for roll in record["rolls"])
    assert record["text"] == f"2d6 ({rats}) rats and 1D6x10 ({gold}) gold"
    outcome = Roller(RollTree(1), GameData().library).table("house.cellar", "tray/1")
    (name,) = outcome.named("treasure")
    assert re.findall("([0-9]+) [rg]", name) == re.findall(r"\(([0-9]+)\)", outcome.roll.text)
    assert re.fullmatch("[0-9]+ rats and [0-9]+ gold", name)


@pytest.mark.parametrize(
    ("row", "notations"),
    [
        (Row(text="d6 Orcs, 1D6 gems", gives={"monster": ("1D6 Orc",)}), ["1D6"]),
        (Row(text="Level 2 - 2W6 rats (1d3), (1d6+2)*10 gold"), ["2D6", "1D3", "(1D6+2)*10"]),
        (Row(text="Mummy W40 G450, sword6, D2000, 3 combat dice"), []),
        (Row(text="1D6 Wounds a turn", as_written=True), []),
    ],
)
def test_which_dice_in_a_text_are_rolled(row, notations):
    assert [mention.dice.notation for mention in row.dice_to_roll] == notations


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Room D4 is flooded", "Room D4 is flooded"),
        ("Roll a d20: on 15+ you escape", "Roll a d20: on 15+ you escape"),
        ("A dagger (1d1 damage)", "A dagger (1d1 (1) damage)"),
        ("Vitamin D1", "Vitamin D1 (1)"),
        ("[[2d1*10]]gp", "2d1*10 (20)gp"),
        ("2d1gp", "2d1 (2)gp"),
        ("有1d1只猫", "有1d1 (1)只猫"),
        ("1d1x1,000 gold", "1d1x1,000 (1000) gold"),
        ("3d1+-2 rats, 4d6dl1", "3d1+-2 (1) rats, 4d6dl1"),
    ],
)
def test_rolling_dice_never_destroys_words(cli, write, text, shown):
    write("row.txt", f"1-5 Nothing\n6 {text}")
    assert cli("roll", "row.txt", "--dice", "6").startswith(f"Row: {shown} [")


def test_a_stored_text_with_numbers_for_its_dice_stays_as_it_was():
    row = Row(text="2d6 rats")
    stored = {
        "a": Roll(address="a", label="C", row=row, total=1, table="house.cellar", filled="7 rats"),
        "a/dice": Roll(address="a/dice", label="2D6", row=Row(text="7"), total=7, notation="2D6"),
    }
    roller = Roller(RollTree(1, stored), GameData().library)
    roller.table("house.cellar", "a")
    assert roller.finish().rolls == stored


def test_two_signs_and_ranges_in_words_roll_anywhere(cli, write):
    assert "= 3" in cli("roll", "1d8+-2", "--dice", "5")
    assert "= 7" in cli("roll", "1d8 - -2", "--dice", "5")
    rows = '[{on="1-9", text="Low"}, {on="10 or more", text="High"}]'
    write("home/tables/t.toml", f'[[table]]\nid="house.t"\nname="T"\ndice="3d6"\nrows={rows}')
    assert "High" in cli("roll", "house.t", "--dice", "3,3,4")
    assert "Low" in cli("roll", "house.t+-1", "--dice", "3,3,4")


def test_no_built_in_text_is_rolled_twice():
    rows = (row for table in shipped_library().tables.values() for row in table.outcomes)
    assert [row.text for row in rows if row.dice_to_roll] == []


def test_a_stored_text_with_dice_stays_as_it_was():
    stored = Roll(
        address="a", label="Cellar", row=Row(text="2d6 rats"), total=1, table="house.cellar"
    )
    roller = Roller(RollTree(1, {"a": stored}), GameData().library)
    roller.table("house.cellar", "a")
    assert roller.finish().rolls == {"a": stored}


@pytest.mark.parametrize(("notation", "faces"), [("D666", (412,)), ("60D666", (412,) * 60)])
def test_a_stored_die_of_666_sides_still_shows(notation, faces):
    roll = Roll(address="a", label="x", row=Row(text="y"), total=412, notation=notation, dice=faces)
    assert "412" in roll_line(roll)
    for height in (5, 20):
        assert "412\\xa0" in repr(roll_detail(roll, None, height))


def test_editing_what_a_row_gives_does_not_roll_its_text(session, write):
    row = '{text = "1D6 Orcs", gives = {monster = "1D6 Orc"}}'
    write("home/tables/orcs.toml", f'[[table]]\nid = "orcs"\nname = "Orcs"\nrows = [{row}]')
    rolled(session, "orcs")
    rolls = overridden(session, Edit("tray/1", Row(text="1D6 Orcs", gives={"monster": ("3 Orc",)})))
    assert [roll.text for roll in rolls.values()] == ["1D6 Orcs"]


async def test_the_tray_shows_the_numbers_in_a_text(session):
    async with console(session) as pilot:
        await pilot.press("t")
        await fill(pilot, "house.cellar")
        await pilot.press("tab", "r")
        rats, gold = (
            session.state.tray.tree.rolls[f"tray/1/{at}"].total for at in ("dice", "dice2")
        )
        assert f"2d6 ({rats}) rats and 1D6x10 ({gold}) gold" in await screen(pilot)
