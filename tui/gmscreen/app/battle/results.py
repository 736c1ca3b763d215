"""A run's results as a table, charts and status lines, and copying or saving them."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from rich.cells import cell_len, set_cell_size
from textual.app import App

from gmscreen.app import file_questions
from gmscreen.app.dialogs.menu import MenuItem
from gmscreen.app.runner import ActionRunner
from gmscreen.app.widgets.spans import Par, Spans, keyed, par
from gmscreen.base.files import write_text
from gmscreen.base.shares import percent
from gmscreen.battle.controls import Format
from gmscreen.battle.results import Results, Simulated
from gmscreen.battle.setup import Battle
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.lineup import changes, team_words
from gmscreen.formats.results import FOOTNOTE, SUFFIXES, lineup, run_words, summary, table
from gmscreen.formats.studies import bar

MAX_LABEL = 16
MAX_ROUND_BARS = 10

PROGRESS_CELLS = 16

Report = Callable[[Format], str]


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


class Cast:
    """Who fights in a battle, worded once for all the times that a run is redrawn."""

    def __init__(self, battle: Battle, catalog: Catalog) -> None:
        self.battle = battle
        self.in_full = lineup_pars(battle, catalog)
        changed = team_words([card for card in battle.fighters if changes(card, catalog)], catalog)
        self.in_brief = [Par([(changed, "flag")], wrap=False)] if changed else []


def results_page(run: Simulated, present: Battle, cast: Cast) -> list[Par]:
    """A run's results, flagged if the teams have changed since."""
    heading = [(run_words(run.results.fights, run.seed, run.battle.controls), "title")]
    if not run.battle.fights_like(present):
        heading.append(("  not the present teams", "flag"))
    return [Par(heading), *cast.in_brief, *results_pars(run.battle, run.results, cast.in_full)]


def welcome_page(battle: Battle, catalog: Catalog) -> list[Par]:
    """Who is to fight, and what to press."""
    first, second = (team_words(team, catalog) or "Nobody" for team in battle.teams)
    return [
        par(first, "team1"),
        par("against", "muted"),
        par(second, "team2"),
        par(),
        keyed(
            ("space", "run"), ("s", "stream"), ("w", "watch one fight"), ("3", "change the teams")
        ),
        keyed(("B", "balance to a chance"), ("V", "compare versions"), ("W", "sweep a stat")),
    ]


def next_run_line(battle: Battle) -> Spans:
    """The status between runs."""
    controls = battle.controls
    words = run_words(controls.iterations, controls.seed, controls)
    return [(" Next run  ", "title"), (f"{words}  ", "muted"), *keyed(("C", "controls")).spans]


def progress_line(done: int, wanted: int, paused: bool) -> Spans:
    """The status during a run."""
    filled = PROGRESS_CELLS * done // wanted
    return [
        (" Paused   " if paused else " Running  ", "title"),
        ("■" * filled, "title"),
        ("□" * (PROGRESS_CELLS - filled), "floor"),
        (f"  {done:,} of {wanted:,}  ", ""),
        *keyed(("esc", "stop")).spans,
    ]


def place_in_log_line(fight: int, fights: int, following: bool) -> Spans:
    """Which fight the log shows, and how to move about."""
    keys = [("/", "search"), ("J", "jump"), ("z", "zoom")]
    if not following:
        keys.append(("G", "follow the end"))
    return [(f" Fight {fight + 1:,} of {fights:,}  ", "strong"), *keyed(*keys).spans]


def notice_line(notice: str, key: str, does: str) -> Spans:
    """Something that the GM should know, and the key that answers it."""
    return [(f" {notice}  ", "flag"), *keyed((key, does)).spans]


def copy_report(app: App[Any], runner: ActionRunner, report: Report, form: Format) -> None:
    """Put results on the clipboard."""
    app.copy_to_clipboard(report(form))
    runner.say(f"Copied the results as {form}, if your terminal allows it.")


async def save_report(runner: ActionRunner, report: Report, usual: Format) -> None:
    """Ask for a format and a file, and write results there."""
    usual_first = sorted(SUFFIXES, key=lambda form: form != usual)
    form = await runner.choose("Save results as", [MenuItem(form, form) for form in usual_first])

    def write(path: Path, replace: bool) -> None:
        write_text(path, [report(form)], replace)

    await file_questions.save_as(runner, "Save results", "results", SUFFIXES[form], write)
