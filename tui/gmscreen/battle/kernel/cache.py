"""Where the compiled kernel is kept. Asking does not import Numba."""

import os
import sys
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path


@cache
def folder() -> Path | None:
    """A folder of the user's own, or None if there is none to write to.

    Numba notices a change only in the file of the function that it caches, so the name covers every file that the
    kernel is made from.
    """
    battle = Path(__file__).parents[1]
    numba = find_spec("numba")
    digest = blake2b(f"{sys.version} {numba and numba.origin and os.path.getmtime(numba.origin)}".encode())  # noqa: PTH204
    for source in (battle / "setup.py", *sorted((battle / "kernel").glob("*.py"))):
        digest.update(os.fsencode(f"{source} {source.stat().st_mtime}") + source.read_bytes())
    path = user_cache_path("gmscreen", appauthor=False) / f"kernel-{digest.hexdigest()[:16]}"
    with suppress(OSError):
        path.mkdir(parents=True, exist_ok=True)
    return path if os.access(path, os.W_OK) else None


def is_compiled() -> bool:
    """Whether the kernel will load at once, rather than take some seconds to compile."""
    return (path := folder()) is not None and any(path.rglob("*.nbc"))
