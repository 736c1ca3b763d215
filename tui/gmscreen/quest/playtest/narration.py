"""One play in words. The kernel has played it; nothing here knows a rule."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from gmscreen.base.words import distinct, plain
from gmscreen.heroes.items import Item
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.play.attacks import shown
from gmscreen.quest.play.events import Symbol
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.usables import Usable
from gmscreen.quest.playtest.figures import Arms
from gmscreen.quest.playtest.kernel.layout import Ending, Event, Sought, State
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.parts import Note, Piece
from gmscreen.quest.views.note_words import note_words
from gmscreen.rolling.rows import Row
from gmscreen.rules.blows import blocking_symbol
from gmscreen.rules.dice import WHITE_SHIELD

if TYPE_CHECKING:
    from gmscreen.quest.playtest.replay import RecordedEvent, Recording

Span = tuple[str, str]
ENDINGS = {
    Ending.WON: "The quest is won.",
    Ending.LOST: "The quest is lost.",
    Ending.GAVE_UP: "The heroes gave up: the goal was out of their reach.",
    Ending.UNFINISHED: "The bots are stuck, so this play is unfinished.",
}
_STATES = {
    State.DELAYED: "delayed",
    State.ASLEEP: "asleep",
    State.AFRAID: "afraid",
    State.COMMANDED: "commanded",
}
_SOUGHT = {Sought.TRAPS: "traps", Sought.DOORS: "secret doors", Sought.TREASURE: "treasure"}
_DEEDS = {
    Event.OPENED: "opens a door",
    Event.RESISTED: "resists",
    Event.FOUND_DOOR: "finds a secret door",
    Event.FOUND_TRAP: "finds a trap: {}",
    Event.FOUND_CARD: "finds {}",
    Event.FOUND_GEAR: "finds {}",
    Event.RUINED: "has {} ruined",
    Event.DREW: "draws a card: {}",
    Event.JUMPED: "jumps the {}",
    Event.DISARMED: "disarms the {}",
    Event.SPRANG: "springs the {}",
    Event.JOINED: "joins the party",
    Event.WENT_HOME: "leaves the dungeon",
    Event.WALLED_IN: "is walled in, and lost",
    Event.DIED: "dies",
    Event.ESCAPED: "escapes for good",
}
_MISHAPS = {
    Event.OPENED: "A door opens.",
    Event.DISARMED: "A trap is disarmed: {}.",
    Event.FOUND_DOOR: "A secret door is found.",
    Event.FOUND_TRAP: "A trap is found: {}.",
}
"""What a twist does with no figure's hand."""
_SILENT = (Event.TURN, Event.ROLLED_MOVE, Event.ARMED, Event.TWIST_OVER, Event.TIME_PASSED)
_SEQUELS = (Event.DEFENDED, Event.WOUNDED, Event.DIED, Event.HEALED, Event.REVEALED, Event.PLACED)
"""These carry on the line of whatever caused them."""
_INKS = {
    Event.WOUNDED: "flag",
    Event.DIED: "bad",
    Event.WALLED_IN: "bad",
    Event.HEALED: "good",
    Event.STEPPED: "muted",
}


class LogLine(NamedTuple):
    """Text in named inks, which tells the recording's moves from `start` up to `end`."""

    spans: tuple[Span, ...]
    event: Event
    start: int
    end: int

    @property
    def text(self) -> str:
        """The words alone."""
        return "".join(text for text, _ in self.spans)


def monster_numbers(recording: "Recording") -> dict[str, int]:
    """Monsters of one name are numbered as they are met. One that has no namesake has no number."""
    placed = dict.fromkeys(move.who for move in recording.moves if move.event == Event.PLACED)
    figures = (recording.figures[id] for id in placed)
    met = [figure for figure in figures if isinstance(figure, Piece)]
    namesakes = Counter(monster.name for monster in met)
    so_far: Counter[str] = Counter()
    numbers = {}
    for monster in met:
        so_far[monster.name] += 1
        if namesakes[monster.name] > 1:
            numbers[monster.id] = so_far[monster.name]
    return numbers


def names_in(recording: "Recording") -> dict[str, str]:
    """What each figure is called, by id."""
    names = {id: plain(figure.name) for id, figure in recording.figures.items()}
    for id, number in monster_numbers(recording).items():
        names[id] += f" {number}"
    party = [id for id, figure in recording.figures.items() if isinstance(figure, Hero)]
    monsters = (name for id, name in names.items() if id not in party)
    apart = distinct([names[id] for id in party], taken=monsters)
    return names | dict(zip(party, apart, strict=True))


def narrate(recording: "Recording", quest: Quest) -> list[LogLine]:
    """The log. Every move belongs to one line; the first line is all that precedes round 1."""
    return list(_Narrator(recording, quest).lines())


def log_text(lines: list[LogLine]) -> str:
    """The log as plain text, with each round's lines indented."""
    margins = (Event.ROUND, Event.ENDED)
    texts = []
    for line in lines:
        is_heading = line.event in margins or line.start == 0
        texts.append(line.text if is_heading else f"  {line.text}")
    return "\n".join(texts)


class _Narrator:
    def __init__(self, recording: "Recording", quest: Quest) -> None:
        self._recording = recording
        self._quest = quest
        self._names = names_in(recording)
        self._weapons: dict[str, str] = {}
        self._placed: set[str] = set()

    def lines(self) -> Iterator[LogLine]:
        moves = self._recording.moves
        start = next(place for place, move in enumerate(moves) if move.event == Event.ROUND)
        self._placed = {move.who for move in moves[:start]}
        yield LogLine((("The heroes set out.", "strong"),), Event.PLACED, 0, start)
        group: list[RecordedEvent] = []
        for place, move in enumerate(moves[start:], start):
            if group and not _carries_on(group, move):
                yield self._line(group, start, place)
                group, start = [], place
            if move.event == Event.ARMED:
                self._weapons[move.who] = _name_of(move)
            if move.event not in _SILENT:
                group.append(move)
        if group:
            yield self._line(group, start, len(moves))

    def _line(self, group: list["RecordedEvent"], start: int, end: int) -> LogLine:
        first = group[0]
        if first.event == Event.STEPPED:
            spans = self._about(first, f"moves {len(group)}")
        else:
            spans = [span for move in group for span in self._told(move)]
        if group[-1].event == Event.SPRANG:
            spans.append(("No harm is done.", ""))
        text, ink = spans[-1]
        return LogLine((*spans[:-1], (text.rstrip(), ink)), first.event, start, end)

    def _about(self, move: "RecordedEvent", deed: str) -> list[Span]:
        is_hero = isinstance(self._recording.figures[move.who], Hero)
        name = (self._names[move.who], "ally" if is_hero else "monster")
        stop = "" if deed.endswith((".", "!")) else "."
        return [name, (f" {deed}{stop} ", _INKS.get(move.event, ""))]

    def _told(self, move: "RecordedEvent") -> list[Span]:
        match move.event:
            case Event.ROUND:
                return [(f"Round {move.numbers[0]}", "title")]
            case Event.REVEALED:
                area = self._quest.board.area[move.squares[0]] if move.squares else CORRIDOR
                place = "A corridor" if area == CORRIDOR else f"Room {area}"
                return [(f"{place} is revealed. ", "")]
            case Event.GOAL_MET:
                return [("The goal is met.", "goal")]
            case Event.ENDED:
                return [(ENDINGS[Ending(move.numbers[0])], "title")]
            case Event.TWISTED if isinstance(move.what, Note):
                return [(plain(self._twist(move.what)) + " ", "goal")]
        if not move.who:
            return [(f"{_MISHAPS[move.event].format(_name_of(move))} ", "")]
        return self._about(move, self._deed(move))

    def _twist(self, note: Note) -> str:
        ended = replace(self._quest.play, twists_ended=frozenset([note.id]))
        words = note_words(replace(self._quest, play=ended), note)
        return f"Note {note.mark}".strip() + f": {words or 'Nothing comes of it.'}"

    def _deed(self, move: "RecordedEvent") -> str:
        first, second, third = move.numbers
        match move.event:
            case Event.PLACED:
                is_new = move.who not in self._placed
                self._placed.add(move.who)
                return "appears" if is_new else "ends up on another square"
            case Event.ATTACKED:
                weapon = self._weapons.pop(move.who, "")
                using = f" with {weapon}" if weapon else ""
                skulls = shown(third, "skull") or "no skulls"
                return f"attacks {self._names[move.whom]}{using}: {skulls}"
            case Event.DEFENDED:
                is_hero = isinstance(self._recording.figures[move.who], Hero)
                is_white = blocking_symbol(is_hero) == WHITE_SHIELD
                shield: Symbol = "whiteShield" if is_white else "blackShield"
                return f"defends: {shown(second, shield) or 'no shields'}"
            case Event.WOUNDED:
                return f"loses {first} Body ({second} left)"
            case Event.HEALED:
                return f"regains {first} Body (now {second})"
            case Event.USED:
                is_spell = isinstance(move.what, Usable) and move.what.kind == "spell"
                target = "" if move.whom == move.who else f" on {self._names[move.whom]}"
                return f"{'casts' if is_spell else 'uses'} {_name_of(move)}{target}"
            case Event.AFFLICTED:
                return f"is {_STATES[State(first)]}"
            case Event.RECOVERED:
                return f"is no longer {_STATES[State(first)]}"
            case Event.MISSED_TURN:
                return f"is {_STATES[State(first)]}, and misses the turn"
            case Event.SEARCHED:
                return f"searches for {_SOUGHT[Sought(first)]}"
        return _DEEDS[move.event].format(_name_of(move))


def _carries_on(group: list["RecordedEvent"], move: "RecordedEvent") -> bool:
    """Whether a move is told on the same line as those before it."""
    first = group[0]
    if first.event == Event.STEPPED:
        return move.event == Event.STEPPED and move.who == first.who
    return first.event != Event.ROUND and move.event in _SEQUELS


def _name_of(move: "RecordedEvent") -> str:
    """The name of the trap, card or weapon that a move is about."""
    match move.what:
        case Piece(name=name) | Usable(name=name) | Item(name=name) | Row(text=name):
            return plain(name)
        case Arms(gear=gear) if gear:
            return plain(gear.name)
    return ""
