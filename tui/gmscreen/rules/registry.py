"""The list of rules, by which a kernel makes them callable from compiled code."""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])
RULES: list[Callable[..., Any]] = []


def rule(function: F) -> F:
    """List a function and leave it as it is. It may use only numbers, enums and other rules."""
    RULES.append(function)
    return function
