"""A playtest's results as lines of text."""

from collections.abc import Iterable, Sequence
from functools import partial

from gmscreen.app.widgets.spans import Par, Spans, fact, flush, par
from gmscreen.base.shares import Share, percent
from gmscreen.quest.playtest.results import BANDS, Difficulty, Results, difficulty_of
from gmscreen.quest.scenario.board import CORRIDOR

BAND_INKS = {"easy": "good", "fair": "strong", "hard": "flag", "deadly": "boss"}
_COLUMN = 9
_WORST_AREAS = 3
_LEAST_LISTED = 0.05
_whole_percent = partial(percent, digits=0)


def band_odds(band: Difficulty) -> str:
    """What a difficulty means."""
    low, high = BANDS[band]
    return f"a hero dies in {100 * low:.0f}-{high:.0%} of plays"


def verdict(careful: Results, is_stale: bool) -> Spans:
    """The band and the chance of a death. Those of an earlier state are faint, and trail off."""
    band = careful.verdict
    if band is None:
        return [(f" No verdict: {careful.gaps.brief} ", "muted" if is_stale else "flag")]
    odds = f": a death in {_whole_percent(careful.death.value)}"
    if is_stale:
        return [(f" {band.title()}{odds}…", "muted")]
    return [(f" {band.title()}", BAND_INKS[band]), (f"{odds} ", "")]


def headline(careful: Results, is_stale: bool) -> Spans:
    """The same, with the key to the rest."""
    rest = " odds " if careful.verdict else " why "
    return [*verdict(careful, is_stale), (" W", "key"), (rest, "muted")]


def estimated(death: float) -> Spans:
    """What stands in for the headline until the playtest has run."""
    band = difficulty_of(death)
    return [(f" Estimate: {band}, a death in ~{_whole_percent(death)} ", "muted")]


def side_by_side(styles: Sequence[Results], width: int) -> list[Par]:
    """A table with a column for each style, or why its odds would mislead."""
    if styles[0].verdict is None:
        return [par("No verdict", "title"), par(styles[0].gaps.why, "flag")]
    row = partial(_row, width)

    def with_interval(label: str, shares: Sequence[Share]) -> list[Par]:
        return [
            row(label, (_whole_percent(share.value) for share in shares), "strong"),
            row(" 95% sure", (f"{share.span(0)}%" for share in shares), "muted"),
        ]

    rows = [
        row("", (results.tactics.style.title() for results in styles), "title"),
        *with_interval("A death", [results.death for results in styles]),
        *with_interval("Success", [results.success for results in styles]),
        row("Rounds", (f"{results.mean_rounds:.0f}" for results in styles)),
        row("Body lost", (f"{results.mean_body_lost:.1f}" for results in styles)),
    ]
    given_up = [results.given_up / results.runs for results in styles]
    if any(given_up):
        rows.append(row("Gave up", map(_whole_percent, given_up), "flag"))
    stuck = [results.unfinished / results.runs for results in styles]
    if any(stuck):
        rows.append(row("Stuck", map(percent, stuck), "flag"))
    heroes = [par("Who dies", "title")]
    allies: list[Par] = []
    for place, hero in enumerate(styles[0].heroes):
        risks = [results.heroes[place].deaths / results.runs for results in styles]
        group = allies if hero.is_ally else heroes
        group.append(row(hero.name, map(_whole_percent, risks)))
    if allies:
        allies.insert(0, par("Allies who die", "title"))
    return [*rows, *heroes, *allies]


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
    costly = [tally for tally in results.areas if tally.body_lost]
    costly.sort(key=lambda tally: -tally.body_lost)
    costs = []
    for tally in costly[:_WORST_AREAS]:
        name = "corridors" if tally.area == CORRIDOR else f"room\xa0{tally.area}"
        costs.append(f"{name}\xa0{tally.body_lost / results.runs:.1f}")
    return [fact("Most in", ", ".join(costs))] if costs else []
