"""The one reader of what a GM writes for a find: gold, a card, or a plain thing to carry."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cached_property, lru_cache
from typing import NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.base.words import MAX_GOLD, listed, number, plural, sentence
from gmscreen.catalog.catalog import Catalog
from gmscreen.heroes.items import Item, item_of

MAX_ALIKE = 99
_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_TEENS = "fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {
    **{word: value for value, word in enumerate(f"{_UNITS} {_TEENS}".split(), 1)},
    **{word: value * 10 for value, word in enumerate(_TENS.split(), 2)},
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000}
_NUMERAL = rf"(?:{'|'.join([*_VALUES, *_SCALES])})\b"
_SPELT = rf"(?:a )?{_NUMERAL}(?:(?:[ -]|(?<=hundred) and ){_NUMERAL}){{0,6}}"
_NUMBER = rf"[-+]?[0-9](?:[0-9,._]{{0,30}}[0-9])?(?: [0-9]{{3}}\b){{0,2}}|{_SPELT}"
_COIN = r"(?:coin|piece|crown)s?"
_SHORT_GOLD = r"g\.?[pc]s?\.?"
_GOLD = rf"(?:gold(?:en)? {_COIN}|{_COIN} of gold|(?:in )?gold|coins?|crowns?|{_SHORT_GOLD}|g)"
_SUM = rf"(?P<gold>{_NUMBER}) ?{_GOLD}"
_WORTH = r"(?:worth|valued at|value:?)(?: about| around)?"
_EACH = r"(?P<each> each| apiece)?"
_PURSE = r"(?:purse|pouch|bag|sack|chest|box|coffer|pile|heap|hoard|stash)"


def _patterns(*patterns: str) -> list[re.Pattern[str]]:
    return [re.compile(rf"(?:{pattern})[.!]?", re.IGNORECASE) for pattern in patterns]


_COINS = _patterns(
    rf"(?P<gold>{_NUMBER})(?: ?(?:[x×] )?{_GOLD})?",
    rf"{_GOLD}(?::? | ?[x×] ?| \()(?P<gold>{_NUMBER})\)?",
    rf"(?:\w+ ){{0,3}}{_PURSE} (?:of|with|containing|holding) {_SUM}",
    rf"{_SUM} in (?:\w+ ){{0,3}}{_PURSE}",
    r"(?P<gold>a) gold (?:coin|piece)",
)
_PRICED = _patterns(
    rf"(?P<name>.+?) ?\((?:{_WORTH} )?{_SUM}{_EACH}\)",
    rf"(?P<name>.+?)(?::| [-–—]) {_SUM}{_EACH}",
    rf"(?P<name>.+?),? (?P<worth>{_WORTH}) (?P<gold>{_NUMBER})(?: ?{_GOLD})?{_EACH}",
    rf"(?:an? )?(?P<gold>{_NUMBER}) ?{_SHORT_GOLD} (?!each|apiece|per |for |and |in )(?P<name>.+)",
)
_COUNTED = _patterns(
    rf"(?P<count>{_NUMBER})(?: ?(?P<times>[x×]))? (?P<name>.+?)",
    r"(?P<name>.+?) \(?(?P<times>[x×]) ?(?P<count>[0-9]+)\)?",
    r"(?P<name>.+?) \((?P<count>[0-9]+)\)",
)
_MENTIONS_GOLD = re.compile(rf"(?:[0-9]|\b{_NUMERAL}) ?{_GOLD}(?!\w)", re.IGNORECASE)
_COMMA = r"(?:(?<![0-9]),|,(?![0-9]))(?! ?worth | ?valued )"
_AND = re.compile(rf"(?:{_COMMA}|;)(?: and )?|(?<!hundred) (?:and|plus|&|\+) ", re.IGNORECASE)
_ARTICLE = re.compile("an? ", re.IGNORECASE)
_FILLERS = ("a", "an", "the", "of")
_BRITISH = {"armour": "armor", "defence": "defense"}
_NEARLY = 0.8


class Found(NamedTuple):
    """A thing to carry or, if it has `gold`, what is paid out. `doubt` is for the GM to settle."""

    item: Item
    gold: int = 0
    doubt: str = ""

    @property
    def is_plain(self) -> bool:
        """Whether it is neither gold nor a card."""
        return not self.gold and not self.item.id

    def __str__(self) -> str:
        worth = f"{self.gold} gold"
        if not self.gold or self.item.name == worth:
            return self.item.name
        return f"{self.item.name} ({worth})"


def coins(gold: int) -> Found:
    """So much gold."""
    return Found(Item(name=f"{gold} gold"), gold)


def gold_in(text: str) -> int | None:
    """The sum, if the text is nothing but gold, such as "1,000 gp". It may be below 0."""
    found = _matching(_COINS, " ".join(text.split()))
    return _amount(found["gold"], "Gold", -MAX_GOLD, MAX_GOLD) if found else None


def is_called(item: Item, name: str) -> bool:
    """Whether a name means a thing, whatever its case, its spaces and the order of its words."""
    return not _keys(name).isdisjoint(_keys_of(item))


def entries_in(text: str) -> list[str]:
    """The entries of a typed list, which semicolons part if it has any, and otherwise commas."""
    entries = re.split(";" if ";" in text else _COMMA, text)
    return [entry.strip() for entry in entries if entry.strip()]


def doubts_of(finds: Iterable[Found]) -> str:
    """All that is in doubt about some finds, or ""."""
    return " ".join(dict.fromkeys(found.doubt for found in finds if found.doubt))


class FindReader:
    """Things that are `held` count before cards, and an earlier catalog's before a later one's.

    With `by_part`, the start of a word is enough to name a card.
    """

    def __init__(self, *catalogs: Catalog, held: Iterable[Item] = (), by_part: bool = False):
        self._catalogs = catalogs
        self._held = tuple(held)
        self._by_part = by_part

    def read(self, text: str) -> list[Found]:
        """Each thing in such as "25 gold and 2 potions of healing". A bad number is refused."""
        whole = " ".join(text.split())
        if not whole:
            return []
        exact = self._exactly(whole)
        if exact:
            return [Found(exact)]
        parts = [part.strip() for part in _AND.split(whole) if part.strip()]
        if len(parts) > 1:
            finds = [found for part in parts for found in self._one(part)]
            if len(finds) > MAX_ALIKE:
                raise GmError(f"That is too many things: the limit is {MAX_ALIKE}.")
            if not all(found.is_plain for found in finds):
                return self._whole_if_priced(whole, finds)
        return self._one(whole)

    def several(self, count: int, name: str) -> list[Found]:
        """As `read`, for a phrase whose number was rolled or read apart from it."""
        if count < 1:
            return []
        exact = self._exactly(name)
        if exact:
            return [Found(exact)] * count
        if count == 1 and gold_in(f"1 {name}") is None:
            return self.read(name)
        finds = self.read(f"{count} {name}")
        if len(finds) == 1 and finds[0].is_plain:
            return [finds[0]._replace(item=Item(name=name))] * count
        return finds

    def _whole_if_priced(self, text: str, parts: list[Found]) -> list[Found]:
        """Such as "black and gold mask (50 gold)", where only the last part has a meaning."""
        if parts[-1].gold and all(found.is_plain for found in parts[:-1]):
            first, *_, last = _AND.split(text)
            is_new_thing = _ARTICLE.match(last.strip()) and _ARTICLE.match(first)
            if gold_in(last) is None and not is_new_thing:
                return self._priced(text) or parts
        return parts

    def _one(self, text: str) -> list[Found]:
        item = self._named(text)
        if item:
            return [Found(item)]
        purse = _matching(_COINS, text)
        if purse:
            return [coins(_amount(purse["gold"], "Gold", 1, MAX_GOLD))]
        return self._priced(text) or self._several(text) or [self._unknown(text)]

    def _priced(self, text: str) -> list[Found]:
        """A valuable is paid out. A card that is said to be worth something is still the card."""
        priced = _matching(_PRICED, text)
        if priced is None:
            return []
        name, said = priced["name"], priced.groupdict()
        card = self._named(name)
        if card and said.get("worth"):
            return [Found(card)]
        count = 1
        counted = _matching(_COUNTED, name)
        if counted and said.get("each"):
            name, count = counted["name"], _count(counted)
        if _ARTICLE.match(name):
            name = sentence(name.partition(" ")[2])
        return [Found(Item(name=name), _amount(priced["gold"], "Gold", 1, MAX_GOLD))] * count

    def _several(self, text: str) -> list[Found]:
        """A number before a plain thing may be part of its name, as in "10 foot pole"."""
        counted = _matching(_COUNTED, text)
        if counted is None:
            return []
        name = counted["name"]
        item = self._named(name)
        if item:
            return [Found(item)] * _count(counted)
        if counted.groupdict().get("times") or self._by_part:
            return [self._unknown(name)] * _count(counted)
        return []

    def _unknown(self, name: str) -> Found:
        fitting = [card for card in self._cards if f" {name}".lower() in f" {card.name}".lower()]
        if self._by_part and len(fitting) > 1:
            names = listed(card.name for card in fitting)
            raise GmError(f'"{name}" fits {names}. Type more of the name.')
        if self._by_part and fitting:
            return Found(fitting[0])
        return Found(Item(name=name), doubt=self._doubt(name))

    def _doubt(self, name: str) -> str:
        if _MENTIONS_GOLD.search(name):
            return f'"{name}" pays nothing. For gold, write "50 gold" or "Gem worth 50 gold".'
        counted = _matching(_COUNTED, name)
        near = self._nearest(counted["name"] if counted else name)
        return f"No pack has an item called {name}. Did you mean {near}?" if near else ""

    def _nearest(self, name: str) -> str:
        """The card that is spelt nearly so, or that differs only by more words or fewer."""
        cards = {key: card.name for card in self._cards for key in _keys(card.name)}
        for key in sorted(_keys(name[:80])):
            for close in get_close_matches(key, cards, n=1, cutoff=_NEARLY):
                return cards[close]
        words = set(_words(name))
        for card in self._cards:
            its = set(_words(card.name))
            if words and (words <= its or its <= words):
                return card.name
        return ""

    def _exactly(self, name: str) -> Item | None:
        """A card that is named to the letter needs no index, which keeps rolling a quest quick."""
        if self._catalogs and not self._held:
            first = self._catalogs[0]
            card = first.card(name)
            if card and card.id not in first.skills:
                return item_of(card)
        return self._by_name.get(name.casefold())

    def _named(self, name: str) -> Item | None:
        loosely = (item for item in self._items if is_called(item, name))
        item = self._exactly(name) or next(loosely, None)
        if item and item not in self._held and item.form and "scroll of" in name.casefold():
            return item.but(name=f"Scroll of {item.name}")
        return item

    @cached_property
    def _by_name(self) -> dict[str, Item]:
        names = ((name, item) for item in reversed(self._items) for name in (item.id, item.name))
        return {name.casefold(): item for name, item in names if name}

    @cached_property
    def _cards(self) -> list[Item]:
        groups = (cards for each in self._catalogs for cards in (each.items, each.equipment))
        return [item_of(card) for cards in groups for card in cards.values()]

    @cached_property
    def _items(self) -> list[Item]:
        """A spell is found as a scroll."""
        spells = (spell for each in self._catalogs for spell in each.skills.values())
        return [*self._held, *self._cards, *(item_of(one).but(form="scroll") for one in spells)]


def _matching(patterns: Iterable[re.Pattern[str]], text: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(text) for pattern in patterns)), None)


def _count(counted: re.Match[str]) -> int:
    return _amount(counted["count"], f"The number of {counted['name']}", 1, MAX_ALIKE)


def _amount(text: str, what: str, least: int, most: int) -> int:
    """A number in figures or in words."""
    if not text[0].isalpha():
        return number(text.replace(" ", ","), what, least, most)
    if text.casefold() == "a":
        return 1
    thousands = rest = 0
    for word in re.split("[ -]", text.casefold()):
        if word == "thousand":
            thousands, rest = (rest or 1) * 1000, 0
        elif word in _SCALES:
            rest = (rest or 1) * _SCALES[word]
        else:
            rest += _VALUES.get(word, 0)
    return number(str(thousands + rest), what, least, most)


def _words(name: str) -> list[str]:
    words = re.findall(r"\w+", re.sub("['’]", "", name.casefold()))
    return [_BRITISH.get(word, word).removesuffix("s") for word in words if word not in _FILLERS]


@lru_cache(maxsize=4096)
def _keys(name: str) -> frozenset[str]:
    """A name's words run together, as written and in the order of the alphabet."""
    words = _words(name)
    return frozenset(("".join(words), "".join(sorted(words)))) - {""}


def _keys_of(item: Item) -> frozenset[str]:
    names = (item.name, plural(item.name))
    forms = ("", item.form, f"spell {item.form}") if item.form else ("",)
    return frozenset().union(*(_keys(f"{name} {form}") for name in names for form in forms))
