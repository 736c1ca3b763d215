"""What each spell, state and kind of gear does to a fight, with chosen dice."""

import pytest

from gmscreen.base.errors import GmError
from gmscreen.dungeon import scores
from gmscreen.dungeon.play import phases, spoils, warrior_attacks
from gmscreen.dungeon.play.kit import kit
from gmscreen.dungeon.play.monster_attacks import shared_out
from gmscreen.dungeon.play.warriors import WarriorItem
from tests.dungeon.fights import Fight


@pytest.fixture
def against(session, write):
    """A fight with Lurkers, which have 20 Wounds, WS 3, S 3, T 3 and the given traits."""

    def against(traits="", count=1, attacks=1):
        stats = f"W = 20, WS = 3, BS = '3+', S = 3, T = 3, A = {attacks}, Damage = '1D6'"
        profile = f"[[profile]]\nname = 'Lurker'\nstats = {{ {stats} }}\ntraits = '{traits}'"
        write("home/tables/own.toml", profile)
        return Fight(session, f"{count} Lurker")

    return against


def needed(fight, by="elf"):
    return warrior_attacks.needed_by(fight[by], fight.monsters[0].group, fight.dungeon.turn)


def attacks_left(fight, by):
    return warrior_attacks.attacks_left(fight[by], fight.dungeon.turn)


def test_terror_costs_2_to_hit(against):
    fight = against("Terror 9")
    fight.strike("elf", 0, 1, 4)
    assert (needed(fight), fight.wounds) == (5, [0])


def test_the_dazed_lose_1_to_hit_and_the_confused_an_attack(against):
    fight = against()
    fight.mark("elf", "dazed")
    fight.mark("dwarf", "confused")
    assert (needed(fight), attacks_left(fight, "dwarf")) == (4, 0)


def test_a_sleeper_neither_strikes_nor_reads_a_scroll(against):
    fight = against()
    fight.mark("wizard", "asleep")
    with pytest.raises(AssertionError, match="Wizard is asleep"):
        fight.strike("wizard", 0, 6, 6)
    with pytest.raises(AssertionError, match="Wizard is asleep"):
        fight.use("wizard", kit().gear["hand_of_death"], [0], 6, 6, 6)


def test_a_magic_weapon_hits_daemons_freely_and_adds_its_damage(against):
    fight = against("Daemonic -1")
    assert needed(fight) == 4
    fight.change("elf", items=(WarriorItem(name="Rune Sword", magic=True, damage=2),))
    fight.strike("elf", 0, 3, 1)
    assert fight.wounds == [1 + 3 + 2 - 3]


def test_a_great_axe_keeps_a_veterans_other_dice(against):
    fight = against()
    fight.change("dwarf", damage_dice=2)
    fight.strike("dwarf", 0, 6, 2, 5, 4)
    assert fight.wounds == [5 + 4 + 3 - 3]


def test_an_arrow_that_kills_is_no_death_blow(session):
    fight = Fight(session, "2 Orc")
    fight.strike("elf", 0, 6, 6, shoots=True)
    assert (fight.wounds, attacks_left(fight, "elf")) == ([3, 0], 0)


def test_staying_webbed_costs_all_of_a_turns_attacks(against):
    fight = against()
    fight.change("elf", attacks=2)
    fight.mark("elf", "webbed")
    fight.strike("elf", 0, 3)
    assert attacks_left(fight, "elf") == 0


def test_each_kill_brings_the_barbarians_rage_nearer(session):
    fight = Fight(session, "2 Orc")
    fight.strike("barbarian", 0, 5, 6, 6)
    assert "berserk" not in fight.states("barbarian")
    fight.end_turn()
    fight.strike("barbarian", 1, 5, 1)
    assert "berserk" in fight.states("barbarian")


def test_ogre_strength_adds_2_for_one_turn(against):
    fight = against()
    fight.cast("ogre_strength", ["elf"])
    fight.strike("elf", 0, 6, 1)
    assert fight.wounds == [3]
    fight.end_turn()
    fight.strike("elf", 0, 6, 1)
    assert fight.wounds == [3 + 1]


def test_iron_skin_takes_2_off_a_blow(against):
    fight = against()
    fight.cast("iron_skin", ["wizard"])
    fight.suffer("wizard", 6, 5)
    assert fight.lost == {"wizard": 5 + 3 - 3 - 2}


@pytest.mark.parametrize("shoots", [False, True])
def test_only_a_6_hits_the_shielded(against, shoots):
    fight = against("Bow (Str 3)")
    fight.cast("shield", ["wizard"])
    fight.suffer("wizard", 5, shoots=shoots)
    fight.suffer("wizard", 6, 2, shoots=shoots)
    assert fight.lost == {"wizard": 2}


def test_no_monster_is_sent_at_a_floating_warrior(against):
    fight = against(count=4)
    fight.cast("levitate", ["wizard"])
    assert {order.target for order in shared_out(fight.dungeon)} == {"barbarian", "dwarf", "elf"}


def test_a_confused_monster_loses_one_attack(against):
    fight = against(attacks=2)
    fight.cast("confuse", [0])
    fight.suffer("wizard", 6, 2)
    assert fight.lost == {"wizard": 2}


@pytest.mark.parametrize(("die", "lost", "wounds"), [(5, {"wizard": 4}, 0), (6, {}, 4)])
def test_a_blow_rebounds_on_a_6(against, die, lost, wounds):
    fight = against()
    fight.cast("rebound", ["wizard"])
    fight.suffer("wizard", 6, 4, die)
    assert (fight.lost, fight.wounds) == (lost, [wounds])


def test_a_lightning_bolt_is_reduced_by_toughness_and_the_hand_of_death_is_not(against):
    fight = against(count=2)
    fight.cast("lightning_bolt", [0], 4, 5)
    fight.use("wizard", kit().gear["hand_of_death"], [1], 2, 3, 4)
    assert fight.wounds == [6, 9]


def test_freeze_has_one_die_for_how_many_and_how_hard(against):
    fight = against(count=6)
    fight.cast("freeze", range(6), 4)
    assert fight.wounds == [1, 1, 1, 1, 0, 0]


@pytest.mark.parametrize(
    ("spell", "faces", "lost"),
    [
        ("healing_hands", (), {"dwarf": 4, "elf": 4}),
        ("heal_wounds", (3,), {"dwarf": 5, "elf": 2}),
        ("lifebringer", (1, 2, 3, 4), {"dwarf": 3, "elf": 2}),
        ("lifebringer", (1, 2, 3, 1), {"dwarf": 5, "elf": 5}),
    ],
)
def test_healing_spells(against, spell, faces, lost):
    fight = against()
    for id in ("dwarf", "elf"):
        fight.change(id, left=fight[id].wounds - 5)
    fight.cast(spell, ["elf"], *faces)
    assert fight.lost == lost


def test_resurrection_raises_the_dead_and_a_potion_does_not(against):
    fight = against()
    fight.change("dwarf", left=0, dead=True)
    with pytest.raises(GmError, match="past healing"):
        fight.use("elf", kit().gear["elven_potion"], ["dwarf"])
    fight.cast("resurrection", ["dwarf"])
    assert (fight["dwarf"].dead, fight.lost) == (False, {})


def test_a_potion_of_two_doses_is_drunk_twice(against):
    fight = against()
    fight.change("elf", items=(kit().gear["healing_potion"],))
    for doses in ([1], []):
        fight.use("elf", fight["elf"].items[0], ["elf"])
        assert [item.doses for item in fight["elf"].items] == doses


@pytest.mark.parametrize(("die", "left"), [(2, 20), (3, 0)])
def test_a_deathleap_is_the_end_on_3_or_more_and_pays_nothing(against, die, left):
    fight = against("Deathleap")
    fight.suffer("wizard", 1, die)
    assert (fight.monsters[0].left, scores.gold(fight.dungeon)) == (left, 0)


def test_a_new_turn_forgets_the_power_spent_and_the_losses(against):
    fight = against("Break", count=3)
    fight.change_turn(power_spent=3)
    fight.change("elf", strength=30)
    fight.strike("elf", 0, 6, 6)
    fight.end_turn(1)
    assert fight.dungeon.turn.power_spent == 0
    fight.end_turn()
    assert (fight.wounds, phases.phase(fight.dungeon)) == ([20, 0, 0], "Warriors")


def test_poison_outlasts_a_fight_and_a_web_does_not(session):
    fight = Fight(session, "Orc")
    fight.mark("dwarf", "poisoned", turns=3)
    fight.mark("dwarf", "webbed")
    fight.strike("elf", 0, 6, 6)
    assert fight.states("dwarf") == {"poisoned"}


def test_treasure_passes_over_the_dead(against):
    fight = against()
    fight.change("dwarf", left=0, dead=True)
    fight.change_turn(finder="barbarian")
    assert spoils.next_finder(fight.dungeon).id == "elf"
