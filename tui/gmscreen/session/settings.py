"""What the console remembers between evenings."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict

from gmscreen.base.errors import GmError
from gmscreen.base.files import home, read_text, write_text
from gmscreen.base.parsing import parse_json
from gmscreen.base.problems import validated

FILE = "settings.json"


def _check_keys(keys: str) -> str:
    if not all(key.strip() for key in keys.split(",")):
        raise ValueError('should be like "r" or "r,ctrl+r"')
    return keys


class Settings(BaseModel):
    """The last session, the theme, real-dice mode, and keys remapped by binding id."""

    model_config = ConfigDict(strict=True, defer_build=True)

    session: str = ""
    theme: str = "torchlight"
    real_dice: bool = False
    page_host: str = ""
    """Where the players' page listens, if not at the address that it would choose."""
    keys: dict[str, Annotated[str, AfterValidator(_check_keys)]] = {}

    @classmethod
    def load(cls) -> Self:
        """The saved settings, or the defaults."""
        path = home() / FILE
        text = read_text(path) if os.path.isfile(path) else ""  # noqa: PTH113
        data = parse_json(text.strip("\0 \t\r\n") or "{}", str(path))
        try:
            return validated(cls, data, path)
        except GmError as error:
            raise GmError(f"{error} Mend the file or delete it.") from error

    def remember(self, session: Path) -> None:
        """Note the session to open next time."""
        if self.session != str(session.absolute()):
            self.session = str(session.absolute())
            self.save()

    def save(self) -> None:
        """Keep the settings, if the folder allows. They are not worth interrupting a game for."""
        with suppress(OSError, GmError):
            home().mkdir(parents=True, exist_ok=True)
            write_text(home() / FILE, [self.model_dump_json(indent=2)], replace=True)
