from tests.helpers import console, screen


async def test_a_click_on_a_key_in_the_footer_presses_it(session):
    async with console(session) as pilot:
        footer = (await screen(pilot)).splitlines()[-1]
        await pilot.click(offset=(footer.index("Tray"), 23))
        await screen(pilot)
        assert type(pilot.app.screen).__name__ == "Tray"
