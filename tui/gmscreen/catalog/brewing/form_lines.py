"""The lines of the form for an entry: where each value goes, and how it is typed or picked."""

from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Any, NamedTuple

from gmscreen.base.errors import GmError, suggest
from gmscreen.base.words import roll_call, slug, whole_number
from gmscreen.catalog import entries
from gmscreen.catalog.card_words import AIMS, TARGETS
from gmscreen.catalog.catalog import MAX_TEAM, Catalog
from gmscreen.catalog.effects import ENDINGS, Ask, Described
from gmscreen.catalog.outfitting import FIELDS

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


class FormLine(NamedTuple):
    """With `options`, the answer is picked from them. A `heading` begins a new part of the form."""

    label: str
    address: Address
    hint: str = ""
    spelling: Spelling = TEXT
    options: Mapping[Any, str] = {}
    heading: str = ""

    def under(self, *address: str | int) -> "FormLine":
        """The same question about a part of an entry."""
        return self._replace(address=(*address, *self.address))


def typed(label: str, key: str, hint: str = "", spelling: Spelling = NUMBER) -> FormLine:
    """A question that is answered by typing."""
    return FormLine(label, (key,), hint, spelling)


def picked(
    label: str, key: str, hint: str = "", options: Mapping[Any, str] = YES_OR_NO
) -> FormLine:
    """A question that is answered from a list."""
    return FormLine(label, (key,), hint, options=options)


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


def questions_about(effect: type[Described], catalog: Catalog) -> list[FormLine]:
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


NAME = typed("Name", "name", spelling=TEXT)
MIN_MISSING = typed("Body missing", "min_missing", "at least").under("ai")
HAS = "has"
"""The key under which a draft holds, for some traits, whether its entry has them."""

_TIMINGS = {"action": "before moving", "before_attack": "before an attack"}
_OCCASIONS = {
    "always": "always",
    "enemy_alive": "an enemy lives",
    "has_attack_target": "a weapon reaches",
    "out_of_range": "no weapon reaches",
    "self_missing_body": "its user is hurt",
    "ally_missing_body": "an ally is hurt",
    "not_buffed": "it is not in effect",
}


def _part(heading: str, first: FormLine, *others: FormLine) -> list[FormLine]:
    return [first._replace(heading=heading), *others]


def _trait(label: str, trait: str, hint: str) -> FormLine:
    return picked(label, trait, hint).under(HAS)


def _price(hint: str) -> FormLine:
    return typed("Price", "price", hint).under("at_table")


_TARGET = picked("Target", "target", "", TARGETS)
_RANGE = typed("Range", "range", "squares; 0 reaches only its user")
_ENDS_TURN = picked("Ends the turn", "consumes_action")
_FOR_SALE = _price("gold in the armoury; 0 if not sold")
_AIM = picked("Aimed at", "aim", "", {None: "the usual target"} | AIMS).under("at_table")
_LAPSES = _trait("Lapses", entries.LAPSES, "it ends when no monster is about")
_TACTICS = _part(
    "In simulated fights",
    picked("Used when", "use_when", "", _OCCASIONS).under("ai"),
    MIN_MISSING,
    picked("Timing", "timing", "", _TIMINGS),
    typed("Priority", "priority", "the highest is used first", FRACTION),
)
_WORDS = _part(
    "Words",
    typed("Description", "description", spelling=TEXT),
    typed("Source", "source", spelling=TEXT),
    typed("Fights differ", "in_fights", spelling=TEXT),
)
_STAT_HINTS = {
    "attack": "combat dice",
    "defense": "combat dice",
    "body": "",
    "mind": "",
    "movement_dice": "red dice; with 0, it uses Move",
    "move": "squares",
}

QUESTIONS = {
    "skills": [
        *_part("Use", _TARGET, _RANGE, picked("Once a battle", "once_per_battle"), _ENDS_TURN),
        typed("Spell group", "school", "fire, dread, a new one or none", WORD),
        *_TACTICS,
        *_part("At the table", _AIM, _LAPSES),
        *_WORDS,
    ],
    "items": [
        *_part("Use", _TARGET, _RANGE, _ENDS_TURN),
        *_part("At the table", _FOR_SALE, _AIM, _LAPSES),
        *_TACTICS,
        *_WORDS,
    ],
    "equipment": [
        *_part(
            "Use",
            typed("Slot", "slot", "weapon ranged off_hand head body", WORD),
            _FOR_SALE,
            typed("Only for", "only_for", "heroes' traits: wizard, caster", WORDS).under(
                "at_table"
            ),
            typed("Not for", "not_for", "wizard, no_metal, unarmoured", WORDS).under("at_table"),
        ),
        *_part(
            "At the table",
            _trait("Diagonal", entries.DIAGONAL, "it reaches diagonal squares"),
            _trait("Thrown", entries.THROWN, "it can be thrown, and is then lost"),
            _trait("Not adjacent", entries.NOT_ADJACENT, "it cannot hit the next square"),
            _trait("Rusts", entries.RUSTS, "Rust can ruin it"),
            _trait("Disarms", entries.DISARMS, "it serves as a tool kit"),
            _trait("Two spells", entries.TWO_SPELLS, "its bearer casts twice a turn"),
            _AIM._replace(hint="for a power that it has"),
        ),
        *_WORDS,
    ],
    "combatants": [
        picked("Type", "type", "", {"hero": "Hero", "minion": "Minion"}),
        *(typed(FIELDS[stat], stat, hint).under("stats") for stat, hint in _STAT_HINTS.items()),
        *_part(
            "At the table",
            typed("Traits", "traits", "caster, wizard, trap_expert…", WORDS),
            typed("Tags", "tags", "what banes look for: undead, orc", WORDS),
            _price("gold to hire it; 0 if not for hire"),
            typed("Other names", "aliases", "that you may type for it", NAMES),
        ),
        *_WORDS,
    ],
}
