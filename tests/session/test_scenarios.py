"""A scenario stands without rolls, an edit outlives rerolls, and a hero stays the same person."""

import json
import random
from contextlib import suppress
from functools import partial

import pytest

from gmscreen.base.errors import GmError, Objection
from gmscreen.quest.play.events import Attempt
from gmscreen.quest.play.winning import goal_unmet
from gmscreen.rolling.overrides import Pick, Reroll
from gmscreen.session.actions import (
    overriding,
    party_and_teams,
    playing,
    quests,
    room_monsters,
    teams,
)
from gmscreen.session.files import locating
from tests.quest.drawn import DOOR, two_rooms


@pytest.fixture
def drawn(session):
    session.do(partial(quests.from_scenario, scenario=two_rooms(session.catalog)))
    session.do(playing.start)
    session.do(partial(playing.go_through, id=DOOR.id))
    return session


def search(hero):
    return partial(playing.attempt, tried=Attempt(what="treasure", hero=hero, square=(5, 2)))


def test_a_scenario_with_no_rolls_is_played_edited_and_exported(drawn, cli):
    drawn.do(partial(playing.change_body, id="Orc", change=-1))
    drawn.do(partial(room_monsters.set_monsters, area="B", text="Orc, Mummy"), insist=True)
    with pytest.raises(Objection, match="monsters in sight: Mummy"):
        drawn.do(search("Elf"))
    drawn.do(partial(quests.move, id="pit", place=((8, 3),)))
    drawn.do(search("Elf"), insist=True)
    quest = drawn.state.quest
    assert (quest.tree.rolls, goal_unmet(quest)) == ({}, "")
    (blade,) = quest.play.party.hero("Elf").finds
    assert blade.gear.id == "artifact.spirit_blade"

    shown = json.loads(cli("show", drawn.path, "--format", "json"))["quest"]
    assert {"kind": "trap", "name": "Hole", "squares": [[8, 3]], "room": "B"} in shown["pieces"]
    for form in ("md", "html", "heroscribe"):
        exported = cli("export", drawn.path, "--format", form)
        assert "Mummy" in exported
        assert "10 gold each" in exported
        assert "gold_each" not in exported
    cli("export", drawn.path, "--format", "jsonl", "-o", "drawn.jsonl")
    cli("import", "drawn.jsonl", "--session", "copy")
    with locating.open_session(locating.named("copy")) as copy:
        assert copy.state == drawn.state


def test_a_trap_does_what_its_fields_say_whatever_it_is_called(drawn):
    tried = Attempt(what="spring", hero="Elf", square=(6, 2), trap="pit")
    for body in (5, 4):
        drawn.do(partial(playing.attempt, tried=tried))
        play = drawn.state.quest.play
        assert (play.body(play.party.hero("Elf")), play.spent["pit"]) == (body, "sprung")


def test_a_renamed_hero_keeps_gold_finds_and_wounds(drawn):
    drawn.do(search("Elf"), insist=True)
    drawn.do(partial(playing.change_purse, hero="Elf", gold=40))
    drawn.do(partial(playing.change_body, id="Elf", change=-2))
    drawn.do(party_and_teams.party_to_team)
    drawn.do(partial(teams.edit, team=0, place=2, change=lambda card: card.but(name="Linden")))
    drawn.do(party_and_teams.team_to_party)
    play = drawn.state.quest.play
    linden = play.party.hero("Linden")
    assert (linden.gold, len(linden.finds), play.body(linden), play.party.absent) == (40, 1, 4, ())


def test_one_action_changes_two_topics_and_is_one_step(drawn):
    drawn.do(partial(teams.muster, team=0, text="wizard"))
    before = drawn.state
    entry = drawn.do(party_and_teams.team_to_party, insist=True)
    after = drawn.state
    assert set(entry.bases) == {"quest", "teams"}
    assert [card.hero_id for card in after.teams.battle.teams[0]] == [
        hero.id for hero in after.quest.play.heroes
    ]
    drawn.do(partial(teams.muster, team=1, text="orc"))
    drawn.undo()
    with locating.open_session(drawn.path) as again:
        assert again.state == after
        again.undo()
        assert again.state == before


def test_a_reward_is_data(session):
    session.do(partial(quests.new, stride="all"))
    paid = []
    for row in range(1, 7):
        session.do(partial(overriding.override, change=Pick("quest/theme/reward", row)))
        reward = session.state.quest.scenario.story.reward
        items = [item.id for item in reward.items_each]
        paid.append((reward.gold_each, reward.gold_shared, reward.gear_worth, *items))
    assert paid == [
        (50, 0, 0),
        (100, 0, 0),
        (0, 200, 0),
        (0, 300, 0),
        (0, 0, 0, "potion.healing"),
        (0, 0, 250),
    ]


@pytest.mark.parametrize("seed", range(6))
def test_edited_monsters_outlive_rerolls_elsewhere_and_share_no_square(session, seed):
    rng = random.Random(seed)
    session.do(partial(quests.new, seed=seed, stride="all"))
    quest = session.state.quest
    busy = {quest.scenario.goal.room, quest.scenario.start.area}
    room = rng.choice(sorted(quest.scenario.rooms.keys() - busy))
    session.do(
        partial(room_monsters.set_monsters, area=room, text="2 Gargoyles, Zombie"), insist=True
    )
    for _ in range(15):
        rolls = session.state.quest.tree.rolls
        others = [at for at in rolls if at.startswith(("quest/room/", "quest/corridor"))]
        address = rng.choice([at for at in others if f"/{room}/content" not in at])
        with suppress(GmError):
            session.do(partial(overriding.override, change=Reroll(address)), insist=True)
        scenario = session.state.quest.scenario
        own = [piece.name for piece in room_monsters.monsters_of(session.state.quest, room)]
        assert own.count("Gargoyle") >= 2
        assert "Zombie" in own
        pieces = [piece for piece in scenario.pieces.values() if piece.kind != "block"]
        squares = [square for piece in pieces for square in piece.squares]
        assert len(squares) == len(set(squares))
    with locating.open_session(session.path) as again:
        assert again.state == session.state
