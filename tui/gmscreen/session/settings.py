"""What the console remembers between evenings."""

import json
import os
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, PrivateAttr

from gmscreen.base.errors import GmError, suggest
from gmscreen.base.files import home, read_text, write_text
from gmscreen.base.parsing import parse_json
from gmscreen.base.problems import validated
from gmscreen.base.ways import WayToPlay
from gmscreen.base.words import plain

FILE = "settings.json"


def _check_keys(keys: str) -> str:
    if not all(key.strip() for key in keys.split(",")):
        raise ValueError('should be like "r" or "r,ctrl+r"')
    return keys


class Settings(BaseModel):
    """The last session, the theme, real-dice mode, the way to play, and remapped keys."""

    model_config = ConfigDict(strict=True, defer_build=True)

    session: str = ""
    theme: str = "torchlight"
    real_dice: bool = False
    way: WayToPlay | None = None
    """The way to play that was chosen last, if one ever was."""
    page_host: str = ""
    """Where the players' page listens, if not at the address that it would choose."""
    keys: dict[str, Annotated[str, AfterValidator(_check_keys)]] = {}

    _as_saved: dict[str, Any] = PrivateAttr(default_factory=dict)
    _unknown: list[str] = PrivateAttr(default_factory=list)

    @classmethod
    def load(cls) -> Self:
        """The saved settings, or the defaults."""
        data = _written()
        try:
            settings = validated(cls, data, home() / FILE)
        except GmError as error:
            raise GmError(f"{error} Mend the file or delete it.") from error
        settings._as_saved = settings.model_dump(exclude_defaults=True)
        settings._unknown = [key for key in data if key not in cls.model_fields]
        return settings

    @property
    def unknown_keys(self) -> str:
        """A sentence or two on each key of the file that sets nothing."""
        known = type(self).model_fields
        return " ".join(_not_a("a setting", key, known) for key in self._unknown)

    def unknown(self, themes: Collection[str], actions: Collection[str]) -> str:
        """As `unknown_keys`, and also on a theme or a remapped action that the console lacks."""
        named = [(self.theme, "a theme", themes), *((id, "an action", actions) for id in self.keys)]
        sentences = [_not_a(kind, name, known) for name, kind, known in named if name not in known]
        return " ".join([self.unknown_keys, *sentences]).strip()

    def remember(self, session: Path) -> None:
        """Note the session to open next time."""
        if self.session != str(session.absolute()):
            self.session = str(session.absolute())
            self.save()

    @property
    def usual_way(self) -> WayToPlay:
        """The way in which play starts when the GM is not asked."""
        return self.way or "score"

    def remember_way(self, way: WayToPlay) -> None:
        """Note the way to offer first next time."""
        self.way = way
        self.save()

    def save(self) -> None:
        """Put what has changed into the file, and leave the rest as the GM may have edited it.

        A file that cannot be read or written is left alone: it is not worth interrupting a game.
        """
        values = self.model_dump()
        before = Settings().model_dump() | self._as_saved
        changes = {key: value for key, value in values.items() if value != before[key]}
        with suppress(OSError, GmError):
            written = _written(clean=str)
            if isinstance(written, dict):
                text = json.dumps(Settings().model_dump() | written | changes, indent=2)
                home().mkdir(parents=True, exist_ok=True)
                write_text(home() / FILE, [text], replace=True)
                self._as_saved = self.model_dump(exclude_defaults=True)


def _not_a(kind: str, name: str, known: Collection[str]) -> str:
    return f'In {FILE}, "{name}" is not {kind}.{suggest(name, known)}'


def _written(clean: Callable[[str], str] = plain) -> Any:
    path = home() / FILE
    text = read_text(path) if os.path.isfile(path) else ""  # noqa: PTH113
    return parse_json(text.strip("\0 \t\r\n") or "{}", str(path), clean=clean)
