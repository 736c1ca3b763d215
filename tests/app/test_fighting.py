"""Fights by keys, and how many keys they take."""

from functools import partial

import pytest

from gmscreen.heroes.items import item_of
from gmscreen.quest.play.events import Attempt, ItemGained, ItemLost, Strike, Threw
from gmscreen.quest.play.figures import roster
from gmscreen.quest.play.rounds import is_fighting
from gmscreen.quest.play.usables import usables
from gmscreen.quest.play.winning import goal_unmet
from gmscreen.session.actions import playing
from gmscreen.session.actions.deeds import done
from gmscreen.session.files import locating
from gmscreen.session.settings import Settings
from tests.helpers import SIZES, burst, console, meet, reopened, roll_quest, screen
from tests.quest.table import Table

CROWD = "3 goblins, 2 orcs, 2 mummies, gargoyle"


@pytest.fixture
def crowd(session):
    """Eight monsters in play."""
    meet(session, CROWD)
    assert len(roster(session.state.quest)) == 12


def figure(session, name):
    return next(one for one in roster(session.state.quest) if one.name == name)


def names(session):
    return [one.name for one in roster(session.state.quest)]


def last_deed(session):
    return list(session.state.quest.play.deeds)[-1]


def give(session, hero, card):
    def action(context):
        quest = context.state.quest
        item = item_of(context.catalog.card(card))
        gained = ItemGained(
            holder=quest.play.party.hero(hero).id, item=item.but(readied=bool(item.gear))
        )
        return done(context, quest, quest.play.deed("A gift.", gained))

    session.do(action)


def take_the_aid(context):
    """Leave the heroes none of the draughts that the quest gave them."""
    quest = context.state.quest
    lost = [
        ItemLost(holder=hero.id, item=item)
        for hero in quest.play.heroes
        for item in hero.inventory
        if item.spoils
    ]
    return done(context, quest, quest.play.deed("No aid.", *lost))


def card_key(session, name, card):
    cards = usables(session.state.quest, figure(session, name).figure)
    return "123456789abc"[[one.name for one in cards].index(card)]


async def one_step(pilot, *keys, at_most):
    """Keys typed all at once make one undo step, and leave no question open."""
    entries = pilot.app.runner.session.timeline.entries
    count = len(entries)
    assert len(keys) <= at_most
    await burst(pilot, *keys)
    assert len(entries) == count + 1
    assert pilot.app.tab.prompt is None
    assert len(pilot.app.screen_stack) == 1


async def test_wounding_healing_and_killing(session, crowd):
    gargoyle = figure(session, "Gargoyle 1").key
    async with console(session) as pilot:
        await one_step(pilot, "slash", "1", "7", at_most=4)
        await one_step(pilot, "slash", "1", "+", "4", at_most=4)
        await one_step(pilot, "slash", gargoyle, "2", at_most=4)
        assert figure(session, "Barbarian").body == 5
        assert figure(session, "Gargoyle 1").body == 1
        await one_step(pilot, "slash", gargoyle, "x", at_most=3)
        assert "Gargoyle 1" not in names(session)


async def test_an_attack_either_way(session, crowd):
    gargoyle = figure(session, "Gargoyle 1").key
    mummy = figure(session, "Mummy 1").key
    async with console(session) as pilot:
        await one_step(pilot, "a", "1", gargoyle, "3", at_most=5)
        assert "Barbarian attacks Gargoyle 1: ☠☠☠" in await screen(pilot)
        await pilot.press("a", mummy, "2")
        assert "Dwarf defends with 2 dice" in await screen(pilot)
        await pilot.press("escape")
        await one_step(pilot, "a", mummy, "2", "0", at_most=5)
        assert figure(session, "Dwarf").body == 7 - last_deed(session).text.count("☠") < 7


async def test_a_potion_and_a_spell(session, crowd):
    give(session, "dwarf", "Potion of Healing")
    session.do(partial(playing.change_body, id="dwarf", change=-6))
    async with console(session) as pilot:
        potion = card_key(session, "Dwarf", "Potion of Healing")
        await one_step(pilot, "c", "2", potion, "3", at_most=4)
        assert figure(session, "Dwarf").body == 4
        spells = figure(session, "Wizard").spells
        tempest = card_key(session, "Wizard", "Tempest")
        await one_step(pilot, "c", "4", tempest, figure(session, "Orc 2").key, at_most=5)
        assert figure(session, "Wizard").spells == spells - 1
        assert "loses a turn" in await screen(pilot)
        await one_step(pilot, "slash", figure(session, "Orc 2").key, "e", "1", at_most=4)
        assert figure(session, "Orc 2").conditions == ()


async def test_a_search_and_a_door(session):
    roll_quest(session)
    session.do(playing.start)
    async with console(session) as pilot:
        await one_step(pilot, "s", "t", at_most=2)
        door = pilot.app.tab.openings[-1]
        await one_step(pilot, "o", door.key, at_most=2)
    assert session.state.quest.play.opened == {door.id}


@pytest.mark.parametrize("size", SIZES)
async def test_the_screen_has_every_figure_and_the_keys_of_the_moment(session, crowd, size):
    async with console(session, size) as pilot:
        text = await screen(pilot)
        assert all(f"{one.key}  {one.name}" in text for one in roster(session.state.quest))
        assert "Attack" in text.splitlines()[-1]
        assert "Round 2  Room K" in text
        await pilot.press("full_stop")
        assert "Round 3  Room K" in await screen(pilot)
        for monster in roster(session.state.quest)[4:]:
            await burst(pilot, "slash", monster.key, "x")
        footer = (await screen(pilot)).splitlines()[-1]
        assert "Search" in footer and "Attack" not in footer and "Help" in footer


async def test_a_question_keeps_its_keys_and_records_nothing_if_cancelled(session, crowd):
    count = len(session.timeline.entries)
    async with console(session) as pilot:
        await burst(pilot, "a", "1", "a", "9", "u", "5", "Q")
        assert "Broadsword, 3 dice. Skulls" in await screen(pilot)
        await burst(pilot, "escape", "c")
        await pilot.click(offset=(12, 0))
        await burst(pilot, "5")
        assert pilot.app.tab.id == "history"
    assert len(session.timeline.entries) == count


async def test_real_dice_mode_asks_for_both_sides(session, crowd):
    async with console(session, settings=Settings(real_dice=True)) as pilot:
        await one_step(pilot, "a", "1", figure(session, "Mummy 1").key, "3", "2", at_most=5)
    assert figure(session, "Mummy 1").body == 1


async def test_tab_changes_the_weapon(session, crowd):
    give(session, "dwarf", "Crossbow")
    async with console(session) as pilot:
        await pilot.press("a", "2", "a")
        assert "Crossbow, 3 dice" in await screen(pilot)
        await pilot.press("tab")
        assert "with the Shortsword: 2 dice" in await screen(pilot)
        await pilot.press("space")
    assert "with the Shortsword" in last_deed(session).text


@pytest.mark.parametrize(("key", "dice"), [("1", 4), ("2", 1)])
async def test_an_archer_is_asked_whether_it_shoots(session, key, dice):
    Table(session, "Elven Archer")
    async with console(session) as pilot:
        await pilot.press("a", "a", "1")
        shown = await screen(pilot)
        assert "Elven Bow, 4 dice" in shown
        assert "Adjacent, 1 die" in shown
        await pilot.press(key, "space", "space")
    assert next(one.dice for one in last_deed(session).outcomes if isinstance(one, Threw)) == dice


async def test_a_fallen_hero_is_offered_a_potion_and_then_an_heir(session, crowd):
    session.do(take_the_aid)
    give(session, "dwarf", "Potion of Healing")
    session.do(partial(playing.change_purse, hero="dwarf", gold=30))
    async with console(session) as pilot:
        await burst(pilot, "slash", "2", "x", "y")
        assert "What saves Dwarf?" in await screen(pilot)
        await burst(pilot, "1", "2")
        assert figure(session, "Dwarf").body == 2
        await burst(pilot, "slash", "2", "x", "y")
        assert "Who takes the belongings of Dwarf?" in await screen(pilot)
        await burst(pilot, "escape", "slash", "2", "d", "3")
    assert session.state.quest.play.dead == {figure(session, "Dwarf").id}
    assert figure(session, "Elf").figure.gold == 30


async def test_a_wandering_monster_strikes_the_searcher(session):
    quest = roll_quest(session)
    session.do(playing.start)
    async with console(session) as pilot:
        while not session.state.quest.play.arrivals:
            await burst(pilot, "s", "3")
            if len(pilot.app.screen_stack) > 1:
                await burst(pilot, "y")
        assert isinstance(last_deed(session).attempt, Attempt)
        assert f"{quest.scenario.wandering.name} 1 attacks whom?" in await screen(pilot)
        await burst(pilot, "enter")
        if pilot.app.tab.prompt:
            await burst(pilot, "space")
    strike = last_deed(session).attempt
    assert isinstance(strike, Strike) and strike.defender == figure(session, "Elf").id


async def test_the_rolls_are_one_key_away_and_questions_come_in_front_of_them(session, crowd):
    async with console(session) as pilot:
        await pilot.press("E")
        assert "Barbarian" not in await screen(pilot)
        await pilot.press("a")
        assert "1  Barbarian" in await screen(pilot)
        await pilot.press("escape", "home")
        assert pilot.app.tab.selection.address == "quest/size"
        await pilot.press("E", "down", "down", "enter")
        assert "Open the sheet" in await screen(pilot)
        await pilot.press("i")
        assert "Shortsword" in await screen(pilot) and len(pilot.app.screen_stack) == 2


async def test_a_space_too_many_opens_no_door_in_a_fight(session, crowd):
    seen = session.state.quest.play.revealed
    async with console(session) as pilot:
        await burst(pilot, "a", "1", "a", "space", "space")
        assert "Dwarf attacks" in await screen(pilot)
        assert session.state.quest.play.revealed == seen
        await burst(pilot, "escape", "o", "enter")
        assert session.state.quest.play.revealed > seen


async def test_clicks_choose_figures_and_actions(session, crowd):
    async with console(session) as pilot:

        async def click(words):
            lines = (await screen(pilot)).splitlines()
            y = next(y for y, line in enumerate(lines) if words in line[53:])
            await pilot.click(offset=(lines[y].index(words, 53), y))

        for words in ("Orc 1", "Orc 1", "Kill"):
            await click(words)
        await screen(pilot)
    assert "Orc 1" not in names(session)


async def fight_on(pilot):
    """The heroes strike, and the first monster strikes back, until none is left."""
    tab = pilot.app.tab
    while is_fighting(tab.quest):
        await one_step(pilot, "a", "1", tab.figures()[-1].key, "3", at_most=5)
        if is_fighting(tab.quest) and tab.figures()[1].left > 4:
            await burst(pilot, "a", tab.figures()[-1].key, "2")
            if tab.prompt:
                await burst(pilot, "2")
        if is_fighting(tab.quest):
            await burst(pilot, "full_stop")


async def explore(pilot, until):
    session = pilot.app.runner.session
    while not until(session.state.quest):
        await fight_on(pilot)
        await burst(pilot, "escape", "s", "s")
        if len(pilot.app.screen_stack) > 1:
            await burst(pilot, "escape")
        await one_step(pilot, "o", "enter", at_most=2)


async def test_a_whole_quest_is_fought_by_keys_alone_across_a_restart(session):
    async with console(session) as pilot:
        await burst(pilot, "N", "2", "f", "P")
        await explore(pilot, lambda quest: is_fighting(quest))
        before = session.state
        await one_step(pilot, "a", "3", "a", "2", at_most=5)
    with locating.open_session(session.path) as again:
        async with console(again) as pilot:
            assert again.state == session.state
            await burst(pilot, "u")
            assert again.state.quest == before.quest
            goal = again.state.quest.scenario.goal
            await explore(pilot, lambda quest: quest.is_revealed(goal.room))
            await fight_on(pilot)
            last_keys = {"artifact": ["s", "1"], "hoard": ["s", "1"], "captive": ["a"]}
            await burst(pilot, "escape", *last_keys.get(goal.kind, []))
            assert goal_unmet(again.state.quest) == ""
            await pilot.press("exclamation_mark")
            assert "Goal: met" in await screen(pilot)
        assert reopened(again) == again.state
