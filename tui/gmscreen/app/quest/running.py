"""What the keys do at the table."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from gmscreen.app.quest.panes import QuestPanes
from gmscreen.app.runner import dialogue
from gmscreen.app.table.prompt import Answer, Hints
from gmscreen.base.errors import GmError
from gmscreen.quest.play.events import EndRound
from gmscreen.session.actions.context import Action

T = TypeVar("T")


class Running(QuestPanes):
    """Doors, searches, fights and the quest's end."""

    async def ask(
        self, title: str, answers: Sequence[Answer[T]], hints: Hints = (), remark: str = ""
    ) -> T:
        from gmscreen.session.actions.deeds import in_play

        in_play(self.runner.session.context())
        return await super().ask(title, answers, hints, remark)

    async def offer_actions(self) -> None:
        from gmscreen.app.quest import offers

        await offers.offer(self)

    def go_through(self, id: str) -> None:
        from gmscreen.session.actions import playing

        self.runner.do_now(partial(playing.go_through, id=id))

    def action_open(self) -> None:
        thing = self.selection.thing
        is_closed_door = thing in self.quest.scenario.doors and thing not in self.quest.play.opened
        if is_closed_door or self.selected_opening():
            self.go_through(thing)
        elif not self.openings:
            raise GmError(
                "No door is left that the heroes know of. Press s to search for secret ones."
            )
        elif self.monsters_about():
            self.runner.start(self._leave_the_fight)
        else:
            self.go_through(self.openings[0].id)

    async def _leave_the_fight(self) -> None:
        from gmscreen.app.table.offers import leaves_the_fight, tab_offer

        nearest = self.openings[0].id
        if await leaves_the_fight(self, tab_offer(self, "a", "Attack", "attack")):
            self.go_through(nearest)

    @dialogue
    async def action_search(self) -> None:
        from gmscreen.app.quest import playing as menus

        await menus.search(self, self.quest, self.where())

    def action_wound(self, points: int) -> None:
        from gmscreen.app.dialogs.tracker import Tracked
        from gmscreen.app.quest import fighting
        from gmscreen.app.quest import playing as menus
        from gmscreen.session.actions import playing

        def rows() -> list[Tracked]:
            quest = self.runner.state.quest
            return menus.tracked(quest) if quest else []

        def action_for(id: str, change: int) -> Action:
            return partial(playing.change_body, id=id, change=change)

        selected = self.selection.thing
        is_hero = selected in [hero.id for hero in self.quest.play.heroes]
        if points and is_hero:
            self.runner.start(partial(fighting.do, self, action_for(selected, points)))
        else:
            self.track("Body", rows, action_for, points)

    @dialogue
    async def action_trap(self) -> None:
        from gmscreen.app.quest import playing as menus

        await menus.trap(self, self.quest, self.selection.thing, self.where())

    @dialogue
    async def action_wander(self) -> None:
        from gmscreen.app.quest import fighting
        from gmscreen.session.actions import playing

        await fighting.do(self, partial(playing.summon, square=self.where()))

    @dialogue
    async def action_attack(self) -> None:
        from gmscreen.app.quest import fighting

        await fighting.attack(self)

    @dialogue
    async def action_cast(self) -> None:
        from gmscreen.app.quest import casting

        await casting.cast(self)

    @dialogue
    async def action_end_round(self) -> None:
        from gmscreen.app.quest import fighting

        await fighting.fight(self, EndRound())

    @dialogue
    async def action_sheet(self) -> None:
        from gmscreen.app.party.sheet import open_sheet

        if self.quest.play.ending:
            self.runner.go_to("party")
            return
        heroes = [figure for figure in self.figures() if figure.friendly]
        hero = self.selection.thing
        if hero not in [figure.id for figure in heroes]:
            hero = await self.ask_figure("Whose sheet?", heroes)
        await open_sheet(self.runner, hero)

    @dialogue
    async def action_purse(self) -> None:
        from gmscreen.app.quest import playing as menus

        await menus.purse(self.runner, self.quest)

    def action_reveal(self) -> None:
        from gmscreen.session.actions import playing

        self.runner.do_now(partial(playing.reveal, letter=self.selected_room()))

    @dialogue
    async def action_goal(self) -> None:
        from gmscreen.session.actions import playing

        await self.runner.do(playing.mark_goal)
        if self.quest.play.won:
            self.action_summary()

    @dialogue
    async def action_end(self) -> None:
        from gmscreen.app.quest import ending

        await ending.end_quest(self.runner)

    def action_summary(self) -> None:
        from gmscreen.app.quest import playing as menus

        self.runner.open(menus.summary_sheet(self.quest))
