"""What a name in a quest file stands for, so that the file need only say what differs."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TypeVar

from gmscreen.base.files import shipped
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.entries import Ability, Entry, Equipment
from gmscreen.heroes.finds import FindReader
from gmscreen.heroes.items import Item, item_of
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.box import Box
from gmscreen.quest.scenario.changing import as_ally, monster_of
from gmscreen.quest.scenario.parts import Piece, PieceKind
from gmscreen.quest.scenario.traps import known_traps
from gmscreen.session.game_data import BOX, read_box, shipped_catalog

E = TypeVar("E", bound=Entry)
DEFAULT_NAMES = {"stairs": "Stairs", "block": "Blocked square", "exit": "Way out"}


@cache
def standard_box() -> Box:
    """The base game's box, whatever the user's own holds."""
    return read_box(shipped() / "heroquest" / BOX)


@dataclass(frozen=True)
class Usual:
    """Figures, cards and furniture by id or name. The first catalog that knows a name counts."""

    catalogs: tuple[Catalog, ...]
    box: Box

    def piece(self, kind: PieceKind, name: str) -> Piece | None:
        """The piece of this kind that is known by a name."""
        if kind in ("monster", "ally"):
            return self._figure(kind, name)
        wanted = name.casefold()
        if kind == "trap":
            for trap in known_traps().values():
                if wanted in (trap.id, trap.name.casefold()):
                    return blank_piece(kind, trap.name).but(trap=trap)
        if kind == "furniture":
            for known in self.box.furniture:
                if wanted == known.casefold():
                    return blank_piece(kind, known).but(figure=known)
        return None

    def _figure(self, kind: PieceKind, name: str) -> Piece | None:
        for catalog in self.catalogs:
            template = catalog.find_figure(name)
            if template:
                monster = monster_of(template, "", CORRIDOR, catalog)
                return as_ally(monster) if kind == "ally" else monster
        return None

    def names(self, kind: PieceKind) -> list[str]:
        """The names of the traps, or else of the figures."""
        if kind == "trap":
            return [trap.name for trap in known_traps().values()]
        return [figure.name for each in self.catalogs for figure in each.combatants.values()]

    def size(self, piece: Piece) -> tuple[int, int]:
        """The squares that a piece takes across and down."""
        if piece.kind == "stairs" and not piece.facing:
            return 2, 2
        if piece.kind == "furniture" and piece.figure in self.box.furniture:
            return self.box.furniture[piece.figure].size
        return 1, 1

    def item(self, name: str) -> Item | None:
        """The card with this id or name, as a thing to carry."""
        card = self._cards.get(name.casefold())
        return item_of(card) if card else None

    @cached_property
    def finds(self) -> FindReader:
        """Reads what is written for a find."""
        return FindReader(*self.catalogs)

    @cached_property
    def spells(self) -> dict[str, Ability]:
        """The skills and spells, by id and by name in lower case."""
        return _indexed(catalog.skills.values() for catalog in self.catalogs)

    @cached_property
    def gear(self) -> dict[str, Equipment]:
        """The equipment, by id and by name in lower case."""
        return _indexed(catalog.equipment.values() for catalog in self.catalogs)

    @cached_property
    def _cards(self) -> dict[str, Entry]:
        return _indexed(
            [*catalog.items.values(), *catalog.equipment.values(), *catalog.skills.values()]
            for catalog in self.catalogs
        )


def _indexed(groups: Iterable[Iterable[E]]) -> dict[str, E]:
    index: dict[str, E] = {}
    for group in groups:
        for card in group:
            index.setdefault(card.id.casefold(), card)
            index.setdefault(card.name.casefold(), card)
    return index


def built_in(*others: Catalog) -> Usual:
    """What every copy of the console knows, ahead of any other catalogs."""
    return Usual((shipped_catalog(), *others), standard_box())


def blank_piece(kind: PieceKind, name: str) -> Piece:
    """A piece that takes nothing from the packs."""
    return Piece(id="", kind=kind, name=name, area=CORRIDOR)
