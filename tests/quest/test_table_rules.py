"""The finer points of turns, targets and traps at the table."""

from functools import partial

import pytest

from gmscreen.base.errors import Objection
from gmscreen.heroes.items import item_of
from gmscreen.quest.plan.contents import item_for
from gmscreen.quest.play.attacks import arms
from gmscreen.quest.play.events import MonsterArrived, Strike, Threw
from gmscreen.quest.play.usables import likely_targets, rescues, usables
from gmscreen.quest.scenario.parts import Find, Piece
from gmscreen.quest.scenario.traps import trap_called
from gmscreen.rolling.questions import Answers, Unanswered
from gmscreen.session.actions import fighting, playing
from tests.battle.cards import fighter
from tests.quest.drawn import monster
from tests.quest.table import CATALOG, SORCERER, Table

SKULL, WHITE_SHIELD, BLACK_SHIELD = 1, 4, 6


def spell_as(form, id):
    return item_of(CATALOG.skills[id]).but(form=form)


def trap(name):
    return Piece(
        id=name, kind="trap", name=name, area="B", squares=((7, 2),), trap=trap_called(name)
    )


def with_traps_found(session, *pieces):
    table = Table(session, *pieces)
    session.do(partial(playing.search, square=(6, 2), what="traps"))
    return table


def test_only_the_commanded_attack_their_friends(session):
    table = Table(session, SORCERER)
    with pytest.raises(Objection, match="same side"):
        table.attack("Elf", "Dwarf", 1, 0)
    table.use("Morvane", "Command", "Elf", counts=(0,))
    table.attack("Elf", "Dwarf", 0, 1, 0)
    assert table.lost("Dwarf") == 1


def test_orcs_bane_strikes_again_only_at_an_orc_that_still_stands(session):
    table = Table(session, "Orc", "Mummy")
    table.give("Dwarf", "Orc's Bane", instead_of="Shortsword")
    table.attack("Dwarf", "Mummy 1", 0)
    assert table["Dwarf"].conditions == ()
    table.end_round()
    table.attack("Dwarf", "Orc 1", 0)
    assert table["Dwarf"].conditions == ("attacks again",)
    table.end_round()
    table.attack("Dwarf", "Orc 1", 1, 0)
    assert table["Dwarf"].conditions == ()


def test_two_blows_of_two_dice_are_offered_before_one_of_three(session):
    table = Table(session, "Orc")
    table.give("Dwarf", "Orc's Bane", "Crossbow", instead_of="Shortsword")
    offered = arms(table.quest.play, table["Dwarf"].figure, table["Orc 1"].figure)
    assert [arm.name for arm in offered] == ["Orc's Bane", "Crossbow"]


def test_a_hero_with_only_a_crossbow_can_still_punch(session):
    table = Table(session, "Orc")
    table.give("Dwarf", "Crossbow", instead_of="Shortsword")
    table.attack("Dwarf", "Orc 1", 0, weapon="unarmed")
    assert table.pools == [1]


def test_a_monster_that_is_summoned_or_waits_has_no_free_blow(session):
    table = Table(session, SORCERER)
    table.use("Morvane", "Summon Orcs", counts=(1,))
    table.attack("Orc 1", "Elf", 0)
    table.happens(MonsterArrived(monster=monster(CATALOG, "Goblin", (8, 3)), waits=True))
    table.attack("Goblin 1", "Elf", 0)
    assert table["Orc 1"].acted and table["Goblin 1"].acted


def test_a_spell_that_slays_wins_its_caster_the_loot(session):
    loot = (Find(id="axe", item=item_for("Battle Axe", CATALOG)),)
    table = Table(session, monster(CATALOG, "Orc", (5, 1)).but(loot=loot))
    table.use("Wizard", "Fire of Wrath", "Orc 1", counts=(0,))
    assert [item.name for item in table["Wizard"].figure.finds] == ["Battle Axe"]


def test_a_cloud_passes_over_a_sleeper_but_sleep_is_not_wasted_on_one(session):
    table = Table(session, SORCERER, "Mummy")
    with pytest.raises(Objection, match="never sleeps"):
        table.use("Wizard", "Sleep", "Mummy 1")
    table.use("Morvane", "Sleep", "Elf", counts=(0,))
    table.attack("Mummy 1", "Barbarian", 0)
    table.use("Morvane", "Cloud of Dread", "Elf", "Dwarf", counts=(0, 0))
    assert table["Elf"].conditions == table["Dwarf"].conditions == ("asleep",)


def test_a_spell_for_a_friend_is_not_for_a_foe(session):
    with pytest.raises(Objection, match="not meant for Orc 1"):
        Table(session, "Orc").use("Wizard", "Courage", "Orc 1")


def test_a_scroll_needs_a_caster(session):
    table = Table(session)
    for name in ("Dwarf", "Elf"):
        table.give(name, spell_as("scroll", "fire.courage"))
    with pytest.raises(Objection, match="cannot read"):
        table.use("Dwarf", "Courage", "Dwarf")
    table.use("Elf", "Courage", "Dwarf")
    assert table["Dwarf"].attack == 4


def test_a_bottled_spell_takes_an_action_only_if_it_is_thrown_at_a_foe(session):
    table = Table(session, SORCERER)
    table.give("Dwarf", spell_as("bottled", "fire.courage"), spell_as("bottled", "air.tempest"))
    table.use("Dwarf", "Courage", "Dwarf")
    assert not table["Dwarf"].acted
    table.use("Dwarf", "Tempest", "Morvane")
    assert table["Dwarf"].acted


def test_a_sleeper_drinks_nothing(session):
    table = Table(session, SORCERER)
    table.give("Elf", "Potion of Strength")
    table.use("Morvane", "Sleep", "Elf", counts=(0,))
    with pytest.raises(Objection, match="Elf is asleep"):
        table.use("Elf", "Potion of Strength")


@pytest.mark.parametrize(("on_the_monsters_turn", "spells"), [(False, 0), (True, 1)])
def test_a_hero_who_has_acted_has_time_for_a_healing_spell_only_on_the_monsters_turn(
    session, on_the_monsters_turn, spells
):
    table = Table(session, "Gargoyle")
    table.attack("Wizard", "Gargoyle 1", 0)
    if on_the_monsters_turn:
        table.attack("Gargoyle 1", "Wizard", 0)
    table.wound(Wizard=4)
    assert len(rescues(table.quest, table["Wizard"].figure)) == spells


def test_a_firestorm_is_guessed_to_stay_in_its_room(session):
    table = Table(session, SORCERER, "Orc")
    table.happens(MonsterArrived(monster=monster(CATALOG, "Goblin", (3, 3), area="A")))
    caster = table["Morvane"].figure
    storm = next(one for one in usables(table.quest, caster) if one.name == "Firestorm")
    guessed = {figure.name for figure in likely_targets(table.quest, caster, storm)}
    assert table["Goblin 1"].body and guessed == {"Barbarian", "Dwarf", "Elf", "Wizard", "Orc"}


def test_a_spell_on_a_hero_who_has_acted_waits_for_the_next_turn(session):
    table = Table(session, "Gargoyle")
    table.attack("Elf", "Gargoyle 1", 0)
    table.use("Wizard", "Veil of Mist", "Elf")
    table.end_round()
    assert table["Elf"].conditions == ("Veil of Mist",)


def test_a_lost_turn_loses_its_mind_roll(session):
    spells = tuple(CATALOG.skills[id] for id in ("water.sleep", "air.tempest"))
    table = Table(session, SORCERER, heroes=[fighter(name, skills=spells) for name in "AB"])
    table.use("A", "Sleep", "Morvane", counts=(0,))
    table.use("B", "Tempest", "Morvane")
    table.end_round()
    assert table["Morvane"].conditions == ("asleep",)
    table.end_round(1)
    assert table["Morvane"].conditions == ()


@pytest.mark.parametrize(("face", "lost"), [(SKULL, 0), (WHITE_SHIELD, 0), (BLACK_SHIELD, 1)])
def test_disarming_takes_a_round_and_the_dwarf_fails_only_on_a_black_shield(session, face, lost):
    table = with_traps_found(session)
    first = table.round
    table.attempt("disarm", "Dwarf", "pit", face)
    assert (table.lost("Dwarf"), table.round) == (lost, first + 1)


@pytest.mark.parametrize("kit", ["Tool Kit", "Bandolier"])
def test_a_tool_kit_lets_another_hero_disarm(session, kit):
    table = with_traps_found(session)
    with pytest.raises(Objection, match="no tool kit"):
        table.attempt("disarm", "Elf", "pit")
    table.give("Elf", kit)
    table.attempt("disarm", "Elf", "pit", WHITE_SHIELD)
    assert (table.quest.play.spent.keys(), table.lost("Elf")) == ({"pit"}, 0)


@pytest.mark.parametrize(("face", "is_over"), [(SKULL, True), (WHITE_SHIELD, False)])
def test_a_spear_ends_the_turn_only_if_it_wounds(session, face, is_over):
    table = Table(session, "Orc", trap("spear"))
    table.attempt("spring", "Elf", "spear", face)
    assert table["Elf"].acted == is_over


@pytest.mark.parametrize(("climbs", "dice", "left"), [("1", 2, ()), ("0", 1, ("in a pit",))])
def test_a_hero_is_in_a_pit_until_he_climbs_out(session, climbs, dice, left):
    table = Table(session, "Orc")
    table.attempt("spring", "Elf", "pit")
    table.end_round()
    table.end_round()
    assert table["Elf"].conditions == ("in a pit",)
    strike = Strike(attacker="hero Elf", defender="m0", counts={"attacks": 0})
    blow = partial(fighting.fight, tried=strike)
    with pytest.raises(Unanswered) as asked:
        session.do(blow, answers=Answers({}, thrown_by="players"))
    assert [option.value for option in asked.value.question.options] == ["1", "0"]
    session.do(blow, answers=Answers({"climbs": climbs}, thrown_by="players"))
    (deed,) = table.quest.play.deeds.last(1)
    assert [one.dice for one in deed.outcomes if isinstance(one, Threw)] == [dice]
    assert table["Elf"].conditions == left


def test_between_fights_a_pit_holds_nobody_and_takes_no_turn(session):
    table = Table(session)
    table.attempt("spring", "Elf", "pit")
    assert (table.lost("Elf"), table["Elf"].conditions, table["Elf"].acted) == (1, (), False)


def test_an_open_pit_can_be_jumped_but_not_disarmed(session):
    table = Table(session)
    table.attempt("spring", "Elf", "pit")
    table.attempt("jump", "Dwarf", "pit", WHITE_SHIELD)
    assert table.lost("Dwarf") == 0
    with pytest.raises(Objection, match="no longer armed"):
        table.attempt("disarm", "Dwarf", "pit")


def test_a_trapped_chest_cannot_be_jumped(session):
    table = with_traps_found(session, trap("chest"))
    with pytest.raises(Objection, match="cannot be jumped"):
        table.attempt("jump", "Elf", "chest")
