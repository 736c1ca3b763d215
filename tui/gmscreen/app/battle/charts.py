"""A run's results as a table and as charts."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from gmscreen.app.widgets.spans import Par, par
from gmscreen.base.shares import percent
from gmscreen.battle.results import Results
from gmscreen.battle.setup import Battle
from gmscreen.catalog.catalog import Catalog
from gmscreen.formats.results import FOOTNOTE, lineup, summary, table
from gmscreen.formats.studies import bar

MAX_LABEL = 16
MAX_ROUND_BARS = 10


class _Share(NamedTuple):
    """One bar of a chart."""

    label: str
    share: float
    ink: str


def results_pars(battle: Battle, results: Results, who: Sequence[Par]) -> list[Par]:
    """The table, charts of wins, rounds and deaths, and then who fought."""
    lengths = _lengths(results)
    return [
        *_table(battle, results),
        *map(par, summary(results)),
        *_chart("Wins", _wins(results)),
        *_chart("Rounds", lengths, scale=max(one.share for one in lengths)),
        *_chart("Deaths", _deaths(battle, results)),
        par(),
        *who,
        par(),
        par(FOOTNOTE, "muted"),
    ]


def lineup_pars(battle: Battle, catalog: Catalog) -> list[Par]:
    """Exactly who fought, and what the fights left out."""
    pars = []
    for heading, lines in lineup(battle, catalog):
        pars.append(par(heading, "title"))
        pars += (Par([(f" {line}", "")], hang=3) for line in lines)
    return pars


def _table(battle: Battle, results: Results) -> list[Par]:
    lines = []
    for row, (name, *cells) in table(battle, results, MAX_LABEL):
        figures = "".join(cells).rstrip()
        if row is None:
            spans = [(name + figures, "muted")]
        elif row.wins:
            spans = [(name, f"team{row.team + 1}"), (figures, "strong")]
        else:
            spans = [(name + figures, "")]
        lines.append(Par(spans, wrap=False))
    return lines


def _chart(title: str, bars: Sequence[_Share], scale: float = 1) -> list[Par]:
    """Bars under a title. A share of `scale` fills its bar."""
    width = min(MAX_LABEL, max(cell_len(one.label) for one in bars))
    lines = [par(), par(title, "title")]
    for label, share, ink in bars:
        caption = f"{set_cell_size(label, width)} {percent(share):>6} "
        lines.append(Par([(caption, ""), (bar(share / scale), ink)], wrap=False))
    return lines


def _wins(results: Results) -> list[_Share]:
    bars = [
        _Share(f"Team {team}", count / results.fights, f"team{team}")
        for team, count in enumerate(results.wins, 1)
    ]
    return [*bars, _Share("Draw", results.draws / results.fights, "muted")]


def _deaths(battle: Battle, results: Results) -> list[_Share]:
    names = battle.names
    bars = []
    for team in (0, 1):
        for figure in battle.members(team):
            share = results.deaths[figure] / results.fights
            bars.append(_Share(names[figure], share, f"team{team + 1}"))
    return bars


def _lengths(results: Results) -> list[_Share]:
    """The fights by their rounds, in equal bins. The last takes in the longest one in a hundred."""
    first = min(results.rounds)
    last = _rounds_within(results, 0.99)
    width = (last - first) // MAX_ROUND_BARS + 1
    starts = range(first, last + 1, width)
    bins = Counter[int]()
    for rounds, count in results.rounds.items():
        index = min((rounds - first) // width, len(starts) - 1)
        bins[starts[index]] += count
    bars = []
    for start in starts:
        end = start + width - 1
        if start == starts[-1] and max(results.rounds) > end:
            label = f"{start}+"
        elif width > 1:
            label = f"{start}-{end}"
        else:
            label = str(start)
        bars.append(_Share(label, bins[start] / results.fights, "title"))
    return bars


def _rounds_within(results: Results, share: float) -> int:
    """The fewest rounds in which some share of the fights were over."""
    over = 0
    for rounds, count in sorted(results.rounds.items()):
        over += count
        if over >= share * results.fights:
            return rounds
    return max(results.rounds)
