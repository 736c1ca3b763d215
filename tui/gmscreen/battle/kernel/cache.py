"""Where the compiled kernel is kept. Asking does not import Numba."""

import os
import pickle
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

KEEP_UNUSED_SECONDS = 30 * 24 * 60 * 60


@cache
def folder() -> Path | None:
    """A folder of the user's own, or None if there is none to write to.

    Numba notices a change only in the file of the function that it caches, so the name covers every file that the
    kernel is made from.
    """
    battle = Path(__file__).parents[1]
    numba = find_spec("numba")
    digest = blake2b(
        f"{sys.version} {numba and numba.origin and os.path.getmtime(numba.origin)}".encode()
    )
    for source in (
        battle / "setup.py",
        battle / "controls.py",
        *sorted((battle / "kernel").glob("*.py")),
    ):
        digest.update(os.fsencode(f"{source} {source.stat().st_mtime}") + source.read_bytes())
    path = user_cache_path("gmscreen", appauthor=False) / f"kernel-{digest.hexdigest()[:16]}"
    try:
        path.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
        os.utime(path)
    except OSError:
        return None
    finally:
        _prune(path.parent)
    return path


def _prune(caches: Path) -> None:
    """Delete the kernels of other versions and installations that have not been used for a month."""
    oldest = time.time() - KEEP_UNUSED_SECONDS
    with suppress(OSError):
        for kernel in caches.glob("kernel-*"):
            if kernel.stat().st_mtime < oldest:
                shutil.rmtree(kernel, ignore_errors=True)


def is_compiled() -> bool:
    """Whether the kernel will load at once, rather than take some seconds to compile."""
    path = folder()
    if path is None:
        return False
    return all(any(map(_looks_whole, path.rglob(pattern))) for pattern in ("*.nbi", "*.nbc"))


def _looks_whole(file: Path) -> bool:
    """Numba's index and its code are both pickles, and a pickle's last byte marks its end."""
    try:
        return file.read_bytes().endswith(pickle.STOP)
    except OSError:
        return False
