"""From what the tables give to pieces and finds, with their stats and cards from the packs."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from gmscreen.base.errors import GmError, suggest
from gmscreen.base.words import slug
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.effects import MAX_STAT
from gmscreen.catalog.entries import Ability
from gmscreen.catalog.fighter import fighter_of
from gmscreen.heroes.finds import FindReader, Found
from gmscreen.heroes.items import Item, item_of
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.parts import Find, Piece
from gmscreen.quest.scenario.traps import known_traps, trap_called
from gmscreen.rolling.calls import parse_call
from gmscreen.rolling.rows import Row
from gmscreen.rolling.tree import RolledThing, parent, within

MAX_FIGURES = 60
_STATS = {"Attack": "attack", "Defend": "defense"}
_PIECES = ("monster", "archenemy", "ally", "trap")
_FINDS = ("gold", "treasure", "equipment", "artifact", "spell")
_SUITS_BY_FAMILY = {
    "weapon": "weapon",
    "armor": "armour",
    "potion": "potion",
    "artifact": "artifact",
}
_SUITS_BY_BOTTLE = {"Potion": "potion", "Oil": "potion"}


@dataclass
class Contents:
    """What is to be placed or found in one area."""

    area: str
    pieces: list[Piece] = field(default_factory=list)
    finds: list[Find] = field(default_factory=list)
    artifacts: list[Find] = field(default_factory=list)
    borne_artifacts: set[str] = field(default_factory=set)
    treasure: list[Find] = field(default_factory=list)
    _suits: set[str] = field(default_factory=set)

    def add(self, things: Sequence[RolledThing], catalog: Catalog) -> None:
        """Take in what one roll gives. Cards rolled below an ally or an archenemy are theirs."""
        owners = [thing.source for thing in things if thing.kind in ("ally", "archenemy")]
        numbers = Counter[str]()
        for thing in things:
            is_owned = any(within(thing.source, owner) for owner in owners)
            if thing.kind in _PIECES:
                self._add_pieces(thing, things, numbers, catalog)
            elif thing.kind in _FINDS and not is_owned:
                self._add_finds(thing, things, catalog)
            elif thing.kind == "artifact":
                self.borne_artifacts.update(find.id for find in finds_for(thing, catalog))

    def _add_pieces(
        self,
        thing: RolledThing,
        things: Sequence[RolledThing],
        numbers: Counter[str],
        catalog: Catalog,
    ) -> None:
        if len(self.pieces) + thing.number > MAX_FIGURES:
            raise GmError(
                f"One room, or the corridors, can hold at most {MAX_FIGURES} figures and traps."
            )
        stem = f"{thing.source}#{slug(thing.name)}"
        for _ in range(thing.number):
            numbers[stem] += 1
            id = f"{stem}-{numbers[stem]}"
            self.pieces.append(piece_for(thing, things, id, self.area, catalog))

    def _add_finds(
        self, thing: RolledThing, things: Sequence[RolledThing], catalog: Catalog
    ) -> None:
        if thing.kind == "spell":
            finds = [self._spell_found(item_for(thing.name, catalog), thing, things)] * thing.number
        else:
            finds = finds_for(thing, catalog)
        self.finds += finds
        if len(self.finds) > MAX_FIGURES:
            raise GmError(f"One room can hold at most {MAX_FIGURES} things to find.")
        self._suits.update(_SUITS_BY_FAMILY.get(find.item.family, "") for find in finds)
        unlike = {find.id: find for find in finds}.values()
        if thing.kind == "artifact":
            self.artifacts += unlike
        elif thing.kind in ("gold", "treasure"):
            self.treasure += unlike

    def _spell_found(self, spell: Item, thing: RolledThing, things: Iterable[RolledThing]) -> Find:
        """A spell as a scroll, or in the bottled form that its card names."""
        roll = parent(thing.source)
        beside = {other.kind: other.name for other in things if within(other.source, roll)}
        if beside.get("form") == "bottled":
            bottle = beside.get("bottled", "Potion")
            self._suits.add(_SUITS_BY_BOTTLE.get(bottle, ""))
            about = f"{spell.about} One use, by anyone."
            item = spell.but(name=f"{bottle} of {spell.name}", about=about, form="bottled")
        else:
            self._suits.add("scroll")
            about = f"{spell.about} One use, by the Wizard or the Elf."
            item = spell.but(name=f"Scroll of {spell.name}", about=about, form="scroll")
        return _find(item, thing)

    @property
    def monsters(self) -> list[Piece]:
        """Its monsters, archenemies included."""
        return [piece for piece in self.pieces if piece.kind == "monster"]

    @property
    def perils(self) -> list[Piece]:
        """Its monsters and traps."""
        return [piece for piece in self.pieces if piece.kind in ("monster", "trap")]

    def traits(self) -> set[str]:
        """The words that room themes use for what suits them."""
        traits = self._suits | {piece.kind for piece in self.pieces if piece.kind != "monster"}
        if self.monsters:
            traits.add("enemy")
        if self.treasure:
            traits.add("treasure")
        return traits


def piece_for(
    thing: RolledThing, things: Iterable[RolledThing], id: str, area: str, catalog: Catalog
) -> Piece:
    """One figure or trap, not yet on any square.

    A monster has its pack's skills and gear. An archenemy has that gear, and what is rolled below
    it; an ally has only what is rolled.
    """
    if thing.kind == "trap":
        trap = trap_called(thing.name)
        piece = Piece(id=id, kind="trap", name=trap.name, area=area, source=thing.source, trap=trap)
        return in_area(piece, area)
    figure = catalog.find_figure(thing.name)
    name = figure.name if figure else thing.name
    piece = Piece(
        id=id,
        kind="ally" if thing.kind == "ally" else "monster",
        name=name,
        area=area,
        source=thing.source,
        figure=name,
        template=figure.id if figure else "",
        stats=figure.stats if figure else None,
        traits=figure.nature if figure else (),
        boss=thing.kind == "archenemy",
    )
    if figure and figure.default_equipment and piece.kind == "monster":
        piece = piece.but(gear=fighter_of(figure, catalog).equipment)
    if thing.kind == "monster":
        if figure and (figure.default_skills or figure.default_skill_groups):
            return piece.but(spells=fighter_of(figure, catalog).skills)
        return piece
    for extra in things:
        if within(extra.source, thing.source):
            piece = _equipped(piece, extra, catalog)
        if len(piece.loot) + len(piece.spells) > MAX_FIGURES:
            raise GmError(f"One figure can carry at most {MAX_FIGURES} spells and things.")
    return piece


def in_area(piece: Piece, area: str) -> Piece:
    """The piece in another area. Corridors have no chests, so some traps change there."""
    if area == CORRIDOR and piece.trap and piece.trap.in_corridor:
        trap = known_traps()[piece.trap.in_corridor]
        return piece.but(area=area, name=trap.name, trap=trap)
    return piece if piece.area == area else piece.but(area=area)


def _equipped(piece: Piece, thing: RolledThing, catalog: Catalog) -> Piece:
    match thing.kind:
        case "figure":
            return piece.but(figure=thing.name)
        case "spell":
            return piece.but(spells=(*piece.spells, spell_called(thing.name, catalog)))
        case "school":
            school = (catalog.skills[id] for id in catalog.schools.get(thing.name, ()))
            return piece.but(spells=(*piece.spells, *school))
        case "stat" if piece.stats and thing.name == "Body":
            return piece.but(wounds=max(0, piece.stats.body - thing.number))
        case "stat" if piece.stats and thing.name in _STATS:
            if thing.number > MAX_STAT:
                raise GmError(f"{piece.name} can have at most {MAX_STAT} {thing.name}.")
            stats = piece.stats.but(**{_STATS[thing.name]: thing.number})
            return piece.but(stats=stats, gear=(), note="no equipment")
        case kind if kind in _FINDS:
            return piece.but(loot=(*piece.loot, *finds_for(thing, catalog)))
    return piece


def spell_called(name: str, catalog: Catalog) -> Ability:
    """The spell with this id or name. One that is in no pack is the GM's to settle."""
    card = catalog.card(name)
    if isinstance(card, Ability):
        return card
    return Ability(id=name, name=name, effects=())


def item_for(name: str, catalog: Catalog) -> Item:
    """The item with this id or name, with its card if the packs have one."""
    card = catalog.card(name)
    return item_of(card) if card else Item(name=name)


def finds_for(thing: RolledThing, catalog: Catalog) -> list[Find]:
    """A rolled thing as what there is to find. Of the kind gold, "35 Gem" is a gem worth 35."""
    reader = FindReader() if thing.kind == "gold" else FindReader(catalog)
    finds = reader.several(thing.number, thing.name)
    if thing.kind == "gold" and not any(found.gold for found in finds):
        finds = [Found(Item(name=thing.name), thing.number)] if thing.number else []
    return [_find(found.item, thing).but(gold=found.gold) for found in finds]


def doubts_in(rows: Iterable[Row], catalog: Catalog) -> Iterator[str]:
    """What is in doubt about the finds and spells that some rows of a table give."""
    reader = FindReader(catalog)
    for row in rows:
        for kind in ("treasure", "equipment", "artifact", "give", "item_each"):
            for call in map(parse_call, row.gives.get(kind, ())):
                try:
                    finds = reader.several(max(call.number, 1), call.name)
                    yield from (found.doubt for found in finds if found.doubt)
                except GmError as error:
                    yield f'"{call.name}": {error}'
        for call in map(parse_call, row.gives.get("spell", ())):
            near = suggest(call.name, (skill.name for skill in catalog.skills.values()))
            if near and not catalog.card(call.name):
                yield f"No pack has a spell called {call.name}.{near}"


def _find(item: Item, thing: RolledThing) -> Find:
    return Find(id=f"{thing.source}#{item.name}", item=item)
