"""The three ways in which the kernel's functions are compiled. None counts references or holds the GIL."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from gmscreen.battle.kernel.cache import folder

F = TypeVar("F", bound=Callable[..., Any])
_COMMON = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_njit: Any = numba.njit
whole = cast(Callable[[Any], int], numba.int64)
"""Widens a number, so that a function is compiled for one type of argument and not for each."""


def inlined(function: F) -> F:
    """For the path of every turn."""
    return cast(F, _njit(forceinline=True, no_cpython_wrapper=True, **_COMMON)(function))


def called(function: F) -> F:
    """For what is rare or long."""
    return cast(F, _njit(no_cpython_wrapper=True, **_COMMON)(function))


def entry_point(record: Any, *numbers: str) -> Callable[[F], F]:
    """For what Python calls, with an array of one record and some numbers. It is compiled or loaded at import."""
    setattr(numba.config, "CACHE_DIR", str(folder() or ""))  # noqa: B010 - Numba's settings are made at run time
    signature = (cast(Any, numba).from_dtype(record)[::1], *(getattr(numba, name) for name in numbers))
    return cast(Callable[[F], F], _njit(signature, cache=folder() is not None, **_COMMON))
