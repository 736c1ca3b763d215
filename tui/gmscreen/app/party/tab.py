"""The Party tab."""

from textual.app import ComposeResult

from gmscreen.app.keys import key, motion
from gmscreen.app.party.chronicle_dialog import ENDING_INKS
from gmscreen.app.party.heroes_page import HeroesPage
from gmscreen.app.party.warriors_page import WarriorsPage
from gmscreen.app.runner import ActionRunner
from gmscreen.app.tab import Tab, stylesheet_beside
from gmscreen.app.widgets.spans import Span, Spans, keyed
from gmscreen.base.words import counted, listed
from gmscreen.dungeon import scores
from gmscreen.session.actions import arcs
from gmscreen.session.actions.camp import (
    chronicle_of,
    quest_with_the_party,
    stored_party,
)
from gmscreen.session.state import SessionState


class PartyTab(Tab):
    """A page for the heroes and one for the warriors, each with its own keys."""

    SCOPED_CSS = False  # Textual does not inherit this.
    DEFAULT_CSS = stylesheet_beside(__file__)
    BINDINGS = [
        key("w", "turn_page(True)", "Warriors", "Turn to the Warhammer Quest warriors", show=True),
        key("w", "turn_page(False)", "Heroes", "Turn back to the heroes", show=True),
        key(
            "N", "new", "Next", "Start the next quest, or from the warriors' page the next dungeon"
        ),
        motion("escape", "leave_sheet"),
    ]

    def __init__(self, runner: ActionRunner, id: str) -> None:
        super().__init__(runner, id)
        self.heroes = HeroesPage(runner)
        self.warriors = WarriorsPage(runner)

    def compose(self) -> ComposeResult:
        yield self.heroes
        yield self.warriors
        yield self.status

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "turn_page" or parameters != (self.on_warriors,)

    @property
    def on_warriors(self) -> bool:
        """Whether the warriors' page is in front."""
        return self.has_class("on-warriors")

    def come_from(self, tab: str) -> None:
        if tab in ("quest", "dungeon"):
            self.set_class(tab == "dungeon", "on-warriors")

    def action_turn_page(self, to_warriors: bool) -> None:
        self.set_class(to_warriors, "on-warriors")
        with self.runner.reporting():
            self.show()
        self.take_focus()
        self.refresh_bindings()

    def show(self, focus: str = "") -> None:
        state = self.runner.state
        if self.on_warriors:
            self.warriors.show()
            self.status.show(_warriors_status(state))
            self.status.show_aside([])
            return
        self.heroes.show()
        self.status.show(_heroes_status(state))
        self.status.show_aside([(f" {self.heroes.party.gold} gold in all ", "treasure")])

    def on_resize(self) -> None:
        with self.runner.reporting():
            self.show()

    def take_focus(self) -> None:
        page = self.warriors if self.on_warriors else self.heroes
        page.members.focus()

    def action_leave_sheet(self) -> None:
        self.take_focus()

    def action_new(self) -> None:
        self.runner.go_to("dungeon" if self.on_warriors else "quest", "new")


def _heroes_status(state: SessionState) -> Spans:
    """Where the party is."""
    quest = quest_with_the_party(state)
    if quest and quest.play.started:
        return [(" In mid-quest  ", "flag"), (quest.title, "title")]
    party = stored_party(state).party
    if party.everyone and not party.heroes:
        return [(" Nobody is left to go on  ", "bad"), *keyed(("H", "chooses new heroes")).spans]
    story = arcs.standing(state)
    if story and not story.is_over:
        hint = keyed(("A", "shows it"))
        return [(f" {story.title}  ", "title"), (f"{story.progress}  ", ""), *hint.spans]
    chapters = chronicle_of(state)
    if not chapters:
        return [
            (" Before the first quest  ", "title"),
            *keyed(("e", "types a hero's sheet in")).spans,
        ]
    last = chapters[-1]
    return [
        (f" After {counted(len(chapters), 'quest')}  ", "title"),
        (f"{last.title}: ", ""),
        (last.ending, ENDING_INKS[last.ending]),
    ]


def _warriors_status(state: SessionState) -> Spans:
    """Where the warriors are, and what they have to share."""
    dungeon = state.dungeon
    place = "Before the first dungeon"
    spans: list[Span] = []
    if dungeon:
        place = f"{'After' if dungeon.ending else 'In'} dungeon {dungeon.begun.number}"
        gold = scores.common_gold(dungeon)
        shares = [f"{gold} gold"] if gold else []
        shares += [thing.name for thing in scores.common_things(dungeon)]
        if shares:
            spans += keyed(("=", f"shares out {listed(shares)}")).spans
    onward = keyed(("T", "rolls a table"), ("N", "next dungeon"))
    return [(f" {place}  ", "strong"), *spans, *onward.spans]
