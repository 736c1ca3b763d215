"""Reveal only: choosing it, the card beside the map, and its keys counted."""

from functools import partial

import pytest

from gmscreen.app.play.room_card import LONG_WIDTH, USUAL_WIDTH
from gmscreen.app.quest.place_card import place_card
from gmscreen.maps.players_page import PlayersPage
from gmscreen.quest.play.events import DoorOpened
from gmscreen.quest.play.notes import revealed_by
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.session.actions import dungeons, playing
from gmscreen.session.choices.in_a_quest import quest_choices
from gmscreen.session.players import players_view
from gmscreen.session.settings import Settings
from gmscreen.web.rendering import Renderer
from tests.app import test_room_cards as cards
from tests.dungeon.fights import facing
from tests.helpers import SIZES, burst, console, fill, meet, roll_quest, screen


def revealing():
    return Settings(way="reveal")


async def test_the_dialog_before_a_quest_asks_the_way_and_remembers_it(session):
    briefing = roll_quest(session, seed=3).scenario.story.briefing
    async with console(session, settings=Settings()) as pilot:
        await pilot.press("space")
        text = await screen(pilot)
        assert text.index("Reveal only") < text.index("Keep score")
        await pilot.press("r")
        text = await screen(pilot)
        assert briefing[:30] in text and "To win: Find the hoard" in text
        assert "Barbarian" not in text and "Round" not in text
        tab = pilot.app.tab
        assert tab.side.scrollable_content_region.size == (cards.WIDTH, cards.HEIGHT)
        assert tab.news.scrollable_content_region.size == (cards.NEWS_WIDTH, cards.NEWS_HEIGHT)
    assert session.state.quest.play.way == Settings.load().way == "reveal"


@pytest.mark.parametrize("keys", [["P"], ["space", "P"]])
@pytest.mark.parametrize(("last", "way"), [(None, "score"), ("reveal", "reveal")])
async def test_p_starts_at_once_in_the_last_way_or_keeps_score(session, keys, last, way):
    roll_quest(session, "4")
    async with console(session, settings=Settings(way=last)) as pilot:
        await pilot.press(*keys)
    assert session.state.quest.play.started and session.state.quest.play.way == way


async def test_a_dungeon_asks_the_way_once_and_v_changes_it(session):
    async with console(session, settings=Settings()) as pilot:
        await pilot.press("2", "space")
        assert "Reveal only" in await screen(pilot)
        await pilot.press("enter")
        assert session.state.dungeon.way == Settings.load().way == "reveal"
        assert "Barbarian" not in await screen(pilot)
        await pilot.press("escape", "enter")
        assert "Change to Keep score" in await screen(pilot)
        await pilot.press("V")
        assert session.state.dungeon.way == Settings.load().way == "score"
        assert "Barbarian" in await screen(pilot)
        await pilot.press("u", "u", "space")
        assert session.state.dungeon.way == "score"


async def test_a_crowd_is_one_line_until_a_key_asks_for_figures(session):
    meet(session, "6 Goblins")
    async with console(session) as pilot:
        await pilot.press("V")
        text = await screen(pilot)
        assert "6 Goblins 10 2 1 1 1" in " ".join(text.split()) and "Goblin 2" not in text
        await pilot.press("a")
        text = await screen(pilot)
        assert "Goblin 2" in text and "Barbarian" in text
        await pilot.press("escape")
        assert "Barbarian" not in await screen(pilot)
        await pilot.press("s", "t")
        text = await screen(pilot)
        assert "Beaten: 6 Goblins" in text and "for traps finds" in text


@pytest.mark.parametrize(("too_narrow", "width"), [(USUAL_WIDTH, LONG_WIDTH), (LONG_WIDTH, 77)])
async def test_the_map_gives_up_width_to_a_long_card(session, too_narrow, width):
    def needs_it(quest):
        card = place_card(quest, quest.play.here)
        is_enough = cards.fits(card, width) and card.monsters
        return is_enough and not cards.fits(card, too_narrow) and len(card.news) == 1

    seed, quest = next(
        (seed, quest)
        for seed in range(40)
        for quest in cards.quest_states(session, seed)
        if needs_it(quest)
    )
    roll_quest(session, seed=seed)
    session.do(partial(playing.start, way="reveal"))
    while session.state.quest.play.revealed != quest.play.revealed:
        session.do(next(quest_choices(session.state.quest)).action, insist=True)
    async with console(session) as pilot:
        text = await screen(pilot)
        assert place_card(quest, quest.play.here).title in text and "reads it all" not in text
        assert pilot.app.tab.side.scrollable_content_region.width == width


async def test_a_trap_on_the_way_is_told_below_the_map_and_in_the_list_of_doors(session):
    roll_quest(session, seed=5)
    session.do(partial(playing.start, way="reveal"))
    while "on the way to" not in cards.words(card_of(session.state.quest)):
        session.do(next(quest_choices(session.state.quest)).action)
    async with console(session) as pilot:
        assert "^^ Unfound on the way to" in await screen(pilot)
        await pilot.press("o")
        assert "^^ Past a trap" in await screen(pilot)


def card_of(quest):
    return place_card(quest, quest.play.here)


async def keys_until_the_question(pilot):
    keys = 0
    while "Who died?" not in (text := await screen(pilot)):
        assert pilot.app.tab.prompt is None and len(pilot.app.screen_stack) == 1
        assert not pilot.app.tab.side._figures and "still stand" not in text
        assert "│ … " not in text
        assert keys < 60
        await burst(pilot, "space")
        keys += 1
    return keys


@pytest.mark.parametrize(("size", "seed"), list(zip(SIZES, (3, 5), strict=True)))
async def test_a_quest_is_a_key_a_door_and_asks_only_who_died(session, size, seed):
    while hides_a_key(roll_quest(session, seed=seed)):
        seed += 1
    session.do(partial(playing.start, way="reveal"))
    async with console(session, size, revealing()) as pilot:
        keys = await keys_until_the_question(pilot)
        quest = session.state.quest
        await burst(pilot, "space")
    play = quest.play
    stops = [deed for deed in play.deeds if deed.viewpoint and not deed.leads_on][1:]
    halts = [deed for deed in stops if not opens_a_door(deed)]
    held = {square for piece in quest.scenario.by_area[CORRIDOR] for square in dangers(piece)}
    assert all(held & revealed_by(deed) for deed in halts)
    last_fight_goal_and_end = 3
    assert keys <= len(play.opened) + len(halts) + last_fight_goal_and_end
    assert session.state.quest.play.ending == "won"


def hides_a_key(quest):
    """The search for it is a key of its own, which the GM would expect."""
    return any(note.is_for_a_search for note in quest.locks.values())


def opens_a_door(deed):
    return any(isinstance(outcome, DoorOpened) for outcome in deed.outcomes)


def dangers(piece):
    return () if piece.kind == "block" else piece.squares


@pytest.mark.parametrize(("size", "seed"), list(zip(SIZES, (4, 5), strict=True)))
async def test_a_dungeon_is_a_key_a_door_and_asks_only_who_died(session, size, seed):
    session.do(partial(dungeons.new, seed=seed, way="reveal"))
    async with console(session, size, revealing()) as pilot:
        await pilot.press("2")
        keys = await keys_until_the_question(pilot)
        await burst(pilot, "space")
    dungeon = session.state.dungeon
    doors = [door for door in dungeon.doors.values() if door.state != "closed"]
    last_fight_and_end = 2
    assert keys == len(doors) + last_fight_and_end
    assert dungeon.ending


@pytest.mark.parametrize("game", ["quest", "dungeon"])
async def test_the_players_see_a_monsters_mark_and_no_sheet_that_is_not_kept(session, game):
    def page():
        return Renderer().parts(PlayersPage(players_view(session.state).scene, ()))

    if game == "quest":
        meet(session, "Orc")
    else:
        facing(session, "Orc")
    async with console(session) as pilot:
        await burst(pilot, "slash", "a", "p")
        await fill(pilot, "<b>sick for 2 rounds")
        await pilot.press("v")
        text = await screen(pilot)
        assert "Orc 1 <b>sick (2)" in text and "Barbarian" in text
        assert '<b>Orc 1</b> <span class="tag">&lt;b&gt;sick (2)</span>' in page()["news"]
        await pilot.press("v", "V", "v")
        assert "Barbarian" not in await screen(pilot)
    assert "Barbarian" not in "".join(page().values())
