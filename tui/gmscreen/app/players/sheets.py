"""The heroes' sheets in a narrow column, in as much detail as there is room for."""

from collections.abc import Sequence
from enum import IntEnum

from rich.cells import set_cell_size

from gmscreen.app.widgets.spans import Par, Span, par, width_of, wrapped
from gmscreen.app.widgets.standings import body_bar
from gmscreen.base.words import counted
from gmscreen.maps.scene import HeroSheet

PIPS = 8


class Detail(IntEnum):
    """Each level shows what those below it do."""

    FIGURES = 0
    ITEMS = 1
    SPELLS = 2
    GAPS = 3


def fitted_sheets(sheets: Sequence[HeroSheet], width: int, height: int) -> list[Par]:
    """The sheets in the most detail that fits."""
    for detail in reversed(Detail):
        paragraphs = sheet_pars(sheets, width, detail)
        if sum(len(wrapped(paragraph, width)) for paragraph in paragraphs) <= height:
            break
    return paragraphs


def sheet_pars(sheets: Sequence[HeroSheet], width: int, detail: Detail) -> list[Par]:
    """The sheets, one under the other."""
    heroes = [sheet for sheet in sheets if sheet.full]
    longest_name = max((len(hero.name) for hero in heroes), default=0)
    longest_bar = max(
        (width_of(body_bar(hero.body, hero.full, PIPS)) for hero in heroes), default=0
    )
    column = max(1, min(longest_name, width - longest_bar - 1))
    paragraphs: list[Par] = []
    for sheet in sheets:
        if paragraphs and detail >= Detail.GAPS:
            paragraphs.append(par())
        paragraphs += _heading(sheet, column)
        paragraphs += _listing(sheet.effects, "flag")
        if detail >= Detail.ITEMS:
            paragraphs += _items(sheet)
        if detail >= Detail.SPELLS:
            paragraphs += _listing(sheet.spells_left, "aloud")
        elif sheet.spells:
            paragraphs += _listing([f"{counted(len(sheet.spells_left), 'spell')} left"], "aloud")
    return paragraphs


def _heading(sheet: HeroSheet, column: int) -> list[Par]:
    gold: list[Span] = [(f" {sheet.gold} gold", "treasure")] if sheet.gold else []
    if not sheet.full:
        return [Par([(sheet.name, "strong"), *gold])]
    name = (set_cell_size(sheet.name, column) + " ", "strong")
    profile = sheet.profile or f"A{sheet.attack} D{sheet.defend} Mind {sheet.mind}"
    figures = (f" {profile}", "")
    bar = body_bar(sheet.body, sheet.full, PIPS)
    return [Par([name, *bar], wrap=False), Par([figures, *gold], 1)]


def _items(sheet: HeroSheet) -> list[Par]:
    """What is in use comes first, and the rest is fainter."""
    spans: list[Span] = []
    for item in sorted(sheet.items, key=lambda item: not item.readied):
        spans.append((", " if spans else " ", "muted"))
        spans.append((item.label, "" if item.readied else "muted"))
    return [Par(spans, hang=1)] if spans else []


def _listing(names: Sequence[str], ink: str) -> list[Par]:
    if not names:
        return []
    return [Par([(" " + ", ".join(names), ink)], hang=1)]
