"""A playtest's results as text and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from gmscreen.base.shares import share_of
from gmscreen.base.words import counted, listed, plain
from gmscreen.formats.forum_posts import aligned
from gmscreen.formats.results import with_interval
from gmscreen.formats.text import as_text
from gmscreen.maps.document import Facts
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.playtest.results import AreaTally, Results
from gmscreen.quest.playtest.setup import Tactics
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.session.playtesting import DISCLAIMER, extent


def record(results: Results, seed: int, left_out: Sequence[str]) -> dict[str, Any]:
    """One style's results. All but the means are counts of runs, or of the dead."""

    def losses(areas: Sequence[AreaTally]) -> dict[str, Any]:
        return {
            "deaths": sum(area.deaths for area in areas),
            "mean_body_lost": sum(area.body_lost for area in areas) / results.runs,
        }

    tactics = results.tactics
    rooms = [area for area in results.areas if area.area != CORRIDOR]
    return {
        "style": tactics.style,
        "loot": tactics.loots,
        "clear": tactics.clears,
        "ruthless": tactics.ruthless,
        "seed": seed,
        "runs": results.runs,
        "successes": results.successes,
        "defeats": results.defeats,
        "given_up": results.given_up,
        "unfinished": results.unfinished,
        "any_death": results.any_death,
        "mean_rounds": results.mean_rounds,
        "heroes": [
            {"name": hero.name, "deaths": hero.deaths, "ally": hero.is_ally}
            for hero in results.heroes
        ],
        "rooms": [{"room": room.area, **losses([room]), "entered": room.entered} for room in rooms],
        "corridors": losses([area for area in results.areas if area.area == CORRIDOR]),
        "first_death": results.first_death,
        "first_success": results.first_success,
        "left_out": list(left_out),
        "verdict": results.verdict,
        "unreached": list(results.gaps.unreached),
        "no_verdict": results.gaps.why or None,
    }


def report(quest: Quest, styles: Sequence[Results], seed: int, left_out: Sequence[str]) -> str:
    """The styles side by side, or why their odds would mislead."""
    basis = f"{extent(quest.play.started)}, seed {seed}{_switches(styles[0].tactics)}"
    heading = f"{plain(quest.title)}: {basis}"
    if styles[0].verdict is None:
        return f"{heading}\n\nNo verdict. {plain(styles[0].gaps.why)}"
    columns = [dict(_figures(results)) for results in styles]
    rows = [["", *(results.tactics.style.title() for results in styles)]]
    for key in columns[0]:
        rows.append([key[0], *(column[key] for column in columns)])
    facts = [("Left out", plain(omission)) for omission in left_out]
    lines = [heading, "", *aligned(rows, gap=3), ""]
    for results in styles:
        if results.tactics.style == "careful":
            lines.append(f"Difficulty: {results.verdict}")
    lines.append(DISCLAIMER)
    if facts:
        lines.append(as_text([Facts(facts)]))
    return "\n".join(lines)


def _switches(tactics: Tactics) -> str:
    switches = {
        "looting": tactics.loots,
        "clearing every room": tactics.clears,
        "ruthless monsters": tactics.ruthless,
    }
    words = listed(name for name, is_on in switches.items() if is_on)
    return f", {words}" if words else ""


def _figures(results: Results) -> Iterator[tuple[tuple[str, str], str]]:
    """Each row's label, with an id where labels can repeat, and its cell."""
    runs = results.runs
    yield ("Plays", ""), f"{runs:>6,}"
    yield ("Anyone dies", ""), with_interval(results.death)
    yield ("Success", ""), with_interval(results.success)
    yield ("Gave up", ""), f"{results.given_up:>6,}"
    yield ("Unfinished", ""), f"{results.unfinished:>6,}"
    yield ("Rounds", ""), f"{results.mean_rounds:>6.1f}"
    first = results.first_death
    yield ("First play with a death", ""), f"{'none' if first is None else first:>6}"
    for hero in results.heroes:
        name = plain(hero.name) + (" (ally)" if hero.is_ally else "")
        yield (f"{name} dies", hero.id), with_interval(share_of(hero.deaths, runs))
    for area in sorted(results.areas, key=lambda area: (area.area == CORRIDOR, area.area)):
        name = "Corridors" if area.area == CORRIDOR else f"Room {area.area}"
        yield (name, ""), f"{area.body_lost / runs:>6.1f} Body, {counted(area.deaths, 'death')}"
