"""Where the compiled fight kernel is kept. Asking does not import Numba."""

from pathlib import Path

from gmscreen.compiling.cache import KernelCache

_BATTLE = Path(__file__).parents[1]
CACHE = KernelCache([_BATTLE / "kernel", _BATTLE / "controls.py", _BATTLE / "setup.py"])
