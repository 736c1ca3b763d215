"""The Dungeon tab."""

from collections.abc import Callable
from functools import partial

from gmscreen.app.adventure import overriding
from gmscreen.app.adventure.tab import ENTRY_KEYS, PLAY_KEYS, AdventureTab, Presenter
from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.dialogs.mover import Mover
from gmscreen.app.dialogs.sheet import Sheet
from gmscreen.app.dialogs.tracker import Tracked
from gmscreen.app.dungeon.presenter import DungeonPresenter
from gmscreen.app.keys import key
from gmscreen.app.runner import Then
from gmscreen.app.widgets.spans import Par, fact, keyed, par
from gmscreen.base.errors import GmError
from gmscreen.base.words import MAX_GOLD, number
from gmscreen.dungeon import scores
from gmscreen.dungeon.explore import LENGTHS, door_places
from gmscreen.dungeon.state import MAX_LEVEL, Dungeon, Length, Trap, tile_of
from gmscreen.dungeon.tile_key import hit_facts
from gmscreen.rolling.dice import parse_dice
from gmscreen.rolling.editing import edited, fields_of
from gmscreen.rolling.overrides import Edit
from gmscreen.rolling.tree import within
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
BOOK_ABOUT = "Type what the book says, such as: 1D6 Troll, 2 Mummy W40 G450 (Wounds and gold). Escape leaves it for later."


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
        return _ORDER.index(section.split("/")[1]) + tile_of(section), section

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.view is not None or action not in _NEED_A_DUNGEON

    @property
    def dungeon(self) -> Dungeon:
        """The open dungeon."""
        if dungeon := self.runner.state.dungeon:
            return dungeon
        raise GmError("There is no dungeon yet. Press space.")

    def tile(self) -> int:
        """The selected tile, else the newest."""
        return self.view.tile_for(self.selection) if isinstance(self.view, DungeonPresenter) else 0

    def _rolling(self, action: Action) -> None:
        """Do an action, then ask what the book says for each new roll on a level that has no table."""
        known = self.view.tree.rolls if self.view else {}
        self.runner.do(action, then=lambda: self._consult(lambda address: address not in known))

    def _consult(self, wanted: Callable[[str], bool]) -> bool:
        """Ask about some rolls that are still to be looked up, one after another. Says whether there are any."""
        unread = (
            roll
            for address, roll in self.dungeon.tree.rolls.items()
            if roll.row.ask and wanted(address)
        )
        if (roll := next(unread, None)) is None:
            return False
        blank, address = roll.row.but(gives={"monster": ()}), roll.address

        def read(monsters: str) -> Action:
            row = edited(blank, fields_of(blank) | {"Monster": monsters})
            return self.runner.tried(
                overriding.overriding(Edit(address, row if monsters else row.but(text="Nothing")))
            )

        answer = partial(self.runner.do, then=partial(self._consult, wanted))
        self.runner.form(
            f"{roll.label}: {roll.total}", {"Monsters": ""}, read, answer, about=BOOK_ABOUT
        )
        return True

    def go_through(self, id: str) -> None:
        self._rolling(partial(dungeons.open_door, id=id))

    def clicked_again(self, thing: str) -> None:
        if self.selected_opening():
            self.go_through(thing)

    def action_open(self) -> None:
        if self.view is None:
            self.runner.do(dungeons.new)
        elif opening := self.selected_opening() or next(iter(self.view.openings), None):
            self.go_through(opening.id)
        else:
            self.action_summary()

    def action_finish(self) -> None:
        self.runner.do(dungeons.explore)

    def action_new(self) -> None:
        def ask_level(length: Length) -> None:
            def action_for(level: str) -> Action:
                return partial(
                    dungeons.new, level=number(level, "The level", 1, MAX_LEVEL), length=length
                )

            level = str(self.runner.state.dungeon.begun.level if self.runner.state.dungeon else 1)
            about = "Levels 1 to 3 come with monster tables. Above that, the console rolls and you read your book."
            self.runner.ask(f"New dungeon, {length}", {"Level": level}, action_for, about=about)

        choices: list[Choice[Then]] = []
        for length, (dice, first) in LENGTHS.items():
            where = (
                f"objective at tile {first} to {parse_dice(dice).bounds[1]}"
                if dice
                else "the first 12; may never come"
            )
            choices.append(Choice(partial(ask_level, length), length.capitalize(), where))
        self.runner.offer("New dungeon", choices)

    def action_edit(self) -> None:
        if self.selected_opening():
            self.action_move()
        elif not self._consult(partial(within, branch=self.address())):
            if (roll := self.selected_roll()).table == "warhammer_quest.contents":
                roll = roll.but(row=roll.row.but(gives={"monster": (), **roll.row.gives}))
            overriding.edit(self.runner, roll)

    def action_move(self) -> None:
        id = self.selection.thing or next(iter(self.dungeon.closed_doors), "")
        places = door_places(self.dungeon, id)
        start = places.index(self.dungeon.doors[id].doorway)
        mover = Mover("door", self.map.raster.chart, [place.edges for place in places], start)
        self.runner.open(
            mover,
            lambda index: self.runner.do(partial(dungeons.move_door, id=id, doorway=places[index])),
        )

    def action_power(self) -> None:
        self._rolling(partial(dungeons.power_phase, tile=self.tile()))

    def action_wound(self, points: int) -> None:
        tile = self.tile()

        def rows() -> list[Tracked]:
            monsters = (
                self.runner.state.dungeon.monsters.values() if self.runner.state.dungeon else ()
            )
            return [
                Tracked(
                    m.id,
                    f"{m.group.name} {m.id.rpartition('-')[2]}",
                    m.left,
                    m.group.wounds,
                    _armour(m.group.stat, m.tile),
                )
                for m in sorted(monsters, key=lambda m: (not m.left, m.tile != tile, -m.tile))
            ]

        self.track(
            "Wounds", rows, lambda id, change: partial(dungeons.wound, id=id, change=change), points
        )

    def action_take(self) -> None:
        tile = self.tile()
        choices: list[Choice[Action]] = []
        for thing in scores.unsettled(self.dungeon, tile):
            settle = partial(dungeons.settle, tile=tile, id=thing.id)
            if isinstance(thing, Trap):
                choices.append(Choice(settle, f"Spring: {thing.name}", about=thing.effect))
                choices.append(
                    Choice(partial(settle, avoided=True), f"Find and avoid: {thing.name}")
                )
            else:
                choices.append(Choice(settle, f"Take: {thing}"))
        if choices:
            self.runner.choose(f"Tile {tile}", choices)
        else:
            self.runner.say("This tile has no treasure or trap left.")

    def action_gold(self) -> None:
        def action_for(gold: str) -> Action:
            return partial(dungeons.change_gold, gold=number(gold, "Gold", -MAX_GOLD, MAX_GOLD))

        self.runner.ask(
            "Gold",
            {"Gold, + or -": ""},
            action_for,
            about="Kills and treasure are counted for you.",
        )

    def action_to_hit(self) -> None:
        skills = range(1, scores.MAX_SKILL + 1)
        lines = [par("Attacker's Weapon Skill down the side, defender's along the top.", "muted")]
        lines.append(
            Par([("    " + "".join(f"{skill:>4}" for skill in skills), "key")], wrap=False)
        )
        for attacker in skills:
            row = "".join(f"{scores.to_hit(attacker, defender):>3}+" for defender in skills)
            lines.append(Par([(f"{attacker:>4}", "key"), (row, "")], wrap=False))
        for name, group in {
            m.group.name: m.group for m in scores.living_on(self.dungeon, self.tile())
        }.items():
            lines += [
                par(),
                par(f"{name}, against level 1 warriors", "title"),
                *(fact(*line) for line in hit_facts(group)),
            ]
        self.runner.open(Sheet("To hit", lines))

    def action_summary(self) -> None:
        self.runner.open(
            Sheet(self.dungeon.title, [fact(*line) for line in scores.summary(self.dungeon)])
        )


def _armour(stat: Callable[[str, int], int], tile: int) -> str:
    return f"T{stat('T', 0)}+{stat('Armour', 0)} · tile {tile}" if stat("T", 0) else f"tile {tile}"
