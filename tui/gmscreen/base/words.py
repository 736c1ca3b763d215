"""Plain text, and the little grammar that messages need."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from gmscreen.base.errors import GmError

MAX_TYPED = 2000
MAX_MARK = 40
MAX_MARK_ROUNDS = 99
_MARK = r"(?P<words>.+?)(?:,? \(?(?:for )?(?P<rounds>[0-9]+|a|one) (?:round|turn)s?\)?)?\.?"
MAX_GOLD = 1_000_000
Fact = tuple[str, str]
"""A label and its text."""
_SPACES = re.compile(r"[\t\n\r\x0b\x0c\x85\u2028\u2029]+")
_LINE_BREAK = re.compile(r"\r\n|[\n\r\x0b\x0c\x85\u2028\u2029]")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_WHOLE = re.compile(r"[+-]?(?:[0-9]{1,20}|[1-9][0-9]{0,2}(?:[,_][0-9]{3}){1,6})")
_COUNTED = re.compile(r"(?P<count>[0-9]+)(?: *[x×] +| +)(?P<name>.+)")
_BLANK = re.compile(r"\{(\w+)\}")
_AND = re.compile("(?:^| +)(?:and|&) +", re.IGNORECASE)
# The first ending that fits counts.
_ENDINGS = {
    r"\b(di)e$": r"\1ce",
    "(shaman|human|talisman)$": r"\1s",
    "(m)an$": r"\1en",
    "(el|ar|ol|thie)f$": r"\1ves",
    "(kni)fe$": r"\1ves",
    r"\b(sta)ff$": r"\1ves",
    "(t)ooth$": r"\1eeth",
    r"\b(hero)$": r"\1es",
    "(child)$": r"\1ren",
    "([^aeiou])y$": r"\1ies",
    "(ch|sh|x|z|ss)$": r"\1es",
}
_UNCHANGED = ("Skaven", "vermin", "gold", "Body", "Guard")
_HAS_ITS_NUMBER = re.compile("[0-9][0-9,]* |(?:an?|the) ", re.IGNORECASE)
_WORTH = re.compile(r"(\([0-9,]+ gold)\)$")
_AFTER_THE_NOUN = re.compile(r" (?:of|with|in|on|from|for|worth|the) | ?\(|[,:]")


def plain(text: str) -> str:
    """One line of text with nothing that a terminal or an XML parser would act on."""
    if text.isprintable():
        return text
    return _CONTROLS.sub("\ufffd", _SPACES.sub(" ", text))


def plain_lines(text: str) -> str:
    """As `plain`, but each line break, of whatever kind, is kept as a line feed."""
    if text.isprintable():
        return text
    return "\n".join(map(plain, _LINE_BREAK.split(text)))


def typed(text: str) -> str:
    """What the GM typed, made plain and trimmed."""
    return plain(_within_limit(text)).strip()


def typed_lines(text: str) -> str:
    """As `typed`, for text that may have several lines."""
    return plain_lines(_within_limit(text)).strip()


def _within_limit(text: str) -> str:
    if len(text) > MAX_TYPED:
        raise GmError(f"That is too long: the limit is {MAX_TYPED:,} characters.")
    return text


@lru_cache(maxsize=1024)
def plural(name: str) -> str:
    """The plural of a figure's or a thing's name."""
    head = _AFTER_THE_NOUN.split(name, maxsplit=1)[0]
    tail = name[len(head) :]
    if head.endswith(_UNCHANGED) or re.search("(?<!s)s$|^$", head):
        return name
    for pattern, ending in _ENDINGS.items():
        found = re.search(pattern, head, re.IGNORECASE)
        if found:
            return head[: found.start()] + found.expand(ending) + tail
    return head + "s" + tail


def counted(count: int, name: str) -> str:
    """Such as "1 Mummy", "3 Mummies" or "2 Gems (35 gold each)"."""
    if count == 1:
        return f"1 {name}"
    if _HAS_ITS_NUMBER.match(name):
        return f"{count:,} × {name}"
    many = _WORTH.sub(r"\1 each)", plural(name))
    return f"{count:,} {many}"


def listed(parts: Iterable[str]) -> str:
    """Such as "a, b and c"."""
    *others, last = list(parts) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def tallied(names: Iterable[str]) -> list[str]:
    """Repeated names counted, in order of first appearance: "Orc", "2 Goblins"."""
    counts = Counter(names)
    return [name if count == 1 else counted(count, name) for name, count in counts.items()]


def distinct(names: Sequence[str], taken: Iterable[str] = ()) -> list[str]:
    """The names, numbered where they would be the same as each other or as one that is taken."""
    numbers = dict.fromkeys(taken, 1)
    counts = Counter([*numbers, *names])
    used = set(counts)
    apart = []
    for name in names:
        unique = name
        while counts[name] > 1 and unique in used:
            numbers[name] = numbers.get(name, 0) + 1
            unique = f"{name} {numbers[name]}"
        used.add(unique)
        apart.append(unique)
    return apart


def roll_call(text: str, most: int, known: Callable[[str], object]) -> list[str]:
    """The names in a list such as "2 orcs, goblin", each as often as its number.

    "And" parts only names that are unknown.
    """
    names: list[str] = []
    for part in map(str.strip, re.split("[,;+]", typed(text))):
        _, whole_name = count_and_name(part)
        pieces = [part] if known(whole_name) else _AND.split(part)
        for piece in filter(None, pieces):
            count, name = count_and_name(piece)
            if len(names) + count > most:
                raise GmError(f"That is too many figures: the limit is {most}.")
            names += [name] * count
    return names


def count_and_name(text: str) -> tuple[int, str]:
    """The parts of "2 orcs". A name alone counts once."""
    found = _COUNTED.fullmatch(text)
    if found is None:
        return 1, text
    return int(found["count"]), found["name"]


def filled(pattern: str, blanks: Mapping[str, str]) -> str:
    """A line with words in those of its {blanks} that there are words for."""
    return _BLANK.sub(lambda blank: blanks.get(blank[1], blank[0]), pattern)


def sentence(text: str) -> str:
    """The text with a capital first letter."""
    return text[:1].upper() + text[1:]


def slug(name: str) -> str:
    """A name as one segment of an address."""
    return re.sub(r"\W+", "_", name.casefold()).strip("_") or "entry"


def whole_number(text: str) -> int | None:
    """A typed whole number, if it is one. A comma only groups thousands, so 2,5 is not 25."""
    return int(text.replace(",", "")) if _WHOLE.fullmatch(text.strip()) else None


def number(text: str, what: str, least: int, most: int) -> int:
    """A typed whole number within bounds."""
    value = whole_number(text)
    if value is not None and least <= value <= most:
        return value
    raise GmError(f"{what} must be a whole number from {least:,} to {most:,}.")


def with_article(name: str) -> str:
    """Such as "an Orc"."""
    article = "an" if name[:1].upper() in "AEIOU" else "a"
    return f"{article} {name}"


def read_mark(text: str) -> tuple[str, int]:
    """The words of a mark such as "poisoned for 2 rounds", and its rounds or else 0."""
    found = re.fullmatch(_MARK, typed(text), re.IGNORECASE)
    if found is None or len(found["words"]) > MAX_MARK:
        raise GmError(
            f"Type a mark of up to {MAX_MARK} characters, such as: poisoned for 2 rounds."
        )
    rounds = {None: "", "a": "1", "one": "1"}.get(found["rounds"], found["rounds"])
    return found["words"], number(rounds, "The rounds", 1, MAX_MARK_ROUNDS) if rounds else 0


def mark_news(name: str, words: str, rounds: int) -> str:
    """What the log says when a figure is marked."""
    return f"{name}: {words}, for {counted(rounds, 'round')}." if rounds else f"{name}: {words}."
