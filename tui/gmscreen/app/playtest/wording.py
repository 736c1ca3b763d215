"""A playtest's results as lines of text."""

from collections.abc import Iterable, Sequence
from functools import partial

from gmscreen.app.widgets.spans import Par, Spans, fact, flush, par
from gmscreen.base.shares import Share
from gmscreen.battle.results import percent
from gmscreen.quest.playtest.results import Results, difficulty_of
from gmscreen.quest.scenario.board import CORRIDOR

BAND_INKS = {"easy": "good", "fair": "strong", "hard": "flag", "deadly": "boss"}
_COLUMN = 9
_WORST_AREAS = 3
_LEAST_LISTED = 0.05


def verdict(careful: Results, is_stale: bool) -> Spans:
    """The band and the chance of a death. Those of an earlier state are faint, and trail off."""
    death = careful.death.value
    band = difficulty_of(death)
    odds = f": a death in {percent(death, 0)}"
    if is_stale:
        return [(f" {band.title()}{odds}…", "muted")]
    return [(f" {band.title()}", BAND_INKS[band]), (f"{odds} ", "")]


def headline(careful: Results, is_stale: bool) -> Spans:
    """The same, with the key to the rest."""
    return [*verdict(careful, is_stale), (" W", "key"), (" odds ", "muted")]


def side_by_side(styles: Sequence[Results], width: int) -> list[Par]:
    """A table with a column for each style."""
    row = partial(_row, width)

    def with_interval(label: str, shares: Sequence[Share]) -> list[Par]:
        return [
            row(label, (percent(share.value, 0) for share in shares), "strong"),
            row(" 95% sure", (f"{share.span(0)}%" for share in shares), "muted"),
        ]

    rows = [
        row("", (results.tactics.style.title() for results in styles), "title"),
        *with_interval("A death", [results.death for results in styles]),
        *with_interval("Success", [results.success for results in styles]),
        row("Rounds", (f"{results.mean_rounds:.0f}" for results in styles)),
        row("Body lost", (f"{results.mean_body_lost:.1f}" for results in styles)),
    ]
    if any(results.given_up for results in styles):
        rows.append(row("Gave up", (percent(one.given_up / one.runs, 0) for one in styles), "flag"))
    if any(results.unfinished for results in styles):
        rows.append(row("Stuck", (percent(one.unfinished / one.runs) for one in styles), "flag"))
    rows.append(par("Who dies", "title"))
    for place, hero in enumerate(styles[0].heroes):
        risks = (percent(one.heroes[place].deaths / one.runs, 0) for one in styles)
        rows.append(row(hero.name, risks, "muted" if hero.is_ally else ""))
    return rows


def by_room(styles: Sequence[Results], width: int) -> list[Par]:
    """The same columns for the Body lost in each place that costs any, the worst first."""
    costs: dict[str, list[float]] = {}
    for results in styles:
        for tally in results.areas:
            costs.setdefault(tally.area, []).append(tally.body_lost / results.runs)
    rows = []
    for area, lost in sorted(costs.items(), key=lambda pair: pair[1], reverse=True):
        if max(lost) >= _LEAST_LISTED:
            name = "Corridors" if area == CORRIDOR else f"Room {area}"
            rows.append(_row(width, name, (f"{body:.1f}" for body in lost)))
    return [par("Where Body is lost", "title"), *rows] if rows else []


def _row(width: int, label: str, cells: Iterable[str], ink: str = "") -> Par:
    columns = "".join(cell.rjust(_COLUMN) for cell in cells)[1:]
    return Par(flush([(label, ink)], [(columns, ink)], width), wrap=False)


def worst_areas(results: Results) -> list[Par]:
    """The few places that cost the most Body in a play."""
    costly = sorted((one for one in results.areas if one.body_lost), key=lambda one: -one.body_lost)
    costs = []
    for tally in costly[:_WORST_AREAS]:
        name = "corridors" if tally.area == CORRIDOR else f"room\xa0{tally.area}"
        costs.append(f"{name}\xa0{tally.body_lost / results.runs:.1f}")
    return [fact("Most in", ", ".join(costs))] if costs else []
