"""One fight in words. The kernel plays it and records integers; nothing here knows a rule."""

from collections.abc import Iterator
from typing import NamedTuple

from gmscreen.base.words import counted
from gmscreen.battle.arena import Arena
from gmscreen.battle.kernel.layout import DRAW, MAX_EVENTS, SPECIAL, Event
from gmscreen.battle.setup import Battle
from gmscreen.catalog.wording import effect_words
from gmscreen.rolling.dice import COMBAT_GLYPHS

Span = tuple[str, str]
_TURN, _DETAIL = ("  ", ""), ("    ", "")


class Line(NamedTuple):
    """Text in named inks and, if the line changes a figure's Body, that figure and its Body now."""

    spans: tuple[Span, ...]
    body: tuple[int, int] | None = None

    @property
    def text(self) -> str:
        """The words alone."""
        return "".join([text for text, _ in self.spans])


class Fight(NamedTuple):
    """`winner` is 0 or 1, or None for a draw."""

    lines: list[Line]
    winner: int | None
    rounds: int
    bodies: list[int]


class Narrator:
    """Tells any fight of one battle and seed."""

    def __init__(self, battle: Battle, seed: int) -> None:
        self._arena, self._seed, self._battle = Arena(battle), seed, battle
        self._arena.record["recording"] = True
        self._full = [fighter.stats.body for fighter in battle.fighters]
        self._names = [
            (name, f"team{1 + (n >= len(battle.teams[0]))}") for n, name in enumerate(battle.names)
        ]

    def tell(self, fight: int) -> Fight:
        """A fight by its number, counted from 0."""
        record = self._arena.record
        record["event_count"], record["rounds"] = 0, 0
        winner = self._arena.play(self._seed, range(fight, fight + 1))
        rounds, count = int(record["rounds"].argmax()), int(record["event_count"])
        bodies = record["figures"]["body"][: len(self._names)].tolist()
        apart = counted(self._battle.controls.squares, "square")
        lines = [Line(((f"Fight {fight + 1:,}", "title"), (f"  {apart} apart", "muted")))]
        lines += self._lines(record["events"][:count].tolist())
        if count == MAX_EVENTS:
            lines.append(Line((("The rest of this fight is too long to tell.", "flag"),)))
        lines.append(self._ending(winner, rounds, bodies))
        return Fight(lines, None if winner == DRAW else winner, rounds, bodies)

    def _ending(self, winner: int, rounds: int, bodies: list[int]) -> Line:
        verdict = (
            ("Draw", "flag") if winner == DRAW else (f"Team {winner + 1} wins", f"team{winner + 1}")
        )
        standing = [
            f"{self._names[n][0]} ({body}/{self._full[n]})" for n, body in enumerate(bodies) if body
        ]
        return Line(
            (
                verdict,
                (f" after {counted(rounds, 'round')}. ", "strong"),
                (", ".join(standing), "muted"),
            )
        )

    def _lines(self, events: list[list[int]]) -> Iterator[Line]:
        dice: list[int] = []
        card = ""
        for kind, figure, first, second, third in events:
            if not kind:
                dice.append(first)
                continue
            if kind == Event.USED:
                card = self._arena.abilities[figure][first].name
            if spans := self._words(kind, figure, first, second, third, dice, card):
                yield Line(
                    spans, (figure, second) if kind in (Event.WOUNDED, Event.HEALED) else None
                )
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
    ) -> tuple[Span, ...]:
        who, arena = self._names[figure], self._arena
        roll: tuple[Span, ...]
        match kind:
            case Event.ATTACKED:
                weapon = (
                    card
                    if second == SPECIAL
                    else arena.weapons[figure][second].name or "base attack"
                )
                roll = _combat(dice), (f" {counted(third, 'skull')}", "" if third else "muted")
                return (
                    _TURN,
                    who,
                    (" attacks ", ""),
                    self._names[first],
                    (f" with {weapon}: ", ""),
                    *roll,
                )
            case Event.DEFENDED:
                return (
                    _DETAIL,
                    who,
                    (" defends: ", ""),
                    _combat(dice),
                    (f" {counted(first, 'block')}", ""),
                )
            case Event.WOUNDED if not first:
                return _DETAIL, who, (" is unhurt", "muted")
            case Event.WOUNDED:
                left = (
                    (f", {second}/{self._full[figure]} left", "")
                    if second
                    else (" and is defeated", "boss")
                )
                return _DETAIL, who, (f" loses {first} Body", "bad"), left
            case Event.ROUND:
                return ((f" Round {first}", "strong"),)
            case Event.MOVED:
                roll = (("rolls ", ""), _red(dice), (" and ", "")) if dice else ()
                rest = (
                    f"moves {third} toward ",
                    self._names[first],
                    f": distance {second} → {second - third}",
                )
                return _TURN, who, (" ", ""), *roll, (rest[0], ""), rest[1], (rest[2], "muted")
            case Event.ATTACK_LOST:
                return _TURN, who, (" cannot reach ", "muted"), self._names[first]
            case Event.USED:
                verb = " casts " if arena.abilities[figure][first].type == "spell" else " uses "
                on = () if second == figure else ((" on ", ""), self._names[second])
                return _TURN, who, (verb, ""), (card, "flag"), *on
            case Event.SAVED if dice:
                return (
                    _DETAIL,
                    who,
                    (" tries to save: ", ""),
                    _combat(dice),
                    (f" {first} cancelled", ""),
                )
            case Event.HEALED:
                roll = ((" rolls ", ""), _red(dice), (" and", "")) if dice else ()
                return (
                    _DETAIL,
                    who,
                    *roll,
                    (f" regains {first} Body", "good"),
                    (f", now {second}/{self._full[figure]}", ""),
                )
            case Event.SLEEP_ROLL:
                return (
                    _DETAIL,
                    who,
                    (" rolls Mind: ", ""),
                    _red(dice),
                    (" resists" if first else " falls asleep", ""),
                )
            case Event.WAKING_ROLL:
                return (
                    _TURN,
                    who,
                    (" rolls Mind: ", ""),
                    _red(dice),
                    (" wakes" if first else " sleeps on", ""),
                )
            case Event.DEFENCELESS:
                return _DETAIL, who, (" is asleep and cannot defend", "")
            case Event.MISSED_TURN:
                return _TURN, who, (" misses a turn", "muted")
            case Event.AFFECTED:
                return _DETAIL, who, (f": {effect_words(arena.effects[first][1])}", "")
            case Event.WORE_OFF:
                return (
                    _DETAIL,
                    (f"{arena.effects[first][0].name} on ", "muted"),
                    who,
                    (" ends", "muted"),
                )
        return ()


def _combat(dice: list[int]) -> Span:
    return (f"[{' '.join([COMBAT_GLYPHS[face - 1] for face in dice]) or 'no dice'}]", "strong")


def _red(dice: list[int]) -> Span:
    return (f"[{' '.join(map(str, dice)) or 'no dice'}]", "strong")
