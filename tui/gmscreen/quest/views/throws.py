"""The dice of a deed, as they lay on the table."""

from gmscreen.maps.dice import MAX_FACES, Face, Throw
from gmscreen.quest.play.events import Deed, Threw
from gmscreen.quest.play.figures import labels
from gmscreen.quest.state import Quest
from gmscreen.rolling.dice import COMBAT_FACES
from gmscreen.rules.dice import SIDES, SYMBOLS, shows

_SYMBOL_NAMES = {"skull": "skull", "whiteShield": "white shield", "blackShield": "black shield"}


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
