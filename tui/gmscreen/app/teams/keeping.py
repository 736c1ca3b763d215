"""The dialogue that saves homebrew to a pack."""

from functools import partial
from pathlib import Path

from gmscreen.app.dialogs.file_picker import FilePicker
from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.runner import ActionRunner
from gmscreen.base.errors import GmError, Objection
from gmscreen.base.words import listed
from gmscreen.catalog.entries import Pack
from gmscreen.session import pack_saving
from gmscreen.session.actions import homebrew
from gmscreen.session.pack_files import unsaved

Written = dict[Path, Pack]


async def save_pack(runner: ActionRunner) -> None:
    """Ask for a pack, and add to it all that was made or changed."""
    await _offer_to_update_templates(runner)
    context = runner.session.context()
    if not unsaved(context):
        raise GmError("Nothing is unsaved. N makes a figure or a card, and M changes one.")

    def save_unless_it_replaces(path: Path) -> tuple[Path, Written | Objection]:
        """This runs in the picker, which stays open if the file is at fault."""
        if path.suffix.lower() != ".json":
            path = path.parent / f"{path.name}.json"
        try:
            return path, pack_saving.save(runner.session.context(), path)
        except Objection as objection:
            return path, objection

    usual = pack_saving.likely_file(context)
    picker = FilePicker("Add to a pack", ".json", save_unless_it_replaces, usual.name, usual.parent)
    path, written = await runner.ask(picker)
    if isinstance(written, Objection):
        await runner.confirm(str(written), "Replace")
        written = pack_saving.save(runner.session.context(), path, replace=True)
    await runner.do(partial(homebrew.saved, written=written))
    runner.say(f"Saved {listed(str(file.absolute()) for file in written)}")


async def _offer_to_update_templates(runner: ActionRunner) -> None:
    """A hero who was made and then given spells is most likely meant to keep them."""
    outgrown = homebrew.outgrown(runner.session.context())
    if not outgrown:
        return
    names = listed(template.name for template, _ in outgrown)
    about = " ".join(f"{template.name}: {changes}." for template, changes in outgrown)
    choices = [
        Choice(True, "As in the teams now", about=about),
        Choice(False, "Without these changes", about=about),
    ]
    if await runner.choose(f"Save {names}", choices):
        await runner.do(homebrew.update_templates)
