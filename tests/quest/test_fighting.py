"""Attacks, spells and items at the table."""

import subprocess
import sys
from functools import partial

import pytest

from gmscreen.base.errors import GmError, Objection
from gmscreen.quest.plan.contents import item_for
from gmscreen.quest.play.events import Attempt, Strike
from gmscreen.quest.play.figures import roster
from gmscreen.quest.play.usables import rescues
from gmscreen.quest.scenario.parts import Find
from gmscreen.rolling.overrides import RealDice
from gmscreen.rolling.questions import Answers, Unanswered
from gmscreen.session.actions import fighting, overriding, playing
from tests.helpers import told
from tests.quest.drawn import monster
from tests.quest.table import CATALOG, SORCERER, Table


def test_monsters_keep_their_numbers_and_a_newcomer_takes_a_free_key(session):
    table = Table(session, "Goblin", "Goblin", "Goblin")
    told = table.attack("Barbarian", "Goblin 2", 2, 1)
    assert told == "Barbarian attacks Goblin 2: ☠☠ against ◆. Goblin 2 is slain."
    session.do(partial(playing.summon, square=(5, 2)))
    listing = [(one.key, one.name) for one in roster(table.quest)[4:]]
    assert listing == [("a", "Goblin 1"), ("b", "Orc 1"), ("c", "Goblin 3")]


def test_by_default_only_the_players_dice_are_asked_for(session):
    table = Table(session, "Gargoyle")
    tried = Strike(attacker=table["Dwarf"].id, defender="m0")
    attack = partial(fighting.fight, tried=tried)
    with pytest.raises(Unanswered) as asked:
        session.do(attack, answers=Answers(thrown_by="players"))
    question = asked.value.question
    assert (question.text, question.seat) == (
        "Dwarf attacks with 2 dice. Skulls ☠?",
        tried.attacker,
    )
    with pytest.raises(GmError, match="from 0 to 2"):
        question.thrown("3")
    session.do(attack, answers=Answers(question.thrown("2"), "players"))
    (address,) = table.quest.tree.rolls
    session.do(partial(overriding.override, change=RealDice(address, (6, 1, 1, 1, 1))), insist=True)
    assert table["Gargoyle 1"].body == 2


def test_the_slayer_takes_the_loot(session):
    loot = (Find(id="axe", item=item_for("Battle Axe", CATALOG)),)
    table = Table(session, monster(CATALOG, "Orc", (5, 1)).but(loot=loot))
    table.attack("Dwarf", "Orc 1", 1, 0)
    assert [item.id for item in table["Dwarf"].figure.finds] == ["weapon.battle_axe"]


def test_a_wanderers_first_blow_is_not_its_turn(session):
    table = Table(session, "Gargoyle")
    first = table.round
    table.attack("Elf", "Gargoyle 1", 0)
    session.do(partial(playing.summon, square=(5, 2)))
    table.attack("Orc 1", "Elf", 0)
    table.attack("Orc 1", "Elf", 0)
    assert (table.round, table["Elf"].acted) == (first, True)
    table.attack("Elf", "Gargoyle 1", 0)
    assert (table.round, table["Orc 1"].acted) == (first + 1, False)


def test_a_monster_with_two_attacks_needs_no_telling(session):
    table = Table(session, "Polar Warbear")
    first = table.round
    rounds = []
    for _ in range(3):
        table.attack("Polar Warbear 1", "Elf", 0)
        rounds.append(table.round - first)
    assert rounds == [0, 1, 1]


def test_a_lost_turn_is_the_next_one(session):
    table = Table(session, SORCERER)
    table.use("Wizard", "Tempest", "Morvane")
    with pytest.raises(Objection, match="loses this turn"):
        table.attack("Morvane", "Elf", 0)
    table.end_round()
    table.use("Morvane", "Tempest", "Elf")
    table.end_round()
    with pytest.raises(Objection, match="loses this turn"):
        table.attack("Elf", "Morvane", 0)
    table.end_round()
    assert table["Elf"].conditions == ()


def test_fear_a_pit_and_rust_take_dice_away(session):
    table = Table(session, SORCERER)
    table.use("Morvane", "Fear", "Barbarian")
    assert table["Barbarian"].attack == 1
    table.end_round()
    table.attack("Barbarian", "Morvane", 1, 0)
    assert table.pools == [2, 3]
    tried = Attempt(what="spring", hero="Dwarf", square=(6, 2), trap="pit")
    assert "turn is over" in session.do(partial(playing.attempt, tried=tried)).label
    assert (table["Dwarf"].attack, table["Dwarf"].defend, table["Dwarf"].acted) == (1, 1, True)
    table.use("Morvane", "Rust", "Barbarian")
    assert (table["Barbarian"].attack, table["Barbarian"].figure.inventory) == (1, ())


@pytest.mark.parametrize(("face", "body"), [(1, 5), (4, 6)])
def test_a_jump_fails_on_a_skull(session, face, body):
    table = Table(session)
    session.do(partial(playing.search, square=(6, 2), what="traps"))
    tried = Attempt(what="jump", hero="Elf", square=(6, 2), trap="pit")
    address = session.do(partial(playing.attempt, tried=tried)).focus
    session.do(partial(overriding.override, change=RealDice(address, (face,))), insist=True)
    assert table["Elf"].body == body


def test_artifacts_know_their_foes(session):
    table = Table(session, "Mummy", "Orc")
    table.give("Elf", "Spirit Blade", "Ring of Fortitude")
    table.give("Dwarf", "Orc's Bane")
    first = table.round
    table.attack("Elf", "Mummy 1", 0)
    assert (table.pools, table["Elf"].full) == ([4], 7)
    for _ in range(2):
        table.attack("Dwarf", "Orc 1", 0)
    assert table.round == first
    table.attack("Wizard", "Orc 1", 0, weapon="thrown weapon.dagger")
    assert table["Wizard"].figure.inventory == ()


def test_a_firestorm_burns_friend_and_foe_and_a_summons_brings_the_rolled_row(session):
    table = Table(session, SORCERER, "Mummy")
    table.use("Morvane", "Firestorm", "Elf", "Mummy 1", counts=(0, 2))
    assert (table["Elf"].body, table["Mummy 1"].body) == (3, 1)
    table.end_round()
    table.use("Morvane", "Summon Undead", counts=(5,))
    come = sorted(piece.name for piece in table.quest.play.arrivals)
    assert come == ["Mummy", "Mummy", "Zombie", "Zombie"]
    assert len({piece.squares for piece in table.quest.play.arrivals}) == 4


def test_a_fallen_hero_is_saved_by_a_potion_or_leaves_everything_to_an_heir(session):
    table = Table(session, "Gargoyle")
    table.give("Wizard", "Potion of Healing")
    session.do(partial(playing.change_purse, hero="Wizard", gold=30))
    table.attack("Gargoyle 1", "Wizard", 4, 0)
    offered = [one.name for one in rescues(table.quest, table["Wizard"].figure)]
    assert offered == ["Water of Healing", "Potion of Healing"]
    table.use("Wizard", "Potion of Healing", counts=(2,))
    assert table["Wizard"].body == 2
    table.attack("Gargoyle 1", "Wizard", 2, 0)
    session.do(told(partial(fighting.tend, id="Wizard"), rescue="", heir="Elf"))
    elf, wizard = table["Elf"].figure, table["Wizard"].figure
    assert (elf.gold, elf.finds[0].name, wizard.gold, wizard.inventory) == (30, "Dagger", 0, ())
    assert rescues(table.quest, wizard) == []


def test_the_table_needs_no_compiler():
    code = "import sys, gmscreen.session.actions.fighting; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
