"""The three ways in which a kernel's functions are compiled.

None counts references or holds the GIL. A kernel imports Numba only through this module.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.cpython.unsafe import numbers
from numba.extending import intrinsic, register_jitable

from gmscreen.compiling.cache import KernelCache
from gmscreen.compiling.linking import InnerCompiler
from gmscreen.rules.registry import RULES

F = TypeVar("F", bound=Callable[..., Any])
Record = Any
"""An element of a NumPy structured array, whose fields compiled code reads as attributes."""

_numba: Any = numba
_register_jitable: Any = register_jitable
_COMMON: dict[str, Any] = {
    "nogil": True,
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
}
_RULE = _COMMON | {"no_cpython_wrapper": True}
_INTERNAL = _RULE | {"pipeline_class": InnerCompiler}
_registered_rules: set[Callable[..., Any]] = set()
_numbas_settings = threading.Lock()

whole: Callable[[Any], int] = _numba.int64
"""Widens a number, so that a rule is compiled for one type of argument and not for each."""
lowest_bit = cast(Callable[[Any], int], numbers.trailing_zeros)
"""The place of the lowest bit that is set."""


class _OptionalCache(FunctionCache):
    """What cannot be read is compiled again, and what cannot be saved is still used."""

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


def _rarely(_typing_context: Any, condition: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        (value,) = arguments
        shape = _numba.core.cgutils.ir.FunctionType(value.type, [value.type, value.type])
        expect = builder.module.declare_intrinsic("llvm.expect", [value.type], shape)
        return builder.call(expect, [value, value.type(0)])

    signature = condition(condition)
    return signature, generate


rarely: Callable[[Any], Any] = cast(Any, intrinsic)(_rarely)
"""A condition, with the hint that it is seldom true. Party fights gain an eighth by it."""


def _copy_record(_typing_context: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        size = context.get_constant(_numba.intp, source.size)
        _numba.core.cgutils.raw_memcpy(builder, *arguments, size, 1)
        return context.get_dummy_value()

    return (_numba.void(target, source), generate) if target == source else None


copy_record: Callable[[Record, Record], None] = cast(Any, intrinsic)(_copy_record)
"""Make the first record like the second. Assignment compiles to a load of every single byte."""


def _widened(kind: Any) -> Any:
    """The one type that stands for all whole numbers but the dice's state, or for all truths."""
    types = _numba.types
    if isinstance(kind, types.Integer) and kind != types.uint64:
        return types.int64
    return types.unliteral(kind)


def _compiled_once(dispatcher: Any) -> Any:
    """Left alone, Numba compiles a function again for each constant and each width of number."""
    template_for = dispatcher.get_call_template

    def widened_template(arguments: Any, keywords: Any) -> Any:
        return template_for(tuple(map(_widened, arguments)), keywords)

    dispatcher.get_call_template = widened_template
    return dispatcher


def inlined(function: F) -> F:
    """For the path of every turn."""
    return cast(F, _compiled_once(_numba.njit(forceinline=True, **_INTERNAL)(function)))


def called(function: F) -> F:
    """For what is rare or long. Unless told not to, it would take after an inlined caller."""
    return cast(F, _compiled_once(_numba.njit(forceinline=False, **_INTERNAL)(function)))


def entry_point(cache: KernelCache, record: Any, *number_types: str) -> Callable[[F], F]:
    """For what Python calls, with an array of one record and some numbers.

    It is compiled or loaded at once, and may use every rule that has been imported.
    """
    array_type = _numba.from_dtype(record)[::1]
    signature = (array_type, *(getattr(numba, name) for name in number_types))

    def compiled(function: F) -> F:
        dispatcher = _numba.njit(**_COMMON)(function)
        with _numbas_settings:
            register_rules()
            if cache.folder:
                _numba.config.CACHE_DIR = str(cache.folder)
                dispatcher._cache = cast(Any, _OptionalCache)(function)
        dispatcher.compile(signature)
        dispatcher.disable_compile()
        return cast(F, dispatcher)

    return compiled


def register_rules() -> None:
    """Let compiled code call the rules that have been imported so far."""
    for rule in RULES:
        if rule not in _registered_rules:
            _register_jitable(forceinline=True, **_RULE)(rule)
            _registered_rules.add(rule)
