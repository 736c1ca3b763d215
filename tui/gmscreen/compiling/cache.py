"""Where compiled kernels are kept. Asking does not import Numba."""

import os
import pickle
import shutil
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from hashlib import blake2b
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

KEEP_UNUSED_SECONDS = 30 * 24 * 60 * 60
_PACKAGE = Path(__file__).parents[1]
_SHARED_SOURCES = (_PACKAGE / "compiling", _PACKAGE / "rules")


class KernelCache:
    """One kernel's cache. Its sources are the files, and folders of files, that it is made from.

    Numba notices a change only in the file of the function that it caches, so the folder's name
    covers all the sources, and the rules and this package besides.
    """

    def __init__(self, sources: Iterable[Path]) -> None:
        self._sources = (*_SHARED_SOURCES, *sources)

    @cached_property
    def folder(self) -> Path | None:
        """A folder of the user's own, or None if there is none to write to."""
        caches = user_cache_path("gmscreen", appauthor=False)
        path = caches / f"kernel-{self._digest()}"
        try:
            path.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=path).close()
            os.utime(path)
        except OSError:
            return None
        finally:
            _prune(caches)
        return path

    def is_compiled(self) -> bool:
        """Whether the kernel will load at once, rather than take some seconds to compile."""
        if self.folder is None:
            return False
        has_index = any(map(_looks_whole, self.folder.rglob("*.nbi")))
        has_code = any(map(_looks_whole, self.folder.rglob("*.nbc")))
        return has_index and has_code

    def files(self) -> Iterator[Path]:
        """Every file whose change means compiling again."""
        for source in self._sources:
            yield from sorted(source.rglob("*.py")) if source.is_dir() else [source]

    def _digest(self) -> str:
        numba = find_spec("numba")
        installed = Path(numba.origin).stat().st_mtime if numba and numba.origin else None
        digest = blake2b(f"{sys.version} {installed}".encode())
        for file in self.files():
            digest.update(os.fsencode(f"{file} {file.stat().st_mtime}"))
            digest.update(file.read_bytes())
        return digest.hexdigest()[:16]


def _prune(caches: Path) -> None:
    """Delete the kernels, of any version or installation, that have been unused for a month."""
    oldest = time.time() - KEEP_UNUSED_SECONDS
    with suppress(OSError):
        for kernel in caches.glob("kernel-*"):
            if kernel.stat().st_mtime < oldest:
                shutil.rmtree(kernel, ignore_errors=True)


def _looks_whole(file: Path) -> bool:
    """Numba's index and its code are both pickles, and a pickle's last byte marks its end."""
    try:
        return file.read_bytes().endswith(pickle.STOP)
    except OSError:
        return False
