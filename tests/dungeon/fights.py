"""A dungeon with chosen monsters on its first tile, and deeds with chosen dice."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import product

from gmscreen.dungeon.play import magic, monster_attacks, phases, warrior_attacks
from gmscreen.dungeon.play.deed_in_progress import DeedInProgress
from gmscreen.dungeon.play.kit import kit
from gmscreen.dungeon.state import fold
from gmscreen.rolling.overrides import Edit
from gmscreen.rolling.questions import Answers, Unanswered
from gmscreen.rolling.rows import Row
from tests.helpers import override
from tests.session.test_dungeons import TILE, first_tile


def facing(session, *monsters):
    """A plain room with just these monsters."""
    first_tile(session, ("/contents/1", 5))
    row = Row(text="Monsters", gives={"monster": monsters})
    override(session, Edit(f"{TILE}/contents/1", row), insist=True)
    return session.state.dungeon


def refuse(reason):
    raise AssertionError(reason)


def with_dice(dungeon, deed, *faces):
    """The dungeon after a deed whose dice, tests included, show just these faces in this order."""
    typed, left = {}, list(faces)
    while True:
        doing = DeedInProgress(dungeon, refuse, Answers(typed, "everyone"))
        try:
            deed(doing)
        except Unanswered as asked:
            need = asked.question
            typed[need.key] = " ".join(str(left.pop(0)) for _ in need.dice.dice)
        else:
            assert not left, "some dice were not asked for"
            return fold(dungeon, doing.scored())


def outcomes(dungeon, deed, typed=None, chance=1):
    """The dungeon after a deed for every way that its dice can fall, each with its chance."""
    typed = typed or {}
    doing = DeedInProgress(dungeon, refuse, Answers(typed, "everyone"))
    try:
        deed(doing)
    except Unanswered as asked:
        need = asked.question
        count = len(need.dice.dice)
        for faces in product(range(1, 7), repeat=count):
            thrown = {**typed, need.key: " ".join(map(str, faces))}
            yield from outcomes(dungeon, deed, thrown, chance * Fraction(1, 6**count))
    else:
        yield fold(dungeon, doing.scored()), chance


class Fight:
    """Warriors are given by id, monsters by their place, and the dice of a deed come last."""

    def __init__(self, session, *monsters):
        self.dungeon = facing(session, *monsters)

    def __getitem__(self, id):
        return self.dungeon.warriors[id]

    @property
    def monsters(self):
        return list(self.dungeon.monsters.values())

    @property
    def wounds(self):
        """What each monster has lost."""
        return [monster.group.wounds - monster.left for monster in self.monsters]

    @property
    def lost(self):
        """What each hurt warrior has lost."""
        warriors = self.dungeon.warriors.values()
        return {one.id: one.wounds - one.left for one in warriors if one.left < one.wounds}

    def states(self, id):
        return self.dungeon.turn.states(id)

    def change(self, id, **fields):
        warriors = {**self.dungeon.warriors, id: self[id].but(**fields)}
        self.dungeon = replace(self.dungeon, warriors=warriors)

    def change_turn(self, **fields):
        self.dungeon = replace(self.dungeon, turn=self.dungeon.turn.but(**fields))

    def _do(self, deed, faces=()):
        self.dungeon = with_dice(self.dungeon, deed, *faces)

    def _ids(self, figures):
        return [one if isinstance(one, str) else self.monsters[one].id for one in figures]

    def mark(self, id, state, turns=0):
        self._do(lambda doing: doing.mark(id, state, turns))

    def strike(self, by, place, *faces, shoots=False):
        self._do(
            partial(warrior_attacks.strike, by=by, target=self.monsters[place].id, shoots=shoots),
            faces,
        )

    def suffer(self, id, *faces, shoots=False):
        """The first monster attacks a warrior."""
        order = monster_attacks.Order(self.monsters[0].id, id, shoots)
        self._do(partial(monster_attacks.single_attack, order=order), faces)

    def cast(self, id, targets, *faces):
        """The Wizard has the Power for it."""
        spell = kit().spell[id]
        self.change("wizard", reserve=spell.cost)
        self._do(partial(magic.cast, by="wizard", spell=spell, targets=self._ids(targets)), faces)

    def use(self, by, item, targets, *faces):
        self._do(partial(magic.use, by=by, item=item, targets=self._ids(targets)), faces)

    def end_turn(self, *faces):
        self._do(phases.end_turn, faces)
