"""Each table against the source's dice and ranges, as exact fractions."""

from fractions import Fraction

import pytest
from icepool import d

from gmscreen.dungeon.play.rules import to_hit
from gmscreen.rolling.calls import parse_call
from gmscreen.rolling.dice import parse_dice
from gmscreen.session.game_data import shipped_library
from tests.helpers import odds_from, odds_of

D6, TWO = d(6), 2 @ d(6)
SOURCE = {
    "master": (
        TWO,
        "2 Small room|3 T-junction|4 Right turn|5-7 Ordinary room|8-9 Corridor|"
        "10 Left turn|11 Rare room|12 Objective room",
    ),
    "sub_table_one": (
        TWO,
        "2 Treasury|3 Crypt|4 Cell|5 Latrine|6-7 No notable use|8 Lair|9 Store|"
        "10 Garbage pit|11 Well|12 Shrine",
    ),
    "sub_table_two": (
        3 @ d(6),
        "3 Crypt|4 Kitchen|5 Chapel|6 Prison|7 Gambling den|8 Drinking den|"
        "9-10 Lair|11-12 No notable use|"
        "13-14 Guard room|15 Study|16 Library|17 Dining room|18 Forge",
    ),
    "sub_table_three": (
        D6,
        "1 Chute going down|2 Stairs going down|3-4 Dead end|5 Collapsed passage|6 Stairs going up",
    ),
    "sub_table_four": (
        3 @ d(3),
        "3 Fighting pit|4 Temple|5 Treasury|6 Master lair|7 Crypt|8 Jail|9 Forge",
    ),
    "contents": (D6, "1 Trap|2-4 Monsters|5 Empty|6 Treasure"),
    "traps": (
        TWO,
        "2 Crushing trap|3 Filling trap|4 Block trap|5 Portcullis trap|6 Blade trap|"
        "7 Dart trap|8 Pit trap|9 Trapdoor|"
        "10 Bomb trap|11 Gas trap|12 Magical trap",
    ),
    "cell": (D6, "1-4 A dead body|5-6 A prisoner"),
    "latrine": (D6, "1-3 grate|4-6 hole in the floor"),
    "garbage_pit": (D6, "1-3 heaps of rubbish|4-6 hole or chute"),
    "crypt": (D6, "1-3 1D6 dead monsters|4-6 A stone tomb"),
    "crushing_trap": (D6, "1-2 roof|3-4 walls|5-6 floor"),
    "filling_trap": (D6, "1-2 sand|3-4 water|5-6 slime"),
    "block_trap": (D6, "1-3 rolling|4-6 sliding"),
    "blade_trap": (D6, "1-3 spear|4-6 scythe"),
    "pit_trap": (D6, "1 spikes|2 stakes|3 snakes|4 water|5 slide|6 empty"),
    "bomb_trap": (D6, "1-3 fire|4-6 gas"),
    "gas_trap": (D6, "1-2 sleeping|3-4 poison|5-6 hallucinogenic"),
}


def table(name):
    return shipped_library()[f"warhammer_quest.{name}"]


@pytest.mark.parametrize("name", SOURCE)
def test_odds_equal_the_sources(name):
    die, listing = SOURCE[name]
    ranges = {
        text: list(map(int, on.split("-")))
        for on, text in (row.split(" ", 1) for row in listing.split("|"))
    }
    assert odds_of(table(name).id) == odds_from(
        die, {text: range(on[0], on[-1] + 1) for text, on in ranges.items()}
    )


def test_as_written_8_43_percent_of_dungeons_die_out():
    """A door dies out if it leads to no objective and all the doors behind it die out."""

    def dies(rolled, each_door):
        chance = 0
        for row, weight in zip(rolled.rows, rolled.weights, strict=True):
            if row.roll:
                ends = dies(shipped_library()[row.roll[0]], each_door)
            else:
                call = parse_call(row.gives.get("doors", ["0 door"])[0])
                ways = parse_dice(call.dice or str(call.number)).ways
                ends = sum(count * each_door**doors for doors, count in ways.items()) / sum(
                    ways.values()
                )
            chance += (
                weight
                / sum(rolled.weights)
                * ends
                * (row.gives.get("shape") != ("objective room",))
            )
        return chance

    chance = 0
    for _ in range(200):
        chance = dies(table("master"), chance)
    assert f"{chance:.2%}" == "8.43%"


@pytest.mark.parametrize("level", [1, 2, 3])
def test_monster_tables_step_up_one_time_in_18_and_every_monster_has_a_profile(level):
    assert odds_of(table(f"monsters_{level}").id)[f"Roll on level {level + 1}"] == Fraction(1, 18)
    names = {
        parse_call(phrase).name
        for row in table(f"monsters_{level}").rows
        for phrase in row.gives.get("monster", ())
    }
    assert len(names) > 15
    assert all(shipped_library().profiles[name.casefold()].stats["W"] > 0 for name in names)


def test_decks_and_events():
    assert (len(table("treasure").rows), len(table("spells").rows)) == (30, 15)
    assert odds_of(table("events").id)["Monsters"] == Fraction(12, 19)


def test_to_hit():
    chart = {
        1: "4456666666",
        2: "3444556666",
        3: "2344445556",
        4: "2334444455",
        7: "2223334444",
        10: "2222333334",
    }
    assert {
        attacker: "".join(str(to_hit(attacker, defender)) for defender in range(1, 11))
        for attacker in chart
    } == chart
