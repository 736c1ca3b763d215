"""A run's results as a table and as charts."""

from collections import Counter
from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from gmscreen.app.widgets.spans import Par, par
from gmscreen.battle.results import Results, percent
from gmscreen.battle.setup import Battle
from gmscreen.formats.results import FOOTNOTE, summary, table

BAR_CELLS = 30
MAX_LABEL = 16
MAX_ROUND_BARS = 10


def _chart(title: str, bars: Sequence[tuple[str, float, str]], scale: float = 1) -> list[Par]:
    """A bar for each label, share and ink. A share of `scale` fills its bar."""
    width, lines = (
        min(MAX_LABEL, max(cell_len(label) for label, _, _ in bars)),
        [par(), par(title, "title")],
    )
    for label, share, ink in bars:
        bar = "▆" * round(BAR_CELLS * share / scale) or "▖" * (share > 0)
        lines.append(
            Par(
                [(f"{set_cell_size(label, width)} {percent(share):>6} ", ""), (bar, ink)],
                wrap=False,
            )
        )
    return lines


def _lengths(results: Results) -> list[tuple[str, float, str]]:
    """The fights by their rounds, in bins of equal width. The last takes in the longest one in a hundred."""
    first, seen, last = min(results.rounds), 0, 0
    for last, count in sorted(results.rounds.items()):  # noqa: B007 - the loop looks for `last`
        if (seen := seen + count) >= 0.99 * results.fights:
            break
    width = (last - first) // MAX_ROUND_BARS + 1
    starts, bins = range(first, last + 1, width), Counter[int]()
    for rounds, count in results.rounds.items():
        bins[starts[min((rounds - first) // width, len(starts) - 1)]] += count
    labels = {
        start: f"{start}-{start + width - 1}" if width > 1 else f"{start}" for start in starts
    }
    if max(results.rounds) >= starts[-1] + width:
        labels[starts[-1]] = f"{starts[-1]}+"
    return [(label, bins[start] / results.fights, "title") for start, label in labels.items()]


def results_pars(battle: Battle, results: Results) -> list[Par]:
    """The table, then charts of wins, rounds and deaths."""
    lines = []
    for row, (name, *cells) in table(battle, results, MAX_LABEL):
        ink = "muted" if row is None else "strong" if row.wins else ""
        lead = f"team{row.team + 1}" if row and row.wins else ink
        lines.append(Par([(name, lead), ("".join(cells).rstrip(), ink)], wrap=False))
    wins = [
        (f"Team {team + 1}", count / results.fights, f"team{team + 1}")
        for team, count in enumerate(results.wins)
    ]
    lengths, names = _lengths(results), battle.names
    deaths = [
        (names[n], results.deaths[n] / results.fights, f"team{t + 1}")
        for t in (0, 1)
        for n in battle.members(t)
    ]
    return [
        *lines,
        *map(par, summary(results)),
        *_chart("Wins", [*wins, ("Draw", results.draws / results.fights, "muted")]),
        *_chart("Rounds", lengths, max(share for _, share, _ in lengths)),
        *_chart("Deaths", deaths),
        par(),
        par(FOOTNOTE, "muted"),
    ]
