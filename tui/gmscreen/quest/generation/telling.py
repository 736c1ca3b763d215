"""A rolled quest in words: its story and its rooms, kept true when the GM edits the board."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.base.words import listed, plural, sentence, slug, with_article
from gmscreen.catalog.catalog import Catalog
from gmscreen.heroes.finds import FindReader
from gmscreen.quest.generation.routes import secrets_on_the_way
from gmscreen.quest.generation.twist_sites import ADDRESS as TWISTS
from gmscreen.quest.plan.sequel import Script
from gmscreen.quest.plan.steps import BALANCE, THEME, THEMES, area_of, room_address
from gmscreen.quest.scenario.board import Board
from gmscreen.quest.scenario.changing import with_goal, with_note, with_room
from gmscreen.quest.scenario.parts import Piece, Room, Sentence
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.quest.scenario.story import MOTIVE, Goal, GoalKind, Persona, Reward, Story
from gmscreen.rolling.calls import parse_call
from gmscreen.rolling.editing import LINE_BREAK
from gmscreen.rolling.library import Library
from gmscreen.rolling.roller import Ban, Roller
from gmscreen.rolling.rows import Row
from gmscreen.rolling.tables import Table, TableRow
from gmscreen.rolling.tree import Roll, RolledRow, RollTree, parent, within

HINT = "Not every door in this place looks like one."
MOTIVE_ADDRESS = "quest/theme/motive"

CLUE = "quest/goal/clue"
_HINT_ADDRESS = "quest/goal/hint"

_ANY_ROOM = "heroquest.looks.any"
_WORDED = (
    f"{THEME}/title",
    f"{THEME}/briefing",
    MOTIVE_ADDRESS,
    _HINT_ADDRESS,
    CLUE,
    TWISTS,
    BALANCE,
)
_HOW_MANY = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}


def tell(
    theme: RolledRow,
    goal: Goal,
    monsters: Sequence[Piece],
    edited: Collection[str],
    hidden: bool,
    told: Story | None,
) -> Story:
    """The story, still without its reward. Once `told`, hidden changes do not reword it."""
    foes = _foes(monsters, edited)
    hint = HINT if hidden else ""
    if told:
        foes = told.foes
        hint = told.hint
        goal = _as_promised(goal, told.goal, len(monsters))
    story = Story(
        title="",
        theme=theme.roll.text,
        hint=hint,
        patterns={
            "title": _first(theme, "title") or theme.roll.text,
            "briefing": _first(theme, "briefing"),
            "win": theme.roll.row.say,
        },
    )
    return story.about(goal, foes)


def with_villain(
    story: Story, goal: Goal, villain: Piece, persona: Persona, roller: Roller
) -> Story:
    """The story with a villain, a motive that suits its goal, and the ending that answers it."""
    motive = roller.table(motives_for(goal.kind), MOTIVE_ADDRESS).roll
    patterns = {**story.patterns, "ending": motive.row.say}
    briefing = roller.rolls.get("quest/theme/briefing")
    is_own = briefing is not None and briefing.how == "edited"
    if MOTIVE not in patterns["briefing"] and not is_own:
        patterns["briefing"] = f"{patterns['briefing']} {MOTIVE}".lstrip()
    story = story.but(villain=villain.id, persona=persona, motive=motive.text, patterns=patterns)
    is_first_telling = roller.earlier(TWISTS) is None
    if story.hint and (is_first_telling or roller.earlier(_HINT_ADDRESS)):
        story = story.but(hint=roller.table("heroquest.hints", _HINT_ADDRESS).roll.text)
    if goal.kind == "archenemy":
        return story.about(goal.but(name=villain.name), story.foes)
    return story.about(story.goal, story.foes)


def motives_for(kind: GoalKind) -> str:
    """The id of the table of motives that suit a kind of goal."""
    return f"heroquest.motives.{kind}"


def _as_promised(goal: Goal, promised: Goal | None, monsters: int) -> Goal:
    if promised and goal.kind == promised.kind == "kills" and promised.kills <= monsters:
        leader = goal.piece if promised.piece else ""
        return goal.but(name=promised.name, kills=promised.kills, piece=leader)
    return goal


def _first(theme: RolledRow, kind: str) -> str:
    return next(iter(theme.named(kind)), "").replace(LINE_BREAK, "\n")


def _foes(monsters: Sequence[Piece], edited: Collection[str]) -> str:
    """The two commonest kinds. A monster that the GM put in is a surprise, and is never named."""
    rolled = (piece for piece in monsters if piece.source and piece.source not in edited)
    common = Counter(piece.name for piece in rolled if not piece.boss).most_common(2)
    return listed(plural(name) for name, _ in common) or "monsters"


def reward_of(theme: RolledRow, edited: Collection[str], catalog: Catalog) -> Reward:
    """What the theme's rolls promise. A reward that the GM has reworded is only its words."""
    things = [thing for thing in theme.things if thing.source not in edited]

    def gold(kind: str) -> int:
        return sum(thing.number for thing in things if thing.kind == kind)

    reader = FindReader(catalog)
    promised = (thing for thing in things if thing.kind == "item_each")
    finds = [found for thing in promised for found in reader.several(thing.number, thing.name)]
    return Reward(
        text=_first(theme, "reward"),
        gold_each=gold("gold_each") + sum(found.gold for found in finds),
        gold_shared=gold("gold_shared"),
        items_each=tuple(found.item for found in finds if not found.gold),
        gear_worth=gold("gear_worth"),
    )


def kept_true(scenario: Scenario, edited: Collection[str], told: bool) -> Scenario:
    """An edited scenario whose goal can still be met, and whose story names what is there."""
    story = scenario.story
    if story is None:
        return scenario
    monsters = scenario.of_kind("monster")
    foes = story.foes
    if story.patterns and not told:
        foes = _foes(monsters, edited)
    goal = story.goal and _followed(story.goal, scenario)
    if goal is None and story.goal:
        story = story.without_ending().but(patterns={})
    was = story.persona
    story = _with_villain_followed(story, scenario.villain, told)
    if was and story.persona and was != story.persona:
        if goal and goal.kind == "kills" and goal.piece == story.villain:
            goal = goal.of_kills(goal.kills, story.persona.full_name)
        scenario = _with_twists_renamed(scenario, was.full_name, story.persona.full_name)
    return replace(scenario, story=with_goal(story, goal).about(goal, foes))


def _with_twists_renamed(scenario: Scenario, old: str, new: str) -> Scenario:
    for note in scenario.twists:
        twist = note.twist and note.twist.but(omen=note.twist.omen.replace(old, new))
        text, say = note.text.replace(old, new), note.say.replace(old, new)
        scenario = with_note(scenario, note.but(text=text, say=say, twist=twist))
    return scenario


def _with_villain_followed(story: Story, villain: Piece | None, told: bool) -> Story:
    """The story of a villain who has been renamed or removed. What was `told` is not reworded."""
    if villain is None:
        return story.but(villain="", persona=story.persona if told else None)
    if story.persona and story.persona.full_name != villain.name and not told:
        return story.but(persona=story.persona.but(name=villain.name, title=""))
    return story


def _area_holding(id: str, scenario: Scenario) -> str | None:
    holdings = [(letter, room.finds) for letter, room in scenario.rooms.items()]
    holdings += [(piece.area, piece.loot) for piece in scenario.pieces.values()]
    return next((area for area, finds in holdings for find in finds if find.id == id), None)


def _followed(goal: Goal, scenario: Scenario) -> Goal | None:
    """The goal where its piece now is, or None if what it asks for is gone."""
    if goal.kind == "kills":
        kills = min(goal.kills, len(scenario.of_kind("monster")))
        leader = scenario.pieces.get(goal.piece)
        if kills != goal.kills or (goal.piece and leader is None):
            return goal.of_kills(kills, leader.name if leader else "") if kills else None
        return goal.but(room=leader.area) if leader else goal
    if goal.find:
        area = _area_holding(goal.find, scenario)
        if area is None:
            return None
        if not goal.piece:
            return goal.but(room=area)
    if goal.piece:
        piece = scenario.pieces.get(goal.piece)
        return goal.but(room=piece.area) if piece else None
    return goal if goal.room in scenario.rooms else None


def with_clues(board: Board, scenario: Scenario, roller: Roller) -> Scenario:
    """The scenario with a clue on each secret door of the only way, and on no other."""
    doors = {id: door.but(clue="") if door.clue else door for id, door in scenario.doors.items()}
    for number, (door, _) in enumerate(secrets_on_the_way(board, scenario), 1):
        clue = roller.table("heroquest.clues", f"{CLUE}/{number}")
        doors[door.id] = door.but(clue=clue.roll.text)
    return replace(scenario, doors=doors)


def rows_worded(tree: RollTree) -> dict[str, tuple[str, ...]]:
    """By table, the rows that gave a quest its story, its twists and its rooms' sentences."""
    rows: dict[str, tuple[str, ...]] = {}
    for address, roll in tree.rolls.items():
        is_worded = _is_sentence(address) or any(within(address, part) for part in _WORDED)
        if is_worded and roll.table and roll.how != "edited":
            rows[roll.table] = (*rows.get(roll.table, ()), roll.row.text)
    return rows


def scripted_rolls(script: Script, library: Library) -> dict[str, Roll]:
    """The theme that has the script's goal, and the script's words in place of the theme's."""
    theme = _theme_for(script, library[THEMES])
    motive = Row(text=script.motive, say=script.ending)
    rolls = [theme, _written(library[motives_for(script.goal)], MOTIVE_ADDRESS, motive)]
    words = {"title": script.title, "briefing": script.briefing}
    for phrase in theme.row.roll:
        table = library[parse_call(phrase).name]
        if table.each in words:
            row = TableRow(text=words[table.each]).as_rolled(table.each)
            rolls.append(_written(table, f"{THEME}/{table.segment}", row))
    return {roll.address: roll for roll in rolls}


def _theme_for(script: Script, themes: Table) -> Roll:
    for total, index in themes.index_by_total.items():
        row = themes.outcomes[index]
        if script.goal in row.gives.get("goal", ()):
            picked = _written(themes, THEME, row)
            return picked.but(total=total, how="picked", notation=themes.dice, origin=themes.origin)
    raise GmError(f"The story needs a row of {themes.id} whose `goal` is {script.goal}.")


def _written(table: Table, address: str, row: Row) -> Roll:
    return Roll(
        address=address,
        label=table.name,
        row=row,
        total=1,
        table=table.id,
        edition=table.edition,
        origin="added",
        how="edited",
        locked=True,
    )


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
        sights.append(Sight("occupants", slug(name), _so_many(count, name)))
    return sights


def _so_many(count: int, name: str) -> str:
    """Such as "an Orc" or "three Orcs", as it is read aloud."""
    if count == 1:
        return with_article(name)
    return f"{_HOW_MANY.get(count, 'a crowd of')} {plural(name)}"


def _prominence(monster: Piece) -> tuple[int, str]:
    dice = monster.stats.attack + monster.stats.defense if monster.stats else 0
    return -dice, monster.name


def _with_sentences(room: Room, sentences: Collection[Sentence]) -> Room:
    return room.but(say=" ".join(one.text for one in sentences), sentences=tuple(sentences))


class Describer:
    """Rolls the sentences below each room's theme, none of them twice in a quest.

    Furniture goes unmentioned, rather than in words that the campaign has lately heard.
    """

    def __init__(self, roller: Roller) -> None:
        self._roller = roller
        self._stored: dict[str, list[Roll]] = {}
        for address, roll in roller.rolls.items():
            if _is_sentence(address):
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
            address = f"{theme.address}/{sight.group}-{sight.key}"
            line = self._line(table, address, only_fresh=sight.group == "furniture")
            if line:
                groups.add(sight.group)
                yield Sentence(text=sentence(line.replace("{them}", sight.words)), about=sight.id)
        touch = "" if groups else self._line(_ANY_ROOM, f"{theme.address}/touch")
        if touch:
            yield Sentence(text=touch)

    def _line(self, id: str, address: str, only_fresh: bool = False) -> str:
        """The words at an address, or "" if there is no such table or all its rows are taken."""
        if address not in self._roller.rolls:
            table = self._roller.library.find(id)
            if table is None:
                return ""
            taken = self._used.union(self._roller.withheld.get(id, ()) if only_fresh else ())
            if all(row.text in taken or row.reroll for row in table.rows):
                return ""
        roll = self._roller.table(id, address, ban=self._ban).roll
        self._used.add(roll.row.text)
        return roll.text


def _theme_address(letter: str) -> str:
    return f"{room_address(letter)}/theme"


def _is_sentence(address: str) -> bool:
    return "/theme/" in address and parent(address) == _theme_address(area_of(address))


def still_true(scenario: Scenario, read: Collection[str]) -> Scenario:
    """An edited scenario whose sentences tell of what is there now, unless they were `read`."""
    for letter, room in scenario.rooms.items():
        if letter in read or not room.is_composed:
            continue
        true = tuple(_brought_up_to_date(room.sentences, _sights(scenario, letter)))
        if true != room.sentences:
            scenario = with_room(scenario, letter, _with_sentences(room, true))
    return scenario


def _brought_up_to_date(sentences: Sequence[Sentence], sights: list[Sight]) -> Iterator[Sentence]:
    """The sentences without those about what has gone, and with monsters counted again."""
    in_view = {(sight.group, sight.key): sight for sight in sights}
    for one in sentences:
        if not one.about:
            yield one
            continue
        was = Sight(*one.about.split(":", 2))
        if now := in_view.get((was.group, was.key)):
            text = one.text.replace(was.words, now.words)
            if one.text.startswith(sentence(was.words)):
                text = sentence(now.words + one.text[len(was.words) :])
            yield one.but(text=text, about=now.id)
