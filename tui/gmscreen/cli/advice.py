"""`gmscreen advise`."""

import click

from gmscreen.base.words import plain
from gmscreen.campaign.shopping import BuyingAdvice
from gmscreen.cli import options, running
from gmscreen.quest.playtest.kernel.cache import CACHE
from gmscreen.session.actions.advice import advice
from gmscreen.session.files import locating
from gmscreen.session.playtesting import DISCLAIMER, SEED

MAX_EFFORT = 100


@click.command("advise")
@options.session
@click.option(
    "--effort",
    type=click.IntRange(1, MAX_EFFORT),
    default=1,
    metavar="N",
    help="Play N times as much, to settle close calls.",
)
@options.seed(f"Fix the dice.  [default: {SEED}]")
@running.threads
@options.formats()
def advise_command(session: str, effort: int, seed: int | None, threads: int, form: str) -> None:
    """Rank what the party can afford by how much it lowers the chance of a death."""
    with locating.open_session(locating.locate(session)) as opened:
        running.announce_compiling("the playtest", CACHE)
        seed = SEED if seed is None else seed
        advised = advice(opened.context(), None, seed, effort, threads)
    if form == "json":
        click.echo(options.as_json(_record(advised)))
    else:
        click.echo("\n".join(map(plain, _lines(advised))))


def _lines(advised: BuyingAdvice) -> list[str]:
    width = max(len(line.purchase.name) for line in advised.ranking)
    lines = [advised.verdict, "", f"{'':<{width}}  Gold  Chance of a death"]
    for line in advised.ranking:
        figures = f"{line.purchase.offer.price:>6}{line.change:>15}"
        lines.append(f"{line.purchase.name:<{width}}{figures}  {line.remark}".rstrip())
    return [*lines, "", advised.basis, DISCLAIMER]


def _record(advised: BuyingAdvice) -> dict[str, object]:
    ranking = [
        {
            "hero": line.purchase.buyer.name,
            "item": line.purchase.offer.name,
            "price": line.purchase.offer.price,
            "lowers": round(line.lowers.value, 4),
            "margin": round(line.lowers.margin, 4),
            "plays": line.plays,
            "close": line.is_close,
        }
        for line in advised.ranking
    ]
    return {"verdict": advised.verdict, "death": round(advised.death, 4), "ranking": ranking}
