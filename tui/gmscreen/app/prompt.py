"""A question that one key answers, asked beside the map and not over it."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from textual.events import Key

from gmscreen.app.dialogs.menu_items import hotkeys

T = TypeVar("T")
Hints = Sequence[tuple[str, str]]

_STEPS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}


class PromptItem(NamedTuple, Generic[T]):
    """One with `text` is a line of a list; one with a `thing` is a figure or a door on screen.

    `against` says briefly why the rules would not allow it; such a line is not listed, but its key
    works. `about` explains it. The cursor starts on the first that `is_likely`.
    """

    value: T
    key: str = ""
    text: str = ""
    thing: str = ""
    against: str = ""
    about: str = ""
    is_likely: bool = False

    @property
    def is_shown(self) -> bool:
        """Whether the cursor can rest on it."""
        return not self.against if self.text else bool(self.thing)


def with_keys(answers: Sequence[PromptItem[T]]) -> list[PromptItem[T]]:
    """The answers, each with a key of its own."""
    keys = hotkeys([answer.key for answer in answers])
    return [answer._replace(key=key) for answer, key in zip(answers, keys, strict=True)]


def digits(numbers: Iterable[int]) -> str:
    """Some digits as the key of a hint, each written out so that it can be clicked."""
    return " ".join(map(str, numbers))


class Prompt(Generic[T]):
    """Takes every key until it is answered or cancelled.

    `remark` is what led to the question, and `moved` hears of its cursor. One that `gives_way`
    lets any command key close it, and then do what it always does.
    """

    def __init__(
        self,
        title: str,
        answers: Sequence[PromptItem[T]],
        hints: Hints,
        remark: str,
        moved: Callable[[], None],
        gives_way: bool = False,
    ) -> None:
        self.gives_way = gives_way
        self.title = title
        self.answers = answers
        self.hints = hints
        self.remark = remark
        self.outcome: asyncio.Future[PromptItem[T] | None] = asyncio.Future()
        self.stops = [answer for answer in answers if answer.is_shown]
        self._moved = moved
        self._cursor = next((at for at, stop in enumerate(self.stops) if stop.is_likely), 0)

    @property
    def current(self) -> PromptItem[T] | None:
        """The answer that Enter would give."""
        return self.stops[self._cursor] if self.stops else None

    @property
    def why_empty(self) -> str:
        """What speaks against its lines, if that has left none to list."""
        reasons = dict.fromkeys(answer.against for answer in self.answers if answer.text)
        return "" if self.stops else "; ".join(reasons)

    @property
    def waiting(self) -> bool:
        """Whether it has yet to be answered or cancelled."""
        return not self.outcome.done()

    def close(self, answer: PromptItem[T] | None = None) -> None:
        """Give an answer, or else cancel."""
        if self.waiting:
            self.outcome.set_result(answer)

    def point_at(self, thing: str) -> None:
        """Answer with a figure or a door, if it is one of the answers."""
        for answer in self.answers:
            if thing and answer.thing == thing:
                self.close(answer)

    def gives_way_to(self, event: Key) -> bool:
        """Whether a key that is no answer closes it. A small letter may be a slain monster's."""
        character = event.character or ""
        is_command = character == "u" or not (character.islower() or character.isdigit())
        return self.gives_way and event.is_printable and is_command

    def press(self, event: Key) -> bool:
        """Take a key, and say whether it meant anything."""
        spellings = (event.key, event.character)
        named = [answer for answer in self.answers if answer.key in spellings]
        if named:
            self.close(named[0])
        elif event.key == "escape":
            self.close()
        elif event.key in ("enter", "space") and self.current:
            self.close(self.current)
        elif event.key in _STEPS and self.stops:
            wanted = self._cursor + _STEPS[event.key]
            self._cursor = max(0, min(wanted, len(self.stops) - 1))
            self._moved()
        else:
            return False
        return True
