"""The words with which a briefing takes up the quest before. They tell only what players know."""

from collections import Counter

from gmscreen.base.words import filled, listed, sentence
from gmscreen.campaign.state import Campaign, Chapter
from gmscreen.catalog.catalog import Catalog
from gmscreen.heroes.party import Party
from gmscreen.quest.scenario.story import Persona
from gmscreen.rolling.library import Library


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
