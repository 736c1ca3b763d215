"""When a round ends, in a fight and between fights."""

from functools import partial

import pytest

from gmscreen.base.errors import Objection
from gmscreen.quest.play.figures import roster
from gmscreen.quest.play.rounds import yet_to_act
from gmscreen.quest.scenario.changing import with_pieces
from gmscreen.session.actions import fighting, playing, quests
from tests.quest.drawn import DOOR, monster, two_rooms
from tests.quest.table import Table

HEROES = ("Barbarian", "Dwarf", "Elf", "Wizard")


def waiting(table):
    names = {one.id: one.name for one in roster(table.quest)}
    return tuple(names[figure.id] for figure in yet_to_act(table.quest))


def test_each_door_and_search_takes_a_round_and_a_fight_begins_with_nobody_having_acted(session):
    session.do(partial(quests.from_scenario, scenario=two_rooms(session.catalog)))
    session.do(playing.start)
    here = session.state.quest.play.here
    deeds = (
        partial(playing.search, square=here, what="traps"),
        partial(playing.search, square=here, what="secret doors"),
        partial(playing.change_purse, hero="Elf", gold=5),
        partial(playing.go_through, id=DOOR.id),
    )
    rounds = []
    for deed in deeds:
        session.do(deed)
        rounds.append(session.state.quest.play.round)
    assert rounds == [2, 3, 3, 4]
    assert len(yet_to_act(session.state.quest)) == 4


def test_a_spell_cast_between_fights_leaves_no_tick(session):
    table = Table(session)
    table.use("Wizard", "Courage", "Elf")
    session.do(partial(playing.summon, square=(5, 2)))
    assert waiting(table) == HEROES


def test_the_round_ends_with_the_last_monsters_action_and_a_full_stop_then_adds_none(session):
    table = Table(session, "Gargoyle", "Mummy")
    first = table.round
    for hero in HEROES:
        table.attack(hero, "Gargoyle 1", 0)
    assert waiting(table) == ("Gargoyle 1", "Mummy 1")
    table.attack("Gargoyle 1", "Elf", 0)
    assert table.round == first
    session.do(partial(fighting.pass_turn, id=table["Mummy 1"].id))
    assert (table.round, waiting(table)) == (first + 1, HEROES)
    table.end_round()
    assert table.round == first + 1
    table.end_round()
    assert table.round == first + 2


def test_acting_twice_asks_first_and_ends_no_round(session):
    table = Table(session, "Gargoyle")
    first = table.round
    table.attack("Elf", "Gargoyle 1", 0)
    with pytest.raises(Objection, match="has acted in this round"):
        table.attack("Elf", "Gargoyle 1", 0)
    table.attack("Elf", "Gargoyle 1", 0, insist=True)
    assert (table.round, waiting(table)) == (first, ("Barbarian", "Dwarf", "Wizard"))


def test_the_end_of_a_fight_ends_the_round_and_the_spells_that_hold_heroes(session):
    sleep = session.catalog.skills["dread.sleep"]
    caster = monster(session.catalog, "Orc", (5, 1)).but(spells=(sleep,))
    table = Table(session, caster)
    table.use("Orc 1", "Sleep", "Elf", counts=(0,))
    last = table.round
    table.attack("Barbarian", "Orc 1", 3, 0)
    assert (table.round, table["Elf"].conditions) == (last + 1, ())
    assert not table.quest.play.acted


def test_a_fight_at_the_stairs_begins_in_the_first_round(session):
    scenario = with_pieces(two_rooms(session.catalog), monster(session.catalog, "Goblin", (3, 3)))
    session.do(partial(quests.from_scenario, scenario=scenario))
    session.do(playing.start)
    assert (session.state.quest.play.round, len(yet_to_act(session.state.quest))) == (1, 4)


def test_a_hero_whose_blow_the_console_rolls_climbs_out_of_a_pit_unasked(session):
    table = Table(session, "Gargoyle")
    table.attempt("spring", "Dwarf", "pit")
    table.end_round()
    assert table["Dwarf"].conditions == ("in a pit",)
    assert "Dwarf climbs out of the pit." in session.do(fighting.whole_phase).label
