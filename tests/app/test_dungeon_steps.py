from functools import partial

from gmscreen.dungeon import scores
from gmscreen.session.actions import dungeons
from tests.dungeon.fights import facing
from tests.helpers import burst, console, screen


async def test_enter_leads_through_a_turn_in_order(session):
    facing(session, "Minotaur", "Minotaur")
    led = []
    async with console(session) as pilot:
        while len(led) < 6:
            step = (await screen(pilot)).splitlines()[1].partition("⏎ ")[2].partition("  ")[0]
            if step not in led[-1:]:
                led.append(step)
            await burst(pilot, "enter")
            assert pilot.app.tab.prompt.current.text == step
            while pilot.app.tab.prompt:
                await burst(pilot, "enter")
    attacks = [f"{name} attacks" for name in ("Barbarian", "Elf", "Wizard", "Dwarf")]
    assert led == ["Roll Power", *attacks, "Monsters' phase"]


async def test_enter_alone_wins_a_fight_takes_its_treasure_and_goes_on(session):
    facing(session, "2 Goblin")
    async with console(session) as pilot:
        for _ in range(150):
            if len(session.state.dungeon.tiles) > 1:
                break
            await burst(pilot, "enter")
    dungeon = session.state.dungeon
    assert len(dungeon.tiles) == 2
    assert scores.is_clear(dungeon, 1) and not scores.unsettled(dungeon, 1)
    assert sum(warrior.gold for warrior in dungeon.warriors.values()) > 0


async def test_a_space_too_many_opens_no_door_in_a_fight(session):
    facing(session, "8 Orc")
    async with console(session) as pilot:
        await burst(pilot, "a", "1", "a", "space", "space")
        assert "attacks whom?" in await screen(pilot)
        assert len(session.state.dungeon.tiles) == 1
        await burst(pilot, "escape", "o", "enter")
        assert len(session.state.dungeon.tiles) == 2
        assert "Monsters still stand on tile 1." in await screen(pilot)


async def test_the_party_tab_opens_on_the_game_just_left(session):
    async with console(session) as pilot:
        await burst(pilot, "2", "6")
        assert "Profile" in await screen(pilot)
        await burst(pilot, "5", "6")
        assert "Profile" in await screen(pilot)
        await burst(pilot, "1", "6")
        assert "Profile" not in await screen(pilot)


async def test_when_all_are_dead_enter_ends_the_dungeon_unasked(session):
    for id in facing(session, "Orc").warriors:
        session.do(partial(dungeons.wound, id=id, change=-99))
    async with console(session, (140, 42)) as pilot:
        assert "Elf and Wizard. c casts or uses" in " ".join((await screen(pilot)).split())
        await burst(pilot, "w", "left", "enter", "enter", "enter")
    assert session.state.dungeon.ending == "No warrior comes back."
