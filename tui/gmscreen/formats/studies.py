"""Comparisons, sweeps and solutions, in each of the results' formats."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import Any

from rich.cells import cell_len

from gmscreen.base.shares import Share, alike, percent
from gmscreen.base.words import sentence
from gmscreen.battle.controls import Format
from gmscreen.battle.studies import MEASURES, Comparison, Measure, Solution, Sweep, Version, chance
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.lineup import team_lines
from gmscreen.formats.forum_posts import Post, Section, written
from gmscreen.formats.results import (
    DATA_FORMATS,
    Labelled,
    as_data,
    left_out_section,
    lineup,
    run_words,
    with_interval,
)

INTERVALS = "Brackets hold 95% intervals."
BAR_CELLS = 30
_LONGEST_HEADINGS = (44, 24)

Study = Comparison | Sweep


def report(study: Study, measure: Measure, form: Format, catalog: Catalog) -> str:
    """A study in one of the formats. JSON and sheets hold both measures."""
    if isinstance(study, Comparison):
        if form in DATA_FORMATS:
            return as_data(list(_cells(study, measure)), form, catalog)
        return written(_comparison_post(study, measure, catalog), form)
    if form in DATA_FORMATS:
        return as_data(_points(study), form, catalog)
    return written(_sweep_post(study, measure, catalog), form)


def basis(study: Study) -> str:
    """Such as "10,000 fights, seed 7, in a line, all in reach"."""
    if isinstance(study, Comparison):
        return run_words(study.cells[0][0].fights, study.seed, study.controls)
    fights = next(iter(study.points.values())).fights
    return run_words(fights, study.seed, study.dial.battle.controls)


def noise_marks(comparison: Comparison, measure: Measure) -> list[list[str]]:
    """For each cell, the letters that it shares with those that it cannot be told from."""
    rows = [[chance(results, measure) for results in row] for row in comparison.cells]
    down = [_letters(column) for column in zip(*rows, strict=True)]
    return [
        [down[column][row] + across.upper() for column, across in enumerate(_letters(shares))]
        for row, shares in enumerate(rows)
    ]


def noise_words(marks: Sequence[Sequence[str]]) -> str:
    """What the letters mean."""
    if any(map(any, marks)):
        return "A shared letter marks mere noise: a, b down a column; A, B along a row."
    return "Every difference in a row or a column is more than noise."


def _letters(shares: Sequence[Share]) -> list[str]:
    letters = [""] * len(shares)
    for letter, group in zip(ascii_lowercase, alike(shares), strict=False):
        for index in group:
            letters[index] += letter
    return letters


def _cells(comparison: Comparison, measure: Measure) -> Iterator[Labelled]:
    marks = noise_marks(comparison, measure)
    for row, one in enumerate(comparison.rows):
        for column, two in enumerate(comparison.columns):
            labels = {"team1": one.label, "team2": two.label, "noise": marks[row][column]}
            battle = comparison.battle(row, column)
            yield Labelled(labels, battle, comparison.seed, comparison.cells[row][column])


def _headings(team: int, versions: Sequence[Version]) -> list[str]:
    """The labels, or numbers if any would stretch the table."""
    if all(cell_len(version.label) <= _LONGEST_HEADINGS[team] for version in versions):
        return [version.label for version in versions]
    return [f"Version {number}" for number, _ in enumerate(versions, 1)]


def _comparison_post(comparison: Comparison, measure: Measure, catalog: Catalog) -> Post:
    marks = noise_marks(comparison, measure)
    grid = [[MEASURES[measure], *_headings(1, comparison.columns)]]
    for row, heading in enumerate(_headings(0, comparison.rows)):
        shares = [with_interval(chance(results, measure)) for results in comparison.cells[row]]
        cells = [f"{share} {mark}".rstrip() for share, mark in zip(shares, marks[row], strict=True)]
        grid.append([heading, *cells])
    sections: list[Section] = []
    for team, versions in enumerate((comparison.rows, comparison.columns), 1):
        for number, version in enumerate(versions, 1):
            sections.append((f"Team {team}, version {number}", team_lines(version.team, catalog)))
    everyone = [card for _, team in (*comparison.rows, *comparison.columns) for card in team]
    sections += left_out_section(everyone, catalog)
    notes = [INTERVALS, noise_words(marks)]
    return Post(f"Each cell: {basis(comparison)}", grid, notes, sections)


def _points(sweep: Sweep) -> list[Labelled]:
    """Each point of a sweep, but only the answer of a solution."""
    dial = sweep.dial
    values = list(sweep.points)
    asked: dict[str, Any] = {}
    if isinstance(sweep, Solution):
        values = [sweep.value]
        goal = sweep.goal
        asked = {"chance_of": goal.measure, "target": goal.share, "reached": sweep.reached}
    points = []
    for value in values:
        labels = {"varied": dial.who, "stat": dial.stat, "setting": value, **asked}
        points.append(Labelled(labels, dial.at(value), sweep.seed, sweep.points[value]))
    return points


def answer(solution: Solution) -> str:
    """What a solve found, in a sentence or two."""
    measure, wanted = solution.goal
    share = chance(solution.points[solution.value], measure)
    found = f"{solution.dial.words(solution.value)}: {MEASURES[measure]} {percent(share.value)}"
    goal = f"{100 * wanted:g}%"
    if solution.reached:
        return sentence(f"{found}, the nearest to {goal}.")
    tried = f"{solution.tried[0]} to {solution.tried[-1]}"
    return f"Nothing from {tried} gives {goal}. The nearest is {found}."


def bar(share: float, cells: int = BAR_CELLS) -> str:
    """A bar that is full at 1, and empty only at 0."""
    blocks = "▆" * round(cells * share)
    return "▖" if share > 0 and not blocks else blocks


def _sweep_post(sweep: Sweep, measure: Measure, catalog: Catalog) -> Post:
    dial = sweep.dial
    grid = [[dial.label, MEASURES[measure], ""]]
    for value, results in sweep.points.items():
        share = chance(results, measure)
        grid.append([str(value), with_interval(share), bar(share.value)])
    title = f"Each row: {basis(sweep)}"
    if isinstance(sweep, Solution):
        who = lineup(dial.at(sweep.value), catalog)
        return Post(answer(sweep), grid, [f"{title}.", INTERVALS], who)
    return Post(title, grid, [INTERVALS], lineup(dial.battle, catalog))
