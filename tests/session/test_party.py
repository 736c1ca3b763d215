import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations

import pytest

from gmscreen.base.errors import GmError, Objection
from gmscreen.catalog.loadout import clash
from gmscreen.heroes.items import item_of
from gmscreen.heroes.outfitting import readying
from gmscreen.heroes.seating import Seat
from gmscreen.quest.play.events import Attempt, Use
from gmscreen.quest.scenario.parts import Find
from gmscreen.quest.views.scene import hero_sheets
from gmscreen.session.actions import fighting, party, party_and_teams, playing
from gmscreen.session.decisions import Decision
from tests.helpers import reopened, roll_quest


@pytest.fixture
def table(session):
    roll_quest(session, "8", 1)
    session.do(playing.start)
    return session


def hero(session, name):
    return session.state.quest.play.party.holder(name)


def held(session, who, name):
    return next(item for item in hero(session, who).inventory if item.name == name)


def in_use(session, who):
    return sorted(item.name for item in hero(session, who).inventory if item.readied)


def add(session, who, *things):
    for thing in things:
        entry = session.do(partial(party.add, who=who, thing=thing))
    return entry.label


def choose(session, seats, insist=False):
    return session.do(partial(party.choose, seats=seats), insist)


def seats(session):
    return party.present_seats(session.context())


def test_a_party_chosen_before_play_is_the_one_that_sets_out(session):
    roll_quest(session, "8", 1)
    choose(session, [Seat("knight", "Kay"), Seat("elf", "Ela", ("fire",)), Seat("knight", "Kay")])
    session.do(playing.start)
    first, elf, second, purse = hero_sheets(reopened(session).quest).values()
    assert (first.name, first.defend, second.name) == ("Kay 1", 3, "Kay 2")
    assert sorted(elf.spells_left) == ["Ball of Flame", "Courage", "Fire of Wrath"]
    assert not purse.full


@pytest.mark.parametrize("count", [0, 7])
def test_a_party_has_one_to_six_heroes(table, count):
    with pytest.raises(GmError, match="1 to 6"):
        choose(table, [Seat("dwarf", "Dwarf")] * count, insist=True)


@pytest.mark.parametrize(
    ("groups", "why"),
    [(("fire",), "Elf and Wizard would share the Fire"), (("earth", "air"), "only 1 spell group")],
)
def test_spell_groups_against_the_rules_need_insisting(table, groups, why):
    wanted = seats(table)
    wanted[2] = wanted[2]._replace(groups=groups)
    with pytest.raises(Objection, match=why):
        choose(table, wanted)
    choose(table, wanted, insist=True)
    assert seats(table) == wanted


def test_a_hero_who_stays_or_returns_is_the_same_person(table):
    add(table, "Barbarian", "Battle Axe", "Potion of Healing")
    table.do(partial(party.add, who="Barbarian", gold=30))
    table.do(partial(playing.change_body, id="Barbarian", change=-3))
    before = hero(table, "Barbarian")
    barbarian, *others = seats(table)
    choose(table, [*others, barbarian._replace(name="Sigmar")])
    assert hero(table, "Sigmar") == before.but(name="Sigmar")

    with pytest.raises(Objection, match="Sigmar would leave"):
        choose(table, others)
    choose(table, others, insist=True)
    choose(table, [*others, Seat("barbarian", "Barbarian")])
    assert hero(table, "Barbarian") == before
    assert table.state.quest.play.body(before) == 5


def test_another_kind_of_hero_under_the_same_name_is_someone_else(table):
    add(table, "Dwarf", "Helmet")
    wanted = seats(table)
    wanted[1] = wanted[1]._replace(template="knight")
    choose(table, wanted, insist=True)
    assert in_use(table, "Dwarf") == ["Shield", "Shortsword"]


def test_gear_that_is_put_away_survives_a_trip_to_the_teams_tab(table):
    add(table, "Barbarian", "Battle Axe")
    before = hero(table, "Barbarian")
    table.do(party_and_teams.party_to_team)
    table.do(party_and_teams.team_to_party)
    assert Counter(hero(table, "Barbarian").inventory) == Counter(before.inventory)


@pytest.mark.parametrize(
    ("who", "things", "expected"),
    [
        ("Dwarf", ["Helmet", "Helmet"], ["Helmet", "Shortsword"]),
        ("Dwarf", ["Spirit Blade"], ["Spirit Blade"]),
        ("Dwarf", ["Crossbow"], ["Crossbow", "Shortsword"]),
        ("Dwarf", ["Dagger"], ["Shortsword"]),
        ("Dwarf", ["Plate Mail"], ["Shortsword"]),
        ("Dwarf", ["Shield", "Battle Axe"], ["Shield", "Shortsword"]),
        ("Dwarf", ["Wizard's Cloak"], ["Shortsword"]),
        ("Dwarf", ["Potion of Healing", "Sleep", "A brass key"], ["Shortsword"]),
        ("Barbarian", ["Spirit Blade"], ["Spirit Blade"]),
        ("Wizard", ["Broadsword", "Wizard's Cloak"], ["Dagger", "Wizard's Cloak"]),
    ],
)
def test_a_gain_is_equipped_only_when_that_is_plainly_good(table, who, things, expected):
    add(table, who, *things)
    assert in_use(table, who) == expected


def test_equipping_swaps_out_what_takes_or_blocks_the_slot(table):
    assert add(table, "Dwarf", "Shield") == "Dwarf gains Shield. Dwarf equips the Shield."
    add(table, "Dwarf", "Battle Axe")
    axe = held(table, "Dwarf", "Battle Axe")
    expected = readying(hero(table, "Dwarf"), axe)
    entry = table.do(partial(party.equip, who="Dwarf", item=axe))
    assert entry.label == "Dwarf equips the Battle Axe in place of the Shortsword and Shield."
    assert hero(table, "Dwarf") == expected
    sheet = hero_sheets(table.state.quest)[expected.id]
    assert (sheet.attack, sheet.defend) == (4, 2)


def test_a_class_rule_yields_to_the_gm_but_a_potion_is_never_equipped(table):
    add(table, "Wizard", "Helmet", "Potion of Healing")
    wear = partial(party.equip, who="Wizard", item=held(table, "Wizard", "Helmet"))
    with pytest.raises(Objection, match="Wizard cannot use the Helmet"):
        table.do(wear)
    table.do(wear, True)
    assert in_use(table, "Wizard") == ["Dagger", "Helmet"]
    potion = held(table, "Wizard", "Potion of Healing")
    with pytest.raises(GmError, match="nothing to wear or wield"):
        table.do(partial(party.equip, who="Wizard", item=potion), True)


def wealth(session):
    company = session.state.quest.play.party
    names = Counter(item.name for holder in company.holders for item in holder.inventory)
    return company.gold, names


@pytest.mark.parametrize("seed", range(4))
def test_nothing_is_made_or_lost_by_handing_things_round(table, seed):
    rng = random.Random(seed)
    add(table, "", "Shield", "Shield", "Battle Axe", "Staff", "Plate Mail", "Bracers", "Dagger")
    table.do(partial(party.add, who="Elf", gold=100))
    before = wealth(table)
    for _ in range(60):
        company = table.state.quest.play.party
        giver, taker = rng.choices([*company.heroes, company.common], k=2)
        actions = [
            partial(party.give_gold, who=giver.id, gold=rng.randint(-5, 60), to=taker.id),
            partial(party.choose, seats=rng.sample(seats(table), 4)),
        ]
        for item in giver.inventory:
            actions.append(partial(party.give, who=giver.id, item=item, to=taker.id))
            change = party.put_away if item.readied else party.equip
            actions.append(partial(change, who=giver.id, item=item))
        with suppress(GmError):
            table.do(rng.choice(actions), True)
        assert wealth(table) == before
        for holder in table.state.quest.play.party.holders:
            worn = [item.gear for item in holder.inventory if item.readied]
            assert holder.gold >= 0
            assert not any(clash(*pair) for pair in combinations(worn, 2))
    assert reopened(table).quest.play.party == table.state.quest.play.party


def test_giving_up_a_last_point_of_body_asks_first(table):
    add(table, "Wizard", "Ring of Fortitude")
    table.do(partial(playing.change_body, id="Wizard", change=-4))
    ring = held(table, "Wizard", "Ring of Fortitude")
    with pytest.raises(Objection, match="leaves Wizard with no Body"):
        table.do(partial(party.give, who="Wizard", item=ring, to="Elf"))


def test_a_cast_spell_is_spent_on_one_sheet_and_in_force_on_another(table):
    elf = hero(table, "Elf")
    dwarf = hero(table, "Dwarf")
    spell = table.context().catalog.card("Rock Skin")
    cast = Use(user=elf.id, card=f"spell {spell.id}", targets=(dwarf.id,))
    table.do(partial(fighting.fight, tried=cast))
    sheets = hero_sheets(table.state.quest)
    assert [known.name for known in sheets[elf.id].spells if known.spent] == ["Rock Skin"]
    assert (sheets[dwarf.id].defend, sheets[dwarf.id].effects) == (3, ("Rock Skin",))


def test_a_finder_wields_a_better_weapon_at_once(table):
    quest = table.state.quest
    area = quest.board.area[quest.play.here]
    blade = Find(id="blade", item=item_of(table.context().catalog.card("Spirit Blade")))
    rooms = {**quest.scenario.rooms, area: quest.scenario.rooms[area].but(finds=(blade,))}
    later = replace(quest, scenario=replace(quest.scenario, rooms=rooms))
    table.do(lambda context: Decision("quest", "Hid a blade", quest.difference(later)))
    search = Attempt(what="treasure", hero=hero(table, "Elf").id, square=quest.play.here)
    entry = table.do(partial(playing.attempt, tried=search))
    assert "Elf equips the Spirit Blade in place of the Shortsword." in entry.label
    assert in_use(table, "Elf") == ["Spirit Blade"]
