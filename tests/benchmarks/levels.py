"""1,000 dungeons at each level, with every miniature and with the base box's."""

from functools import reduce
from statistics import mean, median

from gmscreen.dungeon.miniatures import Collection, needed_for, only_from
from gmscreen.dungeon.state import MAX_LEVEL, fold
from gmscreen.session.actions import dungeons
from gmscreen.session.decisions import ActionContext
from gmscreen.session.game_data import GameData
from gmscreen.session.state import blank_state
from tests.benchmarks.measure import report, timed
from tests.dungeon.test_levels import BOX, MEAN_GOLD, built, worth

DUNGEONS = 1000


def encounters(level, seed, miniatures):
    context = ActionContext(blank_state(), GameData(), lambda _: 0)
    made = dungeons.new(context, level, seed=seed, explored=True, miniatures=miniatures)
    return list(reduce(fold, made.events, None).encounters.values())


def needs_a_book(encounter):
    return encounter.unread or not all(group.profile for group in encounter.groups)


def run():
    base = only_from("base")
    for level in range(1, MAX_LEVEL + 1):
        for seed in range(DUNGEONS):
            assert not any(map(needs_a_book, encounters(level, seed, Collection()))), (level, seed)
            for encounter in encounters(level, seed, base):
                assert not needs_a_book(encounter), (level, seed)
                assert needed_for(encounter.groups) <= BOX, (level, seed)
        times = (timed(encounters, level, seed, base) for seed in range(100))
        report(f"level {level}, base box: a dungeon, median of 100", median(times), at_most=10)
        if level in MEAN_GOLD:
            off = abs(mean(map(worth, built(level, DUNGEONS))) / MEAN_GOLD[level] - 1)
            report(f"level {level}: mean gold, off the book's", 100 * off, "%", at_most=25)
