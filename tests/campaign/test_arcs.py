"""Story arcs, and what any quest takes up from those before it."""

import json
import re
from functools import partial

import pytest

from gmscreen.base.errors import GmError, Objection
from gmscreen.campaign.arc import LENGTHS, THREADS, rolled_arc
from gmscreen.campaign.sequels import ARTIFACTS
from gmscreen.quest.generation.generate import rework
from gmscreen.quest.generation.levers import without_levers
from gmscreen.quest.play.quest import begin
from gmscreen.quest.playtest.setup import setup_of
from gmscreen.quest.playtest.tuning import Harm, Ladder
from gmscreen.quest.scenario.findings import problems
from gmscreen.rolling.overrides import Reroll
from gmscreen.rolling.roller import Roller
from gmscreen.session.actions import (
    arcs,
    campaign,
    overriding,
    party,
    playing,
    quests,
    room_monsters,
    tuning,
)
from gmscreen.session.game_data import shipped_catalog, shipped_library
from tests.campaign.campaigning import play_out, roll_part
from tests.helpers import override, reopened, roll_quest

STORIES = shipped_library()[THREADS].outcomes
CARDS = [row.text for row in shipped_library()[ARTIFACTS].rows]


def begin_arc(session, length=3, title="The Iron Tithe", insist=False):
    session.do(partial(arcs.begin, length=length, title=title), insist)
    return session.state.campaign.arc


def artifacts_in(quest):
    return {roll.text for roll in quest.tree.rolls.values() if roll.table == ARTIFACTS}


@pytest.mark.parametrize("thread", STORIES, ids=lambda row: row.text)
def test_an_arc_of_any_length_repeats_no_quest_goal_or_foe(thread):
    for length in LENGTHS:
        arc = rolled_arc(thread, length, length, (), shipped_library(), shipped_catalog())
        personas = [part.villain.persona for part in arc.parts]
        assert len({persona.name for persona in personas}) == length
        assert len({persona.title for persona in personas}) == length
        assert len({part.script.title for part in arc.parts}) == length
        assert len({part.script.motive for part in arc.parts}) == length
        goals = [part.script.goal for part in arc.parts]
        assert all(goals[index] != goals[index + 1] for index in range(length - 1))
        assert arc.archenemy.piece.figure in thread.gives["led_by"]
        bands = [part.difficulty for part in arc.parts]
        assert bands == sorted(bands, key=["easy", "fair", "hard"].index)
        assert (bands[0], bands[-1], goals[-1]) == ("easy", "hard", "archenemy")


@pytest.mark.parametrize("thread", STORIES, ids=lambda row: row.text)
def test_a_whole_arc_is_playable_and_each_briefing_takes_up_the_last_ending(session, thread):
    arc = begin_arc(session, 10, thread.text)
    opening = ""
    for number, part in enumerate(arc.parts, 1):
        quest = roll_part(session, "4")
        story = quest.scenario.story
        assert not list(problems(quest.board, quest.scenario))
        assert (story.title, story.goal.kind) == (part.script.title, part.script.goal)
        assert story.briefing.startswith(opening)
        assert quest.scenario.villain.name == part.villain.persona.full_name in story.briefing
        assert story.ending
        assert not re.search("[{}|]", story.briefing + story.ending)
        how = "lost" if number % 3 == 0 else "won"
        play_out(session, how)
        opening = getattr(part, how)
    assert story.goal.piece == arc.archenemy.piece.id
    assert arcs.standing(session.state).is_over
    assert reopened(session) == session.state
    with pytest.raises(GmError, match="is over"):
        arcs.next_quest(session.context())


def test_a_lieutenant_who_escapes_returns_and_at_last_joins_the_finale(session):
    arc = begin_arc(session)
    first = roll_part(session).scenario.villain
    play_out(session, villain="escaped")
    second = roll_part(session).scenario.villain
    assert (second.name, second.stats) == (first.name, first.stats)
    play_out(session, villain="escaped")
    finale = roll_part(session).scenario
    assert finale.villain.name == arc.archenemy.persona.full_name
    assert finale.pieces[first.id].area == finale.goal.room
    assert arc.parts[0].villain.persona.name in finale.story.briefing


def test_a_lost_finale_is_played_again_and_no_side_quest_has_the_archenemy(session):
    arc = begin_arc(session)
    for how in ("won", "won", "lost"):
        roll_part(session)
        play_out(session, how, villain="escaped" if how == "lost" else "slain")
    assert roll_quest(session, "4").scenario.story.persona != arc.archenemy.persona
    play_out(session)
    assert roll_part(session).scenario.story.persona == arc.archenemy.persona
    play_out(session, villain="escaped")  # Won with the archenemy alive, and so a captive.
    assert arcs.standing(session.state).is_over
    assert not session.state.campaign.at_large


def test_a_quest_from_elsewhere_leaves_the_arc_where_it_was(session):
    arc = begin_arc(session)
    drawn = roll_quest(session, "4").scenario
    roll_part(session)
    play_out(session)
    session.do(partial(quests.from_scenario, scenario=drawn))
    assert session.state.quest.scenario.story.briefing == drawn.story.briefing
    play_out(session, "abandoned", villain="escaped")
    story = roll_part(session).scenario.story
    assert story.title == arc.parts[1].script.title
    assert story.briefing.startswith("You turned back")
    assert story.persona == drawn.story.persona


def test_a_quest_of_a_dropped_arc_does_not_count_towards_the_next(session):
    begin_arc(session)
    roll_part(session)
    with pytest.raises(Objection, match="not finished"):
        begin_arc(session, title="")
    assert begin_arc(session, title="", insist=True).title != "The Iron Tithe"
    play_out(session)
    assert session.state.campaign.next_part == 1


def test_an_open_campaign_takes_up_endings_deaths_and_fugitives(session):
    first = roll_quest(session, "5").scenario
    assert not first.story.recap
    play_out(session, "lost", villain="escaped", deaths=1)
    second = roll_quest(session, "5").scenario
    assert second.story.briefing.startswith("Your last venture ended in defeat")
    assert "a cairn for the Barbarian" in second.story.briefing
    assert (second.villain.name, second.villain.stats) == (first.villain.name, first.villain.stats)
    play_out(session, "lost")
    third = roll_quest(session, "5").scenario
    assert third.story.briefing.startswith("The last quest went badly")
    assert third.story.persona.name != first.story.persona.name


def test_a_villain_who_was_never_met_does_not_return(session):
    first = roll_quest(session, "8").scenario.story.persona
    assert play_out(session, "abandoned", villain="unmet").fate == "unmet"
    assert roll_quest(session, "4").scenario.story.persona != first


def test_rerolls_keep_the_story_and_ignore_what_the_campaign_does_later(session):
    begin_arc(session)
    before = roll_part(session).scenario.story
    override(session, Reroll("quest"), insist=True)
    expected = session.state.quest.scenario
    assert (expected.story.title, expected.story.persona) == (before.title, before.persona)
    session.undo()
    session.do(arcs.drop)
    session.do(partial(party.add_known, who="Elf", thing="Spirit Blade"))
    override(session, Reroll("quest"), insist=True)
    assert without_levers(session.state.quest.scenario) == without_levers(expected)


def test_the_gm_can_unlock_an_arcs_title_and_roll_another(session):
    begin_arc(session)
    title = roll_part(session).title
    session.do(partial(overriding.lock, address="quest/theme/title"))
    override(session, Reroll("quest/theme/title"))
    assert session.state.quest.title != title


def test_artifacts_that_the_party_holds_are_not_rolled(session):
    held, left = CARDS[:-2], CARDS[-2:]
    for card in held:
        session.do(partial(party.add_known, who="Wizard", thing=card))
    begun = roll_quest(session, "22").begun
    found = set()
    for seed in range(8):
        blank = begin(begun.but(seed=seed))
        quest, _ = rework(blank, Roller(blank.tree, shipped_library()), shipped_catalog(), "all")
        found |= artifacts_in(quest)
    assert found == set(left)


def test_a_party_with_every_artifact_can_still_go_after_one(session):
    for card in CARDS:
        session.do(partial(party.add_known, who="Wizard", thing=card))
    begin_arc(session, title="The Long Winter")
    assert roll_part(session).scenario.goal.kind == "artifact"


def test_a_fugitive_does_not_bring_an_artifact_that_the_party_has(session):
    for seed in range(40):
        loot = roll_quest(session, "3", seed).scenario.villain.loot
        borne = [find.name for find in loot if find.name in CARDS]
        if borne:
            break
    play_out(session, "lost", villain="escaped")
    assert borne[0] in [find.name for find in roll_quest(session, "3").scenario.villain.loot]
    session.do(partial(party.add_known, who="Elf", thing=borne[0]))
    assert borne[0] not in [find.name for find in roll_quest(session, "3").scenario.finds]


def test_tuning_weakens_an_arcs_foe_only_when_nothing_else_is_left(session):
    begin_arc(session)
    quest = roll_part(session)
    harms = dict.fromkeys(quest.scenario.rooms, Harm(1, 1))
    setup = setup_of(quest, session.catalog, session.game_data.library)
    rungs = Ladder(setup, quest.scenario, harms).easier(-1)
    whole = [rung for rung in rungs if rung.villain.stats == quest.scenario.villain.stats]
    others = [{**rung.pieces, rung.villain.id: None} for rung in (whole[-1], rungs[-1])]
    assert len(whole) < len(rungs)
    assert others[0] == others[1]


def test_a_quest_that_was_tuned_before_the_party_shopped_is_not_kept(session):
    begin_arc(session)
    session.do(partial(party.add, who="Elf", gold=200))
    before = session.state
    tuned = arcs.next_quest(session.context())
    session.do(partial(campaign.buy, who="Elf", what="Helmet"))
    with pytest.raises(GmError):
        session.do(partial(tuning.keep, tuned=tuned, made_from=before))


def test_the_players_are_told_nothing_that_lies_ahead(session, cli):
    arc = begin_arc(session, 4)
    roll_part(session)
    play_out(session, villain="escaped")
    roll_part(session)
    session.do(playing.start)
    secrets = [part.script.title for part in arc.parts[2:]]
    secrets += [part.villain.persona.full_name for part in arc.parts[2:]]
    for form in ("text", "json"):
        for_the_gm = " ".join(cli("arc", "evening", "--format", form).split())
        shown = cli("arc", "evening", "--players", "--format", form)
        assert all(secret in for_the_gm for secret in secrets)
        assert not any(secret in " ".join(shown.split()) for secret in secrets)
        assert arc.parts[0].script.title in shown


def test_the_commands_begin_roll_and_drop_an_arc(cli):
    assert "Quest 1 of 3" in cli("arc", "saga", "--begin", 3, "--story", "the long winter")
    quest = json.loads(cli("quest", "--session", "saga", "--arc", "--seed", 1, "--format", "json"))
    stage = json.loads(cli("arc", "saga", "--format", "json"))["stages"][0]
    assert (stage["title"], stage["status"]) == ("Snow in June", "open")
    assert stage["villain"] == quest["villain"]["name"]
    assert "--force" in cli("arc", "saga", "--begin", 4, fails=True)
    assert "The Long Winter" in cli(
        "arc", "saga", "--begin", 4, "--story", "Long Winter", fails=True
    )
    assert "without The Long Winter" in cli("arc", "saga", "--drop")
    assert "no story arc" in cli("quest", "--session", "saga", "--arc", fails=True)
    assert "--session" in cli("quest", "--arc", fails=True)


def test_a_returning_foe_whom_the_gm_takes_off_the_board_unseen_stays_at_large(session):
    begin_arc(session)
    roll_part(session)
    play_out(session, villain="escaped")
    before = session.state.campaign.at_large
    villain = roll_part(session).scenario.villain
    session.do(partial(room_monsters.set_monsters, area=villain.area, text="1 goblin"), True)
    assert villain.id not in session.state.quest.scenario.pieces
    session.do(playing.start, True)
    session.do(partial(campaign.finish, how="abandoned"), True)
    assert session.state.campaign.at_large == before != []
