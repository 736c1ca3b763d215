"""The three ways in which the kernel's functions are compiled. None counts references or holds the GIL."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache

from gmscreen.battle.kernel.cache import folder

F = TypeVar("F", bound=Callable[..., Any])
_COMMON = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_njit: Any = numba.njit
whole = cast(Callable[[Any], int], numba.int64)
"""Widens a number, so that a function is compiled for one type of argument and not for each."""


class _OptionalCache(FunctionCache):
    """Numba's cache, except that what cannot be read is compiled again, and what cannot be saved is still used."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        numbas: Any = super()
        try:
            return numbas.load_overload(sig, target_context)
        except Exception:  # A damaged pickle can raise anything.
            # Saving reads the index first, so a damaged one has to go.
            with suppress(OSError):
                numbas.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        numbas: Any = super()
        with suppress(Exception):
            numbas.save_overload(sig, data)


def inlined(function: F) -> F:
    """For the path of every turn."""
    return cast(F, _njit(forceinline=True, no_cpython_wrapper=True, **_COMMON)(function))


def called(function: F) -> F:
    """For what is rare or long."""
    return cast(F, _njit(no_cpython_wrapper=True, **_COMMON)(function))


def entry_point(record: Any, *numbers: str) -> Callable[[F], F]:
    """For what Python calls, with an array of one record and some numbers. It is compiled or loaded at import."""
    setattr(numba.config, "CACHE_DIR", str(folder() or ""))  # noqa: B010 - Numba's settings are made at run time
    signature = (
        cast(Any, numba).from_dtype(record)[::1],
        *(getattr(numba, name) for name in numbers),
    )

    def compiled(function: F) -> F:
        dispatcher = _njit(**_COMMON)(function)
        if folder():
            dispatcher._cache = cast(Any, _OptionalCache)(function)
        dispatcher.compile(signature)
        dispatcher.disable_compile()
        return cast(F, dispatcher)

    return compiled
