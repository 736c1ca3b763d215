"""Who is in the party, and sharing out its gold."""

from collections.abc import Sequence

from gmscreen.base.errors import GmError
from gmscreen.base.words import distinct, listed, tallied
from gmscreen.campaign.state import Chapter
from gmscreen.heroes.party import COMMON, Party, Whereabouts
from gmscreen.heroes.recruiting import unused_id
from gmscreen.heroes.seating import MAX_SEATS
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.play.events import Deed, GoldChanged, HeroSeated, ItemGained, Wounded
from gmscreen.quest.play.newcomers import joined_allies
from gmscreen.quest.play.state import Play

_MOVES: dict[tuple[Whereabouts, Whereabouts], str] = {
    ("present", "absent"): "{} stays at home.",
    ("absent", "present"): "{} is back with the party.",
    ("fallen", "present"): "{} is alive after all.",
    ("fallen", "absent"): "{} is alive after all, and stays at home.",
    ("present", "fallen"): "{} is dead.",
    ("absent", "fallen"): "{} is dead.",
}


def move(play: Play, who: str, place: Whereabouts, chronicle: Sequence[Chapter] = ()) -> Deed:
    """A hero stays at home, comes back, dies or is raised, and keeps everything, the seat too."""
    hero = play.party.anyone(who)
    was = play.party.place_of(hero)
    if was == place == "present" and not play.body(hero):
        return _healed(play.deed(_MOVES["fallen", place].format(hero.name)), play, hero)
    if was == place:
        raise GmError(f"{hero.name} is {place} already.")
    deed = play.deed(_MOVES[was, place].format(hero.name))
    if place == "present":
        if not hero.hired and is_full(play):
            raise GmError(f"A party has at most {MAX_SEATS} heroes. Leave another at home first.")
        (name,) = distinct([hero.name], [other.name for other in play.heroes])
        hero = hero.but(name=name)
    if was == "fallen" or (place == "present" and not play.body(hero)):
        deed = _healed(deed, play, hero)
    before = _next_seated(play, hero, chronicle) if place == "present" else ""
    return deed.plus("", HeroSeated(hero=hero, place=place, before=before))


def _healed(deed: Deed, play: Play, hero: Hero) -> Deed:
    wounds = play.wounds.get(hero.id, 0)
    return deed.plus("", Wounded(figure=hero.id, wounds=-wounds)) if wounds else deed


def _next_seated(play: Play, hero: Hero, chronicle: Sequence[Chapter]) -> str:
    """The id of the first present hero who sat after this one, when the two last sat together."""
    lineups = [*(tuple(chapter.heroes) for chapter in chronicle), *play.lineups]
    for other in play.heroes:
        together = [ids for ids in lineups if hero.id in ids and other.id in ids]
        if together and together[-1].index(hero.id) < together[-1].index(other.id):
            return other.id
    return ""


def rewrite(play: Play, hero: Hero) -> Deed:
    """A hero's sheet is replaced by one with the same id."""
    old = play.party.anyone(hero.id)
    others = (*play.heroes, *play.party.absent, COMMON)
    taken = {other.name.casefold() for other in others if other.id != hero.id}
    if hero.name != old.name and hero.name.casefold() in taken:
        raise GmError(f"Someone else is called {hero.name}.")
    seated = HeroSeated(hero=hero, place=play.party.place_of(old))
    return play.deed(f"{hero.name} has a new sheet.", seated)


def is_full(play: Play) -> bool:
    """Whether every seat is taken. Allies and mercenaries need none."""
    return len(play.heroes) - len(joined_allies(play)) >= MAX_SEATS


def namesake(party: Party, sheet: Hero) -> Hero | None:
    """The living hero of the party whom a sheet from elsewhere may be."""
    living = (*party.heroes, *party.absent)
    return next((hero for hero in living if hero.name.casefold() == sheet.name.casefold()), None)


def update_words(old: Hero, new: Hero) -> str:
    """What a hero would gain and lose by another sheet."""
    gains = listed(tallied(item.name for item in new.beyond(old)))
    changes = [
        f"Gold would go from {old.gold:,} to {new.gold:,}." if old.gold != new.gold else "",
        f"{old.name} would gain: {gains}." if gains else "",
        old.losses_to(new),
        "The stats would change." if old.stats != new.stats else "",
        "The spells would change." if old.spells != new.spells else "",
    ]
    return " ".join(filter(None, changes)) or "Gold, things, stats and spells are the same."


def welcome(play: Play, sheet: Hero) -> Deed:
    """A hero from elsewhere joins, as nobody who is here already, and waits if no seat is free."""
    party = play.party
    namesakes = [holder.name for holder in (*party.heroes, *party.absent, COMMON)]
    (name,) = distinct([sheet.name], namesakes)
    hero = sheet.but(name=name, id=unused_id(name, {holder.id for holder in party.holders}))
    text = f"{sheet.name} joins the party"
    if name != sheet.name:
        text += f" as {name}"
    if is_full(play) and not hero.hired:
        text += ", and stays at home until a seat is free."
        return play.deed(text, HeroSeated(hero=hero, place="absent"))
    return play.deed(f"{text}.", HeroSeated(hero=hero, place="present"))


def dismiss(play: Play, who: str) -> Deed:
    """Someone leaves for good. A hero leaves everything behind; a mercenary keeps his own gear."""
    hero = play.party.anyone(who)
    left = hero.estate
    deed = play.deed(f"{hero.name} leaves the party.")
    if left or hero.gold:
        deed = deed.plus("What they had goes to the common purse.")
    if hero.gold:
        paid = GoldChanged(holder=hero.id, gold=-hero.gold)
        deed = deed.plus("", paid, GoldChanged(holder=COMMON.id, gold=hero.gold))
    gains = (ItemGained(holder=COMMON.id, item=item.but(readied=False)) for item in left)
    return deed.plus("", *gains, HeroSeated(hero=hero, place=None))


def pool(play: Play) -> Deed:
    """The present heroes put all their gold into the common purse."""
    payments = [GoldChanged(holder=hero.id, gold=-hero.gold) for hero in play.heroes if hero.gold]
    if not payments:
        raise GmError("Nobody has any gold to pool.")
    total = -sum(payment.gold for payment in payments)
    pooled = GoldChanged(holder=COMMON.id, gold=total)
    return play.deed(f"The party pools {total} gold.", *payments, pooled)


def share_out(play: Play) -> Deed:
    """The common purse is shared evenly among the living heroes who are present."""
    sharers = _sharers(play)
    share = play.party.common.gold // len(sharers) if sharers else 0
    if not share:
        raise GmError("The common purse has too little to share out.")
    shares = (GoldChanged(holder=hero.id, gold=share) for hero in sharers)
    paid = GoldChanged(holder=COMMON.id, gold=-share * len(sharers))
    return play.deed(f"Each hero takes {share} gold from the common purse.", paid, *shares)


def _sharers(play: Play) -> list[Hero]:
    allies = joined_allies(play)
    return [hero for hero in play.heroes if play.body(hero) and hero not in allies]
