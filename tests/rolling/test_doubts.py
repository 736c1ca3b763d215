"""A reader takes odds, titles and columns as they were meant, or else asks. It never guesses."""

import random
from math import gcd
from pathlib import PurePath

import pytest

from gmscreen.base.errors import GmError
from gmscreen.rolling.reading.texts import Unsure, read_tables, suffix_for
from tests.rolling.test_reading import read


def odds(table):
    """Each result with its odds, in their lowest terms."""
    common = gcd(*table.weights)
    pairs = zip(table.rows, table.weights, strict=True)
    return {row.text: weight // common for row, weight in pairs if weight}


def answered(text, suffix, *numbers):
    """The tables once each question has had the answer of that number."""
    answers = {}
    file = PurePath("x" + (suffix or suffix_for(text)))
    for number in numbers:
        with pytest.raises(Unsure) as unsure:
            read_tables(text, file, answers=answers)
        answers[unsure.value.doubt.question] = unsure.value.doubt.answers[number - 1]
    return read_tables(text, file, answers=answers).tables


def suffixes(text):
    return [".md"] if "|-" in text else [".txt", ".csv"]


@pytest.mark.parametrize(
    "text",
    [
        "Result,Chance\nNothing,70%\nGold,25%\nGem,5%",
        "Result,Chance\nNothing,70\nGold,25\nGem,5",
        "Result,Probability\nNothing,0.7\nGold,0.25\nGem,0.05",
        "Fund;Häufigkeit\nNothing;70,0 %\nGold;25,0 %\nGem;5,0 %",
        "How often,Find\n70%,Nothing\n25%,Gold\n5%,Gem",
        "%\tFind\n70\tNothing\n25\tGold\n5\tGem",
        "#,Find,Chance\n1,Nothing,70%\n2,Gold,25%\n3,Gem,5%",
        "Name,Weight\nNothing,1.4E+01\nGold,5E+00\nGem,1E+00",
        "Name,Copies\nNothing,x14\nGold,x5\nGem,x1",
        "Name,Weight\nNothing,14\nGold,5\nGem,1",
        "|Find|Odds|\n|-|-|\n|Nothing|14/20|\n|Gold|1 in 4|\n|Gem|1/20|",
        "70% Nothing\n25% Gold\n5% Gem",
        "Finds\n70 % - Nothing\n25 % - Gold\n5 % - Gem",
        "70%,Nothing\n25%,Gold\n5%,Gem",
        "- Nothing (70%)\n- Gold (25%)\n- Gem (5%)",
        "1. Nothing: 70%\n2. Gold: 25%\n3. Gem: 5%",
        "Nothing – 70 percent\nGold – 25 percent\nGem – 5 percent",
        "70% chance of Nothing\n25% chance of Gold\n5% chance of Gem",
        "finds\nNothing,14\nGold,5\nGem,1",
        "Nothing\t14\nGold\t5\nGem\t1",
        "Nothing ^14\nGold ^5\nGem ^1",
        "Nothing (weight 14)\nGold (weight 5)\nGem (weight 1)",
        "1. Nothing (weight 14)\n2. Gold (weight 5)\n3. Gem (weight 1)",
        "Nothing ... 70%\nGold ...... 25%\nGem ....... 5%",
        "01-70% Nothing\n71-95% Gold\n96-100% Gem",
        "Roll,Result\n01-70%,Nothing\n71-95%,Gold\n96-100%,Gem",
        "Nothing 1-14\nGold 15-19\nGem 20",
        "Find,Wurf\nNothing,1-14\nGold,15-19\nGem,20",
        "d20\n14 or less Nothing\n15 through 19 Gold\n20 and up Gem",
    ],
)
def test_stated_odds_are_taken(text):
    for suffix in suffixes(text):
        (table,) = read(text, suffix).tables
        assert odds(table) == {"Nothing": 14, "Gold": 5, "Gem": 1}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("guards\nA sleepy boy,1\nTwo veterans,9", {"A sleepy boy": 1, "Two veterans": 9}),
        ("Mud 87.5%\nAsh 12.5%\nFog 0%", {"Mud": 7, "Ash": 1}),
        ("Item,Cost\nAxe,25\nBow,85", {"Item: Axe; Cost: 25": 1, "Item: Bow; Cost: 85": 1}),
        (
            "d2,Item,Weight\n1,Chest,65 lb\n2,Cup,1 lb",
            {"Item: Chest; Weight: 65 lb": 1, "Item: Cup; Weight: 1 lb": 1},
        ),
        (
            "Item,Odds,Weight\nAxe,3,4\nBow,1,2",
            {"Item: Axe; Weight: 4": 3, "Item: Bow; Weight: 2": 1},
        ),
        ("Nothing\n10 gold\n25 gold", {"Nothing": 1, "10 gold": 1, "25 gold": 1}),
        ("d6\nunder 3 Low\n3 Fair\nmore than 3 High", {"Low": 2, "Fair": 1, "High": 3}),
        ("Name,Odds\nMud,0.666666666667\nAsh,0.333333333333", {"Mud": 2, "Ash": 1}),
        ("Pit\nSpear trap\nLoose block", {"Pit": 1, "Spear trap": 1, "Loose block": 1}),
        ("Treasure\nMonster\nTrap", {"Treasure": 1, "Monster": 1, "Trap": 1}),
        ("Sword +1\nAxe +2", {"Sword +1": 1, "Axe +2": 1}),
        ("Room 1\nRoom 2", {"Room 1": 1, "Room 2": 1}),
        ("1. 10% off\n2. 20% dearer", {"10% off": 1, "20% dearer": 1}),
        ("1 Gain 3 gold\n2 Lose 4 gold", {"Gain 3 gold": 1, "Lose 4 gold": 1}),
        ("3d6\n1-4 Low\n5-20 High", {"Low": 1, "High": 53}),
        ("2-6 Low\n7-9 Fair\n10 or more High", {"Low": 5, "Fair": 5, "High": 2}),
        ("1d8+-2\n0 or less Low\n1-6 High", {"Low": 1, "High": 3}),
        ("1. Short\n2. " + "x" * 2500, {"Short": 1, "x" * 2500: 1}),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_plain_needs_no_question(text, expected):
    for suffix in suffixes(text):
        assert odds(read(text, suffix).tables[0]) == expected


@pytest.mark.parametrize(
    ("text", "line", "answers", "expected"),
    [
        (
            "Item,Weight,Cost\nDagger,1,25\nPlate,50,850",
            1,
            [2],
            {"Item: Dagger; Weight: 1; Cost: 25": 1, "Item: Plate; Weight: 50; Cost: 850": 1},
        ),
        ("Item,Weight\nDagger,1\nPlate,50", 1, [1], {"Dagger": 1, "Plate": 50}),
        ("Foe,Rarity\nOrc,3\nImp,1", 1, [1], {"Orc": 3, "Imp": 1}),
        ("Wie oft,Foe\n5,Orc\n1,Imp", 3, [1], {"Orc": 5, "Imp": 1}),
        ("Orc,1\nImp,2", 1, [1], {"Orc": 1, "Imp": 2}),
        ("Nothing\nGold,3\nGem,2", 1, [1], {"Nothing": 1, "Gold": 3, "Gem": 2}),
        ("Result,Value\nMud,75\nAsh,25", 1, [1], {"Mud": 3, "Ash": 1}),
        ("Orc (3): big\nImp (1): sly", 1, [1], {"Orc (3): big": 3, "Imp (1): sly": 1}),
        ("1 Meet 3 Orcs\n2 Meet 4 Imps", 1, [1], {"Meet 3 Orcs": 1, "Meet 4 Imps": 1}),
        ("Orc x3\nImp x1", 1, [1], {"Orc": 3, "Imp": 1}),
        ("3x Orc\n1x Imp", 1, [1], {"Orc": 3, "Imp": 1}),
        ("Orc (3)\nImp (1)", 1, [2], {"Orc (3)": 1, "Imp (1)": 1}),
        ("Orc ^3\nImp\nRat", 1, [1], {"Orc": 3, "Imp": 1, "Rat": 1}),
        ("60% Orc\n30% Imp", 1, [1], {"Orc": 2, "Imp": 1}),
        ("1. Orc 60%\n2. Imp 30%", 1, [1], {"Orc": 2, "Imp": 1}),
        ("70 Orc\n30 Imp", 2, [1], {"Orc": 7, "Imp": 3}),
        ("2 orcs\n1 imp", 2, [2], {"2 orcs": 1, "1 imp": 1}),
        ("Tavern names\nThe Lion\nThe Bell", 1, [1], {"The Lion": 1, "The Bell": 1}),
        ("Treasure\nGold\nGem", 1, [1], {"Gold": 1, "Gem": 1}),
        ("Traps\nPit\nSpear", 1, [1], {"Pit": 1, "Spear": 1}),
        ("Wandering monster\nOrc\nImp", 1, [1], {"Orc": 1, "Imp": 1}),
        ("1 Rain 1 Tinker\n2 Sun 2 Nun", 1, [2], {"Rain": 1, "Sun": 1}),
        ("1 Lose 1 Body\n2 Gain 2 Mind", 1, [1], {"Lose 1 Body": 1, "Gain 2 Mind": 1}),
        ("1-3 Mud\n4-9 Ash\n10 or more Fog", 3, [1], {"Mud": 3, "Ash": 6, "Fog": 1}),
        ("SOIL\nMud\nAsh", 1, [2], {"SOIL": 1, "Mud": 1, "Ash": 1}),
        ("Colours\nRed\nTan\nBlue", 1, [1], {"Red": 1, "Tan": 1, "Blue": 1}),
        ("2d6 Soil\nMud\nAsh", 1, [2], {"2d6 Soil": 1, "Mud": 1, "Ash": 1}),
        ("Sky\nFog\nSun\n\nFoe\nOrc\nImp", 4, [1], {"Fog": 1, "Sun": 1}),
        ("Sky\nFog\nSun\n\nFoe\nOrc\nImp", 4, [2], {"Sky Fog Sun": 1, "Foe Orc Imp": 1}),
        (
            "Job\tMood\nCook\tGlum\nSpy\tGlad",
            1,
            [1],
            {"Job: Cook; Mood: Glum": 1, "Job: Spy; Mood: Glad": 1},
        ),
        ("1-50 Mud\n51-95 Ash", 2, [1], {"Mud": 10, "Ash": 9}),
        ("1-9 Mud\n10+ Ash", 2, [2], {"Mud": 3, "Ash": 1}),
        ("2-10 Mud\n11-20 Ash", 2, [1], {"Mud": 9, "Ash": 11}),
    ],
)
def test_a_doubt_refuses_a_file_and_is_a_question_in_a_paste(text, line, answers, expected):
    for suffix in suffixes(text):
        with pytest.raises(GmError, match=f"^Line {line}\\b.*\\? [A-Z]"):
            read(text, suffix)
        assert odds(answered(text, suffix, *answers)[0]) == expected


@pytest.mark.parametrize(
    "text",
    [
        "weather\nFog\nSleet\nSun\n\nvisitor\nA tinker\nA nun",
        "Weather\nFog\nSleet\nSun\n\n\nVisitor\nA tinker\nA nun",
        "Weather:\nFog\nSleet\nSun\nVisitor:\nA tinker\nA nun",
        "Weather\n\nFog\nSleet\nSun\n\nVisitor\n\nA tinker\nA nun",
        "Weather\n---\nFog\nSleet\nSun\n\nVisitor\n---\nA tinker\nA nun",
        "Weather\n- Fog\n- Sleet\n- Sun\n\nVisitor\n- A tinker\n- A nun",
        "weather\n  Fog\n  Sleet\n  Sun\n\nvisitor\n  A tinker\n  A nun",
    ],
)
def test_titled_groups_are_tables(text):
    found = {table.name.lower(): list(odds(table)) for table in read(text).tables}
    assert found == {"weather": ["Fog", "Sleet", "Sun"], "visitor": ["A tinker", "A nun"]}


def test_odds_that_cannot_be_read_are_not_passed_over():
    with pytest.raises(GmError, match="Line 2: its odds must be a number"):
        read("Result,Chance\nMud,about 70%\nAsh,about 30%", ".csv")


def test_a_first_line_that_is_the_name_of_its_file_is_the_title():
    assert list(odds(read("My Omens\nMud\nAsh").tables[0])) == ["Mud", "Ash"]


def test_a_wrapped_paragraph_is_one_row():
    paragraphs = [
        "A tinker sits by the road, mending a\nkettle that is not his.",
        "Rain.",
        "Two nuns ask the way to\nGrimsby.",
        "Three pilgrims ask the way to the shrine of\nSaint Orm, which burned down.",
    ]
    (table,) = read("\n\n".join(paragraphs)).tables
    assert list(odds(table)) == [text.replace("\n", " ") for text in paragraphs]


@pytest.mark.parametrize(
    "text",
    [
        "1 Rain 4 Fog\n2 Sun 5 Hail\n3 Wind 6 Snow",
        "d6\n1. Rain    3. Wind   5. Hail\n2. Sun     4. Fog    6. Snow",
        "1 Rain\t4 Fog\n2 Sun\t5 Hail\n3 Wind\t6 Snow",
        "1 Rain | 4 Fog\n2 Sun | 5 Hail\n3 Wind | 6 Snow",
        "1 Rain 2 Sun\n3 Wind 4 Fog\n5 Hail 6 Snow",
        "1-2 Rain 7-8 Fog\n3-4 Sun 9-10 Hail\n5-6 Wind 11-12 Snow",
        "1 Rain 2 Sun 3 Wind 4 Fog 5 Hail 6 Snow",
    ],
)
def test_columns_of_text_are_one_table(text):
    (table,) = read(text).tables
    assert list(odds(table)) == ["Rain", "Sun", "Wind", "Fog", "Hail", "Snow"]


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("1. Rain   1. Tinker\n2. Sun   2. Nun\n3. Fog", []),
        ("1-2 Rain 1-3 Tinker\n3-4 Sun 4-6 Nun\n5-6 Fog", [2]),
        ("d3\n1 Rain 1 Tinker\n2 Sun 2 Nun\n3 Fog", [2]),
        ("1\tRain\t1\tTinker\n2\tSun\t2\tNun\n3\tFog", []),
    ],
)
def test_columns_that_each_begin_at_1_are_two_tables(text, answers):
    found = [list(odds(table)) for table in answered(text, None, *answers)]
    assert found == [["Rain", "Sun", "Fog"], ["Tinker", "Nun"]]


def test_bare_numbers_can_run_to_the_last_row_allowed():
    (table,) = read("\n".join(f"{number} Thing" for number in range(1, 1001))).tables
    assert (table.dice, len(table.rows)) == ("1D1000", 1000)


def test_odds_in_any_layout_are_taken_or_asked_about():
    chance = random.Random(1)
    layouts = ["{t}{j}{n}", "{n}{j}{t}", "{t} ({n})", "[{n}] {t}", "- {t}{j}{n}", "- {n}{j}{t}"]
    for _ in range(1000):
        layout = chance.choice(layouts)
        joint = chance.choice([" ", ", ", ",", ";", "\t", ": ", " - ", " | ", " = "])
        unit = chance.choice(["", "%", " %"])
        first = chance.randint(40, 80)
        stated = {"Old mud": first, "Ash": 95 - first, "Fog": 5}
        lines = [layout.format(t=t, j=joint, n=f"{n}{unit}") for t, n in stated.items()]
        text = chance.choice(["", "Soil:\n", "Soil\n\n"]) + "\n".join(lines)
        try:
            (table,) = read(text, chance.choice([".txt", ".csv"])).tables
        except GmError:
            continue
        shares = [100 * weight / sum(table.weights) for weight in table.weights]
        assert shares == list(stated.values()), text
