"""Key to screen, through a real terminal, with every action committed to disk."""

from tests.benchmarks.measure import GMSCREEN, p95, report
from tests.benchmarks.terminal import Terminal

DOWN = "\x1b[B"


def console(name, *options, size=(140, 42)):
    terminal = Terminal(GMSCREEN, "--session", str(name), *options, size=size)
    terminal.until("Quest")
    terminal.settle(1)
    return terminal


def report_keys(what, times):
    report(f"{what}, 95th percentile of {len(times)}", p95(times), at_most=33)


def quest(size):
    with console(f"keys {size[0]}", "--seed", "21", size=size) as terminal:
        for key in "N5":
            terminal.press(key)
        terminal.settle()
        where = f"22-room quest at {size[0]}x{size[1]}"
        report_keys(f"step, {where}", [terminal.press(" ") for _ in range(80)])
        terminal.press("f")
        terminal.press("g")
        terminal.press(DOWN)
        rerolls = []
        for _ in range(20):
            terminal.press(DOWN)
            rerolls += [terminal.press("r") for _ in range(2)]
        report_keys(f"reroll, {where}", rerolls)
        report_keys(f"undo, {where}", [terminal.press("u") for _ in range(40)])
        terminal.press("P")
        terminal.settle()
        reveals = []
        while len(reveals) < 40:
            reveals += [terminal.press(" ") for _ in range(8)]
            for _ in range(8):
                terminal.press("u")
        report_keys(f"reveal, {where}", reveals)


def run():
    for size in ((80, 24), (140, 42)):
        quest(size)
