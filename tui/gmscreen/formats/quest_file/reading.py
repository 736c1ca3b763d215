"""A quest file as a scenario."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from gmscreen.base.errors import GmError, suggest
from gmscreen.base.problems import refuse, validated
from gmscreen.base.words import slug
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.entries import Ability, Equipment
from gmscreen.formats.imported import NO_START, Imported, Remark
from gmscreen.formats.quest_file.fields import PIECE_KINDS, Keys, built
from gmscreen.formats.quest_file.plain_data import read_document
from gmscreen.formats.quest_file.usual import (
    DEFAULT_NAMES,
    E,
    Usual,
    blank_piece,
    built_in,
    standard_box,
)
from gmscreen.heroes.finds import Found
from gmscreen.heroes.items import Item
from gmscreen.maps.chart import Square, apart, block, edge
from gmscreen.quest.scenario.board import Board, board_of
from gmscreen.quest.scenario.box import Box
from gmscreen.quest.scenario.parts import STAIRS, Door, Find, Note, Piece, PieceKind, Room
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.quest.scenario.story import Goal, Reward, Story
from gmscreen.quest.scenario.traps import Trap
from gmscreen.quest.scenario.twists import Twist, TwistEffect

T = TypeVar("T")
_WANDERING = "wandering"
_HEADINGS = ("board", "rock", "room", "door", "note", "start", _WANDERING, *PIECE_KINDS)
_GOAL_NEEDS = {
    "kills": "kills",
    "artifact": "find",
    "captive": "piece",
    "archenemy": "piece",
    "exit": "piece",
    "hoard": "room",
}

_PLACE_KEYS = ("at", "size")
_SPELT_OUT = ("like", "card", "gold", "gear", "use")
"""A find with one of these keys says what it is, so its name is only a name."""
_NEEDS = {
    "monster": "stats = {move = 8, attack = 3, defense = 2, body = 1, mind = 2}",
    "trap": "trap = {damage = 1}",
}


def read_quest_file(path: Path, catalog: Catalog, box: Box) -> Imported:
    """The quest in a file. One fault refuses it, naming every faulty entry."""
    keys = read_document(path)
    usual = built_in(catalog) if keys.pop("exported", False) else Usual((catalog,), box)
    with within(path):
        rows = _rows(keys)
        board = board_of(rows or standard_box().board)
        entries = EntryReader(board, usual)
        scenario = _Reader(keys, board, entries).scenario()
    doubts = map(Remark, dict.fromkeys(entries.doubts))
    return Imported(scenario, [*_remarks(scenario), *doubts], rows)


def _rows(keys: Keys) -> tuple[str, ...]:
    if "board" not in keys:
        return ()
    return validated(Box, {"board": keys.pop("board"), "figures": {}, "furniture": {}}).board


def _remarks(scenario: Scenario) -> list[Remark]:
    remarks = [] if scenario.start else [NO_START]
    for piece in scenario.pieces.values():
        if piece.squares and not scenario.uses(piece.area):
            words = f"{piece.name} is in room {piece.area}, which is not in use."
            remarks.append(Remark(words, piece.squares[0]))
    goal = scenario.goal
    if goal and goal.room and not scenario.uses(goal.room):
        remarks.append(Remark(f"The goal is in room {goal.room}, which is not in use."))
    return remarks


def _places_of_finds(scenario: Scenario) -> dict[str, str]:
    places = {find.id: letter for letter, room in scenario.rooms.items() for find in room.finds}
    pieces = scenario.pieces.values()
    return places | {find.id: piece.area for piece in pieces for find in piece.loot}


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

    def _effects(self, entry: Any) -> list[TwistEffect]:
        keys = as_keys(entry)
        gifts: list[Keys] = [{}]
        if "item" in keys:
            with within("item"):
                finds = self._found(keys.pop("item"))
            gifts = [{"item": found.item, "gold": found.gold} for found in finds]
        effects = [built(TwistEffect, gift | keys) for gift in gifts]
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


class _Reader:
    """Takes the keys out as it reads them. Those that are left are the story's."""

    def __init__(self, keys: Keys, board: Board, entries: EntryReader) -> None:
        self._keys = keys
        self._board = board
        self._entries = entries
        self._faults: list[str] = []

    def scenario(self) -> Scenario:
        entries = self._entries
        pieces = self._one("start", partial(entries.piece, "stairs", id=STAIRS))
        for kind in PIECE_KINDS:
            pieces += self._many(kind, partial(entries.piece, kind))
        wandering = self._one(_WANDERING, partial(entries.piece, "monster", id=_WANDERING))
        scenario = Scenario(
            rooms=self._rooms(),
            doors={door.id: door for door in self._many("door", entries.door)},
            pieces={piece.id: piece for piece in pieces},
            wandering=wandering[0] if wandering else None,
            notes={note.id: note for note in self._many("note", entries.note)},
        )
        refuse(self._faults)
        rock = each(self._keys, "rock", entries.square)
        return replace(scenario, rock=frozenset(rock), story=self._story(scenario))

    @contextmanager
    def _noting_faults(self, place: str) -> Iterator[None]:
        try:
            with within(place):
                yield
        except GmError as error:
            self._faults += str(error).splitlines()

    def _one(self, key: str, read: Callable[[Any], T]) -> list[T]:
        parts = []
        if key in self._keys:
            with self._noting_faults(key):
                parts.append(read(self._keys.pop(key)))
        return parts

    def _many(self, key: str, read: Callable[[Any], T]) -> list[T]:
        entries = self._keys.pop(key, [])
        if not isinstance(entries, list):
            self._faults.append(f"{key}: head each one with [[{key}]], in double brackets.")
            return []
        parts = []
        for number, entry in enumerate(entries, 1):
            with self._noting_faults(f"{key} {number}"):
                parts.append(read(entry))
        return parts

    def _rooms(self) -> dict[str, Room]:
        entries = self._keys.pop("room", {})
        if not isinstance(entries, dict):
            self._faults.append("room: head each one with its letter, such as [room.A].")
            return {}
        rooms = {}
        for letter, entry in entries.items():
            with self._noting_faults(f"room {letter}"):
                if letter not in self._board.rooms:
                    raise GmError(f"use one of the board's letters: {''.join(self._board.rooms)}.")
                rooms[letter] = self._entries.room(entry)
        return rooms

    def _story(self, scenario: Scenario) -> Story:
        keys = self._keys
        if "reward" in keys:
            with within("reward"):
                keys["reward"] = self._entries.reward(keys["reward"])
        if "goal" in keys:
            with within("goal"):
                keys["goal"] = self._goal(as_keys(keys["goal"]), scenario)
        story = built(Story, keys, also=_HEADINGS)
        if not story.villain:
            return story
        monsters = {monster.id for monster in scenario.of_kind("monster")}
        villain = self._entries.labelled.get(story.villain, "")
        if villain not in monsters:
            raise GmError(f'villain: no monster has id = "{story.villain}". Give that id to one.')
        return story.but(villain=villain)

    def _goal(self, keys: Keys, scenario: Scenario) -> Goal:
        goal = built(Goal, keys)
        needed = _GOAL_NEEDS.get(goal.kind)
        if needed and not getattr(goal, needed):
            raise GmError(f'one of kind "{goal.kind}" needs the key {needed}. Add it.')
        if goal.room and goal.room not in self._board.floor:
            raise GmError(f'room: the board has no room "{goal.room}". Give a capital letter.')
        finds = _places_of_finds(scenario)
        pieces = {id: piece.area for id, piece in scenario.pieces.items()}
        for key, places in (("find", finds), ("piece", pieces)):
            label = getattr(goal, key)
            if not label:
                continue
            id = self._entries.labelled.get(label, "")
            if id not in places:
                hint = suggest(label, self._entries.labelled) or " Give that id to one."
                raise GmError(f'{key}: no {key} has id = "{label}".{hint}')
            goal = goal.but(**{key: id}, room=goal.room or places[id])
        return goal
