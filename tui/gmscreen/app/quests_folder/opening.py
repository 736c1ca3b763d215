"""Starting a quest from a file."""

from pathlib import Path

from gmscreen.app.dialogs.file_picker import FilePicker
from gmscreen.app.quest.ending import move_on
from gmscreen.app.quests_folder.listing import QuestList
from gmscreen.app.runner import ActionRunner
from gmscreen.formats.imported import Imported, Remark
from gmscreen.formats.importing import QUEST_SUFFIXES, quests_folder, read_quest, starting


async def open_quest(runner: ActionRunner) -> list[Remark]:
    """Start the quest that the GM chooses, as one undo step, and return what needs their eye."""
    context = runner.session.context()
    catalog = context.catalog
    box = context.game_data.box

    def read(path: Path) -> Imported:
        return read_quest(path, catalog, box)

    chosen = await runner.ask(QuestList(quests_folder(), read, box))
    if not isinstance(chosen, Imported):
        chosen = await runner.ask(FilePicker("Open a quest", QUEST_SUFFIXES, read))
    await move_on(runner, starting(chosen))
    return list(chosen.remarks)
