"""Whether rolled quests are worth telling, on seeds that the generator was not tuned to."""

from statistics import mean

from tests.benchmarks.measure import report
from tests.quest.playable import check_playable
from tests.quest.test_playable import rolled
from tests.quest.test_shape import rooms_entered, secret_doors

FIRST_SEED = 1_700_000
QUESTS = 500
SIZES = range(9, 23)


def percent(what, truths, **target):
    report(what, 100 * mean(truths), "%", **target)


def is_playable(quest):
    try:
        check_playable(quest)
    except AssertionError:
        return False
    return True


def meets_the_villain(quest):
    """On the way to the goal, or for its key."""
    keys = {quest.board.area[note.squares[0]] for note in quest.locks.values()}
    return quest.scenario.villain.area in {*rooms_entered(quest), *keys}


def twist_names(quests):
    return {note.text.partition(".")[0] for quest in quests for note in quest.scenario.twists}


def run():
    large = [rolled(FIRST_SEED + n, str(SIZES[n % len(SIZES)])) for n in range(QUESTS)]
    depths = [len(rooms_entered(quest)) for quest in large]
    print(f"  {QUESTS} quests of 9 to 22 rooms")
    percent("the goal is the third room or later", (depth >= 3 for depth in depths), at_least=75)
    percent("the goal is the first room", (depth == 1 for depth in depths), at_most=5)
    percent("playable, locked doors included", map(is_playable, large), at_least=100)
    percent("with a locked room", (bool(quest.locks) for quest in large))
    percent("at most one secret door on the way", (len(secret_doors(q)) <= 1 for q in large))
    percent("the heroes must meet the villain", map(meets_the_villain, large))
    percent("two to four twists", (2 <= len(quest.scenario.twists) <= 4 for quest in large))
    report("different twists", len(twist_names(large)), "", at_least=30)

    usual = [rolled(FIRST_SEED + QUESTS + n, "4D6-2") for n in range(200)]
    descriptions = {room.say for quest in usual for room in quest.scenario.rooms.values()}
    report("different descriptions in 200 usual quests", len(descriptions), "", at_least=500)
