"""A working copy of all that one deed can change, with the dice that it needs."""

from collections import Counter
from collections.abc import Callable

from gmscreen.base.errors import GmError
from gmscreen.base.frozen import changed
from gmscreen.dungeon import foes
from gmscreen.dungeon.play.dungeon_effects import FigureState
from gmscreen.dungeon.play.turn_state import DungeonCondition
from gmscreen.dungeon.play.warriors import Warrior, warrior_of
from gmscreen.dungeon.state import Dungeon, DungeonDeed, Monster
from gmscreen.rolling.dice import parse_dice
from gmscreen.rolling.questions import CONSOLE_OPTION, GM, NO_ANSWERS, Answers, Option, Question
from gmscreen.rolling.throwing import Result, Thrower
from gmscreen.rolling.thrown import Thrown


class DeedInProgress:
    """Gathers one deed. `object` stops it for a reason, unless the GM insists.

    Its throws are asked of the `seat`. The first also offers the `other_weapon`, if there is one.
    """

    def __init__(
        self, dungeon: Dungeon, object: Callable[[str], None], answers: Answers = NO_ANSWERS
    ) -> None:
        self.dungeon = dungeon
        self.object = object
        self.answers = answers
        self.seat = GM
        self.about = ""
        self.other_weapon: Option | None = None
        self.warriors = dict(dungeon.warriors)
        self.turn = dungeon.turn
        self.said: list[str] = []
        self.details: dict[str, str] = {}
        self.settled: list[str] = []
        self.paid: list[str] = []
        self._dice: list[Thrown] = []
        self._gone: list[str] = []
        self._left: dict[str, int] = {}
        self._throws = Counter[str]()
        self._console_rolls = answers.thrown_by == "console"

    def roll(self, notation: str, name: str, label: str) -> Result:
        """Dice for a blow, a spell or a trap. `name` tells them from the deed's other dice."""
        result = self._thrown(notation, name, label, is_asked=True)
        self._dice.append(Thrown(label=label, notation=notation, faces=result.faces))
        return result

    def test(self, name: str, label: str, notation: str = "1D6") -> int:
        """Dice for a lesser test, which the console rolls unless all dice are real."""
        return self._thrown(notation, name, label, self.answers.real_dice).total

    def _thrown(self, notation: str, name: str, label: str, is_asked: bool) -> Result:
        """Once the console has been told to roll, it rolls the rest of the deed."""
        self._throws[name] += 1
        if self._throws[name] > 1:
            name = f"{name} {self._throws[name]}"
        dice = parse_dice(notation)
        if is_asked and dice.dice and not self._console_rolls:
            options = (CONSOLE_OPTION, *filter(None, [self.other_weapon]))
            question = Question(name, "dice", label, self.seat, options, dice, thing=self.about)
            typed = self.answers.to(question)
            self.other_weapon = None
            if typed:
                faces = dice.read(typed)
                return Result(dice.total(faces), "typed", faces)
            self._console_rolls = True
        address = f"dungeon/deed/{len(self.dungeon.story) + 1}/{name}"
        thrower = Thrower(self.dungeon.tree, None, NO_ANSWERS)
        return thrower.thrown(dice, address, label, lambda total: "")

    def say(self, sentence: str) -> None:
        """Add to what the players are told."""
        self.said.append(sentence)

    def warrior(self, id: str) -> Warrior:
        """A warrior as things stand."""
        return warrior_of(self.warriors, id)

    def monster(self, id: str) -> Monster:
        """A monster as things stand."""
        monster = self.dungeon.monsters.get(id)
        if monster is None:
            raise GmError("That monster is no longer in the dungeon.")
        return monster._replace(left=self._left.get(id, monster.left))

    def name(self, id: str) -> str:
        """What the log calls a warrior or a monster."""
        if id in self.warriors:
            return self.warriors[id].name
        return foes.numbered_name(self.monster(id))

    def able(self, id: str) -> Warrior:
        """A warrior who is about to act."""
        warrior = self.warrior(id)
        if warrior.dead:
            raise GmError(f"{warrior.name} is dead.")
        if not warrior.left:
            self.object(f"{warrior.name} is down, and cannot act.")
        if "asleep" in self.turn.states(id):
            self.object(f"{warrior.name} is asleep.")
        return warrior

    def put(self, warrior: Warrior) -> None:
        """Replace a warrior's sheet."""
        self.warriors[warrior.id] = warrior

    def mark(self, figure: str, state: FigureState, turns: int = 0, against: str = "") -> None:
        """Give a figure a condition, afresh if it has it already."""
        self.unmark(figure, state, against)
        condition = DungeonCondition(figure=figure, state=state, turns=turns, against=against)
        self.turn = self.turn.but(conditions=(*self.turn.conditions, condition))

    def unmark(self, figure: str, state: FigureState, against: str = "") -> None:
        """End a condition."""
        ended = (figure, state, against)
        kept = (
            one for one in self.turn.conditions if (one.figure, one.state, one.against) != ended
        )
        self.turn = self.turn.but(conditions=tuple(kept))

    def change_warrior(self, id: str, change: int) -> str:
        """Wound or heal a warrior, and give the words for it."""
        warrior = self.warrior(id)
        left = max(0, min(warrior.left + change, warrior.wounds))
        self.put(warrior.but(left=left, dead=warrior.dead and not left))
        if change > 0:
            return f"{warrior.name} heals {left - warrior.left}."
        return taking(warrior.name, -change, is_down=not left)

    def change_monster(self, id: str, change: int, by: str = "") -> str:
        """Wound or heal a monster, and give the words for it. Its killer is paid."""
        monster = self.monster(id)
        name = foes.numbered_name(monster)
        left = max(0, min(monster.left + change, monster.group.wounds))
        self._left[id] = left
        if change > 0:
            return f"{name} heals {left - monster.left}."
        if left:
            return taking(name, -change)
        self._bereave(monster)
        gold = monster.group.gold if id not in self.dungeon.paid else 0
        if by:
            self.put(self.warrior(by).given(gold=gold))
            self.paid.append(id)
            self.turn = self.turn.but(kills={**self.turn.kills, by: self.turn.kills.get(by, 0) + 1})
        return f"{name} is slain, for {gold} gold." if gold else f"{name} is slain."

    def remove(self, monster: Monster) -> None:
        """Take a monster out of play without anyone earning its gold."""
        self._left[monster.id] = 0
        self._gone.append(monster.id)

    def _bereave(self, monster: Monster) -> None:
        if monster.group.id not in self.turn.bereaved:
            self.turn = self.turn.but(bereaved=(*self.turn.bereaved, monster.group.id))

    def scored(self) -> DungeonDeed:
        """All that has changed, as an event."""
        dungeon = self.dungeon
        if self._left and not any(self.monster(one.id).left for one in foes.in_the_fight(dungeon)):
            self.turn = self.turn.after_the_fight()
        return DungeonDeed(
            text=" ".join(self.said),
            details=self.details,
            wounds={id: dungeon.monsters[id].group.wounds - n for id, n in self._left.items()},
            settled=tuple(self.settled),
            paid=tuple(self.paid),
            gone=tuple(self._gone),
            warriors=changed(dungeon.warriors, self.warriors),
            turn=self.turn if self.turn != dungeon.turn else None,
            dice=tuple(self._dice),
        )


def taking(name: str, wounds: int, is_down: bool = False) -> str:
    """Such as "Elf takes 4 and is down."."""
    if not wounds:
        return f"{name} is unhurt."
    return f"{name} takes {wounds} and is down." if is_down else f"{name} takes {wounds}."
