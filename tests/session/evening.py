"""A GM who does anything at all, at random."""

import random
import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path

from gmscreen.base.errors import GmError
from gmscreen.base.files import home
from gmscreen.battle.engine import simulate
from gmscreen.battle.results import Simulated
from gmscreen.battle.setup import ENGINE_VERSION
from gmscreen.quest.play.events import Attempt, EndRound, Strike, Use
from gmscreen.quest.play.figures import roster
from gmscreen.quest.play.newcomers import allies_met
from gmscreen.quest.play.sight import monsters_met, ways_on
from gmscreen.quest.play.usables import targets, usables
from gmscreen.rolling.overrides import Reroll
from gmscreen.session.actions import (
    dungeon_fights,
    dungeons,
    fighting,
    overriding,
    party_and_teams,
    playing,
    quests,
    teams,
    tray,
    warriors,
)
from gmscreen.session.history import runs


def fights(rng, quest):
    figures = [entrant.figure for entrant in roster(quest)]
    actor = rng.choice(figures)
    counts = {"climbs": rng.randrange(2)} if quest.play.conditions_of(actor, "in_pit") else {}
    yield EndRound()
    yield Strike(attacker=actor.id, defender=rng.choice(figures).id, counts=counts)
    for usable in usables(quest, actor):
        ids = [figure.id for figure in targets(quest, actor, usable)]
        chosen = tuple(rng.sample(ids, min(1, len(ids))))
        yield Use(user=actor.id, card=usable.ref, targets=chosen, counts=counts)


def deed_in_quest(rng, quest):
    """Some action of play, whether or not the rules allow it."""
    if not quest.play.started:
        return playing.start
    square, hero = rng.choice(sorted(quest.play.revealed)), rng.choice(quest.play.heroes).name
    ways = [
        partial(playing.go_through, id=way.id)
        for way in ways_on(quest.board, quest.scenario, quest.play)
    ]
    figures = [
        hero,
        *(monster.id for monster in monsters_met(quest.board, quest.scenario, quest.play)),
    ]
    traps = [
        partial(
            playing.attempt,
            tried=Attempt(what=what, hero=hero, square=trap.squares[0], trap=trap.id),
        )
        for trap in quest.scenario.of_kind("trap")
        if trap.squares[0] in quest.play.revealed
        for what in ("spring", "disarm", "jump")
    ]
    kinds = [
        ways,
        ways,
        traps,
        [partial(playing.search, square=square, what=what) for what in ("traps", "secret doors")],
        [partial(playing.attempt, tried=Attempt(what="treasure", hero=hero, square=square))],
        [partial(playing.change_body, id=id, change=rng.choice((-2, -1, 1))) for id in figures],
        [partial(playing.join, id=ally.id) for ally in allies_met(quest)],
        [
            partial(playing.summon, square=square),
            partial(playing.change_purse, hero=hero, gold=5),
            playing.mark_goal,
        ],
        [partial(fighting.fight, tried=tried) for tried in fights(rng, quest)],
        [partial(tray.roll, what=what) for what in ("2d6", "3cd", "heroquest.favors")],
    ]
    return rng.choice(rng.choice([kind for kind in kinds if kind]))


def play_some(session, rng, count):
    for _ in range(count):
        with suppress(GmError):
            session.do(deed_in_quest(rng, session.state.quest), insist=rng.random() < 0.5)


def whole_evening(session, seed=1):
    """Something of everything."""
    rng = random.Random(seed)
    for _ in range(5):
        session.do(quests.advance)
    session.do(partial(overriding.override, change=Reroll("quest/size")))
    session.do(partial(quests.advance, stride="all"))
    play_some(session, rng, 25)
    session.undo()
    session.do(partial(tray.note, text="Þórr ☠ owes\n5 gold", address="quest/size"))
    session.do(partial(tray.show, address=session.do(partial(tray.roll, what="3cd")).focus))
    session.do(partial(dungeons.new, length="short", explored=True))
    session.do(partial(dungeons.power_phase, tile=1))
    session.do(partial(dungeons.wound, id=next(iter(session.state.dungeon.monsters)), change=-99))
    session.do(dungeon_fights.monsters_phase)
    session.do(partial(warriors.add, who="elf", thing="Spear", gold=20))
    session.do(dungeon_fights.finish, insist=True)
    session.do(partial(teams.muster, team=0, text="elf, wizard"))
    pack = shutil.copy(Path(__file__).parents[1] / "fixtures" / "pack.json", home())
    session.do(partial(teams.add_pack, path=Path(pack)))
    session.do(partial(teams.set_controls, changes={"distance": "short", "seed": 3}))
    session.do(party_and_teams.team_to_party, insist=True)
    battle = session.state.teams.battle
    runs.record(
        session,
        Simulated(battle=battle, seed=3, results=simulate(battle, 3, 100), engine=ENGINE_VERSION),
    )
    session.return_to(9)
    session.undo()
