"""The entries of a quest file as parts of a scenario. A fault names the key and the fix."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain
from typing import Any, TypeVar

from gmscreen.base.errors import GmError, suggest
from gmscreen.base.words import slug
from gmscreen.catalog.entries import Ability, Equipment
from gmscreen.formats.quest_file.fields import Keys, built
from gmscreen.formats.quest_file.usual import DEFAULT_NAMES, E, Usual, blank_piece
from gmscreen.heroes.finds import Found
from gmscreen.heroes.items import Item
from gmscreen.maps.chart import Square, apart, block, edge
from gmscreen.quest.scenario.board import Board
from gmscreen.quest.scenario.parts import Door, Find, Note, Piece, PieceKind, Room
from gmscreen.quest.scenario.story import Reward
from gmscreen.quest.scenario.traps import Trap
from gmscreen.quest.scenario.twists import Effect, Twist

T = TypeVar("T")
_PLACE_KEYS = ("at", "size")
_SPELT_OUT = ("like", "card", "gold", "gear", "use")
"""A find with one of these keys says what it is, so its name is only a name."""
_NEEDS = {
    "monster": "stats = {move = 8, attack = 3, defense = 2, body = 1, mind = 2}",
    "trap": "trap = {damage = 1}",
}


@contextmanager
def within(place: object) -> Iterator[None]:
    """Put a place in front of each line of a fault."""
    try:
        yield
    except GmError as error:
        lines = [f"{place}: {line}" for line in str(error).splitlines()]
        raise GmError("\n".join(lines)) from error


def as_keys(entry: Any) -> Keys:
    """A copy of an entry, of which a bare name is the short form."""
    if isinstance(entry, str):
        return {"name": entry}
    if not isinstance(entry, dict):
        raise GmError("must be an entry with keys and values.")
    return dict(entry)


def each(keys: Keys, key: str, read: Callable[[Any], T]) -> tuple[T, ...]:
    """Take a list out of an entry, and read its items."""
    items = keys.pop(key, [])
    if not isinstance(items, list):
        raise GmError(f"{key}: must be a list, in square brackets.")
    parts = []
    for number, item in enumerate(items, 1):
        with within(f"{key} {number}"):
            parts.append(read(item))
    return tuple(parts)


def _all(keys: Keys, key: str, read: Callable[[Any], list[T]]) -> tuple[T, ...]:
    """As `each`, where an item of the list can stand for several."""
    return tuple(chain.from_iterable(each(keys, key, read)))


def _text(keys: Keys, key: str, default: str = "") -> str:
    text = keys.pop(key, default)
    if not isinstance(text, str):
        raise GmError(f"{key}: must be text, in quotes.")
    return text


def _pair(value: Any, example: str) -> tuple[int, int]:
    is_pair = isinstance(value, list) and len(value) == 2
    if not is_pair or any(type(number) is not int for number in value):
        raise GmError(f"must be two whole numbers, such as {example}.")
    return value[0], value[1]


def _card(entry: Any, shape: type[E], known: Mapping[str, E], noun: str) -> E:
    """A card of the packs by its name, or one that is written out."""
    if not isinstance(entry, str):
        return built(shape, as_keys(entry))
    card = known.get(entry.casefold())
    if card is None:
        hint = suggest(entry, (one.name for one in known.values())) or " Correct or remove it."
        raise GmError(f'there is no {noun} "{entry}".{hint}')
    return card


class EntryReader:
    """Gives each part an id. `labelled` has those of the parts that have an `id` in the file.

    `doubts` are about finds that were kept as plain things, but look like something else.
    """

    def __init__(self, board: Board, usual: Usual) -> None:
        self._board = board
        self._usual = usual
        self._counts = Counter[str]()
        self.labelled: dict[str, str] = {}
        self.doubts: list[str] = []

    def _id(self, keys: Keys, name: str, fixed: str = "") -> str:
        stem = slug(name)
        self._counts[stem] += 1
        id = fixed or f"own#{stem}-{self._counts[stem]}"
        label = _text(keys, "id")
        if label in self.labelled:
            raise GmError(f'id: "{label}" is used twice. Change one.')
        if label:
            self.labelled[label] = id
        return id

    def square(self, value: Any) -> Square:
        """A square of the board."""
        square = _pair(value, "[3, 4]")
        if square not in self._board.area:
            last = [self._board.width - 1, self._board.height - 1]
            raise GmError(f"is off the board, which runs from [0, 0] to {last}.")
        return square

    def _squares(self, keys: Keys, size: tuple[int, int]) -> tuple[Square, ...]:
        if "at" not in keys:
            return each(keys, "squares", self.square)
        if "squares" in keys:
            raise GmError("give either at or squares, not both.")
        with within("at"):
            left, top = self.square(keys.pop("at"))
        with within("size"):
            width, height = _pair(keys.pop("size", list(size)), "[3, 2]")
        fits_across = 0 < width <= self._board.width - left
        fits_down = 0 < height <= self._board.height - top
        if not fits_across or not fits_down:
            raise GmError("does not fit on the board there. Change at or size.")
        return block(left, top, width, height)

    def room(self, entry: Any) -> Room:
        """A room in use."""
        keys = as_keys(entry)
        finds = _all(keys, "finds", self._finds)
        return built(Room, keys | {"finds": finds})

    def door(self, entry: Any) -> Door:
        """A door between two squares."""
        keys = as_keys(entry)
        squares = each(keys, "between", self.square)
        if len(squares) != 2 or apart(*squares) != 1:
            raise GmError("needs two squares side by side, such as between = [[0, 4], [1, 4]].")
        return built(Door, keys | {"edge": edge(*squares)})

    def note(self, entry: Any) -> Note:
        """A note."""
        keys = as_keys(entry)
        id = self._id(keys, "note")
        squares = self._squares(keys, (1, 1))
        if "twist" in keys and not squares:
            raise GmError("a twist needs a place, such as at = [1, 1].")
        if "twist" in keys:
            with within("twist"):
                keys["twist"] = self._twist(keys["twist"])
        return built(Note, keys | {"id": id, "squares": squares}, also=_PLACE_KEYS)

    def _twist(self, entry: Any) -> Twist:
        keys = as_keys(entry)
        effects = _all(keys, "effects", self._effects)
        return built(Twist, keys | {"effects": effects})

    def _effects(self, entry: Any) -> list[Effect]:
        keys = as_keys(entry)
        gifts: list[Keys] = [{}]
        if "item" in keys:
            with within("item"):
                finds = self._found(keys.pop("item"))
            gifts = [{"item": found.item, "gold": found.gold} for found in finds]
        effects = [built(Effect, gift | keys) for gift in gifts]
        room = effects[0].room
        if room and room not in self._board.rooms:
            raise GmError(f'room: the board has no room "{room}". Give a capital letter.')
        return effects

    def reward(self, entry: Any) -> Reward:
        """What winning pays."""
        keys = {"text": entry} if isinstance(entry, str) else as_keys(entry)
        finds = _all(keys, "items_each", self._found)
        items = tuple(found.item for found in finds if not found.gold)
        reward = built(Reward, keys | {"items_each": items})
        return reward.but(gold_each=reward.gold_each + sum(found.gold for found in finds))

    def piece(self, kind: PieceKind, entry: Any, id: str = "") -> Piece:
        """A piece of some kind."""
        keys = as_keys(entry)
        usual = self._usual_piece(kind, keys)
        id = self._id(keys, usual.name, id)
        place = {key: keys.pop(key) for key in (*_PLACE_KEYS, "squares") if key in keys}
        if "spells" in keys:
            keys["spells"] = each(keys, "spells", self._spell)
        if "gear" in keys:
            keys["gear"] = each(keys, "gear", self._gear)
        keys["loot"] = _all(keys, "loot", self._finds)
        piece = built(Piece, keys, usual, also=(*_PLACE_KEYS, "like"))
        if piece.stats and "gear" not in keys:
            piece = piece.but(gear=usual.with_stats(piece.stats).gear)
        squares = self._squares(place, self._usual.size(piece))
        if "size" in place:
            raise GmError("size: goes with at, the top left square. Add that.")
        area = self._board.area[squares[0]] if squares and "area" not in keys else piece.area
        if area not in self._board.floor:
            raise GmError(f'area: the board has no room "{area}". Give a capital letter.')
        if piece.kind != kind:
            raise GmError("kind: the heading says that. Remove it.")
        if kind == "stairs" and not squares:
            raise GmError("needs a place, such as at = [1, 1].")
        is_bare_monster = kind == "monster" and piece.stats is None
        is_bare_trap = kind == "trap" and piece.trap is None
        if is_bare_monster or is_bare_trap:
            hint = suggest(piece.name, self._usual.names(kind))
            raise GmError(f'there is no "{piece.name}".{hint} For your own, add {_NEEDS[kind]}.')
        return piece.but(id=id, squares=squares, area=area)

    def _usual_piece(self, kind: PieceKind, keys: Keys) -> Piece:
        is_renamed = "like" in keys
        like = _text(keys, "like")
        name = _text(keys, "name", DEFAULT_NAMES.get(kind, like))
        if not name:
            raise GmError('needs a name, such as name = "Orc".')
        usual = self._usual.piece(kind, like if is_renamed else name)
        if usual:
            return usual.but(name=name) if is_renamed else usual
        if like:
            hint = suggest(like, self._usual.names(kind)) or " Correct or remove it."
            raise GmError(f'like: there is no "{like}".{hint}')
        if kind == "trap" and "trap" in keys:
            return blank_piece(kind, name).but(trap=Trap(name=name))
        return blank_piece(kind, name)

    def _spell(self, entry: Any) -> Ability:
        return _card(entry, Ability, self._usual.spells, "spell")

    def _gear(self, entry: Any) -> Equipment:
        return _card(entry, Equipment, self._usual.gear, "gear")

    def _finds(self, entry: Any) -> list[Find]:
        """Of several, the first has the entry's `id`."""
        keys = as_keys(entry)
        label = {"id": keys.pop("id")} if "id" in keys else {}
        finds = self._found(keys)
        return [Find(id=self._id(label, "find"), item=one.item, gold=one.gold) for one in finds]

    def _found(self, entry: Any) -> list[Found]:
        keys = as_keys(entry)
        if list(keys) == ["gold"]:
            keys |= {"name": f"{keys['gold']} gold", "like": ""}
        if any(key in keys for key in _SPELT_OUT):
            gold = keys.pop("gold", 0)
            find = built(Find, {"id": "", "gold": gold, "item": self._item(keys)})
            return [Found(find.item, find.gold)]
        name = _text(keys, "name")
        try:
            finds = self._usual.finds.read(name)
        except GmError as error:
            finds = [Found(Item(name=name), doubt=f'"{name}" is kept as a plain thing. {error}')]
        self.doubts += (found.doubt for found in finds if found.doubt)
        finds = finds or [Found(self._item(keys))]
        return [one._replace(item=built(Item, keys, one.item, _SPELT_OUT)) for one in finds]

    def _item(self, entry: Any) -> Item:
        keys = as_keys(entry)
        if "card" in keys:
            keys["id"] = keys.pop("card")
        if "like" not in keys:
            name = _text(keys, "name")
            usual = self._usual.item(name) or Item(name=name)
        else:
            like = _text(keys, "like")
            usual = self._usual.item(like) or Item(name="")
            if like and not usual.id:
                raise GmError(f'like: there is no card "{like}". Correct or remove it.')
        item = built(Item, keys, usual, also=("gold", "like"))
        if not item.name:
            raise GmError('needs a name, such as name = "Gem".')
        return item
