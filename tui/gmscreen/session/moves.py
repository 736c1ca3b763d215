"""An action on its way, with its answers so far, and how one is kept while its question waits."""

import json
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import NamedTuple

from pydantic import ConfigDict, validate_call
from pydantic_core import to_jsonable_python

from gmscreen.rolling.questions import NO_ANSWERS, Answers, Reply
from gmscreen.session.decisions import Action

_ACTIONS = "gmscreen.session.actions."
KEPT = {
    "any/override": "overriding.override",
    "any/tray": "tray.roll",
    "quest/new": "quests.new",
    "quest/roll": "quests.advance",
    "quest/search": "revealing.search",
    "quest/trap": "playing.choose_trap",
    "quest/attempt": "playing.attempt",
    "quest/attack": "fighting.attack",
    "quest/turn": "fighting.take_turn",
    "quest/end": "revealing.finish",
    "quest/use": "fighting.use",
    "quest/shake off": "fighting.shake_off",
    "quest/pass": "fighting.pass_turn",
    "quest/end round": "fighting.end_round",
    "quest/end effect": "fighting.end_condition",
    "quest/tend": "fighting.tend",
    "dungeon/new": "dungeons.new",
    "dungeon/door": "dungeons.open_door",
    "dungeon/explore": "dungeons.explore",
    "dungeon/power": "dungeons.power_phase",
    "dungeon/loot": "dungeon_fights.choose_loot",
    "dungeon/settle": "dungeon_fights.settle",
    "dungeon/strike": "dungeon_fights.strike",
    "dungeon/turn": "dungeon_fights.take_turn",
    "dungeon/open": "dungeon_fights.open_way",
    "dungeon/go on": "dungeon_fights.go_on",
    "dungeon/monsters": "dungeon_fights.monsters_phase",
    "dungeon/cast": "dungeon_fights.cast",
    "dungeon/end effect": "dungeon_fights.end_condition",
    "dungeon/end": "dungeon_fights.finish",
}
"""The actions whose questions outlive the console, by names that begin with their game."""
_NAMES = {_ACTIONS + path: name for name, path in KEPT.items()}


class Move(NamedTuple):
    """An action, whether the GM insists on it, and what it has been told."""

    action: Action
    insist: bool = False
    answers: Answers = NO_ANSWERS

    def plus(self, reply: Reply) -> "Move":
        """The same with one more answer."""
        return self._replace(answers=self.answers.plus(reply))

    @property
    def name(self) -> str:
        """The name under which it is kept, or "" if it is not."""
        function = partial(self.action).func
        return _NAMES.get(f"{function.__module__}.{getattr(function, '__name__', '')}", "")

    def belongs_in(self, game: str) -> bool:
        """Whether it is a move of this game, or else of none."""
        return self.name.partition("/")[0] in (game, "any")


def stored_move(move: Move) -> str:
    """A move as JSON, or "" if it is not one that is kept."""
    if not move.name:
        return ""
    fields = {
        "action": move.name,
        "arguments": to_jsonable_python(partial(move.action).keywords),
        "insist": move.insist,
        "answers": dict(move.answers.given),
        "thrown_by": move.answers.thrown_by,
    }
    return json.dumps(fields)


def game_of(body: str) -> str:
    """The game of a stored move, or "" if it has none."""
    with suppress(LookupError, TypeError, ValueError):
        name = json.loads(body)["action"]
        if name in KEPT and not name.startswith("any/"):
            return str(name.partition("/")[0])
    return ""


def restored_move(body: str) -> Move:
    """The move that was stored. Raises LookupError, TypeError or ValueError if it is none."""
    fields = json.loads(body)
    module, _, name = KEPT[fields["action"]].rpartition(".")
    function = getattr(import_module(_ACTIONS + module), name)
    checked = validate_call(config=ConfigDict(arbitrary_types_allowed=True))(function)
    answers = Answers(dict(fields["answers"]), fields["thrown_by"])
    return Move(partial(checked, **fields["arguments"]), fields["insist"], answers)
