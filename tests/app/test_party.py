from functools import partial

import pytest
from textual.geometry import Offset

from gmscreen.app.party.choosing import choose_party
from gmscreen.app.party.sheet_dialog import open_sheet
from gmscreen.app.widgets.map_view import MapView
from gmscreen.session.actions import party, playing
from tests.helpers import AWKWARD_NAMES, burst, console, fill, roll_quest, screen, settled


async def begin(pilot, interview, *arguments):
    runner = pilot.app.runner
    runner.start(partial(interview, runner, *arguments))
    return await settled(pilot)


def holder(session, name):
    return session.state.quest.play.party.holder(name)


@pytest.fixture
def table(session):
    roll_quest(session, "8", 1)
    session.do(playing.start)
    return session


async def test_choosing_the_party_is_one_dialog_and_one_undo_step(session):
    roll_quest(session, "8", 1)
    async with console(session) as pilot:
        await begin(pilot, choose_party)
        await burst(pilot, *"kn", "tab", *"Kay", "down", "shift+tab", "backspace")
        await burst(pilot, "down", "tab", "tab", "f", "down", *"a e w", "enter")
        chosen = [seat[:3] for seat in party.present_seats(session.context())]
        assert chosen == [
            ("knight", "Kay", ()),
            ("elf", "Elf", ("fire",)),
            ("wizard", "Wizard", ("air", "water", "earth")),
        ]
        await pilot.press("u")
        assert session.state.quest.play.heroes == ()


async def test_a_mistyped_hero_is_explained_and_leaving_in_play_asks_first(table):
    async with console(table) as pilot:
        await begin(pilot, choose_party)
        await fill(pilot, "Knigt")
        assert "Did you mean Knight?" in await screen(pilot)
        await fill(pilot, "Knight")
        assert "Barbarian would leave the party" in await screen(pilot)
        await pilot.press("y")
        assert table.state.quest.play.heroes[0].name == "Knight"


async def test_accepting_the_party_as_it_is_records_nothing(table):
    async with console(table) as pilot:
        entries = len(table.timeline.entries)
        await begin(pilot, choose_party)
        await pilot.press("enter")
        assert len(table.timeline.entries) == entries


async def test_the_sheet_follows_equipping_giving_dropping_and_undo(table):
    async with console(table) as pilot:
        assert "Attack 2  Defend 2" in await begin(pilot, open_sheet, holder(table, "Dwarf").id)
        await burst(pilot, "a", *"helmet", "down", *"40", "enter")
        assert "Defend 3  Move 2d6  40 gold" in await screen(pilot)
        await pilot.press("down", "e")
        assert "Defend 2" in await screen(pilot)
        await pilot.press("g", "4", "G", "5")
        await fill(pilot, "15")
        assert (holder(table, "Dwarf").gold, holder(table, "party").gold) == (25, 15)

        await pilot.press("right", "right", "down")
        assert "barred: wizard" in await screen(pilot)
        await pilot.press("enter", "e", "y")
        assert "Defend 3" in await screen(pilot)
        await pilot.press("x")
        assert "Helmet" not in await screen(pilot)
        await pilot.press("u")
        assert "Helmet" in await screen(pilot)
        await pilot.press("right", "e", "g", "x")
        assert "Held in common: 15 gold" in await screen(pilot)


async def test_undoing_the_party_away_closes_its_sheet(table):
    async with console(table) as pilot:
        await begin(pilot, open_sheet, "")
        await pilot.press("u")
        await pilot.pause()
        assert len(pilot.app.screen_stack) == 1


async def test_names_stay_text(table):
    seat = party.present_seats(table.context())[0]
    seats = [seat._replace(name=name) for name in AWKWARD_NAMES]
    table.do(partial(party.choose, seats=seats), True)
    async with console(table, (140, 42)) as pilot:
        for opening in (partial(begin, pilot, choose_party), partial(begin, pilot, open_sheet, "")):
            text = await opening()
            assert all(name in text for name in AWKWARD_NAMES)
            await pilot.press("escape")


@pytest.mark.parametrize("size", [(80, 24), (110, 42)])
async def test_the_players_see_every_sheet_beside_the_room_that_they_are_in(table, size):
    async with console(table, size) as pilot:
        await pilot.press("v")
        text = await screen(pilot)
        for words in ("Barbarian", "Broadsword", "A1 D2 Mind 6", "Rock Skin", "Genie"):
            assert words in text
        board = pilot.app.screen.query_one(MapView)
        party = board.raster.chart.party
        assert table.state.quest.play.here in party
        for square in party:
            assert board.size.contains_point(Offset(*board.raster.place_of(square)) - board._origin)
