from pathlib import Path

from gmscreen.session.files import locating
from tests.campaign.company import Company
from tests.helpers import console, fill, screen, settled


def two_quests(session):
    company = Company(session)
    company.set_out(title="The [b]First")
    company.hurt("Dwarf")
    company.finish("lost")
    company.set_out(title="The Second")
    company.finish("won")
    return company


async def test_the_chronicle_opens_on_the_latest_quest(session):
    async with console(session) as pilot:
        await pilot.press("6", "c")
        assert "No quest has ended yet." in await screen(pilot)
    two_quests(session)
    async with console(session) as pilot:
        await pilot.press("6", "c")
        shown = await screen(pilot)
        assert "Quests won 1 of 2" in shown and "Reward: 10 gold each" in shown
        await pilot.press("down")
        shown = await screen(pilot)
        assert "The [b]First  lost" in shown and "Died: Dwarf" in shown
        await pilot.press("g")
        assert "Elf: 2 quests, 1 won, 0 kills" in await screen(pilot)


async def test_the_export_menu_saves_the_sheets_and_both_chronicles(session):
    two_quests(session)
    async with console(session) as pilot:
        for key in "9ab":
            await pilot.press("X", key, "enter")
            await settled(pilot)
    assert Path("evening heroes.html").read_text(encoding="utf-8").count("<article") == 3
    assert "Never found" in Path("evening chronicle.html").read_text(encoding="utf-8")
    assert "Never found" not in Path("evening tale.html").read_text(encoding="utf-8")


async def test_a_hero_is_saved_and_joins_another_session(session):
    two_quests(session)
    async with console(session) as pilot:
        await pilot.press("6", "down", "S", "enter", "X", "c", "3", "enter")
        await settled(pilot)
    with locating.open_or_create(locating.named("other")) as other:
        async with console(other) as pilot:
            for name in ("Elf.json", "Wizard.json"):
                await pilot.press("6", "o")
                await fill(pilot, name)
                await settled(pilot)
        joined = [(hero.name, hero.gold) for hero in Company(other).party.heroes]
    assert joined == [("Elf", 10), ("Wizard", 10)]
