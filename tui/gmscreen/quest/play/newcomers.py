"""Deeds that bring figures in: the party, allies and the wandering monster."""

from collections.abc import Sequence

from gmscreen.base.errors import GmError
from gmscreen.base.words import listed, sentence
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.fighter import Fighter, fighter_of
from gmscreen.heroes.party import COMMON
from gmscreen.heroes.recruiting import newcomer
from gmscreen.heroes.sheet import Hero
from gmscreen.maps.chart import Square, apart
from gmscreen.quest.play.belongings import taking
from gmscreen.quest.play.events import Deed, HeroJoined, MonsterArrived, PartyChosen, PieceRemoved
from gmscreen.quest.play.exploring import searchable
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.sight import standing_pieces
from gmscreen.quest.play.state import Play
from gmscreen.quest.scenario.board import area_name
from gmscreen.quest.scenario.parts import Piece, definite


def set_party(play: Play, heroes: Sequence[Hero], wounds: Sequence[int] = ()) -> Deed:
    """Make some heroes the party. One who is in it keeps any wounds, unless others are given."""
    given = {hero.id: hurt for hero, hurt in zip(heroes, wounds, strict=False) if hurt}
    kept = {hero.id: min(play.wounds.get(hero.id, 0), hero.body) for hero in heroes}
    chosen = PartyChosen(heroes=tuple(heroes), wounds=kept | given)
    return play.deed(f"The party is {listed(hero.name for hero in heroes)}.", chosen)


def against_leaving(play: Play, heroes: Sequence[Hero]) -> str:
    """Why the party could not become these heroes now, or ""."""
    staying = {hero.id for hero in heroes}
    leaving = [hero.name for hero in play.heroes if hero.id not in staying]
    if not play.started or not leaving:
        return ""
    return f"{listed(leaving)} would leave the party in the middle of the quest."


def joined_allies(play: Play) -> list[Hero]:
    """Those of the party who joined it on the way, or were hired."""
    outcomes = (outcome for deed in play.deeds for outcome in deed.outcomes)
    joined = {outcome.hero.id for outcome in outcomes if isinstance(outcome, HeroJoined)}
    return [hero for hero in play.heroes if hero.hired or hero.id in joined]


def as_fighter(piece: Piece, catalog: Catalog) -> Fighter:
    """A figure on the board with its own stats, spells and gear. Its loot is not in use."""
    if piece.stats is None:
        raise GmError(f"{piece.name} has no stats, because it is in no pack.")
    skills = tuple(catalog.skills.get(spell.id, spell) for spell in piece.spells)
    template = catalog.combatants.get(piece.template)
    if template and piece.kind == "monster":
        usual = fighter_of(template, catalog)
        return usual.but(stats=piece.stats, skills=skills or usual.skills, equipment=piece.gear)
    return Fighter(
        name=piece.name,
        side="hero" if piece.kind == "ally" else "minion",
        stats=piece.stats,
        skills=skills,
        equipment=piece.gear,
        traits=piece.traits,
        wounds=piece.wounds,
    )


def allies_met(quest: Quest) -> list[Piece]:
    """The allies in revealed places who have not joined yet."""
    waiting = (ally for ally in quest.scenario.of_kind("ally") if ally.id not in quest.play.spent)
    revealed = quest.play.revealed
    return [
        ally
        for ally in waiting
        if revealed.issuperset(ally.squares or quest.board.squares[ally.area])
    ]


def join(quest: Quest, id: str, catalog: Catalog) -> Deed:
    """An ally joins the party."""
    ally = next((ally for ally in allies_met(quest) if ally.id == id), None)
    if ally is None:
        raise GmError("The heroes have not met that ally.")
    card = as_fighter(ally, catalog).but(name=f"{ally.name} ally")
    joined = HeroJoined(hero=newcomer(card, quest.play.party), wounds=ally.wounds)
    text = sentence(f"{definite(ally)} joins the party.")
    deed = quest.play.deed(text, joined, PieceRemoved(piece=id))
    if not ally.loot:
        return deed
    things = listed(map(str, ally.loot))
    return deed.plus(f"The party gains {things}.", *taking(ally.loot, COMMON.id))


def wandering(quest: Quest, square: Square) -> Piece | None:
    """The wandering monster, if the quest has one, near a square."""
    monster = quest.scenario.wandering
    if monster is None:
        return None
    return arriving(quest, monster.but(id=f"wandering {quest.play.deed().number}"), square)


def arriving(quest: Quest, monster: Piece, square: Square) -> Piece:
    """A monster on the free square nearest to one. A hidden trap does not turn it aside."""
    taken = (piece.squares for piece in standing_pieces(quest.scenario, quest.play))
    free = searchable(quest, square).difference(*taken)
    place = min(sorted(free), key=lambda other: apart(other, square), default=square)
    return monster.but(area=quest.board.area[place], squares=(place,))


def summon(quest: Quest, square: Square) -> tuple[Deed, Piece]:
    """Bring on the wandering monster."""
    monster = wandering(quest, square)
    if monster is None:
        raise GmError("This quest has no wandering monster.")
    text = f"A wandering {monster.name} appears in {area_name(monster.area)}."
    return quest.play.deed(text, MonsterArrived(monster=monster)), monster
