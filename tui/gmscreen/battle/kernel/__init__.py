"""The rules of a fight, written once, as Numba functions over one record. `layout` describes that record."""

import os

# Higher levels take half as long again to compile, and fight no faster.
os.environ.setdefault("NUMBA_OPT", "1")
