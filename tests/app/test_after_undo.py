"""After an undo or a redo, keys act where the party is."""

from functools import partial

import pytest

from gmscreen.quest.play.exploring import searchable
from gmscreen.quest.play.sight import ways_on
from gmscreen.session.actions import dungeons, playing
from tests.helpers import console, roll_quest


@pytest.mark.parametrize("seed", [1, 7])
async def test_a_search_follows_the_party(session, seed):
    roll_quest(session, "14", seed)
    session.do(playing.start)
    async with console(session) as pilot:
        for _ in range(7):
            quest = session.state.quest
            way = ways_on(quest.board, quest.scenario, quest.play)[0]
            await pilot.press("o", "enter")
            for key in ("u", "U"):
                await pilot.press(key)
                quest = session.state.quest
                assert (way.beyond in quest.play.revealed) == (key == "U")
                party = searchable(quest, quest.play.here)
                assert searchable(quest, pilot.app.tab.where()) == party
                await pilot.press("s")
                area = quest.board.area[quest.play.here]
                assert pilot.app.tab.prompt.title.endswith(area if area.isalpha() else "corridor")
                await pilot.press("escape")


async def test_an_undone_tile_or_event_gives_way_to_the_partys_tile(session):
    session.do(partial(dungeons.new, seed=3))
    for _ in range(3):
        door = session.state.dungeon.closed_doors[0]
        session.do(partial(dungeons.open_door, id=door), insist=True)
        session.do(partial(dungeons.power_phase, tile=1))
    async with console(session) as pilot:
        for _ in range(2):
            await pilot.press("u")
            assert pilot.app.tab.id == "dungeon"
            assert pilot.app.tab.selection == pilot.app.tab.place()
