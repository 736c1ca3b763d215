"""A run's counts as chances."""

from gmscreen.battle.results import Results

ODDS_FIGHTS = 10_000
"""How many fights a quick estimate rests on."""
FEWEST_TRUSTED = 1000
"""With fewer fights than this, an estimate is not worth showing."""


def chance_to_win(results: Results, team: int) -> float:
    """The share of the fights that a team won."""
    return results.wins[team] / results.fights


def chance_of_draw(results: Results) -> float:
    """The share of the fights that nobody won."""
    return results.draws / results.fights


def chances_to_die(results: Results, figures: range) -> list[float]:
    """For each of some figures, the share of the fights in which it died."""
    return [results.deaths[figure] / results.fights for figure in figures]
