"""Choosing a file: by walking through folders, or by typing its path."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from textual.widgets import Input

from gmscreen.app.dialogs.dialog import Problem
from gmscreen.app.dialogs.menu import Menu, MenuItem
from gmscreen.base.files import typed_path
from gmscreen.base.words import plain

HEIGHT = 9
MAX_PATH = 40


class FilePicker(Menu[Any]):
    """Dismissed with what `read` makes of the file; if that refuses it, the picker says why.

    Given a `name`, it is for saving: the typed name comes first, even if there is no such file.
    `typed` is the start of a path, to go on from.
    """

    HINT = "enter choose · ↑↓ browse · esc cancel"
    PLACEHOLDER = "Type a name or a path"

    def __init__(
        self,
        title: str,
        suffix: str | tuple[str, ...],
        read: Callable[[Path], Any],
        name: str = "",
        folder: Path = Path(),
        typed: str = "",
    ) -> None:
        super().__init__(title, (), search=True)
        self._suffix = suffix
        self._read = read
        self._offered = name
        self._typed_before = typed
        self.folder = folder
        self.list.styles.height = HEIGHT
        self._problem = Problem()
        self.below = self._problem

    def begin(self) -> None:
        self._enter(self.folder)
        if self._typed_before:
            self.retype(self._typed_before)
            self.query_one(Input).action_end()

    def _enter(self, folder: Path) -> None:
        self.folder = Path(os.path.normpath(folder))
        where = str(self.folder)
        with suppress(OSError):  # The working folder may have been deleted or unplugged.
            where = os.path.abspath(self.folder)  # noqa: PTH100 - it must fold ..
        self.retitle(f"{self.heading} · {plain(where)[-MAX_PATH:]}")
        self.retype(self._offered)

    def matching(self, text: str) -> list[MenuItem[Any]]:
        text = text.strip()
        typed = self.folder / typed_path(text)
        if not text or text.endswith(("/", os.sep)):
            listing = self._listing(typed)
        elif text == self._offered:
            listing = self._listing(typed.parent)
        else:
            part = typed.name.casefold()
            listing = self._listing(typed.parent)
            listing = [choice for choice in listing if part in choice.text.casefold()]
        found = [choice for choice in listing if choice.value != typed]
        if text and (self._offered or os.path.lexists(typed) or not found):
            found.insert(0, MenuItem(typed, plain(text), self._use_of(typed)))
        return found

    def _use_of(self, path: Path) -> str:
        if _is_folder(path):
            return "open this folder"
        return "save here" if self._offered else ""

    def _listing(self, folder: Path) -> list[MenuItem[Any]]:
        files = []
        folders = []
        with suppress(OSError, ValueError), os.scandir(folder) as entries:
            visible = [entry for entry in entries if not entry.name.startswith(".")]
            for entry in sorted(visible, key=lambda entry: entry.name.casefold()):
                if entry.is_dir():
                    folders.append(MenuItem(Path(entry), plain(entry.name) + os.sep))
                elif entry.name.lower().endswith(self._suffix):
                    files.append(MenuItem(Path(entry), plain(entry.name)))
        up = MenuItem(folder / os.pardir, os.pardir + os.sep, "up")
        return [*files, *folders, up]

    def chosen(self, choice: MenuItem[Any]) -> None:
        if _is_folder(choice.value):
            self._enter(choice.value)
            return
        with self._problem.explaining():
            self.close(self._read(choice.value))


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 - pathlib's raises on a name that is too long
