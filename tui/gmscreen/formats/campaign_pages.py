"""The chronicle and the heroes' sheets, as pages to print."""

from collections.abc import Iterator, Sequence

from gmscreen.base.errors import GmError
from gmscreen.campaign import chronicle
from gmscreen.campaign.state import Chapter
from gmscreen.catalog.catalog import Catalog
from gmscreen.formats.html import templates
from gmscreen.formats.party import Member, members
from gmscreen.heroes.sheet import Hero
from gmscreen.heroes.viewing import sheet_view
from gmscreen.quest.play.state import Play

QUESTS_ON_A_SHEET = 4
CLOSE_FROM_ROWS = 15
"""A sheet with so many things and spells gets smaller type, to keep to one page."""


def chronicle_page(title: str, chapters: Sequence[Chapter], play: Play) -> Iterator[str]:
    """The totals, the heroes' deeds, and a card for each quest."""
    if not chapters:
        raise GmError(f"{chronicle.NOTHING_YET} The chronicle begins when one does.")
    page = templates().get_template("chronicle.html.jinja")
    return page.generate(
        title=title,
        totals=chronicle.totals(chapters),
        careers=chronicle.careers(chapters),
        members={member.hero.id: member for member in members(play)},
        chapters=chapters,
        outcome=chronicle.outcome,
        facts=chronicle.chapter_facts,
    )


def sheets_page(
    play: Play, chapters: Sequence[Chapter], catalog: Catalog, who: str = ""
) -> Iterator[str]:
    """A page for one hero, or else for each who is alive. It shows nothing that is secret."""

    def kind_of(hero: Hero) -> str:
        template = catalog.combatants.get(hero.template)
        return template.name if template and template.name != hero.name else ""

    def latest_quests(hero: Hero) -> list[Chapter]:
        return [chapter for chapter in chapters if hero.id in chapter.heroes][-QUESTS_ON_A_SHEET:]

    page = templates().get_template("sheets.html.jinja")
    return page.generate(
        members=_chosen(play, who),
        common=sheet_view(play.party.common),
        careers=chronicle.careers(chapters),
        kind_of=kind_of,
        latest_quests=latest_quests,
        close_from=CLOSE_FROM_ROWS,
    )


def _chosen(play: Play, who: str) -> list[Member]:
    if who:
        hero = play.party.anyone(who)
        return [member for member in members(play) if member.hero == hero]
    living = [member for member in members(play) if member.place != "fallen"]
    if not living:
        raise GmError("The whole party has fallen.")
    return living
