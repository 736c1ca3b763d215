"""The Quest tab."""

from gmscreen.app.quest.keys import MODE_OF_ACTION, QUEST_KEYS
from gmscreen.app.quest.preparing import Preparing
from gmscreen.app.quest.running import Running
from gmscreen.app.widgets.spans import keyed, par


class QuestTab(Preparing, Running):
    """Rolls a HeroQuest quest on a live board, and then plays it."""

    BINDINGS = QUEST_KEYS
    WELCOME = (
        keyed(("space", "rolls your first quest")),
        par("Roll a HeroQuest quest", "title"),
        keyed(("space", "one roll at a time")),
        keyed(("f", "all of it at once")),
        keyed(("enter", "what else you can do")),
        keyed(("N d", "draw a quest")),
        keyed(("N o", "open a quest file")),
        keyed(("Y", "tick your expansions")),
        keyed(("?", "all the keys")),
        par("Everything is saved as you go, and u undoes anything.", "muted"),
    )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        mode = self.view.mode if self.view else "rolling"
        if MODE_OF_ACTION.get(action, mode) != mode:
            return False
        if action == "off_table":
            return self.moment == "ended" or not self.playing
        if action == "onward":
            return self.moment == "ended"
        return super().check_action(action, parameters)
