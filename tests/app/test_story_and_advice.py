"""Story arcs and advice on purchases, in the console."""

from functools import partial

from gmscreen.campaign import advising
from gmscreen.session.actions import arcs, party, playing
from gmscreen.session.actions.camp import party_now
from tests.campaign.campaigning import roll_part
from tests.helpers import console, screen, settled


async def test_four_keys_begin_an_arc_and_roll_its_first_quest(session):
    async with console(session) as pilot:
        await pilot.press("N", "a", "1", "3")
        await settled(pilot)
        arc = session.state.campaign.arc
        assert len(arc.parts) == 3
        assert session.state.quest.title == arc.parts[0].script.title
        await pilot.press("6", "A")
        text = await screen(pilot)
        assert "Quest 1 of 3" in text
        assert arc.archenemy.persona.full_name in text
        await pilot.press("x")
        assert session.state.campaign.arc is None


async def test_going_on_in_mid_play_asks_how_it_ended_and_is_one_step(session):
    session.do(partial(arcs.begin, length=6))
    roll_part(session)
    session.do(playing.start)
    before = session.state
    first, second, *_ = before.campaign.arc.parts
    async with console(session) as pilot:
        await pilot.press("6", "N", "enter", "l")
        await settled(pilot)
        story = session.state.quest.scenario.story
        assert story.title == second.script.title
        assert story.briefing.startswith(first.lost)
        await pilot.press("u")
        assert session.state == before


async def test_the_story_sheet_begins_an_arc_and_rolls_its_quest(session):
    async with console(session) as pilot:
        await pilot.press("6", "A", "enter", "enter")
        assert "Quest 1 of 5" in await screen(pilot)
        await pilot.press("enter")
        await settled(pilot)
        assert session.state.quest.begun.sequel.part == 1


async def test_enter_buys_a_line_of_the_advice_which_then_follows_the_purse(session, monkeypatch):
    monkeypatch.setattr(advising, "_PLAYS_A_HEAT", 200)
    session.do(partial(party.add, who="Elf", gold=50))
    async with console(session) as pilot:
        await pilot.press("6", "B")
        assert "Scout for one quest" in await settled(pilot)
        await pilot.press("enter", "enter")
        assert "cannot afford anything" in await settled(pilot)
        heroes = party_now(session.state, session.catalog).heroes
        assert [hero.name for hero in heroes if hero.hired] == ["Scout"]
        await pilot.press("u")
        assert "Scout for one quest" in await settled(pilot)
