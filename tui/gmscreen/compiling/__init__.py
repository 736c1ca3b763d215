"""What every Numba kernel shares: compiler options, the cache and the dice streams."""

import os

# Higher levels take half as long again to compile, and fight no faster.
os.environ.setdefault("NUMBA_OPT", "1")
