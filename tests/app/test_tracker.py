"""Dealing damage in the list of figures."""

from functools import partial

import pytest
from textual._xterm_parser import XTermParser

from gmscreen.base.errors import Objection
from gmscreen.quest.play.wounds import slain
from gmscreen.rolling.overrides import Edit
from gmscreen.rolling.tables import Row
from gmscreen.session.actions import playing
from tests.helpers import console, meet, override, screen
from tests.session.test_dungeons import first_tile


@pytest.fixture
def trolls(session):
    """Gives the Wounds left to two Trolls."""
    first_tile(session, ("/contents/1", 2), level=6)
    row = Row(text="Trolls", gives={"monster": ("2 Troll",)})
    override(session, Edit("dungeon/tile/1/contents/1/monsters", row), insist=True)
    return lambda: [monster.left for monster in session.state.dungeon.monsters.values()]


@pytest.fixture
def goblins(session):
    meet(session, "2 goblins")


def party(session):
    play = session.state.quest.play
    return [play.body(hero) for hero in play.heroes]


@pytest.mark.parametrize("ending", ["enter", "minus", "escape", "down", "b", "ctrl+q"])
async def test_twelve_damage_is_one_action_however_it_is_ended(session, trolls, ending):
    count = len(session.timeline.entries)
    async with console(session) as pilot:
        await pilot.press("b", "1", "2")
        assert "12   enter wound, leaving 18" in await screen(pilot)
        await pilot.press(ending)
    assert trolls() == [18, 30]
    assert len(session.timeline.entries) == count + 1


async def test_a_number_can_heal_be_corrected_or_be_dropped(session, trolls):
    async with console(session) as pilot:
        await pilot.press("b", "2", "5", "backspace", "0", "enter", "3", "plus", "9", "u")
        assert trolls() == [13, 30]
        await pilot.press("u")
        assert "10/30" in await screen(pilot)


async def test_the_cursor_stays_on_a_slain_monster(session, goblins):
    async with console(session) as pilot:
        await pilot.press("b", "x", "down", "x", "x")
    assert [piece.name for piece in slain(session.state.quest)] == ["Goblin", "Goblin"]
    assert party(session) == [8, 7, 6, 4]


@pytest.mark.parametrize("keys", [["x"], ["1", "2", "enter"], ["8", "ctrl+q"]])
async def test_killing_a_hero_asks_first(session, goblins, keys):
    async with console(session) as pilot:
        await pilot.press("b", "down", "down", *keys)
        assert "This kills Barbarian" in await screen(pilot)
        await pilot.press("enter")
        assert party(session) == [8, 7, 6, 4]
        await pilot.press(*keys, "y")
        assert party(session) == [0, 7, 6, 4]
        assert pilot.app.screen._list.rows[2].left == 0


def test_only_a_heros_last_body_point_is_objected_to(session, goblins):
    session.do(partial(playing.change_body, id="Wizard", change=-3))
    with pytest.raises(Objection, match="This kills Wizard"):
        session.do(partial(playing.change_body, id="wizard", change=-1))


async def test_the_keypads_signs_work_under_the_kitty_protocol(session, trolls):
    async def keypad(*codes):
        for code in codes:
            for key in XTermParser().feed(f"\x1b[{code}u"):
                pilot.app.post_message(key)
            await pilot.pause()

    async with console(session) as pilot:
        await pilot.press("b")
        await keypad(57400, 57401, 57412, 57413)  # 1 2 - +
        assert trolls() == [19, 30]
        await pilot.press("escape", "t")
        await keypad(*range(57409, 57414), 57415, 57416)
        assert pilot.app.focused.value == "./*-+=,"
        await pilot.press("escape", "5")
        await keypad(57410)
        assert "Search the history" in await screen(pilot)
