"""A whole setup in the kernel's terms, with the way back from its numbers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice
from threading import Lock
from typing import Any

import numpy as np

from gmscreen.base.errors import GmError
from gmscreen.compiling.records import set_fields
from gmscreen.heroes.items import Item, item_of
from gmscreen.heroes.sheet import Hero, hero_of
from gmscreen.maps.chart import Square
from gmscreen.quest.play.newcomers import as_fighter
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.state import Figure
from gmscreen.quest.play.usables import Usable, item_usable, powers_of, usables
from gmscreen.quest.play.winning import goal_in_reach
from gmscreen.quest.play.wounds import slain
from gmscreen.quest.playtest.cards import Cards
from gmscreen.quest.playtest.figures import write_figure
from gmscreen.quest.playtest.ground import Ground, refuse_over
from gmscreen.quest.playtest.kernel import layout
from gmscreen.quest.playtest.kernel.layout import FAR, HOME, NONE, SOLID, Draw, Status
from gmscreen.quest.playtest.kits import Kits
from gmscreen.quest.playtest.setup import Setup
from gmscreen.quest.playtest.twists import TwistWriter, pending_twists
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.changing import middle_of, monster_of
from gmscreen.quest.scenario.parts import Find, Piece
from gmscreen.quest.scenario.roles import doors_locked_by
from gmscreen.quest.scenario.story import Goal, GoalKind
from gmscreen.rolling.calls import parse_call
from gmscreen.rolling.rows import Row

_TRAIT_BITS = 62
_KITS_AHEAD = 24
"""Those of most quests. Any more are worked out when a play comes to them."""

_GOALS: dict[GoalKind, layout.Goal] = {
    "kills": layout.Goal.KILLS,
    "artifact": layout.Goal.TREASURE,
    "hoard": layout.Goal.TREASURE,
    "captive": layout.Goal.CAPTIVE,
    "archenemy": layout.Goal.MONSTER,
    "exit": layout.Goal.EXIT,
}


class Packed:
    """`array` holds one game that is ready to play. It is copied, and never played on itself.

    `figures` are the party, the allies still to be met, and the monsters; `kinds` are the monsters
    that can wander in or be summoned.
    """

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._quest = quest = setup.quest
        self.array = np.zeros(1, layout.GAME)
        self._game: Any = self.array[0]
        self.lock = Lock()
        self._traits: dict[str, int] = {}
        here = _party_square(quest)
        self.ground = Ground(self._game, quest, here)
        self._waiting_allies = {
            piece.id: piece
            for piece in quest.scenario.of_kind("ally")
            if piece.stats and piece.id not in quest.play.spent
        }
        self.party = [*quest.play.heroes, *map(self._as_hero, self._waiting_allies.values())]
        self.monsters = self._monsters()
        self.figures: list[Figure] = [*self.party, *self.monsters]
        refuse_over(len(self.party), layout.MAX_PARTY, "heroes and allies")
        refuse_over(len(self.monsters), layout.MAX_MONSTERS, "monsters")
        self.kinds = self._kinds()
        self.deck = setup.deck
        refuse_over(len(self.deck), layout.MAX_DECK, "treasure cards")
        self.twists = pending_twists(quest)
        finds = list(self._all_finds())
        held = [*self._usables_of(*self.figures, *self.kinds), *_usables_in(finds)]
        steps = (step for usable in held for step in usable.card.steps)
        self.kits = Kits(self.party, finds, filter(None, (step.gear_trait for step in steps)))
        carried = (item for hero in self.party for item in hero.inventory)
        held += powers_of(item.gear for item in (*finds, *carried) if item.gear)
        self.cards = Cards(self._game, held, self._trait, self.kits)
        self.caches = {area: self._caches(area) for area in quest.scenario.rooms}
        self._write_kinds()
        self._write_figures(here)
        self._write_kits()
        self._write_finds()
        self._write_deck()
        write_goal(self._game, quest, self.ground, self.figures)
        self._write_scope()
        self._write_twists()

    def _trait(self, name: str) -> int:
        """A trait as a bit. Past the last bit, it is no trait at all."""
        if name not in self._traits and len(self._traits) < _TRAIT_BITS:
            self._traits[name] = 1 << len(self._traits)
        return self._traits.get(name, 0)

    def _as_hero(self, ally: Piece) -> Hero:
        return hero_of(as_fighter(ally, self.setup.catalog), ally.id)

    def _monsters(self) -> list[Piece]:
        """The living, with those that have no square of their own last."""
        play = self._quest.play
        pieces = (*self._quest.scenario.of_kind("monster"), *play.arrivals)
        living = (piece for piece in pieces if piece.stats and play.body(piece))
        living = (piece for piece in living if piece.id not in play.spent)
        return sorted(living, key=lambda piece: (not piece.squares, piece.squares, piece.id))

    def _kinds(self) -> list[Piece]:
        catalog = self.setup.catalog
        wanderer = self._quest.scenario.wandering
        kinds = [wanderer] if wanderer and wanderer.stats else []
        self._game["wanderer"] = 0 if kinds else NONE
        summoned = {
            id
            for monster in (*self.monsters, *kinds)
            for spell in monster.spells
            for step in spell.steps
            for figures in step.figures
            for id in figures
        }
        for id in sorted(summoned & catalog.combatants.keys()):
            kinds.append(monster_of(catalog.combatants[id], _summoned_id(id), CORRIDOR, catalog))
        return kinds[: layout.MAX_KINDS]

    def _untaken(self, finds: Iterable[Find]) -> list[Find]:
        return [find for find in finds if find.id not in self._quest.play.taken]

    def _drawn_items(self, row: Row) -> list[Item]:
        names = (parse_call(phrase).name for phrases in row.gives.values() for phrase in phrases)
        return [item_of(card) for card in map(self.setup.catalog.card, names) if card]

    def _usables_of(self, *figures: Figure) -> list[Usable]:
        return [usable for figure in figures for usable in usables(self._quest, figure)]

    def _all_finds(self) -> Iterator[Item]:
        yield from (find.item for find in self._untaken(self._quest.scenario.finds))
        effects = (effect for note in self.twists if note.twist for effect in note.twist.effects)
        yield from (effect.item for effect in effects if effect.item)
        for row in {row.text: row for row in self.deck}.values():
            yield from self._drawn_items(row) * self.deck.count(row)

    def _caches(self, area: str) -> list[Piece]:
        """Those of a room that hold something, in the order in which the bots open them."""
        goal = self._quest.scenario.goal
        sought = goal.find if goal else None
        full = (cache for cache in self._quest.scenario.caches(area) if self._untaken(cache.loot))
        return sorted(full, key=lambda cache: all(find.id != sought for find in cache.loot))

    def _write_kits(self) -> None:
        """The party's own, and the nearest of those that they may come to."""
        count = len(self.party)
        self._game["first_figures"]["kit"][:count] = range(count)
        self._game["kits"][:count] = self._game["first_figures"][:count]
        self._game["kit_after"] = NONE
        for kit, _ in enumerate(islice(self.kits.sheets, _KITS_AHEAD)):
            for change in range(len(self.kits.changes)):
                self._write_kit_after(kit, change)

    def _write_kit_after(self, kit: int, change: int) -> None:
        known = len(self.kits.sheets)
        self._game["kit_after"][kit, change] = after = self.kits.after(kit, change)
        if after == known:
            record, sheet = self._game["kits"][after], self.kits.sheets[after]
            write_figure(record, sheet, self._quest, self.cards, self._trait)

    def supply_kit(self, copy: Any) -> None:
        """Work out the kit that a copy of the game wants, and give it all that are known."""
        with self.lock:
            self._write_kit_after(int(copy["wanted_kit"]), int(copy["wanted_change"]))
            for field in ("kits", "kit_after"):
                known = self._game[field][: len(self.kits.sheets)].view(np.uint8)
                copy[field][: len(self.kits.sheets)].view(np.uint8)[:] = known

    def _write_kinds(self) -> None:
        numbers = {kind.id: number for number, kind in enumerate(self.kinds)}
        for number, kind in enumerate(self.kinds):
            write_figure(self._game["kinds"][number], kind, self._quest, self.cards, self._trait)
        self._game["summons"] = NONE
        for card, usable in enumerate(self.cards.usables):
            for step in usable.card.steps:
                for face, figures in enumerate(step.figures):
                    kinds = [numbers[id] for id in map(_summoned_id, figures) if id in numbers]
                    self._game["summons"][card, face, : len(kinds)] = kinds

    def _write_figures(self, here: Square) -> None:
        quest = self._quest
        records = self._game["first_figures"]
        self._game["party_count"] = len(self.party)
        self._game["first_play"]["figure_count"] = len(self.figures)
        for number, figure in enumerate(self.figures):
            write_figure(records[number], figure, quest, self.cards, self._trait)
            records[number]["number"] = number
        for record, monster in zip(records[len(self.party) :], self.monsters, strict=False):
            haul = self._game["loot"][record["number"]]
            self.cards.write_haul(haul, (find.item for find in self._untaken(monster.loot)))
            self._place_piece(record, monster, layout.MONSTER)
        for record, hero in zip(records, self.party, strict=False):
            piece = self._waiting_allies.get(hero.id)
            record["is_ally"] = piece is not None or hero.id in self.setup.allies
            searched = (area for area, who in quest.play.searched if who == hero.id)
            record["looted"] = self.ground.zones_in(searched)
            if piece:
                record["body"] = max(1, hero.body - piece.wounds)
                self._place_piece(record, piece, layout.BOUND)
        self._place_heroes(here)

    def _place_piece(self, record: Any, piece: Piece, flag: int) -> None:
        """A figure that has not been seen is put down by the kernel, when it is."""
        square = piece.squares[0] if piece.squares else middle_of(self._quest.board, piece.area)
        record["cell"] = record["home"] = self.ground.cell(square)
        if self.ground.has(square, layout.UNSEEN):
            return
        free = self.ground.nearest_free(square)
        if free:
            self._stand(record, free, flag)

    def _stand(self, record: Any, square: Square, flag: int) -> None:
        cell = self.ground.cell(square)
        self.ground.flag([square], flag)
        if flag == layout.BOUND:
            set_fields(record, cell=cell, status=Status.BOUND)
            self._game["first_play"]["bound_count"] += 1
        else:
            set_fields(record, cell=cell, status=Status.UP)
            self.ground.cells["crowd"][cell] += 1

    def _place_heroes(self, here: Square) -> None:
        """They share the stairs or, once in play, stand around the last place revealed."""
        play, start = self._quest.play, self._quest.scenario.start
        taken = layout.MONSTER | layout.BOUND | layout.SOLID | layout.UNSEEN
        stairs = () if play.started or start is None else start.squares
        seats = cycle([square for square in stairs if not self.ground.has(square, taken)])
        records = self._game["first_figures"][: len(play.heroes)]
        for record in sorted(records, key=lambda record: record["hangs_back"]):
            record["status"] = Status.DEAD
            if record["body"]:
                square = next(seats, None) or self.ground.nearest_free(here)
                if square is None and self.setup.only_room:
                    square = here  # With no room to queue, they share the square at the door.
                if square is None:
                    raise GmError("The heroes have no room to stand where they start.")
                self._stand(record, square, layout.HERO)

    def _write_finds(self) -> None:
        """A room that still holds something counts as not searched.

        As at the table, a room's first search draws no card if a note says what it comes to.
        """
        quest = self._quest
        stocked = set()
        count = 0
        for record, zone in zip(self._game["zones"], self.ground.zones, strict=False):
            hauls = self._hauls(zone.area) if zone.area != CORRIDOR else []
            set_fields(record, first_cache=count, cache_count=len(hauls))
            refuse_over(count + len(hauls), layout.MAX_CACHES, "chests with something in them")
            for haul in hauls:
                stocked.add(zone.area)
                self.cards.write_haul(self._game["caches"][count], (find.item for find in haul))
                count += 1
        searched = {area for area, _ in quest.play.searched}
        notes = (note for note in quest.scenario.notes.values() if note.is_for_a_search)
        noted = {quest.board.area[square] for note in notes for square in note.squares}
        set_fields(
            self._game["first_play"],
            noted=self.ground.zones_in(noted),
            searched=self.ground.zones_in(searched),
            looted=self.ground.zones_in(searched - stocked),
        )

    def _hauls(self, room: str) -> list[list[Find]]:
        """What each search of a room finds: one chest, and the first time what lies loose."""
        loose = self._untaken(self._quest.scenario.rooms[room].finds)
        first, *others = [self._untaken(cache.loot) for cache in self.caches[room]] or [[]]
        return [loose + first, *others] if loose or first else []

    def _write_deck(self) -> None:
        for number, row in enumerate(self.deck):
            set_fields(self._game["treasures"][number], returns=row.returns, **self._draw(row))
        first = self._game["first_play"]
        first["deck"] = range(layout.MAX_DECK)
        first["deck_count"] = len(self.deck)

    def _draw(self, row: Row) -> dict[str, int]:
        if "arrival" in row.gives:
            return {"draw": Draw.WANDERER}
        if "damage" in row.gives:
            return {"draw": Draw.DAMAGE, "value": len(row.gives["damage"])}
        for number in map(self.cards.find_number, self._drawn_items(row)):
            if number is not None:
                return {"draw": Draw.CARD, "value": number}
        return {"draw": Draw.NOTHING}

    def _write_scope(self) -> None:
        """A play takes in all the rooms and the way home, or else one room."""
        game = self._game
        first = game["first_play"]
        rooms = self.ground.zones_in(self._quest.scenario.rooms)
        set_fields(game, rooms=rooms, returns=True, first_with=FAR, first_death=FAR)
        play = self._quest.play
        set_fields(first, threat_stale=True, clock=play.round, has_started=play.started)
        if self.setup.only_room:
            room = self.ground.zones_in([self.setup.only_room])
            set_fields(game, rooms=room, returns=False, corner_count=0)
            set_fields(first, traps_sought=~room, doors_sought=~room, goal_met=False)

    def _write_twists(self) -> None:
        numbers = {figure.id: number for number, figure in enumerate(self.figures)}
        quest = self._quest
        writer = TwistWriter(self._game, quest, self.ground, self.cards, numbers)
        for number, note in enumerate(self.twists):
            writer.write(number, note)
            for id in doors_locked_by(quest.board, quest.scenario, note, quest.play.revealed):
                self.ground.lock(id, number)


def _party_square(quest: Quest) -> Square:
    """The last place revealed or, before play, the stairs."""
    if quest.play.here:
        return quest.play.here
    start = quest.scenario.start
    if start is None or not start.squares:
        raise GmError("The quest has no stairs, so the heroes have nowhere to start.")
    return start.squares[0]


def _summoned_id(template: str) -> str:
    return f"summoned {template}"


def _usables_in(items: Iterable[Item]) -> list[Usable]:
    return [usable for usable in map(item_usable, items) if usable]


def write_goal(game: Any, quest: Quest, ground: Ground, figures: Sequence[Figure]) -> None:
    """Write what the heroes are after, and where they leave: at any way out, or the goal's."""
    scenario = quest.scenario
    goal = scenario.goal
    is_met = quest.play.won or goal_in_reach(quest)
    set_fields(game["first_play"], kills=len(slain(quest)), goal_met=is_met)
    if goal is None:
        game["goal"] = layout.Goal.EXPLORE
    else:
        set_fields(game, goal=_GOALS[goal.kind], goal_kills=goal.kills)
        _mark_figures(game, goal, figures)
        _mark_treasure(game, goal, quest, ground)
    if goal and goal.kind == "exit" and goal.piece in scenario.pieces:
        _write_homes(game, ground, [scenario.pieces[goal.piece]])
        _mark_homes(game, ground)
    else:
        _write_homes(game, ground, scenario.of_kind("stairs", "exit"))


def _mark_figures(game: Any, goal: Goal, figures: Sequence[Figure]) -> None:
    """Flag whoever is the goal, or carries it."""
    for record, figure in zip(game["first_figures"], figures, strict=False):
        loot = figure.loot if isinstance(figure, Piece) else ()
        carries_it = any(find.id == goal.find for find in loot)
        is_sought = figure.id == goal.piece and goal.kind in ("archenemy", "captive", "kills")
        if carries_it or is_sought:
            set_fields(record, is_goal=True, hangs_back=record["is_hero"])


def _mark_treasure(game: Any, goal: Goal, quest: Quest, ground: Ground) -> None:
    """Flag the zones in which a search finds the goal."""
    for record, zone in zip(game["zones"], ground.zones, strict=False):
        left = {find.id for find in quest.scenario.treasure_in(zone.area)} - quest.play.taken
        is_hoard = goal.kind == "hoard" and zone.area == goal.room
        record["holds_goal"] = bool(left) if is_hoard else goal.find in left


def _write_homes(game: Any, ground: Ground, ways_out: Sequence[Piece]) -> None:
    squares = [
        square
        for piece in ways_out
        for square in piece.squares or ground.board.squares[piece.area]
        if not ground.has(square, SOLID)
    ]
    cells = sorted(set(map(ground.cell, squares)))
    ground.flag(squares, HOME)
    game["homes"][: len(cells)] = cells
    game["home_count"] = len(cells)


def _mark_homes(game: Any, ground: Ground) -> None:
    """The goal is met when the way out is seen, which may be from the start."""
    homes = game["homes"][: game["home_count"]]
    zones = int(np.bitwise_or.reduce(ground.cells["zones"][homes]))
    for number in range(len(ground.zones)):
        game["zones"][number]["holds_goal"] = zones >> number & 1
    if zones & int(game["first_play"]["seen"]):
        game["first_play"]["goal_met"] = True
