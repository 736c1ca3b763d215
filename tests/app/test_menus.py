"""Menus and checklists, by keys and by mouse."""

from functools import partial

import pytest

from gmscreen.app.dialogs.menu import Checklist, Menu, MenuItem
from tests.helpers import AWKWARD_NAMES, console, fill, screen

CHOICES = [MenuItem(name, name, "[b]aside") for name in AWKWARD_NAMES]


@pytest.mark.parametrize(
    ("keys", "index"),
    [("2", 1), ("up enter", 0), ("j j k enter", 1), ("G down enter", -1), ("end g enter", 0)],
)
async def test_a_menu_shows_names_as_typed_and_stops_at_its_ends(session, keys, index):
    answers = []
    async with console(session) as pilot:
        await pilot.app.push_screen(Menu("Who?", CHOICES), answers.append)
        shown = await screen(pilot)
        assert all(name in shown for name in [*AWKWARD_NAMES, "[b]aside"])
        await pilot.press(*keys.split())
        await pilot.pause()
    assert answers == [AWKWARD_NAMES[index]]


async def test_a_search_without_matches_chooses_nothing_and_a_click_chooses(session):
    answers = []
    async with console(session) as pilot:
        await pilot.app.push_screen(Menu("Who?", CHOICES, search=True), answers.append)
        await pilot.press("z", "down", "enter", "backspace")
        await pilot.pause()
        await pilot.click("MenuList", offset=(5, 2))
        await pilot.pause()
    assert answers == [AWKWARD_NAMES[2]]


async def test_a_checklist_ticks_by_key_and_by_mouse_with_a_glyph(session):
    held = set()

    def choices():
        return [
            MenuItem(partial(held.symmetric_difference_update, {name}), name, ticked=name in held)
            for name in AWKWARD_NAMES
        ]

    async with console(session) as pilot:
        await pilot.app.push_screen(Checklist("Who?", choices))
        await pilot.press(*"orc", "enter")
        assert "[✓] Orc [boss]" in await screen(pilot)
        await pilot.click("Ticks", offset=(1, 0))
        assert "[✓] Grak [/" in await screen(pilot)
        await pilot.click("Ticks", offset=(6, 1))
        assert "[ ] Orc [boss]" in await screen(pilot)
    assert held == {"Grak [/"}


async def test_a_file_can_be_saved_when_the_working_folder_has_gone(session, tmp_path, monkeypatch):
    gone = tmp_path / "gone"
    gone.mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    async with console(session) as pilot:
        await pilot.press("3", "S", "enter")
        assert "Cannot write" in await screen(pilot)
        await fill(pilot, str(tmp_path / "teams.json"))
    assert (tmp_path / "teams.json").exists()
