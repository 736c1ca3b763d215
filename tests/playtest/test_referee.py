"""The referee finds no fault in the kernel's plays, and does in plays that were tampered with."""

from dataclasses import replace
from functools import cache

import pytest

from gmscreen.quest.playtest.frames import Playback
from gmscreen.quest.playtest.kernel.layout import Event
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.replay import RecordedEvent, record_play
from gmscreen.quest.playtest.setup import Tactics, room_setup
from gmscreen.quest.scenario.twists import TwistEffect
from tests.playtest.cases import ALL_TACTICS, case, drawn, setup_for
from tests.playtest.checker import told
from tests.playtest.referee import faults_in
from tests.quest.test_twists import three_rooms


def assert_fair(setup, recording):
    faults = faults_in(setup, recording)
    assert not faults, f"{faults[0].rule}\n{told(recording, faults[0])}"


@pytest.mark.parametrize("number", range(32))
def test_no_play_breaks_a_rule(number):
    setup = case(number)
    packed = Packed(setup)
    for k in range(number % 5, len(ALL_TACTICS), 5):
        assert_fair(setup, record_play(packed, ALL_TACTICS[k], number, k))


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (TwistEffect(does="open", room="C"), "A door opens. Room C is revealed. Gargoyle appears."),
        (TwistEffect(does="disarm"), "A trap is disarmed: Hole."),
        (TwistEffect(does="escape", on="keeper"), "Orc escapes for good."),
        (TwistEffect(does="harm", on="heroes"), "Wizard loses 1 Body (3 left)."),
    ],
)
def test_a_twist_is_fair_and_is_told(effect, words):
    setup = setup_for(drawn(three_rooms(effect)))
    recording = record_play(Packed(setup), Tactics(), 0, 0)
    assert_fair(setup, recording)
    film = Playback(setup.quest, recording)
    place = next(place for place, line in enumerate(film.lines) if line.event == Event.TWISTED)
    assert film.lines[place].text.startswith("Note A: Secret")
    assert words in " ".join(line.text for line in film.lines[place : place + 2])
    assert ("Orc" in film.frames[place + 1].squares) == (effect.does != "escape")


def test_nobody_is_summoned_to_unseen_stairs_when_a_room_is_played_alone():
    scenario = three_rooms(TwistEffect(does="summon", on="stairs"), square=(10, 4))
    setup = room_setup(setup_for(drawn(scenario)), "C")
    recording = record_play(Packed(setup), Tactics(), 0, 0)
    assert any(move.event == Event.TWISTED for move in recording.moves)
    assert_fair(setup, recording)


@cache
def honest():
    """The first play with a locked door, a fall, a spell at a monster, and a victory."""
    scenario = three_rooms(TwistEffect(does="unlock", room="C"), when="slain")
    setup = setup_for(drawn(scenario))
    packed = Packed(setup)
    for number in range(100):
        recording = record_play(packed, Tactics(), 0, number)
        deeds = {(move.event, move.whom) for move in recording.moves}
        if deeds >= {(Event.SPRANG, ""), (Event.USED, "Gargoyle"), (Event.WENT_HOME, "")}:
            assert_fair(setup, recording)
            return setup, recording
    raise AssertionError("no such play")


def counted(move, place, more):
    numbers = list(move.numbers)
    numbers[place] += more
    return [move._replace(numbers=tuple(numbers))]


def skipped(_):
    return []


def doubled(move):
    return [move, move]


def paced(move):
    x, y = move.squares[0]
    return [move, *[move._replace(squares=((x, y + 1),)), move] * 6]


@pytest.mark.parametrize(
    ("event", "doctor", "rule"),
    [
        (Event.STEPPED, doubled, "not one step"),
        (Event.STEPPED, paced, "too many steps"),
        (Event.STEPPED, lambda move: [move._replace(who="hero Wizard")], "out of turn"),
        (Event.PLACED, lambda move: [move._replace(squares=((3, 3),))], "shared square"),
        (Event.ROLLED_MOVE, lambda move: counted(move, 0, 11), "movement dice"),
        (Event.OPENED, skipped, "through a wall"),
        (Event.OPENED, skipped, "revealed by nobody"),
        (Event.REVEALED, skipped, "unseen square"),
        (Event.ATTACKED, doubled, "second action"),
        (Event.ATTACKED, lambda move: counted(move, 1, 1), "attack dice"),
        (Event.ATTACKED, lambda move: [move._replace(whom="hero Wizard")], "blow at a friend"),
        (Event.STEPPED, skipped, "out of reach"),
        (Event.STEPPED, skipped, "cast out of sight"),
        (Event.DEFENDED, lambda move: counted(move, 0, 1), "defence dice"),
        (Event.WOUNDED, skipped, "damage"),
        (Event.USED, doubled, "card not held"),
        (Event.DIED, skipped, "alive at 0 Body"),
        (Event.DIED, skipped, "twist too soon"),
        (Event.TWISTED, skipped, "locked door"),
        (
            Event.TWISTED,
            lambda move: [move, RecordedEvent(Event.ESCAPED, "Orc")],
            "not the twist's doing",
        ),
        (Event.SPRANG, skipped, "trap ignored"),
        (Event.GOAL_MET, skipped, "won without the goal"),
        (Event.WENT_HOME, skipped, "won with nobody home"),
    ],
)
def test_a_doctored_play_is_caught(event, doctor, rule):
    setup, recording = honest()
    moves = [
        doctored
        for move in recording.moves
        for doctored in (doctor(move) if move.event == event else [move])
    ]
    assert rule in {fault.rule for fault in faults_in(setup, replace(recording, moves=moves))}
