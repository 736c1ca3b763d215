"""The game's questions as prompts beside the map."""

from collections.abc import Sequence

from gmscreen.app.table.figures import FigureRow
from gmscreen.app.table.prompt import Answer, Hints, digits, key_range, with_keys
from gmscreen.rolling.questions import Option, Question, Reply

MOST_BY_ONE_KEY = 9
FACES = range(1, 7)
_TAKES_THE_LIKELIEST = ("enter", "space")


def is_for_keys(question: Question) -> bool:
    """Whether single keys can answer it. A table's roll, or a large throw, is typed in a form."""
    if question.counts:
        return question.counts[-1] <= MOST_BY_ONE_KEY
    if question.dice:
        dice = question.dice.dice
        are_plain = all(len(die.worth) == len(FACES) and None not in die.worth for die in dice)
        return are_plain and question.kind != "roll"
    return True


def answers_to(question: Question, rows: Sequence[FigureRow]) -> list[Answer[Reply]]:
    """Its lines, then its figures as they are listed, then the keys that are only named."""
    likeliest = next((option for option in question.options if not option.against), None)

    def answer(option: Option, key: str, text: str = "") -> Answer[Reply]:
        reply = question.chosen(option)
        is_likely = option is likeliest
        return Answer(reply, key, text, option.thing, option.against, option.about, is_likely)

    lines = [answer(one, one.key, one.label) for one in question.options if one.shown_as == "line"]
    by_id = {one.value: one for one in question.options if one.shown_as == "figure"}
    figures = [answer(by_id[row.id], row.key) for row in rows if row.id in by_id]
    named = [one for one in question.options if one.shown_as == "key"]
    keys = [answer(option, key) for option in named for key in option.key.split()]
    if likeliest in named:
        keys += (answer(likeliest, key) for key in _TAKES_THE_LIKELIEST)
    counts = [Answer(question.thrown(str(n)), str(n)) for n in question.counts or ()]
    return [*with_keys(lines), *figures, *keys, *counts]


def hints_for(question: Question, rows: Sequence[FigureRow]) -> Hints:
    """What its keys do."""
    ids = {option.value for option in question.options if option.shown_as == "figure"}
    hints = []
    if question.is_throw:
        hints.append((digits(question.counts or FACES), "as rolled"))
    if ids:
        does = "adjust" if question.kind == "accept" else "choose"
        hints.append((key_range([row for row in rows if row.id in ids]), does))
    named = (option for option in question.options if option.shown_as == "key")
    return [*hints, *((option.key, option.label) for option in named)]


def recast(question: Question, rows: Sequence[FigureRow]) -> list[FigureRow]:
    """The figures' lines while it is asked, with its asides and what it foresees."""
    asides = {option.value: option.aside for option in question.options if option.aside}
    losses = dict(question.foreseen)
    changed = []
    for row in rows:
        if row.id in losses:
            loss = losses[row.id]
            takes = (f"takes {loss}",)
            changed.append(row._replace(left=row.left - loss, dice="", conditions=takes))
        elif row.id in asides or question.kind == "accept":
            changed.append(row._replace(dice=asides.get(row.id, "")))
    return changed
