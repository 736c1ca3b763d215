"""Every benchmark against its target: `python -m tests.benchmarks [NAME...]`."""

import compileall
import os
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import gmscreen

NAMES = (
    "start",
    "keys",
    "page",
    "generate",
    "history",
    "migrating",
    "campaigns",
    "importing",
    "fights",
    "battles",
    "studies",
    "playtests",
    "fairness",
    "tuning",
    "advice",
    "levels",
)

# pip compiles what it installs, Harlequin and Posting included, but not an editable checkout.
compileall.compile_dir(Path(gmscreen.__file__).parent, quiet=1)
with tempfile.TemporaryDirectory() as folder:
    os.environ["GMSCREEN_HOME"] = folder
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in sys.argv[1:] or NAMES:
        print(f"\n{name}")
        import_module(f"tests.benchmarks.{name}").run()
