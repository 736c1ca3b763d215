"""Starting a quest from a file: the quests folder beside a preview, or any other file."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from gmscreen.app.dialogs.file_picker import FilePicker
from gmscreen.app.dialogs.menu import Menu, MenuItem
from gmscreen.app.quest_ending import move_on
from gmscreen.app.runner import ActionRunner
from gmscreen.app.widgets.field import Field
from gmscreen.app.widgets.map_view import MapView
from gmscreen.base.errors import GmError
from gmscreen.base.files import data_files, typed_path
from gmscreen.base.words import counted, plain, plain_lines
from gmscreen.formats.imported import Imported, Remark, SeveralBoards
from gmscreen.formats.importing import (
    QUEST_SUFFIXES,
    as_quest,
    quests_folder,
    read_quest,
    size_words,
    starting,
)
from gmscreen.quest.scenario.box import Box
from gmscreen.quest.views.gm_map import gm_chart

_ELSEWHERE: MenuItem[Any] = MenuItem("elsewhere", "A file elsewhere…")


class Elsewhere(NamedTuple):
    """The wish to look in other folders, and as much of a path as was typed."""

    typed: str


class QuestList(Menu[Path | Elsewhere]):
    """Dismissed with a file that can be read, or with the wish to look elsewhere.

    A file is read only when the cursor comes to it, so a full folder opens at once.
    """

    HINT = "enter start · ↑↓ browse · esc cancel"
    PLACEHOLDER = "Type a name or a path"
    DEFAULT_CSS = """
    QuestList #files { width: 24; margin-right: 1; }
    QuestList.-wide #files { width: 34; }
    QuestList #caption { height: 2; text-wrap: nowrap; text-overflow: ellipsis; }
    QuestList MapView { height: 1fr; }
    """
    SCOPED_CSS = False

    def __init__(self, folder: Path, read: Callable[[Path], Imported], box: Box) -> None:
        paths = sorted(
            (path for suffix in QUEST_SUFFIXES for path in data_files(folder, suffix)),
            key=lambda path: str(path).casefold(),
        )
        files: list[MenuItem[Any]] = [
            MenuItem(path, plain(str(path.relative_to(folder)))) for path in paths
        ]
        super().__init__(f"Your quests · {counted(len(files), 'file')}", files, search=True)
        self.list.styles.height = "1fr"
        self._folder = folder
        self._read = read
        self._box = box
        self._results: dict[Path, Imported | GmError] = {}
        self._described: MenuItem[Any] | None = None
        self._caption = Static(id="caption")
        self._words = Static()
        self._map = MapView()
        self._map.can_focus = False

    def compose(self) -> ComposeResult:
        files = Vertical(Field(placeholder=self.PLACEHOLDER), self.list, id="files")
        preview = Vertical(self._caption, self._words, self._map)
        yield self.box(self.heading, self.HINT, Horizontal(files, preview))

    def matching(self, text: str) -> list[MenuItem[Any]]:
        typed = typed_path(text.strip())
        is_a_file = os.path.isfile(typed)  # noqa: PTH113 - pathlib's raises on too long a name
        named: list[MenuItem[Any]] = [MenuItem(typed, plain(typed.name))] if is_a_file else []
        return [*super().matching(text), *named, _ELSEWHERE]

    def _result(self, path: Path) -> Imported | GmError:
        if path not in self._results:
            try:
                self._results[path] = self._read(path)
            except GmError as error:
                self._results[path] = error
        return self._results[path]

    def describe(self) -> None:
        choice = self.list.choice
        if choice is None or choice is self._described:
            return
        self._described = choice
        if choice is _ELSEWHERE:
            self._explain("Open a file from another folder", self._about_the_folder())
            return
        result = self._result(choice.value)
        if isinstance(result, GmError):
            fault = str(result).replace(str(choice.value), choice.value.name)
            self._explain("This file cannot be opened", fault)
        else:
            self._preview(result)

    def _about_the_folder(self) -> str:
        opening = "" if self.choices else "Your quests folder is empty. "
        return (
            f"{opening}Quest files (.toml) and HeroScribe files (.xml) are listed here if you "
            f"put them in\n\n{self._folder}\n\nX exports the open quest to that folder."
        )

    def _explain(self, heading: str, words: str) -> None:
        self._caption.update(Content.styled(heading, "bold"))
        self._words.update(Content(plain_lines(words)))
        self._words.display = True
        self._map.display = False

    def _preview(self, imported: Imported) -> None:
        scenario = imported.scenario
        title = scenario.story.title if scenario.story else ""
        size = size_words(scenario)
        if imported.remarks:
            size += f" · {len(imported.remarks)} to look at"
        self._caption.update(Content.assemble((plain(title), "bold"), "\n", (size, "$text-muted")))
        self._words.display = False
        self._map.display = True
        self._map.show(gm_chart(as_quest(imported, self._box)))

    def chosen(self, choice: MenuItem[Any]) -> None:
        if choice is _ELSEWHERE:
            typed = self.query_one(Field).value.strip()
            has_a_folder = typed_path(typed).parent != Path()
            self.close(Elsewhere(typed if has_a_folder else ""))
            return
        self._results.pop(choice.value, None)  # It may have been mended since it was shown.
        result = self._result(choice.value)
        if isinstance(result, Imported):
            self.close(choice.value)
        else:
            self._described = None
            self.describe()


async def open_quest(runner: ActionRunner) -> list[Remark]:
    """Start the quest that the GM chooses, as one undo step, and return what needs their eye."""
    context = runner.session.context()
    catalog = context.catalog
    box = context.game_data.box

    read = partial(read_quest, catalog=catalog, box=box)
    first_board = partial(read, number=1)

    def readable(path: Path) -> Path:
        first_board(path)
        return path

    path = await runner.ask(QuestList(quests_folder(), first_board, box))
    if isinstance(path, Elsewhere):
        picker = FilePicker("Open a quest", QUEST_SUFFIXES, readable, typed=path.typed)
        path = await runner.ask(picker)
    try:
        chosen = read(Path(path))
    except SeveralBoards as several:
        boards = [MenuItem(number, f"Board {number}") for number in range(1, several.count + 1)]
        number = await runner.choose("The console plays on one board. Which?", boards)
        chosen = read(Path(path), number=number)
    await move_on(runner, starting(chosen))
    return list(chosen.remarks)
