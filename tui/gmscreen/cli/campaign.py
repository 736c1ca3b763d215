"""The campaign as commands: `party`, `finish`, `give`, `buy` and `sell`."""

from functools import partial

import click

from gmscreen.base.errors import GmError
from gmscreen.base.words import MAX_GOLD, typed
from gmscreen.campaign.chronicle import chronicle_blocks
from gmscreen.cli import options, warriors
from gmscreen.cli.actions import do
from gmscreen.formats.party import party_blocks, party_record, warrior_blocks
from gmscreen.formats.text import as_text
from gmscreen.heroes.finds import gold_in
from gmscreen.heroes.items import Item
from gmscreen.quest.play.belongings import carried
from gmscreen.quest.play.events import Ending
from gmscreen.session.actions import campaign, party
from gmscreen.session.actions.camp import chronicle_of, party_now
from gmscreen.session.decisions import ActionContext, Decision
from gmscreen.session.files import locating

_who = click.argument("who", type=typed)
_game = click.option(
    "--warrior/--hero", default=None, help="Which is meant, if both games have the name."
)
_price = click.option(
    "--price", type=click.IntRange(0, MAX_GOLD), metavar="GOLD", help="For a warrior: your book's."
)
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
        band = opened.state.warriors
    if form == "json":
        click.echo(options.as_json(party_record(play, band)))
    else:
        blocks = [*chronicle_blocks(chronicle), *party_blocks(play), *warrior_blocks(band)]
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
@_who
@click.argument("what", type=typed)
@click.option("--from", "giver", type=typed, metavar="WHO", help="Who hands it over.")
@_game
@options.force
def give_command(
    session: str, who: str, what: str, giver: str | None, warrior: bool | None, force: bool
) -> None:
    """Give a hero or a warrior an item or "200 gold". "party" is the heroes' common purse."""
    gold = gold_in(what)

    def give(context: ActionContext) -> Decision:
        if warriors.is_meant(context, who, warrior):
            return warriors.give(context, who, what, gold, giver)
        return _give_to_hero(context, who, what, gold, giver)

    do(session, give, force)


def _give_to_hero(
    context: ActionContext, who: str, what: str, gold: int | None, giver: str | None
) -> Decision:
    """Give `gold`, or else the thing called `what`, from nowhere or from another holder."""
    if giver is None:
        if gold is None:
            return party.add_known(context, who, what)
        return party.add(context, who, gold=gold)
    if gold is None:
        return party.give(context, giver, _held(context, giver, what), to=who)
    return party.give_gold(context, giver, gold, to=who)


def _refuse_a_price(price: int | None) -> None:
    if price is not None:
        raise GmError("The armoury sets a hero's prices. For a warrior, add --warrior.")


@click.command("buy")
@options.session
@_who
@_item
@_price
@_game
@options.force
def buy_command(
    session: str, who: str, item: str, price: int | None, warrior: bool | None, force: bool
) -> None:
    """Buy for a hero or a warrior, or hire a mercenary.

    A hero buys from the armoury, and the common purse makes up what is short.
    """

    def buy(context: ActionContext) -> Decision:
        if warriors.is_meant(context, who, warrior):
            return warriors.buy(context, who, item, price)
        _refuse_a_price(price)
        return campaign.buy(context, who=who, what=item)

    do(session, buy, force)


@click.command("sell")
@options.session
@_who
@_item
@_price
@_game
@options.force
def sell_command(
    session: str, who: str, item: str, price: int | None, warrior: bool | None, force: bool
) -> None:
    """Sell a hero's thing at half price, or a warrior's for its worth."""

    def sell(context: ActionContext) -> Decision:
        if warriors.is_meant(context, who, warrior):
            return warriors.sell(context, who, item, price)
        _refuse_a_price(price)
        return campaign.sell(context, who, _held(context, who, item))

    do(session, sell, force)
