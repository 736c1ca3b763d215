"""A first evening needs only space, enter, the arrows and u."""

import re
from functools import partial

import pytest

from gmscreen.quest.generation.levers import without_levers
from gmscreen.quest.play.figures import living_monsters
from gmscreen.quest.play.winning import goal_in_reach
from gmscreen.quest.playtest.setup import estimate_of, setup_of
from gmscreen.session.actions import campaign, playing, quest_drawing, quests
from gmscreen.session.actions.camp import chronicle_of, party_now
from gmscreen.session.decisions import Decision
from tests.helpers import console, roll_quest, screen, settled

FOUR_KEYS = {"space", "enter", "up", "down", "left", "right", "u"}
CROWDED = {"size": "5", "seed": 6}
EASY = {"size": "2", "seed": 5}


class NewGm:
    """Reads the screen, and knows no other keys."""

    def __init__(self, pilot):
        self.pilot = pilot
        self.tab = pilot.app.tab

    async def press(self, *keys):
        assert set(keys) <= FOUR_KEYS
        await self.pilot.press(*keys)
        return await screen(self.pilot)

    async def choose(self, line):
        """Go down the list beside the map to a line."""
        assert line in await screen(self.pilot)
        lines = [answer.text for answer in self.tab.prompt.stops]
        await self.press(*["down"] * lines.index(line), "enter")

    async def list_the_place(self):
        if "Something else…" in await self.press("enter"):
            await self.choose("Something else…")

    async def strike_a_blow(self):
        await self.list_the_place()
        await self.choose("Attack")
        await self.press("enter", "enter")
        while self.tab.prompt:
            await self.press("enter" if self.tab.prompt.stops else "space")


async def test_from_the_first_roll_to_the_second_quest(session):
    def quest():
        return session.state.quest

    async with console(session) as pilot:
        gm = NewGm(pilot)
        await gm.press("space", "space", "u")
        assert "Finish the quest" in await gm.press("enter")
        await gm.press("enter")
        await settled(pilot)
        assert "for this party" in await gm.press("space")
        await gm.press("up", "up", "down", "down", "enter")
        assert "Tuned" in await settled(pilot)
        await gm.press("enter")
        await settled(pilot)
        await gm.press("space", "up", "up", "down", "enter")
        assert quest().play.started

        while not living_monsters(quest()):
            assert gm.tab.openings
            await gm.press("space")
        for _ in range(40):
            if living_monsters(quest()):
                await gm.strike_a_blow()
        assert not living_monsters(quest())

        await gm.list_the_place()
        await gm.choose("End the quest")
        await gm.press("up", "up", "enter")
        assert quest().play.ending == "won"
        assert "space Next quest" in await gm.press("enter")

        gold = party_now(session.state, session.catalog).party.gold
        await gm.press("enter", "enter", "right", "enter")
        assert party_now(session.state, session.catalog).party.gold == gold - 25

        assert "New quest" in await gm.press("space", "space")
        await gm.press("enter", "enter", "enter")
        assert (quest().begun.number, quest().finished) == (2, True)
        assert len(chronicle_of(session.state)) == 1


def take_the_levers_out(context):
    quest = context.state.quest
    later = quests.redrawn(context, quest, without_levers(quest.scenario))
    return Decision("quest", "No aid", quest.difference(later))


def unbalanced_quest(session, size, least=0, most=1):
    """The first rolled quest whose estimate, without aid or hardship, is within these."""
    for seed in range(50):
        roll_quest(session, size, seed)
        session.do(take_the_levers_out)
        quest = session.state.quest
        setup = setup_of(quest, session.catalog, session.game_data.library)
        if least < estimate_of(setup) < most:
            return quest
    raise AssertionError("No seed rolls such a quest.")


@pytest.mark.whole_forecast
async def test_before_a_deadly_quest_the_likeliest_keys_make_it_fair(session):
    rolled = unbalanced_quest(session, "5", least=0.75)
    async with console(session) as pilot:
        await settled(pilot)
        await pilot.press("space", "space", "space")
        text = await screen(pilot)
        assert "This quest is deadly for this party." in text
        assert int(re.search(r"A hero dies in (\d+)%", text)[1]) >= 60
        assert session.state.quest == rolled
        await pilot.press("enter")
        await settled(pilot)
        await pilot.press("enter")
        await settled(pilot)
        await pilot.press("space")
        assert "This quest is fair for this party." in await screen(pilot)
        await pilot.press("enter")
        assert session.state.quest.play.started
        await pilot.press("u", "u")
        assert session.state.quest == rolled


@pytest.mark.parametrize(("keys", "action"), [((), "start_in('score')"), (("down",), "playtest")])
async def test_a_late_verdict_moves_the_cursor_only_if_the_gm_has_not(session, keys, action):
    unbalanced_quest(session, "2", most=0.05)
    async with console(session) as pilot:
        await settled(pilot)
        forecast = pilot.app.tab.forecast
        forecast.is_stale = True
        forecast.estimate = 0.9  # A guess that the plays will overturn.
        await pilot.press("space")
        assert "has not finished yet" in await screen(pilot)
        assert pilot.app.screen.list.choice.value == "make_fair"
        await pilot.press(*keys, *keys)
        forecast.flip("loots")
        assert "This quest is easy" in await settled(pilot)
        assert pilot.app.screen.list.choice.value == action


async def test_the_cursor_starts_on_whoever_has_not_acted(session):
    roll_quest(session, **CROWDED)
    async with console(session) as pilot:
        await pilot.press("P")
        while len(living_monsters(session.state.quest)) < 2:
            await pilot.press("space")
        await pilot.press("a", "enter", "enter", "0", "a", "enter")
        assert "Dwarf attacks whom?" in await screen(pilot)


async def test_a_goal_that_the_record_shows_met_leads_home_and_to_a_win(session):
    rolled = (roll_quest(session, "3", seed) for seed in range(50))
    quest = next(quest for quest in rolled if quest.scenario.goal.kind == "archenemy")
    session.do(playing.start)
    for letter in quest.scenario.rooms:
        if not session.state.quest.is_revealed(letter):
            session.do(partial(playing.reveal, letter=letter), insist=True)
    while monsters := living_monsters(session.state.quest):  # A twist may bring more.
        session.do(partial(playing.change_body, id=monsters[0].id, change=-9), insist=True)
    assert goal_in_reach(session.state.quest)
    async with console(session) as pilot:
        await pilot.press("space")
        assert session.state.quest.play.won
        await pilot.press("space", "enter")
    assert session.state.quest.play.ending == "won"


async def test_space_leads_from_an_ended_quest_to_the_next(session):
    roll_quest(session, **EASY)
    session.do(playing.start)
    session.do(partial(campaign.finish, how="lost"))
    async with console(session) as pilot:
        await pilot.press("enter")
        assert "Go to the party" in await screen(pilot)
        await pilot.press("down", "enter")
        assert "After 1 quest" in await screen(pilot)
        await pilot.press("1", "space", "enter")
        assert session.state.quest.begun.number == 2
        await pilot.press("6", "space")
        assert "next roll" in await screen(pilot)
        assert session.state.quest.begun.number == 2


async def test_what_was_drawn_offers_no_reroll(session):
    session.do(quest_drawing.blank)
    async with console(session) as pilot:
        await pilot.press("M", "m", "enter", "escape", "home", "down", "up")
        text = await settled(pilot)
        assert "Room A" in text
        assert "edit the map" in text
        await pilot.press("enter")
        menu = await screen(pilot)
        assert "Edit the monsters" in menu
        assert "reroll" not in (text + menu).lower()


async def test_before_play_the_gm_sees_who_sets_out(session):
    roll_quest(session, **EASY)
    async with console(session) as pilot:
        await pilot.press("6", "down", "down", "down", "m", "1", "space")
        assert re.search("Choose the heroes +Barbarian, Dwarf and Elf ", await screen(pilot))


async def test_the_ways_to_a_new_quest_come_before_its_other_sizes(session):
    async with console(session) as pilot:
        await pilot.press("N")
        keys = "".join(choice.key for choice in pilot.app.screen.list.shown)
        assert keys == "1dotpaY23456789"
        await pilot.press("5")
    assert session.state.quest.begun.size == "1D6+18"
