"""From what the tables give to pieces and finds, with their stats and cards copied from the packs."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from gmscreen.base.errors import GmError
from gmscreen.base.words import slug
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.effects import MAX_STAT
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.scenario import PIT, TRAPPED_CHEST, Card, Piece
from gmscreen.rolling.roller import RolledThing
from gmscreen.rolling.tree import parent, within

MAX_FIGURES = 60
_STATS = {"Attack": "attack", "Defend": "defense"}
_FIGURES = ("monster", "archenemy", "ally")
_CARDS = ("gold", "treasure", "equipment", "artifact", "spell")
_SUITS = {"weapon": "weapon", "armor": "armour", "potion": "potion", "artifact": "artifact"}


@dataclass
class Contents:
    """What is to be placed or found in one area."""

    area: str
    pieces: list[Piece] = field(default_factory=list)
    finds: list[Card] = field(default_factory=list)
    artifacts: list[Card] = field(default_factory=list)
    treasure: list[Card] = field(default_factory=list)

    def add(self, gifts: Sequence[RolledThing], catalog: Catalog) -> None:
        """Take in the gifts of one roll. Cards rolled below an ally or an archenemy belong to that figure."""
        owners = [gift.source for gift in gifts if gift.kind in ("ally", "archenemy")]
        numbers = Counter[str]()
        for gift in gifts:
            if gift.kind in (*_FIGURES, "trap"):
                if len(self.pieces) + gift.number > MAX_FIGURES:
                    raise GmError(
                        f"One room, or the corridors, can hold at most {MAX_FIGURES} figures and traps."
                    )
                for _ in range(gift.number):
                    numbers[stem := f"{gift.source}#{slug(gift.name)}"] += 1
                    self.pieces.append(
                        piece_for(gift, gifts, f"{stem}-{numbers[stem]}", self.area, catalog)
                    )
            elif gift.kind in _CARDS and not any(within(gift.source, owner) for owner in owners):
                found = (
                    _spell_found(gift, gifts, catalog)
                    if gift.kind == "spell"
                    else card_for(gift, catalog)
                )
                self.finds += [found] * (1 if gift.kind == "gold" else gift.number)
                if len(self.finds) > MAX_FIGURES:
                    raise GmError(f"One room can hold at most {MAX_FIGURES} things to find.")
                if gift.kind == "artifact":
                    self.artifacts.append(found)
                elif gift.kind in ("gold", "treasure"):
                    self.treasure.append(found)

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
        traits = {{"monster": "enemy"}.get(piece.kind, piece.kind) for piece in self.pieces}
        for card in self.finds:
            traits.add(_SUITS.get(card.id.partition(".")[0], ""))
            traits.add(
                {"Scroll": "scroll", "Potion": "potion", "Oil": "potion"}.get(
                    card.name.split()[0], ""
                )
            )
        return traits | ({"treasure"} if self.treasure else set())


def piece_for(
    gift: RolledThing, gifts: Iterable[RolledThing], id: str, area: str, catalog: Catalog
) -> Piece:
    """One figure or trap, not yet on any square."""
    if gift.kind == "trap":
        return in_area(
            Piece(id=id, kind="trap", name=gift.name, area=area, source=gift.source), area
        )
    figure = catalog.find_figure(gift.name)
    name, stats = (figure.name, figure.stats) if figure else (gift.name, None)
    piece = Piece(
        id=id,
        kind="ally" if gift.kind == "ally" else "monster",
        name=name,
        area=area,
        source=gift.source,
        figure=name,
        template=figure.id if figure else "",
        stats=stats,
        boss=gift.kind == "archenemy",
    )
    if gift.kind == "monster":
        return piece
    for extra in gifts:
        if within(extra.source, gift.source):
            piece = _equipped(piece, extra, catalog)
            if len(piece.loot) + len(piece.spells) > MAX_FIGURES:
                raise GmError(f"One figure can carry at most {MAX_FIGURES} spells and things.")
    return piece


def in_area(piece: Piece, area: str) -> Piece:
    """The piece in another area. Corridors have no chests, so a trapped one becomes a pit there."""
    if area == CORRIDOR and piece.name == TRAPPED_CHEST:
        return piece.but(area=area, name=PIT)
    return piece if piece.area == area else piece.but(area=area)


def _equipped(piece: Piece, gift: RolledThing, catalog: Catalog) -> Piece:
    match gift.kind:
        case "figure":
            return piece.but(figure=gift.name)
        case "spell":
            return piece.but(spells=(*piece.spells, card_for(gift, catalog)))
        case "school":
            spells = (gift._replace(name=id) for id in catalog.schools.get(gift.name, ()))
            return piece.but(
                spells=(*piece.spells, *(card_for(spell, catalog) for spell in spells))
            )
        case "stat" if piece.stats and gift.name == "Body":
            return piece.but(wounds=max(0, piece.stats.body - gift.number))
        case "stat" if piece.stats and gift.name in _STATS:
            if gift.number > MAX_STAT:
                raise GmError(f"{piece.name} can have at most {MAX_STAT} {gift.name}.")
            return piece.but(
                stats=piece.stats.but(**{_STATS[gift.name]: gift.number}), note="no equipment"
            )
        case kind if kind in _CARDS:
            return piece.but(loot=(*piece.loot, card_for(gift, catalog)))
    return piece


def card_for(gift: RolledThing, catalog: Catalog) -> Card:
    """A card, with what the packs say of it."""
    if gift.kind == "gold":
        name = f"{gift.number} gold" if gift.name == "gold" else gift.name
        return Card(name=name, gold=gift.number, source=gift.source)
    if entry := catalog.card(gift.name):
        effect = entry.description.partition(" Fights ")[0]
        return Card(name=entry.name, id=entry.id, effect=effect, source=gift.source)
    return Card(name=gift.name, source=gift.source)


def _spell_found(spell: RolledThing, gifts: Iterable[RolledThing], catalog: Catalog) -> Card:
    """A spell as a scroll, or in the bottled form that its card names."""
    beside = {gift.kind: gift.name for gift in gifts if within(gift.source, parent(spell.source))}
    card = card_for(spell, catalog)
    if beside.get("form") == "bottled":
        name, who = beside.get("bottled", "Potion"), "anyone"
    else:
        name, who = "Scroll", "the Wizard or the Elf"
    return card.but(name=f"{name} of {card.name}", effect=f"{card.effect} One use, by {who}.")
