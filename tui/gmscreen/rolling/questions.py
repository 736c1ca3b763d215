"""The one kind of question: what an action needs from someone at the table before it can go on.

An action that lacks an answer raises `Unanswered`. It is then run again from its start, with one
answer more, so it reads from top to bottom and knows nothing of screens.
"""

from collections.abc import Mapping, Sequence
from string import ascii_lowercase
from types import MappingProxyType
from typing import Literal, NamedTuple

from gmscreen.base.words import number
from gmscreen.rolling.dice import Dice

GM = "the GM"
"""The seat that may take any choice and answer any question. A hero's seat is the hero's id."""
LINE_KEYS = "123456789" + "".join(letter for letter in ascii_lowercase if letter not in "jkg")
TURN = "turn"
"""The kind of question that only offers the next figure its turn. Nothing rests on it yet."""
CONSOLE_ROLLS = ""
"""The answer that leaves a throw to the console."""

ThrownBy = Literal["console", "players", "everyone"]
Reply = Mapping[str, str]
"""What one answer adds to those before it, by their keys."""
NOTHING: Reply = MappingProxyType({})


class Option(NamedTuple):
    """One way to answer. Its `value` is kept under the question's key, unless it `sets` others.

    A "figure" is picked where it stands, and its value is its id. A "line" is listed, and a "key"
    is only named. `key` is its usual key, and `thing` the piece that it is about. `against` says
    briefly why the rules would not allow it, `about` explains it, and `aside` is a few characters
    to show beside it.
    """

    value: str
    label: str
    shown_as: Literal["figure", "line", "key"] = "line"
    key: str = ""
    thing: str = ""
    against: str = ""
    about: str = ""
    aside: str = ""
    sets: Reply = NOTHING


class Question(NamedTuple):
    """Addressed to a seat, with its `options` the likeliest first.

    A throw also takes the faces of its `dice`, or one of its `counts` of what is `sought`.
    `so_far` is what has happened already, `problem` why the last answer did not stand, and `thing`
    whom it is about. `foreseen` is what each figure would lose if the first option were taken.
    """

    key: str
    kind: str
    text: str
    seat: str = GM
    options: tuple[Option, ...] = ()
    dice: Dice | None = None
    counts: range | None = None
    sought: str = ""
    so_far: str = ""
    problem: str = ""
    thing: str = ""
    foreseen: tuple[tuple[str, int], ...] = ()

    @property
    def is_throw(self) -> bool:
        """Whether it asks what some dice show."""
        return self.dice is not None or self.counts is not None

    @property
    def in_full(self) -> str:
        """Its words, after those that lead up to it."""
        dice = f"{self.dice.notation}?" if self.dice else ""
        text = f"{self.text}. {dice}" if dice else self.text
        return " ".join(filter(None, (self.so_far, self.problem, text)))

    @property
    def results(self) -> Sequence[int]:
        """All that a count, or a single die, can come to."""
        if self.dice and len(self.dice.dice) == 1:
            worths = enumerate(self.dice.dice[0].worth, 1)
            return [face for face, worth in worths if worth is not None]
        return self.counts or ()

    def chosen(self, option: Option) -> Reply:
        """The reply that one of its options makes."""
        return option.sets or {self.key: option.value}

    def thrown(self, text: str) -> Reply:
        """The reply that some typed dice make. No text leaves them to the console."""
        text = text.strip()
        if text and self.dice:
            self.dice.read(text)
        elif text and self.counts:
            text = str(number(text, "The count", self.counts[0], self.counts[-1]))
        return {self.key: text}


class Unanswered(Exception):
    """An action cannot go on until a question has been answered."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Answers(NamedTuple):
    """All that an action has been told, and whose dice it is to ask for."""

    given: Reply = NOTHING
    thrown_by: ThrownBy = "console"

    @property
    def real_dice(self) -> bool:
        """Whether every die is thrown at the table, those of tables and monsters included."""
        return self.thrown_by == "everyone"

    def to(self, question: Question) -> str:
        """The answer to a question, which is raised if there is none yet."""
        if question.key not in self.given:
            raise Unanswered(question)
        return self.given[question.key]

    def plus(self, reply: Reply) -> "Answers":
        """These and one more."""
        return self._replace(given={**self.given, **reply})


NO_ANSWERS = Answers()
CONSOLE_OPTION = Option(CONSOLE_ROLLS, "the console rolls", "key", "space")


def key_of(place: int) -> str:
    """The key of a line by its place in a list that only grows, or "" past the last key."""
    return LINE_KEYS[place : place + 1]


def figure_option(id: str, name: str, against: str = "", aside: str = "") -> Option:
    """A figure as an answer."""
    return Option(id, name, "figure", thing=id, against=against, aside=aside)


def who_died(answers: Answers, names: Mapping[str, str]) -> list[str]:
    """The ids of the dead among some names, each ticked or unticked until these are all."""
    dead = [id for id in names if answers.given.get(f"dead {id}")]
    options = [Option("", "These are all" if dead else "Nobody died", key="space")]
    for id, name in names.items():
        label, tick = (f"{name} lives after all", "") if id in dead else (f"{name} died", "yes")
        options.append(Option(id, label, sets={f"dead {id}": tick}))
    answers.to(Question("dead", "dead", "Who died?", options=tuple(options)))
    return dead
