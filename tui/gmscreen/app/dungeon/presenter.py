"""A dungeon in the terms of the tab's panes and dialogs."""

from collections.abc import Collection, Mapping

from gmscreen.app.adventure.presenter import Opening, Presenter, Selection
from gmscreen.app.dialogs.reader import Reader
from gmscreen.app.dialogs.tracker import Tracked
from gmscreen.app.play.figure_rows import FigureRow
from gmscreen.app.runner import ActionRunner
from gmscreen.app.widgets.spans import Par, Spans, aloud, fact, keyed, par
from gmscreen.base.errors import GmError
from gmscreen.base.words import counted, listed, tallied
from gmscreen.dungeon import foes, scores
from gmscreen.dungeon.doorways import door_numbers
from gmscreen.dungeon.floor_plan import chart_of, positions, told
from gmscreen.dungeon.pieces import Group, Treasure
from gmscreen.dungeon.play import monster_profiles, phases, rules, warrior_attacks
from gmscreen.dungeon.play.dungeon_effects import MEANINGS
from gmscreen.dungeon.play.kit import box_party
from gmscreen.dungeon.play.monster_attacks import protection_of
from gmscreen.dungeon.play.monster_profiles import trait_facts
from gmscreen.dungeon.play.spoils import next_finder
from gmscreen.dungeon.play.turn_steps import step_words
from gmscreen.dungeon.play.warrior_sheets import profile_words, states_of
from gmscreen.dungeon.play.warriors import Warrior, alive
from gmscreen.dungeon.state import (
    POWER,
    SPOILS,
    TILES,
    Dungeon,
    DungeonDeed,
    Monster,
    tile_address,
    tile_of,
)
from gmscreen.dungeon.tile_key import (
    brief,
    door_name,
    encounter_facts,
    hit_facts,
    profile_line,
    stand_in_facts,
    tile_facts,
)
from gmscreen.maps.chart import Spot, Square, squares_of
from gmscreen.maps.lettering import HERO_KEYS
from gmscreen.rolling.tree import Roll, parent, source_of, top_of


def dungeon_of(runner: ActionRunner) -> Dungeon:
    """The dungeon as it stands now, which is not always as it stood before a question."""
    dungeon = runner.state.dungeon
    if dungeon is None:
        raise GmError("There is no dungeon yet. Press space.")
    return dungeon


def _encounter_address(address: str) -> str:
    return top_of(address, 3)


class DungeonPresenter(Presenter):
    """A dungeon that is being explored."""

    def __init__(self, dungeon: Dungeon) -> None:
        self.dungeon = dungeon
        self.tree = dungeon.tree
        self.number = dungeon.begun.number
        self.mode = "playing"
        self.chart = chart_of(dungeon, keyed=True)
        self.figures = [*warrior_rows(dungeon), *monster_rows(dungeon)]
        numbers = door_numbers(dungeon)
        doors = ((id, dungeon.doors[id]) for id in dungeon.closed_doors)
        self.openings = [
            Opening(id, door.doorway.edges[0], door_name(door), str(numbers[id]))
            for id, door in doors
        ]

    def status(self) -> Spans:
        dungeon = self.dungeon
        spans = [(f" {dungeon.title}  ", "title")]
        gold = (f"{scores.gold(dungeon)} gold  ", "treasure")
        found = ("★ Objective found  ", "goal")
        ending = scores.outcome(dungeon)
        if ending:
            hint = "N: the next." if dungeon.ending else "! ends it."
            return [*spans, gold, (f"{ending} {hint}", "goal")]
        if dungeon.turn_number:
            spans.append((f"Turn {dungeon.turn_number}  ", "strong"))
            spans.append((f"Power {phases.power_left(dungeon)}  ", "team1"))
        keeps_score = dungeon.way != "reveal"
        if keeps_score and dungeon.living and dungeon.warriors:
            step = [("⏎ ", "key"), (f"{step_words(dungeon)}  ", "")]
            return [*spans, *step, found if dungeon.objective else gold]
        if keeps_score:
            spans.append((f"{phases.phase(dungeon)}  ", ""))
        if dungeon.objective:
            return [*spans, found, gold]
        return [*spans, gold, (counted(len(dungeon.tiles), "tile"), "muted")]

    def tale(self) -> list[Par]:
        dungeon = self.dungeon
        if not dungeon.story:
            return [keyed(("space", "opens the entrance door"), ("i", "the warriors"))]
        (latest,) = dungeon.story.last(1)
        tellings = told(dungeon, dungeon.latest)
        text, say = " ".join(telling.text for telling in tellings), tellings[-1].say
        news = [par(text, "strong"), *self._warnings(), *self._stand_ins(latest)]
        return [*news, *aloud(say)]

    def _stand_ins(self, latest: str | DungeonDeed) -> list[Par]:
        """What to put on the table, when monsters have just arrived."""
        encounter = self.dungeon.encounters.get(latest) if isinstance(latest, str) else None
        if encounter is None or not encounter.groups:
            return []
        return [fact(*line) for line in stand_in_facts(self.dungeon, encounter.tile)]

    def _warnings(self) -> list[Par]:
        """The most pressing thing that the GM might overlook, if there is one."""
        dungeon = self.dungeon
        if foes.ambushers(dungeon):
            return [Par([("Ambush! ", "flag"), *keyed((".", "rolls their attacks")).spans])]
        down = listed(one.name for one in alive(dungeon.warriors) if not one.left)
        if down:
            warning = (f"To be healed this turn, or die: {down}.  ", "bad")
            return [Par([warning, *keyed(("c", "casts or uses")).spans])]
        newest = len(dungeon.tiles)
        has_just_moved_on = dungeon.story.last(1) == [tile_address(newest)]
        left_behind = [tile for tile in dungeon.living if tile != newest]
        if left_behind and has_just_moved_on:
            return [par(f"Monsters still stand on tile {max(left_behind)}.", "flag")]
        finder = next_finder(dungeon)
        has_treasure = any(isinstance(one, Treasure) for one in scores.unsettled(dungeon, newest))
        if finder and has_treasure and not dungeon.living:
            return [keyed(("s", f"offers the treasure: {finder.name} is next"))]
        return []

    def listed_rolls(self) -> Mapping[str, Roll]:
        """Of the Power Phases, only the latest and those whose event is still to be dealt with."""
        dungeon = self.dungeon
        if dungeon.turn_number <= 1:
            return self.tree.rolls
        current = {f"{POWER}/{dungeon.turn_number}"}
        for address, encounter in dungeon.encounters.items():
            if address in dungeon.tiles:
                continue
            if encounter.unread or any(monster.left for monster in dungeon.figures(encounter)):
                current.add(address)
        return {
            address: roll
            for address, roll in self.tree.rolls.items()
            if not address.startswith(POWER) or _encounter_address(address) in current
        }

    def heading(self, section: str) -> Spans:
        encounter = self.dungeon.encounters.get(section)
        if encounter is None:
            return [("Treasure won" if section == SPOILS else "Power Phase", "strong")]
        title = f"{encounter.tile} {encounter.title}"
        return [(title, "strong"), (f"  {brief(encounter)}", "muted")]

    def tile_for(self, selection: Selection) -> int:
        """The tile that a selection is on, else the newest."""
        encounter = self.dungeon.encounters.get(_encounter_address(selection.address))
        return encounter.tile if encounter else len(self.dungeon.tiles)

    def selection_for(self, focus: str) -> Selection:
        door = self.dungeon.doors.get(focus)
        if door:
            return Selection(tile_address(door.tile), focus)
        if focus in self.dungeon.warriors:
            return Selection(tile_address(foes.fight_tile(self.dungeon)), focus)
        if focus in self.dungeon.monsters:
            return Selection(source_of(focus), focus)
        place = _encounter_address(source_of(focus))
        if parent(place) in (TILES, POWER) and place not in self.dungeon.encounters:  # Undone.
            return Selection(tile_address(foes.fight_tile(self.dungeon)))
        return Selection(source_of(focus))

    def selection_at(self, spot: Spot) -> Selection | None:
        squares = squares_of(spot)
        if len(squares) == 1:
            monster = positions(self.dungeon).get(squares[0])
            if monster:
                return self.selection_for(monster.id)
        for id in self.dungeon.closed_doors:
            edges = self.dungeon.doors[id].doorway.edges
            if any(set(squares) <= set(edge) for edge in edges):
                return self.selection_for(id)
        area = self.chart.floor.get(squares[0]) or self.chart.floor.get(squares[-1])
        tile = int(area.name) if area else 0
        return Selection(tile_address(tile)) if tile else None

    def highlight(self, selection: Selection) -> tuple[Collection[Spot], Collection[Square]]:
        outline = frozenset(self.dungeon.squares_of(self.tile_for(selection)))
        if selection.thing not in self.dungeon.monsters:
            return (), outline
        placed = positions(self.dungeon)
        lit = [square for square, monster in placed.items() if monster.id == selection.thing]
        return lit, outline

    def detail(self, selection: Selection) -> list[Par]:
        dungeon = self.dungeon
        if selection.thing in dungeon.doors:
            title = par(door_name(dungeon.doors[selection.thing]), "title")
            return [title, keyed(("space", "or a click opens it"), ("m", "move it first"))]
        if selection.thing in dungeon.monsters:
            return self._monster_detail(selection.thing)
        if selection.thing in dungeon.warriors:
            return self._warrior_detail(dungeon.warriors[selection.thing])
        if selection.address in dungeon.encounters:
            return [*self._encounter_detail(selection.address), *self._monsters_dice()]
        if selection.address == POWER:
            return [par("Press w to roll the next one.", "muted")]
        return []

    def _monsters_dice(self) -> list[Par]:
        """Each monster's dice, if their attacks were the last thing to happen."""
        deeds = [entry for entry in self.dungeon.story.last(1) if isinstance(entry, DungeonDeed)]
        return [Par([(line, "muted")], hang=2) for deed in deeds for line in deed.details.values()]

    def _monster_detail(self, id: str) -> list[Par]:
        monster = self.dungeon.monsters[id]
        group = monster.group
        warriors = alive(self.dungeon.warriors)
        return [
            par(foes.numbered_name(monster), "title"),
            par(profile_line(group, with_traits=False)),
            *_explained(group),
            *(fact(*line) for line in hit_facts(group, warriors, self.dungeon.turn)),
        ]

    def _warrior_detail(self, warrior: Warrior) -> list[Par]:
        title = [(warrior.name, "title"), (f"  Level {warrior.level}  ", "")]
        lines = [Par([*title, (f"{warrior.gold} gold", "treasure")]), par(profile_words(warrior))]
        for condition in self.dungeon.turn.shown(warrior.id):
            lines.append(fact(str(condition), MEANINGS[condition.state]))
        if warrior.items:
            lines.append(fact("Carries", listed(tallied(item.name for item in warrior.items))))
        if warrior.spells:
            spells = listed(spell.name for spell in warrior.spells)
            lines.append(fact("Spells", f"{spells}; {warrior.reserve} spare Power"))
        return [*lines, keyed(("enter", "actions"), ("i", "sheet"))]

    def _encounter_detail(self, address: str) -> list[Par]:
        """What is on a tile, or what a Power Phase brought."""
        encounter = self.dungeon.encounters[address]
        tile = tile_of(address)
        if not tile:
            facts = [fact(*line) for line in encounter_facts(self.dungeon, encounter)]
            return [par(encounter.title, "title"), *facts] if facts else []
        is_fought_on = tile == foes.fight_tile(self.dungeon)
        is_listed = is_fought_on and self.dungeon.way != "reveal" and bool(self.dungeon.warriors)
        facts = [fact(*line) for line in tile_facts(self.dungeon, tile, is_listed)]
        if not facts:
            facts = [par("Nothing here.", "muted")]
        if is_fought_on:
            kinds = foes.kinds_in_the_fight(self.dungeon)
            facts[:0] = [line for group in kinds for line in _explained(group, len(kinds) > 1)]
        keys = [("enter", "actions")]
        if encounter.unread or encounter.built:
            keys.append(("e", "type what the book says"))
        return [par(f"Tile {tile}. {encounter.title}", "title"), *facts, keyed(*keys)]


def _explained(group: Group, named: bool = False) -> list[Par]:
    """A line for each of a group's traits."""
    whose = f"{group.name}, " if named else ""
    return [
        Par([(f"{whose}{trait}: ", "flag"), (text, "muted")], hang=2)
        for trait, text in trait_facts(group)
    ]


def warrior_rows(dungeon: Dungeon) -> list[FigureRow]:
    """The warriors. T is Toughness with armour."""
    turn = dungeon.turn
    return [
        FigureRow(
            id=warrior.id,
            key=key,
            name=warrior.name,
            friendly=True,
            left=warrior.left,
            full=warrior.wounds,
            dice=f"WS{warrior.skill} T{protection_of(warrior, turn)}",
            conditions=states_of(warrior, turn),
            acted=bool(dungeon.living) and not warrior_attacks.attacks_left(warrior, turn),
        )
        for warrior, key in zip(dungeon.warriors.values(), HERO_KEYS, strict=False)
    ]


def monster_rows(dungeon: Dungeon) -> list[FigureRow]:
    """The monsters in the fight. T is all that is taken off a blow."""
    keys = foes.keys(dungeon)
    placed = len(foes.on_the_tile(dungeon))
    rows = []
    for place, monster in enumerate(foes.in_the_fight(dungeon)):
        group = monster.group
        skill = group.stat("WS", 0)
        dice = f"WS{skill} T{monster_profiles.protection(group)}" if skill else ""
        row = FigureRow(
            id=monster.id,
            key=keys.get(monster.id, ""),
            name=foes.numbered_name(monster),
            friendly=False,
            left=monster.left,
            full=group.wounds,
            dice=dice if place < placed else "waits",
            conditions=tuple(condition.word for condition in dungeon.turn.shown(monster.id)),
        )
        rows.append(row)
    return rows


def tracked(dungeon: Dungeon, tile: int) -> list[Tracked]:
    """The monsters' lines in the tracker, with the warriors on a tile, and then the warriors'."""
    monsters = [_tracked(monster) for monster in foes.most_pressing_first(dungeon, tile)]
    warriors = [
        Tracked(one.id, one.name, one.left, one.wounds) for one in dungeon.warriors.values()
    ]
    return [*monsters, *warriors]


def _tracked(monster: Monster) -> Tracked:
    group = monster.group
    aside = f"tile {monster.tile}"
    toughness = group.stat("T", 0)
    if toughness:
        aside = f"T{toughness}+{group.stat('Armour', 0)} · {aside}"
    return Tracked(monster.id, foes.numbered_name(monster), monster.left, group.wounds, aside)


def to_hit_sheet(dungeon: Dungeon) -> Reader:
    """The to-hit table, and the numbers for the monsters in the fight."""
    skills = range(1, rules.MAX_SKILL + 1)
    heading = "    " + "".join(f"{skill:>4}" for skill in skills)
    lines = [
        par("Attacker's Weapon Skill down the side, defender's along the top.", "muted"),
        Par([(heading, "key")], wrap=False),
    ]
    for attacker in skills:
        row = "".join(f"{rules.to_hit(attacker, defender):>3}+" for defender in skills)
        lines.append(Par([(f"{attacker:>4}", "key"), (row, "")], wrap=False))
    return Reader("To hit", [*lines, par(), *hit_numbers(dungeon)])


def hit_numbers(dungeon: Dungeon) -> list[Par]:
    """The to-hit numbers between each kind of monster in the fight and each warrior."""
    warriors = alive(dungeon.warriors or box_party(dungeon.begun.seed))
    lines = []
    for group in foes.kinds_in_the_fight(dungeon):
        lines.append(par(group.name, "title"))
        lines += [fact(*line) for line in hit_facts(group, warriors, dungeon.turn)]
    return lines


def summary_sheet(dungeon: Dungeon) -> Reader:
    """How the dungeon has gone."""
    lines = [fact(*line) for line in scores.summary(dungeon)]
    for warrior in dungeon.warriors.values():
        things = listed(tallied(item.name for item in warrior.items))
        fate = "dead" if warrior.dead else f"{warrior.gold} gold; {things}"
        lines.append(fact(warrior.name, fate))
    if dungeon.ending:
        onward = keyed(("esc 6", "shop and train"), ("esc N", "the next dungeon"))
        lines = [*aloud(dungeon.ending), par(), *lines, par(), onward]
    return Reader(dungeon.title, lines)
