"""Choosing a hero or a monster to make a card from."""

from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.runner import ActionRunner
from gmscreen.app.teams.cards import stat_line
from gmscreen.catalog.fighter import Fighter, fighter_of
from gmscreen.catalog.outfitting import custom_fighter
from gmscreen.session.actions import teams

BASE_GAME = "HeroQuest"


async def choose_template(runner: ActionRunner, title: str, team: int) -> Fighter:
    """Offer a custom entry and every template: heroes first, and the base game's first of each."""
    catalog = runner.session.catalog
    side = teams.current(runner.session.context()).battle.side_of(team)
    custom = custom_fighter(side)
    choices = [Choice(custom, "Custom entry", about="A plain card to fill in yourself.")]
    templates = sorted(
        catalog.combatants.values(),
        key=lambda template: (template.type != "hero", template.source != BASE_GAME),
    )
    for template in templates:
        fighter = fighter_of(template, catalog)
        stats = "".join(text for text, _ in stat_line(fighter, in_full=True)).strip()
        details = [*template.aliases, *template.tags[:1], template.source]
        aside = ", ".join(filter(None, details))
        name = template.label or template.name
        choices.append(Choice(fighter, name, aside, about=f"{stats}. {template.full_description}"))
    return await runner.choose(title, choices, search=True)
