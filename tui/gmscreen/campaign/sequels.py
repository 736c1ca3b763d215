"""What the campaign so far makes of its next quest: who returns, and what cannot be found again."""

from gmscreen.base.errors import GmError
from gmscreen.base.words import filled
from gmscreen.campaign.arc import Arc, Part
from gmscreen.campaign.recaps import Recaps
from gmscreen.campaign.state import Campaign
from gmscreen.catalog.catalog import Catalog
from gmscreen.heroes.party import Party
from gmscreen.quest.generation.villain import spent_words
from gmscreen.quest.plan.contents import item_for
from gmscreen.quest.plan.sequel import Foe, Script, Sequel
from gmscreen.quest.scenario.story import Persona
from gmscreen.rolling.library import Library

ARTIFACTS = "heroquest.artifacts"
MAX_HENCHMEN = 2


def known_villains(campaign: Campaign) -> list[Persona]:
    """Every villain that a quest has had, or that the arc has in store."""
    personas = [chapter.villain for chapter in campaign.chronicle if chapter.villain]
    if campaign.arc:
        personas += (part.villain.persona for part in campaign.arc.parts)
    return list(dict.fromkeys(personas))


def upcoming(campaign: Campaign) -> tuple[Arc, Part]:
    """The story arc and its next quest."""
    if campaign.arc is None:
        raise GmError("The campaign has no story arc. Begin one first.")
    if not campaign.next_part:
        raise GmError(f"{campaign.arc.title} is over. Begin another story arc, or go on without.")
    return campaign.arc, campaign.arc.parts[campaign.next_part - 1]


class Sequels:
    """Draws up the next quest of a campaign for its party."""

    def __init__(
        self, campaign: Campaign, party: Party, library: Library, catalog: Catalog
    ) -> None:
        self._campaign = campaign
        self._party = party
        self._library = library
        self._catalog = catalog
        self._recaps = Recaps(campaign, library, catalog)
        self._owned = [item for holder in party.holders for item in holder.inventory]
        self._finale = campaign.arc.archenemy if campaign.arc and campaign.next_part else None
        saved = self._finale.persona if self._finale else None
        self._returning = [self._unburdened(f) for f in campaign.at_large if f.persona != saved]

    @property
    def part(self) -> Part:
        """The arc's next quest."""
        return upcoming(self._campaign)[1]

    def outside_arc(self, plain: bool) -> Sequel:
        """A quest on its own. A `plain` one takes up nothing."""
        if plain:
            return Sequel(withheld=self._withheld())
        villain = next(iter(self._returning), None)
        recap = self._recaps.last_quest(self._party)
        if villain:
            recap += " " + self._recaps.about("returns", villain.persona)
        return Sequel(recap=recap, villain=villain, withheld=self._withheld())

    def in_arc(self) -> Sequel:
        """The arc's next quest. A fugitive takes a lieutenant's place, or joins the finale."""
        arc, part = upcoming(self._campaign)
        villain = self._unburdened(part.villain)
        recap = self._recaps.last_quest(self._party)
        henchmen: list[Foe] = []
        if part.villain == arc.archenemy:
            henchmen = self._returning[:MAX_HENCHMEN]
        elif self._returning:
            villain = self._returning[0]
        return Sequel(
            recap=recap,
            villain=villain,
            henchmen=tuple(henchmen),
            withheld=self._withheld(),
            part=self._campaign.next_part,
        )

    def script(self) -> Script:
        """The words of the arc's next quest, with those who return to it."""
        arc, part = upcoming(self._campaign)
        sequel = self.in_arc()
        motive = part.script.motive
        if sequel.villain in self._returning:
            motive = self._recaps.line("serves_again")
        for foe in sequel.henchmen:
            motive += " " + self._recaps.about("henchman", foe.persona)
        return part.script.but(motive=filled(motive, {"archenemy": arc.archenemy.persona.name}))

    def _unburdened(self, foe: Foe) -> Foe:
        """A foe without any artifact that the party has come by in the meantime."""
        held = {item.id for item in self._owned}.intersection(self._artifacts())
        loot = tuple(find for find in foe.piece.loot if find.item.id not in held)
        return foe.but(piece=foe.piece.but(loot=loot))

    def _artifacts(self) -> dict[str, str]:
        """The faces of the deck's cards, by their ids or, if no pack has them, their names."""
        faces = (row.text for row in self._library[ARTIFACTS].rows)
        return {item_for(face, self._catalog).id or face: face for face in faces}

    def _withheld(self) -> dict[str, tuple[str, ...]]:
        """The artifacts that the party or a foe has, and the names that villains have had."""
        foes = [*self._returning, self._finale] if self._finale else self._returning
        items = [*self._owned, *(find.item for foe in foes for find in foe.piece.loot)]
        gone = {item.id or item.name for item in items}
        artifacts = tuple(face for id, face in self._artifacts().items() if id in gone)
        withheld = {ARTIFACTS: artifacts, **spent_words(known_villains(self._campaign))}
        return {table: rows for table, rows in withheld.items() if rows}
