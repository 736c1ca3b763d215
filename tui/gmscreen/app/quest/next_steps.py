"""What `enter` lists before play and after it, as the names of the tab's actions."""

from gmscreen.app.adventure.presenter import Selection
from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.quest.presenter import has_rolls
from gmscreen.quest.plan.steps import area_of
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.scenario.board import area_name

_NEW = Choice("new", "A new quest…", "rolled, drawn or from a file", "N")
_HEROES = Choice("party", "Choose the heroes", key="H")


def choices(quest: Quest | None, selection: Selection) -> list[Choice[str]]:
    """The likeliest next step first, then what can be done with the selection."""
    if quest is None:
        return [Choice("advance('all')", "Roll a whole quest", key="f"), _NEW, _HEROES]
    if quest.play.ending:
        shop = Choice("app.tab('party')", "Go to the party", "to shop", "6")
        return [_NEW, shop, Choice("summary", "Sum up the quest", key="S")]
    if not quest.finished:
        return [
            Choice("advance('all')", "Finish the quest", "all the remaining rolls", "f"),
            Choice("advance('step')", "Finish this step", key="s"),
            *_for_selection(quest, selection),
            _NEW,
        ]
    return [
        Choice("set_out", "Start…", "see how deadly it is, and play"),
        *_for_selection(quest, selection),
        Choice("draw", "Edit the map", key="M"),
        _HEROES,
        _NEW,
    ]


def _for_selection(quest: Quest, selection: Selection) -> list[Choice[str]]:
    roll = quest.tree.rolls.get(selection.address)
    area = area_of(selection.address)
    found = [Choice("move", "Move it", key="m")] if selection.thing else []
    if roll:
        return [
            *found,
            Choice("reroll", "Reroll", roll.label, "r"),
            Choice("pick", "Pick its row", key="p"),
            Choice("real_dice", "Type real dice for it", key="d"),
            Choice("edit", "Edit it", key="e"),
            Choice("lock", "Unlock it" if roll.locked else "Lock it", key="L"),
        ]
    if has_rolls(quest, selection.address):
        found.append(Choice("reroll", "Reroll", area_name(area) if area else "all of it", "r"))
    if area and quest.finished and not selection.thing:
        found.append(Choice("edit", "Edit the monsters", area_name(area), "e"))
    return found
