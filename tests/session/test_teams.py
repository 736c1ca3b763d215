"""Building teams, and their link with the quest."""

import random
from contextlib import suppress
from functools import partial

import pytest

from gmscreen.base.errors import GmError, Objection
from gmscreen.battle.engine import simulate
from gmscreen.battle.results import Simulated
from gmscreen.catalog.outfitting import toggle_equipment, with_fields
from gmscreen.quest.playtest.setup import setup_of
from gmscreen.rolling.tree import within
from gmscreen.session.actions import (
    overriding,
    party_and_teams,
    playing,
    quests,
    room_monsters,
    teams,
    tuning,
)
from gmscreen.session.history import runs
from gmscreen.session.line_ups import as_living_team, monsters_now
from gmscreen.session.playtesting import ROOM_BANDS, at_the_door, rate
from tests.catalog.packs import PIKE, pack
from tests.helpers import reopened, roll_quest


def roster(session, team):
    return [fighter.name for fighter in session.state.teams.battle.teams[team]]


def danger(session, letter):
    setup = setup_of(session.state.quest, session.catalog, session.game_data.library)
    return rate(at_the_door(setup, letter))


def reroll_toward(session, letter, band):
    found = tuning.search(session.context(), letter, band)
    return session.do(partial(tuning.keep_reroll, found=found))


def test_random_edits_fold_to_the_rosters_that_a_list_would_give(session):
    rng, lists = random.Random(1), [["Barbarian"], ["Orc"]]
    for _ in range(300):
        team = rng.randrange(2)
        names, place, name = (
            lists[team],
            rng.randrange(len(lists[team]) + 1),
            rng.choice(["Elf", "Orc", "Mummy"]),
        )
        with suppress(GmError):
            match rng.randrange(4):
                case 0:
                    session.do(partial(teams.muster, team=team, text=name))
                    names.append(name)
                case 1:
                    session.do(partial(teams.duplicate, team=team, place=place))
                    names.insert(place, names[place])
                case 2:
                    session.do(partial(teams.remove, team=team, place=place))
                    del names[place]
                case 3:
                    session.do(partial(teams.shift, team=team, place=place, step=-1))
                    names.insert(place - 1, names.pop(place))
            assert [roster(session, 0), roster(session, 1)] == lists
    assert reopened(session) == session.state


def test_a_piece_swaps_out_what_clashes_and_says_so(session):
    def wear(id, **options):
        change = partial(toggle_equipment, piece=session.catalog.equipment[id], **options)
        return session.do(partial(teams.edit, team=0, place=0, change=change)).label

    assert wear("armor.shield") == "Barbarian: gains Shield"
    assert wear("weapon.battle_axe") == "Barbarian: Battle Axe in place of Broadsword and Shield"
    assert wear("armor.shield", swap=False) == "Barbarian: gains Shield"


def test_a_pack_changes_the_cards_that_use_its_ids_but_not_a_saved_configuration(
    session, write, tmp_path
):
    teams.save(session.context(), saved := tmp_path / "before.json")
    session.do(
        partial(
            teams.add_pack,
            path=write("p.json", pack(equipment=[PIKE | {"id": "weapon.broadsword"}])),
        )
    )
    assert session.state.teams.battle.fighters[0].equipment[0].name == "Pike"
    session.do(partial(teams.load, path=saved))
    assert session.state.teams.battle.fighters[0].equipment[0].name == "Broadsword"


def test_the_quest_knows_the_figures_of_an_added_pack(session, write):
    session.do(partial(teams.add_pack, path=write("p.json", pack())))
    letter = next(iter(roll_quest(session).scenario.rooms))
    session.do(partial(room_monsters.set_monsters, area=letter, text="2 rangers"))
    assert [piece.stats.body for piece in monsters_now(session.state.quest, letter)].count(7) == 2


def test_a_finished_run_leaves_redo_alone(session):
    session.do(partial(teams.muster, team=1, text="goblin"))
    battle = session.state.teams.battle
    session.undo()
    run = Simulated(battle=battle, seed=1, results=simulate(battle, 1, 50), engine=1)
    entry = runs.record(session, run)
    session.redo()
    assert roster(session, 1) == ["Orc", "Goblin"]
    assert runs.run_at(session, entry) == run


def test_the_party_outlives_a_reset_and_goes_on_to_the_next_quest_healed(session):
    roll_quest(session)
    session.do(partial(teams.muster, team=0, text="2 elves"))
    session.do(party_and_teams.team_to_party)
    session.do(teams.reset)
    session.do(playing.start)
    session.do(partial(playing.change_body, id="Elf 2", change=-2))
    assert [(hero.name, hero.body) for hero in as_living_team(session.state.quest.play)][1:] == [
        ("Elf 1", 6),
        ("Elf 2", 4),
    ]
    assert [hero.body for hero in as_living_team(roll_quest(session).play)] == [8, 6, 6]


def test_copying_the_party_in_play_keeps_wounds_and_asks_before_dropping_anyone(session):
    roll_quest(session)
    session.do(playing.start)
    session.do(partial(playing.change_body, id="Barbarian", change=-3))
    session.do(
        partial(teams.edit, team=0, place=0, change=partial(with_fields, changes={"defense": "4"}))
    )
    with pytest.raises(Objection, match="Dwarf, Elf and Wizard would leave"):
        session.do(party_and_teams.team_to_party)
    session.do(party_and_teams.team_to_party, insist=True)
    (hero,) = as_living_team(session.state.quest.play)
    assert (hero.stats.defense, hero.body) == (4, 5)


def test_wounds_make_a_room_more_dangerous(session):
    session.do(partial(quests.new, size="22", stride="all", plain=True))
    letter = max(session.state.quest.scenario.rooms)
    session.do(partial(room_monsters.set_monsters, area=letter, text="4 orcs"))
    fresh = danger(session, letter)
    session.do(playing.start)
    session.do(partial(playing.change_body, id="Wizard", change=-3))
    assert danger(session, letter).death > fresh.death


@pytest.mark.parametrize("band", ROOM_BANDS)
def test_rerolling_toward_a_band_is_one_step_and_touches_one_room(session, band):
    before = roll_quest(session, "22")
    entry = reroll_toward(session, "K", band)
    assert danger(session, "K").band == band
    assert band in entry.label
    after = session.state.quest.tree.rolls
    kept = [
        at for at in before.tree.rolls if not within(at, "quest/room/K/content") and at in after
    ]
    assert all(after[at] == before.tree.rolls[at] for at in kept)
    session.undo()
    assert session.state.quest == before


def test_a_band_out_of_reach_keeps_the_nearest_and_says_so(session):
    roll_quest(session, "22")
    session.do(
        partial(
            teams.edit,
            team=0,
            place=0,
            change=partial(with_fields, changes={"body": "100", "attack": "9"}),
        )
    )
    session.do(party_and_teams.team_to_party)
    entry = reroll_toward(session, "K", "deadly")
    assert "200 tries gave nothing deadly; kept the nearest" in entry.label
    assert monsters_now(session.state.quest, "K")


def test_a_locked_room_is_not_rerolled(session):
    roll_quest(session, "22")
    session.do(partial(overriding.lock, address="quest/room/K"))
    with pytest.raises(GmError, match="locked"):
        reroll_toward(session, "K", "hard")


def test_found_potions_do_not_multiply_between_the_party_and_team_1(session):
    roll_quest(session)
    session.do(playing.start)
    session.do(partial(playing.change_purse, hero="Dwarf", gained="Potion of Healing"))
    for _ in range(2):
        session.do(party_and_teams.party_to_team)
        session.do(party_and_teams.team_to_party)
        assert [count for _, count in as_living_team(session.state.quest.play)[1].items] == [1]
