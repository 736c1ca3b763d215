"""Starting a quest from a file."""

from functools import partial
from pathlib import Path

from gmscreen.app.dialogs.file_picker import FilePicker
from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.quest.ending import move_on
from gmscreen.app.quests_folder.listing import Elsewhere, QuestList
from gmscreen.app.runner import ActionRunner
from gmscreen.formats.imported import Remark, SeveralBoards
from gmscreen.formats.importing import QUEST_SUFFIXES, quests_folder, read_quest, starting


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
        boards = [Choice(number, f"Board {number}") for number in range(1, several.count + 1)]
        number = await runner.choose("The console plays on one board. Which?", boards)
        chosen = read(Path(path), number=number)
    await move_on(runner, starting(chosen))
    return list(chosen.remarks)
