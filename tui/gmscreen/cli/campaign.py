"""The campaign as commands: `party`, `finish`, `give`, `buy` and `sell`."""

from functools import partial

import click

from gmscreen.base.errors import GmError
from gmscreen.base.words import MAX_GOLD, typed
from gmscreen.campaign.chronicle import chronicle_blocks
from gmscreen.cli import options
from gmscreen.cli.actions import do
from gmscreen.dungeon.play.kit import item_called
from gmscreen.dungeon.play.typed_sheets import checked_name
from gmscreen.formats.party_report import party_blocks, party_record, warrior_blocks
from gmscreen.formats.text import as_text
from gmscreen.heroes.finds import gold_in
from gmscreen.quest.play.events import Ending
from gmscreen.session.actions import campaign, party, warriors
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


def _is_warrior(context: ActionContext, name: str, said: bool | None) -> bool:
    """Whether a name means a warrior. Both games have an Elf, so the GM may have `said` which."""
    if said is not None:
        return said
    wanted = name.casefold()
    if all(warrior.name.casefold() != wanted for warrior in context.state.warriors.values()):
        return False
    if context.state.quest is None:
        return True
    heroes = party_now(context.state, context.catalog).party.everyone
    return all(hero.name.casefold() != wanted for hero in heroes)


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
        trade: party.Trade = warriors if _is_warrior(context, who, warrior) else party
        if giver is not None and gold is not None:
            return trade.give_gold(context, giver, gold, to=who)
        if giver is not None:
            return trade.give(context, giver, trade.held(context, giver, what), to=who)
        if gold is not None:
            return trade.add(context, who, gold=gold)
        add = party.add_known if trade is party else trade.add
        return add(context, who, what)

    do(session, give, force)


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
        if not _is_warrior(context, who, warrior):
            _refuse_a_price(price)
            return campaign.buy(context, who=who, what=item)
        if price is None:
            raise GmError("For a warrior, give the price in your book with --price.")
        return warriors.buy(context, who, item_called(checked_name(item)), price)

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
        if not _is_warrior(context, who, warrior):
            _refuse_a_price(price)
            return campaign.sell(context, who, party.held(context, who, item))
        sold = warriors.held(context, who, item)
        return warriors.sell(context, who, sold, sold.worth if price is None else price)

    do(session, sell, force)
