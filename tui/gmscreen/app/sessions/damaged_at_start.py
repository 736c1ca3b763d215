"""The question that comes in the console's place when its session cannot be opened."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from gmscreen.app.dialogs.menu import Choice, Menu
from gmscreen.app.sessions.recovery import Repair, repairs
from gmscreen.app.shell import Shell
from gmscreen.base.errors import Damaged, Missing
from gmscreen.base.words import plain
from gmscreen.session.files import locating

MAX_OTHERS = 5


class DamagedAtStart(Shell):
    """Afterwards, `chosen` gives the session to open, if any."""

    def __init__(self, damage: Damaged, theme: str) -> None:
        super().__init__(theme)
        self._damage = damage
        self.chosen: Callable[[], Path] | None = None

    def on_mount(self) -> None:
        self.dialogues.start(self._ask)

    async def _ask(self) -> None:
        is_missing = isinstance(self._damage, Missing)
        about = plain(str(self._damage))
        if not is_missing:
            about += " The damaged file is kept, whichever you choose."
        choices: list[Choice[Callable[[], Path]]] = [
            Choice(partial(self._repaired, repair.value), repair.text, about=about)
            for repair in repairs(self._damage.path)
        ]
        if is_missing:
            choices += [
                Choice(partial(Path, other), f"Open {plain(other.stem)} instead", about=about)
                for other in locating.saved()[:MAX_OTHERS]
            ]
        choices.append(Choice(locating.unused, "Leave it, and start a new session", about=about))
        title = "The session is missing" if is_missing else "The session is damaged"
        try:
            self.chosen = await self.dialogues.ask(Menu(title, choices))
        finally:
            self.exit()

    def _repaired(self, repair: Repair) -> Path:
        repair()
        return self._damage.path
