"""Typing monsters from the book, and ticking miniatures, with real keys."""

from functools import partial

from textual.widgets import Input

from gmscreen.rolling.overrides import Pick
from gmscreen.session.actions import dungeons
from tests.helpers import burst, console, fill, override, screen, settled
from tests.session.test_dungeons import ASKING, first_tile

BUILT = (("/contents/1", 2), ("/contents/1/monsters", 35))


def met(session):
    return [(one.group.name, one.left) for one in session.state.dungeon.monsters.values()]


async def submit(pilot, *values):
    await settled(pilot)
    for field, value in zip(pilot.app.screen.query(Input), values, strict=False):
        if value is not None:
            field.value = value
    await pilot.press("enter")
    await settled(pilot)


async def test_a_row_and_its_new_monster_are_typed_once(session):
    first_tile(session, *BUILT, level=6)
    async with console(session) as pilot:
        pilot.app.tab.show("dungeon/tile/1")
        await pilot.press("e")
        assert "Level 6 monsters: 35" in await screen(pilot)
        await submit(pilot, "Troll + Cockatrice W27 M4 WS3")
        assert "New monster: Cockatrice" in await screen(pilot)
        await submit(pilot, None, None, None, "x")
        assert "Weapon Skill must be" in await screen(pilot)
        await submit(
            pilot, None, None, None, "3", "", "4", "4", "4", "3", "1500", "", "2", "Fear 9"
        )
        assert met(session) == [("Troll", 30), ("Cockatrice", 27)]
        cockatrice = list(session.state.dungeon.monsters.values())[-1].group
        assert (cockatrice.gold, cockatrice.profile.traits.fear) == (1500, 9)
    first_tile(session, *BUILT, level=6)
    assert met(session) == [("Troll", 30), ("Cockatrice", 27)]


async def test_a_second_cockatrice_has_the_stats_of_the_first_on_any_level(session):
    first_tile(session, ("/contents/1", 2), ("/contents/1/monsters", 45))
    async with console(session) as pilot:
        for typed in ("Cockatrice, W27, M4", "2 cockatrices"):
            pilot.app.tab.show("dungeon/tile/1/contents/1/monsters")
            await pilot.press("e")
            await submit(pilot, None, typed)
            if "New monster" in await screen(pilot):
                await pilot.press("escape")
                await settled(pilot)
            await pilot.press("y")
            await settled(pilot)
    assert met(session) == [("Cockatrice", 27)] * 2


async def test_a_row_need_not_be_remembered_and_a_profile_can_be_corrected(session, home):
    first_tile(session, *BUILT, level=6)
    async with console(session) as pilot:
        pilot.app.tab.show("dungeon/tile/1")
        await pilot.press("e")
        await submit(pilot)
        assert "Type the monsters" in await screen(pilot)
        await submit(pilot, "2 Wyrm", "no")
        await pilot.press("escape")
        await settled(pilot)
        assert not (home / "tables").exists()
        await burst(pilot, "slash", "a", "x")
        await burst(pilot, "slash", "b", "i")
        await submit(pilot, None, "40")
    assert met(session) == [("Wyrm", 0), ("Wyrm", 40)]
    assert session.game_data.library.profiles["wyrm"].stats == {"W": 40}


async def test_a_misspelt_name_can_be_put_right_in_the_form(session):
    first_tile(session, *BUILT, level=6)
    async with console(session) as pilot:
        pilot.app.tab.show("dungeon/tile/1")
        await pilot.press("e")
        await submit(pilot, "2 Minotuar")
        assert "Minotaur?" in await screen(pilot)
        await submit(pilot, "minotaur")
    assert met(session) == [("Minotaur", 15)] * 2
    (lookup,) = session.game_data.library.lookups.values()
    assert lookup.monsters == ("2 Minotaur",)


async def test_a_table_that_asks_does_so_when_the_door_opens(session, write):
    write("home/tables/asking.toml", ASKING)
    session.do(partial(dungeons.new, level=4, seed=1))
    async with console(session) as pilot:
        for _ in range(12):
            await pilot.press("space")
            if "Type what the book says" in await settled(pilot):
                break
        await fill(pilot, "2 Troll")
        assert met(session) == [("Troll", 30)] * 2


async def test_ticking_the_base_box_names_stand_ins_and_then_keeps_to_it(session):
    first_tile(session, ("/contents/1", 2), ("/contents/1/monsters", 14), level=2)
    async with console(session) as pilot:
        await burst(pilot, "Y", "G", "up", "space", "escape")
        pilot.app.tab.show("dungeon/tile/1")
        assert "3 Minotaurs for 3 Ogres" in await screen(pilot)
        await burst(pilot, "Y", "G", "space", "escape")
        await settled(pilot)
    override(session, Pick("dungeon/tile/1/contents/1/monsters", 51), insist=True)
    (encounter,) = session.state.dungeon.encounters.values()
    assert encounter.rulings == ("Built from what you own, in place of 3 Ogres.",)
    assert all("Ogre" not in name for name, _ in met(session))
