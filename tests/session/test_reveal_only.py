"""With Reveal only, going on says that the fight is over, and nothing about it is asked."""

from dataclasses import replace
from functools import partial

import pytest

from gmscreen.dungeon import scores
from gmscreen.heroes.items import Item
from gmscreen.quest.play.events import Attempt
from gmscreen.quest.play.figures import living_monsters
from gmscreen.quest.scenario.changing import with_pieces
from gmscreen.quest.scenario.parts import Find
from gmscreen.session.actions import dungeon_fights, dungeons, playing, quests, revealing
from gmscreen.session.choices.in_a_quest import quest_choices
from tests.dungeon.fights import facing
from tests.helpers import reopened, told
from tests.quest.drawn import DOOR, monster, two_rooms
from tests.session.first_choices import played_out
from tests.session.test_choices import choose, labels


def enter(session, scenario=None):
    session.do(partial(quests.from_scenario, scenario=scenario or two_rooms(session.catalog)))
    session.do(partial(playing.start, way="reveal"))


def with_a_guard(session):
    """One who stands at the stairs, with a purse."""
    purse = Find(id="purse", item=Item(name="gold"), gold=30)
    guard = monster(session.catalog, "Goblin", (3, 3)).but(loot=(purse,))
    enter(session, with_pieces(two_rooms(session.catalog), guard))


def standing(session):
    return [one.name for one in living_monsters(session.state.quest)]


def test_one_choice_ends_the_fight_pays_its_gold_and_opens_the_next_door(session):
    with_a_guard(session)
    before = session.state
    choose(session, labels(session)[0])
    play = session.state.quest.play
    assert (standing(session), play.party.common.gold, play.opened) == (["Orc"], 30, {DOOR.id})
    assert [deed.text.split(".")[0] for deed in play.latest] == ["Beaten: Goblin", "Room B, Crypt"]
    assert reopened(session) == session.state
    session.undo()
    assert session.state == before


def test_not_yet_opens_the_door_and_keeps_the_monsters(session):
    with_a_guard(session)
    choose(session, next(label for label in labels(session) if label.endswith("fight not over")))
    assert sorted(standing(session)) == ["Goblin", "Orc"]


def test_a_search_ends_the_fight_and_answers_at_once(session):
    with_a_guard(session)
    entry = session.do(told(partial(revealing.search, square=(3, 3)), search="0"))
    assert entry.label.endswith("A search of room A for traps finds none.")
    assert standing(session) == []


def test_harm_is_told_and_left_to_the_players_own_sheets(session):
    scenario = two_rooms(session.catalog)
    enter(session, replace(scenario, wandering=monster(session.catalog, "Orc", (1, 1))))
    session.do(revealing.go_on)
    fall = Attempt(what="spring", hero="Elf", square=(6, 2), trap="pit")
    assert "Elf loses 1 Body." in session.do(partial(playing.attempt, tried=fall)).label
    session.do(partial(playing.summon, square=(5, 2)))
    assert not any(session.state.quest.play.wounds.values())
    assert not any(choice.is_due for choice in quest_choices(session.state.quest))


@pytest.mark.parametrize(
    ("dead", "ending"), [(["Elf"], "won"), (["Barbarian", "Dwarf", "Elf", "Wizard"], "lost")]
)
def test_the_end_asks_who_died_and_the_campaign_goes_on(session, dead, ending):
    enter(session)
    ticks = {f"dead hero {name}": "yes" for name in dead}
    session.do(told(partial(revealing.finish, how="won"), dead="", **ticks))
    (chapter,) = session.state.campaign.chronicle
    assert (chapter.ending, list(chapter.deaths)) == (ending, dead)


def test_going_on_in_a_dungeon_pays_for_the_monsters_and_takes_their_treasure(session):
    facing(session, "2 Orc")
    session.do(partial(dungeons.change_way, way="reveal"))
    session.do(dungeon_fights.go_on)
    dungeon = session.state.dungeon
    assert (len(dungeon.tiles), 1 in dungeon.living, dungeon.latest) == (2, False, 3)
    assert scores.gold(dungeon) >= 110 and len(scores.taken(dungeon)) == 1


@pytest.mark.parametrize("game", ["quest", "dungeon"])
def test_the_first_choice_wins_every_adventure(game):
    ended = [played_out(game, seed, way="reveal") for seed in range(100)]
    if game == "dungeon":
        assert all(map(scores.is_won, ended))
    else:
        assert [quest.begun.seed for quest in ended if quest.play.ending != "won"] == []


@pytest.mark.parametrize("seed", range(20))
def test_the_party_never_passes_an_unfound_trap_in_one_step_of_going_on(session, seed):
    session.do(partial(quests.new, seed=seed, stride="all"))
    session.do(partial(playing.start, way="reveal"))
    while (first := next(quest_choices(session.state.quest))).kind != "end":
        before = session.state.quest.play
        session.do(first.action, insist=True)
        quest = session.state.quest
        passed = [deed for deed in quest.play.latest if deed.viewpoint][:-1]
        walked = {square for deed in passed for square in revealed_by(deed)}
        traps = {square for trap in quest.scenario.of_kind("trap") for square in trap.squares}
        assert not (walked - before.revealed) & traps


def revealed_by(deed):
    return [square for one in deed.outcomes if one.type == "revealed" for square in one.squares]
