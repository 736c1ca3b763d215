"""Where the compiled playtest is kept. Asking does not import Numba."""

from pathlib import Path

from gmscreen.compiling.cache import KernelCache

CACHE = KernelCache([Path(__file__).parent])
