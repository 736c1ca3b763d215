"""Teams as they are typed, and as they are described."""

import random
from contextlib import suppress

import pytest

from gmscreen.base.errors import GmError
from gmscreen.catalog.entries import Pack
from gmscreen.catalog.lineup import final_stats, left_out_lines, team_words
from gmscreen.catalog.mustering import muster
from gmscreen.session.game_data import shipped_catalog

CATALOG = shipped_catalog()


def test_gear_and_stats_reach_the_cards():
    hero, *orcs = muster("barbarian with battle axe and helmet, 2 orcs with body 3", CATALOG)
    assert [piece.name for piece in hero.equipment] == ["Battle Axe", "Helmet"]
    assert [orc.stats.body for orc in orcs] == [3, 3]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("orc, goblin; orc + 2x orcs", "Orc, Goblin, 3 Orcs"),
        ("Dwarf WITH a Helmet and 2 orcs", "Dwarf with Helmet, 2 Orcs"),
        ("dwarf with helmet, shield, and 9 body, elf", "Dwarf with Body 9, Helmet and Shield, Elf"),
        ("barbarian with broadsword", "Barbarian"),
        ("barbarian with attack 5", "Barbarian with Attack 5 without Broadsword"),
        ("orc with wounds 2 and body 3", "Orc with Body 3 and Wounds 2"),
        ("orc with 3 defence dice and type hero", "Orc with Type Hero and Defend 3"),
        ("wizard without genie and sleep", "Wizard without Genie and Sleep"),
        ("orc with 2 potions of healing", "Orc with 2 Potions of Healing"),
        ("orc with fire spells", "Orc with Ball of Flame (fire), Courage and Fire of Wrath"),
        ("orc with sleep, dwarf with dread.sleep", "Orc with Sleep, Dwarf with Sleep (dread)"),
    ],
)
def test_a_team_is_described_in_words_that_give_it_again(typed, said):
    team = muster(typed, CATALOG)
    assert team_words(team, CATALOG) == said
    assert muster(said, CATALOG) == team


def test_a_typed_attack_is_the_one_that_is_rolled():
    (hero,) = muster("barbarian with attack 5", CATALOG)
    assert final_stats(hero)["attack"] == 5


def test_names_with_joining_words_stay_whole():
    figure = CATALOG.figure("orc").but(id="pair", name="Man with Dog and Stick")
    sword = CATALOG.equipment["weapon.broadsword"].but(id="plus", name="Sword +1")
    catalog = CATALOG.plus(Pack(combatants=(figure,), equipment=(sword,)))
    pair, orc = muster("man with dog and stick with sword +1 and orc", catalog)
    assert (pair.template, pair.equipment, orc.name) == ("pair", (sword,), "Orc")


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("dwarf with helmit", "Did you mean Helmet"),
        ("dwarf, helmet", "is not a figure"),
        ("with helmet", "needs a figure"),
        ("dwarf with", "needs a figure"),
        ("orc with body", "needs a value"),
        ("orc with body 0", "from 1 to 100"),
        ("orc with body 2.5", "from 1 to 100"),
        ("orc with 2 helmets", "Only items"),
        ("orc with 101 potions of healing", "from 0 to 100"),
        ("orc without helmet", "has no Helmet"),
        ("orc with attack 5 and battle axe", "Attack changes nothing"),
        ("100 orcs, 99999999999 orcs with body 2", "the limit is 128"),
    ],
)
def test_what_is_not_understood_is_refused(typed, why):
    with pytest.raises(GmError, match=why):
        muster(typed, CATALOG)


def test_any_words_give_a_team_or_a_refusal():
    rng = random.Random(1)
    words = ["orc", "2 elves", "with", "with", "without", "and", ",", "helmet", "body 3", "0", "["]
    teams = []
    for _ in range(500):
        with suppress(GmError):
            teams.append(muster("orc " + " ".join(rng.choices(words, k=rng.randrange(6))), CATALOG))
    assert len(set(teams)) > 3
    assert all(muster(team_words(team, CATALOG), CATALOG) == team for team in teams)


def test_what_fights_leave_out_is_named_once():
    lines = left_out_lines(muster("elf, yeti, elf with tool kit, yeti, orc", CATALOG), CATALOG)
    assert lines == [
        "Never used: Pass Through Rock and Tool Kit.",
        "Yeti: Fights leave out its hug.",
    ]
