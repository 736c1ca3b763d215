"""The table and the playtest play the same game, and a fault on either side is seen."""

from dataclasses import replace

import pytest

from gmscreen.catalog.at_table import Bane
from gmscreen.heroes.items import item_of
from gmscreen.quest.play import figures, rounds, sight
from gmscreen.quest.playtest import packing
from gmscreen.quest.playtest.engine import playtest
from gmscreen.quest.playtest.kernel.layout import Event
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.setup import Tactics
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.changing import with_pieces, with_room
from gmscreen.quest.scenario.parts import Find, Room
from tests.formats.heroscribe_files import DOOR, icon, two_rooms
from tests.playtest.cases import CATALOG, carrying, drawn, party_of, setup_for, table_case
from tests.playtest.checker import quests_in
from tests.playtest.coverage import EVERYTHING, NEVER_PLAYED, covered_by, showcases
from tests.playtest.differential import Difference, Replay
from tests.quest import drawn as by_hand

CORRIDOR_DOOR = '<object id="Door" left="3" top="1" rotation="downward"/>'


def agreed(packed, tactics, seed):
    replay = Replay(packed, tactics, seed, 0)
    try:
        replay.run()
    except Difference as difference:
        pytest.fail(f"{difference}\n{replay.around()}")
    return replay


def test_every_shipped_card_figure_trap_and_twist_plays_alike():
    covered = set()
    for packed, tactics, seed in showcases():
        covered |= covered_by(agreed(packed, tactics, seed).recording)
    assert not EVERYTHING - covered
    assert {"artifact.ring_of_return"} == NEVER_PLAYED


@pytest.mark.parametrize("number", range(0, 8, 2))
def test_a_rolled_quest_plays_alike(number):
    agreed(Packed(table_case(number)), Tactics(loots=number % 4 == 0), number)


@pytest.mark.parametrize("number", range(4))
def test_an_imported_quest_plays_alike(tmp_path, number):
    inside = icon("Orc"), icon("Mummy", 8, 2), icon("PitTrap", 6, 3), icon("TreasureChest", 9, 5)
    outside = icon("Goblin", 1, 1), icon("SpearTrap", 6, 1)
    objects = "".join((DOOR, CORRIDOR_DOOR, *inside, *outside))
    (quest,) = quests_in([two_rooms(tmp_path / "den.xml", objects)])
    replay = agreed(Packed(table_case(number, quest)), Tactics(loots=True), number)
    assert any(move.event == Event.ATTACKED for move in replay.moves)


def test_the_bots_use_the_gear_that_they_find():
    setup = setup_for(drawn(by_hand.two_rooms(CATALOG)), party_of("dwarf"))
    replay = agreed(Packed(setup), Tactics(), 1)
    found = [move.what.name for move in replay.moves if move.event == Event.FOUND_GEAR]
    assert found == ["Spirit Blade"]
    assert [gear.name for gear in replay.packed.kits.sheets[-1].gear] == found


def test_kits_that_are_worked_out_in_play_give_the_same_results(monkeypatch):
    gear = (Find(id=card.id, item=item_of(card)) for card in CATALOG.equipment.values())
    scenario = with_room(by_hand.two_rooms(CATALOG), "A", Room(finds=tuple(gear)[:13:2]))
    setup, tactics = setup_for(drawn(scenario), party_of("dwarf", "elf")), Tactics(loots=True)
    results = []
    for ahead in (0, 2048):
        monkeypatch.setattr(packing, "_KITS_AHEAD", ahead)
        results.append(playtest(Packed(setup), tactics, 200, threads=2))
        agreed(Packed(setup), tactics, 0)
    assert results[0] == results[1]
    assert results[0].heat


def test_both_banes_of_a_weapon_count():
    blade = CATALOG.equipment["artifact.spirit_blade"]
    (bane,) = (effect for effect in blade.at_table.effects if isinstance(effect, Bane))
    both = blade.at_table.but(effects=(bane.but(trait="orc"), bane))
    (wizard,) = party_of("wizard")
    hero = carrying(wizard.but(spells=(), inventory=()), blade.but(at_table=both))
    scenario = by_hand.two_rooms(CATALOG)
    pieces = {id: piece for id, piece in scenario.pieces.items() if piece.kind == "stairs"}
    scenario = with_pieces(
        replace(scenario, pieces=pieces), by_hand.monster(CATALOG, "Mummy", (5, 2))
    )
    replay = agreed(Packed(setup_for(drawn(scenario), [hero])), Tactics("reckless"), 0)
    blows = [move for move in replay.moves if move.event == Event.ATTACKED and move.who == hero.id]
    assert {blow.numbers[1] for blow in blows} == {4}


def with_a_far_square(board, square, view):
    return square, *board.unmask(view), *sorted(board.squares[CORRIDOR])[::20]


def one_die_more(packed):
    packed.array[0]["first_figures"]["defense"][0] += 1


def one_body_more(packed):
    packed.array[0]["first_figures"]["body"][0] += 1


def spells_twice(packed):
    packed.array[0]["first_figures"]["uses"] *= 2


@pytest.mark.parametrize(
    ("plant", "words"), [(one_die_more, "dice"), (one_body_more, "body"), (spells_twice, "cards")]
)
def test_a_fault_in_the_kernel_is_found(plant, words):
    packed = Packed(setup_for(table_case(0).quest, from_start=True))
    plant(packed)
    with pytest.raises(Difference, match=words):
        Replay(packed, Tactics(), 0, 0).run()


@pytest.mark.parametrize(
    ("module", "name", "fault", "words"),
    [
        (rounds, "takes_a_round", lambda deed: False, "the round"),
        (figures, "pool", lambda dice, bonus: dice + bonus + 1, "dice"),
        (sight, "_starting_at", with_a_far_square, "revealed squares"),
    ],
)
def test_a_fault_at_the_table_is_found(monkeypatch, module, name, fault, words):
    packed = Packed(setup_for(table_case(0).quest, from_start=True))
    monkeypatch.setattr(module, name, fault)
    with pytest.raises(Difference, match=words):
        Replay(packed, Tactics(clears=True), 0, 0).run()
