"""Runs: repeatable, cancellable and within their limits."""

from collections import Counter

import pytest

from gmscreen.base.errors import GmError
from gmscreen.base.shares import percent
from gmscreen.battle.commentary import Narrator
from gmscreen.battle.engine import Run, simulate
from gmscreen.battle.results import Results
from gmscreen.battle.setup import ENGINE_VERSION
from gmscreen.catalog.fighter import fighter_of
from gmscreen.session.game_data import shipped_catalog
from tests.battle.baseline import SCENARIOS, battle_in
from tests.battle.cards import battle, card, fighter, modifier

PARTY = battle_in(SCENARIOS[2])
UNUSUAL = PARTY.but(
    controls=PARTY.controls.amended({"targeting": "random", "frontage": 2, "first_team": 2})
)


@pytest.mark.parametrize("fought", [PARTY, UNUSUAL])
def test_threads_do_not_matter(fought):
    one, *others = (simulate(fought, 5, 20_001, threads) for threads in (1, 2, 7))
    assert others == [one, one]
    assert simulate(fought, 6, 20_001) != one


@pytest.mark.parametrize("fought", [PARTY, UNUSUAL])
def test_a_fight_told_alone_is_the_fight_of_the_batch(fought):
    narrator = Narrator(fought, 5)
    fights = [narrator.tell(number) for number in reversed(range(40))][::-1]
    for count in range(1, 41):
        told, batch = fights[:count], simulate(fought, 5, count)
        assert batch.wins == tuple(sum(fight.winner == team for fight in told) for team in (0, 1))
        assert batch.rounds == Counter(fight.rounds for fight in told)
        assert batch.body_lost == tuple(
            sum(who.body - fight.bodies[n] for fight in told)
            for n, who in enumerate(fought.fighters)
        )


def test_a_change_in_any_fight_needs_a_new_engine_version():
    pinned = [
        (results.wins, sum(results.body_lost))
        for results in (simulate(b, 1, 1000) for b in (PARTY, UNUSUAL))
    ]
    assert (ENGINE_VERSION, pinned) == (1, [((758, 242), 27824), ((976, 24), 19609)])


def test_a_cancelled_run_has_the_results_of_its_first_fights():
    run = Run(PARTY, 5, 10**9)
    for results in run.waves():
        if results.fights > 1000:
            run.cancel()
    assert results == simulate(PARTY, 5, results.fights)


def test_every_built_in_figure_fights_in_teams_of_128():
    catalog = shipped_catalog()
    team = [fighter_of(figure, catalog) for figure in [*catalog.combatants.values()] * 2][:128]
    results = simulate(battle(team, team, distance="long"), 1, 50)
    assert sum(results.wins) + results.draws == 50
    assert sum(results.deaths) >= 128 * sum(results.wins) > 0


@pytest.mark.parametrize(
    ("team", "message"),
    [
        ([], "Team 1 has nobody"),
        ([fighter("A")] * 129, "limit is 128"),
        ([fighter("A", skills=(card(modifier()),) * 65)], "limit is 64"),
        (
            [
                fighter(
                    "A",
                    skills=(card(modifier(attackBonus=100, stacking=True), consumesAction=False),),
                )
            ],
            "more than 1,000 dice",
        ),
    ],
)
def test_limits(team, message):
    with pytest.raises(GmError, match=message):
        simulate(battle(team, [fighter("Wall", 0, 100, 100)] * 100), 1, 1)


def test_wilson_intervals_and_percentages():
    results = Results(
        fights=100, wins=(0, 0), bereaved=(0, 0), rounds={1: 50, 3: 50}, deaths=(), body_lost=()
    )
    assert results.share(10) == pytest.approx((0.1, 0.05523, 0.17437), abs=1e-5)
    assert (results.mean_rounds, results.rounds_deviation) == (2, 1)
    assert [percent(share) for share in (0, 1e-5, 0.392, 0.99999, 1)] == [
        "0.0%",
        "<0.1%",
        "39.2%",
        ">99.9%",
        "100.0%",
    ]
