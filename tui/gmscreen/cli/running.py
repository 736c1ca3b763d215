"""What the commands that run a compiled kernel share: threads, a progress bar and Ctrl+C."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NoReturn, TypeVar

import click

from gmscreen.compiling.cache import KernelCache
from gmscreen.compiling.waves import DEFAULT_THREADS

T = TypeVar("T")
MAX_THREADS = 64
BAR_AFTER_SECONDS = 0.5
INTERRUPTED = 130

threads = click.option(
    "--threads",
    type=click.IntRange(1, MAX_THREADS),
    default=DEFAULT_THREADS,
    metavar="N",
    help="[default: one a core, up to 8]",
)


def announce_compiling(what: str, cache: KernelCache) -> None:
    """Tell someone at a terminal why nothing is happening yet."""
    if sys.stderr.isatty() and not cache.is_compiled():
        click.echo(f"Compiling {what}. This takes some seconds, once.", err=True)


def with_progress_bar(
    waves: Iterator[T], label: str, total: int, done: Callable[[T], int]
) -> Iterator[T]:
    """The bar appears on a terminal, once the run has proved long."""
    began = time.monotonic()
    bar = None
    with ExitStack() as stack:
        for results in waves:
            if bar is None and time.monotonic() > began + BAR_AFTER_SECONDS and sys.stderr.isatty():
                bar = click.progressbar(length=total, label=label, file=sys.stderr)
                stack.enter_context(bar)
            if bar is not None:
                bar.update(done(results) - bar.pos)
            yield results


@contextmanager
def on_interrupt(cancel: Callable[[], None]) -> Iterator[None]:
    """Meanwhile, Ctrl+C cancels a run instead of raising."""
    usual = signal.signal(signal.SIGINT, lambda *_: cancel())
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


def stopped(when: str) -> NoReturn:
    """End a command whose run Ctrl+C has cancelled."""
    click.echo(f"Stopped {when}.", err=True)
    raise SystemExit(INTERRUPTED) from None
