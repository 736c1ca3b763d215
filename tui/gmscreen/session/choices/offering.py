"""How a game stands, the list that a seat is shown, and taking one of its lines."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from hashlib import blake2b
from typing import TYPE_CHECKING, Literal, NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.base.ways import WayToPlay
from gmscreen.base.words import sentence
from gmscreen.maps.chart import Square
from gmscreen.maps.scene import Telling
from gmscreen.rolling.questions import GM, Answers, Question, Reply, Unanswered
from gmscreen.session.choices.choice import PARTY, Choice
from gmscreen.session.decisions import AGREED
from gmscreen.session.moves import Move
from gmscreen.session.session import Session
from gmscreen.session.state import SessionState

if TYPE_CHECKING:
    from gmscreen.dungeon.state import Dungeon
    from gmscreen.quest.play.quest import Quest


MOST_COUNTS_LISTED = 40
_OFFERED = Answers({AGREED: "yes"}, "players")


class Participant(NamedTuple):
    """A living figure that has been revealed. A hero's id is also their seat."""

    id: str
    name: str
    side: Literal["hero", "monster"]
    square: Square | None = None


class GameSoFar(NamedTuple):
    """`story` is all that has been told. `choices` gives the GM's, which are not all public."""

    title: str
    way: WayToPlay
    round: int
    over: str | None
    story: list[Telling]
    figures: list[Participant]
    seats: dict[str, str]
    """The name of each hero, living or not, by id."""
    choices: Callable[[], Iterator[Choice]]

    @property
    def moment(self) -> object:
        """What tells this state from the others that the players have known."""
        return self.title, len(self.story), self.story[-1:]


def progress_of(state: SessionState, game: str) -> GameSoFar:
    """Of the open quest or dungeon."""
    if state.of(game) is None:
        raise GmError(f"This session has no {game} yet.")
    return _of_quest(state.of(game)) if game == "quest" else _of_dungeon(state.of(game))


def _of_quest(quest: "Quest") -> GameSoFar:
    from gmscreen.quest.play.figures import roster
    from gmscreen.session.choices.in_a_quest import quest_choices

    play = quest.play
    living = [entrant for entrant in roster(quest) if entrant.body]
    heroes = [Participant(one.id, one.name, "hero") for one in living if one.is_hero]
    monsters = [_monster(one.name) for one in living if not one.is_hero]
    return GameSoFar(
        title=quest.title,
        way=play.way,
        round=play.round,
        over=play.ending,
        story=[Telling(deed.text, deed.say) for deed in play.deeds if deed.text],
        figures=heroes + monsters,
        seats={hero.id: hero.name for hero in play.heroes},
        choices=partial(quest_choices, quest),
    )


def _of_dungeon(dungeon: "Dungeon") -> GameSoFar:
    from gmscreen.dungeon import foes, scores
    from gmscreen.dungeon.floor_plan import told
    from gmscreen.dungeon.play.spoils import is_wiped_out
    from gmscreen.dungeon.play.warriors import alive
    from gmscreen.session.choices.in_a_dungeon import dungeon_choices

    over = None
    if dungeon.ending and scores.is_won(dungeon):
        over = "won"
    elif dungeon.ending:
        over = "lost" if is_wiped_out(dungeon) else "abandoned"
    warriors = [Participant(one.id, one.name, "hero") for one in alive(dungeon.warriors)]
    monsters = [
        _monster(foes.numbered_name(monster), f"tile {tile}")
        for tile, living in dungeon.living.items()
        for monster in living
    ]
    return GameSoFar(
        title=dungeon.title,
        way=dungeon.way,
        round=dungeon.turn_number,
        over=over,
        story=told(dungeon),
        figures=warriors + monsters,
        seats={warrior.id: warrior.name for warrior in dungeon.warriors.values()},
        choices=partial(dungeon_choices, dungeon),
    )


def _monster(name: str, place: str = "") -> Participant:
    """A monster's own id is its roll's address, which can tell of what was rolled before it."""
    return Participant("-".join(f"{place} {name}".casefold().split()), name, "monster")


class Offer(NamedTuple):
    """A line of a seat's list: a choice, or an answer to the question that is open.

    Its id names the state in which it was offered. With no `move`, it drops the open question.
    """

    id: str
    kind: str
    label: str
    move: Move | None


class Offers(NamedTuple):
    """All that a seat may do now, and the question that this answers, if any."""

    lines: list[Offer]
    question: Question | None = None


def offers(session: Session, game: str, seat: str = GM) -> Offers:
    """What a seat may do in the open quest or dungeon, the likeliest first."""
    progress = progress_of(session.state, game)
    unfinished = session.open_question()
    question: Question | None
    if unfinished and unfinished[0].belongs_in(game):
        move, question = unfinished
        lines = list(_answers(move, question, seat))
        if seat == GM:
            lines.append(Offer("", "cancel", "Never mind", None))
    else:
        question, lines = _of_choices(session, list(progress.choices()), seat)
    moment = progress.moment, question and (question.text, question.so_far)
    return Offers(_named(lines, moment), question if _holds(seat, question) else None)


def _holds(seat: str, asked: Question | Choice | None) -> bool:
    """Whether a seat may answer a question, or take a choice."""
    if asked is None or asked.seat == GM:
        return seat == GM
    return seat in (GM, PARTY, asked.seat) or asked.seat == PARTY


def _of_choices(
    session: Session, choices: list[Choice], seat: str
) -> tuple[Question | None, list[Offer]]:
    """What is due is listed as the answers to its question."""
    is_anything_due = bool(choices) and choices[0].is_due
    question = None
    lines: list[Offer] = []
    if is_anything_due:
        move = Move(choices[0].action, answers=_OFFERED)
        question = _asked_by(session, move)
        if question:
            lines += _answers(move, question, seat)
            choices = choices[1:]
    for choice in choices:
        if _holds(seat, choice) and (seat == GM or choice.is_due or not is_anything_due):
            lines.append(Offer("", choice.kind, choice.label, Move(choice.action, False, _OFFERED)))
    return question, lines


def _asked_by(session: Session, move: Move) -> Question | None:
    try:
        session.decide(*move)
    except Unanswered as unanswered:
        return unanswered.question
    return None


def _answers(move: Move, question: Question, seat: str) -> Iterator[Offer]:
    if not _holds(seat, question):
        return
    for label, reply in _replies(question):
        yield Offer("", question.kind, label, move.plus(reply))


def _replies(question: Question) -> Iterator[tuple[str, Reply]]:
    """The lawful options, and each result of a throw that has few."""
    if question.is_throw and not question.options:
        yield "The console rolls", question.thrown("")
    for option in question.options:
        if not option.against:
            yield sentence(option.label), question.chosen(option)
    for result in question.results[:MOST_COUNTS_LISTED]:
        yield str(result), question.thrown(str(result))


def _named(lines: list[Offer], moment: object) -> list[Offer]:
    """An id is made only of what the players know, so that it gives nothing away."""
    seen = Counter[str]()
    named = []
    for line in lines:
        seen[line.label] += 1
        made_of = repr((moment, line.label, seen[line.label])).encode()
        named.append(line._replace(id=f"{line.kind}-{blake2b(made_of, digest_size=4).hexdigest()}"))
    return named


def take(session: Session, game: str, id: str, seat: str = GM, dice: str | None = None) -> None:
    """Take an offer, with `dice` as the answer to its throw. It may leave a question open."""

    def offered() -> Offer:
        for offer in offers(session, game, seat).lines:
            if offer.id == id:
                return offer
        raise GmError("That is not one of the choices now, so nothing was done.")

    def move() -> Move:
        offer = offered()
        if offer.move is None:
            raise _Withdrawn
        return offer.move if dice is None else _with_dice(session, offer.move, seat, dice)

    try:
        session.make(move)
    except Unanswered:
        pass
    except _Withdrawn:
        session.withdraw()


class _Withdrawn(Exception):
    """The offer that was taken drops the open question."""


def _with_dice(session: Session, move: Move, seat: str, dice: str) -> Move:
    """The throw is the one that is being asked for, or else the next that the move comes to."""
    unfinished = session.open_question()
    if unfinished and unfinished[1].is_throw and unfinished[1].key in move.answers.given:
        question: Question | None = unfinished[1]
    else:
        question = _asked_by(session, move)
    if question is None or not question.is_throw or not _holds(seat, question):
        raise GmError("That choice does not lead straight to a throw of yours: it takes no dice.")
    return move.plus(question.thrown(dice))
