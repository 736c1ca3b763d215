"""What the players have seen changes only when the GM has agreed."""

import random
from collections import Counter
from contextlib import suppress
from functools import partial

import pytest

from gmscreen.base.errors import GmError, Objection
from gmscreen.quest.play.sight import ways_on
from gmscreen.rolling.editing import edited, fields_of
from gmscreen.rolling.overrides import Edit, Pick, RealDice, Reroll
from gmscreen.rolling.tree import parent
from gmscreen.session.actions import dungeons, overriding, playing, tuning
from gmscreen.session.players import players_view
from tests.helpers import override, roll_quest
from tests.session.antics import in_dungeon, in_editor
from tests.session.evening import deed_in_quest


def seen(state):
    """The players' view, and the words that were read to them of each room."""
    quest = state.quest
    rooms = (
        {letter: quest.scenario.rooms[letter] for letter in quest.revealed_rooms} if quest else {}
    )
    words = {letter: (room.theme, room.say) for letter, room in rooms.items()}
    return players_view(state).scenes, words


def an_override(rng, tree):
    """A reroll of an entry or a heading, a pick, typed dice or an edit, in any part of the tree."""
    parts = sorted({address.split("/")[1] for address in tree.rolls})
    part = rng.choice(parts + [part for part in parts if part in ("room", "tile")] * 5)
    roll = rng.choice([roll for at, roll in tree.rolls.items() if at.split("/")[1] == part])
    fields = fields_of(roll.row)
    other = rng.choice([one for one in tree.rolls.values() if one.table == roll.table])
    changes = [
        lambda: Reroll(roll.address),
        lambda: Reroll(parent(roll.address)),
        lambda: Pick(roll.address, rng.choice((other.total, roll.total + 1, roll.total - 1))),
        lambda: RealDice(roll.address, tuple(rng.randint(1, 4) for _ in roll.dice)),
        lambda: Edit(roll.address, other.row),
        lambda: Edit(roll.address, edited(roll.row, fields | {rng.choice(list(fields)): "2"})),
    ]
    return partial(overriding.override, change=rng.choice(changes)())


def attempt(session, rng, action):
    """Try an action as a GM who mostly says no, and say how it went."""
    before = seen(session.state)
    try:
        label = session.do(action).label
    except Objection as objection:
        assert seen(session.state) == before
        if rng.random() < 0.2:
            with suppress(GmError):
                session.do(action, insist=True)
        return "seen" if "players have seen" in str(objection) else "harmful"
    assert seen(session.state) == before, label
    return "unasked"


def explore(session, rng, ways):
    for _ in range(ways):
        quest = session.state.quest
        for way in ways_on(quest.board, quest.scenario, quest.play)[:1]:
            with suppress(GmError):
                session.do(partial(playing.go_through, id=way.id), insist=True)
        with suppress(GmError):
            session.do(deed_in_quest(rng, session.state.quest))


@pytest.mark.parametrize("seed", range(6))
def test_no_change_to_a_quest_shows_unasked(session, seed):
    rng = random.Random(seed)
    roll_quest(session, rng.choice(("6", "9", "14")), seed)
    session.do(playing.start)
    outcomes = Counter()
    for _ in range(4):
        explore(session, rng, 2)
        for _ in range(25):
            with suppress(GmError):
                action = an_override(rng, session.state.quest.tree)
                if rng.random() < 0.3:
                    action = rng.choice(in_editor(rng, session))
                outcomes[attempt(session, rng, action)] += 1
    assert outcomes["seen"] >= 5
    assert outcomes["unasked"] >= 15


@pytest.mark.parametrize("seed", range(6))
def test_no_change_to_a_dungeon_shows_unasked(session, seed):
    rng = random.Random(seed)
    session.do(partial(dungeons.new, seed=seed, level=1 + seed, explored=True))
    outcomes = Counter()
    for _ in range(150):
        with suppress(GmError):
            action = an_override(rng, session.state.dungeon.tree)
            change = action.keywords["change"]
            if not dungeons._is_from_the_book(session.state.dungeon, change):
                outcomes[attempt(session, rng, action)] += 1
        if rng.random() < 0.2:
            with suppress(GmError):
                session.do(rng.choice(in_dungeon(rng, session)))
    assert outcomes["seen"] >= 5
    assert outcomes["unasked"] >= 5


@pytest.mark.parametrize(("seed", "difficulty"), [(1, "easy"), (2, "easy")])
def test_tuning_neither_shows_nor_asks(session, seed, difficulty):
    roll_quest(session, "9", seed)
    session.do(playing.start)
    explore(session, random.Random(seed), 3)
    before, scenario = seen(session.state), session.state.quest.scenario
    session.do(lambda context: tuning.present(context, difficulty).decision)
    assert session.state.quest.scenario != scenario
    assert seen(session.state) == before


def test_a_room_that_was_seen_outlives_the_roll_that_chose_it(session):
    roll_quest(session, "9", 30)
    session.do(partial(playing.reveal, letter="E"))
    before, rooms = seen(session.state), set(session.state.quest.scenario.rooms)
    override(session, Reroll("quest/rooms/1"))
    override(session, Reroll("quest/room/S/theme/look"))
    assert seen(session.state) == before
    assert set(before[1]) == {"E", "M"}
    assert set(session.state.quest.scenario.rooms) != rooms


@pytest.mark.parametrize("seed", range(4))
def test_rerolling_what_a_hidden_room_holds_does_not_ask_about_what_was_seen(session, seed):
    roll_quest(session, "10", seed)
    session.do(playing.start)
    explore(session, random.Random(seed), 5)
    quest = session.state.quest
    hidden = quest.scenario.rooms.keys() - quest.revealed_rooms - {quest.scenario.goal.room}
    assert hidden
    for letter in sorted(hidden):
        for part in ("content", "theme"):
            action = partial(overriding.override, change=Reroll(f"quest/room/{letter}/{part}"))
            assert attempt(session, random.Random(0), action) != "seen"


def test_the_question_names_what_would_change(session):
    roll_quest(session, "9", 30)
    session.do(partial(playing.reveal, letter="E"))
    with pytest.raises(Objection, match=r"^This would change room E\. The players have seen this"):
        override(session, Reroll("quest/room/E/theme/look"))
