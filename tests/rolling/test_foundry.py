"""Foundry's tables behave as they do in Foundry."""

import json

import pytest

from tests.rolling.test_doubts import odds
from tests.rolling.test_reading import foundry, read


def results(**ranges):
    return [{"text": text, "range": ends} for text, ends in ranges.items()]


def test_a_miss_is_thrown_again(cli, write):
    write("a.json", foundry(*results(Mud=[1, 1], Ash=[2, 3], Far=[9, 9]), formula="1d4"))
    lines = cli("roll", "a.json", "--times", "300", "--seed", "1").splitlines()
    assert {line.split()[1] for line in lines} == {"Mud", "Ash"}
    assert 80 < sum("Mud" in line for line in lines) < 120


def test_a_total_gives_every_result_that_holds_it():
    (table,) = read(foundry(*results(Mud=[1, 1], Ash=[2, 9], Fog=[0, 2]), formula="1d6")).tables
    assert odds(table) == {"Mud; Fog": 1, "Ash; Fog": 1, "Ash": 4}


def test_a_deck_has_no_card_for_a_miss():
    (deck,) = read(foundry(*results(Mud=[1, 2], Ash=[3, 3]), replacement=False)).tables
    assert odds(deck) == {"Mud": 2, "Ash": 1}


def test_a_d66_has_66_sides():
    (table,) = read(foundry(*results(Mud=[11, 26], Ash=[31, 66]), formula="1d66")).tables
    assert [weight for weight in table.weights if weight] == [16, 36]


def test_a_faulty_table_does_not_lose_the_others():
    good = json.loads(foundry(*results(Mud=[1, 6])))
    reading = read(json.dumps([good | {"name": "Bad", "formula": "1d6+@luck"}, good]))
    assert [table.name for table in reading.tables] == ["Omens"]
    assert reading.faults[0].startswith('Bad: "1d6+@luck" is not dice')


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ("@UUID[Compendium.dnd5e.items.Item.ea4xclqsksEQB1QF]", "(linked item)"),
        ("@UUID[JournalEntry.ea4xclqsksEQB1QF#top]", "(linked journal entry)"),
        ("@Compendium[dnd5e.monsters.Dire Wolf]", "Dire Wolf"),
        ("&Reference[Stunned]", "Stunned"),
        ("&amp;Reference[condition=prone]", "prone"),
        ("&Reference[prone]{Down}", "Down"),
        ("@Check[type:reflex|dc:15]", "reflex DC 15 check"),
        ("[[/save ability=dex dc=15]]", "dex DC 15 save"),
        ("@Damage[2d6[fire]]", "2d6 fire"),
        ("[[/r 1d6]]{Goblins}", "1d6 Goblins"),
        ("[[/r 1d6 # rats]]{1d6 rats}", "1d6 rats"),
        ("[[2d6*10]]gp", "2d6*10gp"),
    ],
)
def test_markup_becomes_plain_words(markup, words):
    (table,) = read(foundry({"range": [1, 6], "text": markup})).tables
    assert table.rows[0].text == words
