"""The players' side of a quest."""

from gmscreen.base.words import tallied
from gmscreen.heroes.sheet import Hero, Holder
from gmscreen.heroes.viewing import sheet_view
from gmscreen.maps.scene import HeroSheet, MarkedMonster, PartyMember, Scene, Telling, Thing
from gmscreen.maps.shown_dice import MAX_FACES, Face, Throw
from gmscreen.quest.play.events import Deed, Threw
from gmscreen.quest.play.figures import (
    attack_dice,
    defence_dice,
    labels,
    monsters_by_key,
    spells_left,
)
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.sight import standing_pieces
from gmscreen.quest.play.state import Play
from gmscreen.quest.play.winning import summary
from gmscreen.quest.views.gm_map import players_chart
from gmscreen.rolling.dice import COMBAT_FACES
from gmscreen.rules.dice import SIDES, SYMBOLS, shows

_SYMBOL_NAMES = {"skull": "skull", "whiteShield": "white shield", "blackShield": "black shield"}


def standings(play: Play) -> tuple[PartyMember, ...]:
    """Each hero's Body, gold and finds, and what the party holds in common."""

    def standing(holder: Holder, body: int = 0, full: int = 0) -> PartyMember:
        finds = tallied(item.name for item in holder.finds)
        return PartyMember(holder.name, body, full, holder.gold, tuple(finds))

    heroes = [standing(hero, play.body(hero), hero.body) for hero in play.heroes]
    others = [standing(holder) for holder in (play.party.common, *play.party.absent)]
    return (*heroes, *(purse for purse in others if purse.gold or purse.finds))


def scene_of(quest: Quest) -> Scene | None:
    """What has been revealed, or None before play starts."""
    story, play = quest.scenario.story, quest.play
    if story is None or play.here is None:
        return None
    facts = [("To win", story.win)]
    if not play.won:
        facts.append(("Reward", story.reward.text))
    told = [deed for deed in play.deeds if deed.text]
    keeps_score = play.way != "reveal"
    sheets = hero_sheets(quest).values() if keeps_score else ()
    return Scene(
        title=story.title,
        briefing=story.opening,
        facts=tuple(fact for fact in (*facts, *summary(quest)) if fact[1]),
        chart=players_chart(quest),
        here=play.here,
        things=tuple(
            Thing(piece.kind, piece.name, piece.squares)
            for piece in standing_pieces(quest.scenario, play)
        ),
        party=standings(play) if keeps_score else (),
        story=tuple(Telling(deed.text, deed.say) for deed in told),
        sheets=tuple(filter(_has_content, sheets)),
        throws=throws_in(told[-1], quest) if told else (),
        marked=_marked(quest) if keeps_score else (),
    )


def _marked(quest: Quest) -> tuple[MarkedMonster, ...]:
    return tuple(
        MarkedMonster(labels(quest)[monster.id].name, tuple(map(str, conditions)))
        for monster in monsters_by_key(quest)
        if (conditions := quest.play.conditions_of(monster))
    )


def _has_content(sheet: HeroSheet) -> bool:
    """An empty purse is not worth showing."""
    return bool(sheet.full or sheet.gold or sheet.items)


def throws_in(deed: Deed, quest: Quest) -> tuple[Throw, ...]:
    """Each figure's dice, under its name."""
    thrown = [outcome for outcome in deed.outcomes if isinstance(outcome, Threw)]
    if not thrown:
        return ()
    names = {hero.id: hero.name for hero in quest.play.party.everyone}
    names |= {id: label.name for id, label in labels(quest).items()}
    return tuple(
        Throw(names.get(threw.figure, ""), _rolled(threw) if threw.faces else _typed(threw))
        for threw in thrown
        if threw.dice <= MAX_FACES
    )


def _rolled(threw: Threw) -> tuple[Face, ...]:
    if threw.sought in SYMBOLS:
        symbol = SYMBOLS[threw.sought]
        return tuple(
            Face("combat", COMBAT_FACES[face - 1], bool(shows(face, symbol)))
            for face in threw.faces
        )
    return tuple(Face("pips" if face <= SIDES else "number", str(face)) for face in threw.faces)


def _typed(threw: Threw) -> tuple[Face, ...]:
    """Of real dice the console is told only the count."""
    if threw.sought == "total":
        return (Face("number", str(threw.count)),)
    hit = Face("combat", _SYMBOL_NAMES[threw.sought]) if threw.sought in SYMBOLS else Face("blank")
    miss = Face("blank", counts=False)
    return (hit,) * threw.count + (miss,) * (threw.dice - threw.count)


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
