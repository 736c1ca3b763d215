"""Monsters with weapons and armour: however they come, at the table and on paper."""

from dataclasses import replace
from functools import partial

import pytest

from gmscreen.base.errors import GmError
from gmscreen.formats.heroscribe.notes import noted_piece, piece_note
from gmscreen.formats.importing import read_quest
from gmscreen.formats.quest_file.usual import standard_box
from gmscreen.formats.quest_file.writing import quest_toml
from gmscreen.formats.quest_page import quest_page
from gmscreen.quest.plan.contents import piece_for
from gmscreen.quest.play.attacks import arms
from gmscreen.quest.play.newcomers import as_fighter, summon
from gmscreen.quest.scenario.changing import with_pieces
from gmscreen.quest.views.room_key import piece_facts
from gmscreen.rolling.tree import RolledThing
from gmscreen.session.actions import quest_writing, quests
from tests.formats.quest_files import CELLAR
from tests.playtest.cases import CATALOG, drawn
from tests.quest.drawn import monster, two_rooms
from tests.quest.table import Table

BOW = CATALOG.equipment["weapon.elven_bow"]
ARCHER = monster(CATALOG, "Elven Archer", (6, 1))


def orc_with(*names):
    gear = tuple(map(CATALOG.gear_named, names))
    return monster(CATALOG, "Orc", (5, 1), id="armed").but(gear=gear)


@pytest.mark.parametrize(("kind", "gear"), [("monster", (BOW,)), ("archenemy", (BOW,))])
def test_a_rolled_archer_has_its_bow(kind, gear):
    thing = RolledThing(kind=kind, name="Elven Archer", number=1, source="roll")
    assert piece_for(thing, [thing], "id", "B", CATALOG).gear == gear


@pytest.mark.parametrize(
    ("weapon", "dice", "told"), [("", 4, "with the Elven Bow:"), ("unarmed", 1, "Barbarian:")]
)
def test_an_archer_has_four_dice_at_range_and_one_when_adjacent(session, weapon, dice, told):
    table = Table(session, "Elven Archer")
    assert table["Elven Archer 1"].attack == 4
    assert told in table.attack("Elven Archer 1", "Barbarian", 0, weapon=weapon)
    assert table.pools == [dice]


def test_a_wandering_archer_arrives_too_close_to_shoot(session):
    quest = Table(session, "Orc").quest
    quest = replace(quest, scenario=replace(quest.scenario, wandering=ARCHER))
    deed, archer = summon(quest, (5, 2))
    play = quest.play.after(deed)
    assert [arm.dice for arm in arms(play, archer, play.heroes[0])] == [1]


def test_a_monsters_weapon_and_armour_count_as_in_battles(session):
    orc = orc_with("Battle Axe", "Helmet")
    table = Table(session, orc)
    table.attack("Barbarian", "Orc 1", 1, 1)
    assert table.pools == [3, 3]
    table.attack("Orc 1", "Barbarian", 0)
    assert table.pools == [4]
    assert as_fighter(orc, CATALOG).equipment == orc.gear


def test_gear_is_typed_on_a_monsters_card(session):
    session.do(partial(quests.from_scenario, scenario=two_rooms(CATALOG)))

    def typed(**card):
        session.do(partial(quest_writing.set_card, id="Orc", card=card))
        return session.state.quest.scenario.pieces["Orc"]

    assert typed(Gear="crossbow, battle axe").most_dice == 4
    assert quest_writing.card_of(typed(Attack="5"))["Gear"] == "Crossbow"
    assert typed(Gear="").gear == ()
    with pytest.raises(GmError, match="Did you mean"):
        typed(Gear="Crosbow")


def test_the_key_and_the_printed_page_give_the_bows_dice():
    assert ("Gear", "Elven Bow (4 dice at range 12)") in piece_facts(ARCHER)
    assert "Defend 3" in dict(piece_facts(orc_with("Shield")))["Stats"]
    page = "".join(quest_page(drawn(with_pieces(two_rooms(CATALOG), ARCHER))))
    assert "Elven Bow (4 dice at range 12)" in page


@pytest.mark.parametrize("piece", [ARCHER, ARCHER.but(gear=()), orc_with("Crossbow", "Helmet")])
def test_gear_survives_a_heroscribe_note(piece):
    assert noted_piece(piece_note(piece), CATALOG).gear == piece.gear


def test_a_note_that_names_no_gear_leaves_an_archer_its_bow():
    note = piece_note(ARCHER).replace("\nGear: Elven Bow", "")
    assert noted_piece(note, CATALOG).gear == (BOW,)


@pytest.mark.parametrize(
    ("keys", "gear", "dice"),
    [
        ('name = "Elven Archer"', ["Elven Bow"], 4),
        ('name = "Elven Archer"\ngear = []', [], 1),
        ('name = "Orc"\ngear = ["battle axe", "armor.helmet"]', ["Battle Axe", "Helmet"], 4),
        ('name = "Barbarian"\nstats = {attack = 5}', [], 5),
        ('name = "Barbarian"\nstats = {attack = 5}\ngear = ["Broadsword"]', ["Broadsword"], 3),
        (
            'name = "Orc"\ngear = [{id = "maul", name = "Maul", effects = '
            '[{type = "set_attack_dice", value = 6}]}]',
            ["Maul"],
            6,
        ),
    ],
)
def test_a_quest_file_gives_gear_and_is_written_with_it(write, keys, gear, dice):
    def monster_in(text):
        read = read_quest(write("q.toml", text), CATALOG, standard_box())
        return read, next(one for one in read.scenario.pieces.values() if one.note == "Ours")

    read, piece = monster_in(f'{CELLAR}\n[[monster]]\nat = [0, 9]\nnote = "Ours"\n{keys}\n')
    assert ([one.name for one in piece.gear], piece.most_dice) == (gear, dice)
    _, again = monster_in(quest_toml(read.scenario, standard_box().board))
    assert (again.gear, again.stats) == (piece.gear, piece.stats)
