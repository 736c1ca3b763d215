"""Tuning brings a quest into its band, and leaves alone what is locked or seen."""

from dataclasses import replace
from functools import partial

import pytest

from gmscreen.quest.playtest.engine import playtest
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.results import BANDS
from gmscreen.quest.playtest.setup import Tactics, setup_of
from gmscreen.quest.playtest.tuning import Ladder
from gmscreen.quest.scenario.changing import with_pieces
from gmscreen.quest.scenario.findings import problems
from gmscreen.quest.views.scene import scene_of
from gmscreen.session.actions import overriding, playing, quests, tuning
from tests.helpers import reopened, roll_quest
from tests.quest.drawn import two_rooms


def death(session):
    setup = setup_of(session.state.quest, session.catalog, session.game_data.library)
    return playtest(Packed(setup), Tactics(), 600, seed=77).death.value


def contents(quest, room):
    notes = [note for note in quest.scenario.twists if quest.board.area[note.squares[0]] == room]
    return quest.scenario.by_area.get(room), notes


def tune(session, difficulty):
    decision, report = tuning.present(session.context(), difficulty)
    session.do(lambda _: decision)
    return report


@pytest.mark.parametrize("difficulty", BANDS)
def test_a_new_quest_is_in_its_band_with_other_dice_and_is_one_undo_step(session, difficulty):
    session.do(lambda context: tuning.new(context, difficulty, seed=11).decision)
    low, high = BANDS[difficulty]
    assert low - 0.05 <= death(session) <= high + 0.05
    quest = session.state.quest
    assert not list(problems(quest.board, quest.scenario))
    assert reopened(session) == session.state
    session.undo()
    assert session.state.quest is None


def test_locked_and_seen_rooms_stay_as_they_are(session):
    quest = roll_quest(session, "14", seed=3)
    seen, locked, *_ = sorted({piece.area for piece in quest.scenario.of_kind("monster")} - {"."})
    session.do(partial(playing.reveal, letter=seen))
    session.do(partial(overriding.lock, address=f"quest/room/{locked}/content/1"))
    before = session.state.quest
    report = tune(session, "deadly" if death(session) < 0.5 else "easy")
    after = session.state.quest
    assert after.scenario.pieces != before.scenario.pieces
    assert scene_of(after) == scene_of(before)
    assert not any(line.startswith((f"Room {seen}", f"Room {locked}")) for line in report)
    changed = {line.split(":")[0] for line in report[1:]}
    for room in before.scenario.rooms:
        is_same = contents(before, room) == contents(after, room)
        assert is_same == (f"Room {room}" not in changed)


def test_a_quest_that_cannot_reach_its_band_says_so(session):
    quest = roll_quest(session, "1", seed=1)
    session.do(partial(playing.reveal, letter=min(quest.scenario.rooms)))
    wanted = "deadly" if death(session) < 0.5 else "easy"
    assert f"as near to {wanted}" in tuning.present(session.context(), wanted).report[0]


@pytest.mark.parametrize(("body", "wounds", "least"), [(14, 0, 11), (4, 2, 3)])
def test_a_leader_of_any_size_is_made_less_but_not_slain(session, body, wounds, least):
    scenario = two_rooms(session.catalog)
    orc = scenario.pieces["Orc"]
    orc = orc.but(stats=orc.stats.but(body=body), wounds=wounds, boss=True)
    session.do(partial(quests.from_scenario, scenario=with_pieces(scenario, orc)))
    setup = setup_of(session.state.quest, session.catalog, session.game_data.library)
    rungs = Ladder(setup, setup.quest.scenario, {}).easier(-1)
    assert rungs[-1].pieces["Orc"].stats.body == least


def test_the_command_tunes(cli):
    for band in ("deadly", "easy"):
        cli("quest", "--seed", 4, "--difficulty", band, "--session", band)
        played = cli("playtest", band, "--style", "careful", "--format", "json")
        assert f'"verdict": "{band}"' in played


@pytest.mark.parametrize(("seed", "difficulty"), list(enumerate([*BANDS, *BANDS])))
def test_ordinary_monsters_keep_their_cards_and_a_villain_its_floor(session, seed, difficulty):
    before = roll_quest(session, seed=seed).scenario
    tune(session, difficulty)
    after = session.state.quest.scenario
    cards = {
        monster.name: monster.stats for monster in (*before.of_kind("monster"), before.wandering)
    }
    for monster in after.of_kind("monster"):
        assert monster.boss or monster.stats == cards[monster.name]
    villain = after.villain
    figure = session.catalog.combatants[villain.template].stats
    assert villain.stats.attack >= min(before.villain.stats.attack, max(3, figure.attack))
    assert villain.stats.body >= min(before.villain.stats.body, max(2, figure.body))


def test_an_authors_quest_is_given_aid_before_it_loses_a_monster(session):
    scenario = roll_quest(session, "12", seed=5).scenario
    session.do(partial(quests.from_scenario, scenario=replace(scenario, notes={})))
    setup = setup_of(session.state.quest, session.catalog, session.game_data.library)
    rungs = Ladder(setup, setup.quest.scenario, {}).easier(-2)
    monsters = scenario.of_kind("monster")
    untouched = [rung for rung in rungs if rung.of_kind("monster") == monsters]
    assert untouched == rungs[: len(untouched)]
    assert len(untouched[-1].notes) >= 6
