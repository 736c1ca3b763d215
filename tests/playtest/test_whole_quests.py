"""What must hold of playtests of rolled quests."""

import random
from dataclasses import replace
from functools import partial
from itertools import count, takewhile
from typing import get_args

import pytest

from gmscreen.base.errors import GmError
from gmscreen.quest.plan.steps import SIZES
from gmscreen.quest.playtest.engine import Playtest, playtest
from gmscreen.quest.playtest.kernel.layout import MAX_MONSTERS, MAX_PARTY, Ending, Event
from gmscreen.quest.playtest.omissions import left_out
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.replay import record_play
from gmscreen.quest.playtest.setup import STYLES, Tactics
from gmscreen.quest.scenario import changing
from gmscreen.quest.scenario.parts import Note, Piece
from gmscreen.quest.scenario.story import GoalKind
from gmscreen.quest.scenario.twists import TwistEffect
from gmscreen.session.actions import playing
from tests.benchmarks.playtests import crowded
from tests.playtest.cases import (
    ALL_TACTICS,
    CATALOG,
    DREAD_SPELLS,
    carrying,
    drawn,
    party_of,
    setup_for,
)
from tests.playtest.test_referee import assert_fair
from tests.quest.drawn import monster, two_rooms
from tests.quest.test_playable import rolled
from tests.quest.test_twists import enter, hurt, three_rooms

HEROES = party_of("barbarian", "dwarf", "elf", "wizard")
GEAR = ("weapon.longsword", "armor.helmet", "armor.chain_mail", "armor.shield")
ARMED_HEROES = [carrying(hero, *(CATALOG.equipment[id] for id in GEAR)) for hero in HEROES]


def packed(quest, heroes=()):
    return Packed(setup_for(quest, heroes))


def with_pieces(quest, *pieces):
    return replace(quest, scenario=changing.with_pieces(quest.scenario, *pieces))


def restocked(quest, room):
    """The quest with two sorcerers in place of what a room had, and a pit beside them."""
    ids = (piece.id for piece in quest.scenario.by_area.get(room, ()))
    first, second, third, *_ = sorted(quest.board.squares[room])
    sorcerer = monster(CATALOG, "gargoyle", first, room).but(spells=tuple(DREAD_SPELLS))
    pit = two_rooms(CATALOG).pieces["pit"].but(area=room, squares=(third,))
    quest = replace(quest, scenario=changing.without(quest.scenario, *ids))
    return with_pieces(quest, sorcerer, sorcerer.but(id="another", squares=(second,)), pit)


def until_seen(table, room, tactics, number):
    """A play's moves, without the kernel's own numbering of things."""
    floor = table.setup.quest.board.squares[room]
    moves = record_play(table, tactics, 0, number).moves
    before = takewhile(lambda move: floor.isdisjoint(move.squares), moves)
    dice = (Event.ROLLED_MOVE, Event.DEFENDED, Event.WOUNDED, Event.HEALED)
    return [move if move.event in dice else move._replace(numbers=()) for move in before]


@pytest.mark.parametrize("seed", range(6))
def test_an_unseen_room_changes_nothing_until_it_is_seen(seed):
    quest = rolled(seed, "2D6+6", plot=False)
    scenario = quest.scenario
    rooms = sorted(scenario.rooms.keys() - {scenario.start.area, scenario.goal.room})
    room = random.Random(seed).choice(rooms)
    one, other = packed(quest), packed(restocked(quest, room))
    lengths = []
    for number, tactics in enumerate(ALL_TACTICS[seed % 3 :: 3]):
        moves = until_seen(one, room, tactics, number)
        assert moves == until_seen(other, room, tactics, number)
        lengths.append(len(moves))
    assert max(lengths) > 100
    clearing = partial(playtest, tactics=Tactics(clears=True), runs=50)
    assert clearing(one).heat != clearing(other).heat


@pytest.mark.parametrize("kind", get_args(GoalKind))
def test_every_kind_of_goal_is_won_fairly(kind):
    quests = (rolled(seed, "2D6") for seed in count())
    table = packed(next(one for one in quests if one.scenario.goal.kind == kind), ARMED_HEROES)
    results = playtest(table, Tactics(), 100)
    assert results.successes > 50
    assert results.given_up == results.unfinished == 0
    assert_fair(table.setup, record_play(table, Tactics(), 0, results.first_success))


@pytest.mark.parametrize("seed", range(4))
def test_better_gear_lowers_the_danger_and_more_monsters_raise_it(seed):
    quest = rolled(seed, "11")
    monsters = (piece for piece in quest.scenario.of_kind("monster") if not piece.boss)
    twins = [piece.but(id=f"{piece.id} twin", loot=()) for piece in monsters]
    tables = (packed(quest, ARMED_HEROES), packed(quest), packed(with_pieces(quest, *twins)))
    armed, usual, doubled = (playtest(table, Tactics(), 400) for table in tables)
    assert armed.mean_body_lost < 0.7 * usual.mean_body_lost
    assert armed.any_death <= usual.any_death / 2
    assert usual.death.high < doubled.death.low


@pytest.mark.parametrize("style", STYLES)
def test_threads_and_waves_change_nothing_and_the_play_watched_is_the_one_counted(style):
    table, tactics, runs = packed(rolled(3, "8")), Tactics(style), 25
    results = playtest(table, tactics, runs, 7, threads=1)
    assert results != playtest(table, tactics, runs, 8, threads=1)
    for threads in (2, 3, 64):
        assert playtest(table, tactics, runs, 7, threads) == results
    assert list(Playtest(table, tactics, runs, 7, 2).waves(step=4))[-1] == results
    lost = rounds = wins = 0
    for number in range(runs):
        recording = record_play(table, tactics, 7, number)
        party = {hero.id for hero in table.party}
        wounds = (move for move in recording.moves if move.event == Event.WOUNDED)
        lost += sum(move.numbers[0] for move in wounds if move.who in party)
        rounds += sum(move.event == Event.ROUND for move in recording.moves)
        wins += recording.moves[-1].numbers[0] == Ending.WON
        batch = playtest(table, tactics, number + 1, 7, threads=2)
        assert (sum(batch.heat.values()), batch.rounds, batch.successes) == (lost, rounds, wins)


def test_hardly_any_play_is_unfinished():
    for seed in range(24):
        table = packed(rolled(seed, SIZES[seed % len(SIZES)]))
        assert not any(playtest(table, tactics, 5).unfinished for tactics in ALL_TACTICS), seed


def test_plays_start_from_the_present_state(session):
    enter(session, three_rooms(TwistEffect(does="summon"), when="slain"))
    hurt(session, "Orc")
    session.do(partial(playing.change_body, id="hero Barbarian", change=-5))
    setup = setup_for(session.state.quest)
    recording = record_play(Packed(setup), Tactics(), 0, 0)
    assert_fair(setup, recording)
    assert recording.bodies["hero Barbarian"] == 3
    opening = takewhile(lambda move: move.event != Event.ROUND, recording.moves)
    met = {recording.figures[move.who].name for move in opening if move.who}
    assert met == {"Barbarian", "Dwarf", "Elf", "Wizard", "Goblin"}
    assert not any(move.event == Event.TWISTED for move in recording.moves)
    again = Packed(setup_for(session.state.quest, from_start=True))
    assert [piece.name for piece in again.monsters] == ["Orc", "Gargoyle"]


def test_what_is_left_out_is_named():
    scenario = changing.with_note(three_rooms(), Note(id="note", text="A riddle."))
    statue = Piece(id="statue", kind="monster", name="Statue", area="B", squares=((8, 3),))
    fog = Piece(id="fog", kind="marker", name="Fog", area="B", squares=((8, 1),))
    ring = CATALOG.items["artifact.ring_of_return"]
    quest = with_pieces(drawn(scenario), statue, fog)
    assert left_out(packed(quest, [carrying(HEROES[3], ring)])) == [
        "Ring of Return",
        "throwing the Dagger",
        "figures with no stats (Statue)",
        "markers (Fog)",
        "what is written in 1 note",
    ]


def test_a_horde_is_played_by_the_rules():
    table = packed(crowded(rolled(1, "22")), ARMED_HEROES)
    assert len(table.monsters) >= 120
    assert playtest(table, Tactics(), 50).unfinished == 0
    assert_fair(table.setup, record_play(table, Tactics(), 0, 0))


def test_the_limits_are_played_and_one_more_is_refused():
    quest = rolled(1, "22")
    missing = MAX_MONSTERS - len(quest.scenario.of_kind("monster"))
    model = quest.scenario.of_kind("monster")[0].but(squares=(), loot=())
    extra = [model.but(id=f"extra {number}") for number in range(missing + 1)]
    assert playtest(packed(with_pieces(quest, *extra[1:])), Tactics(), 5).finished == 5
    with pytest.raises(GmError, match="at most 200 monsters; this quest has 201"):
        packed(with_pieces(quest, *extra))
    small = drawn(two_rooms(CATALOG))
    assert playtest(packed(small, party_of(*["elf"] * MAX_PARTY)), Tactics(), 5).finished == 5
    with pytest.raises(GmError, match="at most 24 heroes and allies; this quest has 25"):
        packed(small, party_of(*["elf"] * (MAX_PARTY + 1)))
