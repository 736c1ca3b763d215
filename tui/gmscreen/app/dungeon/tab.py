"""The Dungeon tab."""

from collections.abc import Iterator, Sequence
from functools import partial

from gmscreen.app.adventure.presenter import Presenter, Selection
from gmscreen.app.dialogs.menu import MenuItem
from gmscreen.app.dialogs.mover import Mover
from gmscreen.app.dialogs.tracker import Tracked
from gmscreen.app.dungeon import action_list, book, presenter
from gmscreen.app.dungeon.keys import DUNGEON_KEYS, DUNGEON_KINDS, NEED_A_DUNGEON
from gmscreen.app.dungeon.presenter import DungeonPresenter, dungeon_of
from gmscreen.app.dungeon.tile_card import tile_card, traps_before
from gmscreen.app.interviews import Cancelled
from gmscreen.app.play.figure_rows import FigureRow
from gmscreen.app.play.keys import PLAYING
from gmscreen.app.play.room_card import RoomCard
from gmscreen.app.play.tab import PlayTab
from gmscreen.app.runner import interview
from gmscreen.app.widgets.spans import Par, keyed, par
from gmscreen.base.ways import WAYS, WayToPlay
from gmscreen.base.words import MAX_GOLD, listed, number
from gmscreen.dungeon import foes
from gmscreen.dungeon.doorways import door_places
from gmscreen.dungeon.explore import LENGTHS, MAX_TILES
from gmscreen.dungeon.play.warriors import alive, standing
from gmscreen.dungeon.state import MAX_LEVEL, Dungeon, Length, tile_address, tile_of
from gmscreen.rolling.dice import parse_dice
from gmscreen.rolling.questions import Option, Question, Reply
from gmscreen.session.actions import dungeon_fights, dungeons, warriors
from gmscreen.session.choices.choice import Choice
from gmscreen.session.choices.in_a_dungeon import dungeon_choices
from gmscreen.session.decisions import Action
from gmscreen.session.moves import Move

_ORDER = ("length", "tile", "spoils", "power")
_TO_HIT_TABLE = Option("", "the to-hit table", "key", "tab", sets={"to-hit table": "yes"})
LEVEL_ABOUT = "Choose 1 to 10. Above 3 the console builds the monsters, so no book is needed."


def _length_choice(length: Length) -> MenuItem[Length]:
    dice, first = LENGTHS[length]
    if dice:
        _, last = parse_dice(dice).bounds
        aside = f"objective at tile {first} to {last}"
    else:
        aside = "the first 12; may never come"
    return MenuItem(length, length.capitalize(), aside)


class DungeonTab(PlayTab):
    """Explores a Warhammer Quest dungeon on a growing map, and fights it out."""

    BINDINGS = DUNGEON_KEYS
    KINDS = DUNGEON_KINDS
    WELCOME = (
        keyed(("space", "starts your first dungeon")),
        par("Explore a Warhammer Quest dungeon", "title"),
        keyed(("space", "standard length, level 1")),
        keyed(("N", "choose length and level")),
        keyed(("Y", "tick your miniatures")),
        keyed(("i", "meet or change the warriors")),
        par("Nothing is rolled until its door is opened.", "muted"),
    )

    def present(self) -> Presenter | None:
        dungeon = self.runner.state.dungeon
        return DungeonPresenter(dungeon) if dungeon else None

    def order(self, section: str) -> tuple[int, str]:
        kind = section.split("/")[1]
        return _ORDER.index(kind) * MAX_TILES + tile_of(section), section

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if self.view is None and action in NEED_A_DUNGEON:
            return False
        return super().check_action(action, parameters)

    @property
    def dungeon(self) -> Dungeon:
        """The open dungeon."""
        return dungeon_of(self.runner)

    def figures(self) -> Sequence[FigureRow]:
        return self.view.figures if isinstance(self.view, DungeonPresenter) else ()

    @property
    def way(self) -> WayToPlay:
        return self.dungeon.way

    def way_changer(self, way: WayToPlay) -> Action:
        return partial(dungeons.change_way, way=way)

    def card(self) -> RoomCard:
        opening = self.selected_opening()
        if opening:
            return tile_card(self.dungeon, len(self.dungeon.tiles), opening.id)
        return tile_card(self.dungeon, self.tile())

    def has_trap_before(self, opening: str) -> bool:
        return bool(traps_before(self.dungeon, opening))

    def place(self) -> Selection:
        return Selection(tile_address(foes.fight_tile(self.dungeon)))

    def choices(self) -> Iterator[Choice]:
        return dungeon_choices(self.dungeon)

    def moments(self) -> frozenset[str]:
        moments = super().moments()
        return frozenset({"ended"}) if PLAYING in moments and self.dungeon.ending else moments

    async def put(self, question: Question) -> Reply:
        if question.kind == "attacker":
            question = question._replace(options=(*question.options, _TO_HIT_TABLE))
        reply = await super().put(question)
        if reply == _TO_HIT_TABLE.sets:
            self.runner.open(presenter.to_hit_sheet(self.dungeon))
            raise Cancelled
        return reply

    def detail_during(self, question: Question) -> Sequence[Par]:
        return presenter.hit_numbers(self.dungeon) if question.kind == "attacker" else ()

    async def make(self, move: Move) -> None:
        """Then ask what the book says for each new roll that has no table."""
        dungeon = self.runner.state.dungeon
        known = dungeon.tree.rolls if dungeon else {}
        selected = self.selection.thing
        await super().make(move)
        thing = self.selection.thing
        is_figure = thing in self.dungeon.monsters or thing in self.dungeon.warriors
        if is_figure and (thing != selected or thing not in [row.id for row in self.figures()]):
            self.action_deselect()
        await book.consult(self.runner, lambda address: address not in known)

    async def offer_actions(self) -> None:
        await action_list.offer(self, self.tile())

    def tile(self) -> int:
        """The selected tile, else the newest."""
        if isinstance(self.view, DungeonPresenter):
            return self.view.tile_for(self.selection)
        return 0

    def go_through(self, id: str) -> None:
        self.runner.start(partial(self.do, partial(dungeon_fights.open_way, id=id)))

    def action_open(self) -> None:
        if self.view is None:
            self._begin()
        elif self.dungeon.ending and not self.selected_opening():
            self.action_summary()
        else:
            self.runner.start(self.take_first)

    def _begin(self) -> None:
        """The way to play is asked only of a GM who has never chosen one."""
        way = self.runner.settings.way
        if way:
            self.runner.do_now(partial(dungeons.new, way=way))
        else:
            self.runner.start(self._ask_the_way)

    async def _ask_the_way(self) -> None:
        ways = [MenuItem(way, words.name, words.about) for way, words in WAYS.items()]
        way = await self.runner.choose("How will you play? V changes it later", ways)
        self.runner.settings.remember_way(way)
        await self.runner.do(partial(dungeons.new, way=way))

    def action_finish(self) -> None:
        whole = partial(dungeons.new, explored=True, way=self.runner.settings.usual_way)
        self.runner.do_now(dungeons.explore if self.view else whole)

    @interview
    async def action_new(self) -> None:
        choices = [_length_choice(length) for length in LENGTHS]
        length = await self.runner.choose("New dungeon", choices)

        def action_for(text: str) -> Action:
            level = number(text, "The level", 1, MAX_LEVEL)
            way = self.runner.settings.usual_way
            return partial(dungeons.new, level=level, length=length, way=way)

        last = self.runner.state.dungeon
        fields = {"Level": str(last.begun.level if last else 1)}
        about = LEVEL_ABOUT
        levels = [warrior.level for warrior in alive(self.runner.state.warriors)]
        if levels:
            about = f"The warriors' levels are {listed(map(str, levels))}. {about}"
        await self.runner.do_typed(f"New dungeon, {length}", fields, action_for, about=about)

    @interview
    async def action_edit(self) -> None:
        if self.selected_opening():
            self.action_move()
            return
        await book.edit(self.runner, self.address())

    @interview
    async def action_move(self) -> None:
        dungeon = self.dungeon
        id = self.selection.thing or next(iter(dungeon.closed_doors), "")
        places = door_places(dungeon, id)
        start = places.index(dungeon.doors[id].doorway)
        spots = [place.edges for place in places]
        index = await self.runner.ask(Mover("door", self.map.raster.chart, spots, start))
        await self.runner.do(partial(dungeons.move_door, id=id, doorway=places[index]))

    @interview
    async def action_power(self) -> None:
        await self.do(partial(dungeons.power_phase, tile=self.tile()))

    def action_wound(self, points: int) -> None:
        tile = self.tile()

        def rows() -> list[Tracked]:
            dungeon = self.runner.state.dungeon
            return presenter.tracked(dungeon, tile) if dungeon else []

        def action_for(id: str, change: int) -> Action:
            return partial(dungeons.wound, id=id, change=change)

        selected = self.selection.thing
        if points and selected in [figure.id for figure in self.figures()]:
            self.runner.start(partial(action_list.change_wounds, self, selected, points))
        else:
            self.track("Wounds", rows, action_for, points)

    @interview
    async def action_attack(self) -> None:
        if self.dungeon.living and standing(self.dungeon.warriors):
            await self.do(dungeon_fights.strike)
        else:
            self.runner.open(presenter.to_hit_sheet(self.dungeon))

    @interview
    async def action_cast(self) -> None:
        await self.do(dungeon_fights.cast)

    @interview
    async def action_end_round(self) -> None:
        phase = next((choice for choice in self.choices() if choice.kind == "monsters"), None)
        await self.do(phase.action if phase else partial(dungeons.power_phase, tile=self.tile()))

    @interview
    async def action_take(self) -> None:
        await self.do(partial(dungeon_fights.choose_loot, tile=self.tile()))

    @interview
    async def action_gold(self) -> None:
        warrior = self.dungeon.warriors.get(self.selection.thing)

        def action_for(text: str) -> Action:
            gold = number(text, "Gold", -MAX_GOLD, MAX_GOLD)
            if warrior:
                return partial(warriors.add, who=warrior.id, gold=gold)
            return partial(dungeons.change_gold, gold=gold)

        title = f"Gold for {warrior.name}" if warrior else "Gold in common"
        about = "Kills and treasure are counted for you."
        await self.runner.do_typed(title, {"Gold, + or -": ""}, action_for, about=about)

    def action_sheet(self) -> None:
        from gmscreen.app.party.warriors_page import WarriorsDialog

        self.runner.open(WarriorsDialog(self.runner, self.selection.thing))

    @interview
    async def action_party(self) -> None:
        from gmscreen.app.party.warriors_page import recruit

        await recruit(self.runner)

    @interview
    async def action_goal(self) -> None:
        await self.do(dungeon_fights.finish)
        self.action_summary()

    def action_summary(self) -> None:
        self.runner.open(presenter.summary_sheet(self.dungeon))
