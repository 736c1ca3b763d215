"""The party's sheets as they stand in a quest. The players may see all of this."""

from gmscreen.heroes.sheet import Hero
from gmscreen.heroes.viewing import sheet_view
from gmscreen.maps.scene import HeroSheet
from gmscreen.quest.play.figures import attack_dice, defence_dice, spells_left
from gmscreen.quest.state import Quest


def hero_sheets(quest: Quest) -> dict[str, HeroSheet]:
    """The sheet of each hero and ally, and last that of the common purse, by id."""
    party = quest.play.party
    sheets = {hero.id: _live_sheet(quest, hero) for hero in party.heroes}
    return sheets | {party.common.id: sheet_view(party.common)}


def _live_sheet(quest: Quest, hero: Hero) -> HeroSheet:
    play = quest.play
    used = {card for (figure, card), times in play.cast.items() if figure == hero.id and times}
    left = {spell.id for spell in spells_left(quest, hero)}
    sheet = sheet_view(hero, spent=used - left)
    return sheet._replace(
        body=play.body(hero),
        attack=attack_dice(play, hero, sheet.attack),
        defend=defence_dice(play, hero),
        effects=tuple(map(str, play.conditions_of(hero))),
    )
