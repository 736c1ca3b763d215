"""The campaign as commands: `party`, `finish`, `give`, `buy` and `sell`."""

import re
from functools import partial

import click

from gmscreen.base.words import MAX_GOLD, number, typed
from gmscreen.campaign.chronicle import chronicle_blocks
from gmscreen.cli import options
from gmscreen.cli.actions import do
from gmscreen.formats.party import party_blocks, party_record, warrior_blocks
from gmscreen.formats.text import as_text
from gmscreen.heroes.items import Item
from gmscreen.quest.play.belongings import carried
from gmscreen.quest.play.events import Ending
from gmscreen.session.actions import campaign, party
from gmscreen.session.actions.camp import chronicle_of, party_now
from gmscreen.session.actions.context import ActionContext, Decision
from gmscreen.session.files import locating

_GOLD = re.compile(r"(?P<amount>[-+]?[0-9][0-9,._]*) *(?:gold(?: coins?)?)?", re.IGNORECASE)
_hero = click.argument("hero", type=typed)
_item = click.argument("item", type=typed)


def _held(context: ActionContext, who: str, name: str) -> Item:
    play = party_now(context.state, context.catalog)
    return carried(play.party.holder(who), name)


@click.command("party")
@options.session
@options.formats()
def party_command(session: str, form: str) -> None:
    """Print the chronicle so far, and each hero's and warrior's health, gold and belongings."""
    with locating.open_session(locating.locate(session)) as opened:
        play = party_now(opened.state, opened.catalog)
        chronicle = chronicle_of(opened.state)
        warriors = opened.state.warriors
    if form == "json":
        click.echo(options.as_json(party_record(play, warriors)))
    else:
        blocks = [*chronicle_blocks(chronicle), *party_blocks(play), *warrior_blocks(warriors)]
        click.echo(as_text(blocks))


@click.command("finish")
@options.session
@click.option("--won", is_flag=True, help="Pay the reward.")
@click.option("--lost", is_flag=True, help="The heroes were beaten.")
@click.option("--abandoned", is_flag=True, help="The heroes turned back.")
@click.option(
    "--spare", type=typed, multiple=True, metavar="HERO", help="Bring a fallen hero home alive."
)
@options.force
def finish_command(
    session: str, won: bool, lost: bool, abandoned: bool, spare: tuple[str, ...], force: bool
) -> None:
    """End the quest and bring the party home.

    Unless you say how, it is won if its goal is marked met, lost if all have fallen, and
    otherwise abandoned.
    """
    flags: dict[Ending, bool] = {"won": won, "lost": lost, "abandoned": abandoned}
    endings = [ending for ending, is_given in flags.items() if is_given]
    if len(endings) > 1:
        raise click.UsageError("Give only one of --won, --lost and --abandoned.")
    do(session, partial(campaign.finish, how=next(iter(endings), None), spared=spare), force)


@click.command("give")
@options.session
@_hero
@click.argument("what", type=typed)
@click.option("--from", "giver", type=typed, metavar="HERO", help="Who hands it over.")
@options.force
def give_command(session: str, hero: str, what: str, giver: str | None, force: bool) -> None:
    """Give a hero an item or "200 gold". The HERO "party" is the common purse."""
    found = _GOLD.fullmatch(what)
    gold = number(found["amount"], "Gold", -MAX_GOLD, MAX_GOLD) if found else None

    def give(context: ActionContext) -> Decision:
        if giver is None and gold is None:
            return party.add_known(context, hero, what)
        if giver is None:
            return party.add(context, hero, gold=gold or 0)
        if gold is None:
            return party.give(context, giver, _held(context, giver, what), to=hero)
        return party.give_gold(context, giver, gold, to=hero)

    do(session, give, force)


@click.command("buy")
@options.session
@_hero
@_item
@options.force
def buy_command(session: str, hero: str, item: str, force: bool) -> None:
    """Buy from the armoury, or hire a mercenary. The common purse makes up what is short."""
    do(session, partial(campaign.buy, who=hero, what=item), force)


@click.command("sell")
@options.session
@_hero
@_item
@options.force
def sell_command(session: str, hero: str, item: str, force: bool) -> None:
    """Sell to the armoury at half price."""
    do(session, lambda context: campaign.sell(context, hero, _held(context, hero, item)), force)
