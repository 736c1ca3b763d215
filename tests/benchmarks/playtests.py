"""Whole quests on the board, on seeds that the bots were not tuned to.

`python -m tests.benchmarks.playtests [QUESTS PLAYS]` prints a survey of their results instead.
"""

import os
import sys
import tempfile
import time
from dataclasses import replace
from unittest.mock import patch

from gmscreen.heroes.recruiting import base_party
from gmscreen.quest.plan.steps import SIZES
from gmscreen.quest.playtest.engine import playtest
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.setup import Tactics, setup_of
from gmscreen.session.game_data import shipped_catalog, shipped_library
from tests.benchmarks.measure import command, report, report_command, timed
from tests.quest.test_playable import rolled

FIRST_SEED = 900_000
QUESTS = 20
PLAYS = 300
HORDE = 120


def packed(quest, heroes=()):
    return Packed(setup_of(quest, shipped_catalog(), shipped_library(), heroes))


def quests(count, size=SIZES[0]):
    return [rolled(FIRST_SEED + number, size) for number in range(count)]


def crowded(quest):
    """The quest with copies of its monsters on free squares, room by room, up to a horde."""
    scenario, board = quest.scenario, quest.board
    pieces = dict(scenario.pieces)
    monsters = [piece for piece in scenario.of_kind("monster") if piece.squares and not piece.boss]
    taken = {square for piece in pieces.values() for square in piece.squares}
    free = [
        (place, room, square)
        for room in scenario.rooms
        if room != scenario.start.area
        for place, square in enumerate(sorted(board.squares[room] - taken))
    ]
    wanted = HORDE - len(scenario.of_kind("monster"))
    for number, (_, room, square) in enumerate(sorted(free)[:wanted]):
        model = monsters[number % len(monsters)]
        copy = model.but(id=f"copy {number}", area=room, squares=(square,), loot=())
        pieces[copy.id] = copy
    quest = replace(quest, scenario=replace(scenario, pieces=pieces))
    assert len(quest.scenario.of_kind("monster")) == HORDE
    return quest


def rate(tables, threads):
    """Plays a second. One thread is timed by the processor, so that other work does not count."""
    clock = time.process_time if threads == 1 else time.perf_counter
    began = clock()
    for table in tables:
        playtest(table, Tactics(), PLAYS, 0, threads)
    return len(tables) * PLAYS / (clock() - began)


def run():
    usual = [packed(quest) for quest in quests(QUESTS)]
    large = quests(QUESTS // 2, "22")
    report("plays a second, default size, one thread", rate(usual, 1), "", at_least=3000)
    report("plays a second, default size, two threads", rate(usual, 2), "")
    tables = [packed(quest) for quest in large]
    report("plays a second, 22 rooms, one thread", rate(tables, 1), "")
    report("plays a second, 22 rooms, two threads", rate(tables, 2), "")
    hordes = [packed(crowded(quest)) for quest in large[:3]]
    report(f"plays a second, {HORDE} monsters, one thread", rate(hordes, 1), "")
    report("packing a quest of 22 rooms", min(timed(packed, quest) for quest in large))
    command("quest", "--seed", FIRST_SEED, "--session", "playtested")
    report_command("playtest", "playtested", label="playtest, 1,000 plays a style")
    with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, XDG_CACHE_HOME=empty):
        elapsed, megabytes = command("playtest", "playtested")
    report("the same with the one-time compile", elapsed, at_most=40_000)
    report("its peak memory", megabytes, "MB")


def survey(count=300, plays=200):
    heroes = base_party(shipped_catalog())
    spellless = [hero.but(spells=()) for hero in heroes]
    rows = {
        "Careful": (Tactics(), heroes),
        "Careful, against ruthless monsters": (Tactics(ruthless=True), heroes),
        "Careful, without spells": (Tactics(), spellless),
        "Reckless": (Tactics("reckless"), heroes),
        "Careful, clearing every room, everyone looting": (
            Tactics(loots=True, clears=True),
            heroes,
        ),
    }
    usual = quests(count)
    print("| Heroes | Success | Anyone dies | Unfinished |\n|---|---|---|---|")
    for label, (tactics, party) in rows.items():
        results = [playtest(packed(quest, party), tactics, plays) for quest in usual]
        success = sum(one.successes for one in results) / sum(one.finished for one in results)
        death = sum(one.any_death for one in results) / (count * plays)
        unfinished = sum(one.unfinished for one in results)
        print(f"| {label} | {success:.0%} | {death:.0%} | {unfinished} |", flush=True)
    count_unfinished(1000, plays // 4)


def count_unfinished(count, plays):
    unfinished = 0
    for number in range(count):
        seed, size = FIRST_SEED + number, SIZES[number % len(SIZES)]
        table = packed(rolled(seed, size))
        for tactics in (Tactics("careful"), Tactics("reckless")):
            results = playtest(table, tactics, plays)
            unfinished += results.unfinished
            if results.unfinished:
                play = results.first_unfinished
                print(f"Seed {seed}, {size} rooms, {tactics.style}: play {play}")
    print(f"Unfinished: {unfinished} of {2 * count * plays:,} plays of {count:,} quests")


if __name__ == "__main__":
    survey(*map(int, sys.argv[1:]))
