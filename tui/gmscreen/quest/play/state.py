"""A quest in play: the deeds done at the table, and where they leave the party."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import dropwhile
from typing import Literal

from gmscreen.base.append_only import AppendOnly
from gmscreen.base.ways import WayToPlay
from gmscreen.heroes.items import Item
from gmscreen.heroes.party import Party
from gmscreen.heroes.sheet import Hero, Holder
from gmscreen.maps.chart import Square
from gmscreen.quest.play import events
from gmscreen.quest.play.conditions import Condition, State
from gmscreen.quest.play.events import Called, Deed, Ending, Outcome, Sought
from gmscreen.quest.scenario.parts import Piece

Figure = Hero | Piece


@dataclass(frozen=True)
class Play:
    """The sum of the deeds. Everything is keyed by id.

    `searched` holds pairs of an area and a hero, `viewpoints` a square of each reveal, and `here`
    the latest of those.
    """

    deeds: AppendOnly[Deed] = field(default_factory=AppendOnly)
    party: Party = field(default_factory=Party)
    here: Square | None = None
    viewpoints: tuple[Square, ...] = ()
    revealed: frozenset[Square] = frozenset()
    opened: frozenset[str] = frozenset()
    found: frozenset[str] = frozenset()
    spent: Mapping[str, Literal["sprung", "gone"]] = field(default_factory=dict)
    sought: Mapping[Sought, frozenset[Square]] = field(default_factory=dict)
    searched: frozenset[tuple[str, str]] = frozenset()
    taken: frozenset[str] = frozenset()
    wounds: Mapping[str, int] = field(default_factory=dict)
    arrivals: tuple[Piece, ...] = ()
    won: bool = False
    round: int = 1
    acted: frozenset[str] = frozenset()
    passed: frozenset[str] = frozenset()
    way: WayToPlay = "score"
    called: Mapping[str, Called] = field(default_factory=dict)
    conditions: Mapping[str, tuple[Condition, ...]] = field(default_factory=dict)
    cast: Mapping[tuple[str, str], int] = field(default_factory=dict)
    """How often each figure has used each spell or power."""
    dead: frozenset[str] = frozenset()
    twists_due: Mapping[str, int] = field(default_factory=dict)
    twists_ended: frozenset[str] = frozenset()
    ending: Ending | None = None
    on_paper: bool = False
    lineups: tuple[tuple[str, ...], ...] = ()
    """The ids of those who were present before each change of seats."""

    @property
    def started(self) -> bool:
        """Whether the players have seen anything."""
        return self.here is not None

    @property
    def heroes(self) -> tuple[Hero, ...]:
        """The party's members, living or not."""
        return self.party.heroes

    @property
    def is_monsters_turn(self) -> bool:
        """Whether a monster has acted in this round."""
        return bool(self.acted - {holder.id for holder in self.party.holders})

    @property
    def gold_found(self) -> int:
        """What the party has gained since play started, however much of it has been spent."""
        deeds = dropwhile(lambda deed: deed.viewpoint is None, self.deeds)
        return sum(map(_gold_won, deeds))

    @property
    def latest(self) -> list[Deed]:
        """The deeds of the last action that had anything to tell."""
        deeds: list[Deed] = []
        for deed in reversed(list(self.deeds)):
            if not deed.leads_on and any(later.text for later in deeds):
                break
            deeds = [deed, *deeds] if deed.leads_on else [deed]
        return deeds

    def deed(self, text: str = "", *outcomes: Outcome) -> Deed:
        """The deed that comes next."""
        return Deed(number=len(self.deeds) + 1, text=text, outcomes=outcomes)

    def before(self, number: int) -> "Play":
        """The state just before a deed."""
        return reduce(Play.after, list(self.deeds)[: number - 1], Play())

    def after(self, deed: Deed) -> "Play":
        """The state once a deed is done."""
        if deed.number <= len(self.deeds):
            deeds = [deed if old.number == deed.number else old for old in self.deeds]
            return reduce(Play.after, deeds, Play())
        return replace(self.during(deed), deeds=self.deeds.plus(deed))

    def during(self, deed: Deed) -> "Play":
        """The state with the outcomes of a deed that is not finished."""
        return reduce(_after, deed.outcomes, self)

    def conditions_of(self, figure: Figure, *states: State) -> tuple[Condition, ...]:
        """What is in force on a figure, or only that of some states."""
        conditions = self.conditions.get(figure.id, ())
        return tuple(one for one in conditions if not states or one.state in states)

    def body(self, figure: Figure) -> int:
        """The Body that a hero or a monster has left."""
        wounds = self.wounds.get(figure.id, 0) + self.untold_wounds(figure)
        return max(0, full_body(figure) - wounds)

    def untold_wounds(self, figure: Figure) -> int:
        """Those that a monster was found with, until a deed wounds or heals it and counts them."""
        if isinstance(figure, Piece) and figure.id not in self.wounds:
            return figure.wounds
        return 0


def full_body(figure: Figure) -> int:
    """Body when unhurt. A monster that is in no pack has 1."""
    if isinstance(figure, Hero):
        return figure.body
    return figure.stats.body if figure.stats else 1


def _gold_won(deed: Deed) -> int:
    """Gold that changes hands is not won, and nor is the price of a thing that is sold."""
    match deed.outcomes:
        case (events.ItemLost(), events.GoldChanged(), *_) if deed.attempt is None:
            return 0
    return max(0, sum(one.gold for one in deed.outcomes if type(one) is events.GoldChanged))


def _after(play: Play, outcome: Outcome) -> Play:
    match outcome:
        case events.Revealed(squares=squares):
            viewpoints = (*play.viewpoints, squares[0])
            revealed = play.revealed.union(squares)
            return replace(play, here=squares[0], viewpoints=viewpoints, revealed=revealed)
        case events.DoorOpened(door=door):
            return replace(play, opened=play.opened | {door})
        case events.Discovered(ids=ids):
            return replace(play, found=play.found.union(ids))
        case events.TrapSprung(trap=trap):
            return replace(play, spent={**play.spent, trap: "sprung"})
        case events.PieceRemoved(piece=piece):
            return replace(play, spent={**play.spent, piece: "gone"})
        case events.Searched(what=what, squares=squares):
            covered = play.sought.get(what, frozenset()).union(squares)
            return replace(play, sought={**play.sought, what: covered})
        case events.TreasureSought(area=area, hero=hero):
            return replace(play, searched=play.searched | {(area, hero)})
        case events.FindsTaken(ids=ids):
            return replace(play, taken=play.taken.union(ids))
        case events.Wounded(figure=figure, wounds=more):
            wounds = max(0, play.wounds.get(figure, 0) + more)
            dead = play.dead - {figure} if more < 0 else play.dead
            return replace(play, wounds={**play.wounds, figure: wounds}, dead=dead)
        case events.Died(hero=hero):
            return replace(play, dead=play.dead | {hero})
        case events.Called(figure=figure):
            return replace(play, called={**play.called, figure: outcome})
        case events.Threw():
            return play
        case events.ConditionsSet(figure=figure, conditions=conditions):
            return replace(play, conditions={**play.conditions, figure: conditions})
        case events.CardSpent(figure=figure, card=card, times=times):
            cast = play.cast.get((figure, card), 0) + times
            return replace(play, cast={**play.cast, (figure, card): cast})
        case events.Acted(figure=figure):
            return replace(play, acted=play.acted | {figure})
        case events.Passed(figure=figure):
            return replace(play, acted=play.acted | {figure}, passed=play.passed | {figure})
        case events.WayChosen(way=way):
            return replace(play, way=way)
        case events.RoundEnded():
            return replace(play, round=play.round + 1, acted=frozenset(), passed=frozenset())
        case events.ItemReadied(holder=id, item=item, readied=readied):
            party = play.party.changing(id, lambda holder: _readying(holder, item, readied))
            return replace(play, party=party)
        case events.MonsterArrived(monster=monster):
            return replace(play, arrivals=(*play.arrivals, monster))
        case events.GoalMarked(won=won):
            return replace(play, won=won)
        case events.PartyGathered():
            party = Party(outcome.heroes, outcome.absent, outcome.common, outcome.fallen)
            return replace(play, party=party)
        case events.HeroSeated(hero=hero, place=place, before=before):
            lineups = (*play.lineups, tuple(seated.id for seated in play.heroes))
            return replace(play, party=play.party.seating(hero, place, before), lineups=lineups)
        case events.QuestEnded(ending=ending, on_paper=on_paper):
            return replace(play, ending=ending, won=ending == "won", on_paper=on_paper)
        case events.TwistBegun(note=note, due=due):
            return replace(play, twists_due={**play.twists_due, note: due})
        case events.TwistEnded(note=note):
            return replace(play, twists_ended=play.twists_ended | {note})
        case events.Forgotten(ids=ids):
            return _forgetting(play, set(ids))
        case events.PartyChosen(heroes=heroes, wounds=given):
            hurt = {hero.id: given.get(hero.id, 0) for hero in heroes}
            return replace(play, party=play.party.made_of(heroes), wounds={**play.wounds, **hurt})
        case events.HeroJoined(hero=ally, wounds=wounds):
            party = play.party.made_of([*play.heroes, ally])
            return replace(play, party=party, wounds={**play.wounds, ally.id: wounds})
        case events.GoldChanged(holder=id, gold=gold):
            party = play.party.changing(id, lambda holder: holder.but(gold=holder.gold + gold))
            return replace(play, party=party)
        case events.ItemGained(holder=id, item=item):
            return replace(play, party=play.party.changing(id, lambda holder: holder.gaining(item)))
        case events.ItemLost(holder=id, item=item):
            return replace(play, party=play.party.changing(id, lambda holder: holder.losing(item)))


def _readying(holder: Holder, item: Item, readied: bool) -> Holder:
    inventory = list(holder.inventory)
    for place, held in enumerate(inventory):
        if held.is_like(item) and held.readied != readied:
            inventory[place] = held.but(readied=readied)
            break
    return holder.but(inventory=tuple(inventory))


def _forgetting(play: Play, ids: set[str]) -> Play:
    return replace(
        play,
        found=play.found - ids,
        taken=play.taken - ids,
        acted=play.acted - ids,
        passed=play.passed - ids,
        called={id: called for id, called in play.called.items() if id not in ids},
        conditions={id: held for id, held in play.conditions.items() if id not in ids},
        cast={pair: times for pair, times in play.cast.items() if pair[0] not in ids},
        spent={id: how for id, how in play.spent.items() if id not in ids},
        wounds={id: wounds for id, wounds in play.wounds.items() if id not in ids},
    )
