"""The Dungeon tab."""

from collections.abc import Callable
from functools import partial

from gmscreen.app.adventure import overriding
from gmscreen.app.adventure.keys import ENTRY_KEYS, PLAY_KEYS
from gmscreen.app.adventure.presenter import Presenter
from gmscreen.app.adventure.tab import AdventureTab
from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.dialogs.mover import Mover
from gmscreen.app.dialogs.tracker import Tracked
from gmscreen.app.dungeon import sheets
from gmscreen.app.dungeon.presenter import DungeonPresenter
from gmscreen.app.keys import key
from gmscreen.app.runner import dialogue
from gmscreen.app.widgets.spans import keyed, par
from gmscreen.base.errors import GmError
from gmscreen.base.words import MAX_GOLD, number
from gmscreen.dungeon import book, scores
from gmscreen.dungeon.explore import LENGTHS, door_places
from gmscreen.dungeon.state import MAX_LEVEL, Dungeon, Length, Trap, tile_of
from gmscreen.rolling.dice import parse_dice
from gmscreen.rolling.tree import Roll, within
from gmscreen.session.actions import dungeons
from gmscreen.session.actions.context import Action

_ORDER = ("length", "power", "tile")
_NEED_A_DUNGEON = (
    "choose_way",
    "next_way",
    "wound",
    "summary",
    "power",
    "take",
    "to_hit",
    "gold",
    "move",
)
BOOK_ABOUT = (
    "Type what the book says, such as: 1D6 Troll, 2 Mummy W40 G450 (Wounds and gold). "
    "Escape leaves it for later."
)
LEVEL_ABOUT = (
    "Levels 1 to 3 come with monster tables. Above that, the console rolls and you read your book."
)


def _length_choice(length: Length) -> Choice[Length]:
    dice, first = LENGTHS[length]
    if dice:
        _, last = parse_dice(dice).bounds
        aside = f"objective at tile {first} to {last}"
    else:
        aside = "the first 12; may never come"
    return Choice(length, length.capitalize(), aside)


class DungeonTab(AdventureTab):
    """Explores a Warhammer Quest dungeon on a growing map."""

    BINDINGS = [
        key("space", "open", "Next door", "Open the selected door, or the newest", show=True),
        *PLAY_KEYS,
        key(
            "w", "power", "Power", "Roll the Power Phase; a 1 brings an unexpected event", show=True
        ),
        key("b", "wound(0)", "Wounds", "Change the monsters' Wounds"),
        key(
            "s,x",
            "take",
            "Treasure, traps",
            "Take the selected tile's treasure, or spring or avoid its trap",
        ),
        key("a", "to_hit", "To hit", "Look up the to-hit numbers"),
        key("dollar_sign", "gold", "Gold", "Give or take gold"),
        key("f", "finish", "Finish", "Open door after door, up to the objective"),
        *ENTRY_KEYS,
        key("m", "move", "Move door", "Move the selected door to another wall"),
        key("N", "new", "New dungeon", "Start a new dungeon of a length and level that you choose"),
    ]
    WELCOME = (
        keyed(("space", "starts your first dungeon")),
        par("Explore a Warhammer Quest dungeon", "title"),
        keyed(("space", "standard length, level 1")),
        keyed(("N", "choose length and level")),
        par("Nothing is rolled until its door is opened.", "muted"),
    )

    def present(self) -> Presenter | None:
        dungeon = self.runner.state.dungeon
        return DungeonPresenter(dungeon) if dungeon else None

    def order(self, section: str) -> tuple[int, str]:
        kind = section.split("/")[1]
        return _ORDER.index(kind) + tile_of(section), section

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.view is not None or action not in _NEED_A_DUNGEON

    @property
    def dungeon(self) -> Dungeon:
        """The open dungeon."""
        dungeon = self.runner.state.dungeon
        if dungeon is None:
            raise GmError("There is no dungeon yet. Press space.")
        return dungeon

    def tile(self) -> int:
        """The selected tile, else the newest."""
        if isinstance(self.view, DungeonPresenter):
            return self.view.tile_for(self.selection)
        return 0

    async def _roll(self, action: Action) -> None:
        """Do an action, then ask what the book says for each new roll that has no table."""
        known = self.dungeon.tree.rolls
        await self.runner.do(action)
        await self._consult_book(lambda address: address not in known)

    async def _consult_book(self, wanted: Callable[[str], bool]) -> None:
        """Ask about some rolls that are still to be looked up, one after another."""
        while roll := book.next_unread(self.dungeon, wanted):
            await self._look_up(roll)

    async def _look_up(self, roll: Roll) -> None:
        def action_for(monsters: str) -> Action:
            return overriding.overriding(book.looked_up(roll, monsters))

        title = f"{roll.label}: {roll.total}"
        await self.runner.do_typed(title, {"Monsters": ""}, action_for, about=BOOK_ABOUT)

    def go_through(self, id: str) -> None:
        self.runner.start(partial(self._roll, partial(dungeons.open_door, id=id)))

    def clicked_again(self, thing: str) -> None:
        if self.selected_opening():
            self.go_through(thing)

    def action_open(self) -> None:
        if self.view is None:
            self.runner.do_now(dungeons.new)
        elif self.openings:
            opening = self.selected_opening() or self.openings[0]
            self.go_through(opening.id)
        else:
            self.action_summary()

    def action_finish(self) -> None:
        self.runner.do_now(dungeons.explore)

    @dialogue
    async def action_new(self) -> None:
        choices = [_length_choice(length) for length in LENGTHS]
        length = await self.runner.choose("New dungeon", choices)

        def action_for(text: str) -> Action:
            level = number(text, "The level", 1, MAX_LEVEL)
            return partial(dungeons.new, level=level, length=length)

        last = self.runner.state.dungeon
        fields = {"Level": str(last.begun.level if last else 1)}
        await self.runner.do_typed(f"New dungeon, {length}", fields, action_for, about=LEVEL_ABOUT)

    @dialogue
    async def action_edit(self) -> None:
        if self.selected_opening():
            self.action_move()
            return
        is_selected = partial(within, branch=self.address())
        if book.next_unread(self.dungeon, is_selected):
            await self._consult_book(is_selected)
        else:
            await overriding.edit(self.runner, book.open_to_monsters(self.selected_roll()))

    @dialogue
    async def action_move(self) -> None:
        dungeon = self.dungeon
        id = self.selection.thing or next(iter(dungeon.closed_doors), "")
        places = door_places(dungeon, id)
        start = places.index(dungeon.doors[id].doorway)
        spots = [place.edges for place in places]
        index = await self.runner.ask(Mover("door", self.map.raster.chart, spots, start))
        await self.runner.do(partial(dungeons.move_door, id=id, doorway=places[index]))

    @dialogue
    async def action_power(self) -> None:
        await self._roll(partial(dungeons.power_phase, tile=self.tile()))

    def action_wound(self, points: int) -> None:
        tile = self.tile()

        def rows() -> list[Tracked]:
            dungeon = self.runner.state.dungeon
            return sheets.tracked(dungeon, tile) if dungeon else []

        def action_for(id: str, change: int) -> Action:
            return partial(dungeons.wound, id=id, change=change)

        self.track("Wounds", rows, action_for, points)

    @dialogue
    async def action_take(self) -> None:
        tile = self.tile()
        choices: list[Choice[Action]] = []
        for thing in scores.unsettled(self.dungeon, tile):
            settle = partial(dungeons.settle, tile=tile, id=thing.id)
            if isinstance(thing, Trap):
                avoid = partial(settle, avoided=True)
                choices.append(Choice(settle, f"Spring: {thing.name}", about=thing.effect))
                choices.append(Choice(avoid, f"Find and avoid: {thing.name}"))
            else:
                choices.append(Choice(settle, f"Take: {thing}"))
        if not choices:
            self.runner.say("This tile has no treasure or trap left.")
            return
        action = await self.runner.choose(f"Tile {tile}", choices)
        await self.runner.do(action)

    @dialogue
    async def action_gold(self) -> None:
        def action_for(text: str) -> Action:
            gold = number(text, "Gold", -MAX_GOLD, MAX_GOLD)
            return partial(dungeons.change_gold, gold=gold)

        about = "Kills and treasure are counted for you."
        await self.runner.do_typed("Gold", {"Gold, + or -": ""}, action_for, about=about)

    def action_to_hit(self) -> None:
        self.runner.open(sheets.to_hit_sheet(self.dungeon, self.tile()))

    def action_summary(self) -> None:
        self.runner.open(sheets.summary_sheet(self.dungeon))
