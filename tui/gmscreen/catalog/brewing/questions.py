"""One line of a form: where its value goes in an entry, and how that is typed or picked."""

from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Any, NamedTuple

from gmscreen.base.errors import GmError, suggest
from gmscreen.base.words import roll_call, slug, whole_number
from gmscreen.catalog.catalog import MAX_TEAM, Catalog
from gmscreen.catalog.effects import ENDINGS, Ask, Described

Address = tuple[str | int, ...]
"""The keys and places that lead to a value in an entry's data."""
YES_OR_NO = {False: "no", True: "yes"}
_HIGHEST_FACE = 6


class Spelling(NamedTuple):
    """How a value is typed. `read` leaves it to the entry's model to refuse what it can."""

    read: Callable[[str], Any]
    write: Callable[[Any], str] = str


def _read_number(text: str) -> int:
    value = whole_number(text or "0")
    if value is None:
        raise GmError("should be a whole number")
    return value


def _read_fraction(text: str) -> float:
    try:
        return float(text or "0")
    except ValueError as error:
        raise GmError("should be a number, such as 2 or 0.5") from error


def _read_word(text: str) -> str:
    return slug(text) if text else ""


def _read_names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def _read_words(text: str) -> list[str]:
    return [slug(name) for name in _read_names(text)]


TEXT = Spelling(str)
NUMBER = Spelling(_read_number, lambda value: str(value or 0))
FRACTION = Spelling(_read_fraction, lambda value: str(value).removesuffix(".0"))
WORD = Spelling(_read_word)
WORDS = Spelling(_read_words, ", ".join)
NAMES = Spelling(_read_names, ", ".join)


class Question(NamedTuple):
    """With `options`, the answer is picked from them. A `heading` begins a new part of the form."""

    label: str
    address: Address
    hint: str = ""
    spelling: Spelling = TEXT
    options: Mapping[Any, str] = {}
    heading: str = ""

    def under(self, *address: str | int) -> "Question":
        """The same question about a part of an entry."""
        return self._replace(address=(*address, *self.address))


def typed(label: str, key: str, hint: str = "", spelling: Spelling = NUMBER) -> Question:
    """A question that is answered by typing."""
    return Question(label, (key,), hint, spelling)


def picked(
    label: str, key: str, hint: str = "", options: Mapping[Any, str] = YES_OR_NO
) -> Question:
    """A question that is answered from a list."""
    return Question(label, (key,), hint, options=options)


def required(spelling: Spelling) -> Spelling:
    """The same spelling for a value that cannot be left out."""

    def read(text: str) -> Any:
        if not text:
            raise GmError("is empty")
        return spelling.read(text)

    return spelling._replace(read=read)


def number_or(words: Mapping[str, str]) -> Spelling:
    """A number, or one of some phrases, each of which stands for its key."""
    keys = {phrase: key for key, phrase in words.items()}

    def read(text: str) -> Any:
        value = keys.get(text.casefold(), whole_number(text))
        if value is None:
            raise GmError(f"should be a number or one of {', '.join(keys)}.{suggest(text, keys)}")
        return value

    return Spelling(read, lambda value: words.get(value, str(value)))


def summons(catalog: Catalog) -> Spelling:
    """Such as "3: 2 orc; 6: 4 orc", by the highest face of a red die, or just "2 orc"."""

    def read_row(text: str) -> dict[str, Any]:
        face, _, figures = text.rpartition(":")
        names = roll_call(figures, MAX_TEAM, catalog.find_figure)
        ids = [catalog.figure(name).id for name in names]
        if not ids:
            raise GmError("names no figure")
        return {"up_to": _read_number(face.strip() or str(_HIGHEST_FACE)), "figures": ids}

    def write_row(row: Mapping[str, Any]) -> str:
        ids = row["figures"]
        figures = ", ".join(f"{ids.count(id)} {id}" for id in dict.fromkeys(ids))
        return f"{row['up_to']}: {figures}"

    def read(text: str) -> list[dict[str, Any]]:
        rows = [read_row(part) for part in text.strip("; ").split(";")]
        return sorted(rows, key=itemgetter("up_to"))

    return Spelling(read, lambda rows: "; ".join(map(write_row, rows)))


def asks_of(effect: type[Described]) -> dict[str, Ask]:
    """What an effect's description says of each of its fields."""
    fields = effect.model_fields.items()
    return {key: ask for key, field in fields for ask in field.metadata if isinstance(ask, Ask)}


def questions_about(effect: type[Described], catalog: Catalog) -> list[Question]:
    """The lines of the form for an effect. Those answered with yes or no come last."""
    spellings = {
        "number": NUMBER,
        "fraction": FRACTION,
        "text": TEXT,
        "word": required(WORD),
        "duration": number_or(ENDINGS),
        "summons": summons(catalog),
    }
    questions = [
        picked(ask.label, key, ask.hint, ask.options or YES_OR_NO)
        if ask.options or isinstance(ask.start, bool)
        else typed(ask.label, key, ask.hint, spellings[ask.typed_as])
        for key, ask in asks_of(effect).items()
    ]
    return sorted(questions, key=lambda question: question.options is YES_OR_NO)
