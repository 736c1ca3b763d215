"""A scenario as a quest file.

It leaves out only how the parts came to be: ids, roll addresses and the generator's own notes.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import tomlkit
from tomlkit.items import Item as TomlItem

from gmscreen.base.errors import GmError
from gmscreen.catalog.entries import Entry
from gmscreen.formats.quest_file.fields import FORMAT, PIECE_KINDS, VERSION, Keys, differences
from gmscreen.formats.quest_file.usual import DEFAULT_NAMES, blank_piece, built_in
from gmscreen.heroes.finds import Found
from gmscreen.heroes.items import Item
from gmscreen.maps.chart import Square, block
from gmscreen.quest.scenario.board import CORRIDOR, board_of
from gmscreen.quest.scenario.parts import STAIRS, Door, Find, Note, Piece, Room
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.quest.scenario.story import Goal, Reward
from gmscreen.quest.scenario.twists import Twist, TwistEffect

_ROLLED_ONLY = ("foes", "patterns", "persona", "motive")
_VILLAIN = "villain"
_GOAL_PIECE = "goal"
_GOAL_FIND = "prize"
_LONG_LIST = 80


def quest_toml(scenario: Scenario, board: tuple[str, ...]) -> str:
    """A quest file's text. It needs no packs but the built-in ones."""
    writer = _Writer(scenario, board)
    parts = [_lines(writer.top())]
    parts += [f"{heading}\n{_lines(keys)}" for heading, keys in writer.sections()]
    return "\n".join([*parts, "[end]\n"])


class _Writer:
    def __init__(self, scenario: Scenario, board: tuple[str, ...]) -> None:
        if scenario.story is None:
            raise GmError("This quest is still a draft. Set its board first.")
        self._scenario = scenario
        self._story = scenario.story
        self._goal = scenario.goal or Goal(kind="kills", name="")
        self._rows = board
        self._usual = built_in()

    def top(self) -> Keys:
        keys: Keys = {"format": FORMAT, "version": VERSION, "exported": True}
        keys |= differences(self._story, but=("reward", "goal", "villain", *_ROLLED_ONLY))
        if self._scenario.villain:
            keys["villain"] = self._label(self._scenario.villain)
        if self._rows != self._usual.box.board:
            keys["board"] = list(self._rows)
        if self._scenario.rock:
            keys["rock"] = [list(square) for square in sorted(self._scenario.rock)]
        return keys

    def sections(self) -> list[tuple[str, Keys]]:
        scenario = self._scenario
        sections = []
        if scenario.goal:
            sections.append(("[goal]", self._goal_keys()))
        if self._story.reward != Reward():
            sections.append(("[reward]", self._reward(self._story.reward)))
        if scenario.wandering:
            sections.append(("[wandering]", self._piece(scenario.wandering)))
        if scenario.start:
            sections.append(("[start]", self._piece(scenario.start)))
        for letter, room in scenario.rooms.items():
            sections.append((f"[room.{letter}]", self._room(room)))
        sections += [("[[door]]", _door(door)) for door in scenario.doors.values()]
        for kind in PIECE_KINDS:
            pieces = [piece for piece in scenario.of_kind(kind) if piece.id != STAIRS]
            sections += [(f"[[{kind}]]", self._piece(piece)) for piece in pieces]
        for note in scenario.notes.values():
            sections.append(("[[note]]", _note(note)))
            if note.twist:
                sections.append(("[note.twist]", self._twist(note.twist)))
        return sections

    def _twist(self, twist: Twist) -> Keys:
        effects = [self._effect(effect) for effect in twist.effects]
        return differences(twist, but=("effects",)) | {"effects": effects}

    def _effect(self, effect: TwistEffect) -> Keys:
        keys = differences(effect, but=("item",))
        if effect.item:
            keys["item"] = _shortened(self._item(effect.item))
        return keys

    def _goal_keys(self) -> Keys:
        keys = differences(self._goal)
        if self._goal.piece:
            keys["piece"] = _GOAL_PIECE
        if self._goal.find:
            keys["find"] = _GOAL_FIND
        return keys

    def _reward(self, reward: Reward) -> Keys:
        keys = differences(reward, but=("items_each",))
        if reward.items_each:
            keys["items_each"] = [_shortened(self._item(item)) for item in reward.items_each]
        return keys

    def _room(self, room: Room) -> Keys:
        keys = differences(room, but=("doors", "furniture", "finds", "sentences"))
        if room.finds:
            keys["finds"] = [self._find(find) for find in room.finds]
        return keys

    def _label(self, piece: Piece) -> str:
        """The id by which the goal or the story refers to a piece, if either does."""
        if piece.id == self._goal.piece:
            return _GOAL_PIECE
        return _VILLAIN if piece == self._scenario.villain else ""

    def _piece(self, piece: Piece) -> Keys:
        keys, usual = self._named(piece)
        if self._label(piece):
            keys["id"] = self._label(piece)
        keys |= _place(piece.squares, self._usual.size(piece))
        area = board_of(self._rows).area[piece.squares[0]] if piece.squares else CORRIDOR
        own = ("id", "name", "squares", "source", "stand_in", "pinned", "gear", "spells", "loot")
        keys |= differences(piece, usual.but(area=area), but=own)
        if piece.gear != (usual.with_stats(piece.stats) if piece.stats else usual).gear:
            keys["gear"] = [_card(gear, self._usual.gear) for gear in piece.gear]
        if piece.spells != usual.spells:
            keys["spells"] = [_card(spell, self._usual.spells) for spell in piece.spells]
        if piece.loot:
            keys["loot"] = [self._find(find) for find in piece.loot]
        return keys

    def _named(self, piece: Piece) -> tuple[Keys, Piece]:
        """The keys that say what a piece is, and the piece that they stand for."""
        blank = blank_piece(piece.kind, piece.name)
        if piece.name == DEFAULT_NAMES.get(piece.kind):
            return {}, blank
        if piece.kind not in ("monster", "ally", "trap", "furniture"):
            return {"name": piece.name}, blank
        like = piece.trap.id if piece.trap else piece.template or piece.figure
        usual = self._usual.piece(piece.kind, like)
        if usual is None:
            return {"name": piece.name, "like": ""}, blank
        if usual.name == piece.name and usual == self._usual.piece(piece.kind, piece.name):
            return {"name": piece.name}, usual
        return {"name": piece.name, "like": like}, usual

    def _find(self, find: Find) -> str | Keys:
        keys = self._item(find.item) | differences(find, but=("id", "item"))
        if find.item == Item(name=f"{find.gold} gold") and find.gold:
            keys = differences(find, but=("id", "item"))
        if find.id == self._goal.find:
            keys["id"] = _GOAL_FIND
        return _shortened(keys)

    def _item(self, item: Item) -> Keys:
        keys: Keys = {"name": item.name}
        usual = self._usual.item(item.id)
        is_named = (
            usual
            and usual.name == item.name
            and self._usual.finds.read(item.name) == [Found(usual)]
        )
        if not is_named:
            keys["like"] = item.id if usual else ""
        keys |= differences(item, usual, but=("name",))
        if "id" in keys:
            keys["card"] = keys.pop("id")
        return keys


def _shortened(keys: Keys) -> str | Keys:
    return str(keys["name"]) if list(keys) == ["name"] else keys


def _door(door: Door) -> Keys:
    between = [list(square) for square in door.edge]
    return {"between": between} | differences(door, but=("edge", "pinned"))


def _note(note: Note) -> Keys:
    return differences(note, but=("id", "squares", "twist")) | _place(note.squares, (1, 1))


def _card(card: Entry, known: Mapping[str, Entry]) -> str | Keys:
    """Its name if that says it all, or else the whole card."""
    for name in (card.name, card.id):
        if known.get(name.casefold()) == card:
            return name
    return differences(card)


def _place(squares: Sequence[Square], usual_size: tuple[int, int]) -> Keys:
    if not squares:
        return {}
    left, top = squares[0]
    right, bottom = squares[-1]
    size = (right - left + 1, bottom - top + 1)
    if tuple(squares) != block(left, top, *size):
        return {"squares": [list(square) for square in squares]}
    if size == usual_size:
        return {"at": [left, top]}
    return {"at": [left, top], "size": list(size)}


def _lines(keys: Keys) -> str:
    return "".join(f"{key} = {_value(value).as_string()}\n" for key, value in keys.items())


def _value(value: Any) -> TomlItem:
    """The value of a key that has a line to itself, and so may run over several."""
    if isinstance(value, str) and "\n" in value and not value.startswith("\n"):
        return tomlkit.string(value, multiline=True)
    item = _inline(value)
    if isinstance(item, tomlkit.items.Array) and len(item.as_string()) > _LONG_LIST:
        item.multiline(True)
    return item


def _inline(value: Any) -> TomlItem:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    item: TomlItem = tomlkit.item(value)
    return item
