"""Keeping score: a fight is a queue, and its keys are counted."""

from functools import partial
from statistics import median

import pytest

from gmscreen.dungeon import scores
from gmscreen.quest.play.rounds import is_fighting
from gmscreen.session.actions import dungeons, fighting
from gmscreen.session.choices.in_a_dungeon import dungeon_choices
from gmscreen.session.players import players_view
from tests.dungeon.fights import facing
from tests.helpers import SIZES, burst, console, fill, screen
from tests.quest.table import Table


def told(session):
    return [deed.text for deed in session.state.quest.play.deeds if deed.attempt]


@pytest.mark.parametrize("size", SIZES)
async def test_a_round_of_four_against_four_is_at_most_18_keys(session, size):
    table = Table(session, *["Gargoyle"] * 4)
    first = table.round
    keys = ["space"]
    async with console(session, size) as pilot:
        await pilot.press("space")
        for target in "abcd1234":
            keys.append(target)
            await pilot.press(target)
            if "as rolled" in await screen(pilot):
                keys.append("1")
                await pilot.press("1")
        assert "Barbarian attacks whom?" in await screen(pilot)
    assert len(keys) <= 18
    assert (table.round, len(told(session))) == (first + 1, 8)
    assert told(session)[3].startswith("Wizard attacks Gargoyle 4: ☠")
    assert told(session)[7].startswith("Gargoyle 4 attacks Wizard:")


async def test_enter_takes_the_last_target_again(session):
    Table(session, *["Gargoyle"] * 3)
    async with console(session) as pilot:
        await pilot.press("space", "c", "0", "b", "0", "full_stop")
        await burst(pilot, "space", "enter", "0", "enter", "0", "enter", "0")
    targets = [text.split(":")[0] for text in told(session) if "attacks" in text]
    assert targets[2:] == [
        "Barbarian attacks Gargoyle 3",
        "Dwarf attacks Gargoyle 2",
        "Elf attacks Gargoyle 2",
    ]


async def test_in_the_queue_a_hero_can_go_first_pass_or_cast_and_u_takes_a_blow_back(session):
    Table(session, "Gargoyle")
    async with console(session) as pilot:
        await burst(pilot, "space", "3", "a", "0", "0", "4", "tab")
        assert "Wizard uses what?" in await screen(pilot)
        await burst(pilot, "escape")
        assert told(session) == ["Elf attacks Gargoyle 1: no skulls.", "Barbarian passes."]
        await burst(pilot, "space", "u")
        assert told(session) == ["Elf attacks Gargoyle 1: no skulls."]
        assert pilot.app.tab.prompt is None and not session.unfinished


async def test_one_key_rolls_a_sides_whole_turn_and_one_wins_the_fight(session):
    table = Table(session, *["Gargoyle"] * 3)
    entries, first = len(session.timeline.entries), table.round
    async with console(session, (140, 42)) as pilot:
        await pilot.press("asterisk")
        assert "Barbarian attacks" in await screen(pilot) and len(told(session)) == 4
        await pilot.press("asterisk")
        assert table.round == first + 1
        await pilot.press("K")
    assert not is_fighting(table.quest) and len(session.timeline.entries) == entries + 3


async def test_the_same_keys_settle_a_dungeons_fight(session):
    facing(session, "6 Minotaur")
    async with console(session) as pilot:
        await pilot.press("asterisk")
        dungeon = session.state.dungeon
        assert dungeon.turn_number == 1 and len(dungeon.turn.struck) == 4
        await pilot.press("K")
        assert "for Barbarian?" in await screen(pilot)
    assert not session.state.dungeon.living
    assert scores.common_gold(session.state.dungeon) >= 6 * 440


async def keys_for_a_dungeon(session, seed):
    """Fought out to its objective. So that they get there, the warriors are healed between keys."""
    session.do(partial(dungeons.new, seed=seed))
    keys = 0
    async with console(session) as pilot:
        while not session.state.dungeon.ending:
            for id, warrior in session.state.warriors.items():
                if warrior.left < warrior.wounds:
                    session.do(partial(dungeons.wound, id=id, change=99), insist=True)
            is_fight = any(one.kind == "phase" for one in dungeon_choices(session.state.dungeon))
            await pilot.press("asterisk" if is_fight and not pilot.app.tab.prompt else "space")
            keys += 1
    assert scores.is_won(session.state.dungeon)
    return keys


async def test_a_standard_dungeon_with_the_consoles_dice_is_at_most_200_keys(session):
    counts = [await keys_for_a_dungeon(session, seed) for seed in (1, 2, 3)]
    assert median(counts) <= 200


async def test_any_mark_is_seen_by_everyone_and_ends_by_itself(session):
    table = Table(session, "Gargoyle")
    async with console(session) as pilot:
        await burst(pilot, "slash", "3", "p")
        await fill(pilot, "poisoned [x] for 2 rounds")
        assert "poisoned [x] (2)" in await screen(pilot)
    assert players_view(session.state).scene.sheets[2].effects == ("poisoned [x] (2)",)
    table.end_round()
    assert table["Elf"].conditions == ("poisoned [x] (1)",)
    table.end_round()
    assert table["Elf"].conditions == ()


def test_a_mark_with_no_rounds_ends_with_the_fight(session):
    table = Table(session, "Orc")
    session.do(partial(fighting.mark, id="Elf", text="on fire"))
    table.end_round()
    assert table["Elf"].conditions == ("on fire",)
    session.do(fighting.win)
    assert table["Elf"].conditions == ()


async def test_a_dungeons_monster_can_be_marked(session):
    (orc,) = facing(session, "Orc").monsters
    async with console(session) as pilot:
        await burst(pilot, "slash", "a", "p")
        await fill(pilot, "blinded, 1 turn")
        assert "blinded (1)" in await screen(pilot)
        await pilot.press("w")
    assert not session.state.dungeon.turn.shown(orc)
