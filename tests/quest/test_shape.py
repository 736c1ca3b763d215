"""The way to the goal leads through rooms, and gets worse. Walked here square by square."""

from collections import deque
from functools import cache
from itertools import combinations
from statistics import mean

import pytest

from gmscreen.maps.chart import apart, beside
from gmscreen.quest.generation.goal_setting import GUARDS
from gmscreen.quest.generation.routes import Ways, secrets_on_the_way
from gmscreen.quest.generation.stakes import danger, worth
from gmscreen.quest.play import exploring
from gmscreen.quest.play.sight import ways_on
from gmscreen.quest.views.room_key import area_facts
from gmscreen.rolling.overrides import Pick, Reroll
from tests.quest.playable import check_playable
from tests.quest.test_playable import rolled, worked

ONE_SECRET_DOOR = 2


@cache
def large_quests():
    return [rolled(seed, size) for size in ("9", "12", "16", "22") for seed in range(30)]


def cheapest(quest, costs):
    """The doors passed on the walk to the goal that passes fewest of those that cost."""
    scenario, area = quest.scenario, quest.board.area
    doors = {frozenset(door.edge): door for door in scenario.doors.values()}
    closed = {block.squares[0] for block in scenario.of_kind("block")}
    queue = deque([(scenario.start.squares[0], ())])
    while True:
        at, passed = queue.popleft()
        if area[at] == scenario.goal.room:
            return passed
        if at in closed:
            continue
        closed.add(at)
        for other in beside(at):
            door = doors.get(frozenset((at, other)))
            if door and costs(door, area[other]):
                queue.append((other, (*passed, (door, area[other]))))
            elif door or area.get(other) == area[at]:
                queue.appendleft((other, passed))


def rooms_entered(quest):
    return [room for _, room in cheapest(quest, lambda door, beyond: beyond != ".")]


def secret_doors(quest):
    return [door for door, _ in cheapest(quest, lambda door, beyond: door.secret)]


def test_the_goal_is_seldom_near():
    depths = [len(rooms_entered(quest)) for quest in large_quests()]
    assert mean(depth >= 3 for depth in depths) >= 0.75
    assert mean(depth == 1 for depth in depths) < 0.05


def test_danger_rises_toward_a_guarded_goal():
    firsts, lasts, goals = [], [], []
    for quest in large_quests():
        way = [quest.scenario.by_area.get(room, ()) for room in rooms_entered(quest)]
        assert any(piece.kind == "monster" for piece in way[-1])
        if len(way) >= 3:
            firsts.append(danger(way[0]))
            lasts.append(danger(way[-2]))
            goals.append(danger(way[-1]))
    assert 1.3 * mean(firsts) < mean(lasts) < mean(goals) / 1.3


def test_the_best_finds_mostly_lie_behind_some_risk():
    def is_risky(quest):
        scenario = quest.scenario
        richest = max(scenario.rooms, key=lambda room: worth(scenario.rooms[room].finds))
        ways = Ways.of(quest.board, scenario)
        rooms = ways.fewest_rooms(scenario.start.area, richest).rooms
        perils = scenario.of_kind("monster", "trap")
        squares = [square for peril in perils if peril.area == "." for square in peril.squares]
        inside = quest.board.squares[richest]
        doors = [door for door in scenario.doors.values() if not inside.isdisjoint(door.edge)]
        is_watched = any(apart(at, door.edge[0]) <= 4 for at in squares for door in doors)
        return bool(rooms) and (is_watched or any(peril.area in rooms for peril in perils))

    assert mean(map(is_risky, large_quests())) > 0.85


def test_the_box_has_the_blocked_squares():
    assert max(len(quest.scenario.of_kind("block")) for quest in large_quests()) <= 12


def test_corridor_traps_are_not_in_a_row_or_at_the_start():
    for quest in large_quests():
        scenario = quest.scenario
        traps = [trap.squares[0] for trap in scenario.of_kind("trap") if trap.area == "."]
        assert all(apart(one, other) > 1 for one, other in combinations(traps, 2))
        home = quest.board.squares[scenario.start.area]
        exits = [door.edge for door in scenario.doors.values() if not home.isdisjoint(door.edge)]
        assert not {near for edge in exits for at in edge for near in beside(at)} & set(traps)


def test_one_secret_door_at_most_is_on_the_only_way_and_it_alone_has_a_clue():
    counts = set()
    for quest in large_quests():
        clued = [door for door in quest.scenario.doors.values() if door.clue]
        assert len(clued) == len(secret_doors(quest))
        assert clued == [door for door, _ in secrets_on_the_way(quest.board, quest.scenario)]
        counts.add(len(clued))
    assert counts == {0, 1}


def test_the_clue_is_read_once_when_its_wall_comes_into_sight():
    hidden = [quest for quest in large_quests()[:30] if secret_doors(quest)]
    assert hidden
    for quest in hidden:
        ((door, near),) = secrets_on_the_way(quest.board, quest.scenario)
        facts = area_facts(quest, quest.board.area[near])
        assert any(door.clue in text for _, text in facts)
        deed = exploring.start(quest)
        while True:
            was_seen = not quest.play.revealed.isdisjoint(door.edge)
            quest = quest.after(deed)
            is_seen = not quest.play.revealed.isdisjoint(door.edge)
            assert (door.clue in deed.say) == (is_seen and not was_seen)
            ways = ways_on(quest.board, quest.scenario, quest.play)
            if not ways:
                break
            deed = exploring.go_through(quest, ways[0].id)
        assert is_seen


def test_working_a_quest_again_moves_nothing():
    for quest in large_quests():
        assert worked(quest).scenario == quest.scenario


def test_rerolling_a_rooms_doors_leaves_the_others_where_they_are():
    for quest in large_quests()[::4]:
        room = rooms_entered(quest)[0]
        later = worked(quest, Reroll(f"quest/room/{room}/doors"))
        check_playable(later)
        squares = quest.board.squares[room]
        doors = quest.scenario.doors.values()
        others = {door.id for door in doors if squares.isdisjoint(door.edge)}
        assert others <= later.scenario.doors.keys()


def test_a_second_secret_door_on_the_way_gets_a_way_round():
    counts = []
    for quest in large_quests():
        if secret_doors(quest):
            room = quest.scenario.goal.room
            later = worked(quest, Pick(f"quest/room/{room}/doors", ONE_SECRET_DOOR))
            counts.append(len(secret_doors(later)))
            assert sum(bool(door.clue) for door in later.scenario.doors.values()) == counts[-1]
    assert mean(count == 1 for count in counts) > 0.8


@pytest.mark.parametrize("address", [GUARDS, "quest/wandering"])
def test_added_guards_outlive_a_reroll(address):
    quest = next(quest for quest in large_quests() if GUARDS in quest.tree.rolls)
    later = worked(quest, Reroll(address)).scenario
    guards = [piece for piece in later.of_kind("monster") if piece.source.startswith(GUARDS)]
    assert {piece.area for piece in guards} == {later.goal.room}
