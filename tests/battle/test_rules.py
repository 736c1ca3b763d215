"""Each effect, each useWhen and each control, read from the narration."""

import pytest

from gmscreen.battle.engine import simulate
from tests.battle.cards import (
    battle,
    card,
    damage,
    fighter,
    gear,
    heal,
    modifier,
    pools,
    starting,
    told,
)

WALL = fighter("Wall", body=100)
FREE = {"consumesAction": False}
ONCE = {"oncePerBattle": True, **FREE}
SLEEP = {"type": "sleep_with_mind_save", "saveTarget": 7}


def caster(*skills, **fields):
    return fighter("A", **{"attack": 2, "body": 100, "skills": skills} | fields)


def test_direct_damage_stops_at_no_body_and_ends_the_effects():
    lines = told(caster(card(damage(5), heal(3), target="enemy")), fighter("B", body=2))
    assert lines[2:] == [
        "A uses Card on B",
        "B loses 2 Body and is defeated",
        "Team 1 wins after 1 round. A (100/100)",
    ]


def test_healing_goes_to_the_most_wounded_ally_and_stops_at_full_body():
    allies = [
        caster(card(heal(9), target="ally_or_self"), wounds=1),
        fighter("C", body=5, wounds=3),
    ]
    assert "C regains 3 Body, now 5/5" in told(allies, WALL)


def test_range_0_heals_only_the_user():
    allies = [
        caster(card(heal(9), target="ally_or_self", range=0), wounds=1),
        fighter("C", body=5, wounds=3),
    ]
    assert "A regains 1 Body, now 100/100" in told(allies, WALL)


def test_missed_turns():
    lines = told(caster(card({"type": "miss_turns", "turns": 2}, target="enemy", **ONCE)), WALL, 3)
    assert (lines.count("Wall misses a turn"), len(starting(lines, "Wall attacks"))) == (2, 1)


def test_sleep_is_cast_on_neither_a_sleeper_nor_the_mindless():
    lines = told(caster(card(SLEEP, target="enemy")), WALL, 3)
    assert len(starting(lines, "A uses")) == 1
    assert not starting(lines, "Wall attacks")
    assert not starting(
        told(caster(card(SLEEP, target="enemy")), fighter("B", body=9, mind=0)), "A uses"
    )


def test_a_special_attack_neither_takes_nor_ends_a_modifier():
    rage = card(modifier(attackBonus=2, duration="next_attack"), id="Rage", **FREE)
    genie = card({"type": "next_attack_dice", "dice": 5}, target="enemy", **FREE)
    assert pools(told(caster(genie, items=((rage, 1),)), WALL, 2), "A attacks") == [5, 4, 5, 2]


def test_extra_attacks_choose_their_targets_afresh():
    brew = card({"type": "extra_attack", "attacks": 2}, timing="before_attack", **FREE)
    lines = told(caster(brew, attack=50), [fighter("B"), fighter("C"), WALL])
    assert [line.split()[2] for line in starting(lines, "A attacks")] == ["B", "C", "Wall"]


@pytest.mark.parametrize(
    ("duration", "dice"),
    [("battle", [5, 5, 5]), ("next_attack", [5, 2, 2]), (2, [5, 5, 2]), ("next_move", [5, 5, 5])],
)
def test_durations_of_an_attack_bonus(duration, dice):
    lines = told(caster(card(modifier(attackBonus=3, duration=duration), **ONCE)), WALL, 3)
    assert pools(lines, "A attacks") == dice


@pytest.mark.parametrize("duration", ["next_defense", "until_damaged"])
def test_durations_that_a_blow_ends(duration):
    lines = told(
        caster(card(modifier(defenseBonus=3, duration=duration), **ONCE)),
        fighter("B", 30, body=99),
        2,
    )
    assert pools(lines, "A defends") == [3, 0]


@pytest.mark.parametrize(
    ("stacking", "dice"), [(False, [3, 3, 3]), (True, [3, 4, 5]), ("stack", [3, 4, 5])]
)
def test_stacking(stacking, dice):
    assert (
        pools(
            told(caster(card(modifier(attackBonus=1, stacking=stacking), **FREE)), WALL, 3),
            "A attacks",
        )
        == dice
    )


def test_a_pool_never_has_fewer_than_no_dice():
    assert pools(told(caster(card(modifier(attackBonus=-9), **FREE)), WALL), "A attacks") == [0]


def test_a_move_is_multiplied_once_and_stops_in_reach():
    wind = card(modifier(moveMultiplier=1.5, duration="next_move"), **ONCE)
    assert starting(told(caster(wind, move=5), WALL, 3, distance="long"), "A moves") == [
        "A moves 7 toward Wall: distance 16 → 9",
        "A moves 5 toward Wall: distance 9 → 4",
        "A moves 3 toward Wall: distance 4 → 1",
    ]


def test_an_attack_takes_the_best_weapon_that_reaches():
    weapons = gear("Bow", set_attack_dice=2, set_attack_range=4), gear("Axe", set_attack_dice=4)
    lines = told(caster(equipment=weapons), fighter("B", body=99, move=9), 2, distance="short")
    assert [line.split()[4] for line in starting(lines, "A attacks")] == ["Bow:", "Axe:"]
    assert pools(lines, "A attacks") == [2, 4]


def test_armour_adds_up_and_the_slowest_piece_sets_movement():
    pieces = (
        gear("Helm", add_defense_dice=1, set_movement_dice=3),
        gear("Mail", add_defense_dice=2, set_movement_dice=1),
    )
    lines = told(
        caster(defense=1, dice=2, equipment=pieces), fighter("B", 30, body=99, move=20), distance=16
    )
    assert (pools(lines, "A rolls"), pools(lines, "A defends")) == ([1], [4])


@pytest.mark.parametrize(
    ("when", "idle", "used"),
    [
        ("has_attack_target", {"distance": 5}, {}),
        ("out_of_range", {}, {"distance": 5}),
        ("self_missing_body", {"wounds": 1, "ally": 5}, {"wounds": 2}),
        ("ally_missing_body", {"wounds": 1, "ally": 1}, {"ally": 2}),
    ],
)
def test_conditions(when, idle, used):
    def uses(wounds=0, ally=0, distance=1):
        team = [
            caster(card(modifier(), when=when, missing=2), wounds=wounds),
            fighter("C", body=9, wounds=ally),
        ]
        return "A uses Card" in told(team, WALL, distance=distance)

    assert (uses(**idle), uses(**used)) == (False, True)


@pytest.mark.parametrize(("when", "times"), [("always", 4), ("enemy_alive", 4), ("not_buffed", 2)])
def test_repeated_use(when, times):
    assert (
        told(caster(card(modifier(duration=2), when=when)), WALL, 4).count("A uses Card") == times
    )


def test_an_item_then_a_skill_by_priority_while_quantities_last():
    low, high = (
        card(modifier(), id="Low", priority=1),
        card(modifier(), id="High", priority=2, oncePerBattle=True),
    )
    lines = told(caster(low, high, items=((card(modifier(), id="Potion", **FREE), 2),)), WALL, 3)
    assert [line[7:] for line in starting(lines, "A uses")] == [
        "Potion",
        "High",
        "Potion",
        "Low",
        "Low",
    ]
    assert not starting(lines, "A attacks")


def test_an_enemy_card_needs_its_target_in_range():
    bolt = card(damage(1), target="enemy", range=4)
    assert [
        bool(starting(told(caster(bolt), WALL, distance=apart), "A uses")) for apart in (4, 5)
    ] == [True, False]


def test_the_weakest_is_the_target_and_namesakes_are_numbered():
    orcs = [fighter("Orc", body=body) for body in (3, 2, 2)]
    assert starting(told(caster(attack=0), orcs), "A attacks Orc 2 ")


def test_frontage_keeps_the_back_rank_out_unless_it_ignores_blocking():
    mist = card(modifier(ignoreBlocking=True), **FREE)
    lines = told([fighter("Front", body=9), fighter("Back"), caster(mist)], WALL, frontage=1)
    assert [line.split(" with")[0] for line in lines if " attacks " in line] == [
        "Front attacks Wall",
        "A attacks Wall",
        "Wall attacks Front",
    ]


def test_a_user_who_defeats_itself_loses():
    assert told(caster(card(damage(100), **FREE)), WALL)[-1].startswith("Team 2 wins")


def test_the_round_limit_makes_a_draw():
    results = simulate(battle(WALL, WALL, round_limit=7), 1, 10)
    assert (results.draws, results.rounds) == (10, {7: 10})
