from gmscreen.dungeon import scores
from gmscreen.dungeon.play import phases
from gmscreen.dungeon.play.warriors import alive
from gmscreen.dungeon.state import SPOILS
from gmscreen.session.settings import Settings
from tests.dungeon.fights import facing
from tests.helpers import burst, console, reopened, screen
from tests.session.test_dungeons import first_tile


def entries(session):
    return len(session.timeline.entries)


async def test_a_blow_is_three_keys_and_its_dice(session):
    (orc,) = facing(session, "Black Orc").monsters
    before = entries(session)
    async with console(session) as pilot:
        await pilot.press("a")
        assert "Wizard: hits on 4+, is hit on 3+" in await screen(pilot)
        await pilot.press("2", "a")
        assert "Dwarf needs 4+ to hit Black Orc 1" in await screen(pilot)
        await pilot.press("4", "2", "5")
        assert "Damage 5+3-5: Black Orc 1 takes 3" in " ".join((await screen(pilot)).split())
        await pilot.press("a", "3", "a", "tab", "4", "6")
        assert "for Barbarian?" in await screen(pilot)
    assert session.state.dungeon.monsters[orc].left == 0
    assert session.state.warriors["elf"].gold == 90
    assert entries(session) == before + 2


async def test_the_monsters_phase_is_two_keys_and_does_what_it_showed(session):
    facing(session, "8 Orc")
    before = entries(session)
    async with console(session) as pilot:
        await pilot.press("full_stop")
        shown = await screen(pilot)
        assert entries(session) == before
        await pilot.press("enter")
        hurt = [one for one in session.state.warriors.values() if one.left < one.wounds]
        assert hurt and entries(session) == before + 1
        for one in hurt:
            assert f"{one.left}/{one.wounds}  takes {one.wounds - one.left}" in shown.replace(
                "   ", "  "
            )
        await pilot.press("u", "full_stop", "a", "x", "b", "4", "enter")
        assert list(session.state.dungeon.turn.facing.values())[:2] == ["", "wizard"]
        await pilot.press("full_stop")
        assert session.state.dungeon.turn_number == 1


async def test_with_real_dice_the_lesser_tests_are_asked_for_too(session):
    facing(session, "Minotaur")
    async with console(session, settings=Settings(real_dice=True)) as pilot:
        await pilot.press("a", "3", "a")
        assert "Elf against Fear 5" in await screen(pilot)
        await pilot.press("1", "4")
        assert "misses Minotaur 1 (4, needing 5)" in await screen(pilot)


async def test_a_trap_and_a_potion(session):
    first_tile(session, ("/contents/1", 1), ("/contents/1/trap", 7), ("/contents/1/trap/poison", 6))
    async with console(session) as pilot:
        await pilot.press("x", "1", "4", "5")
        wizard = session.state.warriors["wizard"]
        assert wizard.wounds - wizard.left == 5 and "poisoned" in await screen(pilot)
        await pilot.press("c", "3", "1", "4")
    assert session.state.warriors["wizard"].left == wizard.wounds


async def test_the_map_stays_in_view_and_old_power_phases_leave_the_tree(session):
    facing(session, "12 Orc")
    async with console(session) as pilot:
        map_before = [line[:44] for line in (await screen(pilot)).splitlines()[2:21]]
        await pilot.press("b")
        assert [line[:44] for line in (await screen(pilot)).splitlines()[2:21]] == map_before
        await pilot.press("escape", "E")
        await burst(pilot, *"w" * 30)
        eventful = {at for at, one in session.state.dungeon.encounters.items() if one.groups}
        listed = {line.address for line in pilot.app.tab.outline.lines if line.depth == 1}
        assert listed == eventful - {"dungeon/tile/1"} | {"dungeon/power/30"}
        assert "Turn 30" in await screen(pilot)


async def play(pilot, *keys):
    """Press some keys. Then every die is a 6, and each treasure goes to the next in turn."""
    await burst(pilot, *keys)
    while pilot.app.tab.prompt:
        await burst(pilot, "6" if "D6" in pilot.app.tab.prompt.title else "enter")
    assert len(pilot.app.screen_stack) == 1, await screen(pilot)


async def fight_to_the_objective(pilot, session):
    for _ in range(400):
        dungeon = session.state.dungeon
        if scores.is_won(dungeon):
            return
        ready = [row.key for row in pilot.app.tab.figures() if row.friendly and not row.acted]
        if not dungeon.living:
            await play(pilot, "space")
        elif ready and phases.phase(dungeon) == "Warriors":
            await play(pilot, "a", ready[0], "enter")
        else:
            await play(pilot, "full_stop")
    raise AssertionError("the fight goes on and on")


async def test_two_dungeons_fought_by_the_same_warriors(session):
    session.seeds["dungeon"] = 132
    async with console(session) as pilot:
        await pilot.press("2", "i")
        for _ in range(4):
            await burst(pilot, "e", "down", "down", *"60", "enter", "down")
        await pilot.press("escape", "N", "1", "enter")
        await fight_to_the_objective(pilot, session)
        await pilot.press("exclamation_mark")
        first = session.state.dungeon
        assert first.ending[:40] in await screen(pilot)
        assert len(first.spoils[SPOILS]) == len(alive(first.warriors)) == 4
        gold = sum(one.gold for one in first.warriors.values())
        assert gold == scores.gold(first) > 0

        await pilot.press("escape", "6", "s", "4", "enter", "b")
        await burst(pilot, *"Helm", "down", "5", "down", "down", "1", "enter")
        await pilot.press("L")
        await burst(pilot, *"50", "down", "down", "down", *"70", "enter")
        before, after = first.warriors["barbarian"], session.state.warriors["barbarian"]
        assert (after.level, after.wounds, after.armour) == (2, 70, 2)
        assert after.gold == before.gold + before.items[3].worth - 5 - 50

        await pilot.press("N", "1", "enter")
        assert session.state.dungeon.begun.number == 2
        assert session.state.warriors["barbarian"] == after.but(left=70)
        await fight_to_the_objective(pilot, session)
        await pilot.press("exclamation_mark")
    second = reopened(session).dungeon
    assert second == session.state.dungeon and second.ending
    spent = before.gold - after.gold
    assert sum(one.gold for one in second.warriors.values()) == gold - spent + scores.gold(second)


async def test_the_warriors_page_gives_edits_and_undoes_in_place(session):
    facing(session, "Orc")
    async with console(session) as pilot:
        await pilot.press("6", "right", "down", "g", "4")
        assert [session.state.warriors[id].armour for id in ("barbarian", "wizard")] == [0, 1]
        await pilot.press("u")
        assert pilot.app.tab.id == "party" and "T3+1" in await screen(pilot)
        await pilot.press("escape", "H", "5")
        await burst(pilot, *"Orc [boss]", "enter")
        assert "Orc [boss] " in await screen(pilot)
        await pilot.press("enter", "T")
        assert "Roll a table" in await screen(pilot)
        await pilot.press("escape", "w")
        assert "Mind" in await screen(pilot)
