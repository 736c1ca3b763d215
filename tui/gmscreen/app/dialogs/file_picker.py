"""Choosing a file: by walking through folders, or by typing its path."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from gmscreen.app.dialogs.dialog import Problem
from gmscreen.app.dialogs.menu import Choice, Menu
from gmscreen.base.files import typed_path
from gmscreen.base.words import plain

HEIGHT = 9


class FilePicker(Menu[Any]):
    """Dismissed with what `read` makes of the file. If it refuses the file, the picker says why and stays open.

    Given a `name`, it is for saving, and the typed name comes first whether or not there is such a file.
    """

    HINT = "enter choose · ↑↓ browse · esc cancel"
    PLACEHOLDER = "Type a name or a path"

    def __init__(
        self, title: str, suffix: str, read: Callable[[Path], Any], name: str = ""
    ) -> None:
        super().__init__(title, (), search=True)
        self._suffix, self._read, self._offered = suffix, read, name
        self.folder = Path()
        self.list.styles.height = HEIGHT
        self.below = self._problem = Problem()

    def begin(self) -> None:
        self._enter(self.folder)

    def _enter(self, folder: Path) -> None:
        self.folder = Path(os.path.normpath(folder))
        self.retitle(f"{self.heading} · {plain(os.path.abspath(self.folder))[-40:]}")  # noqa: PTH100 - it must fold ..
        self.retype(self._offered)

    def matching(self, text: str) -> list[Choice[Any]]:
        typed = self.folder / typed_path(text := text.strip())
        whole = not text or text.endswith(("/", os.sep))
        folder, part = (
            (typed, "") if whole else (typed.parent, "" if text == self._offered else typed.name)
        )
        found = [
            c
            for c in self._listing(folder)
            if part.casefold() in c.text.casefold() and c.value != typed
        ]
        if text and (self._offered or os.path.lexists(typed) or not found):
            aside = (
                "open this folder" if os.path.isdir(typed) else "save here" if self._offered else ""
            )
            found.insert(0, Choice(typed, plain(text), aside))
        return found

    def _listing(self, folder: Path) -> list[Choice[Any]]:
        files, folders = [], []
        with suppress(OSError, ValueError), os.scandir(folder) as entries:
            for entry in sorted(
                (e for e in entries if e.name[0] != "."), key=lambda e: e.name.casefold()
            ):
                if entry.is_dir():
                    folders.append(Choice(Path(entry), plain(entry.name) + os.sep))
                elif entry.name.lower().endswith(self._suffix):
                    files.append(Choice(Path(entry), plain(entry.name)))
        return [*files, *folders, Choice(folder / os.pardir, os.pardir + os.sep, "up")]

    def chosen(self, choice: Choice[Any]) -> None:
        if os.path.isdir(choice.value):  # noqa: PTH112 - pathlib's raises on a name that is too long
            self._enter(choice.value)
            return
        with self._problem.explaining():
            self.close(self._read(choice.value))
