"""Traits, the turn, spells and traps, with chosen dice."""

from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

from gmscreen.base.errors import Objection
from gmscreen.dungeon import foes, scores
from gmscreen.dungeon.play import magic, monster_attacks, phases, warrior_attacks
from gmscreen.dungeon.play.kit import hazard, kit
from gmscreen.dungeon.play.monster_attacks import Order
from gmscreen.dungeon.play.monster_profiles import trait_facts
from gmscreen.dungeon.tile_key import profile_line
from gmscreen.rolling.overrides import Pick
from gmscreen.session.actions import dungeon_fights, dungeons
from gmscreen.session.game_data import shipped_library
from tests.dungeon.fights import facing, with_dice
from tests.helpers import override, reopened, told
from tests.session.test_dungeons import first_tile


def blow(by, target):
    return partial(warrior_attacks.strike, by=by, target=target)


def lost(dungeon):
    return {
        id: one.wounds - one.left for id, one in dungeon.warriors.items() if one.left < one.wounds
    }


def test_the_killer_is_paid_and_swings_on_after_a_death_blow(session):
    dungeon = facing(session, "3 Orc")
    first, second, _ = dungeon.monsters
    dungeon = with_dice(dungeon, blow("elf", first), 3, 4)
    assert (dungeon.warriors["elf"].gold, scores.common_gold(dungeon)) == (55, 0)
    dungeon = with_dice(dungeon, blow("elf", second), 3, 3)
    assert dungeon.monsters[second].left == 1
    with pytest.raises(AssertionError, match="no attack left"):
        with_dice(dungeon, blow("elf", second))


def test_a_monster_that_is_healed_and_slain_again_pays_once(session):
    first, _ = facing(session, "2 Orc").monsters
    strike = told(partial(dungeon_fights.strike, by="elf", target=first), hit="6", damage="6")
    for action in (strike, partial(dungeons.wound, id=first, change=3), strike):
        session.do(action)
    assert reopened(session).warriors["elf"].gold == scores.gold(session.state.dungeon) == 55


def test_fear_is_tested_once_and_lasts_the_fight(session):
    dungeon = facing(session, "Zombie")
    (zombie,) = dungeon.monsters
    dungeon = with_dice(dungeon, blow("elf", zombie), 2, 3)
    assert dungeon.monsters[zombie].left == 5
    dungeon = with_dice(with_dice(dungeon, phases.end_turn), blow("elf", zombie), 4, 6)
    assert not dungeon.living and not dungeon.turn.conditions


def test_the_barbarian_goes_berserk_and_the_dwarf_trips(session):
    dungeon = facing(session, "Black Orc")
    (orc,) = dungeon.monsters.values()
    dungeon = with_dice(dungeon, blow("barbarian", orc.id), 6, 1)
    assert warrior_attacks.attacks_left(dungeon.warriors["barbarian"], dungeon.turn) == 1
    dungeon = with_dice(dungeon, blow("dwarf", orc.id), 6, 1, 1)
    assert monster_attacks.needed_against(orc.group, dungeon.warriors["dwarf"], dungeon.turn) == 2


def test_a_users_traits_are_applied(session, write):
    stats = "stats = { W = 20, WS = 1, T = 1 }\ntraits = 'Ignore Pain 3; Terror 9; Gaze'"
    write("home/tables/own.toml", f"[[profile]]\nname = 'Lurker'\n{stats}")
    dungeon = facing(session, "Lurker")
    (lurker,) = dungeon.monsters.values()
    assert with_dice(dungeon, blow("elf", lurker.id), 6, 3).monsters[lurker.id].left == 20
    assert with_dice(dungeon, blow("elf", lurker.id), 6, 4, 6).monsters[lurker.id].left == 15
    assert trait_facts(lurker.group)[-1] == ("Left to you", "Gaze")


def test_a_web_holds_until_it_is_broken(session):
    dungeon = facing(session, "2 Giant Spider")
    orders = [Order(id, "wizard") for id in dungeon.monsters]
    dungeon = with_dice(dungeon, partial(monster_attacks.monsters_phase, orders=orders), 4, 6)
    assert lost(dungeon) == {"wizard": 3}
    spider = orders[0].monster
    assert "webbed" in with_dice(dungeon, blow("wizard", spider), 3).turn.states("wizard")
    assert not with_dice(dungeon, blow("wizard", spider), 4, 1).turn.states("wizard")


def test_snotlings_ambush_as_mobs_and_still_have_their_phase(session):
    dungeon = facing(session, "3 Snotling", "Orc")
    snotlings = [monster.id for monster in foes.ambushers(dungeon)]
    assert len(snotlings) == 3
    with pytest.raises(AssertionError, match="ambush"):
        with_dice(dungeon, blow("elf", snotlings[0]))
    orders = [Order(id, "wizard") for id in snotlings]
    dungeon = with_dice(dungeon, partial(monster_attacks.monsters_phase, orders=orders), 2, 5)
    assert lost(dungeon) == {"wizard": 5 + 3 - 3}
    assert phases.phase(dungeon) == "Warriors" and len(monster_attacks.shared_out(dungeon)) == 4


@pytest.mark.parametrize("count", [1, 4, 7, 16, 40])
def test_those_with_a_square_are_shared_evenly_and_keep_their_foes(session, count):
    orders = monster_attacks.shared_out(facing(session, f"{count} Goblin Netter"))
    loads = Counter(order.target for order in orders)
    assert len(orders) == min(count, 16)
    assert max(loads.values()) - min(loads[id] for id in session.state.warriors) <= 1
    session.do(dungeon_fights.monsters_phase)
    assert monster_attacks.shared_out(session.state.dungeon) == orders


def test_at_the_turns_end_trolls_regenerate_and_ghouls_break(session):
    troll, *ghouls = facing(session, "Troll", "3 Ghoul").monsters
    session.do(partial(dungeons.wound, id=troll, change=-20))
    assert with_dice(session.state.dungeon, phases.end_turn, 3, 4).monsters[troll].left == 17
    session.do(partial(dungeons.wound, id=ghouls[0], change=-20))
    assert len(with_dice(session.state.dungeon, phases.end_turn, 1, 1, 1).living[1]) == 3
    fled = with_dice(session.state.dungeon, phases.end_turn, 1, 1, 2)
    assert (len(fled.living[1]), scores.gold(fled)) == (1, 80)


def test_a_warrior_at_0_has_the_rest_of_the_turn(session):
    facing(session, "Orc")
    for id in ("elf", "dwarf"):
        session.do(partial(dungeons.wound, id=id, change=-99))
    potion = session.state.warriors["elf"].items[-1]
    session.do(partial(dungeon_fights.cast, by="elf", what=potion, targets=["elf"]))
    next_turn = partial(dungeons.power_phase, tile=1)
    with pytest.raises(Objection, match="At 0 Wounds, Dwarf will die"):
        session.do(next_turn)
    session.do(next_turn, insist=True)
    party = session.state.warriors
    assert [id for id, warrior in party.items() if warrior.dead] == ["dwarf"]
    assert party["elf"].left == party["elf"].wounds and potion not in party["elf"].items
    assert "dwarf" not in [
        order.target for order in monster_attacks.shared_out(session.state.dungeon)
    ]


def test_spells_spend_the_turns_power_and_then_the_spare(session):
    facing(session, "3 Skaven Clanrat")
    session.do(partial(dungeons.power_phase, tile=1))
    override(session, Pick("dungeon/power/1", 4), insist=True)
    dungeon = session.state.dungeon
    wizard = dungeon.warriors["wizard"].but(reserve=3)
    dungeon = replace(dungeon, warriors={**dungeon.warriors, "wizard": wizard})
    rats = list(dungeon.monsters)
    fireball = partial(magic.cast, by="wizard", spell=kit().spell["fireball"], targets=rats)
    dungeon = with_dice(dungeon, fireball, 6, 5, 2)
    assert [dungeon.monsters[id].left for id in rats] == [0, 1, 3]
    wizard = dungeon.warriors["wizard"]
    assert (phases.power_left(dungeon), wizard.reserve, wizard.gold) == (0, 2, 40)
    with pytest.raises(AssertionError, match="costs 5 Power"):
        with_dice(dungeon, fireball)


def sprung(session, picks, *faces):
    changes = [(f"/contents/1/trap{path}", total) for path, total in picks]
    dungeon = first_tile(session, ("/contents/1", 1), *changes)
    (trap,) = scores.unsettled(dungeon, 1)
    return with_dice(dungeon, partial(magic.spring, trap=trap, victim="dwarf"), *faces)


def test_a_poisoned_dart_is_worse_than_a_plain_one(session):
    plain = sprung(session, [("", 7), ("/poison", 4)], 3)
    poisoned = sprung(session, [("", 7), ("/poison", 5)], 3)
    for _ in range(4):
        plain, poisoned = with_dice(plain, phases.end_turn), with_dice(poisoned, phases.end_turn)
    assert (lost(plain), lost(poisoned)) == ({"dwarf": 3}, {"dwarf": 6})


@pytest.mark.parametrize(
    "gas", [[("", 11), ("/kind", 1)], [("", 10), ("/kind", 4), ("/kind/kind", 1)]]
)
def test_sleeping_gas_does_no_wounds(session, gas):
    dungeon = sprung(session, gas)
    assert not lost(dungeon) and dungeon.turn.states("dwarf") == {"asleep"}


def test_a_spear_trap_is_stopped_by_toughness_and_armour(session):
    assert lost(sprung(session, [("", 6), ("/kind", 1)], 4, 5)) == {"dwarf": 4}


def test_every_trap_has_a_harm_and_every_hazard_a_trap():
    library = shipped_library()

    def hazards(row):
        below = [library[call.split()[0]].rows for call in row.roll]
        return [
            *row.gives.get("hazard", ()),
            *(id for rows in below for one in rows for id in hazards(one)),
        ]

    named = [hazards(row) for row in library["warhammer_quest.traps"].rows]
    assert all(named) and all(hazard(id) for ids in named for id in ids)
    assert {id for ids in named for id in ids} == {*kit().hazard, *kit().spell}


def test_special_stats_are_spelled_out(session):
    spider, flamer = facing(session, "Giant Spider", "Flamer of Tzeentch").monsters.values()
    assert profile_line(spider.group) == (
        "W1 M6 WS2 T2 A1 Gold 15. Special Strength and Damage. Web (1D3)"
    )
    assert "Special Attacks and Damage" in profile_line(flamer.group)
