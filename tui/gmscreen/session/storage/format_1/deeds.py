"""Format 1's deeds, in which a hero was known by name."""

from collections.abc import Collection, Iterator

from gmscreen.catalog.fighter import Fighter
from gmscreen.heroes.party import COMMON
from gmscreen.heroes.sheet import Hero, hero_of
from gmscreen.quest.play import events
from gmscreen.quest.play.events import Attempt, Deed, Outcome
from gmscreen.session.storage.format_1 import Json, board, cards

_PARTY = "The party"


def _id_of(name: str) -> str:
    return COMMON.id if name == _PARTY else f"hero {name}"


def names_in(event: Json) -> set[str]:
    """The heroes whom a deed brings into the party."""
    return {card["name"] for card in (*(event.get("party") or ()), *event.get("joined", ()))}


def played(event: Json, heroes: Collection[str]) -> Deed:
    """A deed, given the names of all who have been in the party."""
    attempt = event.get("attempt")
    if attempt:
        attempt = Attempt.model_validate({"trap": ""} | attempt | {"hero": _id_of(attempt["hero"])})
    return Deed(
        number=event["number"],
        text=event.get("text", ""),
        say=event.get("say", ""),
        attempt=attempt,
        outcomes=(*_on_the_board(event), *_to_figures(event, heroes), *_to_belongings(event)),
    )


def _on_the_board(event: Json) -> Iterator[Outcome]:
    if event.get("forgotten"):
        yield events.Forgotten(ids=event["forgotten"])
    if event.get("revealed"):
        yield events.Revealed(squares=event["revealed"])
    for door in event.get("opened", ()):
        yield events.DoorOpened(door=door)
    if event.get("found"):
        yield events.Discovered(ids=event["found"])
    for id, how in event.get("spent", {}).items():
        yield events.TrapSprung(trap=id) if how == "sprung" else events.PieceRemoved(piece=id)
    for what, squares in event.get("sought", {}).items():
        yield events.Searched(what=what, squares=squares)
    if event.get("won") is not None:
        yield events.GoalMarked(won=event["won"])


def _hero(card: Json) -> Hero:
    return hero_of(Fighter.model_validate(cards.fighter(card)), _id_of(card["name"]))


def _to_figures(event: Json, heroes: Collection[str]) -> Iterator[Outcome]:
    party = event.get("party")
    if party is not None:
        wounds = {_id_of(card["name"]): card.get("wounds", 0) for card in party}
        yield events.PartyChosen(heroes=tuple(map(_hero, party)), wounds=wounds)
    for card in event.get("joined", ()):
        yield events.HeroJoined(hero=_hero(card), wounds=card.get("wounds", 0))
    for who, more in event.get("wounds", {}).items():
        yield events.Wounded(figure=_id_of(who) if who in heroes else who, wounds=more)
    if event.get("arrived"):
        yield events.MonsterArrived(monster=board.piece(event["arrived"]))


def _to_belongings(event: Json) -> Iterator[Outcome]:
    holder = _id_of(event.get("hero", _PARTY))
    if event.get("searched"):
        yield events.TreasureSought(area=event["searched"], hero=holder)
    if event.get("taken"):
        yield events.FindsTaken(ids=event["taken"])
    if event.get("gold"):
        yield events.GoldChanged(holder=holder, gold=event["gold"])
    for card in event.get("finds", ()):
        yield events.ItemGained(holder=holder, item=board.item(card).but(found=True))
    for card in event.get("used", ()):
        yield events.ItemLost(holder=holder, item=board.item(card).but(found=True))
