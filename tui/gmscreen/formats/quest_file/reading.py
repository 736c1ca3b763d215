"""A quest file as a scenario."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from gmscreen.base.errors import GmError, suggest
from gmscreen.base.problems import refuse, validated
from gmscreen.catalog.catalog import Catalog
from gmscreen.formats.imported import NO_START, Imported, Remark
from gmscreen.formats.quest_file.entries import EntryReader, as_keys, each, within
from gmscreen.formats.quest_file.fields import PIECE_KINDS, Keys, built
from gmscreen.formats.quest_file.parsing import read_document
from gmscreen.formats.quest_file.usual import Usual, built_in, standard_box
from gmscreen.quest.scenario.board import Board, board_of
from gmscreen.quest.scenario.box import Box
from gmscreen.quest.scenario.parts import STAIRS, Room
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.quest.scenario.story import Goal, Story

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


def _places_of_finds(scenario: Scenario) -> dict[str, str]:
    places = {find.id: letter for letter, room in scenario.rooms.items() for find in room.finds}
    pieces = scenario.pieces.values()
    return places | {find.id: piece.area for piece in pieces for find in piece.loot}
