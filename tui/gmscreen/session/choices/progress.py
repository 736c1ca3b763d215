"""How a quest or a dungeon stands, in the terms that both games share. The players may know it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.base.ways import WayToPlay
from gmscreen.maps.chart import Square
from gmscreen.maps.scene import Telling
from gmscreen.session.choices.choice import Choice
from gmscreen.session.state import State

if TYPE_CHECKING:
    from gmscreen.dungeon.state import Dungeon
    from gmscreen.quest.state import Quest


class Participant(NamedTuple):
    """A living figure that has been revealed. A hero's id is also their seat."""

    id: str
    name: str
    side: Literal["hero", "monster"]
    square: Square | None = None


class Progress(NamedTuple):
    """`story` is all that has been told. `choices` gives the GM's, which are not all public."""

    title: str
    way: WayToPlay
    round: int
    over: str | None
    story: list[Telling]
    figures: list[Participant]
    seats: dict[str, str]
    """The name of each hero, living or not, by id."""
    choices: Callable[[], Iterator[Choice]]

    @property
    def moment(self) -> object:
        """What tells this state from the others that the players have known."""
        return self.title, len(self.story), self.story[-1:]


def progress_of(state: State, game: str) -> Progress:
    """Of the open quest or dungeon."""
    if state.of(game) is None:
        raise GmError(f"This session has no {game} yet.")
    return _of_quest(state.of(game)) if game == "quest" else _of_dungeon(state.of(game))


def _of_quest(quest: "Quest") -> Progress:
    from gmscreen.quest.play.figures import roster
    from gmscreen.session.choices.in_a_quest import quest_choices

    play = quest.play
    living = [entrant for entrant in roster(quest) if entrant.body]
    heroes = [Participant(one.id, one.name, "hero") for one in living if one.is_hero]
    monsters = [_monster(one.name) for one in living if not one.is_hero]
    return Progress(
        title=quest.title,
        way=play.way,
        round=play.round,
        over=play.ending,
        story=[Telling(deed.text, deed.say) for deed in play.deeds if deed.text],
        figures=heroes + monsters,
        seats={hero.id: hero.name for hero in play.heroes},
        choices=partial(quest_choices, quest),
    )


def _of_dungeon(dungeon: "Dungeon") -> Progress:
    from gmscreen.dungeon import foes, scores
    from gmscreen.dungeon.drawing import told
    from gmscreen.dungeon.play.spoils import is_wiped_out
    from gmscreen.dungeon.play.warriors import alive
    from gmscreen.session.choices.in_a_dungeon import dungeon_choices

    over = None
    if dungeon.ending and scores.is_won(dungeon):
        over = "won"
    elif dungeon.ending:
        over = "lost" if is_wiped_out(dungeon) else "abandoned"
    warriors = [Participant(one.id, one.name, "hero") for one in alive(dungeon.warriors)]
    monsters = [
        _monster(foes.numbered_name(monster), f"tile {tile}")
        for tile, living in dungeon.living.items()
        for monster in living
    ]
    return Progress(
        title=dungeon.title,
        way=dungeon.way,
        round=dungeon.turn_number,
        over=over,
        story=told(dungeon),
        figures=warriors + monsters,
        seats={warrior.id: warrior.name for warrior in dungeon.warriors.values()},
        choices=partial(dungeon_choices, dungeon),
    )


def _monster(name: str, place: str = "") -> Participant:
    """A monster's own id is its roll's address, which can tell of what was rolled before it."""
    return Participant("-".join(f"{place} {name}".casefold().split()), name, "monster")
