"""What the console remembers between evenings."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Self

from gmscreen.base.errors import GmError
from gmscreen.base.files import home, parse_json, read_text, write_text


@dataclass
class Settings:
    """The last session, the theme, real-dice mode, and keys remapped by binding id."""

    session: str = ""
    theme: str = "torchlight"
    real_dice: bool = False
    keys: dict[str, str] = field(default_factory=dict)

    @classmethod
    def load(cls) -> Self:
        """The saved settings, or the defaults."""
        path, settings = home() / "settings.json", cls()
        text = read_text(path) if os.path.isfile(path) else ""  # noqa: PTH113
        data = parse_json(text.strip("\0 \t\r\n") or "{}", str(path))
        for name in (setting.name for setting in fields(cls)):
            default = getattr(settings, name)
            value = data.get(name, default) if isinstance(data, dict) else None
            if type(value) is not type(default):
                raise GmError(
                    f"{path}: {name} should be like {json.dumps(default)}. Mend the file or delete it."
                )
            setattr(settings, name, value)
        for action, keys in settings.keys.items():
            if not isinstance(keys, str) or not all(key.strip() for key in keys.split(",")):
                raise GmError(
                    f'{path}: keys, {action} should be like "r" or "r,ctrl+r". Mend the file or delete it.'
                )
        return settings

    def remember(self, session: Path) -> None:
        """Note the session to open next time."""
        if self.session != str(session.absolute()):
            self.session = str(session.absolute())
            self.save()

    def save(self) -> None:
        """Keep the settings, if the folder allows. They are not worth interrupting a game for."""
        with suppress(OSError, GmError):
            home().mkdir(parents=True, exist_ok=True)
            write_text(home() / "settings.json", [json.dumps(asdict(self), indent=2)], replace=True)
