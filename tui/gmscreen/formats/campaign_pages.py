"""The chronicle and the heroes' sheets, as pages to print."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.campaign import chronicle
from gmscreen.campaign.state import Chapter
from gmscreen.catalog.catalog import Catalog
from gmscreen.dungeon.play.turn_state import Turn
from gmscreen.dungeon.play.warrior_sheets import warrior_sheet
from gmscreen.dungeon.play.warriors import Warrior, Warriors, alive
from gmscreen.formats.html import templates
from gmscreen.formats.party_report import Member, members
from gmscreen.heroes.viewing import sheet_view
from gmscreen.maps.scene import HeroSheet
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


class Handout(NamedTuple):
    """One page of the sheets. `track` is what the boxes to cross off are called."""

    sheet: HeroSheet
    about: str
    figures: Sequence[tuple[str, object]]
    track: str
    quests: Sequence[tuple[Chapter, int]] = ()
    """The latest quests, each with the kills in it."""
    common: HeroSheet | None = None


def sheets_page(
    play: Play, warriors: Warriors, chapters: Sequence[Chapter], catalog: Catalog, who: str = ""
) -> Iterator[str]:
    """A page for one hero or warrior, or else for each who is alive. It shows nothing secret."""
    heroes, fighters = _chosen(play, warriors, who)
    handouts = [_hero_handout(member, play, chapters, catalog) for member in heroes]
    handouts += map(_warrior_handout, fighters)
    page = templates().get_template("sheets.html.jinja")
    return page.generate(handouts=handouts, close_from=CLOSE_FROM_ROWS)


def _chosen(play: Play, warriors: Warriors, who: str) -> tuple[list[Member], list[Warrior]]:
    if not who:
        living = [member for member in members(play) if member.place != "fallen"]
        if not living and not alive(warriors):
            is_anyone = play.party.everyone or warriors
            raise GmError("The whole party has fallen." if is_anyone else "There are no warriors.")
        return living, alive(warriors)
    named = [one for one in warriors.values() if who.casefold() in (one.id, one.name.casefold())]
    if not play.party.everyone and not named:
        names = ", ".join(warrior.name for warrior in warriors.values())
        raise GmError(f'There is no warrior "{who}". Choose from: {names}.')
    try:
        hero = play.party.anyone(who)
    except GmError:
        if named:
            return [], named
        raise
    return [member for member in members(play) if member.hero == hero], []


def _hero_handout(
    member: Member, play: Play, chapters: Sequence[Chapter], catalog: Catalog
) -> Handout:
    hero, sheet = member.hero, member.sheet
    template = catalog.combatants.get(hero.template)
    kind = template.name if template and template.name != hero.name else ""
    career = str(chronicle.careers(chapters).get(hero.id, ""))
    about = " · ".join(filter(None, [kind, member.status, career])) or "Hero"
    figures = [
        ("Attack", sheet.attack),
        ("Defend", sheet.defend),
        ("Body", sheet.full),
        ("Mind", sheet.mind),
        ("Move", sheet.move),
    ]
    latest = [chapter for chapter in chapters if hero.id in chapter.heroes][-QUESTS_ON_A_SHEET:]
    quests = [(chapter, chapter.kills.get(hero.id, 0)) for chapter in latest]
    return Handout(sheet, about, figures, "Body", quests, sheet_view(play.party.common))


def _warrior_handout(warrior: Warrior) -> Handout:
    sheet = warrior_sheet(warrior, Turn())
    return Handout(sheet, "Warrior · dead" if warrior.dead else "Warrior", sheet.figures, "Wounds")
