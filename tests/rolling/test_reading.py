"""Lists, sheets, Markdown and Foundry's JSON, read as tables."""

import json
import random
from pathlib import PurePath

import pytest

from gmscreen.base.errors import GmError, NoTable
from gmscreen.rolling.reading.texts import read_tables, suffix_for


def read(text, suffix=None):
    return read_tables(text, PurePath("my omens" + (suffix or suffix_for(text))))


def rows(table):
    return [(row.on, row.text) for row in table.rows]


def foundry(*results, **keys):
    return json.dumps({"name": "Omens", "formula": "1d6", "results": results, **keys})


def numbered(*ranges):
    return "\n".join(f"{on}\tThing" for on in ranges)


OMENS = [("1-2", "A crow"), ("3-5", "Wind, cold"), ("6", "2d6 rats")]
SPELLINGS = [
    ("1-2 A crow\n3-5 Wind, cold\n6 2d6 rats", None),
    ("d6 Omens\r\r1–2. A crow\r3 — 5: Wind, cold\r6) 2d6 rats\r", None),
    ("Omens (1d6)\n=====\n1 to 2 - A crow\n3‑5 Wind,\n  cold\n6 - [[2d6]] rats", None),
    ("- **1-2** A crow\n- **3-5:** Wind, cold\n- **6.** 2d6 rats", None),
    ("1-2\nA crow\n3-5 Wind, cold\n6 2d6 rats", None),
    ('Roll,Result\n1-2,A crow\n3-5,"Wind, cold"\n6,2d6 rats\n', ".csv"),
    ("1-2,A crow\n3-5,Wind, cold\n6,2d6 rats\n", None),
    ('sep=;\nOmens;\n;\nW6;Text\n\'1-2;A crow\n="3-5";Wind, cold\n6.0;2d6 rats\n;\n', ".csv"),
    ('Result,Roll\nA crow,1-2\n"Wind, cold",3-5\n2d6 rats,6', ".csv"),
    ('min,max,text\n1,2,A crow\n3,5,"Wind, cold"\n6,,2d6 rats', ".csv"),
    ('1-2 A crow\n"3-5 Wind, cold"\n6 2d6 rats', ".csv"),
    ("\t1-2\tA crow\t\n\t3-5\tWind, cold\t\n\t6\t2d6 rats\t", ".tsv"),
    ("```\n1-2 | A crow\n3-5 | Wind, cold\n6 | 2d6 rats\n```", None),
    (
        "| | |\n|-|-|\n|**d6**|Omen|\n|**1-2**|[A crow](x)|\n|||\n|3-5|Wind,<br>cold|"
        "\n|6|`2d6` rats|",
        None,
    ),
    ("d6|Omen|d6|Omen\n-|-|-|-\n1-2|A crow|6|2d6 rats\n3-5|*Wind*, cold||", None),
    ("> |d6|Omen|\n> |-|-|\n> |1-2|A crow|\n> |3-5|Wind, cold|\n> |6|2d6 rats|", None),
    ("# Omens\n\nSome words.\n\n1-2 A crow\n3-5 Wind, cold\n6 2d6 rats", ".md"),
    (
        foundry(
            {"range": [1, 2], "text": "@UUID[Actor.x]{A crow}"},
            {"range": [3, 5], "name": "", "description": "<p>Wind,</p><p>c<b>old</b>&nbsp;</p>"},
            {"range": [6, 6], "name": "[[/r 2d6]] rats", "description": "Hungry"},
        ),
        None,
    ),
]


@pytest.mark.parametrize(("text", "suffix"), SPELLINGS)
def test_every_spelling_gives_the_same_table(text, suffix):
    reading = read(text, suffix)
    (table,) = reading.tables
    assert (table.id, rows(table), table.weights) == ("house.my_omens", OMENS, (2, 3, 1))
    assert not reading.faults


@pytest.mark.parametrize(
    ("ranges", "dice", "weights"),
    [
        (("01-96", "97-00"), "1D100", (96, 4)),
        (("01-99", "00"), "1D100", (99, 1)),
        (("00-09", "10-99"), "1D100-1", (10, 90)),
        (("1-9", "0"), "1D10", (9, 1)),
        (("11-26", "31-66"), "D66", (12, 24)),
        (("111-166", "211-666"), "D666", (36, 180)),
        (("d66", "1-60", "61-66"), "1D066", (60, 6)),
        (("2-6", "7", "8-12"), "2D6", (15, 6, 15)),
        (("3-17", "18"), "3D6", (215, 1)),
        (("2-15", "16"), "2D8", (63, 1)),
        (("1, 6", "2-5"), "1D6", (2, 4)),
        (("d10", "1-6", "7+"), "D10", (6, 4)),
        (("2d6", "4 or less", "5 or more"), "2D6", (6, 30)),
        (("d6-2", "−1-0", "1-4"), "D6-2", (2, 4)),
    ],
)
def test_the_dice_follow_from_the_rows(ranges, dice, weights):
    (table,) = read(numbered(*ranges)).tables
    assert (table.dice, table.weights) == (dice, weights)


@pytest.mark.parametrize(
    ("text", "name", "texts"),
    [
        ("Mud\nSand, wet\n\nAsh", "My omens", ["Mud", "Sand, wet", "Ash"]),
        ("d3 Soil\nMud\nSand\nAsh", "Soil", ["Mud", "Sand", "Ash"]),
        ("Soil\n• Mud\n• 2 pits\n• 3 pools", "Soil", ["Mud", "2 pits", "3 pools"]),
        ("Soil\n\nMud\nAsh", "Soil", ["Mud", "Ash"]),
        ("2d6 rats\nMud\nAsh", "My omens", ["2d6 rats", "Mud", "Ash"]),
        ("d2|Soil\n-|-\n1|Mud\n2|Ash\n^soil", "Soil", ["Mud", "Ash"]),
        ("2 orcs\nA troll\nA bat", "My omens", ["2 orcs", "A troll", "A bat"]),
        ("1d6 orcs\n2d4 bats\nA rat", "My omens", ["1d6 orcs", "2d4 bats", "A rat"]),
        ("1. 10 gold\n2. March on\n3. 1.5 m", "My omens", ["10 gold", "March on", "1.5 m"]),
        ('1\t"Halt" he says\n2\tNo', "My omens", ['"Halt" he says', "No"]),
        ("d2|Pay\n-|-\n1|1d6*10 or 1d4*5\n2|<who> pays", "Pay", ["1d6*10 or 1d4*5", "<who> pays"]),
    ],
)
def test_titles_are_told_from_results(text, name, texts):
    (table,) = read(text).tables
    assert (table.name, [row.text for row in table.rows]) == (name, texts)
    assert len(set(table.weights)) == 1


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("1-3 Mud\n\n3-6 Ash", "Line 1 (1-3) and line 3 (3-6) cover 3."),
        ("1-2 Mud\n5-6 Ash", "3-4 are not covered on 1D6, after line 1 (1-2)."),
        ("1-2 Mud\n2 Fog\n5-6 Ash", "3-4 are not covered"),
        ("d6\n2 Mud\n3-6 Ash", "1 is not covered on D6, before line 2 (2)."),
        ("d6\n1-3 Mud\n4-8 Ash", "Line 3: D6 cannot roll 4-8."),
        ("d6 Soil\nMud\nAsh", "D6 has 6 totals, but line 2 to line 3 are 2 rows"),
        ("1. Mud\nFog\n2. Ash", "Line 2 has no number"),
        ("1. Mud\n2.\n3. Ash", "Line 2 has no result"),
        ("1d2 rats\n1d4 bats\nAsh", "the title or a result?"),
        ("10 gold\n20 gold", "What are the first numbers?"),
        (numbered("2-10", "11-20"), "rows from 2-10 to 11-20 do not tell the dice"),
        (numbered("1-6", "7+"), "do not tell the dice"),
        (numbered("1", "x", "3"), 'Line 2: "x" is not a number'),
        (numbered("Roll", "one", "2-6", "7-12"), 'Line 2: "one" is not a number'),
        ("1-Feb Mud\n3-Jun Ash", 'Line 1: "1-Feb" is a date'),
        ('1,Mud\n2,"Ash\n3,Fog', "Line 2: a cell's quotes do not close"),
        ("weight,text\nx,Mud\n1,Ash\n2,Fog", "Line 2: its odds must be"),
        ("text,weight\nMud,2\nAsh,1\nTotal,3", "Line 4 looks like the sum"),
        ("d2|Soil\n-|-\n1|Mud|wet\n2|Ash", "Line 3 has more cells"),
        (foundry({"range": [7, 8], "text": "Mud"}), "reaches none of its results"),
        (numbered(*range(1, 1002)), "1,001 rows, and the limit is 1,000"),
        ("Mud\n" * 10_001, "10,001 lines"),
        ("d3|Soil\n-|-\n1|Mud\n2|Ash\n3 Fog", "Line 5 has no bars"),
        ("Mud\n" + "x" * 20_001, "Line 2 is too long"),
        ("\n".join(["\t".join("x" * 51)] * 2), "at most 50 columns"),
        ("# T\n- a\n- b\n" * 501, "at most 500 tables"),
        ("# T\n# U\n- " + "*" * 4000 + "a" + "*" * 4000, "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named(text, fault):
    with pytest.raises(GmError) as refusal:
        read(text)
    assert fault in str(refusal.value)


@pytest.mark.parametrize(
    "date", ["2-Jan", "Jan-02", "02. Jan", "1/2/2027", "2027-01-02 00:00:00", "01.02.27", "46389"]
)
def test_a_range_that_became_a_date_is_named_as_one(date):
    with pytest.raises(GmError, match=f'Line 2: "{date}" is a date'):
        read(f"Roll,Result\n{date},Mud\n3,Ash\n", ".csv")


@pytest.mark.parametrize(
    ("text", "suffix"),
    [("", ".csv"), ("Buy dice", ".txt"), ("# Notes\n\nSome\nwords", ".md"), ("{}", ".json")],
)
def test_a_text_may_hold_no_table(text, suffix):
    with pytest.raises(NoTable):
        read(text, suffix)


def test_weights_and_decks():
    (weighted,) = read("Result;Weight\nMud;3\nAsh;1", ".csv").tables
    assert (weighted.dice, weighted.weights) == ("", (3, 1))
    cards = {"range": [1, 4], "text": "Mud"}, {"range": [5, 6], "text": "Ash"}
    (deck,) = read(foundry(*cards, replacement=False)).tables
    assert (deck.deck, deck.weights) == (True, (2, 1))


BOOK = """---
title: Book
---
## How to

1. Roll
2. Read

## Folk

| d2 | Trade | Mood |
|----|-------|------|
| 1  | Smith | Glum |
| 2  | Cook  | Glad |

## Soil (d3)

1. Mud
1. Ash
1. Fog
"""


def test_markdown_gives_each_table_and_each_column_but_not_its_prose():
    found = {table.id: [row.text for row in table.rows] for table in read(BOOK).tables}
    assert found == {
        "house.my_omens.folk": ["Trade: Smith; Mood: Glum", "Trade: Cook; Mood: Glad"],
        "house.my_omens.folk.trade": ["Smith", "Cook"],
        "house.my_omens.folk.mood": ["Glum", "Glad"],
        "house.my_omens.soil": ["Mud", "Ash", "Fog"],
    }
    reading = read(BOOK.replace("| 2 ", "| 1 "))
    assert [table.id for table in reading.tables] == ["house.my_omens.soil"]
    assert reading.faults[0].startswith("Folk: line 13 (1) and line 14 (1)")


@pytest.mark.parametrize(
    "text",
    [
        "d2 Soil\nMud\nAsh\n\nd2 Sky\nSun\nFog",
        "Soil\n1. Mud\n2. Ash\n\nSky\n1. Sun\n2. Fog",
        "# Soil\nMud\nAsh\n# Sky\nSun\nFog",
        "# Soil\n- Mud\n- Ash\n# Sky\n- Sun\n- Fog",
        "d2\tSoil\td2\tSky\n1\tMud\t1\tSun\n2\tAsh\t2\tFog",
    ],
)
def test_several_tables_in_one_text(text):
    found = {table.name: [row.text for row in table.rows] for table in read(text).tables}
    assert found == {"Soil": ["Mud", "Ash"], "Sky": ["Sun", "Fog"]}


PIECES = [*'\n\n\t,;|"-–+*#[]{}<>.:0 \x1b\u2028', "00", "66", "d66", "2d6", "9" * 12, "<![x", "d0"]
PIECES += ["weight", "min,max,", "1-Jan", "\n\n", "|-|", "null", "1. ", "&#" + "9" * 5000, "²"]


def mangled(text, chance):
    for _ in range(chance.randint(1, 5)):
        start = chance.randrange(len(text) + 1)
        stop = start + chance.choice([0, 0, 1, 3, 12])
        text = text[:start] + chance.choice([*PIECES, "", text[start:]]) + text[stop:]
    return text


def fuzz(seed, times):
    chance = random.Random(seed)
    texts = [BOOK, "Result,Weight\nMud,3\nAsh,1", *(text for text, _ in SPELLINGS)]
    tables = []
    for _ in range(times):
        text = mangled(chance.choice(texts), chance)
        try:
            tables += read(text, chance.choice([None, None, ".csv", ".md"])).tables
        except GmError:
            continue
    return tables


def test_any_text_is_refused_or_gives_tables_whose_every_row_can_come_up():
    tables = fuzz(seed=1, times=3000)
    assert len(tables) > 300
    for table in tables:
        assert all(odd or row.reroll for odd, row in zip(table.weights, table.rows, strict=True))
        assert not {"\x1b", "\n"} & set(table.name + "".join(row.text for row in table.rows))


def test_stray_brackets_are_text_beside_links_that_are_not():
    text = "- [[[ a [crow](x.md)\n- ![ [Wind [cold]](y)\n- [[2d6]] rats [" + "[" * 1500
    (table,) = read(text, ".md").tables
    assert [row.text for row in table.rows] == [
        "[[[ a crow",
        "![ Wind [cold]",
        "2d6 rats " + "[" * 1501,
    ]
