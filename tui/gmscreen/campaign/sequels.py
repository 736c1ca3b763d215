"""What the campaign so far makes of its next quest: who returns, and what cannot be found again."""

from collections import Counter

from gmscreen.base.errors import GmError
from gmscreen.base.words import filled, listed, sentence
from gmscreen.campaign.arc import Arc, Instalment
from gmscreen.campaign.state import Campaign, Chapter
from gmscreen.catalog.catalog import Catalog
from gmscreen.heroes.party import Party
from gmscreen.quest.generation.villain import spent_words
from gmscreen.quest.plan.contents import item_for
from gmscreen.quest.plan.sequel import Foe, Script, Sequel
from gmscreen.quest.scenario.story import Persona
from gmscreen.rolling.library import Library

ARTIFACTS = "heroquest.artifacts"
MAX_HENCHMEN = 2
REMEMBERED = 5
"""The quests whose words and twists the next one avoids."""


class Recaps:
    """Each table's lines are taken in turn, so none is heard twice until all have been."""

    def __init__(self, campaign: Campaign, library: Library, catalog: Catalog) -> None:
        self._campaign = campaign
        self._library = library
        self._catalog = catalog
        self._heard = Counter[str]()
        for chapter in campaign.chronicle[:-1]:
            self._heard.update((_outcome(chapter), _loss(chapter)))
        villains = [chapter.villain for chapter in campaign.chronicle if chapter.villain]
        returns = len(villains) - len(set(villains))
        self._heard.update(returns=returns, serves_again=returns)

    def last_quest(self, party: Party) -> str:
        """How the last quest ended, and who is dead of it: a hero, or else its villain."""
        if not self._campaign.chronicle:
            return ""
        chapter = self._campaign.chronicle[-1]
        living = (hero.id for hero in (*party.heroes, *party.absent))
        raised = {chapter.heroes.get(id) for id in living}
        mourned = chapter.but(deaths=tuple(name for name in chapter.deaths if name not in raised))
        blanks = {
            "dead": listed(map(self._spoken, mourned.deaths)),
            "goal": chapter.goal.name if chapter.goal else "",
            "name": chapter.villain.name if chapter.villain else "",
        }
        lines = [self._aftermath(chapter) or filled(self.line(_outcome(chapter)), blanks)]
        if _loss(mourned):
            lines.append(filled(self.line(_loss(mourned)), blanks))
        return " ".join(map(sentence, lines))

    def _spoken(self, name: str) -> str:
        """A hero who was never given a name is such as "the Dwarf"."""
        return f"the {name}" if self._catalog.find_figure(name) else name

    def about(self, occasion: str, persona: Persona) -> str:
        """A line about a foe."""
        return filled(self.line(occasion), {"foe": persona.name})

    def line(self, occasion: str) -> str:
        """The next line for an occasion, with its blanks."""
        rows = self._library[f"heroquest.recaps.{occasion}"].rows
        turn = self._heard[occasion]
        self._heard[occasion] += 1
        return rows[turn % len(rows)].text

    def _aftermath(self, chapter: Chapter) -> str:
        """What the arc itself has to say, the first time that one of its quests ends so."""
        arc, told = self._campaign.arc, self._campaign.told
        if arc is None or chapter not in told:
            return ""
        part = arc.parts[chapter.part - 1]
        if chapter.ending == "won":
            return part.won
        is_again = any(earlier.part == chapter.part for earlier in told[:-1])
        return "" if is_again else part.lost


def _outcome(chapter: Chapter) -> str:
    """The lines about a rescue have the captive alive, who may be among the dead."""
    goal = chapter.goal
    if chapter.ending != "won" or goal is None or (goal.kind == "captive" and chapter.deaths):
        return chapter.ending
    return f"won.{goal.kind}"


def _loss(chapter: Chapter) -> str:
    """Whose death is worth a line, if anyone's. An arc has more to say than its lieutenants'."""
    if chapter.deaths:
        return "none_left" if len(chapter.deaths) >= len(chapter.heroes) else "deaths"
    was_the_goal = chapter.goal is not None and chapter.goal.kind == "archenemy"
    is_news = chapter.villain and not chapter.part and not was_the_goal
    return "slain" if is_news and chapter.fate == "slain" else ""


def known_villains(campaign: Campaign) -> list[Persona]:
    """Every villain that a quest has had, or that the arc has in store."""
    personas = [chapter.villain for chapter in campaign.chronicle if chapter.villain]
    if campaign.arc:
        personas += (part.villain.persona for part in campaign.arc.parts)
    return list(dict.fromkeys(personas))


def upcoming(campaign: Campaign) -> tuple[Arc, Instalment]:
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
    def part(self) -> Instalment:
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
        """The artifacts that the party or a foe has, villains' names, and the latest words."""
        foes = [*self._returning, self._finale] if self._finale else self._returning
        items = [*self._owned, *(find.item for foe in foes for find in foe.piece.loot)]
        gone = {item.id or item.name for item in items}
        artifacts = tuple(face for id, face in self._artifacts().items() if id in gone)
        withheld = {ARTIFACTS: artifacts, **spent_words(known_villains(self._campaign))}
        for chapter in self._campaign.chronicle[-REMEMBERED:]:
            for table, rows in chapter.worded.items():
                withheld[table] = (*withheld.get(table, ()), *rows)
        return {table: rows for table, rows in withheld.items() if rows}
