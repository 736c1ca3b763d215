"""The party as it stands: as a document, as a record, and as the members of a page."""

from collections.abc import Iterator
from typing import NamedTuple

from gmscreen.base.words import Fact, listed
from gmscreen.dungeon.play.turn_state import Turn
from gmscreen.dungeon.play.warrior_sheets import warrior_record, warrior_sheet
from gmscreen.dungeon.play.warriors import Warriors
from gmscreen.heroes.party import Whereabouts
from gmscreen.heroes.sheet import Hero, Holder
from gmscreen.heroes.viewing import sheet_view
from gmscreen.maps.document import Block, Facts, Heading
from gmscreen.maps.scene import HeroSheet
from gmscreen.quest.play.state import Play
from gmscreen.rolling.records import Record


class Member(NamedTuple):
    """One of the party, whose sheet shows the wounds and the spent cards of the quest in hand."""

    hero: Hero
    place: Whereabouts
    sheet: HeroSheet

    @property
    def is_dead(self) -> bool:
        """Whether they have no Body left."""
        return not self.sheet.body

    @property
    def status(self) -> str:
        """What sets them apart from a hero who is with the party, if anything."""
        if self.is_dead:
            return "dead"
        if self.place == "absent":
            return "at home"
        return "mercenary" if self.hero.hired else ""


def members(play: Play) -> list[Member]:
    """The present, the absent and the fallen."""
    found = []
    for hero in play.party.everyone:
        place = play.party.place_of(hero)
        spent = {card for (who, card), times in play.cast.items() if who == hero.id and times > 0}
        body = 0 if place == "fallen" else play.body(hero)
        found.append(Member(hero, place, sheet_view(hero, spent)._replace(body=body)))
    return found


def party_blocks(play: Play) -> Iterator[Block]:
    """Each member's figures and belongings, then the common purse if it holds anything."""
    yield Heading(2, "The party")
    for member in members(play):
        sheet = member.sheet
        yield Heading(3, f"{sheet.name} ({member.status})" if member.status else sheet.name)
        stats = f"Mind {sheet.mind}, Attack {sheet.attack}, Defend {sheet.defend}"
        figures = ("", f"Body {sheet.body} of {sheet.full}, {stats}, Move {sheet.move}")
        yield Facts([figures, *_belongings(sheet)])
    common = sheet_view(play.party.common)
    if common.gold or common.items:
        yield Heading(3, "The common purse")
        yield Facts(_belongings(common))


def _belongings(sheet: HeroSheet) -> list[Fact]:
    facts = [
        ("Gold", f"{sheet.gold:,}"),
        ("Uses", listed(item.label for item in sheet.items if item.readied)),
        ("Carries", listed(item.label for item in sheet.items if not item.readied)),
        ("Spells", listed(sheet.spells_left)),
    ]
    return [(label, text) for label, text in facts if text]


def warrior_blocks(warriors: Warriors) -> Iterator[Block]:
    """Each warrior's figures and belongings, if there are any warriors."""
    if warriors:
        yield Heading(2, "The warriors")
    for warrior in warriors.values():
        sheet = warrior_sheet(warrior, Turn())
        yield Heading(3, f"{sheet.name} (dead)" if warrior.dead else sheet.name)
        figures = ("", f"Wounds {sheet.body} of {sheet.full}, {sheet.profile}")
        yield Facts([figures, *_belongings(sheet)])


def party_record(play: Play, warriors: Warriors) -> Record:
    """The party for `--format json`."""
    return {
        "heroes": [_member_record(member) for member in members(play)],
        "common": _belongings_record(play.party.common),
        "warriors": [warrior_record(warrior) for warrior in warriors.values()],
    }


def _member_record(member: Member) -> Record:
    hero, sheet = member.hero, member.sheet
    return {
        "id": hero.id,
        "name": hero.name,
        "body": sheet.body,
        "full_body": sheet.full,
        "dead": member.is_dead,
        "absent": member.place == "absent",
        "hired": hero.hired,
        **_belongings_record(hero),
        "in_use": [item.name for item in hero.inventory if item.readied],
        "spells": sheet.spells_left,
    }


def _belongings_record(holder: Holder) -> Record:
    return {
        "gold": holder.gold,
        "equipment": [item.name for item in holder.inventory if item.gear],
        "items": [item.name for item in holder.inventory if not item.gear],
    }
