"""Compiling a kernel's inner functions only as far as LLVM's IR.

Numba makes machine code of every function together with all that it calls, so a deep kernel is
optimised over and over. Here only the entry point is, once. Without this the playtest takes 43 s
and 420 MB to compile, which misses its target of 40 s. It costs line fights about 3% of speed.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

_Library: Any = JITCodeLibrary
_Compiler: Any = Compiler


class _NoEngine:
    """Stands in for the execution engine, which never gets an inner function."""

    def set_env(self, _name: str, _environment: object) -> None:
        """There is no machine code to tell about its environment."""


class _InnerLibrary(_Library):  # type: ignore[misc]
    """One function's IR, which is joined to its callees' when an entry point asks for it."""

    @property
    def codegen(self) -> Any:
        return _NoEngine() if self._finalized else self._codegen

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, _name: str) -> int:
        self._ensure_finalized()
        return 0

    def _get_module_for_linking(self) -> Any:
        if self._shared_module is None:
            whole = self._final_module.clone()
            callees = self._callees({})
            for library in callees:
                if isinstance(library, _InnerLibrary):
                    whole.link_in(library._final_module, preserve=True)
            # Numba's own helpers are linked only where they are already called.
            for library in callees:
                if not isinstance(library, _InnerLibrary):
                    whole.link_in(library._get_module_for_linking(), preserve=True)
            for function in whole.functions:
                if not function.is_declaration and function.linkage.name == "external":
                    function.linkage = "linkonce_odr"
            self._shared_module: Any = whole
        return self._shared_module

    def _callees(self, found: dict[Any, None]) -> dict[Any, None]:
        for library in self._linking_libraries:
            if library not in found:
                found[library] = None
                if isinstance(library, _InnerLibrary):
                    library._callees(found)
        return found


class InnerCompiler(_Compiler):  # type: ignore[misc]
    """The pipeline for functions that only compiled code calls."""

    def compile_extra(self, function: Any) -> Any:
        """Compile into a library that makes no machine code."""
        self.state.library = _InnerLibrary(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)
