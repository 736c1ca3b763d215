"""One idea has one name and one key, on every tab."""

from collections import defaultdict
from importlib import import_module

import pytest

from gmscreen.app.console import TABS, Console
from gmscreen.app.party.heroes_page import HeroesPage
from gmscreen.app.party.warriors_page import WarriorsPage
from gmscreen.session.settings import Settings
from tests.helpers import console, roll_quest

OWNERS = [
    *(getattr(import_module(f"gmscreen.app.{tab}.tab"), f"{tab.title()}Tab") for tab in TABS),
    HeroesPage,
    WarriorsPage,
]
TWO_MEANINGS = {
    "Search": {"slash", "s"},  # Text, and a room.
    "Step": {"space", "s"},  # Of a replay, and of rolling a quest.
    "Heroes": {"H", "w"},  # Choosing them, and their page.
}


def commands(owner):
    return [binding for binding in owner.BINDINGS if binding.id]


def keys_of(owner):
    return {key for binding in owner.BINDINGS for key in binding.key.split(",")}


def test_a_name_has_one_key():
    keys = defaultdict(set)
    for owner in (*OWNERS, Console):
        for binding in commands(owner):
            keys[binding.description].add(binding.key.split(",")[0])
    several = {name: found for name, found in keys.items() if len(found) > 1}
    assert {name: found for name, found in several.items() if found != TWO_MEANINGS.get(name)} == {}


def test_an_id_has_one_key_so_that_remapping_it_moves_one_idea():
    keys = defaultdict(set)
    for owner in (*OWNERS, Console):
        for binding in commands(owner):
            keys[binding.id].add(binding.key.split(",")[0])
    several = {id: found for id, found in keys.items() if len(found) > 1}
    assert several == {"search": TWO_MEANINGS["Search"]}


def test_no_tab_takes_a_key_that_works_everywhere():
    taken = {owner.__name__: keys_of(owner) & keys_of(Console) for owner in OWNERS}
    assert not any(taken.values()), taken


@pytest.mark.parametrize("opening", ["M", "W"], ids=["editor", "odds"])
async def test_a_remapped_key_is_the_same_on_the_screens_over_a_tab(session, opening):
    roll_quest(session, "4")
    keys = {"undo": "ctrl+z", "help": "f2"}
    async with console(session, settings=Settings(keys=keys)) as pilot:
        await pilot.press(opening, "f2")
        assert type(pilot.app.screen).__name__ == "Reader"
        await pilot.press("escape", "u")
        assert session.state.quest
        await pilot.press("ctrl+z")
        assert session.state.quest is None


@pytest.mark.parametrize("keys", ["N", "Y"], ids=["menu", "ticks"])
async def test_a_list_pages_even_where_there_is_no_room_to_show_it(session, keys):
    async with console(session, (4, 2)) as pilot:
        await pilot.press(keys, "pagedown")
        choices = pilot.app.focused
        assert choices.highlighted == min(10, choices.option_count - 1)
        await pilot.press("pageup")
        assert choices.highlighted == 0
