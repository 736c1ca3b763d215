"""Every benchmark against its target: `python -m tests.benchmarks [NAME...]`."""

import os
import platform
import sys
import tempfile
from importlib import import_module

NAMES = ("start", "keys", "generate", "history", "fights", "battles")

with tempfile.TemporaryDirectory() as folder:
    os.environ["GMSCREEN_HOME"] = folder
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in sys.argv[1:] or NAMES:
        print(f"\n{name}")
        import_module(f"tests.benchmarks.{name}").run()
