"""Each room's description, from its theme and from what anyone at its door can see."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from gmscreen.base.words import plural, sentence, slug, with_article
from gmscreen.quest.plan.steps import area_of, room_address
from gmscreen.quest.scenario.editing import with_room
from gmscreen.quest.scenario.parts import Piece, Room, Sentence
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.rolling.roller import Ban, Roller
from gmscreen.rolling.tree import Roll, parent

_ANY_ROOM = "heroquest.looks.any"


class Sight(NamedTuple):
    """Something in plain view, which a table has words for. `words` stand for `{them}` there."""

    group: str
    key: str
    words: str = ""

    @property
    def id(self) -> str:
        """What a sentence about it is true of."""
        return ":".join(self)


def _sights(scenario: Scenario, letter: str) -> list[Sight]:
    """A room's furniture, its goal, its monsters and its villain, the most striking first."""
    standing = (piece for piece in scenario.by_area.get(letter, ()) if piece.squares)
    pieces = [piece.disguised or piece for piece in standing]
    furniture = [piece for piece in pieces if piece.kind == "furniture"]
    furniture.sort(key=lambda piece: (-len(piece.squares), piece.figure))
    sights = [Sight("furniture", slug(piece.figure)) for piece in furniture]
    if scenario.goal and scenario.goal.room == letter:
        sights.append(Sight("goals", scenario.goal.kind))
    villain = scenario.villain
    monsters = [piece for piece in pieces if piece.kind == "monster"]
    if villain and villain.area == letter and villain in monsters:
        return [*sights, Sight("occupants", "villain", villain.name)]
    if any(monster.has_own_name for monster in monsters):
        return sights  # Whoever has a name is announced in play.
    names = [monster.name for monster in sorted(monsters, key=_prominence)]
    for name, count in Counter(names).items():
        words = plural(name) if count > 1 else with_article(name)
        sights.append(Sight("occupants", slug(name), words))
    return sights


def _prominence(monster: Piece) -> tuple[int, str]:
    dice = monster.stats.attack + monster.stats.defense if monster.stats else 0
    return -dice, monster.name


def _with_sentences(room: Room, sentences: Collection[Sentence]) -> Room:
    return room.but(say=" ".join(one.text for one in sentences), sentences=tuple(sentences))


class Describer:
    """Rolls the sentences below each room's theme, none of them twice in a quest."""

    def __init__(self, roller: Roller) -> None:
        self._roller = roller
        self._stored: dict[str, list[Roll]] = {}
        for address, roll in roller.rolls.items():
            if "/theme/" in address and parent(address) == _theme_address(area_of(address)):
                self._stored.setdefault(area_of(address), []).append(roll)
        self._used = {roll.row.text for rolls in self._stored.values() for roll in rolls}
        self._ban = Ban(lambda row: row.text in self._used, "Those words are already in use.")

    def described(self, scenario: Scenario, old: Scenario, read: Collection[str]) -> Scenario:
        """The scenario with its rooms described. Those that were `read` aloud keep their words."""
        rooms = dict(scenario.rooms)
        for letter, room in scenario.rooms.items():
            theme = self._roller.rolls.get(_theme_address(letter))
            if theme is None:
                continue
            is_settled = letter in read and letter in old.rooms and not self._is_overridden(letter)
            if is_settled:
                was = old.rooms[letter]
                rooms[letter] = room.but(say=was.say, sentences=was.sentences)
            elif theme.how != "edited" and "looks" in theme.row.gives:
                sentences = list(self._sentences(theme, _sights(scenario, letter)))
                if sentences:
                    rooms[letter] = _with_sentences(room, sentences)
            for roll in self._stored.get(letter, ()):
                if roll.table and (is_settled or roll.locked):
                    self._roller.table(roll.table, roll.address)
        return replace(scenario, rooms=rooms)

    def _is_overridden(self, letter: str) -> bool:
        override = self._roller.override
        return override is not None and area_of(override.address) == letter

    def _sentences(self, theme: Roll, sights: list[Sight]) -> Iterator[Sentence]:
        """The look of the place, then one sight of each group, or else one more touch."""
        address = f"{theme.address}/look"
        look = self._line(theme.row.gives["looks"][0], address) or self._line(_ANY_ROOM, address)
        if look:
            yield Sentence(text=look)
        groups = set()
        for sight in sights:
            if sight.group in groups:
                continue
            table = f"heroquest.{sight.group}.{sight.key}"
            line = self._line(table, f"{theme.address}/{sight.group}-{sight.key}")
            if line:
                groups.add(sight.group)
                yield Sentence(text=sentence(line.replace("{them}", sight.words)), about=sight.id)
        touch = "" if groups else self._line(_ANY_ROOM, f"{theme.address}/touch")
        if touch:
            yield Sentence(text=touch)

    def _line(self, id: str, address: str) -> str:
        """The words at an address, or "" if there is no such table or all its rows are taken."""
        if address not in self._roller.rolls:
            table = self._roller.library.find(id)
            if table is None:
                return ""
            if all(row.text in self._used or row.reroll for row in table.rows):
                return ""
        roll = self._roller.table(id, address, ban=self._ban).roll
        self._used.add(roll.row.text)
        return roll.text


def _theme_address(letter: str) -> str:
    return f"{room_address(letter)}/theme"


def still_true(scenario: Scenario, read: Collection[str]) -> Scenario:
    """An edited scenario without the sentences about what has gone, unless they were `read`."""
    for letter, room in scenario.rooms.items():
        if letter in read or not room.is_composed:
            continue
        in_view = {"", *(sight.id for sight in _sights(scenario, letter))}
        true = [one for one in room.sentences if one.about in in_view]
        if len(true) < len(room.sentences):
            scenario = with_room(scenario, letter, _with_sentences(room, true))
    return scenario
