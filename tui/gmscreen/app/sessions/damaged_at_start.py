"""The question that comes in the console's place when its session cannot be opened."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from gmscreen.app.dialogs.menu import Choice, Menu
from gmscreen.app.sessions.recovery import Repair, repairs
from gmscreen.app.shell import Shell
from gmscreen.base.errors import Damaged
from gmscreen.base.words import plain
from gmscreen.session.files import locating


class DamagedAtStart(Shell):
    """Afterwards, `chosen` gives the session to open, if any."""

    def __init__(self, damage: Damaged, theme: str) -> None:
        super().__init__(theme)
        self._damage = damage
        self.chosen: Callable[[], Path] | None = None

    def on_mount(self) -> None:
        self.dialogues.start(self._ask)

    async def _ask(self) -> None:
        about = f"{plain(str(self._damage))} The damaged file is kept, whichever you choose."
        choices: list[Choice[Callable[[], Path]]] = [
            Choice(partial(self._repaired, repair.value), repair.text, about=about)
            for repair in repairs(self._damage.path)
        ]
        choices.append(Choice(locating.unused, "Leave it, and start a new session", about=about))
        try:
            self.chosen = await self.dialogues.ask(Menu("The session is damaged", choices))
        finally:
            self.exit()

    def _repaired(self, repair: Repair) -> Path:
        repair()
        return self._damage.path
