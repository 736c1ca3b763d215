"""A simulation's results as text, CSV, TSV or JSON."""

import csv
import io
import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from rich.cells import cell_len, set_cell_size

from gmscreen.base.words import counted
from gmscreen.battle.results import Results, Share, percent
from gmscreen.battle.setup import Battle, Controls, Format

FOOTNOTE = "A team's Death is the chance that it loses anyone. Brackets hold 95% intervals."
SUFFIXES: dict[Format, str] = {"text": ".txt", "csv": ".csv", "tsv": ".tsv", "json": ".json"}


class Row(NamedTuple):
    """A team, or without `wins` one of its members. `death` is the chance that it, or any of the team, dies."""

    team: int
    name: str
    wins: Share | None
    death: Share
    body_lost: float


def rows(battle: Battle, results: Results) -> Iterator[Row]:
    """Each team, followed by its figures."""
    names, share = battle.names, results.share
    for team in (0, 1):
        members = battle.members(team)
        wins, bereaved = share(results.wins[team]), share(results.bereaved[team])
        yield Row(team, f"Team {team + 1}", wins, bereaved, results.mean_body_lost(members))
        for n in members:
            yield Row(
                team,
                names[n],
                None,
                share(results.deaths[n]),
                results.mean_body_lost(range(n, n + 1)),
            )


def conditions(controls: Controls) -> str:
    """The controls that bear on the odds, the usual ones left unsaid."""
    parts = [
        "adjacent" if controls.squares == 1 else f"{counted(controls.squares, 'square')} apart",
        "Team 2 first" * (controls.first_team == 2),
        "random targets" * (controls.targeting == "random"),
        f"frontage {controls.frontage}" * bool(controls.frontage),
        f"at most {counted(controls.round_limit, 'round')}" * (controls.round_limit != 100),
    ]
    return ", ".join(filter(None, parts))


def run_words(fights: int, seed: int | None, controls: Controls) -> str:
    """Such as "1,000 fights, seed 7, adjacent"."""
    return f"{counted(fights, 'fight')}, {'fresh seed' if seed is None else f'seed {seed}'}, {conditions(controls)}"


def with_interval(share: Share) -> str:
    """Such as "39.2% (38.2-40.2)"."""
    return f"{percent(share.value):>6} ({100 * share.low:.1f}-{100 * share.high:.1f})"


def summary(results: Results) -> list[str]:
    """The lines that are about neither team."""
    spread = (
        f"deviation {results.rounds_deviation:.2f}, {min(results.rounds)} to {max(results.rounds)}"
    )
    return [
        f"Draws: {with_interval(results.share(results.draws)).strip()}",
        f"Rounds: mean {results.mean_rounds:.2f}, {spread}",
    ]


def table(
    battle: Battle, results: Results, longest: int = 200
) -> list[tuple[Row | None, list[str]]]:
    """A heading and the rows, each as cells padded to their columns. Names are cut to `longest`."""
    listed = list(rows(battle, results))
    cells = [["", "  Wins", "  Death", "Body lost"]] + [
        [
            row.name
            if row.wins
            else f"  {set_cell_size(row.name, min(longest, cell_len(row.name)))}",
            with_interval(row.wins) if row.wins else "",
            with_interval(row.death),
            f"{row.body_lost:9.2f}",
        ]
        for row in listed
    ]
    widths = [max(map(cell_len, column)) + 2 for column in zip(*cells, strict=True)]
    padded = [
        [cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        for row in cells
    ]
    return list(zip([None, *listed], padded, strict=True))


def report(battle: Battle, seed: int, results: Results, form: Format) -> str:
    """The results in one of the formats, ending in a newline."""
    if form == "json":
        return json.dumps(_record(battle, seed, results), ensure_ascii=False) + "\n"
    if form != "text":
        return _sheet(battle, seed, results, "," if form == "csv" else "\t")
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


def _sheet(battle: Battle, seed: int, results: Results, delimiter: str) -> str:
    lines: list[tuple[Any, ...]] = [
        ("", "", "iterations", results.fights),
        ("", "", "seed", seed),
        ("", "", "draws", results.draws),
        ("", "", "draw_share", *results.share(results.draws)),
        ("", "", "mean_rounds", results.mean_rounds),
        ("", "", "rounds_deviation", results.rounds_deviation),
    ]
    for row in rows(battle, results):
        who = (row.team + 1, "" if row.wins else _inert(row.name))
        lines += (
            [(*who, "wins", results.wins[row.team]), (*who, "win_share", *row.wins)]
            if row.wins
            else []
        )
        lines += [(*who, "death_share", *row.death), (*who, "mean_body_lost", row.body_lost)]
    writer = csv.writer(text := io.StringIO(), delimiter=delimiter, lineterminator="\n")
    writer.writerow(("team", "figure", "measure", "value", "low_95", "high_95"))
    writer.writerows(
        [f"{cell:.6f}" if isinstance(cell, float) else cell for cell in (*line, "", "")[:6]]
        for line in lines
    )
    return text.getvalue()


def _record(battle: Battle, seed: int, results: Results) -> dict[str, Any]:
    teams: list[dict[str, Any]] = []
    for row in rows(battle, results):
        common = {"mean_body_lost": row.body_lost, "death_share": row.death._asdict()}
        if row.wins:
            teams.append(
                {
                    "wins": results.wins[row.team],
                    "win_share": row.wins._asdict(),
                    **common,
                    "figures": [],
                }
            )
        else:
            teams[-1]["figures"].append({"name": row.name, **common})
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
