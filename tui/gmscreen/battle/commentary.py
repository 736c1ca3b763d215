"""One fight in words. The kernel plays it and records integers; nothing here knows a rule."""

from collections.abc import Iterator
from typing import NamedTuple

from gmscreen.base.words import counted
from gmscreen.battle.arena import Arena
from gmscreen.battle.kernel.layout import DRAW, MAX_EVENTS, SPECIAL, Event
from gmscreen.battle.setup import Battle
from gmscreen.rolling.dice import COMBAT_GLYPHS

Span = tuple[str, str]
Spans = tuple[Span, ...]
_TURN = ("  ", "")
_DETAIL = ("    ", "")
_TEAM_INKS = ("team1", "team2")
_DIE = Event.DIE.value
_CHANGES_BODY = (Event.WOUNDED, Event.HEALED)


class FightLine(NamedTuple):
    """Text in named inks and, if the line changes a figure's Body, that figure and its Body."""

    spans: Spans
    body: tuple[int, int] | None = None

    @property
    def text(self) -> str:
        """The words alone."""
        return "".join([text for text, _ in self.spans])


class Fight(NamedTuple):
    """`winner` is 0 or 1, or None for a draw."""

    lines: list[FightLine]
    winner: int | None
    rounds: int
    bodies: list[int]


class Narrator:
    """Tells any fight of one battle and seed."""

    def __init__(self, battle: Battle, seed: int) -> None:
        self._battle = battle
        self._seed = seed
        self._arena = Arena(battle)
        self._arena.record["recording"] = True
        self._full_bodies = [fighter.stats.body for fighter in battle.fighters]
        inks = [_TEAM_INKS[team] for team in (0, 1) for _ in battle.teams[team]]
        self._names: list[Span] = list(zip(battle.names, inks, strict=True))

    def tell(self, fight: int) -> Fight:
        """A fight by its number, counted from 0."""
        record = self._arena.record
        record["event_count"] = 0
        record["rounds"] = 0
        winner = self._arena.play(self._seed, range(fight, fight + 1))
        rounds = int(record["rounds"].argmax())
        event_count = int(record["event_count"])
        bodies = record["figures"]["body"][: len(self._names)].tolist()
        lines = [self._title(fight)]
        lines += self._lines(record["events"][:event_count].tolist())
        if event_count == MAX_EVENTS:
            lines.append(FightLine((("The rest of this fight is too long to tell.", "flag"),)))
        lines.append(self._ending(winner, rounds, bodies))
        return Fight(lines, None if winner == DRAW else winner, rounds, bodies)

    def _title(self, fight: int) -> FightLine:
        apart = counted(self._battle.controls.squares, "square")
        return FightLine(((f"Fight {fight + 1:,}", "title"), (f"  {apart} apart", "muted")))

    def _ending(self, winner: int, rounds: int, bodies: list[int]) -> FightLine:
        verdict = ("Draw", "flag")
        if winner != DRAW:
            verdict = (f"Team {winner + 1} wins", _TEAM_INKS[winner])
        length = (f" after {counted(rounds, 'round')}. ", "strong")
        figures = zip(self._names, bodies, self._full_bodies, strict=True)
        standing = [f"{name} ({body}/{full})" for (name, _), body, full in figures if body]
        return FightLine((verdict, length, (", ".join(standing), "muted")))

    def _lines(self, events: list[list[int]]) -> Iterator[FightLine]:
        dice: list[int] = []
        card = ""
        for kind, figure, first, second, third in events:
            if kind == _DIE:
                dice.append(first)
                continue
            if kind == Event.USED:
                card = self._arena.abilities[figure][first].name
            spans = self._words(kind, figure, first, second, third, dice, card)
            if kind in _CHANGES_BODY:
                yield FightLine(spans, (figure, second))
            elif spans:
                yield FightLine(spans)
            dice = []

    def _words(
        self,
        kind: int,
        figure: int,
        first: int,
        second: int,
        third: int,
        dice: list[int],
        card: str,
    ) -> Spans:
        """The commonest events come first. `Event` says what each one's numbers are."""
        who = self._names[figure]
        match kind:
            case Event.ATTACKED:
                weapon = card if second == SPECIAL else self._arena.weapons[figure][second].name
                return _attacked(who, self._names[first], weapon, dice, skulls=third)
            case Event.DEFENDED:
                blocks = (f" {counted(first, 'block')}", "")
                return _DETAIL, who, (" defends: ", ""), _combat(dice), blocks
            case Event.WOUNDED:
                return _wounded(who, lost=first, left=second, full=self._full_bodies[figure])
            case Event.ROUND:
                return ((f" Round {first}", "strong"),)
            case Event.MOVED:
                return _moved(who, self._names[first], dice, apart=second, squares=third)
            case Event.ATTACK_LOST:
                return _TURN, who, (" cannot reach ", "muted"), self._names[first]
            case Event.USED:
                return self._used(figure, slot=first, recipient=second)
            case Event.SAVED if dice:
                cancelled = (f" {first} cancelled", "")
                return _DETAIL, who, (" tries to save: ", ""), _combat(dice), cancelled
            case Event.HEALED:
                full = self._full_bodies[figure]
                return _healed(who, dice, regained=first, body=second, full=full)
            case Event.MIND_ROLL:
                failure = " falls asleep" if second else " fails"
                outcome = " resists" if first else failure
                return _DETAIL, who, (" rolls Mind: ", ""), _red(dice), (outcome, "")
            case Event.WAKING_ROLL:
                outcome = " wakes" if first else " sleeps on"
                return _TURN, who, (" rolls Mind: ", ""), _red(dice), (outcome, "")
            case Event.DEFENCELESS:
                return _DETAIL, who, (" is asleep and cannot defend", "")
            case Event.MISSED_TURN:
                return _TURN, who, (" misses a turn", "muted")
            case Event.AFFECTED:
                _, effect = self._arena.effects[first]
                return _DETAIL, who, (f": {effect.words}", "")
            case Event.WORE_OFF:
                ability, _ = self._arena.effects[first]
                return _DETAIL, (f"{ability.name} on ", "muted"), who, (" ends", "muted")
        return ()

    def _used(self, user: int, slot: int, recipient: int) -> Spans:
        ability = self._arena.abilities[user][slot]
        verb = " casts " if ability.type == "spell" else " uses "
        spans = (_TURN, self._names[user], (verb, ""), (ability.name, "flag"))
        if recipient == user:
            return spans
        return *spans, (" on ", ""), self._names[recipient]


def _attacked(who: Span, victim: Span, weapon: str, dice: list[int], skulls: int) -> Spans:
    means = (f" with {weapon or 'base attack'}: ", "")
    outcome = (f" {counted(skulls, 'skull')}", "" if skulls else "muted")
    return _TURN, who, (" attacks ", ""), victim, means, _combat(dice), outcome


def _wounded(who: Span, lost: int, left: int, full: int) -> Spans:
    if not lost:
        return _DETAIL, who, (" is unhurt", "muted")
    outcome = (f", {left}/{full} left", "") if left else (" and is defeated", "boss")
    return _DETAIL, who, (f" loses {lost} Body", "bad"), outcome


def _moved(who: Span, target: Span, dice: list[int], apart: int, squares: int) -> Spans:
    roll = (("rolls ", ""), _red(dice), (" and ", "")) if dice else ()
    move = (f"moves {squares} toward ", "")
    distances = (f": distance {apart} → {apart - squares}", "muted")
    return _TURN, who, (" ", ""), *roll, move, target, distances


def _healed(who: Span, dice: list[int], regained: int, body: int, full: int) -> Spans:
    roll = ((" rolls ", ""), _red(dice), (" and", "")) if dice else ()
    gain = (f" regains {regained} Body", "good")
    return _DETAIL, who, *roll, gain, (f", now {body}/{full}", "")


def _combat(dice: list[int]) -> Span:
    faces = " ".join([COMBAT_GLYPHS[face - 1] for face in dice])
    return f"[{faces or 'no dice'}]", "strong"


def _red(dice: list[int]) -> Span:
    faces = " ".join(map(str, dice))
    return f"[{faces or 'no dice'}]", "strong"
