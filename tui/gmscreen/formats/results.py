"""A simulation's results as text, CSV, TSV, JSON, Markdown or BBCode."""

import csv
import io
import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rich.cells import cell_len, set_cell_size

from gmscreen.base.shares import Share, percent
from gmscreen.base.words import counted, plain
from gmscreen.battle.controls import Controls, Format
from gmscreen.battle.results import Results
from gmscreen.battle.setup import Battle
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.fighter import Fighter
from gmscreen.catalog.lineup import changes, final_stats, left_out, left_out_lines, team_lines
from gmscreen.formats.forum_posts import Post, Section, padded, written

FOOTNOTE = "A team's Death is the chance that it loses anyone. Brackets hold 95% intervals."
SUFFIXES: dict[Format, str] = {
    "text": ".txt",
    "csv": ".csv",
    "tsv": ".tsv",
    "json": ".json",
    "markdown": ".md",
    "bbcode": ".bbcode",
}
DATA_FORMATS = ("csv", "tsv", "json")
_SHEET_PLACES = 6
_DELIMITERS = {"csv": ",", "tsv": "\t"}
_SHEET_HEADING = ("team", "figure", "measure", "value", "low_95", "high_95")


class ResultLine(NamedTuple):
    """A team, or without `wins` one of its members. A team's `death` is that of anyone in it."""

    team: int
    name: str
    wins: Share | None
    death: Share
    body_lost: float
    fighter: Fighter | None = None


class Labelled(NamedTuple):
    """A run, with the fields that tell it from the others of a study."""

    labels: Mapping[str, Any]
    battle: Battle
    seed: int
    results: Results


def rows(battle: Battle, results: Results) -> Iterator[ResultLine]:
    """Each team, followed by its figures."""
    names = battle.names
    for team in (0, 1):
        members = battle.members(team)
        wins = results.share(results.wins[team])
        bereaved = results.share(results.bereaved[team])
        yield ResultLine(team, f"Team {team + 1}", wins, bereaved, results.mean_body_lost(members))
        for figure in members:
            death = results.share(results.deaths[figure])
            body_lost = results.mean_body_lost(range(figure, figure + 1))
            yield ResultLine(team, names[figure], None, death, body_lost, battle.fighters[figure])


def conditions(controls: Controls) -> str:
    """Which fight the odds are of, and the controls that bear on them, unless they are as usual."""
    parts = ["in a line"]
    if controls.squares != 1:
        parts.append(f"{counted(controls.squares, 'square')} apart")
    else:
        parts.append("adjacent" if controls.frontage else "all in reach")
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
    """Such as "1,000 fights, seed 7, in a line, all in reach"."""
    dice = "fresh seed" if seed is None else f"seed {seed}"
    return f"{counted(fights, 'fight')}, {dice}, {conditions(controls)}"


def with_interval(share: Share) -> str:
    """Such as "39.2% (38.2-40.2)"."""
    return f"{percent(share.value):>6} ({share.span(1)})"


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
) -> list[tuple[ResultLine | None, list[str]]]:
    """A heading and the rows, each as cells padded to their columns. Names are cut to `longest`."""
    body = list(rows(battle, results))
    return list(zip([None, *body], padded(_grid(body, longest)), strict=True))


def _grid(body: Sequence[ResultLine], longest: int = 200) -> list[list[str]]:
    return [["", "  Wins", "  Death", "Body lost"], *(_cells(row, longest) for row in body)]


def _cells(row: ResultLine, longest: int) -> list[str]:
    losses = [with_interval(row.death), f"{row.body_lost:z9.2f}"]
    if row.wins:
        return [row.name, with_interval(row.wins), *losses]
    name = row.name
    if cell_len(name) > longest:
        name = set_cell_size(name, longest - 1) + "…"
    return [f"  {name}", "", *losses]


def lineup(battle: Battle, catalog: Catalog) -> list[Section]:
    """Exactly who fought, and what the fights left out."""
    teams = enumerate(battle.teams, 1)
    sections: list[Section] = [
        (f"Team {number}", team_lines(team, catalog)) for number, team in teams
    ]
    return sections + left_out_section(battle.fighters, catalog)


def left_out_section(fighters: Sequence[Fighter], catalog: Catalog) -> list[Section]:
    """A section on what fights leave out of some cards, if they leave out anything."""
    lines = left_out_lines(fighters, catalog)
    return [("Left out of fights", lines)] if lines else []


def report(battle: Battle, seed: int, results: Results, form: Format, catalog: Catalog) -> str:
    """The results in one of the formats, ending in a newline."""
    if form in DATA_FORMATS:
        return as_data([Labelled({}, battle, seed, results)], form, catalog)
    title = run_words(results.fights, seed, battle.controls)
    grid = _grid([_in_full(row, catalog) for row in rows(battle, results)])
    post = Post(title, grid, [*summary(results), FOOTNOTE], lineup(battle, catalog))
    return written(post, form)


def _in_full(row: ResultLine, catalog: Catalog) -> ResultLine:
    """A row whose name says how the figure was changed."""
    if row.fighter is None:
        return row
    return row._replace(name=row.name + changes(row.fighter, catalog))


def as_data(runs: Sequence[Labelled], form: Format, catalog: Catalog) -> str:
    """Some runs as a line of JSON each, or as one sheet whose first columns are their labels."""
    if form == "json":
        records = (_record(run, catalog) for run in runs)
        return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    text = io.StringIO()
    writer = csv.writer(text, delimiter=_DELIMITERS[form], lineterminator="\n")
    writer.writerow([*runs[0].labels, *_SHEET_HEADING])
    for run in runs:
        # Enough places that one fight in the run is never rounded away.
        places = max(_SHEET_PLACES, len(str(run.results.fights)))
        for line in _measures(run, catalog):
            blanks = [""] * (len(_SHEET_HEADING) - len(line))
            cells = (*run.labels.values(), *line, *blanks)
            writer.writerow(_sheet_cell(cell, places) for cell in cells)
    return text.getvalue()


def _sheet_cell(cell: object, places: int) -> object:
    """Spreadsheets would run text that begins like a formula."""
    if isinstance(cell, float):
        return f"{cell:z.{places}f}"
    if isinstance(cell, str):
        is_formula = cell.lstrip().startswith(("=", "+", "-", "@"))
        return plain(f"'{cell}" if is_formula else cell)
    return cell


def _measures(run: Labelled, catalog: Catalog) -> Iterator[tuple[Any, ...]]:
    """The lines of a sheet. Every value is a number, and only shares fill the last two columns."""
    _, battle, seed, results = run
    yield "", "", "iterations", results.fights
    yield "", "", "seed", seed
    yield "", "", "draws", results.draws
    yield "", "", "draw_share", *results.share(results.draws)
    yield "", "", "mean_rounds", results.mean_rounds
    yield "", "", "rounds_deviation", results.rounds_deviation
    for row in rows(battle, results):
        team = row.team + 1
        figure = "" if row.wins else row.name
        if row.wins:
            yield team, figure, "wins", results.wins[row.team]
            yield team, figure, "win_share", *row.wins
        yield team, figure, "death_share", *row.death
        yield team, figure, "mean_body_lost", row.body_lost
        if row.fighter:
            for measure, value in _card_measures(row.fighter, catalog):
                yield team, figure, measure, value


def _card_measures(fighter: Fighter, catalog: Catalog) -> Iterator[tuple[str, int]]:
    yield "hero", int(fighter.side == "hero")
    yield from final_stats(fighter).items()
    yield from ((f"equipment: {piece.name}", 1) for piece in fighter.equipment)
    yield from ((f"skill: {skill.name}", 1) for skill in fighter.skills)
    yield from ((f"item: {item.name}", count) for item, count in fighter.items)
    for name, words in left_out(fighter, catalog):
        yield (f"partly_left_out: {name}" if words else f"left_out: {name}"), 1


def _card_record(fighter: Fighter, catalog: Catalog) -> dict[str, Any]:
    return {
        "description": fighter.name + changes(fighter, catalog),
        "template": fighter.template or None,
        "type": fighter.side,
        "stats": final_stats(fighter),
        "equipment": [piece.name for piece in fighter.equipment],
        "skills": [skill.name for skill in fighter.skills],
        "items": [{"name": item.name, "count": count} for item, count in fighter.items],
        "left_out": left_out_lines([fighter], catalog),
    }


def _record(run: Labelled, catalog: Catalog) -> dict[str, Any]:
    labels, battle, seed, results = run
    teams: list[dict[str, Any]] = []
    for row in rows(battle, results):
        losses = {"mean_body_lost": row.body_lost, "death_share": row.death._asdict()}
        if row.wins:
            wins = {"wins": results.wins[row.team], "win_share": row.wins._asdict()}
            teams.append({**wins, **losses, "figures": []})
        elif row.fighter:
            card = _card_record(row.fighter, catalog)
            teams[-1]["figures"].append({"name": row.name, **losses, **card})
    return {
        **labels,
        "iterations": results.fights,
        "seed": seed,
        "draws": results.draws,
        "draw_share": results.share(results.draws)._asdict(),
        "mean_rounds": results.mean_rounds,
        "rounds_deviation": results.rounds_deviation,
        "rounds": results.rounds,
        "teams": teams,
    }
