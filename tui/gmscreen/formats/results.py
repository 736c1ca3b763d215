"""A simulation's results as text, CSV, TSV or JSON."""

import csv
import io
import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from rich.cells import cell_len, set_cell_size

from gmscreen.base.shares import Share
from gmscreen.base.words import counted
from gmscreen.battle.controls import Controls, Format
from gmscreen.battle.results import Results, percent
from gmscreen.battle.setup import Battle

FOOTNOTE = "A team's Death is the chance that it loses anyone. Brackets hold 95% intervals."
SUFFIXES: dict[Format, str] = {"text": ".txt", "csv": ".csv", "tsv": ".tsv", "json": ".json"}
_DELIMITERS = {"csv": ",", "tsv": "\t"}
_SHEET_HEADING = ("team", "figure", "measure", "value", "low_95", "high_95")


class Row(NamedTuple):
    """A team, or without `wins` one of its members. A team's `death` is that of anyone in it."""

    team: int
    name: str
    wins: Share | None
    death: Share
    body_lost: float


def rows(battle: Battle, results: Results) -> Iterator[Row]:
    """Each team, followed by its figures."""
    names = battle.names
    for team in (0, 1):
        members = battle.members(team)
        wins = results.share(results.wins[team])
        bereaved = results.share(results.bereaved[team])
        yield Row(team, f"Team {team + 1}", wins, bereaved, results.mean_body_lost(members))
        for figure in members:
            death = results.share(results.deaths[figure])
            body_lost = results.mean_body_lost(range(figure, figure + 1))
            yield Row(team, names[figure], None, death, body_lost)


def conditions(controls: Controls) -> str:
    """The controls that bear on the odds, the usual ones left unsaid."""
    squares = controls.squares
    parts = ["adjacent" if squares == 1 else f"{counted(squares, 'square')} apart"]
    if controls.first_team == 2:
        parts.append("Team 2 first")
    if controls.targeting == "random":
        parts.append("random targets")
    if controls.frontage:
        parts.append(f"frontage {controls.frontage}")
    if controls.round_limit != Controls.model_fields["round_limit"].default:
        parts.append(f"at most {counted(controls.round_limit, 'round')}")
    return ", ".join(parts)


def run_words(fights: int, seed: int | None, controls: Controls) -> str:
    """Such as "1,000 fights, seed 7, adjacent"."""
    dice = "fresh seed" if seed is None else f"seed {seed}"
    return f"{counted(fights, 'fight')}, {dice}, {conditions(controls)}"


def with_interval(share: Share) -> str:
    """Such as "39.2% (38.2-40.2)"."""
    return f"{percent(share.value):>6} ({100 * share.low:.1f}-{100 * share.high:.1f})"


def summary(results: Results) -> list[str]:
    """The lines that are about neither team."""
    draws = with_interval(results.share(results.draws)).strip()
    span = f"{min(results.rounds)} to {max(results.rounds)}"
    return [
        f"Draws: {draws}",
        f"Rounds: mean {results.mean_rounds:.2f}, deviation {results.rounds_deviation:.2f}, {span}",
    ]


def table(
    battle: Battle, results: Results, longest: int = 200
) -> list[tuple[Row | None, list[str]]]:
    """A heading and the rows, each as cells padded to their columns. Names are cut to `longest`."""
    body = list(rows(battle, results))
    lines = [["", "  Wins", "  Death", "Body lost"]]
    lines += [_cells(row, longest) for row in body]
    widths = [max(map(cell_len, column)) + 2 for column in zip(*lines, strict=True)]
    padded = [list(map(_padded, cells, widths)) for cells in lines]
    return list(zip([None, *body], padded, strict=True))


def _cells(row: Row, longest: int) -> list[str]:
    losses = [with_interval(row.death), f"{row.body_lost:9.2f}"]
    if row.wins:
        return [row.name, with_interval(row.wins), *losses]
    name = set_cell_size(row.name, min(longest, cell_len(row.name)))
    return [f"  {name}", "", *losses]


def _padded(cell: str, width: int) -> str:
    return cell + " " * (width - cell_len(cell))


def report(battle: Battle, seed: int, results: Results, form: Format) -> str:
    """The results in one of the formats, ending in a newline."""
    if form == "json":
        return json.dumps(_record(battle, seed, results), ensure_ascii=False) + "\n"
    if form in _DELIMITERS:
        return _sheet(_measures(battle, seed, results), _DELIMITERS[form])
    lines = [
        run_words(results.fights, seed, battle.controls),
        "",
        *("".join(cells).rstrip() for _, cells in table(battle, results)),
        "",
        *summary(results),
        FOOTNOTE,
    ]
    return "\n".join(lines) + "\n"


def _inert(text: str) -> str:
    """Spreadsheets would run text that begins like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _measures(battle: Battle, seed: int, results: Results) -> Iterator[tuple[Any, ...]]:
    """The lines of a sheet. Only shares fill the last two columns."""
    yield "", "", "iterations", results.fights
    yield "", "", "seed", seed
    yield "", "", "draws", results.draws
    yield "", "", "draw_share", *results.share(results.draws)
    yield "", "", "mean_rounds", results.mean_rounds
    yield "", "", "rounds_deviation", results.rounds_deviation
    for row in rows(battle, results):
        team = row.team + 1
        figure = "" if row.wins else _inert(row.name)
        if row.wins:
            yield team, figure, "wins", results.wins[row.team]
            yield team, figure, "win_share", *row.wins
        yield team, figure, "death_share", *row.death
        yield team, figure, "mean_body_lost", row.body_lost


def _sheet(lines: Iterator[tuple[Any, ...]], delimiter: str) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    writer.writerow(_SHEET_HEADING)
    for line in lines:
        cells = [f"{cell:.6f}" if isinstance(cell, float) else cell for cell in line]
        blanks = [""] * (len(_SHEET_HEADING) - len(cells))
        writer.writerow(cells + blanks)
    return text.getvalue()


def _record(battle: Battle, seed: int, results: Results) -> dict[str, Any]:
    teams: list[dict[str, Any]] = []
    for row in rows(battle, results):
        losses = {"mean_body_lost": row.body_lost, "death_share": row.death._asdict()}
        if row.wins:
            wins = {"wins": results.wins[row.team], "win_share": row.wins._asdict()}
            teams.append({**wins, **losses, "figures": []})
        else:
            teams[-1]["figures"].append({"name": row.name, **losses})
    return {
        "iterations": results.fights,
        "seed": seed,
        "draws": results.draws,
        "draw_share": results.share(results.draws)._asdict(),
        "mean_rounds": results.mean_rounds,
        "rounds_deviation": results.rounds_deviation,
        "rounds": results.rounds,
        "teams": teams,
    }
