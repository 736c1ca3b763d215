"""What a run of a battle is given, and what is kept of it."""

from gmscreen.battle.results import Results, Simulated
from gmscreen.battle.setup import ENGINE_VERSION, Battle
from gmscreen.rolling.chance import fresh_seed


def seed_for(battle: Battle) -> int:
    """The seed that the controls fix, else a fresh one."""
    seed = battle.controls.seed
    return fresh_seed() if seed is None else seed


def run_of(battle: Battle, seed: int, results: Results) -> Simulated:
    """The record of some fights that this version fought."""
    return Simulated(battle=battle, seed=seed, results=results, engine=ENGINE_VERSION)


def can_be_retold(run: Simulated) -> bool:
    """Whether this version fights a run's fights as they went, so that its log can be told."""
    return run.engine == ENGINE_VERSION
